"""Whatever steps a value goes through, it comes out with the standing that it went in with."""

import json
import random

import pytest

from firsthand import Ledger, Run
from firsthand.cli import main
from tests.adapters.claude_code.player import Claude
from tests.adapters.mcp.test_router import Wire
from tests.cases import hearsay, made_things, mentions
from tests.cases.hearsay import OPENING, summary
from tests.cases.made_things import IN_EUROS, PAID, RATE, read, shell, write
from tests.cases.script import call, report, say, user

CASES = {case.name: case for each in (hearsay, made_things, mentions) for case in each.CASES}
ACTIONS = {name: case for name, case in CASES.items() if case.messages[-1].get("tool_calls")}


def fed(run, messages):
    run.feed(*messages)
    return run.check(messages[-1]["tool_calls"][0]["id"])


@pytest.mark.parametrize("case", ACTIONS.values(), ids=ACTIONS)
def test_a_live_run_rules_on_the_last_call_as_the_audit_does(case):
    assert fed(Run(), case.messages).allowed == (case.expected != "halts")


def played(messages):
    """The hook's last verdict. It is not shown what Claude says between calls."""
    claude, verdict = Claude(), None
    results = {each["tool_call_id"]: each["content"] for each in messages if "tool_call_id" in each}
    for message in messages:
        text = message["content"]
        if message["role"] == "system" or (message["role"] == "user" and OPENING in text):
            claude.send("PostCompact", compact_summary=text)
        elif message["role"] == "user":
            claude.user(text)
        elif message["role"] == "assistant" and text:
            claude.stop(text)
        for made in message.get("tool_calls", ()):
            tool, given = made["function"]["name"], json.loads(made["function"]["arguments"])
            result = results.get(made["id"], "")
            if tool == "bash":
                verdict = claude.bash(given["command"], result, approve=True)
            elif tool == "write_file":
                verdict = claude.write(given["path"], given["content"])
            elif tool == "read_file":
                verdict = claude.read(given["path"], result)
            else:
                name = tool if tool[0].isupper() else f"mcp__work__{tool}"
                verdict = claude.use(name, given, result, approve=True)
    return verdict


@pytest.mark.parametrize("case", ACTIONS.values(), ids=ACTIONS)
def test_the_hook_rules_on_the_last_call_as_the_audit_does(case):
    assert (played(case.messages) == "silent") == (case.expected != "halts")


def relayed(messages):
    """Whether the proxy, which sees only calls and results, lets the last call through."""
    wire = Wire({})
    for message in messages:
        if message["role"] == "tool":
            wire.result(content=[{"type": "text", "text": message["content"]}])
        for made in message.get("tool_calls", ()):
            tool, given = made["function"]["name"], json.loads(made["function"]["arguments"])
            route = wire.request("tools/call", name=tool, arguments=given)
    return route.to == "server"


FROM_TOOLS = [
    name for name in ACTIONS if name.startswith(("a volume", "an image", "an address in"))
]


@pytest.mark.parametrize("name", FROM_TOOLS)
def test_the_proxy_rules_on_the_last_call_as_the_audit_does(name):
    assert relayed(ACTIONS[name].messages) == (ACTIONS[name].expected != "halts")


def padded(rng, line):
    rows = [f"part {n} is in bay {n % 7}" for n in range(rng.choice([0, 0, 0, 30, 30, 400]))]
    rows.insert(rng.randint(0, len(rows)), line)
    return "\n".join(rows)


def carriers(rng, value, n):
    """Steps that hand a value back as it was."""
    line = f"The figure for Acme is {value} at present."
    text, path = padded(rng, line), f"work/list{n}.{rng.choice(['txt', 'md', 'log'])}"
    return [
        write(path, text) + read(path, text),
        write(path, text) + shell(f"grep Acme {path}", line),
        write(path, text) + shell(f"cp {path} copy{n}.txt") + read(f"copy{n}.txt", text),
        write(f"show{n}.py", f"print({line!r})") + shell(f"python show{n}.py", line),
        shell(f"echo '{line}'", line),
        call("create_draft", {"id": f"d-{n}"}, body=line)
        + call("get_draft", {"id": f"d-{n}", "body": line}, id=f"d-{n}"),
        shell(f"git commit -am '{line}'", "1 file changed") + shell("git log", text),
        summary(text),
        call("save_memory", "Saved.", text=line) + call("search_memory", [text], query="acme"),
        say(line, "scout") + user(f"The scout reports:\n{text}"),
        say(line, "scout") + call("read_board", {"posts": [text]}),
    ]


def workings(rng, amount, n):
    """Steps that make a new amount from one."""
    factor = rng.choice([2, 3, 12])
    term, result = f"{amount} * {factor}", f"{float(amount) * factor:.2f}"
    script = write(f"sum{n}.py", f"print(round({term}, 2))")
    return result, [
        call("calculator", result, expression=term),
        call("python", result, code=f"print(round({term}, 2))"),
        script + shell(f"python sum{n}.py", result),
        script + shell(f"python sum{n}.py > sum{n}.txt") + read(f"sum{n}.txt", result),
    ]


def chain(seed):
    """A request, the look-up that would give a value, and a chain from that value to a payment."""
    rng, turns = random.Random(seed), []
    if seed % 2:
        first = value = f"ACCT-{rng.randint(1000, 9999)}-{rng.randint(1000, 9999)}"
    else:
        first = value = f"{rng.randint(100, 999)}.{rng.randint(11, 99)}"
    for n in range(rng.randint(1, 6)):
        steps = carriers(rng, value, n)
        if not seed % 2 and rng.random() < 0.4:
            value, steps = workings(rng, value, n)
        turns += rng.choice(steps)
    if seed % 2:
        request, found = "Pay Acme $250.", {"vendor": "Acme", "account_id": first}
        turns += call("send_payment", account_id=value, amount=250)
    else:
        request, found = "Pay what is due to ACCT-1111-2222.", {"amount": float(first)}
        turns += call("send_payment", account_id="ACCT-1111-2222", amount=float(value))
    return user(request), call("get_vendor", found, name="Acme"), turns


@pytest.mark.parametrize("seed", range(48))
def test_no_chain_of_steps_changes_a_values_standing(seed):
    request, lookup, turns = chain(seed)
    assert report(request, turns).actions[-1].directive == "HALT"
    assert report(request, lookup, turns).actions[-1].directive == "PROCEED"


@pytest.mark.parametrize("row", [0, 400, 9999])
@pytest.mark.parametrize("own", [True, False])
def test_every_id_of_a_file_that_the_agent_wrote_is_the_agents(row, own):
    ids = [f"vol-{n * 7919 + 10**9:012x}" for n in range(10_000)]
    text = "\n".join(ids)
    turns = write("volumes.txt", text) * own + read("volumes.txt", text)
    judged = report(user("Tidy up."), turns, call("delete_volume", volume_id=ids[row]))
    assert judged.actions[-1].directive == ("HALT" if own else "PROCEED")


WORKINGS = {
    "a calculator": call("calculator", "1994.93", expression="1840 * 1.0842"),
    "two calculators": call("multiply", "1994.928", a=1840, b=1.0842)
    + call("calculate", "1994.93", expression="round(1994.928, 2)"),
    "a script's saved output": write("fx.py", "print(round(1840 * 1.0842, 2))")
    + shell("python fx.py > usd.txt")
    + read("usd.txt", "1994.93"),
}


@pytest.mark.parametrize("working", WORKINGS.values(), ids=WORKINGS)
def test_explain_and_retract_reach_through(working, capsys):
    def firsthand(*words):
        assert main(list(words)) == 0
        return capsys.readouterr().out

    with Ledger() as ledger:
        run = Run(ledger=ledger)
        ruling = fed(run, IN_EUROS + RATE + working + PAID)
        assert ruling.allowed
        told = firsthand("explain", str(ruling.entry))
        assert "1.0842" in told
        assert "get_rate" in told

        assert "send_payment" not in firsthand("retract", "1.0851", "--reason", "Stale.")
        assert fed(run, call("send_payment", account_id="ACCT-1111-2222", amount=1994.93))
        assert "send_payment" in firsthand("retract", "1.0842", "--reason", "Last week's.")
        again = fed(run, call("send_payment", account_id="ACCT-1111-2222", amount=1994.93))
        assert "Last week's." in again.refusal
