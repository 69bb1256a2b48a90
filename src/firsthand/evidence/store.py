"""Everything that primary sources have said so far."""

import re
from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Generic, TypeVar

from firsthand.claims.value import Value
from firsthand.evidence.arithmetic import Arithmetic
from firsthand.evidence.attributes import Attributes
from firsthand.evidence.calendar import Calendar
from firsthand.evidence.index import ValueIndex
from firsthand.evidence.phrases import Phrases
from firsthand.evidence.records import Contents
from firsthand.evidence.sources import Role, Sighting, Source
from firsthand.terms import ClaimKind

if TYPE_CHECKING:
    from firsthand.support import Evidence

T = TypeVar("T")

_PIECE = re.compile(r"[^\W_]")
_LONGEST_RESPACED = 40


@lru_cache(maxsize=8)
def _squeezed(text: str) -> str:
    return "".join(_PIECE.findall(text))


class Sources(Generic[T]):
    """The run's sources, indexed by value, by word and by attribute."""

    def __init__(self) -> None:
        self.by_step: dict[int, Source] = {}
        self.values: ValueIndex[Sighting] = ValueIndex()
        self.phrases = Phrases()
        self.attributes = Attributes()
        self.arithmetic: Arithmetic[T] = Arithmetic()
        self.calendar = Calendar()
        self.requests: deque[Source] = deque(maxlen=4)
        """What the user last said."""
        self.reading: Source | None = None
        """The latest document or result that holds running text."""
        self.briefed = False
        """The operator's prompt holds figures of its own."""
        self._passages: Evidence | None = None
        self._unread: list[tuple[str, int]] = []

    def add(self, contents: Contents, text: str) -> None:
        """Take in a source. `text` is the part of it that is not an agent's own words."""
        source = contents.source
        self.by_step[source.step] = source
        for sighting in contents.sightings:
            self.values.add(sighting, sighting.value)
        self.phrases.add(source, text)
        self.arithmetic.note(contents)
        self.calendar.note(contents)
        self._unread.append((text, source.step))
        if source.role is Role.USER:
            self.requests.append(source)
        elif source.role is Role.OPERATOR:
            self.briefed |= any(each.value.unit for each in contents.sightings)
        elif source.role in (Role.READING, Role.RECEIPT):
            self.attributes.note(contents)
        if contents.passages and source.role in (Role.READING, Role.DOCUMENT):
            self.reading = source

    @property
    def passages(self) -> "Evidence":
        """The sources as the sentence model reads them. It loads NumPy, so only on demand."""
        if self._passages is None:
            from firsthand.support import Evidence

            self._passages = Evidence()
        for text, step in self._unread:
            self._passages.add(text, step)
        self._unread.clear()
        return self._passages

    def sightings(self, value: Value, *, exact: bool) -> Sequence[Sighting]:
        """Where sources give the value. Prose may round it or give a part; an argument may not."""
        if seen := self.values.equal(value):
            return seen
        key = value.key
        match value.kind:
            case ClaimKind.AMOUNT:
                return self.values.rounding_to(value) or (
                    () if exact else self.values.containing(value)
                )
            case ClaimKind.DATE if isinstance(key, tuple):
                yearless = (
                    self.values.under((0, *key[1:])) if self.calendar.fits_year(key[0]) else ()
                )
                return self.values.containing(value) or yearless
            case ClaimKind.IDENTIFIER:
                return self.values.containing(value) or self._respaced(value)
            case ClaimKind.CITATION:
                return self.values.containing(value) or self._worded(value, str(key), exact=True)
            case ClaimKind.NAME | ClaimKind.QUOTATION:
                return self._worded(value, value.text, exact=exact and " " not in value.text)
        return ()

    def _worded(self, value: Value, phrase: str, *, exact: bool) -> Sequence[Sighting]:
        source = (self.phrases.with_phrase if exact else self.phrases.with_words)(phrase)
        return [Sighting(value, source, value.text)] if source else ()

    def _respaced(self, value: Value) -> Sequence[Sighting]:
        """An identifier that the user typed with gaps of their own, as in "SW1A 1AA"."""
        if len(value.text) > _LONGEST_RESPACED or "@" in value.text or "." in value.text:
            return ()
        letters = _PIECE.findall(value.text.upper())
        said = [s for s in self.requests if "".join(letters) in _squeezed(s.text)]
        if not said or (len(letters) < 7 and value.text.replace("-", "").isdigit()):
            return ()
        spaced = re.compile(rf"(?<![\w-]){' ?'.join(letters)}(?![\w]|-\w)")
        return [
            Sighting(value, source, value.text) for source in said if spaced.search(source.text)
        ]
