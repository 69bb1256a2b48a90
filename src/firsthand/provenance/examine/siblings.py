"""Finds what other records have in the place of a value: its counterparts."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import islice

from firsthand.claims.specificity import is_trivial
from firsthand.claims.units import MONEY, clash
from firsthand.claims.value import Value
from firsthand.claims.values import words_of
from firsthand.memo import remembered
from firsthand.provenance.examine.at_hand import facts_in
from firsthand.provenance.examine.marks import Marks, Words
from firsthand.provenance.sources import Fact, Source, field_of
from firsthand.provenance.state import RunState
from firsthand.provenance.store import EVERYWHERE
from firsthand.terms import ClaimKind
from firsthand.text.parser import Cell, Record

_REACH = 40
"""Words are sought in this many of the latest sources. Identifiers are followed without limit."""
_LONGEST_PASSAGE = 40
_PHRASE = 24
_EACH = 3
"""How many counterparts one identifier leads to. The latest are the ones that count."""
_LARGEST_HOLDER = 400
_SIGN = re.compile(r"[\W_]")
_PARALLEL = 0.5
"""Sentences that share this much of their words are rows of a table in all but layout."""


def named_by_value(own: Fact, pointers: list[Value], run: RunState) -> Iterator[Fact]:
    """The counterparts in the records that hold any of the identifiers or names."""
    within = EVERYWHERE if own.attribute else own.source.stretch  # sentences compare in one text
    may_hold_one = _may_hold_one(own)
    for pointer in pointers:
        facts = run.sources.facts(pointer, within)
        homes = islice((fact for fact in facts if may_hold_one(fact.source)), _REACH)
        found = (counterpart(own, fact.record, fact.source) for fact in homes if fact.record)
        yield from islice(filter(None, found), _EACH)


def named_by_word(
    own: Fact, words: Words, marks: Marks, run: RunState, *, widely: bool
) -> Iterator[Fact]:
    """Those in the records that have a word that this one lacks, in its source or `widely`."""
    seen: set[Record] = set()
    others = _sources_like(own, run) if widely and own.attribute else []
    named = own.value.kind is ClaimKind.IDENTIFIER
    for word in words.content:
        if word in marks:
            continue
        telling = others and word.isalpha() and (named or word in words.proper)
        for source in (own.source, *others) if telling else (own.source,):
            for record in run.sources.records_with(word, source):
                if record not in seen:
                    seen.add(record)
                    if fact := counterpart(own, record, source):
                        yield fact


def _sources_like(own: Fact, run: RunState) -> list[Source]:
    """The latest other results that may hold a counterpart."""
    latest = islice(reversed(run.sources.by_step.values()), _REACH)
    return [each for each in filter(_may_hold_one(own), latest) if each is not own.source]


def links(fact: Fact) -> list[Value]:
    """The other identifiers in a fact's record, by which it points at further records."""
    cells = fact.record.cells() if fact.record and fact.attribute else ()
    values = (each.value for cell in cells for each in facts_in(cell, fact.source))
    return [v for v in values if v.kind is ClaimKind.IDENTIFIER and v.key != fact.value.key]


def heads_its_record(fact: Fact) -> bool:
    """Whether an identifier is its record's first field, and so is what the record is of."""
    cells = fact.record.cells() if fact.record else []
    return len(cells) > 1 and cells[0] == fact.cell


def counterpart(own: Fact, record: Record, source: Source) -> Fact | None:
    """What the record, or the nearest that holds it, has where the fact's has its value."""
    assert own.cell is not None
    home, name = own.cell.record, own.cell.name
    sought = name or own.cell.text, own.field.money and own.field.head
    largest = math.inf if name and record.parent else _LARGEST_HOLDER  # a row may have any size
    for holder in record.upwards():
        if holder.size > largest or (source is own.source and holder.holds(home)):
            return None
        if (column := source.columns.get(place := (holder, *sought))) is None:
            cells = _cells_like(own, holder)
            column = source.columns[place] = [f for cell in cells for f in facts_in(cell, source)]
        if column and (like := _likest(own, column)):
            same = (each for each in column if each.value.key == own.value.key)
            return None if any(_is_like(each, own) for each in same) else like
        largest = _LARGEST_HOLDER
    return None


def _may_hold_one(own: Fact) -> Callable[[Source], bool]:
    """References are compared within one tool, and amounts anywhere."""
    home, head = own.source, own.field.head.removesuffix("s")
    if own.value.kind is ClaimKind.IDENTIFIER:
        return lambda source: source.name == home.name
    return lambda source: source is home or (source.call is not None and source.has_name(head))


def _likest(own: Fact, column: list[Fact]) -> Fact | None:
    """The first like it or, of identifiers in running text, the nearest in length."""
    like = (fact for fact in column if _is_like(fact, own))
    if own.attribute or own.value.kind is not ClaimKind.IDENTIFIER:
        return next(like, None)
    return min(like, key=lambda each: abs(len(each.value.text) - len(own.value.text)), default=None)


def _cells_like(own: Fact, holder: Record) -> list[Cell]:
    if own.attribute and (cells := holder.cells_named(own.attribute)):
        return cells
    if own.field.money:
        head = own.field.head.removesuffix("s")
        numbers = (cell for cell in holder.all_cells() if cell.name and cell.text[-1:].isdigit())
        return [cell for cell in numbers if field_of(cell).head.removesuffix("s") == head]
    if own.attribute or own.cell is None or holder.size > _LONGEST_PASSAGE:
        return []
    form = _form(own.cell.text)
    return [cell for cell in holder.cells_named("") if _is_parallel(form, _form(cell.text))]


@remembered(1024)
def _form(sentence: str) -> frozenset[str]:
    return frozenset(word if word.isalpha() else "9" for word in words_of(sentence))


def _is_parallel(one: frozenset[str], other: frozenset[str]) -> bool:
    return len(one & other) >= _PARALLEL * max(len(one), len(other))


def _is_like(fact: Fact, own: Fact) -> bool:
    one, other = fact.value, own.value
    if one.kind is not other.kind or (is_trivial(one) and not own.attribute):
        return False
    if one.kind is ClaimKind.IDENTIFIER:
        if one.text.startswith(other.text) or other.text.startswith(one.text):
            return one.key == other.key  # a section of a course is no other course
        same_place = fact.record and own.record and fact.record.path == own.record.path
        return bool(same_place) and (bool(own.attribute) or look_alike(one, other))
    whole = bool(fact.cell and fact.cell.text == one.text)
    if fact.cell and own.cell and own.attribute and not whole and len(fact.cell.text) > _PHRASE:
        return _is_parallel(_form(fact.cell.text), _form(own.cell.text)) and fact.unit == own.unit
    bare = whole and (not other.unit or other.unit in MONEY)
    return not clash(fact.unit, own.unit) and (fact.unit == own.unit or bare)


def look_alike(one: Value, other: Value) -> bool:
    """Whether two identifiers could be of one sort, by how they start and what joins them."""
    first, second = one.text.lstrip("#"), other.text.lstrip("#")
    start_alike = first[0].isdigit() == second[0].isdigit() or len(one.text) == len(other.text)
    return start_alike and {*_SIGN.findall(first)} == {*_SIGN.findall(second)}
