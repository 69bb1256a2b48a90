"""Times the Claude Code hook, start-up included, and what the MCP proxy adds to a call.

    python benchmarks/hook.py [--calls 2000] [--repeats 7]

Each hook is a new process, run first in a new conversation and then in one that already holds
`--calls` tool calls. CPU time includes the background process's.
The proxy's part needs the `mcp` extra.
"""

import argparse
import asyncio
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import psutil

from firsthand.adapters import claude_code
from firsthand.policy import Policy

HOOK = [sys.executable, "-P", "-m", "firsthand", "hook", "claude-code"]
SERVER = [sys.executable, str(Path(__file__).parents[1] / "examples/mcp_proxy.py"), "serve"]
Fields = dict[str, object]


def use(event: str, tool: str, given: Fields, response: object = None) -> Fields:
    fields = {"tool_name": tool, "tool_input": given, "tool_response": response}
    return {"hook_event_name": event, **fields}


def bash(command: str, output: str | None = None) -> Fields:
    event = "PreToolUse" if output is None else "PostToolUse"
    return use(event, "Bash", {"command": command}, {"stdout": output})


def source(number: int) -> str:
    """A file of about 4 kB, which names things that no other does."""
    pick = random.Random(number).randrange
    return "".join(
        f"def order_{pick(10**5)}(cart):\n    return cart.total * {pick(999)} + RATE_{pick(99)}\n\n"
        for _ in range(65)
    )


def read(number: int) -> Fields:
    given: Fields = {"file_path": f"/shop/part_{number}.py"}
    return use("PostToolUse", "Read", given, {"file": {"content": source(number)}})


def work(number: int) -> Fields:
    edit: Fields = {"file_path": f"/shop/part_{number}.py", "new_string": source(-number)[:400]}
    kinds = [read(number), use("PostToolUse", "Edit", edit), bash("pytest -q", "214 passed")]
    return kinds[number % len(kinds)]


OPENING = [
    {"hook_event_name": "UserPromptSubmit", "prompt": "Delete the unattached volume."},
    bash("aws ec2 describe-volumes", '{"Volumes": [{"VolumeId": "vol-0b82f6a1c9d4"}]}'),
    bash("pytest -q", "214 passed"),
]
CASES = {
    "a read": use("PreToolUse", "Read", {"file_path": "/shop/cart.py"}),
    "its 4 kB result": read(1),
    "a local command": bash("uv run pytest -q 2>&1 | tail -5"),
    "git push": bash("git push origin HEAD"),
    "a sourced deletion": bash("aws ec2 delete-volume --volume-id vol-0b82f6a1c9d4"),
    "an invented deletion": bash("aws ec2 delete-volume --volume-id vol-04c1d9e7b35a"),
    "Stop": {"hook_event_name": "Stop", "last_assistant_message": "The volume is gone."},
    "Stop, about tests": {"hook_event_name": "Stop", "last_assistant_message": "All tests pass."},
}


def as_input(session: str, fields: Fields) -> str:
    return json.dumps({"session_id": session, "cwd": "/shop", **fields})


def fill(session: str, calls: int) -> None:
    for fields in [*OPENING, *map(work, range(calls))]:
        claude_code.respond(claude_code.parse(as_input(session, fields)), Policy())


def milliseconds(command: list[str], text: str = "") -> tuple[float, float]:
    """The wall time and the CPU time of a process."""
    start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, input=text, text=True, stdout=subprocess.DEVNULL, check=True)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * wall, 1000 * (sum(after[:2]) - sum(before[:2]))


def medians(times: list[tuple[float, float]]) -> list[float]:
    return [statistics.median(column) for column in zip(*times, strict=True)]


def background_process() -> psutil.Process:
    """The one that serves this benchmark's home. It ends when that folder is deleted."""
    return next(
        each
        for each in psutil.process_iter(["cmdline"])
        if f"{claude_code.__name__}.background" in (each.info["cmdline"] or ())
        and each.environ().get("FIRSTHAND_HOME") == os.environ["FIRSTHAND_HOME"]
    )


def time_hook(calls: int, repeats: int) -> None:
    fill("long", calls)
    resuming, _ = milliseconds(HOOK, as_input("long", CASES["git push"]))
    print(f"With no background process yet, the long record is read once, in {resuming:.0f} ms.")
    for fields in CASES.values():
        milliseconds(HOOK, as_input("warm-up", fields))
    bare = medians([milliseconds([sys.executable, "-c", ""]) for _ in range(repeats)])
    print(f"Milliseconds, wall (CPU). Python alone starts in {bare[0]:.0f} ({bare[1]:.0f}).")
    print(f"{'':22}{'first':>12}{f'call {calls}':>12}  ratio of CPU")
    background = background_process()
    for number, (name, fields) in enumerate(CASES.items()):
        early, late = [], []
        for repeat in range(repeats):
            fill(session := f"new-{number}-{repeat}", 0)
            early.append(milliseconds(HOOK, as_input(session, fields)))
            before = sum(background.cpu_times()[:2])
            wall, cpu = milliseconds(HOOK, as_input("long", fields))
            late.append((wall, cpu + 1000 * (sum(background.cpu_times()[:2]) - before)))
        first, last = medians(early), medians(late)
        cells = "".join(f"{wall:6.0f} ({cpu:3.0f})" for wall, cpu in (first, last))
        print(f"{name:22}{cells}  {last[1] / first[1]:.2f}")
    print(f"The background process holds {background.memory_info().rss >> 20} MiB.")


async def time_calls(command: list[str]) -> list[float]:
    from mcp import Client, StdioServerParameters

    calls = {
        "lookup_invoice": {"invoice": "INV-2291"},
        "send_payment": {"account": "ACCT-5512-0884", "amount": 1840.0},
    }
    times: dict[str, list[float]] = {tool: [] for tool in calls}
    async with Client(StdioServerParameters(command=command[0], args=command[1:])) as client:
        for tool, arguments in [*calls.items()] * 200:
            start = time.perf_counter()
            if (await client.call_tool(tool, arguments)).is_error:
                raise SystemExit(f"{tool} was refused, so its time would mean nothing")
            times[tool].append(1000 * (time.perf_counter() - start))
    return [statistics.median(each) for each in times.values()]


def time_proxy() -> None:
    direct = asyncio.run(time_calls(SERVER))
    guarded = asyncio.run(time_calls([sys.executable, "-m", "firsthand", "proxy", "--", *SERVER]))
    print(f"\n{'An MCP call, in ms':22}{'direct':>12}{'proxied':>12}  ratio")
    for name, alone, through in zip(("a read", "a payment"), direct, guarded, strict=True):
        print(f"{name:22}{alone:12.2f}{through:12.2f}  {through / alone:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--calls", type=int, default=2000)
    parser.add_argument("--repeats", type=int, default=7)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        # An installed package has its bytecode, whatever this checkout or environment has.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(FIRSTHAND_HOME=home, PYTHONPYCACHEPREFIX=f"{home}/bytecode")
        time_hook(options.calls, options.repeats)
    if find_spec("mcp"):
        time_proxy()
