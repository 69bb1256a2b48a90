"""The records that a working looks into: their amounts, and the lists that they hold."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from firsthand.provenance.admit import admitted
from firsthand.provenance.examine import at_hand
from firsthand.provenance.examine.workings.amounts import Operand, of_facts
from firsthand.provenance.sources import Source
from firsthand.provenance.state import RunState
from firsthand.text.parser import Record

SMALL_RECORD = 120
SMALL_ROW = 30
_SAMPLED = 16
"""So many of a record's parts show whether it is a list."""


class Row(Struct, frozen=True):
    """A record with its source."""

    record: Record
    source: Source

    def is_within(self, cells: int) -> bool:
        """Whether it is no larger than so many cells. Of a wide one, only the figures count."""
        return self.record.size <= cells or self.record.figures <= cells // 2

    def amounts(self, run: RunState) -> list[Operand]:
        """Those that are admitted, at any depth."""
        record, source = self.record, self.source
        if (facts := source.amounts.get(record)) is None:
            facts = source.amounts[record] = [
                fact
                for cell in record.all_cells()
                for fact in at_hand.facts_in(cell, source)
                if fact.value.amount
            ]
        return of_facts(admitted(facts, run)) if facts else []

    def lists(self, depth: int = 3) -> Iterator["Row"]:
        """Those of its parts that hold two or more records alike."""
        children = list(islice(self.record.children(), _SAMPLED))
        if len(children) > 1 and len({child.label for child in children}) == 1:
            yield self
            children = children if self.is_within(SMALL_RECORD) else []
        for child in children if depth else ():
            if child.size > 1:
                yield from Row(child, self.source).lists(depth - 1)
