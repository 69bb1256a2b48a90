"""Who may be copying, judged before anything is known of the truth.

Shared errors show copying, but errors show only against the truth, and a large enough bloc would
pass its own answers off as that. So the first estimate of the truth gives one voice to any group
whose pattern of agreement copying would explain. If the group then makes no errors in common, its
members get their voices back.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

import numpy as np
from msgspec import Struct

from firsthand.consensus.table.answers import Answers
from firsthand.consensus.table.arrays import Flags, Floats, Ints, sum_by
from firsthand.consensus.table.comparison import Comparison, compare, gram
from firsthand.consensus.table.panels import Block, groups

_TWINS = 0.85
"""The likeness at which two sources are suspected outright."""
_FOLLOWER = 0.45
"""The least likeness of a follower to its leader."""
_SAME_ITEMS = 0.95
_SELECTIVE = 0.8
_MIN_FOLLOWERS = 3
_LED = 0.95
"""How much of its followers' agreement with each other a leader must account for."""
_TRUTHFUL = 0.92
"""Whoever accounts for this much of the other sources' agreement may just be right."""
_CHANCE_EXCESS = 1.5
"""In a sum of agreements, what chance may add for each root of its terms."""
_MIN_CAMP = 5
_MIN_CAMP_ITEMS = 200
_EVEN = 0.5
"""The spread in a camp's fit that is put down to chance, in standard errors of one pair."""
_NEAR = 0.75
"""How like the rest of a camp a member must be, against how like each other they are."""
_INSEPARABLE = 100
"""On how many items two sources must never differ to be one source, errors or none."""
_FEW_ITEMS = 5


class Suspicion(Struct, frozen=True, kw_only=True):
    """Square matrices over one panel's sources."""

    overlap: Floats
    """A first guess at the correlation of their errors."""
    together: Flags
    """They are in one suspected bloc."""
    inseparable: Flags
    """They never differ."""


def suspect(answers: Answers, panels: Sequence[Ints], blocks: Sequence[Block]) -> list[Suspicion]:
    """For each panel, the dependence that agreement alone suggests."""
    # Against an even choice among the values given, an item on which all agree says nothing.
    offered = (answers.by_option(answers.part) > 0).astype(np.float64)
    even = offered / sum_by(answers.option_item, offered, answers.items)[answers.option_item]
    comparisons = compare(answers, panels, blocks, lambda options, _: even[options, None])
    agreed = [np.zeros_like(comparison.shared) for comparison in comparisons]
    for block in blocks:
        agreed[block.panel] += gram(block.choices(answers)[0])
    counts = answers.by_source(answers.part)
    return [
        _suspicion(comparison, same, counts[sources], answers)
        for sources, comparison, same in zip(panels, comparisons, agreed, strict=True)
    ]


class _Likeness(Struct, frozen=True, kw_only=True):
    """Square matrices over one panel's sources."""

    shared: Floats
    """How many items both answered; 0 on the diagonal."""
    same_items: Flags
    selective: Flags
    """By source: it is one of a crowd or skips many items, so that sharing its items is telling."""
    kappa: Floats
    """Agreement beyond a blind guess's, on all items."""
    agreement: Floats
    """Agreement where it is telling: on the items that have rival answers."""
    error: Floats
    overall: Floats
    """That agreement, less what is lost to a short record or to a different choice of items."""

    def leads(self, leader: int, circle: Flags) -> bool:
        """Whether any two of a circle agree by just the product of their agreements with it."""
        pairs, loyalty = np.ix_(circle, circle), self.agreement[leader, circle]
        among = (self.shared[pairs] * self.agreement[pairs]).sum()
        return bool(loyalty @ self.shared[pairs] @ loyalty >= _LED * among)

    def belie(self, others: Flags, loyalty: Floats) -> bool:
        """Whether others agree more than they could if the truth were what they follow so far."""
        pairs, loyalty = np.ix_(others, others), loyalty[others]
        shared = self.shared[pairs]
        excess = _TRUTHFUL * (shared * self.kappa[pairs]).sum() - loyalty @ shared @ loyalty
        return bool(excess > _CHANCE_EXCESS * shared.sum() ** 0.5)


def _suspicion(
    comparison: Comparison, agreed: Floats, counts: Floats, answers: Answers
) -> Suspicion:
    shared = comparison.shared * (1 - np.eye(len(counts)))
    agreement = comparison.correlation.clip(0, 1)
    # Copies also copy the choice of items. This is the Jaccard index of those choices.
    coverage = shared / (counts + counts[:, None] - shared)
    trusted = agreement * shared / (shared + _FEW_ITEMS)
    chance = answers.chance
    likeness = _Likeness(
        selective=(counts < _SELECTIVE * answers.items) | (len(counts) < answers.sources),
        shared=shared,
        same_items=coverage > _SAME_ITEMS,
        kappa=(agreed - chance * comparison.shared) / ((1 - chance) * comparison.shared.clip(1)),
        agreement=agreement,
        error=comparison.error,
        overall=trusted * coverage,
    )
    twins = [(a, b) for a, b in np.argwhere(np.triu(likeness.overall) > _TWINS).tolist()]
    tied = [*twins, *_followings(likeness, twins)]
    together = np.zeros(shared.shape, np.bool_)
    for bloc in groups([*tied, *_leaderless(likeness, tied)], len(counts)):
        together[np.ix_(bloc, bloc)] = True
    return Suspicion(
        # High powers leave ordinary agreement, which the truth explains, near nothing.
        overlap=np.where(together, 1.0, trusted**6 * coverage**4),
        together=together,
        inseparable=(agreed >= shared) & (shared >= _INSEPARABLE),
    )


def _followings(likeness: _Likeness, twins: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Each leader with each of its noisy copies.

    Copies agree only through their leader. So do independent sources through one that is nearly
    always right, so something more must tell: the choice of items, or the other sources.
    """
    close = likeness.overall > _FOLLOWER
    nearest = np.where(close.any(axis=1), likeness.overall.argmax(axis=1), -1)
    distinct = np.ones(len(close), np.bool_)
    distinct[[later for _, later in twins]] = False
    for leader in sorted(set(nearest.tolist()) - {-1}):
        # On few items, chance puts some copies nearer to each other than to their leader. Among
        # close sources, the wider circle holds outsiders. So either circle will do.
        for circle in (close[leader] & likeness.same_items[leader], nearest == leader):
            if circle.sum() >= _MIN_FOLLOWERS and likeness.leads(leader, circle):
                others = distinct & ~circle & (np.arange(len(circle)) != leader)
                shadowed = likeness.selective[leader] and likeness.same_items[leader, circle].all()
                if shadowed or likeness.belie(others, likeness.kappa[leader]):
                    yield from ((leader, follower) for follower in np.flatnonzero(circle).tolist())
                break


def _leaderless(likeness: _Likeness, tied: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The members of each bloc whose leader is not in the table, as samples of one model are.

    A camp is such a bloc if it is large enough to sway the vote, and either keeps to its own items
    or is shown by the sources in no camp or bloc to agree on something other than the truth.
    """
    camps = list(_camps(likeness))
    others = np.ones(len(likeness.shared), np.bool_)
    others[list(chain(*camps, *tied))] = False
    for camp in camps:
        pairs, company = np.ix_(camp, camp), likeness.shared[camp[0]]
        cohesion = np.average(likeness.kappa[pairs], weights=likeness.shared[pairs])
        loyalty = likeness.kappa[camp].mean(axis=0) / max(cohesion, _FOLLOWER) ** 0.5
        sways = company[camp].sum() > company[others].sum() / 2
        if sways and (likeness.selective[camp[0]] or likeness.belie(others, loyalty)):
            yield from pairwise(camp.tolist())


def _camps(likeness: _Likeness) -> Iterator[Ints]:
    """Groups of close sources that are interchangeable, as distinct sources hardly ever are."""
    overall = likeness.overall * likeness.same_items
    unplaced = overall.max(axis=1) > _FOLLOWER
    for seed in np.flatnonzero(unplaced).tolist():
        if unplaced[seed]:
            core = overall[seed] > _NEAR * overall[seed].max()
            fit = overall @ core / (core.sum() - core).clip(1)
            camp = np.flatnonzero(fit > _NEAR * np.median(fit[core]))
            unplaced[camp] = False
            if len(camp) >= _MIN_CAMP and _interchangeable(likeness, camp, fit[camp]):
                yield camp


def _interchangeable(likeness: _Likeness, camp: Ints, fit: Floats) -> bool:
    """Whether members fit their camp equally well, on enough items for a difference to show."""
    pairs = np.ix_(camp, camp)
    tested = np.median(likeness.shared[pairs]) >= _MIN_CAMP_ITEMS
    return bool(tested and fit.std() < _EVEN * likeness.error[pairs].mean())
