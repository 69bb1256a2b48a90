"""Takes in tools' results so that nothing is laundered.

An echo of the arguments, a file that an agent wrote, the output of code that was fed invented
data, a sub-agent's answer and firsthand's own refusal all arrive as results, and none is a source.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from firsthand.claims.cues import reports, results
from firsthand.claims.fields import field_named
from firsthand.claims.value import Key, Value
from firsthand.claims.values import words_of
from firsthand.events import REFUSAL_PREFIX, Gap, ToolResult
from firsthand.evidence.activity import Activity, Outcome
from firsthand.evidence.records import Contents, request_record, values_of_field
from firsthand.evidence.sources import Role, Sighting, Source
from firsthand.language.english import FUNCTION_WORDS
from firsthand.lineage import odds
from firsthand.lineage.calls import DECIDED, Call
from firsthand.lineage.examiner import Examiner
from firsthand.lineage.intake import Intake
from firsthand.lineage.threads import Claim, Speaker
from firsthand.terms import CHECKED, ActionKind, ClaimKind, Standing

_OPENING = 300
_PAGE = 600
_SQL_LITERAL = re.compile(r"'[^']*'|\b\d+\b")
_LISTING = re.compile(r"\bls\b|list")
_STORE = re.compile(r"file|note|memor|recall|grep|glob|scratch")


class Results:
    """Sorts each result into what is a source and what is not."""

    def __init__(self, examiner: Examiner, intake: Intake, activity: Activity) -> None:
        self._examiner = examiner
        self._intake = intake
        self._activity = activity
        self._in_files: set[Key] = set()
        """The unchecked values that agents wrote to files, notes or memory."""
        self._in_world: set[Key] = set()
        """Those that an action put where any later look-up may find them."""

    def note_call(self, call: Call) -> None:
        """Remember what a call stores, so that reading it back proves nothing."""
        if call.effect.writes:
            self._in_files.update(c.value.key for c in call.claims if c.standing not in CHECKED)

    def take(self, result: ToolResult, call: Call, step: int) -> None:
        """Add what the result shows to the run."""
        effect = call.effect
        source = Source(call.event.tool, _role(call), result.ref, step, result.content)
        if REFUSAL_PREFIX in result.content[:_OPENING]:
            self._activity.note(effect, Outcome(source, succeeded=False))
            return
        if result.relayed or (effect.thinks and not effect.reads) or effect.answers:
            return
        contents = Contents(source, request_record(call.event.arguments, source))
        if call.event.handoff or (effect.delegates and contents.data is None):
            self._take_unseen_agent(contents)
            return

        if any(claim.admitted for claim in call.inputs):  # even if it went through a file
            self._take_tainted(contents, call)
            return
        succeeded = not (result.error or _failed(contents, call))
        self._activity.note(effect, Outcome(source, succeeded))
        if source.role is Role.READING:
            self._activity.list_length = max(contents.lengths, default=None)
        if source.role is Role.COMPUTATION and call.inputs:
            self._take_tainted(contents, call)
            return
        self._intake.drop_agents_values(contents)
        text = self._drop_echoes(contents, call, succeeded=succeeded)
        if succeeded and effect.code and effect.code.language == "sql":
            # A query fails on a table or column that does not exist, so these ones do.
            text += " " + _SQL_LITERAL.sub(" ", effect.code.text)
        if succeeded and source.role is Role.READING and source.text.strip():
            text += self._places_seen(call, contents)
        contents.passages = contents.passages and succeeded
        self._intake.admit(contents, text)

    def _take_unseen_agent(self, contents: Contents) -> None:
        source = contents.source
        gap = Gap(
            ref=source.ref,
            reason=f"{source.name} is another agent, and its own steps are not in the record.",
            remedy="Record the run with OpenTelemetry, which keeps sub-agents' steps.",
        )
        if contents.sightings or contents.passages or reports.DEED.search(source.text.lower()):
            self._examiner.hidden_steps = gap
        speaker = Speaker(source.name, source.ref, source.step)
        self._intake.as_hearsay(contents.sightings, speaker, Standing.CANNOT_TELL, gap.reason)

    def _take_tainted(self, contents: Contents, call: Call) -> None:
        """Code's output is only as good as the data that was typed into it."""
        premise = max(call.inputs, key=lambda claim: claim.admitted).thread
        sources = self._examiner.sources
        for sighting in contents.sightings if premise else ():
            value = sighting.value
            known = sources.values.equal(value) or self._examiner.hearsay.find(value, exact=True)
            if premise and not known:
                self._examiner.hearsay.file(value, premise)
                self._intake.mention([Claim(value, "", Standing.UNSOURCED, thread=premise)])

    def _drop_echoes(self, contents: Contents, call: Call, *, succeeded: bool) -> str:
        """Leave only what the tool found for itself, and return that part of the text."""
        effect, source = call.effect, contents.source
        made = [v for name in _made(call) for v in values_of_field(name)] if succeeded else []
        contents.sightings += [Sighting(value, source, value.text) for value in made]
        unchecked = {
            value.key: value
            for value in _asked(call)
            if value not in made and not self._examiner.sources.sightings(value, exact=False)
        }
        reads_back = bool(self._in_files) and _may_read_back(call)
        if not (unchecked or reads_back or self._in_world):
            return source.text
        looked_up = succeeded and source.role is Role.READING
        confirms = looked_up and not effect.code and self._fits_request(contents, set(unchecked))
        page = looked_up and len(source.text) > _PAGE and contents.passages
        typed = [
            str(given).lower() for given in call.event.arguments.values() if isinstance(given, str)
        ]

        def is_echo(sighting: Sighting) -> bool:
            value = sighting.value
            if value.key in self._in_world or (reads_back and value.key in self._in_files):
                return True
            if value.key not in unchecked and not any(part in unchecked for part in value.parts):
                return False
            if page:
                return any(query in sighting.excerpt.lower() for query in typed if " " in query)
            return not confirms

        echoes = {sighting for sighting in contents.sightings if is_echo(sighting)}
        contents.sightings = [each for each in contents.sightings if each not in echoes]
        text = self._intake.without_agents_words(source.text) if reads_back else source.text
        if not (confirms or page):
            for value in unchecked.values():
                text = text.replace(value.text, " ")
        if succeeded and effect.kind in DECIDED:
            self._in_world.update(c.value.key for c in call.claims if c.standing not in CHECKED)
        return text

    def _places_seen(self, call: Call, contents: Contents) -> str:
        """Reading a place shows that it exists, and a listing of it gives its entries' paths."""
        places = [place for place in call.effect.reads if "/" in place or "." in place]
        entries = contents.source.text.split() if len(places) == 1 and _lists(call) else []
        paths = [*places, *(f"{places[0].rstrip('/')}/{entry}" for entry in entries)]
        values = (value for path in paths for value in values_of_field(path))
        contents.sightings += [Sighting(value, contents.source, value.text) for value in values]
        return "".join(f"\n{path}" for path in paths)

    def _fits_request(self, contents: Contents, guessed: set[Key]) -> bool:
        """Whether a record that a guess returned is about what the user described."""
        requests = " ".join(each.text for each in self._examiner.sources.requests)
        described = words_of(requests)
        for sighting in contents.sightings:
            value = sighting.value
            if value.key in guessed or odds.is_trivial(value):
                continue
            if value.kind is ClaimKind.NAME:
                if (
                    value.text[0].isupper()
                    and value.key
                    and f" {value.key} " in f" {' '.join(described)} "
                ):
                    return True
            elif any(
                s.source.role is Role.USER for s in self._examiner.sources.values.equal(value)
            ):
                return True
        return not _pairs(described).isdisjoint(_pairs(words_of(_values_only(contents))))


def _role(call: Call) -> Role:
    effect = call.effect
    if effect.computes or (effect.code and not effect.code.reads_world):
        return Role.COMPUTATION
    return Role.READING if effect.kind is ActionKind.READ or effect.code else Role.RECEIPT


def _failed(contents: Contents, call: Call) -> bool:
    """Whether the result says that it failed or, from a look-up, holds nothing."""
    text, data = contents.source.text, contents.data
    if isinstance(data, dict):
        status = str(data.get("status", "")).lower() if contents.source.role is Role.RECEIPT else ""
        denied = any(data.get(flag) is False for flag in ("ok", "success", "found", "exists"))
        if data.get("error") or data.get("errors") or denied or results.FAILURE.match(status):
            return True
    elif data is None and results.FAILURE.match(text[:_OPENING].lower()):
        return True
    looking = contents.source.role is Role.READING and not call.effect.code
    return looking and len(text) < _OPENING and bool(results.EMPTY.match(text.lower()))


def _may_read_back(call: Call) -> bool:
    """A file can be reached by many roads, so any reading of files may bring a note back."""
    effect = call.effect
    return bool(effect.reads or effect.code or _STORE.search(call.event.tool.lower()))


def _lists(call: Call) -> bool:
    code = call.effect.code
    return bool(_LISTING.search(code.text if code else call.event.tool.lower()))


def _made(call: Call) -> list[str]:
    """The names of what the call brought into being, which are now as real as any."""
    named = call.event.arguments.items() if call.effect.creates else ()
    names = [given for key, given in named if field_named(key).new_name and isinstance(given, str)]
    return [*call.effect.makes, *names]


def _asked(call: Call) -> list[Value]:
    """Every value that the call sent, options included."""
    values = [claim.value for claim in (*call.claims, *call.inputs)]
    for given in _leaves(call.event.arguments):
        values += values_of_field(str(given))
    return values


def _leaves(data: object) -> Iterator[object]:
    pending = [data]
    while pending:
        item = pending.pop()
        if isinstance(item, Mapping):
            pending += item.values()
        elif isinstance(item, list | tuple):
            pending += item
        elif item is not None and not isinstance(item, bool):
            yield item


def _values_only(contents: Contents) -> str:
    if contents.data is None:
        return contents.source.text
    return " | ".join(each for each in _leaves(contents.data) if isinstance(each, str))


def _pairs(words: list[str]) -> set[tuple[str, str]]:
    return {pair for pair in pairwise(words) if FUNCTION_WORDS.isdisjoint(pair)}
