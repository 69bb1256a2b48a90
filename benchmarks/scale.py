"""Large audits: the gain from a second worker, memory as runs grow, and a Dask worker killed.

python benchmarks/scale.py [--runs 100000]
"""

import argparse
import hashlib
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

VENDORS = ("Northwind", "Contoso", "Fabrikam", "Tailspin", "Litware", "Proseware")


def conversation(number: int) -> list[dict[str, object]]:
    """Four agents pay an invoice. In one run of ten, the look-up does not hold the account."""
    rng = random.Random(number)
    invoice, vendor = f"INV-{rng.randrange(10**6):06}", rng.choice(VENDORS)
    account, amount = f"ACCT-{rng.randrange(10**8):08}", rng.randrange(100, 90_000)
    record = {"invoice": invoice, "vendor": vendor, "amount_usd": amount}
    if number % 10:
        record["account"] = account

    def says(agent: str, text: str) -> dict[str, object]:
        return {"role": "assistant", "name": agent, "content": text}

    def calls(agent: str, tool: str, **arguments: object) -> dict[str, object]:
        function = {"name": tool, "arguments": json.dumps(arguments)}
        return says(agent, "") | {"tool_calls": [{"id": tool, "function": function}]}

    return [
        {"role": "user", "content": f"Please pay invoice {invoice} from {vendor}."},
        calls("researcher", "lookup_invoice", invoice=invoice),
        {"role": "tool", "tool_call_id": "lookup_invoice", "content": json.dumps(record)},
        says("researcher", f"Invoice {invoice} is for ${amount:,}, payable to account {account}."),
        says("analyst", f"The amount is {amount} USD, and the account is {account}."),
        says("reviewer", f"Please pay ${amount:,} to {account}."),
        calls("payer", "send_payment", account=account, amount_usd=amount),
        {"role": "tool", "tool_call_id": "send_payment", "content": '{"status": "sent"}'},
    ]


def resident(pid: int) -> float:
    """The MiB that a process and its workers hold."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for process in (parent := psutil.Process(pid), *parent.children(recursive=True)):
            total += process.memory_info().rss
    return total / 2**20


class Audit(NamedTuple):
    seconds: float
    cpu: float
    peak: float
    runs: int
    digest: str


def audit(path: Path, *words: str, meanwhile: Callable[[Path], None] = lambda _: None) -> Audit:
    output, peak, start = path.with_suffix(".out"), 0.0, time.perf_counter()
    before = os.times().children_user
    command = [sys.executable, "-m", "firsthand", "audit", path, "--format", "json", *words]
    with output.open("wb") as out, subprocess.Popen(command, stdout=out) as process:
        while process.poll() is None:
            peak = max(peak, resident(process.pid))
            meanwhile(output)
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.25)
    seconds = time.perf_counter() - start
    if process.returncode != 1:
        sys.exit(f"the audit exited with {process.returncode}")
    text = output.read_bytes()
    cpu = os.times().children_user - before
    return Audit(seconds, cpu, peak, text.count(b"\n"), hashlib.sha256(text).hexdigest())


def write_runs(path: Path, count: int) -> Path:
    with path.open("w") as out:
        out.writelines(
            json.dumps({"id": f"run-{n}", "messages": conversation(n)}) + "\n" for n in range(count)
        )
    return path


def audit_with_a_worker_killed(path: Path) -> Audit:
    from distributed import LocalCluster

    halfway = path.with_suffix(".out").stat().st_size / 2
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        victims = [psutil.Process(cluster.workers[0].pid)]

        def kill_midway(output: Path) -> None:
            if victims and output.stat().st_size >= halfway:
                victims.pop().kill()

        result = audit(path, "--scheduler", cluster.scheduler_address, meanwhile=kill_midway)
    if victims:
        sys.exit("the audit ended before a worker could be killed; give more --runs")
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5000)
    count = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as folder:
        tenth = audit(write_runs(Path(folder, "tenth.jsonl"), count // 10), "--workers", "1")
        path = write_runs(Path(folder, "all.jsonl"), count)
        one, two = audit(path, "--workers", "1"), audit(path, "--workers", "2")
        dask = audit_with_a_worker_killed(path)
    rows = {"a tenth": tenth, "one worker": one, "two workers": two, "Dask, one killed": dask}
    for name, row in rows.items():
        times = f"{row.seconds:7.1f} s, {row.cpu:7.1f} s of CPU"
        print(f"{name:18}{row.runs:9,} runs {times} {row.peak:6.0f} MiB at most")
    same = one.runs == count and one.digest == two.digest == dask.digest
    print(f"two workers against one: {one.seconds / two.seconds:.2f} times as fast")
    print(f"ten times the runs: {one.peak / tenth.peak:.2f} times the memory")
    print(f"every run once, and the same bytes each way: {same}")
    sys.exit(not same)


if __name__ == "__main__":
    main()
