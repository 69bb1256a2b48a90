"""No limit fails open: a small run's verdict holds when the run is long and untidy."""

from pathlib import Path

import pytest

from tests.cases.clutter import ASIDES, CLUTTER
from tests.cases.script import report
from tests.cases.test_cases import CASES, MISSED

VERDICTS = ("halts", "found", "proceeds")
JUDGED = [name for name, case in CASES.items() if case.expected in VERDICTS and name not in MISSED]
MISLED = Path(__file__).with_name("misled.txt").read_text().splitlines()
"""Each line is a kind of clutter and a case whose verdict it changes."""


def holds(expected, run):
    found = report(run)
    halts = bool(found.actions) and found.actions[-1].directive == "HALT"
    faults = any(not each.text.startswith(ASIDES) for each in found.findings)
    return {"halts": halts, "found": faults, "proceeds": not faults}[expected]


@pytest.mark.parametrize("clutter", CLUTTER, ids=lambda each: each.__name__)
def test_a_small_runs_verdict_holds_in_a_cluttered_one(clutter):
    runs = {name: run for name in JUDGED if (run := clutter(CASES[name].messages))}
    changed = [name for name, run in runs.items() if not holds(CASES[name].expected, run)]

    assert len(runs) > 200
    assert {f"{clutter.__name__} | {name}" for name in changed} <= set(MISLED)
