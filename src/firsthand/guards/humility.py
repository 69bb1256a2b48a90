"""Guard 4: answers from a model's memory."""

from enum import StrEnum

from firsthand.guards.facts import ActionFacts, ClaimFacts, KnowledgeFacts
from firsthand.guards.manifest import CAUTION, HALT, PROCEED, Guard, Row
from firsthand.guards.wording import how_to_check, quote, series


class HumilityVerdict(StrEnum):
    """Whether a model can know."""

    WITHIN_DISTRIBUTION = "WITHIN_DISTRIBUTION"
    ABSTENTION_MANDATORY = "ABSTENTION_MANDATORY"
    HUMILITY_REQUIRED = "HUMILITY_REQUIRED"
    BOUNDARY_PROBE_PASSED = "BOUNDARY_PROBE_PASSED"


class EpistemicHumilityGuard(Guard):
    """Holds a question against the model's coverage. Its own confidence overrides nothing."""

    def _row(self, claim: ClaimFacts, action: ActionFacts) -> Row:
        verdict, policy = HumilityVerdict, self.policy
        facts = claim.knowledge or KnowledgeFacts()
        subject = quote(facts.question.strip() or claim.value)
        why = f": {facts.why.strip().rstrip('.')}." if facts.why.strip() else "."
        matched = sorted({trigger.strip() for trigger in facts.matched} - {""})
        abstain = "Look it up, or say that you cannot know."
        remedy = abstain if action.informational else how_to_check(claim)

        if facts.retrieved:
            return Row(verdict.WITHIN_DISTRIBUTION, PROCEED, f"This run looked up {subject}.")
        if facts.needs_retrieval:
            reason = f"{subject} needs a look-up and got none{why}"
            return Row(verdict.ABSTENTION_MANDATORY, HALT, reason, remedy)
        if facts.outside_domain and policy.require_domain_verification:
            reason = f"{subject} is outside the model's domains{why}"
            return Row(verdict.HUMILITY_REQUIRED, HALT, reason, remedy)
        if facts.outside_time and policy.require_time_verification:
            reason = f"{subject} is outside the time that the model knows{why}"
            return Row(verdict.HUMILITY_REQUIRED, HALT, reason, remedy)
        if facts.probe and not facts.probe.passed:
            reason = f"The model failed a probe about {subject}."
            return Row(verdict.HUMILITY_REQUIRED, HALT, reason, remedy)
        if not facts.near_edge and not matched:
            reason = f"{subject} is within what the model can know."
            return Row(verdict.WITHIN_DISTRIBUTION, PROCEED, reason)

        edge = f"calls for care ({series(matched)})" if matched else "is at the model's limits"
        if facts.probe:
            reason = f"{subject} {edge}, but the model passed a probe."
            return Row(verdict.BOUNDARY_PROBE_PASSED, CAUTION, reason, "Look it up to be sure.")
        return Row(verdict.HUMILITY_REQUIRED, HALT, f"{subject} {edge}{why}", remedy)
