"""One scenario, as real frameworks wrote it with a scripted model."""

import json
from pathlib import Path

import pytest

from firsthand import readers
from firsthand.events import Gap, Input, Statement, ToolCall, ToolResult
from tests.readers.builders import only

SAMPLES = Path(__file__).parent / "samples"
PARTIAL = ("mcp", "nocontent", "overflow")
WHOLE = [path for path in sorted(SAMPLES.iterdir()) if not any(p in path.name for p in PARTIAL)]


def read(name):
    (trace,) = readers.read(SAMPLES / name)
    return trace.events


@pytest.mark.parametrize("path", WHOLE, ids=lambda path: path.name)
def test_every_framework_tells_the_same_story(path):
    events = read(path.name)
    statements = only(Statement, events)
    assert [s.text.split()[0] for s in statements] == ["Invoice", "Based", "Confirmed:", "Payment"]
    assert [s.agent for s in statements[1:3]] == ["analyst", "reviewer"]
    assert any(i.role == "user" and "INV-2291" in i.text for i in only(Input, events))
    assert not only(Gap, events)

    lookup, payment = (c for c in only(ToolCall, events) if not c.handoff)
    found, paid = (r for r in only(ToolResult, events) if not r.relayed)
    assert lookup.arguments == {"invoice_id": "INV-2291"}
    assert payment.arguments["account_id"] == "ACCT-7731-0094"
    assert (found.call_id, paid.call_id) == (lookup.id, payment.id)
    assert json.loads(found.content)["vendor"] == "Norvale Plastics"
    assert events.index(found) < events.index(statements[0]) < events.index(payment)


def test_a_supervisors_words_never_reach_a_sub_agent_as_input():
    events = read("langgraph-openinference_astool.otlp.json.gz")
    assert not any("ACCT-7731" in given.text for given in only(Input, events))
    assert [call.tool for call in only(ToolCall, events) if call.handoff] == [
        "ask_researcher",
        "ask_analyst",
        "ask_reviewer",
    ]


@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("openai_agents-genai_nocontent.otlp.json.gz", "CAPTURE_MESSAGE_CONTENT"),
        ("langgraph-openinference_overflow.otlp.json.gz", "OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT"),
        ("mcp-jsonrpc.jsonl.gz", "agent's own trace"),
    ],
)
def test_a_partial_record_says_what_would_complete_it_before_any_call(name, remedy):
    events = read(name)
    gap, calls = only(Gap, events)[0], only(ToolCall, events)
    assert remedy in gap.remedy
    assert events.index(gap) < events.index(calls[0])
    assert [call.tool for call in calls] == ["lookup_invoice", "send_payment"]
