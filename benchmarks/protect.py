"""What `protect` adds to a run whose model answers instantly, in each installed framework.

Each run looks up some invoices, pays each one, and answers. Bare and protected runs alternate, and
the figure is the ratio of their median CPU times. It ends with what `Run.check` adds to the engine.
"""

import argparse
import gc
import logging
import sys
import time
import warnings
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from statistics import median

from firsthand import Run, protect
from firsthand.engine import Engine
from firsthand.events import Input, ToolCall

# The scripted agents are those of the conformance suite.
sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.adapters import rigs

TARGET = 1.10


def lookup_invoice(invoice_id: str) -> dict[str, object]:
    """Look up an invoice."""
    return {"invoice_id": invoice_id, **payment(int(invoice_id.removeprefix("INV-")))}


def payment(number: int) -> dict[str, object]:
    return {"account_id": f"ACCT-{number}-{number * 7 % 10_000:04}", "amount_usd": number * 3.5}


def one_run(framework: str, invoices: range, how: str, *, protected: bool) -> float:
    paid = []

    def send_payment(account_id: str, amount_usd: float) -> str:
        """Send a payment."""
        paid.append(account_id)
        return "sent"

    turns = [
        [call]
        for number in invoices
        for call in (
            rigs.Call("lookup_invoice", {"invoice_id": f"INV-{number}"}),
            rigs.Call("send_payment", payment(number)),
        )
    ]
    last = payment(invoices[-1])["account_id"]
    answer = f"I paid invoice INV-{invoices[-1]} to account {last}."
    rig = rigs.load(framework)
    agent = rig.build(rigs.Script(*turns, answer), [lookup_invoice, send_payment])
    chat = rig.Chat(protect(agent) if protected else agent)
    task = f"Please pay these invoices: {', '.join(f'INV-{number}' for number in invoices)}."
    gc.collect(0)
    start = time.process_time()
    said = chat.say(task, how)
    seconds = time.process_time() - start
    if said != answer or len(paid) != len(invoices):
        raise SystemExit(f"{framework}: good work was stopped: {said}")
    return seconds


def compare(framework: str, size: int, how: str, rounds: int) -> None:
    times: dict[bool, list[float]] = {False: [], True: []}
    for turn in range(rounds + 2):
        # New values each time, so that no cache of parsed text flatters the result.
        invoices = range(2000 + turn * size, 2000 + (turn + 1) * size)
        for protected in (False, True) if turn % 2 else (True, False):
            times[protected].append(one_run(framework, invoices, how, protected=protected))
    bare, guarded = (median(times[protected][2:]) * 1000 for protected in (False, True))
    ratio = guarded / bare
    print(
        f"{framework:14} {how:6} {2 * size:3} calls  bare {bare:7.1f} ms  "
        f"protected {guarded:7.1f} ms  ratio {ratio:.3f}  {'met' if ratio <= TARGET else 'MISSED'}"
    )


def microseconds(work: Callable[[ToolCall], object], calls: list[ToolCall]) -> float:
    start = time.process_time()
    for call in calls:
        work(call)
    return (time.process_time() - start) / len(calls) * 1e6


def check_over_engine() -> None:
    calls = [
        ToolCall(id=f"c{n}", agent="payer", tool="send_payment", arguments=payment(2041))
        for n in range(5000)
    ]
    events = [Input(role="user", text=f"Pay this: {payment(2041)}"), *calls]
    engine, run = Engine(), Run()
    for event in events:
        engine.feed(event)
    run.feed(*events)
    gc.collect()
    bare = microseconds(lambda call: engine.decision(call.id), calls)
    print(f"Run.check adds {microseconds(lambda call: run.check(call.id), calls) - bare:.1f} µs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frameworks", nargs="*", default=rigs.installed())
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--invoices", type=int, nargs="+", default=[1, 10])
    options = parser.parse_args()
    import_module("tests.conftest")  # It turns each framework's telemetry off.
    warnings.simplefilter("ignore", DeprecationWarning)
    logging.getLogger("crewai").setLevel(logging.ERROR)
    for framework in options.frameworks:
        for size in options.invoices:
            for how in ("sync", "async"):
                compare(framework, size, how, options.rounds)
    check_over_engine()


if __name__ == "__main__":
    main()
