"""Array types, and operations on runs of equal keys."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Grid = NDArray[np.float32]


def sum_by(keys: Ints, values: Floats, size: int) -> Floats:
    """The sum of the values for each key below `size`."""
    return np.bincount(keys, values, size).astype(np.float64, copy=False)


def changes(keys: Ints) -> Flags:
    """Where each run of equal keys begins."""
    begins = np.ones(len(keys), np.bool_)
    begins[1:] = keys[1:] != keys[:-1]
    return begins


def distinct(keys: Ints) -> Ints:
    """The keys in order, once each. On millions of integers this is far faster than np.unique."""
    ordered = np.sort(keys)
    return ordered[changes(ordered)]


def edges_of(lengths: Ints) -> Ints:
    """Where runs of these lengths begin, and last where they all end."""
    return np.concatenate(([0], np.cumsum(lengths)))


def members(edges: Ints, runs: Ints) -> tuple[Ints, Ints]:
    """The positions that the chosen runs cover, and for each its run's place in `runs`."""
    lengths = edges[runs + 1] - edges[runs]
    owner = np.repeat(np.arange(len(runs)), lengths)
    return np.arange(len(owner)) + (edges[runs] - edges_of(lengths)[:-1])[owner], owner


def batches(costs: Ints, budget: int) -> list[Ints]:
    """Consecutive positions, cut so that each batch costs about the budget."""
    cuts = np.flatnonzero(changes(np.cumsum(costs) // budget))[1:]
    return np.split(np.arange(len(costs)), cuts) if len(costs) else []
