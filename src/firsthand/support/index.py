"""Finds the entries that share rare terms with a query, in time that does not grow with them."""

from collections import defaultdict
from collections.abc import Iterable
from math import log

_PROBED = 12
"""Entries read for each term: the latest ones. A commoner term says little about where to look."""


class Index:
    """An inverted index over numbered entries."""

    def __init__(self) -> None:
        self._postings: dict[int, list[int]] = defaultdict(list)
        self.size = 0

    def add(self, terms: Iterable[int]) -> None:
        """Adds the next entry."""
        for term in terms:
            self._postings[term].append(self.size)
        self.size += 1

    def nearest(self, terms: Iterable[int], limit: int) -> list[int]:
        """The best entries, best first."""
        scores: dict[int, float] = defaultdict(float)
        for term in terms:
            if entries := self._postings.get(term):
                weight = log(1 + self.size / len(entries))
                for entry in entries[-_PROBED:]:
                    scores[entry] += weight
        return sorted(scores, key=scores.__getitem__)[: -limit - 1 : -1]

    def latest(self, term: int) -> list[int]:
        """The last entry that holds the term, if any does."""
        return self._postings.get(term, [])[-1:]
