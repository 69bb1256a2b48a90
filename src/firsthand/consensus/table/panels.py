"""Which sources are worth comparing, and dense views of their answers.

Comparing every pair of ten thousand sources is out of reach, and nearly all pairs are strangers.
So sources are seated in panels of those that look alike, and only compared within a panel.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from msgspec import Struct

from firsthand.consensus.table.answers import Answers
from firsthand.consensus.table.arrays import (
    Floats,
    Grid,
    Ints,
    batches,
    changes,
    edges_of,
    members,
    sum_by,
)

MAX_PANEL = 512
"""The most sources that are compared together. A larger bloc counts as one voice a panel."""

_BLOCK_CELLS = 2**22
_SKETCH_WIDTH = 256
_MAX_SKETCHED = 2**15
_MIN_SKETCHED_ANSWERS = 8
_NEIGHBOURS = 8
_ALIKE = 0.35
"""The cosine of two sketches that chance does not reach: over five standard deviations."""


class Block(Struct, frozen=True, kw_only=True):
    """A run of items that two or more of one panel's sources answered."""

    panel: int
    sources: Ints
    items: Ints
    rows: Ints
    seat: Ints
    """For each row, its source's place in `sources`."""
    cell: Ints
    """For each row, its place in a flattened grid of items by sources."""

    def spread(self, values: Floats) -> Grid:
        """What each of the table's rows has, laid out by item and source."""
        return self._grid(self.cell, len(self.items), values)

    def choices(self, answers: Answers) -> tuple[Grid, Ints, Ints]:
        """Who chose what, by option and source; those options; and the line of each."""
        options, line = members(answers.edges, self.items)
        place = np.searchsorted(options, answers.option[self.rows])
        return (
            self._grid(place * len(self.sources) + self.seat, len(options), answers.part),
            options,
            line,
        )

    def _grid(self, cells: Ints, height: int, values: Floats) -> Grid:
        sums = np.zeros(height * len(self.sources), np.float32)
        np.add.at(sums, cells, values.take(self.rows).astype(np.float32))
        return sums.reshape(height, -1)


def seat(answers: Answers, kin: Iterable[tuple[int, int]]) -> list[Ints]:
    """The panels. Pairs that are declared `kin` sit together whatever they answer."""
    if answers.sources <= MAX_PANEL:
        return [np.arange(answers.sources)]
    return groups([*kin, *_lookalikes(answers)], answers.sources)


def groups(pairs: Iterable[tuple[int, int]], count: int) -> list[Ints]:
    """The groups that form when pairs are joined in order, none growing past a panel's size."""
    group_of = [[member] for member in range(count)]
    for one, other in pairs:
        small, large = sorted((group_of[one], group_of[other]), key=len)
        if small is not large and len(small) + len(large) <= MAX_PANEL:
            large += small
            for member in small:
                group_of[member] = large
    return [
        np.sort(group)
        for member, group in enumerate(group_of)
        if len(group) > 1 and group[0] == member
    ]


def blocks(answers: Answers, panels: Sequence[Ints]) -> Iterator[Block]:
    """Each panel's answers, in pieces small enough to lay out densely."""
    panel_of = np.full(answers.sources, len(panels), np.min_scalar_type(len(panels)))
    seat_of = np.zeros(answers.sources, np.int64)
    for number, sources in enumerate(panels):
        panel_of[sources], seat_of[sources] = number, np.arange(len(sources))
    order = np.argsort(panel_of[answers.source], kind="stable")
    bounds = edges_of(np.bincount(panel_of[answers.source], minlength=len(panels)))
    widths = answers.widths
    for number, sources in enumerate(panels):
        rows = order[bounds[number] : bounds[number + 1]]
        edges = np.append(np.flatnonzero(changes(answers.item[rows])), len(rows))
        shared = np.flatnonzero(np.diff(edges) > 1)
        items = answers.item[rows[edges[shared]]]
        for batch in batches(widths[items] * len(sources), _BLOCK_CELLS):
            places, line = members(edges, shared[batch])
            seats = seat_of[answers.source[rows[places]]]
            yield Block(
                panel=number,
                sources=sources,
                items=items[batch],
                rows=rows[places],
                seat=seats,
                cell=line * len(sources) + seats,
            )


def _lookalikes(answers: Answers) -> list[tuple[int, int]]:
    """Pairs of sources whose answers are much the same, the closest first."""
    counts = np.bincount(answers.source, minlength=answers.sources)
    busiest = np.argsort(-counts, kind="stable")[:_MAX_SKETCHED]
    sources = busiest[counts[busiest] >= _MIN_SKETCHED_ANSWERS]
    if len(sources) < 2:
        return []
    sketches, found = _sketches(answers, sources), []
    neighbours = min(_NEIGHBOURS, len(sources) - 1)
    for batch in batches(np.full(len(sources), len(sources)), _BLOCK_CELLS):
        cosines = sketches[batch] @ sketches.T
        nearest = np.argpartition(-cosines, neighbours, axis=1)[:, : neighbours + 1]
        closeness = np.take_along_axis(cosines, nearest, axis=1)
        one, rank = np.nonzero(closeness > _ALIKE)
        found.append((closeness[one, rank], sources[batch[one]], sources[nearest[one, rank]]))
    closeness, ones, others = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(-closeness, kind="stable")
    return list(zip(ones[order].tolist(), others[order].tolist(), strict=True))


def _sketches(answers: Answers, sources: Ints) -> Grid:
    """A unit count-sketch of the options that each source chose, rare choices weighing most."""
    random = np.random.default_rng(0)
    options = len(answers.option_item)
    slot, sign = random.integers(_SKETCH_WIDTH, size=options), random.choice((-1, 1), options)
    popularity = (
        answers.by_option(answers.part) / answers.by_item(answers.part)[answers.option_item]
    )
    line_of = np.full(answers.sources, len(sources))
    line_of[sources] = np.arange(len(sources))
    sketches = sum_by(
        line_of[answers.source] * _SKETCH_WIDTH + slot[answers.option],
        (sign * np.sqrt(1.1 - popularity))[answers.option],
        (len(sources) + 1) * _SKETCH_WIDTH,
    ).reshape(-1, _SKETCH_WIDTH)[:-1]
    lengths = np.linalg.norm(sketches, axis=1, keepdims=True)
    return np.asarray(sketches / np.maximum(lengths, 1e-9), np.float32)
