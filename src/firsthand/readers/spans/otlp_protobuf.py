"""OTLP export requests in protobuf, of spans or of the log records that go with them."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from firsthand.errors import InputError
from firsthand.readers.content import Item, string
from firsthand.readers.spans import otlp
from firsthand.readers.spans.span import Span

if TYPE_CHECKING:
    from google.protobuf.message import Message
    from opentelemetry.proto.common.v1.common_pb2 import AnyValue, KeyValue

_Request = TypeVar("_Request", bound="Message")

_LENGTH_BYTES = 4
"""The Collector's file exporter puts a big-endian length before each protobuf request."""
_FIELD_1, _FIELD_2 = 0x0A, 0x12
"""The tags of those fields when they hold bytes or a message."""
_DAMAGED = "the OTLP protobuf is cut short or damaged"


def is_protobuf(head: bytes) -> bool:
    """Whether a file opens with field 1, and soon has a field 2, whose tag no text holds."""
    framed = head[:1] < b"\t" and head[_LENGTH_BYTES:].startswith(b"\n")
    return (framed or head.startswith(b"\n")) and b"\x12" in head


def holds_logs(head: bytes) -> bool:
    """Whether the first item is a log record. Unlike a span, that does not open with bytes."""
    position = 0 if head.startswith(b"\n") else _LENGTH_BYTES
    try:
        for wanted in (_FIELD_1, _FIELD_2, _FIELD_2):  # A resource, its scope, and its item.
            while True:
                tag = head[position]
                length, position = _varint(head, position + 1)
                if tag == wanted:
                    break
                position += length
        return head[position] != _FIELD_1
    except IndexError:
        return False


def decode_protobuf(data: bytes) -> list[Span]:
    """The spans of an ExportTraceServiceRequest, or of several that are each given a length."""
    # Protobuf takes longer to import than the rest of the package.
    from opentelemetry.proto.trace.v1.trace_pb2 import TracesData

    return [
        Span(
            trace_id=span.trace_id.hex(),
            id=span.span_id.hex(),
            parent_id=span.parent_span_id.hex(),
            remote_parent=bool(span.flags & otlp.REMOTE_PARENT),
            name=span.name,
            start=span.start_time_unix_nano,
            end=span.end_time_unix_nano,
            attributes=_pairs(span.attributes),
            events=tuple((event.name, _pairs(event.attributes)) for event in span.events),
            error=span.status.message if span.status.code in otlp.FAILED else None,
            dropped=span.dropped_attributes_count + span.dropped_events_count,
            service=service,
        )
        for request in _requests(data, TracesData)
        for resource in request.resource_spans
        for service in [string(_pairs(resource.resource.attributes).get("service.name"))]
        for scope in resource.scope_spans
        for span in scope.spans
    ]


def decode_protobuf_logs(data: bytes) -> list[Span]:
    """The same for an ExportLogsServiceRequest. Each record is an event of its span."""
    from opentelemetry.proto.logs.v1.logs_pb2 import LogsData

    records = (
        otlp.logged(
            log.trace_id.hex(),
            log.span_id.hex(),
            log.time_unix_nano or log.observed_time_unix_nano,
            log.event_name,
            _pairs(log.attributes),
            _value(log.body),
        )
        for request in _requests(data, LogsData)
        for resource in request.resource_logs
        for scope in resource.scope_logs
        for log in scope.log_records
    )
    return list(filter(None, records))


def _requests(data: bytes, kind: type[_Request]) -> list[_Request]:
    from google.protobuf.message import DecodeError

    try:
        return [kind.FromString(frame) for frame in _frames(data)]
    except DecodeError:
        raise InputError(_DAMAGED) from None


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
            raise InputError(_DAMAGED)
        yield data[start:end]


def _varint(data: bytes, position: int) -> tuple[int, int]:
    """The number that starts here, and the position after it."""
    value = shift = 0
    while (byte := data[position]) >= 0x80:
        value, shift, position = value | (byte & 0x7F) << shift, shift + 7, position + 1
    return value | byte << shift, position + 1


def _pairs(pairs: "Iterable[KeyValue]") -> Item:
    return {pair.key: _value(pair.value) for pair in pairs}


def _value(value: "AnyValue") -> Any:
    match value.WhichOneof("value"):
        case "array_value":
            return [_value(item) for item in value.array_value.values]
        case "kvlist_value":
            return _pairs(value.kvlist_value.values)
        case None | "bytes_value":
            return None
        case kind:
            return getattr(value, kind)
