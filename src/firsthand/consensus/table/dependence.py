"""Who errs with whom, and so what each answer is worth."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from firsthand.consensus import doubt
from firsthand.consensus.table.answers import Answers
from firsthand.consensus.table.arrays import Floats
from firsthand.consensus.table.blocs import Suspicion
from firsthand.consensus.table.comparison import Comparison
from firsthand.consensus.table.habits import Habits
from firsthand.consensus.table.panels import Block

COPYING = 0.4
"""The correlation of errors past which two sources are more than alike: one seems to copy."""

_CONFIRMING = 0.3
"""Enough, where the pattern of their agreement already pointed to copying."""
_SIGNIFICANCE = 2.0
"""The standard errors of a correlation that are put down to chance."""
_PRIOR_PAIRS = 10.0
"""How much evidence, in summed variance over pairs of answers, the assumed overlap counts as."""
_MAX_BACKGROUND = 0.3
_STEPS = 3
_LEAST_STRENGTH = 0.02
_STRENGTH_POWER = 1.5
"""Strengths are measured against a consensus that is partly wrong, which evens them out."""


class Dependence(Struct, frozen=True):
    """How sources' errors are correlated."""

    links: Sequence[Floats]
    """For each panel, the correlation of each pair, with zeros on the diagonal."""
    background: float = 0.0
    """The correlation among all sources, as when the same items mislead everyone."""

    def blocs(self) -> "Dependence":
        """The same, keeping only what looks like copying."""
        return Dependence([np.where(links > COPYING, links, 0.0) for links in self.links])

    def shares(self, blocks: Sequence[Block], presence: Floats) -> Floats:
        """The part of one voice that each row is, among the rows that are present."""
        return presence * doubt.share(self._overlap(blocks, presence))

    def worth(self, answers: Answers, blocks: Sequence[Block], strengths: Floats) -> Floats:
        """How much of its face value each row adds to the others on its item.

        Correlated evidence is best combined by generalised least squares, where each source's
        strength equals the sum of everyone's counted strength times their correlation with it.
        Multiplicative steps approach that with no negative weight, and stopping early keeps noise
        in the correlations from being amplified. The first step, among equals, gives `shares`.
        """
        strength = (strengths.clip(_LEAST_STRENGTH) ** _STRENGTH_POWER)[answers.source]
        worth = np.ones(len(strength))
        for _ in range(_STEPS):
            own = worth * strength
            counted = own * answers.part
            linked = self._overlap(blocks, counted)
            everyone = answers.by_item(counted)[answers.item] - own
            worth = own / (own + linked + self.background * (everyone - linked).clip(0))
        return worth * answers.part

    def _overlap(self, blocks: Sequence[Block], load: Floats) -> Floats:
        """For each row, the other sources' loads on its item, each times their correlation."""
        overlap = np.zeros(len(load))
        for block in blocks:
            if (links := self.links[block.panel]).any():
                grid = block.spread(load) @ links.astype(np.float32)
                overlap[block.rows] = grid.take(block.cell)
        return overlap


def observed(comparison: Comparison, suspicion: Suspicion) -> Floats:
    """The correlations of errors that chance does not explain."""
    correlation = comparison.correlation.clip(1e-9, 1)
    links = correlation * (1 - (_SIGNIFICANCE * comparison.error / correlation) ** 2).clip(0)
    # The noise in a copy hides some of the correlation, but it adds no second voice.
    confirmed = suspicion.together & (links > _CONFIRMING)
    return np.where(confirmed | suspicion.inseparable, 1.0, links)


def combined(behaviour: Floats, declared: Floats) -> Floats:
    """One panel's links. Either kind of evidence is enough, and neither can clear a pair."""
    links = np.maximum(behaviour, declared)
    np.fill_diagonal(links, 0)
    return links


def background(answers: Answers, habits: Habits, beliefs: Floats, shares: Floats) -> float:
    """The correlation that explains how much more the vote for the truth varies than it should."""
    mean, variance = habits.expected_votes(answers, shares)
    others = (answers.by_item(shares) - 1).clip(0)[answers.option_item]
    excess = (beliefs * others.clip(0, 1)) @ ((answers.by_option(shares) - mean) ** 2 - variance)
    pairs = beliefs @ (variance * others)
    estimate = (excess + doubt.UNSEEN_OVERLAP * _PRIOR_PAIRS) / (pairs + _PRIOR_PAIRS)
    return float(np.clip(estimate, 0, _MAX_BACKGROUND))
