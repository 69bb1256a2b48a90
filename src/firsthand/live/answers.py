"""Rules on answers: back to the model once, then a disclosure or an abstention."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from firsthand.decision import Decision
from firsthand.events import Statement
from firsthand.guards import ActionFacts
from firsthand.live import faults, refusals
from firsthand.live.gate import Gate
from firsthand.live.rulings import Answer
from firsthand.terms import ActionKind

if TYPE_CHECKING:
    from firsthand.engine import Review

SURE = 0.9
"""How probable a finding must be to hold up an answer."""


def rule_on(gate: Gate, statement: Statement, *, retry: bool, structured: bool) -> Answer:
    """Review an answer, note that it was said, and write its receipt."""
    record = gate.record
    try:
        review = _review(gate, statement)
        with gate.lock:
            answer = _answer(gate, statement.text, review, retry=retry)
            record.sent_back = answer.outcome == "sent_back"
            record.say(statement)
            if answer.outcome == "abstained" and review.abstention:
                record.take([review.abstention])
    except Exception as error:
        faults.log_failure("review an answer")
        action = ActionFacts(name="answer", kind=ActionKind.ANSWER, agent=statement.agent)
        decision = faults.undecided(action, gate.settings.policy, error)
        answer = Answer(text=statement.text, decision=decision, error=faults.describe(error))
        with gate.lock:
            record.say(statement)
    if structured and answer.outcome in ("disclosed", "abstained"):
        answer = replace(answer, text=statement.text, outcome="disclosed")
    answer = _receipted(gate, answer)
    gate.announce(answer)
    return answer


def _review(gate: Gate, statement: Statement) -> "Review":
    reviews: list[Review] = []

    def decide() -> Decision:
        gate.record.require_whole()
        reviews.append(gate.record.engine.review(statement))
        return reviews[-1].decision

    gate.informed(decide)
    return reviews[-1]


def _answer(gate: Gate, text: str, review: "Review", *, retry: bool) -> Answer:
    answer = Answer(text=text, decision=review.decision, findings=tuple(review.findings))
    sure = [finding for finding in review.findings if finding.probability >= SURE]
    if not (sure or review.abstention):
        return answer
    if gate.settings.mode == "observe":
        return replace(answer, outcome="observed")
    if review.abstention:
        answer = replace(answer, outcome="abstained", text=refusals.abstained(review.abstention))
    else:
        answer = replace(answer, outcome="disclosed", text=refusals.disclosed(text, sure))
    if retry and not gate.record.sent_back:
        # `text` stays fit to deliver, for a caller that does not ask the model again.
        feedback = refusals.feedback(sure, review.abstention)
        return replace(answer, outcome="sent_back", feedback=feedback)
    return answer


def _receipted(gate: Gate, answer: Answer) -> Answer:
    if not (books := gate.record.books):
        return answer
    try:
        return replace(answer, entry=books.record(answer.decision, answer.outcome))
    except Exception as error:
        faults.log_failure("write an answer's receipt")
        return replace(answer, error=faults.describe(error))
