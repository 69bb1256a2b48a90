"""Does jobs on every core, or on a Dask cluster, and gives their results in the jobs' order."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from time import monotonic
from typing import TYPE_CHECKING, Protocol, TypeVar

from firsthand.errors import FirsthandError, InputError, MissingExtraError

if TYPE_CHECKING:
    from concurrent.futures import Executor

PATIENCE_SECONDS = 1.0
"""An audit that ends sooner starts no workers."""
JOBS_A_WORKER = 8
"""Jobs are sent only this far ahead of the results, which keeps memory flat."""
CONNECT_SECONDS = 10

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")
_Result_co = TypeVar("_Result_co", covariant=True)


class _Pending(Protocol[_Result_co]):
    def result(self) -> _Result_co: ...


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def on_this_machine(
    work: Callable[[_Job], _Result], jobs: Iterable[_Job], workers: int
) -> Iterator[_Result]:
    """Work in this process at first, and in `workers` others once the audit proves long."""
    remaining = iter(jobs)
    yield from map(work, islice(remaining, 1))  # The first pays for loading, so it is not timed.
    deadline = monotonic() + PATIENCE_SECONDS
    for done, job in enumerate(remaining, start=1):
        yield work(job)
        if workers > 1 and monotonic() >= deadline:
            # Workers take about as long to start, so they gain only if twice as much is left.
            ahead = list(islice(remaining, 2 * done))
            if len(ahead) < 2 * done:
                yield from map(work, ahead)
            else:
                yield from _in_processes(work, chain(ahead, remaining), workers)


def _in_processes(
    work: Callable[[_Job], _Result], jobs: Iterator[_Job], workers: int
) -> Iterator[_Result]:
    from concurrent.futures.process import BrokenProcessPool

    pool = process_pool(workers)
    try:
        yield from _in_order(lambda job: pool.submit(work, job), jobs, lambda: workers)
    except BrokenProcessPool as error:
        raise FirsthandError(
            "a worker process was killed, perhaps for want of memory; try fewer --workers"
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def process_pool(workers: int) -> "Executor":
    """Worker processes that end when this one does, however it ends."""
    from concurrent.futures.process import ProcessPoolExecutor
    from multiprocessing import get_context

    # Forking is unsafe once a thread runs, as the progress bar's does.
    return ProcessPoolExecutor(workers, get_context("spawn"), _prepare_worker)


def _prepare_worker() -> None:
    from multiprocessing import parent_process
    from threading import Thread

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=follow_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for everyone.
    # Each core has a worker already, so NumPy's own threads would only compete.
    os.environ.setdefault("OMP_NUM_THREADS", "1")


def on_cluster(
    work: Callable[[_Job], _Result], jobs: Iterable[_Job], scheduler: str
) -> Iterator[_Result]:
    """Work on a Dask cluster. Jobs are pure, so Dask can redo those of a worker that dies."""
    try:
        from distributed import Client, KilledWorker
        from distributed.client import FutureCancelledError
    except ImportError as error:
        raise MissingExtraError("--scheduler", "dask") from error

    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {scheduler}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=6 * CONNECT_SECONDS)
            yield from _in_order(
                # Inside a partial, the job is one opaque value that Dask does not search.
                lambda job: client.submit(partial(work, job), pure=False),
                jobs,
                lambda: max(1, len(client.nthreads())),
            )
        except (KilledWorker, FutureCancelledError, OSError) as error:
            raise FirsthandError(f"the Dask cluster at {scheduler} failed: {error}") from error


def _in_order(
    submit: Callable[[_Job], _Pending[_Result]], jobs: Iterable[_Job], workers: Callable[[], int]
) -> Iterator[_Result]:
    pending: deque[_Pending[_Result]] = deque()
    for job in jobs:
        pending.append(submit(job))
        while len(pending) >= JOBS_A_WORKER * workers():
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
