"""Messages with typed parts, as the OpenTelemetry GenAI conventions define them."""

from collections.abc import Iterator
from itertools import groupby

from firsthand.events import Event, ToolCall
from firsthand.readers.content import (
    Item,
    arguments_of,
    first,
    kind_of,
    objects,
    returned,
    spoken,
    string,
)
from firsthand.readers.dialects.openai_chat import role_of


def recognises(message: Item) -> bool:
    """Whether it has a role, and parts that each have a type."""
    parts = message.get("parts")
    return "role" in message and isinstance(parts, list) and all(map(kind_of, objects(parts)))


def translate(message: Item) -> Iterator[Event]:
    """Each part by its type, since some writers give a tool's result the role "user"."""
    role, name = role_of(message) or "assistant", string(message.get("name"))
    for about_tools, parts in groupby(objects(message["parts"]), _is_about_tools):
        if about_tools:
            for part in parts:
                yield from _tool_part(part, name)
        elif role == "tool":
            yield from returned([{"text": part.get("content"), **part} for part in parts])
        else:
            yield from spoken(role, list(parts), name)


def _is_about_tools(part: Item) -> bool:
    return "tool_call" in kind_of(part)


def _tool_part(part: Item, agent: str) -> Iterator[Event]:
    kind, call_id, tool = kind_of(part), string(part.get("id")), string(part.get("name"))
    if kind.endswith("_response"):
        yield from returned(first(part, "response", "result", kind), call_id, tool)
    else:
        arguments = arguments_of(first(part, "arguments", kind))
        yield ToolCall(id=call_id, agent=agent, tool=tool, arguments=arguments)
