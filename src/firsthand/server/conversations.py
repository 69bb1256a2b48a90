"""Live runs behind the HTTP gate.

Each request carries its whole conversation, so a restart or another replica decides alike. A run
that is still held here is fed only the messages that it has not seen.
"""

import json
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from typing import Any

from firsthand.errors import InputError
from firsthand.events import Input, ToolCall, ToolResult
from firsthand.live import Run
from firsthand.live.options import Settings
from firsthand.readers.content import toolbox

MAX_HELD = 500
MAX_HELD_BYTES = 64 * 2**20
"""The text of the conversations that are held. The least recently used go first."""

Messages = Sequence[Mapping[str, Any]]


class Conversation:
    """A run, and how much of its conversation it has been fed."""

    def __init__(self, settings: Settings, name: str | None, tools: Messages) -> None:
        self.run = Run(settings, id=name)
        self.tools = tools
        self.size = 0
        self.waiting: dict[str, ToolCall] = {}
        """The calls since the user last spoke that have no result yet."""
        self._fed: list[bytes] = []
        if tools:
            self.run.feed(*toolbox(list(tools), "assistant"))

    def extend(self, messages: Messages) -> bool:
        """Feed the new messages. False if the earlier ones are not those that were fed."""
        texts = [json.dumps(message, sort_keys=True).encode() for message in messages]
        digests = [blake2b(text, digest_size=16).digest() for text in texts]
        if digests[: len(self._fed)] != self._fed:
            return False
        for event in self.run.feed(*messages[len(self._fed) :]):
            if isinstance(event, ToolCall):
                self.waiting[event.id] = event
            elif isinstance(event, ToolResult):
                self.waiting.pop(event.call_id, None)
            elif isinstance(event, Input) and event.role == "user":
                self.waiting.clear()
        self._fed, self.size = digests, sum(map(len, texts))
        return True


class Conversations:
    """The conversations most recently asked about, by their runs' names."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._held: dict[str, Conversation] = {}
        self._lock = threading.Lock()

    @contextmanager
    def resumed(
        self, name: str | None, messages: Messages, tools: Messages
    ) -> Iterator[Conversation]:
        """The conversation, up to date. It is taken out while in use, so no threads share it."""
        with self._lock:
            talk = self._held.pop(name or "", None)
        try:
            if not (talk and talk.tools == tools and talk.extend(messages)):
                talk = Conversation(self._settings, name, tools)
                talk.extend(messages)
        except RecursionError:
            raise InputError("a message is nested too deeply") from None
        yield talk
        if name:
            self._hold(name, talk)

    def _hold(self, name: str, talk: Conversation) -> None:
        with self._lock:
            self._held[name] = talk
            size = sum(each.size for each in self._held.values())
            while len(self._held) > MAX_HELD or size > MAX_HELD_BYTES:
                size -= self._held.pop(next(iter(self._held))).size
