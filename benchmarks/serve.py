"""The receiver under steady load: its rate, its memory, and whether a kill loses any span.

python benchmarks/serve.py [--seconds 300] [--rate 2000] [--database URL]
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import httpx
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from scale import conversation, resident
from sqlalchemy import func, select

from firsthand.ledger.database import connect
from firsthand.server import tables

RUNS_A_REQUEST = 64
EXPORTERS = 4


def parts_of(message: dict) -> dict:
    """A message in OpenTelemetry's form."""
    if message["role"] == "tool":
        part = {"type": "tool_call_response", "id": message["tool_call_id"]}
        part["response"] = message["content"]
    elif calls := message.get("tool_calls"):
        part = {"type": "tool_call", "id": calls[0]["id"], **calls[0]["function"]}
    else:
        part = {"type": "text", "content": message["content"]}
    return {"role": message["role"], "parts": [part]}


def steps(number: int) -> Iterator[dict[str, str]]:
    """The attributes of a run's spans: its root, then each model turn with all its history."""
    yield {}
    messages = conversation(number)
    history = [parts_of(message) for message in messages]
    for n, message in enumerate(messages):
        if message["role"] == "assistant":
            yield {
                "gen_ai.operation.name": "chat",
                "gen_ai.agent.name": message["name"],
                "gen_ai.input.messages": json.dumps(history[:n]),
                "gen_ai.output.messages": json.dumps([history[n]]),
            }
        elif message["role"] == "tool":
            yield {
                "gen_ai.operation.name": "execute_tool",
                "gen_ai.tool.name": message["tool_call_id"],
                "gen_ai.tool.call.id": message["tool_call_id"],
                "gen_ai.tool.call.result": message["content"],
            }


def export(batch: int) -> tuple[bytes, int]:
    """One request, and the number of spans in it."""
    request, now = ExportTraceServiceRequest(), time.time_ns()
    spans = request.resource_spans.add().scope_spans.add().spans
    for number in range(batch * RUNS_A_REQUEST, (batch + 1) * RUNS_A_REQUEST):
        trace_id, root = os.urandom(16), os.urandom(8)
        for n, attributes in enumerate(steps(number)):
            span = spans.add(
                trace_id=trace_id,
                span_id=os.urandom(8) if n else root,
                parent_span_id=root if n else b"",
                start_time_unix_nano=now + n * 10**6,
                end_time_unix_nano=now + (n or 99) * 10**6 + 1000,
            )
            for key, value in attributes.items():
                span.attributes.add(key=key).value.string_value = value
    return request.SerializeToString(), len(spans)


@contextmanager
def server(database: str) -> Iterator[tuple[httpx.Client, int]]:
    """A client, and the process of a server that is killed outright at the end."""
    command = [sys.executable, "-m", "firsthand", "serve", "--port", "0", "--database", database]
    token = os.urandom(16).hex()
    environment = os.environ | {"FIRSTHAND_TOKEN": token}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            if not (address := re.search(r"http://\S+", line := process.stderr.readline())):
                sys.exit(line + process.stderr.read())
            headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/x-protobuf"}
            with httpx.Client(base_url=address[0], headers=headers, timeout=60) as client:
                client.get("/healthz").raise_for_status()
                yield client, process.pid
        finally:
            process.kill()


def send(client: httpx.Client, body: bytes) -> tuple[float, int]:
    """How long it took to be acknowledged, and how often it was told to wait."""
    start, waits = time.perf_counter(), 0
    while (reply := client.post("/v1/traces", content=body)).status_code == 429:
        time.sleep(float(reply.headers["Retry-After"]))
        waits += 1
    if reply.raise_for_status().content:
        sys.exit("the server rejected some spans")
    return time.perf_counter() - start, waits


def load(database: str, seconds: float, rate: float) -> int:
    """Send at the rate, print how the server held up, and return the spans it acknowledged."""
    with server(database) as (client, pid), ThreadPoolExecutor(EXPORTERS) as exporters:
        sent, replies, memory, start = 0, [], [], time.perf_counter()
        for batch in count():
            body, spans = export(batch)
            time.sleep(max(0, start + sent / rate - time.perf_counter()))
            if time.perf_counter() - start >= seconds:
                break
            replies.append(exporters.submit(send, client, body))
            sent += spans
            memory.append(resident(pid))
        times, waits = zip(*(reply.result() for reply in replies), strict=True)
        elapsed = time.perf_counter() - start
        metrics = client.get("/metrics").text
    backlog = float(re.search(r"^firsthand_backlog (\S+)", metrics, re.MULTILINE)[1])
    quarter = len(memory) // 4
    early, late = max(memory[quarter : 2 * quarter]), max(memory[-quarter:])
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    print(f"{sent / elapsed:,.0f} spans a second for {elapsed:.0f} s, with {sum(waits)} 429s")
    print(
        f"a request of {spans} spans: median {cuts[49] * 1e3:.0f} ms, 99th {cuts[98] * 1e3:.0f} ms"
    )
    print(
        f"memory: {early:.0f} MiB in the second quarter, {late / early:.2f} times that in the last"
    )
    print(f"runs still to audit: {backlog:,.0f} of {len(replies) * RUNS_A_REQUEST:,}")
    return sent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=45)
    parser.add_argument("--rate", type=float, default=2000, help="spans a second")
    parser.add_argument("--database", help="an empty PostgreSQL database, in place of SQLite")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        database = options.database or str(Path(folder, "traces.db"))
        sent = load(database, options.seconds, options.rate)
        with connect(database).connect() as connection:
            kept = connection.scalar(select(func.count()).select_from(tables.spans))
    print(f"after a kill: {kept:,} of the {sent:,} acknowledged spans are there")
    sys.exit(kept != sent)


if __name__ == "__main__":
    main()
