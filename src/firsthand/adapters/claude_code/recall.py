"""Picks the part of a conversation that bears on a call or an answer.

A value's standing turns on who had it first, on what sources last said of it, on whether the user
has since withdrawn it, and on whether the agent wrote the file that it was read from. Each of those
is a fixed number of look-ups, so the cost does not grow with the conversation.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from firsthand.actions import Effect, classify
from firsthand.adapters.claude_code.record import Record, Recorded, joined
from firsthand.claims.values import find_names, find_values
from firsthand.events import Input, ToolCall, ToolResult
from firsthand.nested import leaves
from firsthand.policy import Policy

FIRST, LAST = 2, 3
"""How many of the earliest and of the latest mentions of a value are recalled."""
REPLIES = 3
"""How many prompts after each mention are recalled, since one may take the value back."""
RECENT = 6
"""How many of the last rows, and of the last prompts, are recalled whatever they hold."""
MAX_ARGUMENTS = 1000
"""The most strings and numbers of one call that are looked up. The rest may be asked about."""

_WORD = re.compile(r"[^\W_]+")


def for_call(call: ToolCall, effect: Effect, record: Record, policy: Policy) -> list[Recorded]:
    """What bears on a call."""
    texts = effect.code.operands if effect.code else leaves(call.arguments)
    mentions = {row for text in islice(texts, MAX_ARGUMENTS) for row in _mentions(text, record)}
    replies = {row for each in mentions for row in record.prompts(after=each, first=REPLIES)}
    prompts = record.prompts(first=1, last=RECENT)
    return _whole(mentions | replies | prompts | record.latest(RECENT), record, policy)


def for_tests(record: Record, policy: Policy) -> list[Recorded]:
    """What bears on a claim about tests: their last run, and what has happened lately."""
    calls = [record.noted("last test"), record.noted("last write")]
    rows = {row for call in calls for row in record.of_call(call)}
    return _whole(rows | record.prompts(last=1) | record.latest(RECENT), record, policy)


def _mentions(text: str, record: Record) -> Iterator[int]:
    values = [each.text for each in (*find_values(text), *find_names(text))]
    for value in dict.fromkeys([*values, *([] if "\n" in text else [text])]):
        rows = _holding([value, *joined(value)], record)
        yield from rows
        # No source has it whole. One may spell it another way, or hold a path's parts.
        is_prose = value not in values and " " in value
        if not is_prose and not any(map(_is_source, record.events(rows))):
            yield from _holding(_WORD.findall(value), record)


def _is_source(event: Recorded) -> bool:
    return isinstance(event, Input | ToolResult)


def _holding(phrases: Iterable[str], record: Record) -> set[int]:
    return {row for phrase in phrases for row in record.holding(phrase, first=FIRST, last=LAST)}


def _whole(rows: set[int], record: Record, policy: Policy) -> list[Recorded]:
    """The rows' events, each result with its call, and each read with the write that it reads."""
    rows = rows | _ends(map(_call_id, record.events(rows)), record)
    calls = (event for event in record.events(rows) if isinstance(event, ToolCall))
    places = {place for call in calls for place in classify(call, policy).reads}
    writers = (record.noted(f"wrote {place}") for place in places)
    return record.events(rows | _ends(writers, record))


def _ends(call_ids: Iterable[str], record: Record) -> set[int]:
    """The row of each call, and the last of its result, which says how it went."""
    spans = filter(None, map(record.of_call, set(call_ids)))
    return {row for span in spans for row in (span[0], span[-1])}


def _call_id(event: Recorded) -> str:
    if isinstance(event, ToolResult):
        return event.call_id
    return event.id if isinstance(event, ToolCall) else ""
