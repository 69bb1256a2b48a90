"""The `tasks_output` of a CrewAI CrewOutput."""

import re
from collections.abc import Iterator, Sequence

from firsthand.events import Event, Gap, Input, Statement, ToolCall
from firsthand.readers.content import Item, arguments_of, objects, returned, string, text_of
from firsthand.readers.translator import Translator

_NO_STEPS = Gap(
    reason="a task's output was saved without the steps that led to it",
    remedy="Save the whole CrewOutput, with each task's `messages`",
)
_ACTION = re.compile(r"^Action: *(.*)\n+Action Input:", re.MULTILINE)


def recognises(messages: Sequence[Item]) -> bool:
    """Whether these are tasks' outputs."""
    return messages[0].keys() >= {"agent", "raw", "description"}


def translate(messages: Sequence[Item], translator: Translator) -> Iterator[Event]:
    """Each task's messages, and then its output unless the last of them already gave it."""
    count = 0
    for task in messages:
        agent, output = string(task.get("agent")).strip(), string(task.get("raw"))
        steps, last = objects(task.get("messages")), ""
        for step in steps:
            if drafts := _action_in_prose(step):
                events = translator.complete(drafts, ref=str(count), agent=agent)
            else:
                events = translator.feed(step, ref=str(count), agent=agent)
            last = "".join(event.text for event in events if isinstance(event, Statement))
            count += 1
            yield from events
        if not steps:
            request = Input(role="user", text=string(task.get("description")))
            yield from translator.complete([request, _NO_STEPS], ref=str(count))
        if output.strip() not in last:
            yield from translator.complete([Statement(agent=agent, text=output)], ref=str(count))
            count += 1


def _action_in_prose(message: Item) -> list[Event]:
    """With a model that cannot call tools, CrewAI appends each result to the model's own words."""
    text, observed, result = text_of(message.get("content")).partition("\nObservation:")
    action = _ACTION.search(text)
    if message.get("role") != "assistant" or not (action and observed):
        return []
    tool, arguments = action[1].strip(), arguments_of(text[action.end() :].strip())
    return [
        Statement(agent="", text=text[: action.start()].removeprefix("Thought:").strip()),
        ToolCall(id="", agent="", tool=tool, arguments=arguments),
        *returned(result.strip(), tool=tool),
    ]
