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
_MIN_FOLLOWERS = 3
_LED = 0.95
"""How much of its followers' agreement with each other a leader must account for."""
_TRUTHFUL = 0.8
"""Whoever accounts for this much of the other sources' agreement may just be right."""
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
        _suspicion(comparison, same, counts[sources])
        for sources, comparison, same in zip(panels, comparisons, agreed, strict=True)
    ]


class _Likeness(Struct, frozen=True, kw_only=True):
    agreement: Floats
    shared: Floats
    """How many items both answered; 0 on the diagonal."""
    same_items: Flags
    overall: Floats
    """Agreement, less what is lost to a short record or to a different choice of items."""
    error: Floats

    def among(self, members: Ints) -> float:
        """The members' agreement with each other, summed over the items that each pair shares."""
        pairs = np.ix_(members, members)
        return float((self.shared[pairs] * self.agreement[pairs]).sum())

    def through(self, members: Ints, loyalty: Floats) -> float:
        """That sum, if they agreed only by each following one centre so closely."""
        return float(loyalty @ self.shared[np.ix_(members, members)] @ loyalty)

    def explains(self, leader: int, circle: Flags, part: float) -> bool:
        """Whether following the leader accounts for that part of a circle's agreement."""
        members = np.flatnonzero(circle)
        return self.through(members, self.agreement[leader, members]) >= part * self.among(members)


def _suspicion(comparison: Comparison, agreed: Floats, counts: Floats) -> Suspicion:
    shared = comparison.shared * (1 - np.eye(len(counts)))
    agreement = comparison.correlation.clip(0, 1)
    # Copies also copy the choice of items. This is the Jaccard index of those choices.
    coverage = shared / (counts + counts[:, None] - shared)
    trusted = agreement * shared / (shared + _FEW_ITEMS)
    likeness = _Likeness(
        agreement=agreement,
        shared=shared,
        same_items=coverage > _SAME_ITEMS,
        overall=trusted * coverage,
        error=comparison.error,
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

    Copies agree through their leader: any two, by just the product of their agreements with it.
    So do independent sources if the leader is nearly always right, but then so do all the rest.
    """
    close = likeness.overall > _FOLLOWER
    nearest = np.where(close.any(axis=1), likeness.overall.argmax(axis=1), -1)
    distinct = np.ones(len(close), np.bool_)
    distinct[[later for _, later in twins]] = False
    for leader in sorted(set(nearest.tolist()) - {-1}):
        # On few items, chance puts some copies nearer to each other than to their leader. Among
        # close sources, the wider circle holds outsiders. So either circle will do.
        for circle in (close[leader] & likeness.same_items[leader], nearest == leader):
            if circle.sum() >= _MIN_FOLLOWERS and likeness.explains(leader, circle, _LED):
                rest = distinct & ~circle & (np.arange(len(circle)) != leader)
                if not likeness.explains(leader, rest, _TRUTHFUL):
                    yield from ((leader, follower) for follower in np.flatnonzero(circle).tolist())
                break


def _leaderless(likeness: _Likeness, tied: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The members of each bloc whose leader is not in the table, as samples of one model are.

    Such a camp matters if it could outvote the rest. What it agrees on is not the truth if that
    fails to explain how well the sources in no camp or bloc agree with each other.
    """
    camps = list(_camps(likeness))
    free = np.ones(len(likeness.shared), np.bool_)
    free[list(chain(*camps, *tied))] = False
    others = np.flatnonzero(free)
    for camp in camps:
        ones, company = np.ones(len(camp)), likeness.shared[camp[0]]
        cohesion = likeness.among(camp) / likeness.through(camp, ones)
        loyalty = likeness.agreement[np.ix_(others, camp)].mean(axis=1) / cohesion**0.5
        unexplained = likeness.through(others, loyalty) < _TRUTHFUL * likeness.among(others)
        if unexplained and company[camp].sum() > company[others].sum() / 2:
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
