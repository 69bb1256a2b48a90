"""LangChain messages, as `messages_to_dict`, `model_dump` or `dumpd` write them."""

from collections.abc import Iterator

from firsthand.events import Event
from firsthand.readers.content import (
    UNREADABLE,
    Item,
    first,
    kind_of,
    mapping,
    objects,
    returned,
    spoken,
    string,
)
from firsthand.readers.dialects import anthropic, openai_chat, openai_responses

_TYPES = frozenset({"human", "ai", "system", "tool", "function", "chat", "remove"})
_ALSO_IN_TOOL_CALLS = frozenset(
    {"tool_use", "tool_call", "invalid_tool_call", "function_call", "custom_tool_call"}
)


def fields_of(message: Item) -> Item:
    """A message's own fields with its `type`, out of whichever wrapper it came in."""
    kind, path = kind_of(message), message.get("id")
    if kind == "constructor" and isinstance(path, list) and path:
        kind = string(path[-1])
    kind = kind.removesuffix("Chunk").removesuffix("Message").lower()
    if kind not in _TYPES:
        return {}
    return {**(mapping(first(message, "data", "kwargs")) or message), "type": kind}


def recognises(message: Item) -> bool:
    """Whether its type is one of LangChain's."""
    return "type" in message and "content" in fields_of(message)


def translate(message: Item) -> Iterator[Event]:
    """A message's words and then its calls, or a tool's result."""
    fields = fields_of(message)
    role = openai_chat.role_of(fields if fields["type"] == "chat" else {"role": fields["type"]})
    name, content = string(fields.get("name")), fields["content"]
    if role == "tool":
        failed = fields.get("status") == "error"
        yield from returned(content, fields.get("tool_call_id"), name, error=failed)
    elif fields["type"] != "remove":
        model = string(first(mapping(fields.get("response_metadata")), "model_name", "model"))
        for block in objects(content):
            yield from _providers_own(block, name, model)
        yield from spoken(role or "assistant", content, name, model)
        parsed = fields.get("tool_calls")
        holder = fields if parsed else mapping(fields.get("additional_kwargs"))
        yield from openai_chat.calls(holder, name, model)


def _providers_own(block: Item, agent: str, model: str) -> Iterator[Event]:
    """Tools that the provider ran appear only as blocks, in its spelling or in LangChain's."""
    kind = kind_of(block)
    if kind == "server_tool_call":
        yield from openai_chat.calls({"tool_calls": [block]}, agent, model)
    elif kind == "server_tool_result":
        failed = block.get("status") == "error"
        yield from returned(block.get("output"), block.get("tool_call_id"), error=failed)
        if "output" not in block:
            yield UNREADABLE
    elif kind not in _ALSO_IN_TOOL_CALLS:
        yield from anthropic.block_events(block, agent, model)
        yield from openai_responses.translate(block)
