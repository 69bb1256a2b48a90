"""Finds the entries that share rare terms with a query, at eight bytes a term of each entry."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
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
        self.size = 0

    def add(self, terms: set[int]) -> None:
        """Adds the next entry."""
        for term in terms:
            self._loose[term].append(self.size)
        self.size += 1
        self._waiting += len(terms)
        if self._waiting > _LOOSE:
            self._pack()

    def _pack(self) -> None:
        loose, self._loose, self._waiting = self._loose, defaultdict(list), 0
        pack = np.array([term << _ENTRY_BITS | entry for term in loose for entry in loose[term]])
        while self._packs and len(self._packs[-1]) <= 2 * len(pack):
            pack = np.concatenate((self._packs.pop(), pack))
        pack.sort()
        self._packs.append(pack)

    def _packed(self, term: int) -> list[Ints]:
        bounds = term << _ENTRY_BITS, term + 1 << _ENTRY_BITS
        return [pack[slice(*pack.searchsorted(bounds))] for pack in self._packs]

    def count(self, term: int) -> int:
        """How many entries hold the term."""
        return sum(map(len, self._packed(term))) + len(self._loose.get(term, ()))

    def entries(self, term: int) -> Ints:
        """The entries that hold the term, in order."""
        loose = np.array(self._loose.get(term, ()), np.int64)
        return np.concatenate((*self._packed(term), loose)) & _ENTRY if self._packs else loose

    def weights(self, terms: Iterable[int]) -> dict[int, float]:
        """For each of the terms that some entry holds, how much finding it says."""
        counts = ((term, self.count(term)) for term in terms)
        return {term: log(1 + self.size / count) for term, count in counts if count}

    def nearest(self, weights: Mapping[int, float], limit: int) -> list[int]:
        """The entries that hold the most weight, best first. Of equals, the later one is better."""
        scores = np.zeros(self.size)
        for term, weight in weights.items() if self._packs else ():
            scores[np.concatenate(self._packed(term)) & _ENTRY] += weight
        # A short index is all loose, and one call for each term would cost more than the sums.
        loose = [self._loose.get(term, ()) for term in weights]
        shares = np.repeat(list(weights.values()), np.fromiter(map(len, loose), int))
        scores += np.bincount(np.fromiter(chain(*loose), int), shares, self.size)
        best = []
        for _ in range(min(limit, int(np.count_nonzero(scores)))):
            best.append(self.size - 1 - int(scores[::-1].argmax()))
            scores[best[-1]] = 0
        return best
