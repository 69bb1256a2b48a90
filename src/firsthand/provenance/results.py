"""Takes in tools' results."""

import re

from firsthand.claims.arguments import Use
from firsthand.claims.cues import reports
from firsthand.claims.identifiers import identifier
from firsthand.claims.values import find_values, name
from firsthand.events import Gap, ToolResult
from firsthand.provenance.admit.authors import unseen_steps
from firsthand.provenance.calls import Call
from firsthand.provenance.sources import Fact, Role, Source
from firsthand.provenance.state import RunState
from firsthand.terms import DECIDED, ActionKind
from firsthand.text.parser import Document

_SENTENCE = 6
_OPENING = 4000
_TABLE = re.compile(r"(?i)\b(?:from|join)\s+[`\"]?([\w.-]+)")
_NEW_TABLE = re.compile(
    r"(?i)\bcreate [a-z ]{0,20}(?:table|view)(?: if not exists)?\s+[`\"]?([\w.-]+)"
)


def take_result(result: ToolResult, call: Call, step: int, run: RunState) -> Source | None:
    """Add what a result shows to the run, and return it if it is a source at all."""
    effect, document = call.effect, Document(result.content)
    refused = result.fate == "stopped"
    source = Source(
        call.event.tool,
        _role(call, document),
        result.ref,
        step,
        document,
        call,
        result.error or refused,
    )
    source.said_before, source.notes, run.recalled = len(run.said), run.recalled, {}
    if refused:
        run.activity.note(source, run.dialogue.topics)
        return None
    if result.relayed or (effect.thinks and not effect.reads) or effect.answers:
        if effect.writes or result.relayed:
            run.activity.note_attempt(source)
        return None
    run.sources.add(source)
    if source.role is Role.SUB_AGENT:
        run.activity.note_attempt(source)
        run.activity.has_stored = True
        if " " in source.text[:_OPENING] and (
            len(source.text) > 100
            or find_values(source.text)
            or reports.DEED.search(source.text.lower())
        ):
            remedy = "Record the run with OpenTelemetry, which keeps sub-agents' steps."
            run.hidden_steps = Gap(ref=source.ref, reason=unseen_steps(source.name), remedy=remedy)
        return source
    if not (call.premise and call.premise.admitted):
        run.activity.note(source, run.dialogue.topics)
        run.calendar.note(source)
        run.interfaces.note(source)
    if source.succeeded:
        call.stored = effect.kind in DECIDED
        run.activity.has_stored |= (
            call.stored or source.role is Role.COMPUTATION or effect.delegates
        )
        _imply_what_exists(source, call, run)
    return source


def _role(call: Call, document: Document) -> Role:
    effect = call.effect
    if call.event.handoff or (effect.delegates and _is_prose(document)):
        return Role.SUB_AGENT
    if effect.computes or (effect.code and not effect.code.reads_world):
        return Role.COMPUTATION
    return Role.READING if effect.kind is ActionKind.READ or effect.code else Role.RECEIPT


def _is_prose(document: Document) -> bool:
    """Whether the result is an answer in words, even one wrapped in JSON."""
    strings = document.text[:_OPENING].split('"')[1::2]
    return not document.is_data or any(each.count(" ") >= _SENTENCE for each in strings[:8])


def _imply_what_exists(source: Source, call: Call, run: RunState) -> None:
    """A call that works shows some names to be real: what it made, and the places that it read."""
    effect = call.effect
    names = [
        *effect.makes,
        *(
            claim.value.text
            for claim in call.choices
            if claim.value.amount is None and claim.argument and claim.argument.use is Use.NEW_NAME
        ),
    ]
    query = effect.code.text if effect.code and effect.code.language == "sql" else ""
    tables = _NEW_TABLE.findall(query)
    if source.role is Role.READING and source.text.strip():
        names += [place for place in effect.reads if "/" in place or "." in place]
        tables += _TABLE.findall(query)
    names += [*tables, *(table.rpartition(".")[2] for table in tables)]
    for text in filter(None, (each.rstrip("/") for each in names)):
        for value in {
            v.key: v for v in (name(text), identifier(text), *find_values(text)) if v.amount is None
        }.values():
            run.sources.imply(Fact(value, source, note=text))
    for claim in call.choices:
        if claim.value.amount:
            run.sources.imply(Fact(claim.value, source, note=claim.context))
