"""Spans that hold their `child_spans`, as Patronus exports them."""

from collections.abc import Iterator
from datetime import timedelta

import msgspec

from firsthand.readers.content import Item, mapping, objects, string
from firsthand.readers.spans.span import Span, nanoseconds


def recognises(record: Item) -> bool:
    """Whether it is such a span, or a list of them under `spans`."""
    return any("span_attributes" in span for span in _roots(record))


def decode(record: Item) -> Iterator[Span]:
    """Every span in the tree."""
    stack = [(span, string(span.get("parent_span_id"))) for span in reversed(_roots(record))]
    while stack:
        span, parent_id = stack.pop()
        span_id, start = string(span.get("span_id")), nanoseconds(span.get("timestamp"))
        yield Span(
            trace_id=string(record.get("trace_id") or span.get("trace_id")),
            id=span_id,
            parent_id=parent_id,
            name=string(span.get("span_name")),
            start=start,
            end=start + _duration(span.get("duration")),
            attributes=mapping(span.get("span_attributes")),
            error=string(span.get("status_message"))
            if span.get("status_code") == "Error"
            else None,
        )
        stack += [(child, span_id) for child in reversed(objects(span.get("child_spans")))]


def _roots(record: Item) -> list[Item]:
    return objects(record.get("spans")) or [record]


def _duration(value: object) -> int:
    """Nanoseconds, from ISO 8601. A span with no duration ends when its children do."""
    try:
        return msgspec.convert(value, timedelta) // timedelta(microseconds=1) * 1000
    except msgspec.ValidationError:
        return 0
