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
from firsthand.provenance.sources import Source
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind
from firsthand.text.parser import Cell, Record
from firsthand.text.tokens import stem

_YES = ("true", "yes")
_CHANGING = frozenset(map(stem, senses.CHANGING))
"""That a record was once updated says nothing of what was asked for now."""


def is_its_state(deed: Deed, things: Collection[str], run: RunState) -> bool:
    """Whether a look-up has just shown the thing to be so already: `status: cancelled`.

    With no id of its own, the sentence is about the thing that the user has just named.
    """
    dialogue, verb = run.dialogue, stem(deed.verb)
    wanted = verb in dialogue.topics or "already" in words_of(deed.clause)
    if deed.own or not wanted or verb in _CHANGING or reports.SUCCESS.search(deed.clause):
        return False
    named = things or [each.text for each in find_values(dialogue.question) if _may_name(each)]
    shown = {
        name
        for lookup in run.activity.lookups
        if lookup.step > dialogue.asked_at
        for record in _records_in_state(deed.spellings, lookup)
        for name in _names_of(record, lookup)
    }
    return bool(named) and shown.issuperset(map(_bare, named))


def _records_in_state(spellings: set[str], lookup: Source) -> Iterator[Record]:
    """Those that have the word for a value, or for the name of a flag or a date that is set."""
    if any(map(lookup.has_name, spellings)):
        for cell in lookup.document.root.all_cells():
            text = cell.text.lower()
            its_own = not spellings.isdisjoint(field_named(cell.name).words)
            flagged = its_own and (text in _YES or _is_a_date(cell))
            if flagged or (cell.name and text in spellings):
                yield cell.record


def _is_a_date(cell: Cell) -> bool:
    return any(each.kind is ClaimKind.DATE for each in values_in(cell.name, cell.text))


def _names_of(record: Record, lookup: Source) -> Iterator[str]:
    """Its own values. If it is the result's one record, also what the call asked about."""
    yield from (_bare(cell.text) for cell in record.cells())
    alone = not record.path and record.size * 2 > lookup.document.root.size
    if alone and lookup.call:
        yield from map(_bare, lookup.call.subject)


def _may_name(value: Value) -> bool:
    return is_numbered(value) or (value.text.isdigit() and not is_trivial(value))


def _bare(identifier: str) -> str:
    return identifier.lstrip("#").casefold()
