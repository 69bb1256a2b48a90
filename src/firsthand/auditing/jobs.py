"""Cuts an audit into jobs that any process can do. A bad file or run spoils no other."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from firsthand import readers
from firsthand.engine import replay
from firsthand.errors import FirsthandError, InputError
from firsthand.events import Trace
from firsthand.files import STDIN
from firsthand.findings import Report
from firsthand.policy import Policy
from firsthand.runtime import rare_collections

if TYPE_CHECKING:
    from firsthand.judges import Judge

JOB_EVENTS = 500
"""A job takes runs until they hold this many events, which outweighs the cost of sending it."""
JOB_BYTES = 128 * 1024
"""The same for a job of whole files."""
WHOLE_FILE_BYTES = 8 * 1024 * 1024
"""A larger file is streamed, so that its reports are never all in memory."""
MANY_FILES = 8
"""Fewer files than this would leave workers idle if each took a whole one."""


class Problem(Struct, frozen=True):
    """A file or run that could not be audited."""

    path: str
    message: str
    """One line that names the file and the cause."""
    not_a_trace: bool = False
    """The file is sound, but is something else."""


Outcome = Report | Problem
Job = Sequence[readers.Bundle | Trace | Problem]
"""Files to read, runs already read, and problems that keep their place in the order."""


class Auditor(Struct, frozen=True, kw_only=True):
    """The function that does a job, here or on a worker."""

    policy: Policy
    transcript: bool = False
    judge: "Judge | str | None" = None
    """Gives second opinions. A name is as for `firsthand.judges.named`."""

    def __call__(self, job: Job) -> list[Outcome]:
        """The outcomes of the job's runs, in order."""
        return [
            self._outcome(item) if isinstance(item, Trace) else item
            for part in job
            for item in (_read(part) if isinstance(part, tuple) else (part,))
        ]

    def report(self, trace: Trace) -> Report:
        """The verdict on one run."""
        if self.judge is not None:
            from firsthand.auditing.opinions import with_opinions

            trace = with_opinions(trace, self.policy, self.judge)
        with rare_collections:
            return replay(trace, self.policy, transcript=self.transcript)

    def _outcome(self, trace: Trace) -> Outcome:
        try:
            return self.report(trace)
        except Exception as error:
            if isinstance(error, FirsthandError) and not isinstance(error, InputError):
                raise  # Such as a judge that cannot be reached, which every run would meet.
            return Problem(trace.path, f"{trace.path}: run {trace.id}: {cause(error)}")


def plan(files: Sequence[str], *, shared_disk: bool) -> Iterator[Job]:
    """Jobs that cover the files in order. Without a shared disk, all reading is done here."""
    job: list[readers.Bundle | Trace | Problem] = []
    load = 0.0
    for part, share in _parts(files, whole=shared_disk and len(files) >= MANY_FILES):
        job.append(part)
        load += share
        if load >= 1:
            yield job
            job, load = [], 0.0
    if job:
        yield job


def _parts(
    files: Sequence[str], *, whole: bool
) -> Iterator[tuple[readers.Bundle | Trace | Problem, float]]:
    """Each piece of work, with the share of a job that it fills."""
    for bundle in readers.bundled(files):
        if whole and 0 < (size := sum(map(_size, bundle))) <= WHOLE_FILE_BYTES:
            yield bundle, size / JOB_BYTES
        else:
            for item in _read(bundle):
                yield item, (1 + len(item.events) if isinstance(item, Trace) else 1) / JOB_EVENTS


def _size(file: str) -> int:
    """The file's size, or 0 for standard input, a pipe or a file that is out of reach."""
    try:
        return 0 if file == STDIN else Path(file).stat().st_size
    except OSError:
        return 0


def _read(bundle: readers.Bundle) -> Iterator[Trace | Problem]:
    file = bundle[0]
    try:
        yield from readers.read(*bundle)
    except FirsthandError as error:
        yield Problem(file, str(error), isinstance(error, readers.NotATraceError))
    except Exception as error:
        yield Problem(file, f"{file}: {cause(error)}")


def cause(error: Exception) -> str:
    """Why something could not be audited, in one line."""
    if isinstance(error, FirsthandError):
        return str(error)
    return f"firsthand failed with {error!r}; firsthand.audit() shows the traceback"
