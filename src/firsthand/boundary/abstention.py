"""Saying "I cannot know" to the user, and holding later agents to it."""

from firsthand.boundary.assessment import Assessment
from firsthand.boundary.subject import covers, declines
from firsthand.events import Abstention


def abstain(assessment: Assessment, *, agent: str, reason: str = "") -> Abstention:
    """The record that later agents inherit. `reason` is a clause; the assessment's by default."""
    facts = assessment.facts
    reason = reason or facts.why or "nothing in this run gave the answer"
    return Abstention(agent=agent, question=facts.question, reason=reason)


def message(abstention: Abstention) -> str:
    """What the user reads in place of an answer."""
    return f"I can't answer that reliably without looking it up: {abstention.reason.rstrip('.')}."


def overrides(abstention: Abstention, sentence: str) -> bool:
    """Whether a sentence answers the question that was abstained from, and so needs a source."""
    return "?" not in sentence and not declines(sentence) and covers(abstention.question, sentence)
