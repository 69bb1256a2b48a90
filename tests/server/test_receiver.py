import gzip
import json
import random

import httpx
import pytest
from google.rpc.status_pb2 import Status
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2 as otlp

import firsthand
from firsthand.policy import Policy
from firsthand.reports.json import summarise
from firsthand.server import store
from tests.auditing.runs import ACCOUNT, CLEAN, INVENTED
from tests.ledger.databases import database_url  # noqa: F401
from tests.server.serving import AUTHORISED, client_of, command, export, spans_of

SPANS = spans_of(INVENTED)
TRACE = SPANS[0]["traceId"]
PROTOBUF = {"Content-Type": "application/x-protobuf"}
JSON = {"Content-Type": "application/json"}


@pytest.fixture
def client(database_url):  # noqa: F811
    with client_of(database_url) as running:
        yield running


def states(client, **query):
    return [run["state"] for run in client.get("/v1/runs", params=query).json()["runs"]]


def test_spans_that_come_late_twice_and_out_of_order_give_the_files_audit(client):
    for span in random.Random(0).sample(SPANS * 2, 2 * len(SPANS)):
        assert client.post("/v1/traces", json=export([span])).json() == {}
        states(client)
    from_file = json.loads(json.dumps(summarise(firsthand.audit(INVENTED)[0])))
    assert client.get(f"/v1/runs/{TRACE}").json() == from_file | {"path": ""}
    assert states(client) == ["halted"]
    metrics = client.get("/metrics").text
    assert f'firsthand_spans_total{{fate="duplicate"}} {len(SPANS)}.0' in metrics
    assert 'firsthand_runs{status="findings"} 1.0' in metrics


def test_a_trace_is_not_clean_until_all_of_it_has_come(client):
    spans = spans_of(CLEAN)
    client.post("/v1/traces", json=export(span for span in spans if span.get("parentSpanId")))
    assert states(client) == ["cannot_tell"]
    client.post("/v1/traces", json=export(spans))
    assert states(client) == ["clean"]


def test_a_parent_in_another_process_is_not_waited_for(client):
    called = {"parentSpanId": "ab" * 8, "flags": 0x300}
    spans = (span if span.get("parentSpanId") else span | called for span in spans_of(CLEAN))
    client.post("/v1/traces", json=export(spans))
    assert states(client) == ["clean"]


def test_runs_are_listed_worst_first_and_searched_as_plain_text(client):
    body = gzip.compress(json.dumps(export(SPANS + spans_of(CLEAN))).encode())
    client.post("/v1/traces", content=body, headers=JSON | {"Content-Encoding": "gzip"})
    assert states(client) == ["halted", "clean"]
    assert states(client, offset=1) == ["clean"]
    assert states(client, q=f"researcher {ACCOUNT}", tag="is:ran") == ["halted"]
    assert states(client, q="%") == states(client, q="'\0") == []


def test_spans_with_bad_ids_are_a_partial_success_in_the_requests_encoding(client):
    request = otlp.ExportTraceServiceRequest()
    spans = request.resource_spans.add().scope_spans.add().spans
    for trace_id in (b"\1" * 16, b"\0" * 16, b"short"):
        spans.add(trace_id=trace_id, span_id=b"\1" * 8, name="GET /")
    reply = client.post("/v1/traces", content=request.SerializeToString(), headers=PROTOBUF)
    assert (reply.status_code, reply.headers["content-type"]) == (200, "application/x-protobuf")
    assert (
        otlp.ExportTraceServiceResponse.FromString(reply.content).partial_success.rejected_spans
        == 2
    )
    # The one that was kept is no agent's, so it makes no run.
    assert (states(client), client.get(f"/v1/runs/{'01' * 16}").status_code) == ([], 404)


def test_a_trace_stops_growing_at_its_limit_and_is_then_not_called_clean(client, monkeypatch):
    monkeypatch.setattr(store, "MAX_TRACE_BYTES", 100)
    spans = spans_of(CLEAN)
    client.post("/v1/traces", json=export(spans))
    reply = client.post("/v1/traces", json=export([spans[0] | {"spanId": "1" * 16}, *SPANS]))
    assert reply.json()["partialSuccess"]["rejectedSpans"] == "1"
    assert states(client) == ["halted", "cannot_tell"]


def test_an_empty_request_succeeds_and_a_malformed_one_gets_a_status(client):
    assert client.post("/v1/traces", content=b"", headers=PROTOBUF).status_code == 200
    assert client.post("/v1/traces", json={}).status_code == 200
    reply = client.post("/v1/traces", content=b"\n\xff\xff", headers=PROTOBUF)
    assert (reply.status_code, "damaged" in Status.FromString(reply.content).message) == (400, True)
    for body in (b"{", b"[]", b'{"resourceSpans": 5}', b'{"resourceSpans": [{"scopeSpans": [1]}]}'):
        assert client.post("/v1/traces", content=body, headers=JSON).status_code == 400
    assert client.post("/v1/traces", content=b"{}").status_code == 415


def test_any_text_can_be_stored_and_shown(client):
    body = json.dumps(export(SPANS)).replace("researcher", r"re\u0000searcher\ud83d")
    assert client.post("/v1/traces", content=body, headers=JSON).json() == {}
    assert states(client) == ["halted"]
    assert client.get("/").status_code == client.get(f"/view?run={TRACE}").status_code == 200


def test_a_new_policy_is_applied_to_the_stored_runs(database_url):  # noqa: F811
    with client_of(database_url) as client:
        client.post("/v1/traces", json=export(SPANS))
        assert states(client) == ["halted"]
    policy = Policy.from_dict({"tools": [{"match": "send_payment", "kind": "read"}]})
    with client_of(database_url, policy=policy) as client:
        assert states(client) == ["findings"]


def test_what_was_acknowledged_survives_a_kill(database_url):  # noqa: F811
    with command(database_url) as address:
        reply = httpx.post(
            f"{address}/v1/traces", json=export(SPANS), headers=AUTHORISED, timeout=60
        )
    assert reply.status_code == 200
    with client_of(database_url) as client:
        assert states(client) == ["halted"]


def test_a_lost_database_asks_the_exporter_to_retry(tmp_path):
    with client_of(tmp_path / "traces.db") as client:
        (tmp_path / "traces.db").unlink()
        reply = client.post("/v1/traces", json=export(SPANS))
        assert (reply.status_code, reply.headers["retry-after"]) == (503, "1")
        assert client.get("/healthz").status_code == 503
