"""Optional help with an answer: a judge of its wording, and a probe of what its model knows."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from firsthand.decision import decide
from firsthand.events import Judgement
from firsthand.guards import ClaimFacts, EpistemicHumilityGuard, Probe
from firsthand.live.faults import log_failure
from firsthand.terms import Directive

if TYPE_CHECKING:
    from firsthand.engine import Review
    from firsthand.judges import Judge

MAX_PROBES = 3
"""The most questions that one answer may have its model probed on."""


def judged(judge: "Judge", review: "Review") -> list[Judgement]:
    """A judge's verdicts on the doubtful sentences. If it fails, the first opinion stands."""
    from firsthand.judges import consult

    try:
        return consult(judge, review.doubtful)
    except Exception as error:
        log_failure("get a second opinion", error)
        return []


def probed(ask: Callable[[str], str], review: "Review") -> "Review":
    """The review once the model has been probed, wherever passing would satisfy guard 4."""
    from firsthand.boundary import probe

    decision = review.decision
    guard = EpistemicHumilityGuard(decision.policy)

    def halts(claim: ClaimFacts) -> bool:
        return guard(claim, decision.action).directive == Directive.HALT

    open_questions = {
        claim.value: claim.knowledge.question
        for claim in decision.claims
        if claim.knowledge and halts(claim) and not halts(_after(claim, Probe(passed=True)))
    }
    questions = list(dict.fromkeys(open_questions.values()))[:MAX_PROBES]
    results = {question: probe(question, ask).facts for question in questions}
    probes = {value: results[q] for value, q in open_questions.items() if q in results}
    if not probes:
        return review
    claims = [_after(c, probes[c.value]) if c.value in probes else c for c in decision.claims]
    known = {value for value, result in probes.items() if result.passed}
    return replace(
        review,
        decision=decide(decision.action, claims, decision.policy),
        findings=tuple(
            finding
            for finding in review.findings
            if not known.issuperset(claim.value for claim in finding.decision.claims)
        ),
    )


def _after(claim: ClaimFacts, probe: Probe) -> ClaimFacts:
    return replace(claim, knowledge=claim.knowledge and replace(claim.knowledge, probe=probe))
