"""The places where a result says that a matter is settled, open or has gone wrong."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from firsthand.claims.cues import results
from firsthand.claims.cues.reports import IRREGULAR
from firsthand.claims.fields import field_named
from firsthand.claims.values import name
from firsthand.claims.wording import STANCES, Stance
from firsthand.provenance.sources import Fact, Source
from firsthand.text.likeness import content_words
from firsthand.text.names import name_words
from firsthand.text.parser import Cell, Record
from firsthand.text.patterns import word_set

_LONGEST = 3000
"""A longer result is about too many matters for its fields to be held against a sentence."""
_LONGEST_CELL = 160
_PLAIN = 0.6
_EMPTY = word_set("null none") | {""}
_OUTCOMES = results.STATUSES | results.VERDICTS | results.ERROR_FIELDS


class Position(NamedTuple):
    """A field or a line that says where a matter stands."""

    fact: Fact
    adverse: float
    """The probability that the matter is open or has gone wrong. With 0, it is settled."""
    own: set[str]
    """The stems of the field's name or of the line."""
    row: set[str]
    """Those of the rest of its row, if it is one of several."""
    under_way: bool = False
    """It is only not finished yet."""

    @property
    def of_the_whole(self) -> bool:
        """It speaks for its whole record, as a status or a verdict does, and not for one detail."""
        field, text = field_named(self.fact.attribute), self.fact.value.text.lower()
        if not field.words or field.has(_OUTCOMES):
            return True
        verdict = any(word.endswith("ed") or word in IRREGULAR for word in field.words)
        return text not in _EMPTY and (verdict or not (text == "false" or text.isdigit()))

    @property
    def text(self) -> str:
        """As the result has it."""
        return f"{self.fact.attribute}: {self.fact.value.text}".removeprefix(": ")


def positions_in(source: Source) -> list[Position]:
    """In the order of the text."""
    if source.positions is None:
        source.positions = list(_positions(source)) if len(source.text) <= _LONGEST else []
    return source.positions


def _positions(source: Source) -> Iterator[Position]:
    for cell in source.document.root.all_cells():
        chances = _chances(cell.name, cell.text) if len(cell.text) <= _LONGEST_CELL else None
        adverse = 1 - chances[Stance.FINE] - chances[Stance.SILENT] if chances else 0.0
        if chances and max(adverse, chances[Stance.FINE]) >= _PLAIN:
            fact = source.fact(name(cell.text), cell.start, cell)
            own = content_words(cell.name or cell.text)
            under_way = chances[Stance.UNDER_WAY] > adverse / 2
            yield Position(fact, adverse * (adverse >= _PLAIN), own, _row_of(cell), under_way)


def worded(field: str, text: str) -> str:
    """A field as a person would read it out."""
    value = " ".join(name_words(text)) if text.isidentifier() else text
    return f"{' '.join(name_words(field))}: {value}" if field else value


@lru_cache(maxsize=8192)
def _chances(field: str, text: str) -> dict[Stance, float]:
    return STANCES.chances(worded(field, text))


def _row_of(cell: Cell) -> set[str]:
    record = cell.record
    if not _is_one_of_several(record):
        return set()
    others = (each.text for each in record.cells() if each != cell or not cell.name)
    return content_words(" ".join(others)[: 2 * _LONGEST_CELL]) or {record.label or "row"}


def _is_one_of_several(record: Record) -> bool:
    fellows = record.parent.children() if record.parent else ()
    return any(each != record and each.label == record.label for each in fellows)
