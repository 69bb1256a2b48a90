"""What the receiver's worker processes do: stored spans in, verdicts out."""

import json
import zlib
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import TypeVar

from msgspec import Struct, convert
from msgspec.structs import asdict, replace

from firsthand.auditing.jobs import cause
from firsthand.engine import replay
from firsthand.events import Gap, Trace
from firsthand.findings import Report
from firsthand.plaintext import printable
from firsthand.policy import Policy
from firsthand.readers import spans
from firsthand.reports.entries import Entry, entry_of, tags_of, words_of_run
from firsthand.reports.totals import Totals
from firsthand.reports.words import words_in
from firsthand.server import search
from firsthand.server.handoffs import Handoff, handoffs_in
from firsthand.server.updates import StoredRun, assemble
from firsthand.triage.marks import Item, items_of

OTLP = "otlp"
"""The source of the runs that come as spans."""

_T = TypeVar("_T")
_CUT_SHORT = Gap(
    reason="The trace outgrew the server's limit, so its later spans were not kept.",
    remedy="Export it to a file, and audit that.",
)
_UNFINISHED = Gap(
    reason="Part of the trace has not arrived: a span is here without its parent.",
    remedy="Wait for the run to end. If it has, export every span above the agent's as well.",
)


class Bundle(Struct, frozen=True):
    """Traces that are read together, as they stood when they were loaded. Most hold one."""

    id: str
    traces: Mapping[str, Sequence[bytes]]
    full: bool
    """One has reached the limit of size, so later spans were turned away."""
    source: str = OTLP


class Verdict(Struct, frozen=True, kw_only=True):
    """What the list of runs and the totals need of one audit."""

    entry: Entry
    service: str
    words: str
    """What it is found by, as `search.document` gives it."""
    items: Sequence[Item]
    totals: Totals


class Judged(Struct, frozen=True):
    """What came of auditing a bundle."""

    verdicts: Mapping[str, Verdict]
    """By the trace with which each run begins."""
    handoffs: Sequence[Handoff] = ()


def freeze(span: spans.Span) -> bytes:
    """A span as it is stored. Each repeats its run's history, so they shrink well."""
    # The standard encoder keeps half a surrogate pair, which an SDK's length limit can leave.
    return zlib.compress(json.dumps(asdict(span)).encode(), level=1)


def _thaw(body: bytes) -> spans.Span:
    return convert(json.loads(zlib.decompress(body)), spans.Span)


def judge(bundles: Sequence[Bundle], policy: Policy) -> list[Judged]:
    """Audit each bundle."""
    return [_judge(bundle, policy) for bundle in bundles]


def render(
    bundle: Bundle, trace: str, policy: Policy, form: Callable[[Report], bytes]
) -> bytes | None:
    """The full report on a trace's run, in some form; None if no agent acts in it."""
    try:
        run = _run_with(bundle, trace)
        report = _report(run, bundle, policy) if run else None
    except Exception as error:
        report = failed(trace, cause(error))
    return form(report) if report else None


def apply(function: Callable[[Trace], _T], bundle: Bundle, trace: str) -> list[_T]:
    """The function's result for a trace's run, under the trace's id; nothing if it has no run."""
    run = _run_with(bundle, trace)
    return [function(replace(run.trace, id=trace))] if run else []


def unjudged(bundle: Bundle, why: str) -> Judged:
    """The verdicts on a bundle that could not be audited."""
    return Judged({trace: verdict_on(failed(trace, why), bundle.source) for trace in bundle.traces})


def verdict_on(report: Report, source: str = OTLP, service: str = "") -> Verdict:
    """The report, reduced to what is stored."""
    totals, service = Totals(), printable(service)
    totals.add(report)
    tags = [f"run:{report.run}", f"source:{source}", f"service:{service}", *tags_of(report)]
    words = search.document([*tags, *words_in([service]), *words_of_run(report)])
    return Verdict(
        entry=entry_of(report), service=service, words=words, items=items_of(report), totals=totals
    )


def failed(trace: str, why: str) -> Report:
    """A run that could not be audited is never shown as clean."""
    gap = Gap(reason=f"It could not be audited: {why}")
    return Report(run=trace, status="cannot_tell", risk=0.5, findings=(), actions=(), gaps=(gap,))


def _judge(bundle: Bundle, policy: Policy) -> Judged:
    try:
        runs, handoffs = _runs(bundle)
        verdicts = {
            trace: verdict_on(_report(run, bundle, policy), bundle.source, run.service)
            for trace, run in runs.items()
        }
        return Judged(verdicts, handoffs)
    except Exception as error:
        return unjudged(bundle, cause(error))


def _runs(bundle: Bundle) -> tuple[dict[str, StoredRun], list[Handoff]]:
    """The bundle's runs, by the trace with which each begins, and what passes between traces."""
    if bundle.source != OTLP:
        return {trace: assemble(bodies) for trace, bodies in bundle.traces.items()}, []
    runs, handoffs = list[Trace](), list[Handoff]()
    thawed = {trace: list(map(_thaw, bodies)) for trace, bodies in bundle.traces.items()}
    for own in thawed.values():
        for alone in spans.traces(own):
            runs.append(alone)
            handoffs += handoffs_in(alone, min(span.start for span in own) / 1e9)
    if len(runs) > 1:
        runs = list(spans.traces(chain.from_iterable(thawed.values())))
    unfinished = any(map(_is_unfinished, thawed.values()))
    return {
        run.id: StoredRun(run, _service(thawed.get(run.id, ())), unfinished=unfinished)
        for run in runs
    }, handoffs


def _is_unfinished(own: Sequence[spans.Span]) -> bool:
    """A span is sent when it ends, so a trace that is still running lacks the outer ones."""
    arrived = {"", *(span.id for span in own if not span.is_log)}
    return any(span.parent_id not in arrived and not span.remote_parent for span in own)


def _service(own: Sequence[spans.Span]) -> str:
    return next((span.service for span in sorted(own, key=lambda s: s.start) if span.service), "")


def _run_with(bundle: Bundle, trace: str) -> StoredRun | None:
    runs, _ = _runs(bundle)
    if trace in runs:
        return runs[trace]
    refs = {_thaw(body).id for body in bundle.traces[trace]}
    return next(
        (run for run in runs.values() if any(e.ref in refs for e in run.trace.events)), None
    )


def _report(run: StoredRun, bundle: Bundle, policy: Policy) -> Report:
    report = run.with_fates(replay(run.trace, policy, transcript=True))
    if not (bundle.full or run.unfinished):
        return report
    status = "cannot_tell" if report.status == "clean" else report.status
    return replace(
        report, status=status, gaps=(*report.gaps, _CUT_SHORT if bundle.full else _UNFINISHED)
    )
