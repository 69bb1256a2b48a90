"""What the user asks for may be so already. To say so claims no work."""

from collections.abc import Collection, Iterator

from firsthand.claims.cells import values_in
from firsthand.claims.cues import fields as senses
from firsthand.claims.cues import reports
from firsthand.claims.deeds import Deed
from firsthand.claims.fields import field_named
from firsthand.claims.specificity import is_numbered, is_trivial
from firsthand.claims.value import Value
from firsthand.claims.values import find_values, words_of
from firsthand.provenance.claim import Remark
from firsthand.provenance.recent import topics_of
from firsthand.provenance.sources import Source
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind
from firsthand.text.parser import Cell, Record
from firsthand.text.tokens import stem

_OPENING = 400
_YES = ("true", "yes")
CHANGING = frozenset(map(stem, senses.CHANGING))
"""That a record was once updated says nothing of what was asked for now."""


def is_its_state(deed: Deed, remark: Remark, things: Collection[str], run: RunState) -> bool:
    """Whether a result has just shown the thing to be so already: `status: cancelled`.

    With no id of its own, the sentence is about the thing that the user has just named.
    """
    dialogue, verb, words = run.dialogue, stem(deed.verb), words_of(deed.clause)
    if deed.own or reports.SUCCESS.search(deed.clause):
        return False
    wanted = verb not in CHANGING and (verb in dialogue.topics or "already" in words)
    named = things or [each.text for each in find_values(dialogue.question) if _may_name(each)]
    failures = (each.result for each in run.activity.attempts.values() if not each.result.succeeded)
    dated = {fact.record for each in remark.values if _is_date(each.value) for fact in each.facts}
    states = [
        (record, result)
        for result in (*run.activity.lookups, *failures)
        if result.step > dialogue.asked_at
        for record in _records_in_state(deed, result)
        if wanted or record in dated or _adds_nothing(deed, record, result)
    ]
    if not named:
        return any(record in dated or _is_alone(record, result) for record, result in states)
    shown = {name for each in states for name in _names_of(*each)}
    return shown.issuperset(map(_bare, named))


def says_already(result: Source, message: str) -> bool:
    """Whether a call was turned down as needless, and the message passes that on."""
    return all("already" in words_of(text) for text in (result.text[:_OPENING], message))


def _records_in_state(deed: Deed, lookup: Source) -> Iterator[Record]:
    """Those that have the verb for a value, or for the name of a flag or a date that is set."""
    spellings = deed.spellings
    said = spellings.union(words_of(deed.clause))
    for cell in lookup.document.root.all_cells() if any(map(lookup.has_name, spellings)) else ():
        if not spellings.isdisjoint(field_named(cell.name).words):
            if stem(deed.verb) not in CHANGING and _is_set(cell):
                yield cell.record
        elif cell.name or lookup.document.is_data:
            state = words_of(cell.text)  # "partly refunded" is not "refunded"
            if state and state[-1] in spellings and said.issuperset(state):
                yield cell.record


def _adds_nothing(deed: Deed, record: Record, lookup: Source) -> bool:
    """Whether the clause only reads the record out."""
    held = " ".join((lookup.name, *(f"{cell.name} {cell.text}" for cell in record.cells())))
    return topics_of(deed.clause) - {stem(deed.verb)} <= topics_of(held)


def _is_set(cell: Cell) -> bool:
    return cell.text.lower() in _YES or any(map(_is_date, values_in(cell.name, cell.text)))


def _is_date(value: Value) -> bool:
    return value.kind is ClaimKind.DATE


def _names_of(record: Record, lookup: Source) -> Iterator[str]:
    """Its own values. If it is the result's one record, also what the call asked about."""
    yield from (_bare(cell.text) for cell in record.cells())
    if lookup.call and _is_alone(record, lookup):
        yield from map(_bare, lookup.call.subject)


def _is_alone(record: Record, lookup: Source) -> bool:
    return not record.path and record.size * 2 > lookup.document.root.size


def _may_name(value: Value) -> bool:
    return is_numbered(value) or (value.text.isdigit() and not is_trivial(value))


def _bare(identifier: str) -> str:
    return identifier.lstrip("#").casefold()
