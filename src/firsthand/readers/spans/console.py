"""Spans as the OpenTelemetry Python SDK's ConsoleSpanExporter prints them."""

from collections.abc import Iterator

from firsthand.readers.content import Item, mapping, objects, string
from firsthand.readers.spans.span import Span, nanoseconds


def recognises(record: Item) -> bool:
    """Whether it has a span's context."""
    return "span_id" in mapping(record.get("context"))


def decode(record: Item) -> Iterator[Span]:
    """The one span."""
    status = mapping(record.get("status"))
    yield Span(
        trace_id=_id(record["context"].get("trace_id")),
        id=_id(record["context"]["span_id"]),
        parent_id=_id(record.get("parent_id")),
        name=string(record.get("name")),
        start=nanoseconds(record.get("start_time")),
        end=nanoseconds(record.get("end_time")),
        attributes=mapping(record.get("attributes")),
        events=tuple(
            (string(event.get("name")), mapping(event.get("attributes")))
            for event in objects(record.get("events"))
        ),
        error=string(status.get("description")) if status.get("status_code") == "ERROR" else None,
    )


def _id(value: object) -> str:
    return string(value).removeprefix("0x")
