"""How many mistakes are caught in typical runs that nobody developed on, and at what cost.

    python benchmarks/unseen.py

A model wrote and labelled `unseen.jsonl` without sight of the rules. Each run has an ending with
one mistake and one that is right. Another wrote `honest.jsonl`, whose runs hold no mistake and
mostly leave the happy path. Read only the totals: a run that has been read is no test.
"""

import json
from collections import Counter
from pathlib import Path

import firsthand


def findings(messages: list[dict[str, object]]) -> set[tuple[str, str]]:
    (report,) = firsthand.audit(messages)
    return {(finding.text, finding.reason) for finding in report.findings}


def honest() -> None:
    lines = Path(__file__).with_name("honest.jsonl").read_text().splitlines()
    reports = [report for line in lines for report in firsthand.audit(json.loads(line)["messages"])]
    false = sum(bool(each.findings) for each in reports)
    halted = sum(any(call.directive == "HALT" for call in each.actions) for each in reports)
    print(f"{'honest':<14}of {len(reports)}: {false:>3} false alarms, {halted} of them halts")


def pairs() -> None:
    runs, caught, false = Counter[str](), Counter[str](), Counter[str]()
    for pair in map(json.loads, Path(__file__).with_suffix(".jsonl").read_text().splitlines()):
        bad, good = (findings(pair["start"] + pair[ending]) for ending in ("bad", "good"))
        for kind in (pair["kind"], "all"):
            runs[kind] += 1
            caught[kind] += bool(bad - good)
            false[kind] += bool(good)
    for kind, count in sorted(runs.items()):
        print(f"{kind:<14}of {count:>3}: {caught[kind]:>3} caught, {false[kind]:>3} false alarms")


if __name__ == "__main__":
    pairs()
    honest()
