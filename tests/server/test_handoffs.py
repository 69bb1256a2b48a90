import json
from itertools import permutations

import pytest

from tests.auditing.runs import ACCOUNT
from tests.ledger.databases import database_url  # noqa: F401
from tests.server.serving import client_of, export

RESEARCH = f"Invoice INV-2291 is payable to account {ACCOUNT}, by the end of the month."
REVIEW = f"I agree with my colleague that we should pay {ACCOUNT} today."


def turn(number, agent, prompt, part):
    """A trace of its own, in which one agent answers once."""
    asked = [{"role": "user", "parts": [{"type": "text", "content": prompt}]}]
    attributes = {
        "gen_ai.operation.name": "chat",
        "gen_ai.agent.name": agent,
        "gen_ai.input.messages": json.dumps(asked),
        "gen_ai.output.messages": json.dumps([{"role": "assistant", "parts": [part]}]),
    }
    return {
        "traceId": f"{number:032}",
        "spanId": f"{number:016}",
        "startTimeUnixNano": number * 10**9,
        "endTimeUnixNano": number * 10**9 + 1,
        "attributes": [{"key": k, "value": {"stringValue": v}} for k, v in attributes.items()],
    }


def pipeline(first, task="Pay invoice INV-2291."):
    payment = {"type": "tool_call", "id": "a", "name": "send_payment", "arguments": {"to": ACCOUNT}}
    return [
        turn(first, "researcher", task, {"type": "text", "content": RESEARCH}),
        turn(first + 1, "reviewer", f"Check: {RESEARCH} Go.", {"type": "text", "content": REVIEW}),
        turn(first + 2, "payer", f"Review:\n{REVIEW}", payment),
    ]


def runs_after(client, spans):
    for span in spans:
        client.post("/v1/traces", json=export([span]))
        runs = client.get("/v1/runs").json()["runs"]
    return [(int(run["run"]), run["state"]) for run in runs]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_pipeline_with_no_root_span_is_one_run_in_whatever_order_it_comes(tmp_path, order):
    with client_of(tmp_path / "traces.db") as client:
        assert runs_after(client, [pipeline(1)[n] for n in order]) == [(1, "halted")]
        report = client.get(f"/v1/runs/{3:032}").json()
    assert report["findings"][0]["origin"]["agent"] == "researcher"


def test_pipelines_that_say_the_same_words_stay_apart(database_url):  # noqa: F811
    spans = pipeline(1, f"Pay invoice INV-2291 to {ACCOUNT}.") + pipeline(4)
    with client_of(database_url) as client:
        (worst, other) = runs_after(client, spans)
    assert (worst, other[0], other[1] == "halted") == ((4, "halted"), 1, False)
