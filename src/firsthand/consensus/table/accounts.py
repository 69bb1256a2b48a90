"""Rival accounts of who copies whom in a small panel.

When three judges agree with each other and two others do too, either the three are one voice and
the two are right, or the reverse. Agreement fits both accounts equally well, however many items
there are. So every plausible account is kept, with its probability. What tilts the balance is that
copies tend to agree closely and to answer the same items. What settles it is a few known answers,
or declared ancestry.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

import numpy as np
from msgspec import Struct

from firsthand.consensus.table import trees
from firsthand.consensus.table.answers import Answers
from firsthand.consensus.table.arrays import Flags, Floats
from firsthand.consensus.table.dependence import COPYING
from firsthand.consensus.table.habits import Skills
from firsthand.consensus.table.kinship import Kinship
from firsthand.consensus.table.learning import Model
from firsthand.consensus.table.trees import Grouping, Patterns

MAX_SOURCES = 16
"""A larger panel is left to `blocs`, since the search grows with the cube of its size."""

_MIN_SOURCES = 3
_MIN_ITEMS = 20
_MAX_OPTIONS = 33
_MAX_ACCOUNTS = 4
_NEGLIGIBLE = 0.02
_BEAM = 2
_CAUTION = 0.75
"""Log-odds between groupings are scaled by this: real sources are less tidy than the tree."""
_LINKED = 0.5
"""The correlation of errors from which a bloc's members are taken for one voice."""

# What each of these takes from the logarithm of a grouping's prior probability.
_FIRST_BLOC = 2.75
_FURTHER_BLOC = 5.5
_OTHER_ITEMS = 0.7
"""For a member that answers none of its bloc's items, and so in proportion."""
_AGAINST_COPYING = 1.2
"""For a source that is parted from one that it plainly copies: see `blocs`."""
_AGAINST_DECLARED = 5.0
"""For a source that is parted from its declared kin, or joined to a declared stranger."""


class Account(Struct, frozen=True, kw_only=True):
    """One way to explain a panel's agreement."""

    blocs: Grouping
    probability: float


def accounts(answers: Answers, kinship: Kinship, first: Model) -> list[Account]:
    """The plausible accounts, the likeliest first, given a first model of the table."""
    compared = (answers.by_item(answers.part) > 1).sum()
    small = _MIN_SOURCES <= answers.sources <= MAX_SOURCES and answers.widths.max() <= _MAX_OPTIONS
    if not small or compared < _MIN_ITEMS:
        return [Account(blocs=frozenset(), probability=1.0)]
    spread = first.habits.spread if isinstance(first.habits, Skills) else 1.0
    fitted = _search(Patterns.of(answers, spread), kinship, first.dependence.links[0] == 1)
    top = max(score for score, _ in fitted)
    odds: dict[Grouping, float] = {}
    for score, tree in fitted:
        blocs = frozenset(bloc for bloc in tree.grouping if _mean(tree.overlap, bloc) > _LINKED)
        odds[blocs] = odds.get(blocs, 0.0) + float(np.exp(_CAUTION * (score - top)))
    least = _NEGLIGIBLE * sum(odds.values())
    ranked = sorted(odds, key=lambda blocs: -odds[blocs])[:_MAX_ACCOUNTS]
    kept = [blocs for blocs in ranked if odds[blocs] >= least] or ranked
    total = sum(odds[blocs] for blocs in kept)
    return [Account(blocs=blocs, probability=odds[blocs] / total) for blocs in kept]


def _search(patterns: Patterns, kinship: Kinship, copies: Flags) -> list[tuple[float, trees.Tree]]:
    """Groupings with their log posterior odds, by a beam search that adds one bloc at a time."""
    sources = patterns.chosen.shape[1]
    present = patterns.chosen.sum(axis=2)
    shared = (present.T * patterns.counts) @ present
    either = (shared.diagonal() + shared.diagonal()[:, None] - shared).clip(1)
    joining = _OTHER_ITEMS * (1 - shared / either)
    weighted = patterns.chosen * patterns.counts[:, None, None]
    agreed = np.einsum("psk,ptk->st", weighted, patterns.chosen)
    declared = kinship.matrix(np.arange(sources))
    described = np.isin(np.arange(sources), list(kinship.ancestries))
    strangers = np.outer(described, described) & (declared == 0) & ~np.eye(sources, dtype=np.bool_)
    fitted: list[tuple[float, trees.Tree]] = []

    @cache
    def score(grouping: Grouping) -> float:
        together = links(grouping, sources) > 0
        belied = (together & strangers) | (~together & (declared > COPYING))
        cost = _FIRST_BLOC + _FURTHER_BLOC * (len(grouping) - 1) if grouping else 0.0
        cost += sum(len(bloc) * _mean(joining, bloc) for bloc in grouping)
        cost += _AGAINST_DECLARED * belied.any(axis=1).sum()
        cost += _AGAINST_COPYING * (copies & ~together).any(axis=1).sum()
        tree = trees.fit(patterns, grouping)
        fitted.append((tree.evidence - cost, tree))
        return fitted[-1][0]

    clusters = [
        *_clusters(agreed / (shared + 2)),
        *_clusters(np.maximum(declared, copies), COPYING),
    ]
    everyone = frozenset(range(sources))
    sides = dict.fromkeys(side for each in clusters for side in (each, everyone - each))
    candidates = [side for side in sides if 1 < len(side) < sources]
    beam: list[Grouping] = [frozenset()]
    best = score(beam[0])
    while grown := dict.fromkeys(
        grouping | {bloc}
        for grouping in beam
        for bloc in candidates
        if all(map(bloc.isdisjoint, grouping))
    ):
        beam = sorted(grown, key=score, reverse=True)[:_BEAM]
        if score(beam[0]) < best:
            break
        best = score(beam[0])
    return fitted


def _clusters(likeness: Floats, above: float = -1.0) -> Iterator[frozenset[int]]:
    """The groups that form as the two most alike are joined, again and again."""
    groups = [frozenset({source}) for source in range(len(likeness))]

    def between(pair: tuple[frozenset[int], frozenset[int]]) -> float:
        return float(likeness[np.ix_(*map(list, pair))].mean())

    while len(groups) > 1 and between(pair := max(combinations(groups, 2), key=between)) > above:
        groups = [group for group in groups if group not in pair] + [pair[0] | pair[1]]
        yield groups[-1]


def links(blocs: Grouping, sources: int) -> Floats:
    """A square matrix with 1 for each pair of sources in one bloc."""
    matrix = np.zeros((sources, sources))
    for bloc in blocs:
        matrix[np.ix_(list(bloc), list(bloc))] = 1
    np.fill_diagonal(matrix, 0)
    return matrix


def _mean(matrix: Floats, bloc: frozenset[int]) -> float:
    """The mean over a bloc's pairs."""
    return float(np.mean([matrix[pair] for pair in combinations(bloc, 2)]))
