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
    already = "already" in words
    wanted = verb not in CHANGING and (already or verb in dialogue.topics)
    named = things or [each.text for each in find_values(dialogue.question) if _may_name(each)]
    dated = {fact.record for each in remark.values if _is_date(each.value) for fact in each.facts}
    shown: set[str] = set()
    for result in _results(deed, run, refusals=already):
        states = _records_in_state(deed, result)
        records = [e for e in states if wanted or e in dated or _adds_nothing(deed, e, result)]
        alone = len(set(records)) == 1 and _is_alone(records[0])
        if not named and (alone or not dated.isdisjoint(records)):
            return True
        shown.update(_bare(cell.text) for record in records for cell in record.cells())
        shown.update(map(_bare, result.call.subject) if alone and result.call else ())
    return bool(named) and shown.issuperset(map(_bare, named))


def says_already(result: Source, message: str) -> bool:
    """Whether a call was turned down as needless, and the message passes that on."""
    return all("already" in words_of(text) for text in (result.text[:_OPENING], message))


def _results(deed: Deed, run: RunState, *, refusals: bool) -> Iterator[Source]:
    """Those since the request, less any that may only echo a state which its call was given."""
    attempts = (each.result for each in run.activity.attempts.values() if refusals)
    for result in (*run.activity.lookups, *(each for each in attempts if not each.succeeded)):
        given = result.call.arguments if result.call else None
        echoes = given and any(map(given.has_name, deed.spellings))
        if result.step > run.dialogue.asked_at and not echoes:
            yield result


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


def _is_alone(record: Record) -> bool:
    """Whether it is in no list, and no other record has fields like its own."""
    *_, root = record.upwards()
    shared = (len(root.texts_named(cell.name)) > 1 for cell in record.cells() if cell.name)
    return not (record.path or all(shared))


def _may_name(value: Value) -> bool:
    return is_numbered(value) or (value.text.isdigit() and not is_trivial(value))


def _bare(identifier: str) -> str:
    return identifier.lstrip("#").casefold()
