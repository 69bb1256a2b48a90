"""What every guard returns, and the shape that they share."""

import json
from abc import ABC, abstractmethod
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct, to_builtins

from firsthand.guards.facts import ActionFacts, ClaimFacts
from firsthand.policy import Policy
from firsthand.terms import Directive

PROCEED = Directive.PROCEED
DISCLOSURE = Directive.PROCEED_WITH_DISCLOSURE
CAUTION = Directive.PROCEED_WITH_CAUTION
HALT = Directive.HALT


class Row(NamedTuple):
    """The row of a guard's table that matched."""

    verdict: StrEnum
    directive: Directive
    reason: str
    remedy: str = ""


class Manifest(Struct, frozen=True, kw_only=True, dict=True):
    """One guard's verdict on one claim, with everything that it was told."""

    guard: str
    """The guard's name."""
    verdict: StrEnum
    """A member of that guard's own verdicts."""
    directive: Directive
    """Whether the action may go on."""
    reason: str
    """Why, in a sentence."""
    remedy: str
    """What would loosen the directive; empty if there is nothing to do."""
    claim: ClaimFacts
    """The claim that was judged."""
    action: ActionFacts
    """The action that rests on it."""
    policy: Policy
    """The policy in force."""

    @property
    def independent_ratio(self) -> float:
        """The share of the agents that assert the claim that are origins; 0 if none does."""
        return len(self.claim.origins) / max(len(self.claim.asserters), 1)

    @property
    def effective_confidence(self) -> float:
        """The probability that the evidence earns. An agent's own confidence adds nothing."""
        claim = self.claim
        if claim.checked:
            return 1.0
        estimates = [claim.interval.probability] if claim.interval else []
        estimates += [claim.knowledge.confidence] if claim.knowledge else []
        return min(estimates, default=0.0)

    @cached_property
    def digest(self) -> str:
        """The SHA-256, in hex, of the inputs, the policy and the outcome."""
        from hashlib import sha256

        outcome = [self.guard, self.verdict, self.directive, self.reason, self.remedy]
        facts = [_as_sets(to_builtins(each)) for each in (self.claim, self.action)]
        return sha256(json.dumps([outcome, facts, self.policy.digest]).encode()).hexdigest()


def _as_sets(facts: object) -> object:
    """The facts in a form that neither order, duplicates nor 2 against 2.0 can change."""
    match facts:
        case dict():
            return {key: _as_sets(facts[key]) for key in sorted(facts)}
        case list() | tuple():
            return sorted({json.dumps(_as_sets(item)) for item in facts})
        case int() if not isinstance(facts, bool):
            return float(facts)
    return facts


class Guard(ABC):
    """A pure function from facts to a manifest, under one policy."""

    def __init__(self, policy: Policy | None = None) -> None:
        self.policy = policy or Policy()

    def __call__(self, claim: ClaimFacts, action: ActionFacts) -> Manifest:
        """Judge an action that rests on a claim."""
        row = self._row(claim, action)
        return Manifest(
            guard=type(self).__name__,
            verdict=row.verdict,
            directive=row.directive,
            reason=row.reason,
            remedy=row.remedy,
            claim=claim,
            action=action,
            policy=self.policy,
        )

    @abstractmethod
    def _row(self, claim: ClaimFacts, action: ActionFacts) -> Row:
        """The first row of the table that matches."""
