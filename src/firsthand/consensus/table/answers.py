"""The table, and the options that each item's sources choose among."""

from typing import Self

import numpy as np
from msgspec import Struct

from firsthand.consensus.table.arrays import (
    Floats,
    Ints,
    changes,
    distinct,
    edges_of,
    members,
    sum_by,
)

UNKNOWN = -1
"""Stands for no value, and no option."""

_MAX_CLASSES = 32
_ITEMS_PER_CLASS = 8
_MAX_CONFUSION_CELLS = 2**24
_SAMPLE_PER_SOURCE = 1000
"""More answers than this say little more about a source."""
_SAMPLE_ROWS = 2_000_000


class Answers(Struct, frozen=True, kw_only=True):
    """Some items with their rows and options, both in order of item.

    An item's options cover every possibility. With fixed classes they are the classes. With open
    values they are the values given, and one more for a truth that nobody gave.
    """

    item: Ints
    """For each row, as are the next four."""
    source: Ints
    value: Ints
    option: Ints
    part: Floats
    """1, or 1/n where a source gave n different values for the item."""
    starts: Ints
    """Where each item's rows begin."""
    option_item: Ints
    """For each option, as is the next."""
    option_value: Ints
    edges: Ints
    """Where each item's options begin."""
    known: Ints
    """For each item, the option that is known to be right."""
    sources: int
    classes: int
    """How many fixed classes there are; 0 for open values."""

    @property
    def items(self) -> int:
        """How many items there are."""
        return len(self.known)

    @property
    def chance(self) -> float:
        """How often a blind guess is right."""
        return 1 / self.classes if self.classes else 0.0

    @property
    def widths(self) -> Ints:
        """How many options each item has."""
        return np.diff(self.edges)

    def by_item(self, values: Floats) -> Floats:
        """Sum what each row has over its item."""
        return np.add.reduceat(values, self.starts)

    def by_option(self, values: Floats) -> Floats:
        """Sum what each row has over the option that it chose."""
        return sum_by(self.option, values, len(self.option_item))

    def by_source(self, values: Floats) -> Floats:
        """Sum what each row has over its source."""
        return sum_by(self.source, values, self.sources)

    def beliefs(self, scores: Floats) -> Floats:
        """Each option's probability, from log-odds that compete within the item."""
        odds = np.exp(scores - np.maximum.reduceat(scores, self.edges[:-1])[self.option_item])
        return odds / np.add.reduceat(odds, self.edges[:-1])[self.option_item]

    def best(self, scores: Floats) -> Ints:
        """Each item's highest-scoring option among those that a source chose."""
        scores = np.where(self.by_option(self.part) > 0, scores, -np.inf)
        highest = np.maximum.reduceat(scores, self.edges[:-1])
        tied = np.flatnonzero(scores == highest[self.option_item])
        return tied[changes(self.option_item[tied])]


class Table(Struct, frozen=True, kw_only=True):
    """Distinct rows of item, source and value, in that order."""

    edges: Ints
    """Where each item's rows begin."""
    source: Ints
    value: Ints
    part: Floats
    known: Ints
    """For each item, the value that is known to be right."""
    sources: int
    values: int

    @classmethod
    def of(cls, item: Ints, source: Ints, value: Ints, known: Ints | None = None) -> Self:
        """A table from rows in any order. Codes count up from 0, and every item has a row."""
        items, sources = int(item.max()) + 1, int(source.max()) + 1
        known = np.full(items, UNKNOWN) if known is None else known
        values = int(max(value.max(), known.max())) + 1
        # Numbering the pairs of item and source first keeps the keys within 64 bits.
        pairs = item * sources + source
        order = np.argsort(pairs)
        pairs = pairs[order]
        begins = changes(pairs)
        pair, value = np.divmod(distinct((np.cumsum(begins) - 1) * values + value[order]), values)
        item, source = np.divmod(pairs[begins][pair], sources)
        return cls(
            edges=edges_of(np.bincount(item)),
            source=source,
            value=value,
            part=1 / np.bincount(pair)[pair],
            known=known,
            sources=sources,
            values=values,
        )

    @property
    def classes(self) -> int:
        """How many values there are, if so few recur so often that they are classes; else 0."""
        few = 1 < self.values <= min(_MAX_CLASSES, len(self.known) // _ITEMS_PER_CLASS)
        return self.values if few and self.sources * self.values**2 <= _MAX_CONFUSION_CELLS else 0

    def sample(self) -> Ints:
        """Items enough to learn every source's habits from, known ones first."""
        quota = min(_SAMPLE_PER_SOURCE, max(_SAMPLE_ROWS // self.sources, 1))
        shuffled = np.random.default_rng(0).permutation(len(self.known))
        queue = shuffled[np.argsort(self.known[shuffled] == UNKNOWN, kind="stable")]
        rows, turn = members(self.edges, queue)
        source, turn = np.divmod(np.sort(self.source[rows] * len(queue) + turn), len(queue))
        earlier = np.arange(len(source)) - edges_of(np.bincount(source))[source]
        return distinct(queue[turn[earlier < quota]])

    def answers(self, items: Ints) -> Answers:
        """The rows and options of these items."""
        rows, item = members(self.edges, items)
        value, known, classes = self.value[rows], self.known[items], self.classes
        # An option's key is its item and value; one past the last value is what nobody gave.
        width = classes or self.values + 1
        bases = np.arange(len(items)) * width
        option, right = bases[item] + value, np.where(known == UNKNOWN, UNKNOWN, bases + known)
        if classes:
            keys = np.arange(len(items) * classes)
        else:
            keys = distinct(np.concatenate((option, right[known != UNKNOWN], bases + self.values)))
            option = np.searchsorted(keys, option)
            right = np.where(known == UNKNOWN, UNKNOWN, np.searchsorted(keys, right))
        option_item, option_value = np.divmod(keys, width)
        return Answers(
            item=item,
            source=self.source[rows],
            value=value,
            option=option,
            part=self.part[rows],
            starts=edges_of(self.edges[items + 1] - self.edges[items])[:-1],
            option_item=option_item,
            option_value=option_value,
            edges=edges_of(np.bincount(option_item)),
            known=right,
            sources=self.sources,
            classes=classes,
        )
