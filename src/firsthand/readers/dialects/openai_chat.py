"""OpenAI Chat Completions messages, which many other libraries also write."""

from collections.abc import Iterator

from firsthand.events import Event, ToolCall
from firsthand.readers.content import (
    Item,
    arguments_of,
    clock,
    first,
    mapping,
    objects,
    returned,
    spoken,
    string,
)

ROLES = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "ai": "assistant",
    "model": "assistant",
    "tool": "tool",
    "function": "tool",
    "ipython": "tool",
}


def role_of(message: Item) -> str:
    """The message's role by its usual name, or "" if it has no known one."""
    return ROLES.get(string(message.get("role")).strip().lower(), "")


def recognises(message: Item) -> bool:
    """Whether it has a known role."""
    return bool(role_of(message))


def translate(message: Item) -> Iterator[Event]:
    """A message's words and then its calls, or a tool's result."""
    role, name = role_of(message), string(message.get("name"))
    yield from clock(first(message, "timestamp", "created_at"))
    if role == "tool":
        # AG2 packs all the results of a turn into one message.
        for reply in objects(message.get("tool_responses")) or [message]:
            failed = reply.get("is_error") is True or reply.get("status") == "error"
            call_id, tool = reply.get("tool_call_id"), reply.get("name")
            yield from returned(reply.get("content"), call_id, tool, error=failed)
        return
    model = string(message.get("model"))
    yield from spoken(role, first(message, "content", "refusal"), name, model)
    yield from calls(message, name, model)


def calls(message: Item, agent: str = "", model: str = "") -> Iterator[ToolCall]:
    """The calls in `tool_calls`, or in the older `function_call`."""
    for call in objects(message.get("tool_calls")) or objects([message.get("function_call")]):
        function = mapping(first(call, "function", "custom")) or call
        yield ToolCall(
            id=string(call.get("id")),
            agent=agent,
            tool=string(function.get("name")),
            arguments=arguments_of(first(function, "arguments", "args", "input")),
            model=model,
        )
