"""Compares the sources of each panel, pair by pair."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec import Struct

from firsthand.consensus.table.answers import Answers
from firsthand.consensus.table.arrays import Floats, Grid, Ints, changes
from firsthand.consensus.table.panels import Block

Expectation = Callable[[Ints, Ints], Floats]
"""Given options and sources: the chance that each option is chosen by each source."""


class Comparison(Struct, frozen=True, kw_only=True):
    """Square matrices over one panel's sources."""

    shared: Floats
    """How many items both answered."""
    correlation: Floats
    """Between the ways in which the two depart from what was expected."""
    error: Floats
    """The standard error of that correlation."""


def compare(
    answers: Answers, panels: Sequence[Ints], blocks: Sequence[Block], expect: Expectation
) -> list[Comparison]:
    """For each panel, how alike its sources' departures from an expectation are."""
    sums = [np.zeros((4, len(sources), len(sources))) for sources in panels]
    for block in blocks:
        chosen, options, line = block.choices(answers)
        present = block.spread(answers.part)
        residual = (chosen - expect(options, block.sources).astype(np.float32)) * present[line]
        energy = np.add.reduceat(residual**2, np.flatnonzero(changes(line)))
        sums[block.panel] += (gram(present), gram(residual), energy.T @ present, gram(energy))
    comparisons = []
    for shared, covariance, variance, noise in sums:
        # The half keeps two sources that are hardly ever surprising from looking alike.
        scale = np.sqrt((variance + 0.5) * (variance.T + 0.5))
        comparisons.append(
            Comparison(shared=shared, correlation=covariance / scale, error=np.sqrt(noise) / scale)
        )
    return comparisons


def gram(columns: Grid) -> Grid:
    """The inner product of every pair of columns."""
    return columns.T @ columns
