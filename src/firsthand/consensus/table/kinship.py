"""Declared ancestry, in the forms that panels need."""

from collections.abc import Iterator, Mapping
from itertools import combinations

import numpy as np
from msgspec import Struct

from firsthand.consensus.ancestry import CITES, Ancestry, descent, overlap
from firsthand.consensus.table.arrays import Floats, Ints


class Kinship(Struct, frozen=True):
    """What was declared about a table's sources."""

    ancestries: Mapping[int, Ancestry] = {}
    """By source, for those that have one."""
    codes: Mapping[str, int] = {}
    """The source that each name in a citation stands for."""

    def between(self, one: int, other: int) -> tuple[float, str]:
        """The declared overlap of two sources, and the reason."""
        if other in self.cited(one) or one in self.cited(other):
            return CITES, "citation"
        if one not in self.ancestries or other not in self.ancestries:
            return 0.0, ""
        return overlap(self.ancestries[one], self.ancestries[other])

    def cited(self, source: int) -> list[int]:
        """The sources in the table that this one cites."""
        names = self.ancestries[source].cites if source in self.ancestries else ()
        return sorted(self.codes[name] for name in names if name in self.codes)

    def pairs(self) -> Iterator[tuple[int, int]]:
        """Enough pairs to connect all the sources that have anything in common."""
        latest: dict[str, int] = {}
        for source, ancestry in sorted(self.ancestries.items()):
            yield from ((source, cited) for cited in self.cited(source))
            for trait in filter(None, (*descent(ancestry), *sorted(ancestry.reading))):
                yield source, latest.get(trait, source)
                latest[trait] = source

    def matrix(self, panel: Ints) -> Floats:
        """The declared overlap of each pair in a panel."""
        overlaps = np.zeros((len(panel), len(panel)))
        if self.ancestries:
            for (row, one), (column, other) in combinations(enumerate(panel.tolist()), 2):
                overlaps[row, column] = self.between(one, other)[0]
        return overlaps + overlaps.T
