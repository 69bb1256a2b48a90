"""Puts an estimate in the user's terms, with guard 2's verdict on each item."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from unicodedata import normalize

import numpy as np

from firsthand.consensus.table import UNKNOWN, Estimate
from firsthand.guards import (
    ActionFacts,
    ClaimFacts,
    GroundTruthFreeClaimGuard,
    Independence,
    Interval,
)
from firsthand.policy import Policy
from firsthand.terms import ActionKind, Standing
from firsthand.weighing.coding import Coded
from firsthand.weighing.results import Copying, Item, Source

_SHORT_HISTORY = 20
"""With fewer comparisons than this, even the busiest source is a stranger."""


def items(coded: Coded, found: Estimate, policy: Policy) -> tuple[Item, ...]:
    """Every item, judged on the very figures that are shown for it."""
    order = coded.items.appearance
    known = coded.table.known != UNKNOWN
    # Bounds are rounded outward, and only a known answer is ever certain.
    probability = np.minimum(found.probability.round(3), np.where(known, 1, 0.999))
    low, high = np.floor(found.low * 100) / 100, np.ceil(found.high * 100) / 100
    voices = found.voices.round(2).clip(0.01 * ~known)
    # Voices past the minimum change no verdict, so few distinct cases are left for the guard.
    cases = low, high, np.minimum(voices, policy.min_independent_sources or 1), known
    values = coded.typed(found.value)
    return tuple(
        map(
            Item,
            map(coded.items.cells.__getitem__, order.tolist()),
            map(values.__getitem__, order.tolist()),
            *(each[order].tolist() for each in (probability, low, high, voices)),
            map(_guard(policy), *(each[order].tolist() for each in cases)),
        )
    )


def _guard(policy: Policy) -> Callable[[float, float, float, bool], str]:
    """Guard 2 on giving a value as an answer. It reads an interval by its bounds."""
    guard = GroundTruthFreeClaimGuard(policy)
    action = ActionFacts.under(policy, "answer", ActionKind.ANSWER)

    @cache
    def verdict(low: float, high: float, k: float, known: bool) -> str:
        claim = ClaimFacts(
            value="the value",
            standing=Standing.SOURCED if known else Standing.UNSOURCED,
            independence=Independence(k=k),
            interval=Interval(probability=low, low=low, high=high),
        )
        return guard(claim, action).verdict

    return verdict


def sources(coded: Coded, found: Estimate) -> tuple[Source, ...]:
    """Every source, the most credible first."""
    names = coded.sources.cells
    copies = {
        tie.follower: Copying(
            source=names[tie.leader],
            correlation=round(tie.correlation, 2),
            compared=tie.compared,
            agreed=tie.agreed,
            shared_errors=tie.shared_errors,
            expected_errors=round(tie.expected_errors, 1),
            declared=tie.declared,
        )
        for tie in found.ties
    }
    credibility = found.credibility.round(3)
    return tuple(
        Source(
            source=names[code],
            answers=round(found.answered[code]),
            credibility=float(credibility[code]),
            voice=round(float(found.share[code]), 3),
            copies=copies.get(code),
        )
        for code in np.argsort(-credibility, kind="stable").tolist()
    )


def notes(
    coded: Coded, found: Estimate, declared: Collection[str], known: Collection[str]
) -> tuple[str, ...]:
    """What the figures alone do not tell."""
    return (*_unused(coded, declared, known), *_lookalikes(coded), *_doubts(coded, found))


def _unused(coded: Coded, declared: Collection[str], known: Collection[str]) -> Iterator[str]:
    for what, names, present in (
        ("Ancestry of sources", declared, coded.sources),
        ("Known answers to items", known, coded.items),
    ):
        if names and (absent := set(names).difference(present.texts)):
            yield f"{what} that are not in the table: {len(absent):,}, such as {min(absent)!r}."


def _lookalikes(coded: Coded) -> Iterator[str]:
    """Names are not merged, because identifiers often differ by no more than this."""
    for what, labels in (("sources", coded.sources), ("items", coded.items)):
        seen: dict[str, str] = {}
        for name in labels.texts:
            earlier = seen.setdefault(normalize("NFKC", name).casefold().rstrip("."), name)
            if earlier != name:
                yield f"{earlier!r} and {name!r} count as two {what}. If one, spell them alike."
                break


def _doubts(coded: Coded, found: Estimate) -> Iterator[str]:
    if found.tested.max() < _SHORT_HISTORY:
        yield (
            "The intervals are wide: there is too little history to tell who is credible or who "
            "copies. Add items that several sources answer, or known answers."
        )
    if split := round(coded.table.part[coded.table.part < 1].sum()):
        yield f"Answers that name several values, each getting part of one vote: {split:,}."
