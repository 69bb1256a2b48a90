"""Reads what callers hand to a run: messages and tool calls, as dicts or as an SDK's objects."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from firsthand.errors import InputError
from firsthand.events import Clock, Event, ToolCall, ToolResult
from firsthand.readers.content import Item, first
from firsthand.readers.dialects import openai_chat
from firsthand.readers.translator import DEFAULT_AGENT, Translator, drafts_of


def events_in(message: object, translator: Translator, agent: str, model: str) -> Iterator[Event]:
    """The events that an audit would read in a message, less its time: a live run has a clock."""
    fields = _fields(message)
    results = 0
    for event in translator.feed(fields, agent=agent, model=model):
        if isinstance(event, ToolResult):
            if not event.call_id:
                # The translator has not seen a call that came by itself, but the run has.
                drafts = [draft for draft in drafts_of(fields) if isinstance(draft, ToolResult)]
                event = replace(event, call_id=drafts[results].call_id if drafts[results:] else "")
            results += 1
        if not isinstance(event, Clock):
            yield event


def call_in(item: object) -> ToolCall:
    """A call as OpenAI's Chat or Responses API, Anthropic or LangChain gives it."""
    fields = _fields(item)
    entry = {**fields, "id": first(fields, "call_id", "id")}
    call = next(openai_chat.calls({"tool_calls": [entry]}, DEFAULT_AGENT))
    if not call.tool:
        raise InputError("a tool call needs a name: pass one item of a message's tool_calls")
    return call


def _fields(item: Any) -> Item:
    if isinstance(item, dict):
        return item
    if hasattr(item, "model_dump") and not isinstance(item, type):
        fields: Item = item.model_dump()
        return fields
    raise InputError(
        f"expected an event, or a dict such as {{'role': 'user', 'content': ...}}, "
        f"not a {type(item).__name__}"
    )
