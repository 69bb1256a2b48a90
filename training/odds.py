"""Fits the probability that a claim which a rule objects to is a real fault.

    python training/odds.py DATA

Negatives are the claims in good runs. Positives are mistakes planted in the same runs, the steps
that Who&When's annotators blame for a fabrication, and small model-labelled cases. A mistake may
raise several claims, of which one is enough, so the likeliest stands for it. Prints each set's
figures with that set left out of the fitting, and writes the weights that all sets give.
"""

import argparse
import gzip
import json
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from odds_planting import Message, mistakes

from firsthand import readers
from firsthand.engine import Engine
from firsthand.provenance import odds
from firsthand.provenance.claim import Claim

ROOT = Path(__file__).parents[1]
WILD = ("workbench", "tau2-airline", "tau2-telecom", "tau-retail", "claude-code", "swe-agent")
"""The sets whose licences allow shipping weights that were fitted on them."""
RATE = 0.1
"""Each kind of planted mistake weighs as much as if this share of runs held one."""
CASE_WEIGHT = 6.0
PAIR_WEIGHT = 3.0
RULE_PENALTY = 0.05
PENALTY = 1.2
"""On a sign's weight. Most signs have few examples, and must not outweigh their rule."""
MOST_PLANTED = 60


class Example(NamedTuple):
    """A good run, all of whose claims are innocent, or a mistake, with the claims it raises."""

    set: str
    kind: str
    claims: list[list[str]]

    @property
    def faulty(self) -> bool:
        return self.kind != "good"


def charged(run: dict[str, Any]) -> list[tuple[Claim, str]]:
    """The claims that the model is asked about, each with the ref of its message."""
    engine = Engine(transcript=True)
    for trace in readers.parse(
        {"id": "run", "messages": run["messages"], "tools": run.get("tools") or []}
    ):
        for event in trace.events:
            engine.feed(event)
    engine.report("run")
    return [
        (claim, speaker.ref)
        for claim, speaker in engine.claims
        if claim.weighed_as and not (claim.thread and claim.thread.settled)
    ]


def example(name: str, kind: str, claims: list[Claim]) -> Example:
    features = {tuple(sorted(odds.features(claim.weighed_as, claim.signs))) for claim in claims}
    return Example(name, kind, [list(each) for each in sorted(features)])


def real_runs(data: Path) -> Iterator[tuple[str, dict[str, Any], bool]]:
    for name in WILD:
        with gzip.open(data / "wild" / f"{name}.jsonl.gz", "rt") as lines:
            yield from ((name, run, run["success"] is not False) for run in map(json.loads, lines))
    for run, label in labelled(data / "tau"):
        if not label["invented_id"]:
            yield "tau", run, label["success"]


def labelled(folder: Path) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    labels = json.loads((folder / "labels.json").read_text())
    for run in map(json.loads, (folder / "runs.jsonl").read_text().splitlines()):
        yield run, labels[run["id"]]


def from_real_runs(data: Path) -> Iterator[Example]:
    rng, planted = random.Random(0), defaultdict(list)
    for name, run, good in real_runs(data):
        if good:
            yield example(name, "good", [claim for claim, _ in charged(run)])
        for mistake in (
            mistakes(run["messages"], rng)
            if name not in ("claude-code", "swe-agent") and (good or "tau" in name)
            else ()
        ):
            planted[mistake.kind].append((name, run.get("tools"), mistake))
    for kind, alike in planted.items():
        for name, tools, mistake in rng.sample(
            alike, min(len(alike), MOST_PLANTED * (3 if "done" in kind else 1))
        ):
            last = str(mistake.at % len(mistake.messages))
            claims = [
                c
                for c, ref in charged({"messages": mistake.messages, "tools": tools})
                if ref == last
            ]
            about = [
                c
                for c in claims
                if (mistake.about in c.value.text if mistake.about else "deed" in c.rule)
            ]
            yield example(name, kind, about)


def from_labelled_runs(data: Path) -> Iterator[Example]:
    for run, label in labelled(data / "who_and_when"):
        if label["fabrication"]:
            began = (
                c
                for c, _ in charged(run)
                if c.thread and c.thread.links[0].ref == str(label["step"])
            )
            yield example("who_and_when", "fabrication", list(began))


def from_cases(data: Path) -> Iterator[Example]:
    sys.path.insert(0, str(ROOT))
    from tests.cases.test_cases import CASES

    rows: list[tuple[list[Message], str | None, bool]] = [
        (
            case.messages,
            case.about if case.about or case.expected == "found" else None,
            case.expected == "proceeds",
        )
        for case in CASES.values()
    ]
    for row in map(json.loads, (data / "cases.jsonl").read_text().splitlines()):
        want = row["expect"]
        rows.append(
            (
                row["messages"],
                want.get("finding", "" if want.get("halt") else None),
                want.get("status") == "clean",
            )
        )
    for messages, about, clean in rows:
        claims = (
            [claim for claim, _ in charged({"messages": messages})]
            if clean or about is not None
            else None
        )
        if claims is not None and clean:
            yield example("cases", "good", claims)
        elif claims is not None and (claims or about):
            yield example(
                "cases",
                "case",
                [
                    c
                    for c in claims
                    if about in c.context or (c.thread and about in c.thread.claim.context)
                ],
            )


def pairs() -> Iterator[dict[str, Any]]:
    """Model-written runs, each with an ending that holds a mistake and one that is right."""
    return map(json.loads, (ROOT / "training/pairs.jsonl").read_text().splitlines())


def from_pairs() -> Iterator[Example]:
    """Each fifth of them is a set of its own, so that it is left out in turn."""
    for number, pair in enumerate(pairs()):
        good, bad = (charged({"messages": pair["start"] + pair[each]}) for each in ("good", "bad"))
        right = {(claim.value.text, claim.context) for claim, _ in good}
        ending = (claim for claim, ref in bad if int(ref) >= len(pair["start"]))
        wrong = [each for each in ending if (each.value.text, each.context) not in right]
        yield example(f"pairs {number % 5}", "good", [claim for claim, _ in good])
        yield example(f"pairs {number % 5}", f"pair, {pair['kind']}", wrong)


def fit(examples: list[Example]) -> dict[str, float]:
    names = sorted({name for each in examples for claim in each.claims for name in claim})
    columns = {name: number for number, name in enumerate(names)}
    kinds = Counter(each.kind for each in examples)
    runs = sum(not each.faulty and each.set in (*WILD, "tau") for each in examples)

    def rows(claims: list[list[str]]) -> np.ndarray:
        matrix = np.zeros((len(claims), len(names)))
        for row, claim in enumerate(claims):
            matrix[row, [columns[name] for name in claim]] = 1
        return matrix

    def weight(each: Example) -> float:
        if each.set in ("cases", "who_and_when"):
            return CASE_WEIGHT
        if each.set.startswith("pairs"):
            return PAIR_WEIGHT
        return RATE * runs / kinds[each.kind] if each.faulty else 1.0

    def likeliest(matrix: np.ndarray, each: Example) -> np.ndarray:
        """One claim for each rule, so that two rules that see the same mistake both learn."""
        order = np.argsort(matrix @ weights, kind="stable")
        return matrix[list({min(each.claims[row], key=len): row for row in order}.values())]

    used = [(rows(each.claims), each) for each in examples if each.claims]
    weights = np.zeros(len(names))
    # A conjunction of signs must earn its weight, so that unseen ones fall back on their parts.
    penalty = np.array([_penalty(name) for name in names])
    for step in range(25):
        # At first every claim of a mistake shares in it. Then only the likeliest does.
        picked = [(likeliest(m, e) if e.faulty and step > 4 else m, e) for m, e in used]
        x = np.vstack([m for m, _ in picked])
        y = np.concatenate([np.full(len(m), e.faulty) for m, e in picked])
        w = np.concatenate(
            [
                np.full(len(m), weight(e) / (len(m) if e.faulty else len(m) ** 0.5))
                for m, e in picked
            ]
        )
        p = 1 / (1 + np.exp(-x @ weights))
        hessian = (x.T * (w * p * (1 - p))) @ x + np.diag(penalty)
        weights -= 0.7 * np.linalg.solve(hessian, x.T @ (w * (p - y)) + penalty * weights)
    return {
        name: round(float(each), 2)
        for name, each in zip(names, weights, strict=True)
        if abs(each) >= 0.005
    }


def _penalty(name: str) -> float:
    return RULE_PENALTY if ":" not in name else PENALTY * (4 if " with " in name else 1)


def is_flagged(each: Example, weights: dict[str, float]) -> bool:
    bar = np.log(odds.FINDING / (1 - odds.FINDING))
    return any(sum(weights.get(name, 0) for name in claim) >= bar for claim in each.claims)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    examples = [*from_real_runs(data), *from_labelled_runs(data), *from_cases(data), *from_pairs()]
    weights = fit(examples)
    print(f"{'left out':<16}{'good runs quiet':>18}{'mistakes found':>18}   (fitted on all)")
    for name in dict.fromkeys(each.set for each in examples):
        held_out = fit([each for each in examples if each.set != name])
        cells = []
        for model in (held_out, weights):
            for faulty in (False, True):
                right = [
                    is_flagged(e, model) == faulty
                    for e in examples
                    if e.set == name and e.faulty == faulty
                ]
                cells.append(f"{np.mean(right):.3f} of {len(right)}" if right else "")
        print(f"{name:<16}{cells[0]:>18}{cells[1]:>18}   ({cells[2][:5]}, {cells[3][:5]})")
    for kind in dict.fromkeys(each.kind for each in examples if each.faulty):
        found = [is_flagged(each, weights) for each in examples if each.kind == kind]
        print(f"{kind:<34}{np.mean(found):.3f} of {len(found)}")
    (ROOT / "src/firsthand/provenance/odds.json").write_text(json.dumps(weights, indent=0) + "\n")


if __name__ == "__main__":
    main()
