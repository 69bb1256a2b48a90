"""Who may be copying, judged before anything is known of the truth.

Shared errors show copying, but errors show only against the truth, and a large enough bloc would
pass its own answers off as that. So the first estimate of the truth gives one voice to any group
whose pattern of agreement copying would explain. If the group then makes no errors in common, its
members get their voices back.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct

from firsthand.consensus.table.answers import Answers
from firsthand.consensus.table.arrays import Flags, Floats, Ints, sum_by
from firsthand.consensus.table.comparison import compare, gram
from firsthand.consensus.table.panels import Block, groups

_TWINS = 0.85
"""The likeness at which two sources are suspected outright."""
_FOLLOWER = 0.45
"""The least likeness of a follower to its leader."""
_SAME_ITEMS = 0.95
_MIN_FOLLOWERS = 3
_EXPLAINED = 0.95
"""How much of its followers' agreement with each other a leader must account for."""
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
    suspicions = []
    for sources, comparison, same in zip(panels, comparisons, agreed, strict=True):
        shared, agreement = comparison.shared, comparison.correlation.clip(0, 1)
        # Copies also copy the choice of items. This is the Jaccard index of those choices.
        coverage = shared / (counts[sources] + counts[sources, None] - shared)
        trusted = agreement * shared / (shared + _FEW_ITEMS)
        np.fill_diagonal(trusted, 0)
        together = np.zeros(shared.shape, np.bool_)
        for bloc in groups(_ties(trusted * coverage, coverage, agreement, shared), len(sources)):
            together[np.ix_(bloc, bloc)] = True
        suspicions.append(
            Suspicion(
                # High powers leave ordinary agreement, which the truth explains, near nothing.
                overlap=np.where(together, 1.0, trusted**6 * coverage**4),
                together=together,
                inseparable=(same >= shared) & (shared >= _INSEPARABLE),
            )
        )
    return suspicions


def _ties(
    likeness: Floats, coverage: Floats, agreement: Floats, shared: Floats
) -> Iterator[tuple[int, int]]:
    """Pairs of twins, and of a leader with each follower.

    Independent sources agree through the truth, which no source matches exactly. Noisy copies
    agree through their leader: any two, by just the product of their agreements with it.
    """
    yield from map(tuple, np.argwhere(np.triu(likeness) > _TWINS).tolist())
    nearest = np.where(likeness.max(axis=1) > _FOLLOWER, likeness.argmax(axis=1), -1)
    for leader in sorted(set(nearest.tolist()) - {-1}):
        # On few items, chance puts some copies nearer to each other than to their leader. Among
        # close sources, the wider circle holds outsiders. So either circle will do.
        wider = (likeness[leader] > _FOLLOWER) & (coverage[leader] > _SAME_ITEMS)
        for circle in (wider, nearest == leader):
            if _explains(leader, followers := np.flatnonzero(circle), agreement, shared):
                yield from ((leader, follower) for follower in followers.tolist())
                break


def _explains(leader: int, followers: Ints, agreement: Floats, shared: Floats) -> bool:
    """Whether the followers agree with each other only as far as they agree with the leader."""
    if len(followers) < _MIN_FOLLOWERS:
        return False
    among, loyalty = np.ix_(followers, followers), agreement[leader, followers]
    weight = np.triu(shared[among], 1)
    return bool(loyalty @ weight @ loyalty > _EXPLAINED * (weight * agreement[among]).sum())
