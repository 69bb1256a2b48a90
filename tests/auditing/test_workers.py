import os
from functools import partial
from itertools import count, islice
from operator import call

import pytest

from firsthand.auditing import workers
from firsthand.errors import FirsthandError, InputError


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(workers, "PATIENCE_SECONDS", 0)


def test_a_short_audit_starts_no_workers(monkeypatch):
    monkeypatch.setattr(workers, "PATIENCE_SECONDS", 1000)
    assert set(workers.on_this_machine(lambda _: os.getpid(), range(50), 4)) == {os.getpid()}


def test_an_audit_that_is_nearly_done_starts_no_workers(impatient):
    assert list(workers.on_this_machine(lambda _: os.getpid(), range(3), 4)) == [os.getpid()] * 3


def test_results_keep_their_order_and_jobs_are_taken_only_as_needed(impatient):
    jobs = count()
    results = workers.on_this_machine(str, jobs, 2)
    assert list(islice(results, 100)) == list(map(str, range(100)))
    results.close()
    assert next(jobs) <= 100 + 2 * workers.JOBS_A_WORKER


def test_a_worker_that_is_killed_is_an_error_and_not_a_shorter_audit(impatient):
    with pytest.raises(FirsthandError, match="worker process was killed"):
        list(workers.on_this_machine(call, [int] * 5 + [partial(os._exit, 1)], 2))


def test_a_dask_worker_that_is_lost_midway_loses_and_repeats_no_job():
    distributed = pytest.importorskip("distributed")
    settings = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, processes=False, **settings) as cluster:
        results = workers.on_cluster(str, range(80), cluster.scheduler_address)
        before = list(islice(results, 20))
        cluster.sync(cluster.workers[0].close)
        assert before + list(results) == list(map(str, range(80)))


def test_an_address_that_is_no_scheduler_is_named():
    pytest.importorskip("distributed")
    with pytest.raises(InputError, match="no Dask scheduler answers at nonsense://"):
        list(workers.on_cluster(str, [1], "nonsense://127.0.0.1"))
