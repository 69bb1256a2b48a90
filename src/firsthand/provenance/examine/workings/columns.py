"""The like amounts that a total may be of: one attribute of several records, or one label's."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from firsthand.provenance.examine import at_hand
from firsthand.provenance.examine.marks import lead, marks_of
from firsthand.provenance.examine.workings.amounts import Operand, Sort, Working, of_claim, of_facts
from firsthand.provenance.examine.workings.arithmetic import gives
from firsthand.provenance.examine.workings.operands import Operands
from firsthand.provenance.examine.workings.rows import SMALL_RECORD, SMALL_ROW, Row
from firsthand.provenance.sources import Source
from firsthand.text.patterns import word_set

_ABOVE = 64
_QUANTITIES = word_set("quantity qty units hours nights")


class Listed(NamedTuple):
    """One attribute down a list."""

    whole: list[Operand]
    picked: list[Operand]
    """Those in the rows that the words pick."""


class Columns:
    """Those that bear on one claim, each sort gathered when a kind of working first needs it."""

    def __init__(self, found: Operands) -> None:
        self._found, self._run = found, found.setting.run

    @cached_property
    def named(self) -> list[list[Operand]]:
        """One attribute across the records that the call or the sentence names."""
        columns: defaultdict[tuple[str, Sort], dict[int, Operand]] = defaultdict(dict)
        for number, rows in enumerate(self._found.named):
            for row in rows:
                for each in self._amounts_of(row):
                    columns[each.basis[0].attribute, each.sort].setdefault(number, each)
        return [list(column.values()) for column in columns.values()]

    @cached_property
    def above(self) -> list[list[Operand]]:
        """The amounts that the message has given so far under each label."""
        setting, own = self._found.setting, self._found.claim
        if not (message := setting.message):
            return []
        columns: defaultdict[tuple[str, str], list[Operand]] = defaultdict(list)
        for claim in setting.around(own, _ABOVE, 0):
            start = claim.value.start
            cell = message.cell_at(start)
            if cell and cell.name and start < own.value.start and (operand := of_claim(claim)):
                columns[cell.name, operand.unit].append(operand)
        return [column for column in columns.values() if len(column) > 1]

    @cached_property
    def listed(self) -> list[Listed]:
        """Down the lists of the subjects and the latest results, if its sums can be the amount."""
        found, run = self._found, self._run
        latest = run.activity.results.latest(2, run.dialogue.topics)
        roots = (Row(each.document.root, each) for each in latest)
        others = (each for root in roots if root not in found.subjects for each in root.lists())
        holders = dict.fromkeys((*found.lists, *others))
        return [*(each for holder in holders for each in self._down(holder)), *self._across()]

    def _amounts_of(self, row: Row) -> list[Operand]:
        return row.amounts(self._run) if row.is_within(SMALL_ROW) else []

    def _down(self, holder: Row) -> list[Listed]:
        found, source = self._found, holder.source
        sample = self._amounts_of(Row(next(holder.record.children()), source))
        promising = any(each.sort is Sort.MONEY or not found.priced for each in sample)
        if not (promising or holder.is_within(SMALL_RECORD)):
            return []
        rows = [Row(child, source) for child in holder.record.children()]
        columns: defaultdict[tuple[str, Sort, bool], list[tuple[int, Operand]]] = defaultdict(list)
        for number, row in enumerate(rows):
            for each in _with_lines(self._amounts_of(row)):
                columns[each.basis[0].attribute, each.sort, not each.working].append((number, each))
        summed = [
            column
            for (_, _, plain), column in columns.items()
            if (len(column) > 1 or not plain) and gives(found, column[0][1])
        ]
        picked = self._picked(rows, {number for column in summed for number, _ in column})
        return [
            Listed([each for _, each in column], [each for at, each in column if at in picked])
            for column in summed
        ]

    def _picked(self, rows: list[Row], among: set[int]) -> set[int]:
        """The places of those that have more of the words than all the rows have."""
        marks = {at: marks_of(rows[at].record, rows[at].source, self._found.words) for at in among}
        shared = next(iter(marks.values()), {})
        others = (
            marks_of(row.record, row.source, self._found.words)
            for at, row in enumerate(rows)
            if at not in among
        )
        for each in chain(marks.values(), others):
            if not (shared := {mark: 0.0 for mark in shared if mark in each}):
                break
        return {at for at, each in marks.items() if each and lead(each, shared) >= 1}

    def _across(self) -> Iterator[Listed]:
        """One field of several look-ups."""
        columns: defaultdict[tuple[str, str], list[Operand]] = defaultdict(list)
        for facts in at_hand.returned(self._run):
            for each in of_facts(facts) if facts and self._was_asked_about(facts[0].source) else ():
                fact = each.basis[0]
                if fact.record and len(fact.record.path) <= 1:
                    columns[fact.source.name, fact.attribute].append(each)
        for column in columns.values():
            if len({each.basis[0].source for each in column}) > 1 and gives(self._found, column[0]):
                yield Listed(column, [])

    def _was_asked_about(self, result: Source) -> bool:
        """In a call, only look-ups of what the user named are added up, and each only once."""
        assert result.call is not None
        found, subject = self._found, result.call.subject
        if self._run.activity.asked_about[subject].get(result.name) is not result:
            return False
        return found.lenient or bool(
            subject and all(each in found.request.casefold() for each in subject)
        )


def _with_lines(amounts: list[Operand]) -> list[Operand]:
    """A row's amounts and, if it has a quantity, each of its prices times that."""
    for count in amounts:
        if count.basis[0].field.head in _QUANTITIES and count.sort is Sort.COUNT:
            prices = (each for each in amounts if each.sort is Sort.MONEY)
            lines = (Working(each.amount * count.amount, " × ", (each, count)) for each in prices)
            return [*amounts, *map(Working.as_operand, lines)]
    return amounts
