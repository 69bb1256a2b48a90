"""How well one grouping of a small panel into blocs explains its answers.

The model is a tree. The truth is its root. A source in no bloc repeats the truth at its own rate,
and otherwise guesses. A bloc has one hidden answer, which it gets in the same way, and each member
repeats that or guesses. The evidence for a grouping is the chance of the table with every rate
integrated out, by Laplace's approximation.
"""

from math import lgamma, log, pi
from typing import Self

import numpy as np
from msgspec import Struct

from firsthand.consensus.table.answers import UNKNOWN, Answers
from firsthand.consensus.table.arrays import Floats

Grouping = frozenset[frozenset[int]]
"""The blocs, each of two sources or more. Any other source answers for itself."""

_KNOWS = (2.0, 1.0)
"""The beta prior on how often a source, or a bloc, repeats the truth."""
_FOLLOWS = (3.5, 1.0)
"""The same, for how often a member repeats its bloc.

It is only a little higher, or excellent judges would be taken for copies because they agree.
"""
_GUESS_PRIOR = 3.0
"""How many guesses, for each class, the panel's own use of the classes counts as."""
_MAX_STEPS = 60
_CONVERGED = 0.02


class Patterns(Struct, frozen=True, kw_only=True):
    """The distinct ways in which a panel answered an item."""

    chosen: Floats
    """By pattern, source and option: 1 if it gave that answer and no other."""
    possible: Floats
    """By pattern and option: 0 if a known answer rules it out."""
    luck: Floats
    """By pattern and option: the chance that a guess lands on it."""
    counts: Floats
    """How many items have each pattern."""
    classes: bool
    """An option means the same in every pattern."""

    @classmethod
    def of(cls, answers: Answers, spread: float) -> Self:
        """The patterns of these items. `spread` is as in `Skills`, for open values."""
        starts, whole = answers.edges[:-1], answers.part == 1
        grid = np.full((answers.items, answers.sources + 2), UNKNOWN)
        place = answers.option - starts[answers.item]
        grid[answers.item[whole], answers.source[whole]] = place[whole]
        grid[:, -2] = np.where(answers.known == UNKNOWN, UNKNOWN, answers.known - starts)
        grid[:, -1] = answers.widths
        grid, counts = np.unique(grid, axis=0, return_counts=True)
        known, widths = grid[:, -2:-1], grid[:, -1:]
        options = np.arange(widths.max())
        chosen = (grid[:, :-2, None] == options).astype(np.float64)
        if answers.classes:
            uses = counts @ chosen.sum(axis=1) + 1
            luck = np.tile(uses / uses.sum(), (len(grid), 1))
        else:
            # An item's last option stands for every value that nobody gave.
            luck = (options < widths - 1) / (spread * widths)
            luck += (options == widths - 1) * (1 - luck.sum(axis=1, keepdims=True))
        return cls(
            chosen=chosen,
            possible=((known == UNKNOWN) | (known == options)).astype(np.float64),
            luck=luck,
            counts=counts.astype(np.float64),
            classes=bool(answers.classes),
        )


class Tree(Struct, frozen=True, kw_only=True):
    """A grouping, fitted."""

    grouping: Grouping
    evidence: float
    """The logarithm of the chance of the table."""
    overlap: Floats
    """The correlation of each pair of sources' errors."""


class _Rates(Struct, frozen=True, kw_only=True):
    """The parameters. The nodes are the sources, and then the blocs."""

    repeats: Floats
    """By node: how often it repeats its parent."""
    guesses: Floats
    """By pattern, node and option: the chance that it guesses that. The last node is the truth."""


class _Expected(Struct, frozen=True, kw_only=True):
    """What the rates make of each pattern."""

    log_chance: Floats
    repeated: Floats
    """By pattern and node: the chance that it repeated its parent."""
    guessed: Floats
    """By pattern, node and option: the chance that it guessed that. The last node is the truth."""


def fit(patterns: Patterns, grouping: Grouping) -> Tree:
    """Fit the rates by expectation maximisation, and find the evidence for the grouping."""
    sources, counts = patterns.chosen.shape[1], patterns.counts
    members = np.zeros((len(grouping), sources))
    for row, bloc in enumerate(sorted(grouping, key=min)):
        members[row, list(bloc)] = 1
    follows = np.append(members.any(axis=0), np.zeros(len(grouping), np.bool_))
    hits, misses = np.where(follows[:, None], _FOLLOWS, _KNOWS).T
    present = np.column_stack((patterns.chosen.sum(axis=2), np.ones((len(counts), len(grouping)))))
    luck = patterns.luck[:1, None] if patterns.classes else patterns.luck[:, None]
    rates = _Rates(repeats=hits / (hits + misses), guesses=luck.repeat(len(hits) + 1, axis=1))

    best = -np.inf
    for _ in range(_MAX_STEPS):
        expected, repeats = _expect(patterns, members, rates), rates.repeats
        earlier = best
        best = counts @ expected.log_chance + hits @ np.log(repeats) + misses @ np.log1p(-repeats)
        if abs(best - earlier) < _CONVERGED:
            break
        guesses = rates.guesses
        if patterns.classes:
            guesses = np.tensordot(counts, expected.guessed, 1) + _GUESS_PRIOR * luck.size * luck
            guesses /= guesses.sum(axis=2, keepdims=True)
        rates = _Rates(
            repeats=(counts @ expected.repeated + hits) / (counts @ present + hits + misses),
            guesses=guesses,
        )

    # The curvature is in the rates' log-odds: the scores' outer product, and the priors'.
    scores = expected.repeated - present * repeats
    curvature = (scores.T * counts) @ scores + np.diag((hits + misses) * repeats * (1 - repeats))
    volume = (len(hits) * log(2 * pi) - np.linalg.slogdet(curvature)[1]) / 2
    scale = sum(lgamma(a + b) - lgamma(a) - lgamma(b) for a, b in zip(hits, misses, strict=True))
    evidence = float(best + scale + volume)
    return Tree(grouping=grouping, evidence=evidence, overlap=_overlap(members, repeats))


def _expect(patterns: Patterns, members: Floats, rates: _Rates) -> _Expected:
    """Pass each answer's likelihood up to the truth, and the beliefs back down."""
    chosen, sources = patterns.chosen, members.shape[1]
    follows, knows = rates.repeats[:sources, None], rates.repeats[sources:, None]
    alone = 1 - members.sum(axis=0)

    by_guess = (1 - follows) * rates.guesses[:, :sources]
    lift = chosen * np.log1p(follows / by_guess.clip(1e-12))
    floor = (chosen * np.log(by_guess.clip(1e-12))).sum(axis=(1, 2))
    heard = np.exp(members @ lift)
    stray = (1 - knows) * rates.guesses[:, sources:-1] * heard
    told = knows * heard + stray.sum(axis=2, keepdims=True)
    joint = patterns.possible * rates.guesses[:, -1] * np.exp(alone @ lift) * told.prod(axis=1)
    total = joint.sum(axis=1)

    truth = (joint / total[:, None])[:, None]
    bloc_knew = truth * knows * heard / told
    bloc_guessed = (truth / told).sum(axis=2, keepdims=True) * stray
    parent = members.T @ (bloc_knew + bloc_guessed) + alone[:, None] * truth
    repeated = chosen * parent * follows / (follows + by_guess)
    return _Expected(
        log_chance=np.log(total) + floor,
        repeated=np.concatenate((repeated, bloc_knew), axis=1).sum(axis=2),
        guessed=np.concatenate((chosen - repeated, bloc_guessed, truth), axis=1),
    )


def _overlap(members: Floats, repeats: Floats) -> Floats:
    """Members' errors are correlated by the part of their agreement that the truth leaves over."""
    follows, knows = np.split(repeats, [members.shape[1]])
    knows = knows @ members
    loading = follows * np.sqrt((1 - knows**2) / (1 - (follows * knows) ** 2))
    return np.asarray(members.T @ members * np.outer(loading, loading))
