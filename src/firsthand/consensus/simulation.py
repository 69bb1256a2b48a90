"""Makes tables whose truth, reliability and copying are known, to test the estimator against."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from firsthand.consensus.table import Table
from firsthand.consensus.table.arrays import Ints


class Witness(Struct, frozen=True):
    """A simulated source."""

    accuracy: float
    """How often it is right when it answers for itself."""
    copies: int | None = None
    """The place of an earlier witness, whose choice of items it shares."""
    fidelity: float = 1.0
    """How often it gives that witness's answer and not its own."""
    coverage: float = 1.0
    """The share of the items that it answers."""


class Simulation(Struct, frozen=True, kw_only=True):
    """Rows of codes, and the truth of each item."""

    item: Ints
    source: Ints
    value: Ints
    truth: Ints

    def table(self) -> Table:
        """The rows, ready to be estimated."""
        return Table.of(self.item, self.source, self.value)


def simulate(
    witnesses: Sequence[Witness], *, items: int, values: int, skew: float = 0.0, seed: int = 0
) -> Simulation:
    """Have the witnesses answer. `skew` is an extra share of items whose truth is 0."""
    random = np.random.default_rng(seed)
    truth = random.integers(values, size=items) * (random.random(items) >= skew)
    asked: list[Ints] = []
    said: list[Ints] = []
    for witness in witnesses:
        leader = witness.copies
        count = round(items * witness.coverage)
        which = random.choice(items, count, replace=False) if leader is None else asked[leader]
        errs = random.random(len(which)) >= witness.accuracy
        answers = (truth[which] + errs * random.integers(1, values, len(which))) % values
        if leader is not None:
            answers = np.where(random.random(len(which)) < witness.fidelity, said[leader], answers)
        asked.append(which)
        said.append(answers)
    answered, item = np.unique(np.concatenate(asked), return_inverse=True)
    return Simulation(
        item=item,
        source=np.repeat(np.arange(len(asked)), list(map(len, asked))),
        value=np.concatenate(said),
        truth=truth[answered],
    )
