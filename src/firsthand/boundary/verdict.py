"""Guard 4's verdict on one question, before any model answers it."""

from collections.abc import Iterable
from datetime import date

from msgspec import Struct, structs

from firsthand.boundary.abstention import abstain, message
from firsthand.boundary.assessment import Assessment, assess
from firsthand.boundary.period import require_possible_dates
from firsthand.boundary.probing import SAMPLES, Ask, ProbeResult, probe
from firsthand.boundary.subject import covers
from firsthand.errors import InputError
from firsthand.events import Abstention
from firsthand.guards import ActionFacts, ClaimFacts, EpistemicHumilityGuard, Manifest, Probe
from firsthand.policy import Policy
from firsthand.terms import ActionKind, Directive

_ANSWERING = ActionFacts(name="answer", kind=ActionKind.ANSWER, inheritable=True)


class Verdict(Struct, frozen=True, kw_only=True):
    """Whether a model may answer a question."""

    assessment: Assessment
    """What the question needs."""
    manifest: Manifest
    """Guard 4's verdict, directive, reason and remedy."""
    probe: ProbeResult | None
    """The probe, if one was run."""
    abstention: Abstention | None
    """For every HALT, the record that later agents inherit."""

    @property
    def directive(self) -> Directive:
        """Whether the answer may go ahead."""
        return self.manifest.directive

    @property
    def message(self) -> str:
        """What to tell the user in place of an answer; empty if the model may answer."""
        return message(self.abstention) if self.abstention else ""


def check(
    question: str,
    *,
    model: str,
    today: date | None,
    policy: Policy | None = None,
    retrieved: Iterable[str] = (),
    ask: Ask | None = None,
    samples: int = SAMPLES,
    timeout: float = 60.0,
) -> Verdict:
    """Judge a question. `ask` is used to probe the model only where a probe could let it answer.

    `retrieved` holds the passages that a look-up found. A blank question, or one that names an
    impossible date, is an InputError.
    """
    if not question.strip():
        raise InputError("the question is blank")
    require_possible_dates(question)
    assessment = assess(question, model=model, today=today, policy=policy)
    guard = EpistemicHumilityGuard(policy)
    facts = assessment.facts
    passages = [retrieved] if isinstance(retrieved, str) else retrieved
    if any(covers(question, passage) for passage in passages):
        facts = structs.replace(facts, retrieved=True)

    def judged(**changes: object) -> Manifest:
        return guard(
            ClaimFacts(value=question, knowledge=structs.replace(facts, **changes)), _ANSWERING
        )

    manifest, probed = judged(), None
    if ask and _halts(manifest) and not _halts(judged(probe=Probe(passed=True))):
        probed = probe(question, ask, samples=samples, timeout=timeout)
        manifest = judged(probe=probed.facts)
    reason = probed.failure if probed else ""
    abstention = abstain(assessment, agent=model, reason=reason) if _halts(manifest) else None
    return Verdict(assessment=assessment, manifest=manifest, probe=probed, abstention=abstention)


def _halts(manifest: Manifest) -> bool:
    return manifest.directive == Directive.HALT
