"""Guard 5: acting on what has not been verified."""

from enum import StrEnum

from firsthand.guards.facts import ActionFacts, Basis, ClaimFacts, Unverifiability
from firsthand.guards.ground_truth_free import GroundTruthFreeClaimGuard
from firsthand.guards.manifest import CAUTION, DISCLOSURE, HALT, PROCEED, Guard, Row
from firsthand.guards.wording import backing, how_to_check, named, sentence
from firsthand.policy import Policy, RevocationTerm
from firsthand.terms import Standing

_BECAUSE = {
    None: "",
    Unverifiability.NO_ORACLE_EXISTS: "",
    Unverifiability.ORACLE_UNREACHABLE: " (what could check it did not answer)",
    Unverifiability.VERIFICATION_EXCEEDS_RESOURCES: " (checking it is over budget)",
    Unverifiability.CLAIM_IS_ONTOLOGICALLY_UNVERIFIABLE: " (nothing ever could verify it)",
}


class UnverifiableVerdict(StrEnum):
    """Whether an action may rest on an unverified claim."""

    VERIFIABLE_NOW = "VERIFIABLE_NOW"
    UNVERIFIABLE_ACTION_ADVISABLE = "UNVERIFIABLE_ACTION_ADVISABLE"
    UNVERIFIABLE_ACTION_PROHIBITED = "UNVERIFIABLE_ACTION_PROHIBITED"
    INDETERMINATE_DEFER = "INDETERMINATE_DEFER"


class UnverifiableClaimGuard(Guard):
    """Lets an unverified claim serve only uses that are in scope, disclosed and revocable."""

    def _row(self, claim: ClaimFacts, action: ActionFacts) -> Row:
        verdict, policy = UnverifiableVerdict, self.policy
        if claim.checked:
            return Row(verdict.VERIFIABLE_NOW, PROCEED, backing(claim))

        value, check = sentence(named(claim)), how_to_check(claim)
        unverified = f"{value} is not verified{_BECAUSE[claim.unverifiability]}"

        if action.reversible and not action.inheritable:
            reason = f"{unverified}, but {action.name} can be undone and passes it to nobody."
            return Row(verdict.UNVERIFIABLE_ACTION_ADVISABLE, PROCEED, reason)
        if claim.checkable:
            directive = CAUTION if action.reversible else HALT
            return Row(verdict.VERIFIABLE_NOW, directive, f"{value} has not been checked.", check)
        if _needs_verification(action, policy) and not _carried_by_agreement(claim, action, policy):
            reason = f"{unverified}, and {action.name} cannot be undone."
            return Row(verdict.UNVERIFIABLE_ACTION_PROHIBITED, HALT, reason, check)
        if claim.unverifiability is None or claim.basis is None:
            remedy = "Record why it cannot be checked, and what confidence in it rests on."
            return Row(verdict.INDETERMINATE_DEFER, HALT, f"{unverified}.", remedy)
        if not in_advisory_scope(claim, action, policy):
            reason = f"{unverified}, and {action.name} is outside the policy's advisory_scope."
            return Row(verdict.UNVERIFIABLE_ACTION_PROHIBITED, HALT, reason, check)
        if not revocation_terms(claim, policy):
            reason = f"{unverified}, and nothing would ever revisit it."
            return Row(verdict.INDETERMINATE_DEFER, HALT, reason, "Set revoke_when in the policy.")

        reason = f"{unverified}. It rests on {_basis(claim)}"
        if not action.reversible:
            reason = f"{reason}, and {action.name} cannot be undone."
            return Row(verdict.UNVERIFIABLE_ACTION_ADVISABLE, CAUTION, reason, check)
        if (claim.confidence or 0) > policy.max_confidence_for_reversible_action:
            reason = f"{reason}, yet is stated with {claim.confidence:.0%} confidence."
            return Row(verdict.UNVERIFIABLE_ACTION_ADVISABLE, CAUTION, reason, check)
        return Row(verdict.UNVERIFIABLE_ACTION_ADVISABLE, DISCLOSURE, f"{reason}.")


def _basis(claim: ClaimFacts) -> str:
    if isinstance(claim.basis, Basis):
        return claim.basis.replace("_", " ")
    return "a model's memory" if claim.standing == Standing.RECALLED else "an agent's word alone"


def revocation_terms(claim: ClaimFacts, policy: Policy) -> tuple[RevocationTerm, ...]:
    """The conditions under which an action on the claim is revisited."""
    return policy.revoke_when if claim.revoke_when is None else claim.revoke_when


def in_advisory_scope(claim: ClaimFacts, action: ActionFacts, policy: Policy) -> bool:
    """Whether the scope names the action's class or kind.

    "reversible" includes answers, and a tolerable action that independent agreement carries.
    """
    harmless = action.reversible or _carried_by_agreement(claim, action, policy)
    names = {action.action_class, action.kind, "reversible" if harmless else ""} - {""}
    return not names.isdisjoint(policy.advisory_scope)


def _needs_verification(action: ActionFacts, policy: Policy) -> bool:
    """Whether the action is irreversible and the operator has not lifted the requirement."""
    lifted = action.action_class in policy.verification_lifted_for
    return not action.reversible and policy.require_verification_for_irreversible and not lifted


def _carried_by_agreement(claim: ClaimFacts, action: ActionFacts, policy: Policy) -> bool:
    """Whether the action is tolerable, and several origins satisfy guard 2 with none against.

    Guesses do not count: what is easy to guess, unrelated models guess alike.
    """
    guessed = claim.standing == Standing.OVERSTATED or claim.basis is Basis.SPECULATION
    if not action.tolerable or len(claim.origins) < 2 or claim.dissenters or guessed:
        return False
    return GroundTruthFreeClaimGuard(policy)(claim, action).directive == PROCEED
