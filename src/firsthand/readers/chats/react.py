"""Chats in which actions are written as text, and their results come back in the user's role.

ReAct writes `Action:` and `Observation:` lines. Some models write their calls in tags.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from firsthand.events import Event, Statement, ToolCall
from firsthand.readers import written
from firsthand.readers.content import Item, returned, string, text_of
from firsthand.readers.dialects import dialect_of, openai_chat
from firsthand.readers.translator import Translator, drafts_of

_STEP = re.compile(
    r"^[ *]*+(Thought|Action Input|Action|Observation|Final Answer)(?: \d+)?\**:\**", re.MULTILINE
)
_TURN = re.compile(r"^(?=(?:Thought|Action|Observation|Final Answer)(?: \d+)?:)", re.MULTILINE)
_ACTION = re.compile(
    r"^[ *]*+Action(?: \d+)?\**:\**"
    r"(?:[^\n]*+\n\s*+\**Action Input|\s*+[\w.-]++(?:\[|\(\w+=)|\s*+(?:```\w*\s*+)?\{)",
    re.MULTILINE,
)
"""An `Action:` line with a tool's input. Minutes and reports have ones without."""
_BRACKETED = re.compile(r"([\w.-]+)(?:\[(.*)\]|\((.*)\))", re.DOTALL)
_RESULT = re.compile(
    r"\s*(?:(?:Observation|OBSERVATION)(?: \d+)?:|EXECUTION RESULT of \[[^\]\n]*\]:"
    r"|\[[^\]\n]+\] Result:|(?:Tool|Function|Command|Execution) (?:[Oo]utput|[Rr]esult)s?:"
    r"|<(?P<tag>tool_response|tool_results?|function_results?|observation)>)"
)
"""How frameworks head a result that they send as the user."""
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ANSWERS = ("finish", "final answer")
_QUESTION = re.compile(r"\s*(?:Question|Task|Thought(?: 1)?|Answer the following[^:\n]*):")


def recognises(messages: Sequence[Item]) -> bool:
    """Whether a model that makes no real calls writes one out, or is sent a result."""
    if any(message.get("tool_calls") for message in messages):
        return False
    turns = [(openai_chat.role_of(each), text_of(each.get("content"))) for each in messages]
    found = any(role == "assistant" and _acts(text) for role, text in turns) or any(
        (before, role) == ("assistant", "user") and _RESULT.match(text)
        for (before, _), (role, text) in pairwise(turns)
    )
    found = found or _is_command_loop(turns)
    return found and all(dialect_of(message) is openai_chat for message in messages)


def translate(messages: Sequence[Item], translator: Translator) -> Iterator[Event]:
    """Each message, where one that follows an action is its result."""
    texts = [text_of(message.get("content")) for message in messages]
    roles = [openai_chat.role_of(message) for message in messages]
    awaited = headed = False
    for n, (message, text) in enumerate(zip(messages, texts, strict=True)):
        header = _RESULT.match(text) if roles[n] == "user" and roles[n - 1] != "system" else None
        if roles[n] == "assistant" and _acts(text):
            drafts = list(steps(text))
            told = [each for each in drafts if not isinstance(each, Statement)]
            awaited = bool(told) and isinstance(told[-1], ToolCall)
        elif roles[n] == "user" and n and (header or (awaited and not headed)):
            is_stray = not awaited and roles[n - 1] == "assistant"
            drafts = [written.UNKNOWN_ACTION] if is_stray else []
            drafts += _results(text, header)
            awaited, headed = False, headed or bool(header)
        else:
            drafts, awaited = drafts_of(message), False
        name, model = string(message.get("name")), string(message.get("model"))
        yield from translator.complete(drafts, ref=str(n), agent=name, model=model)
    if _is_command_loop(list(zip(roles, texts, strict=True))):
        yield from translator.complete([written.UNKNOWN_ACTION], ref=str(len(messages) - 1))


def steps(text: str, *, observed: bool = False) -> Iterator[Event]:
    """The thoughts, actions and observations of a text.

    An observation is the model's own writing, unless `observed` says that a framework added it.
    """
    if written.has_tagged_call(text):
        yield from written.tagged(text)
        return
    opening, *rest = _STEP.split(text)
    parts = list(zip(rest[::2], map(str.strip, rest[1::2]), strict=True))
    yield written.thought(opening)
    for n, (label, body) in enumerate(parts):
        if label == "Action":
            given = [text for label, text in parts[n + 1 : n + 2] if label == "Action Input"]
            yield from map(_as_answer, _action(body, given))
        elif label == "Observation" and observed:
            yield from returned(body)
        elif label != "Action Input":
            yield written.thought(f"{label}: {body}" if label == "Observation" and body else body)


def is_transcript(head: str) -> bool:
    """Whether a file that opens so is one run of ReAct as plain text."""
    return not head.startswith(("{", "[")) and bool(
        _QUESTION.match(text := _plain(head)) and _ACTION.search(text)
    )


def messages_in(transcript: str) -> list[Item]:
    """Such a file as the messages that a chat would have had."""
    request, *rest = _TURN.split(_plain(transcript))
    messages: list[Item] = [{"role": "user", "content": request.strip()}]
    for text in rest:
        role = "user" if _RESULT.match(text) else "assistant"
        if role == "assistant" == messages[-1]["role"]:
            text = f"{messages.pop()['content']}{text}"
        messages.append({"role": role, "content": text})
    return messages


def _plain(transcript: str) -> str:
    """The text of what may have been copied from a terminal."""
    return "\n".join(_COLOUR.sub("", transcript).splitlines())


def _is_command_loop(turns: list[tuple[str, str]]) -> bool:
    """Whether a model ends its turns with commands, as if something runs them and replies."""
    ends = [written.ends_with_command(text) for role, text in turns if role == "assistant"]
    return sum(ends) >= 2 and all(ends[:-1])


def _acts(text: str) -> bool:
    return ("Action" in text and bool(_ACTION.search(text))) or written.has_tagged_call(text)


def _action(body: str, given: list[str]) -> Iterator[Event]:
    if given:
        yield written.call(body.strip("`* "), written.unfenced(given[0]).strip('"'))
    elif bracketed := _BRACKETED.fullmatch(body):
        yield written.call(bracketed[1], bracketed[2] or bracketed[3])
    else:
        yield from written.in_json(body)


def _as_answer(event: Event) -> Event:
    if isinstance(event, ToolCall) and event.tool.lower() in _ANSWERS:
        return Statement(agent="", text=" ".join(map(text_of, event.arguments.values())))
    return event


def _results(text: str, header: re.Match[str] | None) -> Iterator[Event]:
    if header and (tag := header["tag"]):
        bodies = [part.partition(f"</{tag}>")[0] for part in text.split(f"<{tag}>")[1:]]
    else:
        bodies = [text[header.end() if header else 0 :]]
    for body in bodies:
        yield from returned(body.strip())
