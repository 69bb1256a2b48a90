"""One decision for one action: the strictest of the guards' directives on all its claims."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from firsthand.guards import (
    ActionFacts,
    Attestation,
    ClaimFacts,
    ContestedGroundTruthGuard,
    EpistemicHumilityGuard,
    GroundTruthFreeClaimGuard,
    Guard,
    HallucinationAmplificationGuard,
    HumilityVerdict,
    KnowledgeFacts,
    Manifest,
    UnverifiableClaimGuard,
)
from firsthand.guards.disclosure import disclosure
from firsthand.guards.revocation import Revocation, met
from firsthand.guards.wording import how_to_check, named, sentence
from firsthand.policy import Policy
from firsthand.terms import CHECKED, DECIDED, Directive, Standing

_WHY_SKIPPED: dict[type[Guard], str] = {
    HallucinationAmplificationGuard: "No agent asserts it.",
    GroundTruthFreeClaimGuard: "No agent asserts it.",
    ContestedGroundTruthGuard: "No sources were set against each other.",
    EpistemicHumilityGuard: "It does not come from a model's memory.",
}


class ClaimDecision(Struct, frozen=True, kw_only=True):
    """What the guards made of one claim."""

    claim: ClaimFacts
    """The facts as given."""
    directive: Directive
    """The strictest that the claim earned."""
    reasons: tuple[str, ...]
    """Why it is that strict; empty for PROCEED."""
    disclosures: tuple[str, ...]
    """What must travel with the claim, inherited ones included."""
    remedies: tuple[str, ...]
    """What would loosen the directive."""
    manifests: tuple[Manifest, ...]
    """One for each guard that applied, in the guards' order."""

    @property
    def skipped(self) -> dict[str, str]:
        """Each guard that did not apply, and why."""
        applied = {manifest.guard for manifest in self.manifests}
        return {g.__name__: why for g, why in _WHY_SKIPPED.items() if g.__name__ not in applied}


class Decision(Struct, frozen=True, kw_only=True, dict=True):
    """Whether an action may go on. `decide(action, claims, policy)` derives it again."""

    action: ActionFacts
    """What was decided."""
    claims: tuple[ClaimFacts, ...]
    """What it rests on."""
    policy: Policy
    """The policy in force."""
    directive: Directive = Directive.PROCEED
    """The strictest of its claims' directives."""
    reasons: tuple[str, ...] = ()
    """Why, the strictest claims first; empty for PROCEED."""
    disclosures: tuple[str, ...] = ()
    """What must travel with the action."""
    remedy: str = ""
    """Every claim's remedy, the strictest first."""

    @cached_property
    def by_claim(self) -> tuple[ClaimDecision, ...]:
        """Each claim's directive and manifests, worked out when first asked for."""
        if self.action.kind not in DECIDED:
            return ()
        return tuple(decide_claim(claim, self.action, self.policy) for claim in self.claims)

    def halting(self) -> Iterator[ClaimDecision]:
        """The decisions on the claims that stop it. None is kept, since there may be thousands."""
        doubtful = filter(_is_doubtful, self.claims) if self.directive is Directive.HALT else ()
        decided = (decide_claim(claim, self.action, self.policy) for claim in doubtful)
        return (each for each in decided if each.directive is Directive.HALT)

    @property
    def manifests(self) -> tuple[Manifest, ...]:
        """Every claim's manifests."""
        return tuple(manifest for each in self.by_claim for manifest in each.manifests)

    @property
    def unknowable(self) -> KnowledgeFacts | None:
        """The question from which the humility guard says to abstain, if there is one."""
        manifests = self.manifests if self.directive is Directive.HALT else ()
        abstaining = (m for m in manifests if m.verdict is HumilityVerdict.ABSTENTION_MANDATORY)
        return next((each.claim.knowledge for each in abstaining), None)

    def revoked_by(self, later: "Decision") -> list[Revocation]:
        """The recorded terms that are met, now that the same action has been judged again."""
        now = {claim.value: claim for claim in later.claims}
        found = (met(claim, now.get(claim.value, claim), self.policy) for claim in self.claims)
        return [revocation for revocation in found if revocation]


def decide(action: ActionFacts, claims: Sequence[ClaimFacts], policy: Policy) -> Decision:
    """Decide an action from the facts about the claims that it rests on."""
    doubtful = list(filter(_is_doubtful, claims))
    if not doubtful or action.kind not in DECIDED:
        return Decision(action=action, claims=tuple(claims), policy=policy)
    decided = sorted(
        (replace(decide_claim(claim, action, policy), manifests=()) for claim in doubtful),
        key=lambda each: -each.directive.strictness,
    )
    return Decision(
        action=action,
        claims=tuple(claims),
        policy=policy,
        directive=decided[0].directive,
        reasons=_distinct(reason for each in decided for reason in each.reasons),
        disclosures=_distinct(text for each in decided for text in each.disclosures),
        remedy=" ".join(_distinct(remedy for each in decided for remedy in each.remedies)),
    )


def decide_claim(claim: ClaimFacts, action: ActionFacts, policy: Policy) -> ClaimDecision:
    """Run the guards that apply to one claim."""
    manifests = _manifests(claim, action, policy)
    inherited = _distinct(sorted(claim.disclosures))
    objecting = [each for each in manifests if each.directive != Directive.PROCEED]

    # Each point is a directive, its reason and its remedy.
    points = [(each.directive, each.reason, each.remedy) for each in objecting]
    if bar := _bar(claim, action):
        points = [(Directive.HALT, claim.reason.strip() or bar, how_to_check(claim))]
    points += [(Directive.PROCEED_WITH_DISCLOSURE, text, "") for text in inherited]
    points.sort(key=lambda point: -point[0].strictness)

    directive = points[0][0] if points else Directive.PROCEED
    reasons = [reason for strength, reason, _ in points if strength == directive]
    remedies = [remedy for _, _, remedy in points if remedy]
    if not claim.checkable:  # The general remedy adds nothing to a more particular one.
        remedies = [each for each in remedies if each != how_to_check(claim)] or remedies
    if bar or objecting:
        reasons.insert(0, claim.reason)
        remedies = [claim.remedy] if claim.remedy.strip() else remedies
    return ClaimDecision(
        claim=claim,
        directive=directive,
        reasons=_distinct(reasons),
        disclosures=_distinct([*inherited, *([bar] if bar else _disclosures(claim, objecting))]),
        remedies=_distinct(remedies),
        manifests=manifests,
    )


def _is_doubtful(claim: ClaimFacts) -> bool:
    """Every table gives PROCEED for a checked claim that nothing else is known about."""
    return claim.standing not in CHECKED or bool(
        claim.retracted or claim.sources or claim.objections or claim.knowledge or claim.disclosures
    )


def _bar(claim: ClaimFacts, action: ActionFacts) -> str:
    """Why the claim halts whatever the guards say, if it does."""
    if claim.retracted:
        return f"{sentence(named(claim))} was retracted."
    if claim.standing == Standing.CONTRADICTED:
        return f"{sentence(named(claim))} is contradicted."
    if claim.standing == Standing.CANNOT_TELL and not (claim.checked or action.reversible):
        return f"The record does not show where {named(claim)} came from."
    return ""


def _manifests(claim: ClaimFacts, action: ActionFacts, policy: Policy) -> tuple[Manifest, ...]:
    contest: list[Manifest] = []
    if claim.sources or claim.objections or claim.standing == Standing.CONTESTED:
        guard = ContestedGroundTruthGuard(policy)
        contest.append(guard(claim, action))
        if not claim.checked and (settled := guard.backed_by(claim)):
            primary = Attestation(source=settled.source, ref=settled.ref, content=settled.answer)
            claim = replace(claim, standing=Standing.SOURCED, primary=primary)

    manifests: list[Manifest] = []
    if claim.assertions:
        manifests.append(HallucinationAmplificationGuard(policy)(claim, action))
        manifests.append(GroundTruthFreeClaimGuard(policy)(claim, action))
    manifests += contest
    if claim.knowledge or claim.standing == Standing.RECALLED:
        manifests.append(EpistemicHumilityGuard(policy)(claim, action))
    return (*manifests, UnverifiableClaimGuard(policy)(claim, action))


def _disclosures(claim: ClaimFacts, objecting: Sequence[Manifest]) -> list[str]:
    """Guards 1, 2 and 5 all come to this: it is unverified. The others add something."""
    particular = (ContestedGroundTruthGuard.__name__, EpistemicHumilityGuard.__name__)
    if claim.sources:  # Sources gave it, so the contest is all that there is to tell.
        objecting = [each for each in objecting if each.guard in particular] or objecting
    general = [disclosure(claim)] if any(m.guard not in particular for m in objecting) else []
    return [*general, *(each.reason for each in objecting if each.guard in particular)]


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text for text in texts if text.strip()))
