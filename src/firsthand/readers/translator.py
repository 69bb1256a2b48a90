"""Turns the messages of one run into events, one message at a time."""

import re
from collections.abc import Hashable, Iterable

from msgspec.structs import replace

from firsthand.errors import InputError, LimitError
from firsthand.events import Clock, Event, Gap, Input, Statement, Toolbox, ToolCall, ToolResult
from firsthand.readers.content import Item, dumps
from firsthand.readers.dialects import dialect_of
from firsthand.readers.dialects.openai_responses import unfold

MAX_DEPTH = 100
"""How deeply a call's arguments may nest."""

DEFAULT_AGENT = "assistant"

_TRANSFER = re.compile(r"transfer_(?:back_)?to_(\w+)")
_TRANSFER_NOTES = frozenset(
    {"reason", "summary", "message", "context", "input", "task", "task_description"}
)
"""All that a handoff is given. `transfer_to_savings(amount=...)` moves money, not control."""


def drafts_of(message: object) -> list[Event]:
    """What one message says, in whichever dialect it is."""
    if not isinstance(message, dict) or (dialect := dialect_of(message)) is None:
        raise InputError(f"not a message in any known format: {dumps(message)[:80]}")
    return list(dialect.translate(message))


def unfolded(draft: Event) -> list[Event] | None:
    """The earlier events that a draft only restates, if it is the summary of a nested handoff."""
    items = unfold(draft.text) if isinstance(draft, Statement | Input) else None
    if items is None:
        return None
    return [inner for item in items if dialect_of(item) for inner in drafts_of(item)]


def identity(draft: Event) -> Hashable:
    """What stays the same when an event is restated, perhaps under another role."""
    match draft:
        case Statement() | Input():
            return draft.text.strip()
        case ToolCall():
            return draft.id, draft.tool
        case ToolResult():
            return "result", draft.call_id, draft.content
        case _:
            return type(draft)


class Translator:
    """Keeps what one message cannot say: who is speaking, and which calls await results.

    Live runs and audits share it, so both see the same events. It is not thread-safe.
    """

    def __init__(self) -> None:
        self._count = 0
        self._agent = DEFAULT_AGENT
        self._user: str | None = None
        self._uses: dict[str, int] = {}
        self._waiting: dict[str, dict[str, ToolCall]] = {}
        """Unanswered calls by the trace's id, or failing that the tool's name; then by ours."""
        self._turn_is_over = False
        self._tools: dict[str, Toolbox] = {}
        self._seen: set[Hashable] = set()
        self._unfolded: set[Hashable] = set()
        self._once: set[Hashable] = set()

    def feed(
        self, message: Item, *, ref: str | None = None, agent: str = "", model: str = ""
    ) -> list[Event]:
        """The events of the next message, which may be in any dialect.

        `agent` and `model` apply where the message names none. `ref` defaults to its index.
        """
        ref = str(self._count) if ref is None else ref
        self._count += 1
        drafts = [new for draft in drafts_of(message) for new in self._news(draft)]
        return self.complete(drafts, ref=ref, agent=agent, model=model)

    def complete(
        self, drafts: Iterable[Event], *, ref: str = "", agent: str = "", model: str = ""
    ) -> list[Event]:
        """Fill in drafts, give calls unique ids, and drop what is empty or need be said once."""
        events = (self._complete(draft, agent or self._agent, model) for draft in drafts)
        return [replace(event, ref=ref) for event in events if event is not None]

    def _news(self, draft: Event) -> list[Event]:
        """A nested handoff's summary may come before or after the items that it restates."""
        if (restated := unfolded(draft)) is not None:
            news = [inner for inner in restated if identity(inner) not in self._seen]
            self._seen.update(map(identity, news))
            self._unfolded.update(identity(new) for new in news if not isinstance(new, Input))
            return news
        if (key := identity(draft)) in self._unfolded:
            self._unfolded.remove(key)
            return []
        self._seen.add(key)
        return [draft]

    def _complete(self, draft: Event, agent: str, model: str) -> Event | None:
        match draft:
            case Statement() | Input() if not draft.text.strip():
                return None
            case Statement():
                return replace(draft, agent=draft.agent or agent, model=draft.model or model)
            case Input(role="user"):
                return self._from_user(draft)
            case ToolCall():
                return self._call(draft, draft.agent or agent, draft.model or model)
            case ToolResult():
                return self._result(draft)
            case Toolbox():
                box = replace(draft, agent=draft.agent or agent)
                known, self._tools[box.agent] = self._tools.get(box.agent), box
                return None if known == box else box
            case Input(role="operator") | Gap() | Clock():
                key = Clock if isinstance(draft, Clock) else draft
                if key in self._once:
                    return None
                self._once.add(key)
        return draft

    def _from_user(self, draft: Input) -> Event:
        """A named user other than the first speaker is a peer."""
        if self._user is None:
            self._user = draft.name
        if draft.name and draft.name != self._user:
            return Statement(agent=draft.name, text=draft.text)
        return replace(draft, name="")

    def _call(self, draft: ToolCall, agent: str, model: str) -> ToolCall:
        _check_depth(draft)
        key = draft.id or draft.tool
        if self._turn_is_over:
            # A call of an earlier turn that got no result must not take this one's.
            self._waiting.pop(key, None)
        self._turn_is_over = False
        handoff = draft.handoff or is_transfer(draft)
        unique = self._unique(draft.id or "call")
        call = replace(draft, id=unique, agent=agent, model=model, handoff=handoff)
        self._waiting.setdefault(key, {})[unique] = call
        return call

    def _unique(self, given: str) -> str:
        unique = given
        while unique in self._uses:
            self._uses[given] += 1
            unique = f"{given}#{self._uses[given]}"
        self._uses[unique] = 1
        return unique

    def _result(self, draft: ToolResult) -> ToolResult:
        self._turn_is_over = True
        call = self._answered_by(draft)
        if call is None:
            return replace(draft, call_id="")
        if transfer := is_transfer(call):
            self._agent = _TRANSFER.sub(r"\1", call.tool)
        return replace(draft, call_id=call.id, tool=call.tool, relayed=draft.relayed or transfer)

    def _answered_by(self, result: ToolResult) -> ToolCall | None:
        """Take the call with the result's id, or else the latest turn's that it could answer."""
        key = result.call_id if result.call_id in self._waiting else result.tool
        if key not in self._waiting and not result.call_id:
            key = self._likeliest(result.tool)
        if (calls := self._waiting.get(key)) is None:
            return None
        call = calls.pop(next(iter(calls)))
        if not calls:
            del self._waiting[key]
        return call

    def _likeliest(self, tool: str) -> str:
        for key, calls in self._waiting.items():
            if tool in ("", next(iter(calls.values())).tool):
                return key
        return ""


def is_transfer(call: ToolCall) -> bool:
    """Whether the call only passes control to another agent."""
    return bool(_TRANSFER.fullmatch(call.tool)) and call.arguments.keys() <= _TRANSFER_NOTES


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
