"""Weighs the agents that originated, or disputed, one claim in a run."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import exp, log

from msgspec import Struct

from firsthand.consensus import doubt
from firsthand.consensus.ancestry import SAME_FAMILY, Ancestry, overlap
from firsthand.consensus.records import TrackRecords

METHOD = "votes weighed by track record and discounted for shared ancestry; 90% interval"

_WRONG_ANSWERS = 2
"""How many ways there are taken to be of getting a claim wrong. Few is the cautious choice."""


class Voice(Struct, frozen=True):
    """An agent that took a side on a claim without having been shown it."""

    agent: str
    model: str = ""
    documents: frozenset[str] = frozenset()
    """Names for what it had read by then."""
    supports: bool = True
    """False if it disputes the claim."""


class Merger(Struct, frozen=True):
    """Agents that count for less than their number."""

    agents: tuple[str, ...]
    reason: str


class Corroboration(Struct, frozen=True, kw_only=True):
    """How far a claim's voices bear it out."""

    k: float
    """The effective number of independent voices that support it."""
    probability: float
    low: float
    high: float
    merged: tuple[Merger, ...] = ()
    credibility: tuple[tuple[str, float], ...] = ()
    """Each agent with the chance, by its record, that a claim of its own is right."""
    method: str = METHOD


class _Side(Struct, frozen=True):
    k: float
    evidence: float
    variance: float
    merged: tuple[Merger, ...]


def corroborate(voices: Sequence[Voice], records: TrackRecords) -> Corroboration:
    """Weigh a claim's origins. Their order, and an agent's speaking twice, change nothing."""
    support = _weigh_side([voice for voice in voices if voice.supports], records)
    dissent = _weigh_side([voice for voice in voices if not voice.supports], records)
    log_odds = support.evidence - log(exp(dissent.evidence) + _WRONG_ANSWERS - 1)
    probability, low, high = doubt.interval(
        log_odds, support.variance + dissent.variance, max(support.k + dissent.k, 1.0)
    )
    agents = sorted({voice.agent for voice in voices})
    return Corroboration(
        k=round(support.k, 6),
        probability=probability,
        low=low if support.k else 0.0,
        high=high if voices else 1.0,
        merged=support.merged + dissent.merged,
        credibility=tuple((agent, doubt.credibility(*records.tally(agent))) for agent in agents),
    )


def _weigh_side(voices: Sequence[Voice], records: TrackRecords) -> _Side:
    shares, merged = _shares(_ancestries(voices))
    k = sum(shares.values())
    evidence = variance = 0.0
    for agent, share in shares.items():
        tally = records.tally(agent)
        right = doubt.credibility(*tally)
        # A poor record makes a voice worthless, never evidence for the opposite.
        evidence += share * max(log(_WRONG_ANSWERS * right / (1 - right)), 0.0)
        variance += share * doubt.credibility_doubt(*tally)
    worth = doubt.share(doubt.UNSEEN_OVERLAP * max(k - 1, 0.0))
    return _Side(k, worth * evidence, worth**2 * variance, merged)


def _ancestries(voices: Sequence[Voice]) -> dict[str, Ancestry]:
    """One entry an agent, in order of name, holding all that it had read."""
    found: dict[str, Ancestry] = {}
    for voice in sorted(voices, key=lambda voice: (voice.agent, voice.model)):
        read = found[voice.agent].documents if voice.agent in found else frozenset()
        found[voice.agent] = Ancestry(model=voice.model, documents=read.union(voice.documents))
    return found


def _shares(ancestries: dict[str, Ancestry]) -> tuple[dict[str, float], tuple[Merger, ...]]:
    """The part of one voice that each agent is, when overlapping testimony is split evenly."""
    overlaps = dict.fromkeys(ancestries, 0.0)
    groups: defaultdict[str, set[str]] = defaultdict(set)
    for (agent, one), (peer, other) in combinations(ancestries.items(), 2):
        common, reason = overlap(one, other)
        # Independence has to be shown, and agents in one run often share a model.
        if common < SAME_FAMILY and not (one.model and other.model):
            common, reason = SAME_FAMILY, "model not recorded"
        if common:
            overlaps[agent] += common
            overlaps[peer] += common
            groups[reason].update((agent, peer))
    merged = tuple(Merger(tuple(sorted(agents)), reason) for reason, agents in groups.items())
    return {agent: doubt.share(total) for agent, total in overlaps.items()}, merged
