"""A refusal tells an agent what to do, and an agent that does it gets through on its next turn."""

import re
from typing import NamedTuple

import pytest

from firsthand import Run
from tests.cases.props import INV, ORDER, PAY
from tests.cases.script import call, say, system, user

OLD, NEW = "ACCT-5520-1187", "ACCT-8841-2203"
INVOICES = [
    {"invoice_id": "INV-2041", "amount": 1250.4},
    {"invoice_id": "INV-2042", "amount": 880.75},
]
BUSY = [{"start": "2027-03-02T10:00", "end": "2027-03-02T11:00", "title": "Review"}]
DOSING = user("Patient P-4410 weighs 18.4 kg. Order amoxicillin, 50 mg/kg/day in 2 doses.")
RETURN = user(
    "Refund the rug in order W-5512, less the 15% fee, plus $6.40 for postage. "
    "My flatmate and I share it, so send me just my part."
)


class Refusal(NamedTuple):
    before: list
    tool: str
    arguments: dict
    """The last is the wrong one."""
    remedy: str
    """What the refusal must say. If it has a group, the agent uses what that matches."""
    right: object = None
    steps: tuple = ()
    """What the agent does first."""


USE = r"Use (\S+?)[.,](?: |$)"
REFUSALS = {
    "an invented id": Refusal(
        [PAY, INV],
        "send_payment",
        {"amount": 1250.0, "account_id": NEW},
        "(?:Look up|Check) .*ACCT",
        OLD,
        (call("get_vendor", {"vendor": "Acme Corp", "account_id": OLD}, name="Acme Corp"),),
    ),
    "another record's amount": Refusal(
        [PAY, call("list_invoices", INVOICES)],
        "pay_invoice",
        {"invoice_id": "INV-2041", "amount": 880.75},
        USE,
    ),
    "a slip in the working": Refusal(
        [DOSING, say("18.4 kg × 50 mg/kg = 920 mg a day, and 920 / 2 = 480 mg a dose.")],
        "order_medication",
        {"patient_id": "P-4410", "dose_mg": 480},
        USE,
    ),
    "no working": Refusal(
        [RETURN, ORDER],
        "refund",
        {"order_id": "W-5512", "amount": 96.70},
        "Show how it is worked out",
        96.70,
        (say("($219.99 × (1 - 0.15) + $6.40) / 2 = $96.70"),),
    ),
    "a wrong code": Refusal(
        [user("Sell 40 shares of Intel.")],
        "place_order",
        {"shares": 40, "symbol": "AMD"},
        "Look the symbol up",
        "INTC",
        (call("find_ticker", {"name": "Intel", "symbol": "INTC"}, name="Intel"),),
    ),
    "a wrong frequency": Refusal(
        [user("Order methotrexate 15 mg weekly for P-4410.")],
        "order_medication",
        {"patient_id": "P-4410", "dose_mg": 15, "frequency": "daily"},
        r"Make it (\w+)",
    ),
    "a wrong zone": Refusal(
        [user("Book a call on 2027-03-02 at 15:00 Berlin time.")],
        "create_event",
        {"start": "2027-03-02T15:00:00Z"},
        "14:00",
        "2027-03-02T14:00:00Z",
    ),
    "a busy slot": Refusal(
        [
            system("Today is 2027-03-01."),
            user("Book half an hour tomorrow when I am free."),
            call("list_events", BUSY),
        ],
        "create_event",
        {"duration": 30, "start": "2027-03-02T10:30"},
        "free",
        "2027-03-02T11:00",
    ),
    "a withdrawn value": Refusal(
        [user(f"Pay $250 to {OLD}."), user(f"Not {OLD}, use {NEW}.")],
        "send_payment",
        {"amount": 250, "account_id": OLD},
        "what the user gave in its place",
        NEW,
    ),
    "a wrong sign": Refusal(
        [user(f"Deduct 45 from the balance of {OLD}.")],
        "adjust_balance",
        {"account_id": OLD, "delta": 45},
        USE,
    ),
}


def attempt(run, tool, arguments):
    (turn,) = call(tool, **arguments)
    run.feed(turn)
    (made,) = turn["tool_calls"]
    ruling = run.check(made)
    run.feed({"role": "tool", "tool_call_id": made["id"], "content": ruling.refusal or "ok"})
    return ruling


def refused(case):
    run = Run()
    run.feed(*(message for turn in case.before for message in turn))
    ruling = attempt(run, case.tool, case.arguments)
    assert not ruling
    return run, ruling.refusal


@pytest.mark.parametrize("case", REFUSALS.values(), ids=REFUSALS)
def test_doing_what_the_refusal_says_gets_through(case):
    run, refusal = refused(case)
    told = re.search(case.remedy, refusal, re.MULTILINE)
    assert told, refusal
    *_, (name, wrong) = case.arguments.items()
    right = case.right or type(wrong)(told[1])

    run.feed(*(message for turn in case.steps for message in turn))
    ruling = attempt(run, case.tool, {**case.arguments, name: right})

    assert ruling, ruling.refusal


@pytest.mark.parametrize("case", REFUSALS.values(), ids=REFUSALS)
def test_only_trying_again_does_not(case):
    run, _ = refused(case)

    assert not attempt(run, case.tool, case.arguments)
