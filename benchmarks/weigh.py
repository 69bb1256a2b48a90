"""Measures `weigh`: what it recovers from simulated sources, its speed, and its memory.

    python benchmarks/weigh.py [--data DIR] [--rows 10000000]

The race needs pandas and crowd-kit. With `--data` it runs on DIR/consensus/llm-mmlu-pro, and
otherwise on a simulated table of that shape.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import numpy as np

import firsthand
from firsthand.consensus.simulation import Witness, simulate
from firsthand.consensus.table import UNKNOWN, Table, estimate

HONEST = [Witness(accuracy) for accuracy in (0.55, 0.65, 0.7, 0.75, 0.8, 0.85)]
SCENARIOS = {
    "independent": HONEST,
    "10 exact copies of the worst": HONEST + [Witness(0.55, copies=0)] * 10,
    "10 copies with 5% noise": HONEST + [Witness(0.25, copies=0, fidelity=0.95)] * 10,
    "10 copies with 25% noise": HONEST + [Witness(0.25, copies=0, fidelity=0.75)] * 10,
    "two blocs of 6": HONEST + [Witness(0.5, copies=n, fidelity=0.9) for n in (0, 3)] * 5,
}
SMALL_PANELS = {
    "3 prompts, 2 good judges": (0.68, 3, 0.86, [0.85, 0.85]),
    "4 prompts, 3 good judges": (0.65, 4, 0.82, [0.8, 0.88, 0.78]),
    "7 prompts, 3 good judges": (0.62, 7, 0.8, [0.8, 0.85, 0.8]),
    "3 prompts, 1 good judge": (0.68, 3, 0.86, [0.88]),
    "3 prompts, 3 good judges": (0.68, 3, 0.86, [0.85] * 3),
    "3 loose prompts, 3 excellent": (0.68, 3, 0.7, [0.93] * 3),
    "6 independent judges": (0.5, 0, 0, [0.7, 0.7, 0.75, 0.65, 0.8, 0.72]),
}
"""A weak judge's accuracy, its prompts and how often each repeats it, then the other judges."""
SOURCES = 10_000
BLOC = 50


def recovery() -> None:
    print("scenario                        accuracy  stated  k error  credibility error  covered")
    for name, witnesses in SCENARIOS.items():
        mean = np.mean([recover(witnesses, seed) for seed in range(10)], axis=0)
        print("{:<32}{:8.3f}{:8.3f}{:9.2f}{:19.3f}{:9.0%}".format(name, *mean))


def recover(witnesses: list[Witness], seed: int) -> tuple[float, ...]:
    """Among the figures: how often the interval holds the probability that an oracle gives."""
    rows = simulate(witnesses, items=1000, values=4, seed=seed)
    found = estimate(rows.table())
    original = np.array(
        [n if each.copies is None else each.copies for n, each in enumerate(witnesses)]
    )
    backs = rows.value == found.value[rows.item]
    heard = np.zeros((len(rows.truth), len(HONEST)), bool)
    heard[rows.item[backs], original[rows.source[backs]]] = True
    real = np.bincount(rows.source, rows.value == rows.truth[rows.item]) / len(rows.truth)
    # The oracle knows each original's accuracy and ignores the copies.
    odds, own = np.ones((len(rows.truth), 4)), rows.source < len(HONEST)
    accuracy = np.array([each.accuracy for each in HONEST])[rows.source[own]]
    np.multiply.at(odds, (rows.item[own], rows.value[own]), 3 * accuracy / (1 - accuracy))
    oracle = odds[np.arange(len(odds)), found.value] / odds.sum(axis=1)
    return (
        np.mean(found.value == rows.truth),
        found.probability.mean(),
        np.abs(found.voices - heard.sum(axis=1)).mean(),
        np.abs(found.credibility - real).mean(),
        np.mean((found.low <= oracle) & (oracle.round(2) <= found.high.round(2))),
    )


def small_panels() -> None:
    print("panel                           majority  accuracy  stated  with 10 labels")
    for name, shape in SMALL_PANELS.items():
        runs = [small_panel(*shape, seed=seed) for seed in range(20)]
        print("{:<32}{:8.3f}{:10.3f}{:8.3f}{:16.3f}".format(name, *np.mean(runs, axis=0)))


def small_panel(
    weak: float, prompts: int, fidelity: float, judges: list[float], *, seed: int
) -> tuple[float, ...]:
    """Yes-or-no items. The weak judge itself is left out. The last figure omits labelled items."""
    witnesses = [Witness(weak), *[Witness(0.5, 0, fidelity)] * prompts, *map(Witness, judges)]
    rows = simulate(witnesses, items=(100, 300, 1000, 300)[seed % 4], values=2, seed=seed)
    seen = rows.source > 0
    columns = rows.item[seen], rows.source[seen] - 1, rows.value[seen]
    found = estimate(Table.of(*columns))
    unasked = np.argsort(np.argsort(-found.telling)) >= 10
    settled = estimate(Table.of(*columns, np.where(unasked, UNKNOWN, rows.truth)))
    votes = np.bincount(columns[0], columns[2]) / (len(witnesses) - 1)
    return (
        np.mean(np.where(votes == 0.5, 0.5, (votes > 0.5) == rows.truth)),
        np.mean(found.value == rows.truth),
        found.probability.mean(),
        np.mean((settled.value == rows.truth)[unasked]),
    )


def race(data: Path | None) -> None:
    import pandas as pd
    from crowdkit.aggregation import DawidSkene

    if data:
        frame = pd.read_csv(data / "consensus" / "llm-mmlu-pro" / "claims.csv.gz")
    else:
        witnesses = [Witness(accuracy, coverage=0.9) for accuracy in np.linspace(0.25, 0.7, 29)]
        rows = simulate(witnesses, items=12_000, values=10)
        frame = pd.DataFrame({"item": rows.item, "source": rows.source, "value": rows.value})
    frame.columns = ["task", "worker", "label"]
    ours = fastest(lambda: firsthand.weigh(frame))
    theirs = fastest(lambda: DawidSkene().fit_predict(frame))
    print(
        f"{len(frame):,} rows: weigh {ours:.2f} s, DawidSkene {theirs:.2f} s: {theirs / ours:.1f}x"
    )


def fastest(work: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def scale(size: int, per_item: int) -> None:
    """Run the command on a large file in which one bloc hides among the sources."""
    coverage, random = per_item / SOURCES, np.random.default_rng(0)
    witnesses = [
        Witness(each, coverage=coverage) for each in random.uniform(0.5, 0.9, SOURCES - BLOC)
    ]
    witnesses += [Witness(0.5, copies=0, fidelity=0.9)] * BLOC
    rows = simulate(witnesses, items=size // per_item, values=4)
    with tempfile.NamedTemporaryFile("w", suffix=".csv") as file:
        file.write("item,source,value\n")
        file.writelines(map("q{},s{},v{}\n".format, rows.item, rows.source, rows.value))
        file.flush()
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [
            sys.executable,
            "-m",
            "firsthand",
            "weigh",
            file.name,
            "--sources",
            "--format=json",
        ]
        sources = subprocess.run(command, stdout=subprocess.PIPE, check=True, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    gigabytes = after.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)
    print(
        f"{len(rows.item):,} rows, {SOURCES:,} sources, {per_item:,} an item: {seconds:.0f} s, "
        f"peak so far {gigabytes:.2f} GB, {sources.count('shared_errors')} copiers found of {BLOC}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--data", type=Path)
    parser.add_argument("--rows", type=int, default=1_000_000)
    options = parser.parse_args()
    recovery()
    small_panels()
    if find_spec("crowdkit"):
        race(options.data)
    else:
        print("crowd-kit is not installed, so there is no race")
    for per_item in (SOURCES, 10):
        scale(options.rows, per_item)


if __name__ == "__main__":
    main()
