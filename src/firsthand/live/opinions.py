"""Optional help with an answer: a judge of its wording, and a probe of what its model knows."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from firsthand.decision import decide
from firsthand.events import Judgement, Statement
from firsthand.guards import ClaimFacts
from firsthand.live.faults import log_failure
from firsthand.live.options import Settings
from firsthand.terms import Standing

if TYPE_CHECKING:
    from firsthand.engine import Review
    from firsthand.judges import Judge


def judged(judge: "Judge", review: "Review") -> list[Judgement]:
    """A judge's verdicts on the doubtful sentences. If it fails, the first opinion stands."""
    from firsthand.judges import consult

    try:
        return consult(judge, review.doubtful)
    except Exception as error:
        log_failure("get a second opinion", error)
        return []


def probed(review: "Review", question: str, statement: Statement, settings: Settings) -> "Review":
    """The review of an answer from memory, with its model probed if it is near its edge."""
    from firsthand.boundary import check

    today = settings.clock().date() if settings.clock else None
    policy = settings.policy
    verdict = check(question, model=statement.model, today=today, policy=policy, ask=settings.probe)
    if verdict.probe is None:
        return review
    knowledge = replace(verdict.assessment.facts, probe=verdict.probe.facts)
    claim = ClaimFacts(value=statement.text, standing=Standing.RECALLED, knowledge=knowledge)
    return replace(
        review,
        decision=decide(review.decision.action, (*review.decision.claims, claim), policy),
        abstention=verdict.abstention and replace(verdict.abstention, agent=statement.agent),
    )
