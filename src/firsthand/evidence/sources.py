"""Sources, the records in them, and the sightings of values in those."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from firsthand.claims.value import Key, Value

_CONTEXT = 80


class Role(Enum):
    """Why a source counts as one."""

    USER = auto()
    OPERATOR = auto()
    DOCUMENT = auto()
    READING = auto()
    """The result of a tool that looks at the world."""
    RECEIPT = auto()
    """The result of a tool that changes it."""
    COMPUTATION = auto()
    """Arithmetic or code on checked values."""


@dataclass(slots=True, eq=False)
class Source:
    """One input, document or tool result."""

    name: str
    role: Role
    ref: str
    step: int
    text: str


@dataclass(slots=True, eq=False)
class Record:
    """A JSON object, or a line of a table: values that are about one thing."""

    parent: "Record | None" = None
    fields: dict[str, "Sighting"] = field(default_factory=dict)

    def lineage(self) -> Iterator["Record"]:
        """This record, then those that hold it."""
        record: Record | None = self
        while record:
            yield record
            record = record.parent

    def is_sibling_of(self, other: "Record") -> bool:
        """Whether both are rows of one list."""
        if self.parent is not other.parent or not (self.fields and other.fields):
            return False
        one, two = next(iter(self.fields.values())), next(iter(other.fields.values()))
        return one.source is two.source and one.field == two.field

    def holds(self, key: Key) -> bool:
        """Whether the value is a field of this record or of one that holds it."""
        return any(s.value.key == key for record in self.lineage() for s in record.fields.values())


@dataclass(slots=True, eq=False)
class Sighting:
    """A value at its place in a source."""

    value: Value
    source: Source
    within: str
    """The text that the value's offsets refer to."""
    record: Record | None = None
    field: str = ""
    successor: "Sighting | None" = None
    """The same source's later reading, if that differs."""

    @property
    def excerpt(self) -> str:
        """The value with a little of what surrounds it."""
        if self.within == self.value.text:
            return f"{self.field}: {self.within}" if self.field else self.within
        start, end = max(self.value.start - _CONTEXT, 0), self.value.end + _CONTEXT
        around = " ".join(self.within[start:end].split())
        return (
            f"{self.field}: {around}"
            if self.field and self.within is not self.source.text
            else around
        )
