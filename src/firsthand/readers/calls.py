"""Gives tool calls unique ids, and finds the call that a result answers."""

from collections.abc import Container, Hashable

from msgspec.structs import replace

from firsthand.errors import LimitError
from firsthand.events import ToolCall
from firsthand.readers.content import Item, fingerprint

MAX_DEPTH = 100
"""How deeply a call's arguments may nest."""


class Calls:
    """The calls of one run that await results. A trace may reuse ids, or have none."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}
        self._keys: dict[str, list[Hashable]] = {}
        self._waiting: dict[Hashable, dict[str, ToolCall]] = {}

    def open(self, draft: ToolCall) -> ToolCall:
        """The call under an id of its own."""
        _check_depth(draft)
        call = replace(draft, id=self._unique(draft.id or "call"))
        keys = self._keys[call.id] = [(call.tool, fingerprint(call.arguments)), (call.tool,), ()]
        keys.append(draft.id or None)
        for key in keys:
            turn = self._waiting.setdefault(key, {})
            # A call of an earlier turn that got no result must not take this turn's.
            if turn and next(reversed(turn.values())).ref != call.ref:
                turn.clear()
            turn[call.id] = call
        return call

    def find(
        self, given_id: str, tool: str, arguments: Item | None = None, *, taken: Container[str] = ()
    ) -> ToolCall | None:
        """The waiting call with this id. With no id to go by, the first that fits."""
        if not given_id:
            same = [] if arguments is None else [(tool, fingerprint(arguments))]
            keys: list[Hashable] = [*same, (tool,)] if tool else [()]
        else:
            keys = [given_id] if self.knows(given_id) else [None]
        found = (call for key in keys for call in self._waiting.get(key, {}).values())
        fitting = (call for call in found if self.knows(given_id) or tool in ("", call.tool))
        return next((call for call in fitting if call.id not in taken), None)

    def knows(self, given_id: str) -> bool:
        """Whether any call has had this id."""
        return given_id in self._uses

    def is_waiting(self, call: ToolCall) -> bool:
        """Whether the call is still unanswered."""
        return call.id in self._keys

    def close(self, call: ToolCall) -> None:
        """Note that the call is answered."""
        for key in self._keys.pop(call.id, ()):
            turn = self._waiting.get(key, {})
            if turn.pop(call.id, None) and not turn:
                del self._waiting[key]

    def _unique(self, given: str) -> str:
        unique = given
        while unique in self._uses:
            self._uses[given] += 1
            unique = f"{given}#{self._uses[given]}"
        self._uses[unique] = 1
        return unique


def _check_depth(call: ToolCall) -> None:
    level: list[object] = [call.arguments]
    for _ in range(MAX_DEPTH + 1):
        level = [
            inner
            for value in level
            if isinstance(value, dict | list)
            for inner in (value.values() if isinstance(value, dict) else value)
        ]
        if not level:
            return
    raise LimitError(f"the arguments of {call.tool} nest deeper than the limit of {MAX_DEPTH}")
