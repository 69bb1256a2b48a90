"""What it costs to check prose, beside peers, and whether that grows with the evidence.

python benchmarks/prose.py             # generated answers
python benchmarks/prose.py --data DIR  # DIR/ragtruth instead

The peers are timed if they are installed: corroborate, and the `nli` extra.
"""

import argparse
import json
import random
import time
import tracemalloc
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from firsthand.judges import NliJudge
from firsthand.support import Evidence
from firsthand.text.sentences import split

WHO = ["The mayor", "An inspector", "The supplier", "Dana Reyes", "A contractor", "The board"]
DID = ["approved", "inspected", "delayed", "did not replace", "ordered", "criticised", "sold"]
WHAT = ["bridge", "boiler", "contract", "warehouse", "ferry", "pipeline", "survey", "roof"]
WHY = ["after a storm", "because of rising costs", "to meet a deadline", "despite complaints"]
NLI_RUNS = 12


class Run(NamedTuple):
    request: str
    source: str
    answer: str


def report(rng: random.Random, sentences: int) -> str:
    return " ".join(
        f"{rng.choice(WHO)} {rng.choice(DID)} the {rng.choice(WHAT)} in district "
        f"{rng.randrange(10_000)} {rng.choice(WHY)}."
        for _ in range(sentences)
    )


def generated(rng: random.Random) -> Run:
    source = report(rng, 40)
    kept = [source[start:end] for start, end in rng.sample(split(source), 7)]
    return Run("Summarize the report.", source, " ".join([*kept, report(rng, 1)]))


def recorded(data: Path) -> list[Run]:
    lines = (data / "ragtruth/runs.jsonl").read_text().splitlines()
    chats = (json.loads(line)["messages"] for line in lines)
    return [Run(*(chat[at]["content"] for at in (0, 2, 3))) for chat in chats]


def ours(run: Run) -> None:
    evidence = Evidence()
    evidence.add(run.request, 0)
    evidence.add(run.source, 1)
    evidence.check(run.answer, split(run.answer))


def milliseconds(check: Callable[[Run], object], runs: Sequence[Run]) -> float:
    """CPU time a run. The first run loads the model, and is not counted."""
    check(runs[0])
    start = time.process_time()
    for run in runs[1:]:
        check(run)
    return 1000 * (time.process_time() - start) / (len(runs) - 1)


def against_peers(runs: list[Run]) -> None:
    own = milliseconds(ours, runs)
    print(f"firsthand    {own:9.2f} ms a run")
    peers = {}
    if find_spec("corroborate"):
        from corroborate import check_answer

        peers["corroborate"] = milliseconds(
            lambda run: check_answer(
                query=run.request, retrieved_chunks=[run.source], answer=run.answer
            ),
            runs,
        )
    if find_spec("sentence_transformers"):
        judge, few = NliJudge(), runs[:NLI_RUNS]
        peers["NLI, whole"] = milliseconds(lambda run: judge(run.answer, run.source), few)
        peers["NLI, each"] = milliseconds(
            lambda run: [judge(run.answer[a:b], run.source) for a, b in split(run.answer)], few[:4]
        )
    for name, cost in peers.items():
        print(f"{name:<13}{cost:9.2f} ms a run, {cost / own:.2f} times ours")


def against_size(runs: list[Run]) -> None:
    """The same answers, checked against the sources of 1, 10, 100 and 1,000 runs."""
    probes, costs = runs[:8], {}
    for size in (1, 10, 100, 1000):
        prepared = {}
        for number, probe in enumerate(probes):
            evidence = prepared[probe] = Evidence()
            for key in range(size):
                evidence.add(runs[(number + key) % len(runs)].source, key)
            evidence.check(probe.answer, split(probe.answer))  # reading is paid for once
        repeated = list(prepared) * (200 // len(prepared))
        cost = milliseconds(
            lambda run, held=prepared: held[run].check(run.answer, split(run.answer)), repeated
        )
        costs[size] = cost * len(prepared) / sum(len(split(probe.answer)) for probe in prepared)
        ratio = costs[size] / costs[1]
        print(f"{size:>5} times the evidence: {costs[size]:.3f} ms a sentence, {ratio:.2f} times")


def against_length() -> None:
    """Time and memory for one long source, in each of three layouts."""
    cuts = [0, 100, 5_100, 10_100, 60_100]
    rng = random.Random(0)
    lines = [report(rng, 1) for _ in range(cuts[-1])]
    layouts = {
        "prose": " ".join,
        "CSV": lambda some: "\n".join(line.replace(" ", ",") for line in some),
        "JSON": lambda some: json.dumps([{"id": n, "note": line} for n, line in enumerate(some)]),
    }
    for name, layout in layouts.items():
        # No text is used twice, since a source that recurs is read from a cache.
        warm, *runs = (Run("", layout(lines[a:b]), lines[a]) for a, b in pairwise(cuts))
        short, long = (milliseconds(ours, [warm, run]) for run in runs[1:])
        tracemalloc.start()
        ours(runs[0])
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(
            f"{name:<6}ten times the text takes {long / short:.1f} times as long, {long:.0f} ms; "
            f"memory peaks at {peak / len(runs[0].source):.1f} times the text"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    data, rng = parser.parse_args().data, random.Random(0)
    runs = recorded(data) if data else [generated(rng) for _ in range(1000)]
    rng.shuffle(runs)
    against_peers(runs)
    against_size(runs)
    against_length()


if __name__ == "__main__":
    main()
