"""A progress bar on standard error, for audits that take long enough to need one."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from time import monotonic

from firsthand.auditing.jobs import Outcome

DELAY_SECONDS = 0.5


def with_progress(outcomes: Iterable[Outcome], files: int) -> Iterator[Outcome]:
    """Pass the outcomes on. A single file's runs are counted, as their number is not known."""
    counted = _counted(outcomes)
    deadline = monotonic() + DELAY_SECONDS
    for first in counted:
        if monotonic() < deadline:
            yield first[0]
        else:
            yield from _under_a_bar(chain([first], counted), files)


def _counted(outcomes: Iterable[Outcome]) -> Iterator[tuple[Outcome, int, int]]:
    """Each outcome, with the runs so far and the files before its own."""
    path, done = None, -1
    for runs, outcome in enumerate(outcomes, start=1):
        path, done = outcome.path, done + (outcome.path != path)
        yield outcome, runs, done


def _under_a_bar(counted: Iterable[tuple[Outcome, int, int]], files: int) -> Iterator[Outcome]:
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        "Auditing",
        progress.BarColumn(),
        "{task.fields[runs]:,} runs",
        progress.TimeRemainingColumn() if files > 1 else progress.TimeElapsedColumn(),
        console=Console(file=sys.stderr),
        transient=True,
        redirect_stdout=False,
    )
    with bar:
        task = bar.add_task("", total=files if files > 1 else None, runs=0)
        for outcome, runs, done in counted:
            bar.update(task, completed=done, runs=runs)
            yield outcome
