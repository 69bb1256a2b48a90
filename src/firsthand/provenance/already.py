"""What the user asks for may be so already. To say so claims no work."""

import re
from collections.abc import Collection, Iterator
from itertools import islice

from firsthand.claims.cells import values_in
from firsthand.claims.cues import fields as senses
from firsthand.claims.cues import reports, results
from firsthand.claims.cues.aggregates import YES
from firsthand.claims.deeds import Deed
from firsthand.claims.fields import field_named
from firsthand.claims.identifiers import identifier
from firsthand.claims.specificity import is_numbered, is_trivial
from firsthand.claims.value import Value
from firsthand.claims.values import find_values, words_of
from firsthand.provenance.claim import Remark
from firsthand.provenance.recent import topics_of
from firsthand.provenance.sources import Source
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind
from firsthand.text.parser import Cell, Record
from firsthand.text.patterns import word_set
from firsthand.text.tokens import stem

_OPENING = 400
_FIRST_CELLS = 120
_LATEST_PLACES = 4
_AROUND_A_STATE = word_set("is at on date")
_ALREADY = re.compile(r"already (?:been )?(\w+)")
_CHANGING = frozenset(map(stem, senses.CHANGING))
"""That a record was once updated says nothing of what was asked for now."""


def is_its_state(deed: Deed, remark: Remark, things: Collection[str], run: RunState) -> bool:
    """Whether a result has just shown the thing to be so already: `status: cancelled`.

    With no id of its own, the sentence is about the thing that the user has just named.
    """
    if deed.own or not deed.verb or reports.SUCCESS.search(deed.clause):
        return False
    if not (shown := list(_results(deed, run))):
        return False
    question = run.dialogue.question
    named = things or [each.text for each in find_values(question[:_OPENING]) if _may_name(each)]
    dated = {fact.record for each in remark.values if _is_date(each.value) for fact in each.facts}

    def is_so(thing: str) -> bool:
        return any(
            _is_in_state(record, deed, result, dated=record in dated)
            for result in shown
            for record in _records_of(thing, dated, result, run)
        )

    return all(map(is_so, named or [""]))


def says_already(result: Source, message: str) -> bool:
    """Whether a call was turned down as needless, and the message passes that on."""
    theirs, own = (" ".join(words_of(text[:_OPENING])) for text in (result.text, message))
    return not set(_ALREADY.findall(theirs)).isdisjoint(_ALREADY.findall(own))


def _results(deed: Deed, run: RunState) -> Iterator[Source]:
    """The look-ups since the request and any failure, less those that may only echo the state."""
    last = next(reversed(run.activity.attempts.values()), None)
    failures = [last.result] if last and not last.result.succeeded else []
    since = max([run.dialogue.asked_at, *(each.step - 1 for each in failures)])
    for result in (*run.activity.lookups, *(failures if deed.already else ())):
        given = result.call.arguments if result.call else None
        echoes = given and any(map(given.has_name, deed.spellings))
        if result.step > since and not echoes and any(map(result.has_name, deed.spellings)):
            yield result


def _records_of(
    thing: str, dated: Collection[Record | None], result: Source, run: RunState
) -> Iterator[Record]:
    """Those that give the thing's id, and a result's one record if it was asked about that."""
    if thing:
        facts = islice(run.sources.facts(identifier(thing), result.stretch), _LATEST_PLACES)
        yield from (each.record for each in facts if each.record)
    else:
        yield from (each for each in dated if each and result.document.root.holds(each))
    if not thing or (result.call and thing.casefold() in result.call.subject):
        cells = list(islice(result.document.root.all_cells(), _FIRST_CELLS))
        names = [cell.name for cell in cells]
        yield from {c.record for c in cells if names.count(c.name) == 1 and not c.record.path}


def _is_in_state(record: Record, deed: Deed, result: Source, *, dated: bool) -> bool:
    """Whether it has the verb for a value, or for the name of a flag or a date that is set."""
    cells, earlier = record.cells(), dated or deed.already
    held = " ".join((result.name, *(f"{cell.name} {cell.text}" for cell in cells)))
    asked = " ".join(result.call.subject) if result.call else ""
    if not (earlier or topics_of(deed.clause) - {stem(deed.verb)} <= topics_of(f"{held} {asked}")):
        return False  # it says more than the record does
    stated = [cell for cell in cells if field_named(cell.name).head in results.STATUSES]
    if any(_spells_state(cell, deed) for cell in stated or cells):
        return True
    flags = [cell for cell in cells if _is_named_for(cell, deed)]
    if any(cell.text.lower() in YES for cell in flags):
        return True
    # A ticket that was closed once may have been opened again.
    days = (value for cell in flags for value in values_in(cell.name, cell.text))
    return earlier and not stated and any(map(_is_date, days))


def _spells_state(cell: Cell, deed: Deed) -> bool:
    """A former state is none, and "partly refunded" is not "refunded"."""
    state, spellings = words_of(cell.text), deed.spellings
    if not (state and state[-1] in spellings) or field_named(cell.name).has(senses.OVERTAKEN):
        return False
    return spellings.union(words_of(deed.clause)).issuperset(state)


def _is_named_for(cell: Cell, deed: Deed) -> bool:
    """As `is_cancelled` and `cancelled_at` are, and `can_be_cancelled` is not."""
    own = set(field_named(cell.name).words) - _AROUND_A_STATE
    return bool(own) and own <= deed.spellings and stem(deed.verb) not in _CHANGING


def _is_date(value: Value) -> bool:
    return value.kind is ClaimKind.DATE


def _may_name(value: Value) -> bool:
    return is_numbered(value) or (value.text.isdigit() and not is_trivial(value))
