"""A span, whichever way it was encoded."""

import math
import re
from collections import defaultdict
from typing import Any

from msgspec import Struct, field

from firsthand.errors import InputError
from firsthand.memo import remembered
from firsthand.readers.content import Item, moment, string

REDACTED = "__REDACTED__"
"""What OpenInference writes in place of content that it was told to hide."""

_UNITS = (10**9, 10**6, 10**3, 1)
_YEAR_2100 = 4_102_444_800 * 10**9
_INDEX = re.compile(r"\.([0-9]{1,9})\.")


class Span(Struct, frozen=True, kw_only=True):
    """The parts of an OpenTelemetry span that say what agents did."""

    trace_id: str
    id: str
    parent_id: str = ""
    remote_parent: bool = False
    """Its parent is in another process, which may well send its spans elsewhere."""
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
    service: str = ""
    """The program that wrote it."""

    @property
    def is_log(self) -> bool:
        """Whether it only carries log records to the span with its id."""
        return bool(self.events) and not (self.name or self.attributes)


def nanoseconds(value: object) -> int:
    """A time as a span counts it, from ISO 8601 or from a count since 1970 in any usual unit."""
    if isinstance(value, str) and value.isdecimal():
        value = integer(value)
    if isinstance(value, int | float):
        unit = next((unit for unit in _UNITS if value * unit < _YEAR_2100), 0)
        return max(round(value * unit), 0) if unit and math.isfinite(value) else 0
    time = moment(value)
    return round(time.timestamp() * 1e6) * 1000 if time else 0


def integer(value: Any) -> int:
    """A number, which comes as a string if it has 64 bits."""
    try:
        return int(value or 0)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"a span has {string(value)[:40]!r} where a number belongs") from None


def lists_in(attributes: Item) -> defaultdict[str, list[Item]]:
    """The lists that keys of the form `name.N.rest` spell: for each N, the values by `rest`."""
    numbered: dict[str, dict[int, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))
    for key, value in attributes.items():
        if parts := _split(key):
            name, number, rest = parts
            numbered[name][number][rest] = value
    lists: defaultdict[str, list[Item]] = defaultdict(list)
    for name, items in numbered.items():
        lists[name] = [items[number] for number in sorted(items)]
    return lists


@remembered(4096)  # Every span repeats the keys of the one before.
def _split(key: str) -> tuple[str, int, str] | None:
    index = _INDEX.search(key)
    return (key[: index.start()], int(index[1]), key[index.end() :]) if index else None
