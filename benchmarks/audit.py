"""Whether an audit's time and memory follow the size of the trace, and its cost over parsing.

python benchmarks/audit.py             # generated traces at 1, 10 and 100 times a usual size
python benchmarks/audit.py --data DIR  # also DIR/trail against gzip and json
"""

import argparse
import gzip
import json
import random
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import firsthand

THINGS = ["pump", "valve", "boiler", "turbine", "filter", "sensor", "relay", "bearing"]
VERBS = ["inspected", "replaced", "ordered", "repaired", "shipped", "returned"]


def research(pages: int) -> list[dict[str, object]]:
    """A run that reads pages and reports on each, with an invented figure in every fifth."""
    rng = random.Random(pages)
    messages: list[dict[str, object]] = [{"role": "user", "content": "Review the plant's logs."}]
    for page in range(pages):
        lines = [
            f"The {rng.choice(THINGS)} P-{rng.randrange(10**6)} was {rng.choice(VERBS)} on "
            f"{rng.randint(1, 28)} May {rng.randint(1990, 2026)} for ${rng.randrange(10**5):,}."
            for _ in range(30)
        ]
        function = {"name": "read_page", "arguments": json.dumps({"page": page})}
        invented = "" if page % 5 else f" The next service will cost ${rng.randrange(10**6):,}."
        messages += [
            {"role": "assistant", "tool_calls": [{"id": f"c{page}", "function": function}]},
            {"role": "tool", "tool_call_id": f"c{page}", "content": " ".join(lines)},
            {"role": "assistant", "name": "scout", "content": " ".join(lines[:3]) + invented},
            {"role": "assistant", "name": "lead", "content": lines[0] + invented},
        ]
    return messages


def best_of(repeats: int, work: Callable[[], object]) -> float:
    costs = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        costs.append(time.perf_counter() - start)
    return min(costs)


def growth() -> None:
    firsthand.audit(research(5))  # loads the packaged models
    first = None
    for scale in (1, 10, 100):
        messages = research(10 * scale)
        size = len(json.dumps(messages))
        seconds = best_of(1, lambda run=messages: firsthand.audit(run))
        fresh = research(10 * scale + 1)
        tracemalloc.start()
        firsthand.audit(fresh)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        first = first or (seconds / size, peak / size)
        print(
            f"{scale:>3}x: {size / 1e6:.2f} MB in {seconds:.2f} s; for each byte, "
            f"{seconds / size / first[0]:.2f} times the time and "
            f"{peak / size / first[1]:.2f} times the memory of 1x"
        )


def trail(data: Path) -> None:
    paths = sorted((data / "trail").glob("*.json.gz"))
    parse = best_of(3, lambda: [len(json.loads(gzip.decompress(p.read_bytes()))) for p in paths])
    audit = best_of(1, lambda: firsthand.audit(*paths))  # once, so that no cache flatters it
    print(f"TRAIL: audit {audit:.2f} s, gzip and json {parse:.2f} s, {audit / parse:.1f} times")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    options = parser.parse_args()
    growth()
    if options.data:
        trail(options.data)
