"""What the receiver's worker processes do: stored spans in, verdicts out."""

import json
import zlib
from collections.abc import Callable, Sequence

from msgspec import Struct, convert
from msgspec.structs import asdict, replace

from firsthand.auditing.jobs import cause
from firsthand.engine import replay
from firsthand.events import Gap
from firsthand.findings import Report
from firsthand.policy import Policy
from firsthand.readers import spans
from firsthand.reports.html import view
from firsthand.reports.tally import Tally

_SEVERITY = {"clean": 0, "cannot_tell": 2, "findings": 4, "halted": 6}
"""Far enough apart that a score, added on, orders runs only within their state."""
_CUT_SHORT = Gap(
    reason="The trace outgrew the server's limit, so its later spans were not kept.",
    remedy="Export it to a file, and audit that.",
)


class Stored(Struct, frozen=True):
    """A trace as it stood when it was read."""

    trace: str
    bodies: Sequence[bytes]
    full: bool
    """It has reached the limit of size, so later spans were turned away."""


class Verdict(Struct, frozen=True, kw_only=True):
    """What the list of runs and the totals need of one audit."""

    state: str
    severity: float
    words: str
    entry: str
    """The run's line in the list, as JSON."""
    tally: Tally


def freeze(span: spans.Span) -> bytes:
    """A span as it is stored. Each repeats its run's history, so they shrink well."""
    # The standard encoder keeps half a surrogate pair, which an SDK's length limit can leave.
    return zlib.compress(json.dumps(asdict(span)).encode(), level=1)


def _thaw(body: bytes) -> spans.Span:
    return convert(json.loads(zlib.decompress(body)), spans.Span)


def judge(batch: Sequence[Stored], policy: Policy) -> list[Verdict | None]:
    """A verdict on each trace; None for one in which no agent acts."""
    reports = (_report(stored, policy, transcript=False) for stored in batch)
    return [verdict_on(report) if report else None for report in reports]


def render(stored: Stored, policy: Policy, form: Callable[[Report], bytes]) -> bytes | None:
    """The trace's full report in some form; None if no agent acts in it."""
    report = _report(stored, policy, transcript=True)
    return form(report) if report else None


def verdict_on(report: Report) -> Verdict:
    """The report, reduced to what is stored."""
    entry, tally = view.entry(report), Tally()
    tally.add(report)
    return Verdict(
        state=entry["state"],
        severity=_SEVERITY[entry["state"]] + entry["score"],
        words=entry["words"],
        entry=json.dumps(entry),
        tally=tally,
    )


def failed(trace: str, why: str) -> Report:
    """A run that could not be audited is never shown as clean."""
    gap = Gap(reason=f"It could not be audited: {why}")
    return Report(run=trace, status="cannot_tell", risk=0.5, findings=(), actions=(), gaps=(gap,))


def _report(stored: Stored, policy: Policy, *, transcript: bool) -> Report | None:
    try:
        trace = next(spans.traces(map(_thaw, stored.bodies)), None)
        report = replay(trace, policy, transcript=transcript) if trace else None
    except Exception as error:
        return failed(stored.trace, cause(error))
    if report and stored.full:
        status = "cannot_tell" if report.status == "clean" else report.status
        return replace(report, status=status, gaps=(*report.gaps, _CUT_SHORT))
    return report
