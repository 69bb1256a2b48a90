"""Everything that primary sources have said so far."""

import re
from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Generic, TypeVar

from firsthand.claims.cues import requests
from firsthand.claims.units import MONEY
from firsthand.claims.value import Value
from firsthand.claims.values import words_of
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

_ARTICLE = 600
_PIECE = re.compile(r"[^\W_]")
_LONGEST_RESPACED = 40


def _brings_text(source: Source) -> bool:
    if source.role not in (Role.USER, Role.OPERATOR) or len(source.text) < _ARTICLE:
        return False
    return bool(requests.FROM_TEXT.search(f"{source.text[:300]} {source.text[-300:]}".lower()))


def _seen(value: Value, source: Source | None) -> Sequence[Sighting]:
    return [Sighting(value, source, value.text)] if source else ()


@lru_cache(maxsize=64)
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
        self._spelled: deque[Source] = deque(maxlen=16)
        """The user's last messages that held a value."""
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
            if contents.sightings:
                self._spelled.append(source)
        elif source.role is Role.OPERATOR:
            self.briefed |= any(each.value.unit for each in contents.sightings)
        elif source.role in (Role.READING, Role.RECEIPT):
            self.attributes.note(contents)
        if contents.passages and (
            source.role in (Role.READING, Role.DOCUMENT) or _brings_text(source)
        ):
            self.reading = source

    @property
    def answers_from_reading(self) -> bool:
        """Running text was fetched or given for what the user last asked."""
        if self.reading is None or self.reading.role in (Role.OPERATOR, Role.DOCUMENT):
            return self.reading is not None
        return not self.requests or self.reading.step >= self.requests[-1].step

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
        key, values = value.key, self.values
        match value.kind:
            case ClaimKind.AMOUNT if exact:
                return values.rounding_to(value)
            case ClaimKind.AMOUNT:
                return (
                    values.rounding_to(value) or values.containing(value) or self._in_cents(value)
                )
            case ClaimKind.DATE if isinstance(key, tuple):
                yearless = values.under((0, *key[1:])) if self.calendar.fits_year(key) else ()
                return values.containing(value) or yearless
            case ClaimKind.IDENTIFIER:
                return (() if exact else values.containing(value)) or self._respaced(value)
            case ClaimKind.CITATION:
                return values.containing(value) or _seen(value, self.phrases.with_phrase(str(key)))
            case ClaimKind.NAME if exact:
                return _seen(value, self.phrases.with_phrase(value.text)) or self._in_one_place(
                    value
                )
            case ClaimKind.NAME | ClaimKind.QUOTATION:
                return _seen(value, self.phrases.with_words(value.text))
        return ()

    def _in_cents(self, value: Value) -> Sequence[Sighting]:
        """Payment systems give money in its smallest unit, in a field that does not say so."""
        cents = (
            round(value.key * 100)
            if isinstance(value.key, float) and value.unit in MONEY and value.key < 1e15
            else 0
        )
        return [
            each
            for each in self.values.under(float(cents))
            if cents and each.record and each.value.unit
        ]

    def _in_one_place(self, value: Value) -> Sequence[Sighting]:
        """A name whose words one record or one person gives, in any order."""
        first, *others = str(value.key).split() or [""]
        together = [
            s for s in self.values.under(first) if s.record and all(map(s.record.holds, others))
        ]
        source = self.phrases.with_words(value.text) if " " in value.text else None
        spoken = (
            source
            and source.role in (Role.USER, Role.OPERATOR)
            and {first, *others} <= set(words_of(source.text))
        )
        return together or _seen(value, source if spoken else None)

    def _respaced(self, value: Value) -> Sequence[Sighting]:
        """An identifier that the user typed with gaps of their own, as in "SW1A 1AA"."""
        if len(value.text) > _LONGEST_RESPACED or "@" in value.text or "." in value.text:
            return ()
        letters = _PIECE.findall(value.text.upper())
        said = [s for s in self._spelled if "".join(letters) in _squeezed(s.text)]
        if not said or (len(letters) < 7 and value.text.replace("-", "").isdigit()):
            return ()
        spaced = re.compile(rf"(?<![\w-]){' ?'.join(letters)}(?![\w]|-\w)")
        return [
            Sighting(value, source, value.text) for source in said if spaced.search(source.text)
        ]
