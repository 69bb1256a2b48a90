"""A pydantic-ai history, which names no agents and may hold the runs of several."""

import re
from collections.abc import Iterator, Sequence

from firsthand.events import Event
from firsthand.readers.content import Item, string
from firsthand.readers.dialects import pydantic_ai
from firsthand.readers.translator import Translator

_INTRODUCTION = re.compile(r"You are (?:the|an?) ([\w-]+(?: [\w-]+){0,2})[.,]")


def recognises(messages: Sequence[Item]) -> bool:
    """Whether it opens with a request or a response."""
    return pydantic_ai.recognises(messages[0])


def translate(messages: Sequence[Item], translator: Translator) -> Iterator[Event]:
    """Each `run_id` is an agent, but runs with the same instructions are the same one."""
    by_run: dict[str, str] = {}
    by_instructions: dict[str, str] = {}
    for message in messages:
        run = string(message.get("run_id"))
        if run not in by_run:
            instructions = string(message.get("instructions"))
            introduction = _INTRODUCTION.match(instructions)
            name = introduction[1] if introduction else f"agent {len(by_instructions) + 1}"
            by_run[run] = by_instructions.setdefault(instructions or run, name)
        yield from translator.feed(message, agent=by_run[run])
