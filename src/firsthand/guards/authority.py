"""Whose authority is verified, and which source to follow when sources disagree.

A choice depends on the policy and on the sources' own records, never on the order in which they
answered, so peers that hold the same facts choose alike.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from firsthand.guards.facts import Choice, ClaimFacts, SourceAnswer
from firsthand.policy import ChoiceRule, Policy, matches

VerifiedBy = Literal["policy", "delegation", "toolbox"]


def verified_by(source: SourceAnswer, attribute: str, policy: Policy) -> VerifiedBy | None:
    """What vouches for a source's authority over an attribute, if anything does."""
    if not policy.trusts(source.source):
        return None
    if policy.authority_of(source.source) or matches(source.source, policy.trusted):
        return "policy"
    if _mandated(source, attribute):
        return "delegation"
    return "toolbox" if source.given else None


def agree(sources: Sequence[SourceAnswer]) -> bool:
    """Whether they all give the same answer."""
    return len({each.supports or each.answer.strip().casefold() for each in sources}) <= 1


def choose(claim: ClaimFacts, policy: Policy) -> Choice | None:
    """The user's choice, or else the one that the policy's rules make.

    Each rule keeps the sources that it ranks best, until those that are left agree. Only verified
    sources take part, so nobody can sway the choice by adding one.
    """
    if claim.choice:
        return claim.choice
    running = [each for each in claim.sources if verified_by(each, claim.attribute, policy)]
    for name in policy.choose_by:
        rule = _RULES[name]
        ranks = [rule.rank(each, claim.attribute, policy) for each in running]
        known = [rank for rank in ranks if rank is not None]
        if not known or (rule.needs_all and len(known) < len(ranks)):
            continue
        best = max(known)
        running = [each for each, rank in zip(running, ranks, strict=True) if rank == best]
        if agree(running):
            source = min(each.source for each in running)
            return Choice(source=source, reason=rule.reason, would_change=rule.would_change)
    return None


def _mandated(source: SourceAnswer, attribute: str) -> bool:
    mandate = source.mandate
    return bool(mandate and mandate.verified and matches(attribute, mandate.jurisdiction))


def _jurisdiction(source: SourceAnswer, attribute: str, policy: Policy) -> float | None:
    entry = policy.authority_of(source.source)
    covered = _mandated(source, attribute) or (entry and matches(attribute, entry.jurisdiction))
    return 1 if covered else None


def _precedence(source: SourceAnswer, _attribute: str, policy: Policy) -> float | None:
    entry = policy.authority_of(source.source)
    return None if entry is None or entry.precedence is None else -entry.precedence


class _Rule(NamedTuple):
    rank: Callable[[SourceAnswer, str, Policy], float | None]
    """Higher is better."""
    needs_all: bool
    """An unranked source might be the best, as an undated record might be the newest."""
    reason: str
    would_change: str


_RULES: dict[ChoiceRule, _Rule] = {
    "jurisdiction": _Rule(
        _jurisdiction,
        needs_all=False,
        reason="it has jurisdiction",
        would_change="another source with jurisdiction disagrees",
    ),
    "precedence": _Rule(
        _precedence,
        needs_all=False,
        reason="the policy ranks it highest",
        would_change="a source that ranks as high disagrees",
    ),
    "recency": _Rule(
        lambda source, *_: source.dated.toordinal() if source.dated else None,
        needs_all=True,
        reason="its record is the newest",
        would_change="a newer record disagrees",
    ),
    "track_record": _Rule(
        lambda source, *_: source.track_record,
        needs_all=True,
        reason="it has the best track record",
        would_change="a source with a better track record disagrees",
    ),
}
