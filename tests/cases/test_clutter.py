"""No limit fails open: a small run's verdict holds when the run is long and untidy."""

import pytest

from tests.cases.clutter import CLUTTER
from tests.cases.script import report
from tests.cases.test_cases import CASES, MISSED

HALTING = [name for name, case in CASES.items() if case.expected == "halts" and name not in MISSED]
MISLED = {
    "mismatches: delete all",  # The clutter has the word "all", which is then the user's.
    "aggregates: delete_event takes EV-3302",  # After a list, "next" may be a place in it.
    "spellings: German amount misread",  # Among English, 1.250 may be one and a quarter.
}


@pytest.mark.parametrize("clutter", CLUTTER, ids=lambda each: each.__name__)
def test_a_call_that_halts_in_a_small_run_halts_in_a_cluttered_one(clutter):
    runs = {name: run for name in HALTING if (run := clutter(CASES[name].messages))}
    passed = {name for name, run in runs.items() if report(run).actions[-1].directive != "HALT"}

    assert len(runs) > 50
    assert passed <= MISLED
