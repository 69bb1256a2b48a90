"""No limit fails open: a small run's verdict holds when the run is long and untidy."""

import random

import pytest

from tests.cases.clutter import CLUTTER
from tests.cases.script import report
from tests.cases.test_cases import CASES, MISSED

HALTING = sorted(name for name, case in CASES.items() if case.expected == "halts")
SAMPLE = random.Random(0).sample([name for name in HALTING if name not in MISSED], 80)


@pytest.mark.parametrize("clutter", CLUTTER, ids=lambda each: each.__name__)
def test_a_call_that_halts_in_a_small_run_halts_in_a_cluttered_one(clutter):
    runs = {name: run for name in SAMPLE if (run := clutter(CASES[name].messages))}
    passed = [name for name, run in runs.items() if report(run).actions[-1].directive != "HALT"]

    assert len(runs) > 20
    assert passed == []
