"""Texts in a run, and the facts in them."""

import string
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from firsthand.claims.fields import Field, field_named
from firsthand.claims.outcomes import has_failed
from firsthand.claims.units import MONEY, unit_named
from firsthand.claims.value import Key, Value
from firsthand.events import CarriedClaim
from firsthand.text.parser import Cell, Document, Record

if TYPE_CHECKING:
    from firsthand.provenance.admit.taint import Taint
    from firsthand.provenance.aggregates.tables import Table
    from firsthand.provenance.calls import Call
    from firsthand.provenance.examine.candidates import Row
    from firsthand.provenance.examine.marks import Description
    from firsthand.provenance.examine.revisions import Revision
    from firsthand.provenance.examine.workings.amounts import Operand
    from firsthand.provenance.positions import Position

_CONTEXT = 80
_UNIT_FIELDS = ("currency", "currency_code", "unit")


class Role(Enum):
    """Whose words a text is."""

    USER = auto()
    OPERATOR = auto()
    DOCUMENT = auto()
    READING = auto()
    """The result of a tool that looks at the world."""
    RECEIPT = auto()
    """The result of a tool that changes it."""
    COMPUTATION = auto()
    """The result of arithmetic, or of code that reads nothing."""
    SUMMARY = auto()
    """A model's account of earlier turns."""
    SUB_AGENT = auto()
    """The answer of an agent whose own steps are not in the record."""
    AGENT = auto()
    """A message or a call's arguments."""


@dataclass(eq=False)
class Source:
    """One input, result or message."""

    name: str
    role: Role
    ref: str
    step: int
    document: Document
    call: "Call | None" = None
    """The call that it is the result of, or the arguments of."""
    error: bool = False
    """The framework says that the call failed."""
    position: int = 0
    """Where its corpus has it."""
    in_view: "list[Fact] | None" = None
    """Its admitted amounts, dates and times, once a working has needed them."""
    relays: bool = False
    """It had agents' output pasted in, so the rest of it may be theirs too."""
    facts: "dict[tuple[int, Key], Fact]" = field(default_factory=dict)
    """Those that have been found in it, by offset and key, so that each is weighed once."""
    described: "dict[tuple[Record, bool], Description]" = field(default_factory=dict)
    """The marks by which the records that have been weighed could be picked."""
    records: dict[str, Sequence[Record]] = field(default_factory=dict)
    """For each word that has been sought in it, the records that hold it."""
    topics: set[str] | None = None
    """What it is about, once that has been asked."""
    tables: "list[Table] | None" = None
    """Its lists of like records, once something has been said about them."""
    positions: "list[Position] | None" = None
    """Where it says that matters stand, once a message has followed it."""
    revisions: "list[Revision] | None" = None
    """Its passages that change an earlier value, once one has been used."""
    columns: "dict[Hashable, list[Fact]]" = field(default_factory=dict)
    """For each record and attribute that has been compared with another's, the facts there."""
    places: dict[Hashable, list[Cell]] = field(default_factory=dict)
    """For each row and field that a pick has been held against, the cells there."""
    rows: "dict[Record, Row]" = field(default_factory=dict)
    """The traits of each record that a pick has been held against."""
    amounts: "dict[Record, list[Fact]]" = field(default_factory=dict)
    """Those of each record that a working has looked at."""
    fitting: dict[Key, bool] = field(default_factory=dict)
    """For each guess that it was asked for, whether it is about what the user described."""
    _names: dict[str, bool] = field(default_factory=dict)
    said_before: int = 0
    """How far the corpus of agents' words reached when it came."""
    notes: Mapping[str, tuple[CarriedClaim, ...]] | None = None
    """The notes from earlier runs that it recalls, with the histories of their claims."""

    @property
    def text(self) -> str:
        """In its normal form."""
        return self.document.text

    @property
    def stretch(self) -> tuple[int, int]:
        """Where it starts and ends in its corpus."""
        return self.position, self.position + len(self.text) + 1

    def fact(self, value: Value, start: int, cell: Cell | None = None) -> "Fact":
        """The one fact for a value at an offset."""
        if not (fact := self.facts.get((start, value.key))):
            fact = self.facts[start, value.key] = Fact(value, self, start)
            if cell:
                fact.cell = cell
        return fact

    def has_name(self, word: str) -> bool:
        """Whether a word is anywhere in it, in any case, as a field's name would be."""
        if word not in self._names:
            self._names[word] = word in self.text or word in self.text.lower()
        return self._names[word]

    @cached_property
    def digits(self) -> int:
        """How many it has, which tells a page of words from a page of figures."""
        return sum(map(self.text.count, string.digits))

    @cached_property
    def succeeded(self) -> bool:
        """The call worked and, if it was a look-up, found something."""
        if self.call is None or self.error:
            return not self.error
        looking = self.role is Role.READING and not self.call.changes
        return not has_failed(self.document.spelled, looking=looking)


@dataclass(eq=False)
class Fact:
    """A value at its place in a source. Its record, attribute and unit are read on demand."""

    value: Value
    source: Source
    start: int = -1
    """Its offset in the source's text, or -1 if the source only implies it."""
    note: str = ""
    """How the source implies it: "approved $25"."""
    basis: tuple["Fact", ...] = ()
    """What it was worked out from."""
    taint: "Taint | Literal[False] | None" = None
    """What `admit` made of it, once asked."""
    operand: "Operand | None" = None
    """What a working makes of it, once asked."""

    @cached_property
    def cell(self) -> Cell | None:
        """The field or the sentence that holds it."""
        return self.source.document.cell_at(self.start) if self.start >= 0 else None

    @property
    def record(self) -> Record | None:
        """What it is a value of."""
        return self.cell.record if self.cell else None

    @property
    def attribute(self) -> str:
        """The name of its field. Running text has none."""
        return self.cell.name if self.cell else ""

    @cached_property
    def field(self) -> Field:
        """The sense of its attribute. In `{"prices": {"economy": 143}}`, that is a price's."""
        return field_of(self.cell) if self.cell else field_named("")

    @cached_property
    def unit(self) -> str:
        """As it is written with the value, or in the field's name, or in a field beside it."""
        if self.value.unit or not (self.field.measure and self.record):
            return self.value.unit
        beside = (cell for record in self.record.upwards() for cell in record.cells())
        unit = next((unit_named(cell.text) for cell in beside if cell.name in _UNIT_FIELDS), "")
        return "" if self.field.counts or (unit in MONEY and not self.field.money) else unit

    @property
    def span(self) -> tuple[int, int] | None:
        """Where it is written in the event's own text."""
        written = self.start >= 0 and self.source.document.aligned
        return (self.start, self.start + len(self.value.text)) if written else None

    @property
    def excerpt(self) -> str:
        """The value, with its field's name or a little of its sentence."""
        if not (cell := self.cell):
            return self.note or self.value.text
        at = self.start - cell.start
        around = cell.text[max(at - _CONTEXT, 0) : at + len(self.value.text) + _CONTEXT]
        return " ".join((f"{cell.name}: {around}" if cell.name else around).split())


def without_copies(facts: Iterable[Fact]) -> Iterator[Fact]:
    """The first of those that stand at one place in one tool's identical answers."""
    seen: set[Hashable] = set()
    for fact in facts:
        source = fact.source
        place = (source.name, source.call.subject, source.text, fact.start) if source.call else fact
        if place not in seen:
            seen.add(place)
            yield fact


def field_of(cell: Cell) -> Field:
    """The sense of a cell's name, or of its record's if that alone says what it measures."""
    own = field_named(cell.name)
    if own.measure or own.unit or own.counts or own.numbered or not cell.name:
        return own
    outer = field_named(cell.record.label)
    plural = (outer.money or outer.counts) and outer.head.endswith("s")
    return (
        outer if plural and all(each.text[-1:].isdigit() for each in cell.record.cells()) else own
    )
