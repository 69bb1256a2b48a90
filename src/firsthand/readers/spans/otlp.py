"""OTLP export requests in JSON, of spans or of the log records that go with them."""

import base64
import re
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from firsthand.readers.content import (
    Item,
    fingerprint,
    first,
    mapping,
    objects,
    string,
    structure,
)
from firsthand.readers.spans.span import Span, integer

SPAN_KEYS = ("resourceSpans", "resource_spans", "batches")
LOG_KEYS = ("resourceLogs", "resource_logs")
FAILED = (2, "STATUS_CODE_ERROR")
REMOTE_PARENT = 0x200
"""One of a span's flags."""

_BASE64_ID = re.compile(r"[\w+/-]{11}=|[\w+/-]{22}==", re.ASCII)
_CONTENT_KEYS = frozenset({"gen_ai.input.messages", "gen_ai.output.messages"})


def recognises(record: Item) -> bool:
    """Whether it is a request to export traces, or the logs that go with them."""
    return not _request(record).keys().isdisjoint((*SPAN_KEYS, *LOG_KEYS))


def decode(record: Item) -> Iterator[Span]:
    """The spans of a request. A log record comes as an event of its span."""
    request = _request(record)
    for resource in objects(first(request, *SPAN_KEYS)):
        about = pairs_in(mapping(resource.get("resource")).get("attributes"))
        scopes = first(resource, "scopeSpans", "scope_spans", "instrumentationLibrarySpans")
        for scope in objects(scopes):
            for span in objects(scope.get("spans")):
                yield _span(span, string(about.get("service.name")))
    for resource in objects(first(request, *LOG_KEYS)):
        for scope in objects(first(resource, "scopeLogs", "scope_logs")):
            yield from filter(None, map(_log, objects(first(scope, "logRecords", "log_records"))))


def logged(
    trace_id: str, span_id: str, time: int, name: str, attributes: Item, body: object
) -> Span | None:
    """A log record as an event of its span; None if it is an application's ordinary log."""
    name = name or string(attributes.get("event.name"))
    fields = {**attributes, **mapping(structure(body))}
    is_whole = not _CONTENT_KEYS.isdisjoint(fields)
    if not (is_whole or name.startswith("gen_ai.") or holds_exchange(fields)):
        return None
    if not span_id.strip("0"):
        if not is_whole:
            return None
        # With no tracer there is no span, but such a record holds a whole request.
        digest = sha256(fingerprint([time, fields])).hexdigest()
        trace_id, span_id = digest[:32], digest[:16]
    return Span(trace_id=trace_id, id=span_id, start=time, events=((name, fields),))


def holds_exchange(fields: Item) -> bool:
    """Whether these are a span's input and output, as AWS's distribution moves them to a log."""
    return any("messages" in mapping(fields.get(key)) for key in ("input", "output"))


def pairs_in(pairs: object) -> Item:
    """A list of keys and typed values, as an object."""
    return {string(pair.get("key")): _value(pair.get("value")) for pair in objects(pairs)}


def _request(record: Item) -> Item:
    """Tempo's API and Jaeger's wrap it."""
    return mapping(record.get("trace") or record.get("result")) or record


def _span(span: Item, service: str) -> Span:
    status = mapping(span.get("status"))
    return Span(
        trace_id=_id(first(span, "traceId", "trace_id")),
        id=_id(first(span, "spanId", "span_id")),
        parent_id=_id(first(span, "parentSpanId", "parent_span_id")),
        remote_parent=bool(integer(span.get("flags")) & REMOTE_PARENT),
        name=string(span.get("name")),
        start=integer(first(span, "startTimeUnixNano", "start_time_unix_nano")),
        end=integer(first(span, "endTimeUnixNano", "end_time_unix_nano")),
        attributes=pairs_in(span.get("attributes")),
        events=tuple(
            (string(event.get("name")), pairs_in(event.get("attributes")))
            for event in objects(span.get("events"))
        ),
        error=string(status.get("message")) if status.get("code") in FAILED else None,
        dropped=integer(first(span, "droppedAttributesCount", "dropped_attributes_count"))
        + integer(first(span, "droppedEventsCount", "dropped_events_count")),
        service=service,
    )


def _log(log: Item) -> Span | None:
    return logged(
        _id(first(log, "traceId", "trace_id")),
        _id(first(log, "spanId", "span_id")),
        integer(first(log, "timeUnixNano", "time_unix_nano"))
        or integer(first(log, "observedTimeUnixNano", "observed_time_unix_nano")),
        string(first(log, "eventName", "event_name")),
        pairs_in(log.get("attributes")),
        _value(log.get("body")),
    )


def _id(value: object) -> str:
    """Hex by the specification, and base64 from protobuf's own JSON."""
    text = string(value)
    return base64.urlsafe_b64decode(text).hex() if _BASE64_ID.fullmatch(text) else text.lower()


def _value(value: object) -> Any:
    for kind, inner in mapping(value).items():
        if kind.startswith("array"):
            return [_value(item) for item in objects(mapping(inner).get("values"))]
        if kind.startswith("kvlist"):
            return pairs_in(mapping(inner).get("values"))
        return integer(inner) if kind.startswith("int") else inner
    return None
