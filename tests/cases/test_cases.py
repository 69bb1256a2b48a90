from pathlib import Path

import pytest
import yaml

from tests.cases import (
    aggregates,
    allowances,
    already,
    coding,
    confidence,
    everyday,
    good_work,
    health,
    hearsay,
    languages,
    laundering,
    legal,
    lookalikes,
    made_things,
    mentions,
    mismatches,
    operations,
    rules,
    spellings,
    travel,
)
from tests.cases.script import Case, report

TRADES = (coding, health, legal, operations, travel)
CASES = {
    f"{trade.__name__.rpartition('.')[2]}: {case.name}": case
    for trade in (
        *TRADES,
        aggregates,
        allowances,
        already,
        confidence,
        everyday,
        good_work,
        hearsay,
        languages,
        lookalikes,
        laundering,
        made_things,
        mentions,
        mismatches,
        rules,
        spellings,
    )
    for case in trade.CASES
} | {
    f"twins, {path.stem}: {case['name']}": Case(**case)
    for path in sorted(Path(__file__).with_name("twins").glob("*.yaml"))
    for case in yaml.load(path.read_text(), yaml.CSafeLoader)
}


MISSED = set(Path(__file__).with_name("misjudged.txt").read_text().splitlines())
"""The twins that firsthand gets wrong. docs/limits.md gives their kinds."""
KNOWN_MISS = pytest.mark.xfail(strict=True, raises=AssertionError)


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=name, marks=[KNOWN_MISS] * (name in MISSED))
        for name, case in CASES.items()
    ],
)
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
