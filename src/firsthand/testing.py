"""An assertion for agents' test suites."""

import io
import os

from firsthand.auditing import audit
from firsthand.findings import Report
from firsthand.policy import Policy
from firsthand.reports import text
from firsthand.reports.baseline import Baseline
from firsthand.reports.failing import FailOn, failure


def assert_firsthand(
    *sources: object,
    policy: Policy | str | os.PathLike[str] | None = None,
    fail_on: FailOn = "any",
    baseline: str | os.PathLike[str] | None = None,
) -> list[Report]:
    """Audit the sources, and fail with the chain of each claim that nobody saw.

    A source is anything that `firsthand.audit` takes, or a report. `fail_on` and `baseline` are
    as on the command line. Returns the reports, for further assertions.
    """
    __tracebackhide__ = True  # pytest then points at the caller's line.
    reports = [source for source in sources if isinstance(source, Report)]
    traces = [source for source in sources if not isinstance(source, Report)]
    if traces or not reports:
        reports += audit(*traces, policy=policy)
    if baseline is not None:
        reports = list(map(Baseline.load(os.fspath(baseline)).apply, reports))
    if failed := [report for report in reports if failure(report, fail_on)]:
        told = io.StringIO()
        text.write(failed, told, everything=True)
        raise AssertionError(f"not everything was seen firsthand\n\n{told.getvalue()}")
    return reports
