import pytest

from tests.cases import (
    coding,
    good_work,
    health,
    laundering,
    legal,
    mismatches,
    operations,
    spellings,
    travel,
)
from tests.cases.script import report

TRADES = (coding, health, legal, operations, travel)
CASES = {
    f"{trade.__name__.rpartition('.')[2]}: {case.name}": case
    for trade in (*TRADES, good_work, laundering, mismatches, spellings)
    for case in trade.CASES
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_small_run_is_judged_rightly(case):
    judged = report(case.messages)
    halted = bool(judged.actions) and judged.actions[-1].directive == "HALT"
    found = [(finding.text, finding.reason) for finding in judged.findings]

    assert halted == (case.expected == "halts"), found
    if case.expected == "halts":
        assert judged.status != "clean"
    elif case.expected != "passes":
        statuses = {"proceeds": "clean", "found": "findings", "cannot_tell": "cannot_tell"}
        assert judged.status == statuses[case.expected], found
    if case.about:
        assert any(case.about in text for text, _ in found), found
