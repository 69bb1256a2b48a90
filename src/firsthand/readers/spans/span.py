"""A span, whichever way it was encoded."""

from typing import Any

from msgspec import Struct, field

from firsthand.readers.content import Item, moment

REDACTED = "__REDACTED__"
"""What OpenInference writes in place of content that it was told to hide."""


class Span(Struct, frozen=True, kw_only=True):
    """The parts of an OpenTelemetry span that say what agents did."""

    trace_id: str
    id: str
    parent_id: str = ""
    name: str = ""
    start: int = 0
    """Nanoseconds since 1970, or 0 if unknown."""
    end: int = 0
    attributes: Item = field(default_factory=dict)
    events: tuple[tuple[str, Item], ...] = ()
    """Each event's name and attributes, and those of log records that belong to the span."""
    error: str | None = None
    """The status message, if the span failed."""
    dropped: int = 0
    """How many attributes and events the SDK threw away."""


def nanoseconds(value: object) -> int:
    """A time in ISO 8601 as a span counts it."""
    time = moment(value)
    return round(time.timestamp() * 1e6) * 1000 if time else 0


def indexed(attributes: Item, prefix: str) -> list[dict[str, Any]]:
    """The list that keys of the form `prefix.N.rest` spell: for each N, values by `rest`."""
    items: dict[int, dict[str, Any]] = {}
    for key, value in attributes.items():
        if key.startswith(prefix):
            number, _, rest = key[len(prefix) + 1 :].partition(".")
            if number.isdecimal() and len(number) < 10:
                items.setdefault(int(number), {})[rest] = value
    return [items[number] for number in sorted(items)]
