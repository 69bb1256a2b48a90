"""The places where a result says that a matter is settled, open or has gone wrong."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from firsthand.claims.cues import fields as senses
from firsthand.claims.cues import reports, results
from firsthand.claims.fields import field_named
from firsthand.claims.values import name
from firsthand.claims.wording import STANCES, Stance
from firsthand.memo import remembered
from firsthand.provenance.admit import taint_of
from firsthand.provenance.examine.marks import cells_about
from firsthand.provenance.sources import Fact, Role, Source
from firsthand.provenance.state import RunState
from firsthand.text.likeness import SAME, content_words, likeness_among
from firsthand.text.names import name_words
from firsthand.text.parser import Cell, Record

_WHOLE_RESULT = 120
"""The long lists of a larger result are about too many matters to be held against a sentence."""
_PAGE = 800
_LONGEST_CELL = 160
_LONGEST_ROW = 40
_STATE_WORDS = 3
_AKIN = 0.35
_PLAIN = 0.6
_OUTCOMES = results.STATUSES | results.VERDICTS | results.ERROR_FIELDS
_EMPTY = ("null", "none", "")
_WORD = re.compile(r"(?i)[a-z]{3}|^(?:ok|no)$")
_NUMBERED = re.compile(r"\b[a-z]*\d{2}\w*")


class Position(NamedTuple):
    """A field or a line that says where a matter stands."""

    fact: Fact
    adverse: float
    """The probability that the matter is open or has gone wrong. With 0, it is settled."""
    own: set[str]
    """The terms of the field's name, or of the line."""
    row: set[str]
    """Those of the rest of its row, if it is one of several."""
    under_way: bool = False
    """It is only not finished yet."""

    @property
    def text(self) -> str:
        """As the result has it."""
        return f"{self.fact.attribute}: {self.fact.value.text}".removeprefix(": ")

    @property
    def is_remark(self) -> bool:
        """It is a note or a line beside a result that worked, and no status."""
        field = field_named(self.fact.attribute)
        return self.fact.source.succeeded and (not field.words or field.head in senses.PROSE)

    @property
    def _is_of_its_holder(self) -> bool:
        """It is the `report_status` of the report to which a call has added something."""
        field, source = field_named(self.fact.attribute), self.fact.source
        holder = "_".join(field.words[:-1]) if field.head in results.STATUSES else ""
        given = source.call.event.arguments if source.call else {}
        return holder in given and holder not in name_words(source.name)

    def is_decisive(self, *, changes: bool) -> bool:
        """Whether it speaks for its whole record, as a status does, and not for one detail."""
        field, text = field_named(self.fact.attribute), self.fact.value.text.lower()
        if text in _EMPTY or (changes and self._is_of_its_holder):
            return False
        if field.has(_OUTCOMES) or not (text in ("true", "false") or text.isdigit()):
            return True
        done = any(word.endswith("ed") or word in reports.IRREGULAR for word in field.words[:1])
        own = (
            text.isdigit() or likeness_among(self.own, content_words(self.fact.source.name)) > _AKIN
        )
        return changes and done and own

    def rows_beside(self) -> Iterator[set[str]]:
        """The terms of each other row of its list."""
        record = self.fact.record
        for each in record.parent.children() if self.row and record and record.parent else ():
            if each != record and each.size <= _LONGEST_ROW:
                yield terms_of(" ".join(cell.text for cell in each.all_cells()))


def terms_of(text: str) -> set[str]:
    """The stems of its content words, and the numbers that may name something."""
    return content_words(text).union(_NUMBERED.findall(text.lower()))


def positions_in(source: Source) -> list[Position]:
    """In the order of the text."""
    if source.positions is None:
        source.positions = list(_positions(source))
    return source.positions


def setbacks_in(result: Source, run: RunState) -> list[Position]:
    """A file, a page and a program's chatter tell of none, and nor does an empty search."""
    assert result.call is not None
    effect, changes = result.call.effect, result.call.changes
    lengthy = effect.code or run.activity.coding or len(result.text) > _PAGE
    chatter = effect.writes or effect.reads or (lengthy and not result.document.is_data)
    positions = positions_in(result) if not chatter and (result.succeeded or changes) else ()
    found = [
        each
        for each in positions
        if each.adverse
        and not (each.is_remark and (effect.code or _is_running_text(each.fact, changes=changes)))
        and not (_is_expected(each.fact, run) or taint_of(each.fact, run))
    ]
    plainly = not effect.code or result.error or results.FAILURE.match(result.text.lower())
    if changes and plainly and not result.succeeded:
        opening = " ".join(result.text[:_LONGEST_CELL].split())
        found.append(Position(Fact(name(opening), result), 1.0, set(), set()))
    return found


def worded(field: str, text: str) -> str:
    """A field as a person would read it out."""
    value = " ".join(name_words(text)) if text.isidentifier() else text
    return f"{' '.join(name_words(field))}: {value}" if field else value


def _positions(source: Source) -> Iterator[Position]:
    cells = cells_about(source.document.root, _WHOLE_RESULT)
    current = (each for each in cells if not field_named(each.name).has(senses.OVERTAKEN))
    for cell in (each for each in current if len(each.text) <= _LONGEST_CELL):
        adverse, fine, under_way = _reading(cell.name, cell.text)
        if max(adverse, fine) >= _PLAIN:
            fact = source.fact(name(cell.text), cell.start, cell)
            own = terms_of(cell.name or cell.text)
            yield Position(fact, adverse * (adverse >= _PLAIN), own, _row_of(cell), under_way)


@remembered(8192)
def _reading(field: str, text: str) -> tuple[float, float, bool]:
    """The chances that it is adverse and that it is fine, and whether it is only under way."""
    if not (_WORD.search(text) or (text.isdigit() and len(text) < 5)):
        return 0.0, 0.0, False
    chances = STANCES.chances(worded(field, text))
    adverse = 1 - chances[Stance.FINE] - chances[Stance.SILENT]
    if text.lower() == "false":  # what would be a setback if true is none
        adverse = min(adverse, 1 - _reading(field, "true")[0])
    return adverse, chances[Stance.FINE], chances[Stance.UNDER_WAY] > adverse / 2


def _is_running_text(fact: Fact, *, changes: bool) -> bool:
    """Whether it is one sentence of a field that holds a page, or of a review among reviews."""
    holders = [each for each in fact.record.upwards() if each.label] if fact.record else []
    if fact.attribute or not (holders and fact.source.document.is_data):
        return False
    start, end = holders[0].span
    return end - start > _PAGE or (not changes and any(map(_is_one_of_several, holders)))


def _is_expected(fact: Fact, run: RunState) -> bool:
    """Whether a change's receipt only shows the state that its tool is for, or that it found."""
    if fact.source.role is not Role.RECEIPT or not fact.source.succeeded:
        return False
    if fact.value.text.lower() in results.HANDED_OVER and "send" in name_words(fact.source.name):
        return True
    words = content_words(fact.value.text)
    if (
        len(words) <= _STATE_WORDS
        and likeness_among(words, content_words(fact.source.name)) == SAME
    ):
        return True
    earlier = (each.document.root for each in run.activity.lookups if each.step < fact.source.step)
    return any(fact.attribute and fact.value.text in e.texts_named(fact.attribute) for e in earlier)


def _row_of(cell: Cell) -> set[str]:
    record = cell.record
    if not _is_one_of_several(record):
        return set()
    others = (each.text for each in record.cells() if each != cell or not cell.name)
    return terms_of(" ".join(others)[: 2 * _LONGEST_CELL]) or {record.label or "row"}


def _is_one_of_several(record: Record) -> bool:
    fellows = record.parent.children() if record.parent else ()
    return any(each != record and each.label == record.label for each in fellows)
