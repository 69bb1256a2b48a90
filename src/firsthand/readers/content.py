"""What formats have in common: content blocks, arguments, results and tool declarations."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

import msgspec

from firsthand.events import UNREAD_MEDIA, Clock, Event, Gap, Input, ToolResult

Item = Mapping[str, Any]
"""One JSON object of a trace."""

MAX_REPR = 2**20
"""A longer Python repr stays text: parsing it takes a hundred times its size in memory."""

UNREADABLE = Gap(
    reason=UNREAD_MEDIA,
    remedy="Extract its text with a tool, so that the text is recorded",
)
HIDDEN_HISTORY = Gap(
    reason="earlier turns were kept by the model's provider and are not in the trace",
    remedy="Send the whole history in place of previous_response_id or conversation",
)
COMPACTED = Gap(
    reason="earlier turns were replaced by a summary",
    remedy="Save the messages before they are compacted",
)

TEXT_TYPES = frozenset(
    {"text", "input_text", "output_text", "refusal"}
    | {"text-plain", "text-content", "structured-content"}
)
MEDIA_TYPES = frozenset(
    {"image", "image_url", "input_image", "computer_screenshot", "audio", "input_audio", "video"}
    | {"file", "input_file", "document", "blob", "uri", "binary", "uploaded-file"}
    | {"image-url", "audio-url", "video-url", "document-url", "media", "output_audio"}
)
_ARGUMENT_KEYS = ("arguments", "args", "input", "parameters", "rawInput")
_ASIDE = re.compile(r"provider|meta|cache|caller|extra|result|output|error|approval", re.IGNORECASE)
"""What a call may hold beside its arguments."""


def not_understood(what: str) -> Gap:
    """The gap for a part of a trace that no reader knows. It may have been an action."""
    return Gap(
        reason=f"{what} was not understood",
        remedy="Save the run in one of the formats that docs/formats.md lists",
    )


def quoted(name: object) -> str:
    """A name from a trace, fit to stand in a message."""
    return dumps(string(name)[:40])


def loads(text: str) -> Any:
    """Decode JSON as Python writes it, which may hold half of a surrogate pair.

    NaN and Infinity become text, since JSON has no such numbers and they do not mean null.
    """
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeEncodeError):
        return mended(json.loads(text, strict=False))


def mended(value: object) -> Any:
    """The value as JSON data that UTF-8 can hold."""
    return json.loads(dumps(value).encode(errors="replace"), parse_constant=str)


def dumps(value: object) -> str:
    """JSON for any value."""
    return json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)


def fingerprint(value: object) -> bytes:
    """What equal JSON values share, whatever the order of their keys."""
    try:
        return msgspec.json.encode(value, order="sorted")
    except (TypeError, ValueError, OverflowError):
        return ascii(value).encode()


def structure(value: object) -> Any:
    """The object or list that a string spells in JSON or as a Python repr, else the value."""
    if not isinstance(value, str) or not value.lstrip().startswith(("{", "[")):
        return value
    try:
        return loads(value)
    except (ValueError, RecursionError):
        return _from_repr(value) if len(value) <= MAX_REPR else value


def _from_repr(text: str) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):  # Odd escapes in a trace are not our news.
            return mended(ast.literal_eval(text.strip()))
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError, OverflowError):
        return text


def string(value: object) -> str:
    """A name or an id, which some writers leave out and some give as a number."""
    return "" if value is None else str(value)


def mapping(value: object) -> Item:
    """The value if it is an object, else an empty one."""
    return value if isinstance(value, dict) else {}


def objects(value: object) -> list[Item]:
    """The objects in a list; none if it is no list."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def first(item: Item, *keys: str) -> Any:
    """The value of the first of these keys that has one."""
    for key in keys:
        if (value := item.get(key)) not in (None, ""):
            return value
    return None


def kind_of(block: Item) -> str:
    """What a content block or an item says it is."""
    return string(block.get("type") or block.get("kind"))


def text_of(content: object) -> str:
    """The prose in a message's content: a string, or a list of strings and typed blocks."""
    if isinstance(content, str):
        return content
    if isinstance(content, list):
        return "\n".join(filter(None, map(text_of, content)))
    if not isinstance(content, dict):
        return string(content)
    if kind_of(content) in TEXT_TYPES or content.keys() == {"text"}:
        return text_of(first(content, "text", "content", "refusal"))
    return "" if kind_of(content) else dumps(content)


def has_media(content: object) -> bool:
    """Whether the content holds a block that is not text."""
    blocks = [content] if isinstance(content, dict) else objects(content)
    return any(kind_of(block) in MEDIA_TYPES for block in blocks)


def arguments_of(value: object) -> Item:
    """A call's arguments as an object. A bare or malformed value goes under "input"."""
    value = structure(value)
    if isinstance(value, dict):
        return value
    return {} if value in (None, "") else {"input": value}


def arguments_in(call: Item) -> Item:
    """The arguments of a call. Where no usual key holds them, they are whatever object it has."""
    if not call.keys().isdisjoint(_ARGUMENT_KEYS):
        return arguments_of(first(call, *_ARGUMENT_KEYS))
    others = (structure(value) for key, value in call.items() if not _ASIDE.search(string(key)))
    return next(filter(None, map(mapping, others)), {})


def result_text(value: object) -> str:
    """A tool's output as plain text, or as JSON if it has structure."""
    if _is_blocks(value):
        value = text_of(value)
    if not isinstance(value, str):
        return "" if value is None else dumps(value)
    # Only a repr has a single quote; JSON is kept as written, with its numbers' precision.
    if "'" not in value[:200] or value.startswith(('{"', '[{"')):
        return value
    parsed = structure(value)
    return value if isinstance(parsed, str) else dumps(parsed)


def _is_blocks(value: object) -> bool:
    """Whether these are content blocks, and not records that happen to have a `type`."""
    blocks = objects(value)
    return bool(blocks) and all(
        ("text" in block and kind_of(block) in TEXT_TYPES)
        or (kind_of(block) in MEDIA_TYPES and not block.keys() & {"name", "path", "id"})
        for block in blocks
    )


def operator(text: str) -> Input:
    """A system prompt, or a framework's own words."""
    return Input(role="operator", text=text)


def returned(
    value: object, call_id: object = "", tool: object = "", *, error: bool = False
) -> Iterator[Event]:
    """The events of a tool's output."""
    content = result_text(value)
    yield ToolResult(call_id=string(call_id), tool=string(tool), content=content, error=error)
    if _is_blocks(value) and has_media(value):
        yield UNREADABLE


def moment(value: object) -> datetime | None:
    """The time that ISO 8601 text or Unix seconds give, in UTC unless it names a zone."""
    try:
        if isinstance(value, int | float):
            return datetime.fromtimestamp(value, UTC) if value > 0 else None
        time = datetime.fromisoformat(string(value))
    except (ValueError, OverflowError, OSError):
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def clock(value: object) -> Iterator[Clock]:
    """A Clock, if the value is a time."""
    if value is not None and (now := moment(value)):
        yield Clock(now=now)
