"""What the hook and the proxy do with a halt, given that they see only part of a run."""

from typing import Literal

from firsthand.live import Ruling
from firsthand.plaintext import printable
from firsthand.policy import Policy
from firsthand.terms import Standing

SETTING = "the policy's partial_view"
"""Who is recorded as overriding a halt, when the operator has chosen "allow"."""
ALLOWED = 'It is set to "allow".'


def halted_values(ruling: Ruling) -> list[str]:
    """The claims that stopped a call."""
    return [each.claim.value for each in ruling.decision.halting()]


def is_unseen(ruling: Ruling) -> bool:
    """Whether a call was stopped only by values whose source may lie out of sight."""
    return {each.claim.standing for each in ruling.decision.halting()} == {Standing.CANNOT_TELL}


def course(ruling: Ruling, policy: Policy) -> Literal["allow", "ask", "refuse"]:
    """What to do about a refused call."""
    if is_unseen(ruling):
        return policy.partial_view
    return "ask" if ruling.needs_person else "refuse"


def question(ruling: Ruling) -> str:
    """What to ask the user, who can see what firsthand cannot."""
    if not is_unseen(ruling):
        return ruling.question
    values = ", ".join(map(repr, halted_values(ruling)))
    return printable(
        f"firsthand saw no source for {values} in this call to {ruling.call.tool}. "
        "The agent may have made it up. Let the call run only if you know that it is right."
    )
