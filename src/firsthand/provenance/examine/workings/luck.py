"""How often a search for a working would match an invention."""

from firsthand.claims.specificity import step_of
from firsthand.provenance.examine.workings.operands import Operands

LUCK = 0.01
"""How often a working may match an invention as round as the amount, if a call is to rest on it."""
LUCK_IN_THE_OPEN = 0.15
"""The same, where the agent has written out the operands beside the result."""
LUCK_IN_PROSE = 0.5
"""Below this, an amount in a message is no fault. A call still cannot rest on it."""
NEAR = 2.0
"""An invention is taken to lie within so many times the amount."""


def precision(found: Operands) -> tuple[float, float]:
    """How far off a result may be, and how far apart the amounts are that are as round."""
    claim, value = found.claim, found.claim.value
    slack = max(0.005 if found.in_cents else value.slack, 1e-9) * (1 + 1e-6)
    step = max(min(step_of(found.amount), 10.0), 2 * value.slack if value.slack > 0.5 else 0)
    return min(slack, 0.005) if claim.argument and step >= 1 and not value.unit else slack, step


def places_near(amount: float, step: float) -> float:
    """How many amounts as round as this one lie near it."""
    return max((amount * NEAR - amount / NEAR) / step, 1.0)
