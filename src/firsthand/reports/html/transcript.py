"""A run's events as steps to read, each cut into plain text and marked claims."""

import json
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence

from firsthand import events
from firsthand.findings import Mark, Report
from firsthand.reports.story import short
from firsthand.terms import Directive

PASTED_LENGTH = 40
"""A shorter message could stand in a prompt by chance."""
PASTED_REACH = 12
"""How many of the latest messages are looked for in a prompt."""

_Data = dict[str, object]


def steps(report: Report) -> list[_Data]:
    """Each event that a reader would want, under its index in the run."""
    if report.transcript is None:
        return []
    marks = defaultdict(list)
    for mark in report.transcript.marks:
        marks[mark.step].append(mark)
    stopped = {
        a.step: short(a.directive) for a in report.actions if a.directive != Directive.PROCEED
    }
    shown: list[_Data] = []
    said: deque[tuple[int, str, str]] = deque(maxlen=PASTED_REACH)
    for step, event in enumerate(report.transcript.events):
        kind, who, what, text = _describe(event)
        if kind == "statement" and len(text.strip()) >= PASTED_LENGTH:
            said.appendleft((step, who, text.strip()))
        if kind:
            parts = _unpasted(text, said) if kind == "source" else list(_parts(text, marks[step]))
            shown.append(
                {"step": step, "ref": event.ref, "kind": kind, "who": who, "what": what}
                | {"directive": stopped.get(step, ""), "parts": parts}
            )
    return shown


def _unpasted(text: str, said: Iterable[tuple[int, str, str]]) -> list[str | _Data]:
    """A prompt with links in place of agents' messages, which would read as the user's own."""
    for step, agent, message in said:
        before, found, after = text.partition(message)
        if found:
            others = [each for each in said if each[0] != step]
            link: _Data = {"text": f"what {agent} said above", "pasted": step}
            return [*_unpasted(before, others), link, *_unpasted(after, others)]
    return [text]


def _describe(event: events.Event) -> tuple[str, str, str, str]:
    """The kind of step, who made it, what they did, and its text."""
    match event:
        case events.Input(role=role, name=name, text=text):
            return "source", role, name, text
        case events.Statement(agent=agent, text=text) | events.Delivery(agent=agent, text=text):
            return "statement", agent, "", text
        case events.ToolCall(agent=agent, tool=tool, arguments=arguments):
            text = "\n".join(f"{name}: {_spelled(value)}" for name, value in arguments.items())
            return "call", agent, f"→ {tool}", text
        case events.ToolResult(tool=tool, error=error, content=content):
            return "result", tool or "tool", "failed" if error else "returned", content
        case events.Gap(reason=reason, remedy=remedy):
            return "gap", "not recorded", "", f"{reason} {remedy}".strip()
        case events.Verification(verifier=verifier, outcome=outcome, claim=claim, detail=detail):
            return "result", verifier, outcome, f"{claim} {detail}".strip()
        case events.Retraction(value=value, source=source, reason=reason):
            return "gap", "retracted", value or source, reason
    return "", "", "", ""


def _spelled(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _parts(text: str, marks: Sequence[Mark]) -> Iterator[str | _Data]:
    """The text in order, with nothing lost. Of marks that overlap, findings and then values win."""
    taken = bytearray(len(text))
    placed: dict[int, Mark] = {}
    for mark in sorted(marks, key=lambda mark: (mark.finding is None, len(mark.text))):
        if (start := _free_place(text, mark, taken)) >= 0:
            taken[start : start + len(mark.text)] = b"\1" * len(mark.text)
            placed[start] = mark
    end = 0
    for start, mark in sorted(placed.items()):
        yield text[end:start]
        yield _mark(mark)
        end = start + len(mark.text)
    yield text[end:]


def _free_place(text: str, mark: Mark, taken: bytearray) -> int:
    """Where the mark's text stands clear of other marks, or -1."""
    start = text.find(mark.text, max(mark.start, 0)) if mark.text else -1
    while start >= 0:
        end = start + len(mark.text)
        # An argument's offset is not known, and 12 must not be found inside 5120.
        inside = mark.start < 0 and any(
            c.isalnum() for c in text[start - 1 : start] + text[end : end + 1]
        )
        if not inside and not any(taken[start:end]):
            return start
        start = text.find(mark.text, start + 1) if mark.start < 0 else -1
    return -1


def _mark(mark: Mark) -> _Data:
    data: _Data = {"text": mark.text, "standing": mark.standing, "finding": mark.finding}
    if source := mark.evidence:
        data["evidence"] = {"who": source.source, "step": source.step, "text": source.text}
    return data
