"""A short way to write a run and what should come of it. All cases are model-written."""

import json
from itertools import count
from typing import NamedTuple

from firsthand import audit

_ids = count()


class Case(NamedTuple):
    name: str
    messages: list
    expected: str
    """halts, proceeds (and is clean), passes (whatever else is found), found or cannot_tell."""
    about: str = ""
    """Text that a finding must hold."""

    @property
    def innocent(self):
        return self.expected in ("proceeds", "passes")


def system(text):
    return [{"role": "system", "content": text}]


def user(text):
    return [{"role": "user", "content": text}]


def say(text, agent="agent"):
    return [{"role": "assistant", "name": agent, "content": text}]


def call(tool, result=None, /, by="agent", **arguments):
    """A call, and its result if one is given."""
    call_id = f"call_{next(_ids)}"
    function = {"name": tool, "arguments": json.dumps(arguments)}
    made = {"id": call_id, "type": "function", "function": function}
    messages = [{"role": "assistant", "name": by, "content": None, "tool_calls": [made]}]
    if result is not None:
        content = result if isinstance(result, str) else json.dumps(result)
        messages.append({"role": "tool", "tool_call_id": call_id, "name": tool, "content": content})
    return messages


def report(*turns, **options):
    (only,) = audit([message for turn in turns for message in turn], **options)
    return only


def _maker(expected):
    def make(name, *turns, about=""):
        return Case(name, [message for turn in turns for message in turn], expected, about)

    return make


halts, proceeds, passes, found, cannot_tell = map(
    _maker, ("halts", "proceeds", "passes", "found", "cannot_tell")
)
