"""What the page shows of a run, as plain data for its script."""

from msgspec import to_builtins

from firsthand.decision import ClaimDecision
from firsthand.findings import Action, Excerpt, Link, Report
from firsthand.reports.entries import entry_of
from firsthand.reports.excerpts import quote, quote_call
from firsthand.reports.html.transcript import TranscriptView
from firsthand.reports.story import (
    Story,
    doubt_stories,
    halted_calls,
    short,
    stories,
    untold_reasons,
    wording,
)
from firsthand.terms import Directive

HEADLINE_WIDTH = 140
QUOTE_WIDTH = 130

GUARDS = {
    "HallucinationAmplificationGuard": "Amplification",
    "GroundTruthFreeClaimGuard": "Ground truth",
    "ContestedGroundTruthGuard": "Contest",
    "EpistemicHumilityGuard": "Humility",
    "UnverifiableClaimGuard": "Unverifiable",
}

_Data = dict[str, object]


def detail(report: Report) -> _Data:
    """The run's verdict, findings, doubts and marked transcript, all from one audit."""
    view = _RunView(report)
    return {
        "entry": to_builtins(entry_of(report)),
        "risk": report.risk,
        "findings": [view.finding(story, n) for n, story in enumerate(stories(report))],
        "doubts": [view.finding(story, None) for story in doubt_stories(report)],
        "untold": list(untold_reasons(report).items()),
        "unexplained": [view.action(a, ()) for a in halted_calls(report) if not a.findings],
        "steps": view.transcript.steps(),
    }


class _RunView:
    """Each place that it gives has a step and a range, by which the page lights it."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._halted = {action.step for action in halted_calls(report)}
        self.transcript = TranscriptView(report)

    def finding(self, story: Story, index: int | None) -> _Data:
        finding, values = story.finding, story.values
        resting = [action for action in self._report.actions if index in action.findings]
        return {
            "id": story.fingerprint,
            "label": story.label,
            "halts": story.halts,
            "doubt": story.doubt,
            "fate": story.action.fate if story.action and story.halts else "",
            "tool": story.action.tool if story.action else "",
            "standing": finding.standing,
            "headline": story.headline(HEADLINE_WIDTH).marked(),
            "reason": finding.reason,
            "remedy": finding.remedy,
            "rule": finding.rule,
            "working": finding.working,
            "probability": finding.probability,
            "chain": [self._link(each, values, first=n == 0) for n, each in enumerate(story.chain)],
            "sources": [self._source(excerpt, values) for excerpt in finding.evidence],
            "actions": [self.action(action, values) for action in resting],
            "claims": [] if story.doubt else [_claim(claim) for claim in story.claims],
        }

    def action(self, action: Action, values: tuple[str, ...]) -> _Data:
        halting = (each.claim.value for each in action.decision.halting())
        values = (*halting, *values)
        return {
            "who": action.agent,
            "step": action.step,
            "range": self.transcript.range_of(action.step, "", values),
            "quote": quote_call(action.call, values, QUOTE_WIDTH).marked(),
            "directive": "" if action.directive is Directive.PROCEED else short(action.directive),
            "fate": action.fate if action.step in self._halted else "",
        }

    def _link(self, link: Link, values: tuple[str, ...], *, first: bool) -> _Data:
        return {
            "who": link.agent,
            "step": link.step,
            "range": self.transcript.range_of(link.step, link.text, values),
            "quote": quote(link.text, values, QUOTE_WIDTH).marked(),
            "how": link.how,
            "did": wording(link, first=first),
        }

    def _source(self, excerpt: Excerpt, values: tuple[str, ...]) -> _Data:
        return {
            "who": excerpt.source,
            "step": excerpt.step,
            "range": self.transcript.range_of_excerpt(excerpt),
            "quote": quote(excerpt.text, values, QUOTE_WIDTH).marked(),
        }


def _claim(decided: ClaimDecision) -> _Data:
    claim, interval = decided.claim, decided.claim.interval
    verdicts = {
        manifest.guard: {
            "verdict": manifest.verdict,
            "directive": short(manifest.directive),
            "reason": manifest.reason,
        }
        for manifest in decided.manifests
    }
    return {
        "value": quote(claim.value, (), HEADLINE_WIDTH).text,
        "k": claim.k,
        "interval": interval and [interval.low, interval.probability, interval.high],
        "guards": [
            {"name": name, **verdicts.get(guard, {"reason": decided.skipped.get(guard, "")})}
            for guard, name in GUARDS.items()
        ],
    }
