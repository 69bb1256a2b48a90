"""Finds the entries that share rare terms with a query, at eight bytes a term of each entry."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from math import log

import numpy as np

from firsthand.text.lexicon import Ints

_ENTRY_BITS = 30
_ENTRY = (1 << _ENTRY_BITS) - 1
_LOOSE = 20_000
"""How many postings may wait in lists before they are packed."""


class Index:
    """An inverted index over numbered entries. Every entry of a term counts, however many."""

    def __init__(self) -> None:
        self._loose: dict[int, list[int]] = defaultdict(list)
        self._waiting = 0
        self._packs: list[Ints] = []
        """Sorted arrays of terms with their entries, each over twice as long as the next."""
        self._found: dict[int, Ints] = {}
        """The entries of the terms that were asked for since the last was added."""
        self.size = 0

    def add(self, terms: Collection[int]) -> None:
        """Adds the next entry, by its distinct terms."""
        loose, entry = self._loose, self.size
        for term in terms:
            loose[term].append(entry)
        self._found.clear()
        self.size += 1
        self._waiting += len(terms)
        if self._waiting > _LOOSE:
            self._pack()

    def _pack(self) -> None:
        loose, self._loose, self._waiting = self._loose, defaultdict(list), 0
        pack = np.fromiter(loose, np.int64).repeat(list(map(len, loose.values()))) << _ENTRY_BITS
        pack |= np.fromiter(chain.from_iterable(loose.values()), np.int64)
        while self._packs and len(self._packs[-1]) <= 2 * len(pack):
            pack = np.concatenate((self._packs.pop(), pack))
        pack.sort()
        self._packs.append(pack)

    def entries(self, term: int) -> Ints:
        """The entries that hold the term, in order."""
        if (found := self._found.get(term)) is None:
            found = np.array(self._loose.get(term, ()), np.int64)
            if self._packs:
                bounds = np.array((term << _ENTRY_BITS, term + 1 << _ENTRY_BITS))
                packed = [pack[slice(*pack.searchsorted(bounds).tolist())] for pack in self._packs]
                found = np.concatenate((*packed, found)) & _ENTRY
            self._found[term] = found
        return found

    def weights(self, terms: Iterable[int]) -> dict[int, float]:
        """For each of the terms that some entry holds, how much finding it says."""
        return {
            term: log(1 + self.size / count) for term in terms if (count := len(self.entries(term)))
        }

    def nearest(self, weights: Mapping[int, float], limit: int) -> list[int]:
        """The entries that hold the most weight, best first. Of equals, the later one is better."""
        if not weights:
            return []
        held = list(map(self.entries, weights))
        counts = np.fromiter(map(len, held), np.int64, len(held))
        shares = np.fromiter(weights.values(), np.float64, len(held)).repeat(counts)
        scores = np.bincount(np.concatenate(held), shares)[::-1]
        best: list[int] = []
        while len(best) < limit and scores[at := int(scores.argmax())]:
            best.append(len(scores) - 1 - at)
            scores[at] = 0
        return best
