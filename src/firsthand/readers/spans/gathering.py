"""Sorts a stream of spans into traces, and those into runs."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property

from firsthand.events import Event, Input, Statement, Trace
from firsthand.readers import joining
from firsthand.readers.shelf import Shelf
from firsthand.readers.spans.span import Span


class _Spans:
    """The spans of one trace, or of several that are one run."""

    def __init__(self, key: str, spans: list[Span], line: int = 0, path: str = "") -> None:
        self.key = key
        self.spans = spans
        self.line = line
        self.path = path
        self.size = self.last_seen = 0
        self._recalled: list[Event] = []

    @cached_property
    def events(self) -> list[Event]:
        """What happened; nothing if these are not an agent's spans."""
        # Imported here, since every file is offered to a Gatherer and most hold no spans.
        from firsthand.readers.spans import smolagents
        from firsthand.readers.spans.tree import timeline
        from firsthand.readers.spans.walker import Walker

        moments = timeline(self.spans)
        if not any(node.step for node, _ in moments):
            return []
        walker = smolagents.SmolagentsWalker() if smolagents.recognises(self.spans) else Walker()
        self._recalled = walker.recalled
        return walker.walk(moments)

    def ending(self) -> Hashable:
        """Its last exchange."""
        return _last_exchange(self.events)

    def resumes(self) -> Sequence[Hashable]:
        """The last exchange of the history that its prompts held."""
        exchange = _last_exchange(self._recalled) if self.events else None
        return [exchange] if exchange else []


def _last_exchange(events: Sequence[Event]) -> tuple[str, str] | None:
    asked, exchange = "", None
    for event in events:
        if isinstance(event, Input) and event.role == "user":
            asked = event.text.strip()
        elif isinstance(event, Statement):
            exchange = asked, event.text.strip()
    return exchange


def _trace_of(parts: Sequence[_Spans]) -> Trace:
    head = parts[0]
    whole = head if len(parts) == 1 else _Spans("", [s for part in parts for s in part.spans])
    return Trace(id=head.key, events=whole.events, line=head.line, path=head.path)


class Gatherer:
    """Holds in memory only the traces that were recently added to."""

    def __init__(self) -> None:
        self._open: dict[str, _Spans] = {}
        """By trace id, least recently added to first."""
        self._shelf: Shelf[_Spans] = Shelf()
        self._waiting: dict[str, int] = {}
        """The places on the shelf of log records whose spans are yet to come."""
        self._joiner = joining.Joiner(_trace_of)
        self._position = 0

    def add(
        self, spans: Iterable[Span], line: int = 1, size: int = 0, path: str = ""
    ) -> Iterator[Trace]:
        """Take a batch that filled `size` of its file, and give the runs that are now complete."""
        batch = list(spans)
        self._position += size
        for span in batch:
            trace = self._taken(span.trace_id) or _Spans(span.trace_id, [], line, path)
            if trace.path != path and not span.is_log and trace.spans[-1].is_log:
                trace.line, trace.path = line, path
            trace.spans.append(span)
            trace.size += size // len(batch)
            trace.last_seen = self._position
            self._open[span.trace_id] = trace
        while self._open:
            oldest = next(iter(self._open.values()))
            if self._position - oldest.last_seen <= joining.WINDOW_SIZE:
                break
            del self._open[oldest.key]
            if all(span.is_log for span in oldest.spans):
                self._waiting[oldest.key] = self._shelf.put(oldest)
            else:
                yield from self._join(oldest)

    def drain(self) -> Iterator[Trace]:
        """Give all the runs that are held."""
        for key in [*self._waiting, *sorted(self._open, key=lambda key: _began(self._open[key]))]:
            if trace := self._taken(key):
                yield from self._join(trace)
        yield from self._joiner.drain()

    def _taken(self, key: str) -> _Spans | None:
        if key in self._waiting:
            return self._shelf.take(self._waiting.pop(key))
        return self._open.pop(key, None)

    def _join(self, trace: _Spans) -> Iterator[Trace]:
        if trace.events:
            yield from self._joiner.add(trace)


def _began(trace: _Spans) -> int:
    return min((span.start for span in trace.spans if span.start), default=0)
