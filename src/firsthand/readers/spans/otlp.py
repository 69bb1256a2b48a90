"""OTLP export requests, in JSON and in protobuf."""

import base64
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from firsthand.errors import InputError
from firsthand.readers.content import Item, first, mapping, objects, string, structure
from firsthand.readers.spans.span import Span

if TYPE_CHECKING:
    from opentelemetry.proto.common.v1.common_pb2 import AnyValue, KeyValue

_REQUEST_KEYS = ("resourceSpans", "resource_spans", "batches")
_FAILED = (2, "STATUS_CODE_ERROR")
_BASE64_ID = re.compile(r"[\w+/-]{11}=|[\w+/-]{22}==", re.ASCII)
_LENGTH_BYTES = 4
"""The Collector's file exporter puts a big-endian length before each protobuf request."""


def recognises(record: Item) -> bool:
    """Whether it is a request to export traces, or the logs that go with them."""
    return any(key in record for key in (*_REQUEST_KEYS, "resourceLogs"))


def decode(record: Item) -> Iterator[Span]:
    """The spans of a request in JSON. A log record comes as an event of its span."""
    for resource in objects(first(record, *_REQUEST_KEYS)):
        scopes = first(resource, "scopeSpans", "scope_spans", "instrumentationLibrarySpans")
        for scope in objects(scopes):
            yield from map(_span, objects(scope.get("spans")))
    for resource in objects(record.get("resourceLogs")):
        for scope in objects(resource.get("scopeLogs")):
            yield from (_log(log) for log in objects(scope.get("logRecords")) if log.get("spanId"))


def _span(span: Item) -> Span:
    status = mapping(span.get("status"))
    return Span(
        trace_id=_id(first(span, "traceId", "trace_id")),
        id=_id(first(span, "spanId", "span_id")),
        parent_id=_id(first(span, "parentSpanId", "parent_span_id")),
        name=string(span.get("name")),
        start=_integer(first(span, "startTimeUnixNano", "start_time_unix_nano")),
        end=_integer(first(span, "endTimeUnixNano", "end_time_unix_nano")),
        attributes=_pairs(span.get("attributes")),
        events=tuple(
            (string(event.get("name")), _pairs(event.get("attributes")))
            for event in objects(span.get("events"))
        ),
        error=string(status.get("message")) if status.get("code") in _FAILED else None,
        dropped=_integer(first(span, "droppedAttributesCount", "dropped_attributes_count"))
        + _integer(first(span, "droppedEventsCount", "dropped_events_count")),
    )


def _log(log: Item) -> Span:
    attributes = _pairs(log.get("attributes"))
    name = string(log.get("eventName") or attributes.get("event.name"))
    event = (name, {**attributes, **mapping(structure(_value(log.get("body"))))})
    return Span(trace_id=_id(log.get("traceId")), id=_id(log.get("spanId")), events=(event,))


def _id(value: object) -> str:
    """Hex by the specification, and base64 from protobuf's own JSON."""
    text = string(value)
    return base64.urlsafe_b64decode(text).hex() if _BASE64_ID.fullmatch(text) else text.lower()


def _integer(value: Any) -> int:
    """64-bit numbers come as strings."""
    try:
        return int(value or 0)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"a span has {string(value)[:40]!r} where a number belongs") from None


def _pairs(pairs: object) -> Item:
    return {string(pair.get("key")): _value(pair.get("value")) for pair in objects(pairs)}


def _value(value: object) -> Any:
    for kind, inner in mapping(value).items():
        if kind.startswith("array"):
            return [_value(item) for item in objects(mapping(inner).get("values"))]
        if kind.startswith("kvlist"):
            return _pairs(mapping(inner).get("values"))
        return _integer(inner) if kind.startswith("int") else inner
    return None


def is_protobuf(head: bytes) -> bool:
    """Whether a file opens with field 1, and soon has a field 2, whose tag no text holds."""
    framed = head[:1] < b"\t" and head[_LENGTH_BYTES:].startswith(b"\n")
    return (framed or head.startswith(b"\n")) and b"\x12" in head


def decode_protobuf(data: bytes) -> list[Span]:
    """The spans of an ExportTraceServiceRequest, or of several that are each given a length."""
    # Protobuf takes longer to import than the rest of the package.
    from google.protobuf.message import DecodeError
    from opentelemetry.proto.trace.v1.trace_pb2 import TracesData

    try:
        requests = [TracesData.FromString(frame) for frame in _frames(data)]
    except DecodeError:
        raise InputError("the OTLP protobuf is cut short or damaged") from None
    return [
        Span(
            trace_id=span.trace_id.hex(),
            id=span.span_id.hex(),
            parent_id=span.parent_span_id.hex(),
            name=span.name,
            start=span.start_time_unix_nano,
            end=span.end_time_unix_nano,
            attributes=_proto_pairs(span.attributes),
            events=tuple((event.name, _proto_pairs(event.attributes)) for event in span.events),
            error=span.status.message if span.status.code in _FAILED else None,
            dropped=span.dropped_attributes_count + span.dropped_events_count,
        )
        for request in requests
        for resource in request.resource_spans
        for scope in resource.scope_spans
        for span in scope.spans
    ]


def _frames(data: bytes) -> Iterator[bytes]:
    if data.startswith(b"\n"):
        yield data
        return
    end = 0
    while end < len(data):
        start = end + _LENGTH_BYTES
        length = int.from_bytes(data[end:start])
        end = start + length
        if end > len(data) or not length:
            raise InputError("the OTLP protobuf is cut short or damaged")
        yield data[start:end]


def _proto_pairs(pairs: "Iterable[KeyValue]") -> Item:
    return {pair.key: _proto_value(pair.value) for pair in pairs}


def _proto_value(value: "AnyValue") -> Any:
    match value.WhichOneof("value"):
        case "array_value":
            return [_proto_value(item) for item in value.array_value.values]
        case "kvlist_value":
            return _proto_pairs(value.kvlist_value.values)
        case None | "bytes_value":
            return None
        case kind:
            return getattr(value, kind)
