"""Turns a claim and its thread into the facts that the guards are told."""

from collections.abc import Sequence

from msgspec.structs import replace

from firsthand.guards.facts import ClaimFacts
from firsthand.provenance.claim import Claim, Speaker
from firsthand.provenance.guard_facts.agreement import Agreement
from firsthand.provenance.guard_facts.backing import Premises, attestation
from firsthand.provenance.guard_facts.checking import Checking
from firsthand.provenance.guard_facts.contest import with_sources
from firsthand.provenance.guard_facts.overruling import overruled
from firsthand.provenance.knowledge import ModelKnowledge
from firsthand.provenance.state import RunState
from firsthand.provenance.threads import thread_of
from firsthand.terms import CHECKED, ActionKind, ClaimKind, Standing


class GuardFacts:
    """Computes what the guards need to know."""

    def __init__(self, run: RunState, knowledge: ModelKnowledge) -> None:
        self._run = run
        self._knowledge = knowledge
        self._agreement = Agreement(run)
        self._checking = Checking(run)
        self._premises = Premises()
        self.readers = self._checking.readers
        """The read tools that each agent has."""

    def about(self, claims: Sequence[Claim], speaker: Speaker, use: ActionKind) -> list[ClaimFacts]:
        """The facts about claims, as this speaker uses them in an action of some kind."""
        self._agreement.begin_action()
        facts = [
            self._checked(claim)
            if claim.standing in CHECKED
            else self._unchecked(claim, speaker, use)
            for claim in claims
        ]
        if not self._run.overrides.any:
            return facts
        pairs = zip(facts, claims, strict=True)
        return [overruled(*pair, speaker.step, self._run) for pair in pairs]

    def _checked(self, claim: Claim) -> ClaimFacts:
        facts = ClaimFacts(
            value=claim.value.text,
            standing=claim.standing,
            kind=claim.value.kind,
            text=claim.context,
            argument=claim.argument.name if claim.argument else "",
            rule=claim.rule,
            primary=attestation(claim),
            premises=self._premises.of(claim) if claim.basis else (),
        )
        # One source is held against the policy only where that says which have authority.
        readings = claim.agreeing or (self._run.policy.authorities and claim.facts[-1:])
        return with_sources(facts, claim, readings, self._run) if readings else facts

    def _unchecked(self, claim: Claim, speaker: Speaker, use: ActionKind) -> ClaimFacts:
        facts = ClaimFacts(
            value=claim.value.text,
            standing=claim.standing,
            kind=claim.value.kind,
            text=claim.context,
            argument=claim.argument.name if claim.argument else "",
            rule=claim.rule or "unsourced",
            reason=claim.reason,
            remedy=claim.remedy,
            knowledge=self._knowledge.facts_for(claim, speaker),
        )
        if claim.standing is Standing.CONTESTED:
            return with_sources(facts, claim, claim.facts, self._run)
        if claim.standing is Standing.RECALLED and not speaker.calling:
            return facts
        thread = thread_of(claim)
        voices = thread.voices_with(claim, speaker)
        if use is ActionKind.REVERSIBLE:
            # To put a peer's claim into a draft is not to vouch for it.
            voices = [each for each in voices if not (each.taken_from and each.speaker.calling)]
        facts = replace(
            facts,
            reason=claim.reason or _unseen(claim, voices[0].speaker, speaker),
            premises=self._premises.of(claim),
            disclosures=(*thread.disclosures, *self._knowledge.disclosures),
        )
        facts = self._agreement.added_to(facts, voices, list(thread.doubters.values()))
        return self._checking.added_to(facts, claim, thread.stated_of(claim), speaker.agent)


def _unseen(claim: Claim, origin: Speaker, speaker: Speaker) -> str:
    if claim.thread and claim.concluded:
        premise = claim.thread.claim.value.text
        return f"{claim.value.text} is worked out from {premise}, which no source gives."
    # A bare number says little without its argument's name.
    bare = speaker.calling and claim.context.partition("=")[2] == claim.value.text
    named = claim.context if bare and claim.value.kind is ClaimKind.AMOUNT else claim.value.text
    began = "" if origin.step == speaker.step else f"; it began with {origin.agent}"
    return f"No source gives {named}{began}."
