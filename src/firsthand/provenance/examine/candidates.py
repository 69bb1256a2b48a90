"""The list that an agent picked a value from, and the traits that tell its rows apart."""

import calendar
import re
from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from itertools import chain, islice
from operator import itemgetter
from typing import NamedTuple

from firsthand.claims.cells import values_in
from firsthand.claims.cues import fields as senses
from firsthand.claims.fields import field_named
from firsthand.claims.specificity import is_numbered, is_trivial
from firsthand.claims.value import Key, Value
from firsthand.claims.values import find_values, name
from firsthand.memo import remembered
from firsthand.provenance.examine import siblings
from firsthand.provenance.examine.at_hand import facts_in
from firsthand.provenance.examine.marks import Marks, cells_about, keys_of, marks_of, words_in
from firsthand.provenance.examine.setting import Setting
from firsthand.provenance.sources import Fact, Source
from firsthand.terms import ClaimKind
from firsthand.text.english import FUNCTION_WORDS
from firsthand.text.names import name_words
from firsthand.text.parser import Cell, Record
from firsthand.text.patterns import word_set
from firsthand.text.tokens import stem

TELLING = 1.0
"""The weight of a trait that picks a row by itself. A common word of a title has half."""
_ROWS = 40
"""A longer list is searched for the words that were said, and not read through."""
_CONTRASTS = 8
"""But so many of its rows are read, to show what a row that nobody spoke of is like."""
_WHOLE_ROW = 60
_MOST_ALIKE = 20
"""A record that has a field more often than this is a list, and no row of one."""
_LINKS = 3
_SHORT_WORD = 5
_LONGEST_CELL = 80
_CATEGORY_WORDS = 3
_LETTER = re.compile(r"[^\W\d_]")
_SLUG = re.compile(r"\b[^\W_]++(?:[-_][^\W_]++)+")
_UNSET = word_set("false no none null nil n/a - 0") | {""}
_NAME_IN_A_SENTENCE = re.compile(r"(?<=[\w,] )[A-Z]\w+")
_WEEKDAYS = {day[:3].lower(): stem(day) for day in calendar.day_name}


class Row(NamedTuple):
    """What describes a record, whichever list it is held against."""

    traits: Marks
    filled: list[str]
    unset: list[str]
    """The names of its fields that are empty or false."""


class Candidate(NamedTuple):
    """A row of the list."""

    fact: Fact
    """What it has in the place of the picked value."""
    traits: Marks
    common: Set[Key]
    """Those of them that every row has, and that so pick none."""

    def fits(self, said: "Said") -> Marks:
        """Its other traits that were spoken of. For a title, all of its words must have been."""
        spoken, common = said.traits, self.common
        return {
            trait: TELLING if weight < TELLING and trait in said.names else weight
            for trait, weight in self.traits.items()
            if trait not in common
            and (spoken.issuperset(trait.split()) if isinstance(trait, str) else trait in spoken)
        }


class Said:
    """The traits that some passages could be speaking of."""

    def __init__(self, *passages: str) -> None:
        self.text, self._passages = "\n".join(passages), passages

    @cached_property
    def traits(self) -> set[Key]:
        """Their words and values."""
        return set[Key]().union(*map(_spoken_in, self._passages))

    @cached_property
    def names(self) -> set[str]:
        """Those that are written as names."""
        return set(stems(" ".join(_NAME_IN_A_SENTENCE.findall(self.text))))

    def less(self, explained: Iterable[Key]) -> "Said":
        """The same, without the traits that are explained otherwise."""
        rest = Said(self.text)
        rest.traits = self.traits.difference(explained)
        return rest

    def spelling(self, traits: Iterable[Key]) -> str:
        """The words for some traits, as they are written here."""
        wanted = {w for each in traits for w in (each.split() if isinstance(each, str) else [each])}
        values = [each.text for each in find_values(self.text) if wanted & {*keys_of(each)}]
        words = (word for word in re.findall(r"\w+", self.text) if wanted & {*stems(word)})
        return " ".join(dict.fromkeys(values[:1] or words))


@remembered(512)
def said_in(*passages: str) -> Said:
    """The traits of passages that several claims are held against."""
    return Said(*passages)


@remembered(512)
def _spoken_in(passage: str) -> frozenset[Key]:
    values = (each for each in find_values(passage) if not is_trivial(each))
    keys = (key for each in values for key in keys_of(each))
    words = set(stems(passage))
    trades = (word[:-2] for word in words if word.endswith("er") and len(word) > _SHORT_WORD)
    return frozenset((*words, *trades, *_SLUG.findall(passage.lower()), *keys))


def candidates(home: Fact, said: str, setting: Setting) -> list[Candidate]:
    """The picked value's row and then the others, or nothing if it is in no list."""
    if not (rows := _rows(home, said, setting)):
        return []
    own = {fact: _row_of(row, home.source) for fact, row in rows}
    # A field that some rows leave empty or false describes the others: "attached", "available".
    flags = {name for row in own.values() for name in row.unset}
    # Another row's further records tell against this one only if the same tools described it.
    linking = home.value.kind in (ClaimKind.IDENTIFIER, ClaimKind.NAME)
    tools = {each.source.name for each in _linked(home, setting)} if linking else set()
    described = {}
    for fact, row in own.items():
        linked = [e for e in _linked(fact, setting) if e.source.name in tools] if tools else ()
        described[fact] = _traits(row, flags, linked)
    common = set(described[home]).intersection(*described.values())
    return [Candidate(fact, traits, common) for fact, traits in described.items()]


def stems(text: str) -> list[str]:
    """The stems of a text's content words. `CrashLoopBackOff` has those of "crash looping"."""
    return [each for word in text.split() for each in _stems_in(word)]


@remembered(16384)
def _stems_in(name: str) -> tuple[str, ...]:
    words = (word for word in name_words(name) if word not in FUNCTION_WORDS and word != "one")
    stemmed = (stem(word) for word in words if len(word) > 2 and word.isalpha())
    return tuple([_WEEKDAYS.get(each, each) for each in stemmed])


def _rows(home: Fact, said: str, setting: Setting) -> list[tuple[Fact, Record]]:
    assert home.cell is not None
    if _is_in_a_line(home) and not _may_be_listed(home.cell):
        return []
    path = home.cell.record.path
    for row in islice(home.cell.record.upwards(), 3):
        if row.parent is None or home.cell not in (own := _in_column(home, path, row)):
            break
        rows, at = [(home, row)], own.index(home.cell)
        for other in _others(home, row, said, setting):
            theirs = _in_column(home, path, other)
            if at < len(theirs) and (fact := _in_its_place(home, row, theirs[at])):
                if fact.value.key == home.value.key:
                    return []
                rows.append((fact, other))
        if len(rows) > 1:
            return rows
    return []


def _others(home: Fact, row: Record, said: str, setting: Setting) -> Iterable[Record]:
    """The other rows of a short list. Of a long one, the first and those that have a word said."""
    table = row.parent
    assert table is not None
    others = [each for each in islice(table.children(), _ROWS + 1) if each != row]
    if len(others) < _ROWS:
        return others
    words = words_in(said)
    shared = marks_of(row, home.source, words, above=False)
    found = siblings.named_by_word(home, words, shared, setting.run, widely=False)
    holders = (r for fact in found if fact.record for r in fact.record.upwards())
    named = (each for each in holders if each.parent == table)
    return dict.fromkeys((*named, *others[:_CONTRASTS]))


def _in_column(home: Fact, path: tuple[str, ...], row: Record) -> list[Cell]:
    """A row's cells of the value's name and path. A whole list has none."""
    place = row, home.attribute, path
    if (cells := home.source.places.get(place)) is None:
        named = row.cells_named(home.attribute)
        cells = [cell for cell in named if cell.record.path == path]
        is_list = len(cells) > _MOST_ALIKE and row.size > _WHOLE_ROW
        cells = home.source.places[place] = [] if is_list else cells
    return cells


def _in_its_place(home: Fact, row: Record, cell: Cell) -> Fact | None:
    """What another row's cell has, if that is the same sort of value."""
    if not cell.text:
        return None
    if _is_in_a_line(home):
        return _in_line(home, cell)
    fact, mailed = _value_of(cell, home.source), "@" in home.value.text
    if row.size > 1 and not mailed:
        return fact
    alike = mailed == ("@" in fact.value.text) and is_numbered(fact.value) == is_numbered(
        home.value
    )
    return fact if alike else None


def _is_in_a_line(home: Fact) -> bool:
    """Whether a value is only a part of its cell."""
    assert home.cell is not None
    return home.cell.text != home.value.text and home.value.kind is not ClaimKind.NAME


def _in_line(home: Fact, other: Cell) -> Fact | None:
    """Lines or phrases with the same run of values are rows, and each value has its place."""
    assert home.cell is not None
    if not _may_be_listed(other):
        return None
    own, theirs = (
        [each for each in facts_in(cell, home.source) if _is_like(each.value, home.value)]
        for cell in (home.cell, other)
    )
    if len(own) != len(theirs):
        return None
    fact = next((b for a, b in zip(own, theirs, strict=True) if a.start == home.start), None)
    return fact if fact and leads_its_cell(fact) == leads_its_cell(home) else None


def leads_its_cell(fact: Fact) -> bool:
    """Whether a value opens its line or field, after a bracket or the like."""
    return fact.cell is not None and fact.start - fact.cell.start < 2


def _is_like(one: Value, other: Value) -> bool:
    if one.kind is not other.kind or one.unit != other.unit:
        return False
    return one.kind is not ClaimKind.IDENTIFIER or siblings.look_alike(one, other)


def _may_be_listed(cell: Cell) -> bool:
    """Whether it is a field or opens its line, unlike a later sentence of a passage."""
    text, start = cell.record.outline.text, cell.start
    return bool(cell.name) or not _LETTER.search(text, text.rfind("\n", 0, start) + 1, start)


def _value_of(cell: Cell, source: Source) -> Fact:
    whole = (each for each in facts_in(cell, source) if each.value.text == cell.text)
    return next(whole, None) or source.fact(name(cell.text), cell.start, cell)


def _linked(fact: Fact, setting: Setting) -> Iterator[Fact]:
    """The places in other results that a row's identifiers point at."""
    for pointer in (fact.value, *siblings.links(fact)[:_LINKS]):
        for home in setting.homes(pointer):
            record = home.record if home.source is not fact.source else None
            if record and _in_column(home, record.path, record):
                yield home


def _traits(row: Row, flags: set[str], linked: Iterable[Fact]) -> Marks:
    """Most rows have only their own, which are then not copied."""
    traits = row.traits
    for further in (_row_of(each.record, each.source) for each in linked if each.record):
        traits = traits | {t: w for t, w in further.traits.items() if w > traits.get(t, 0)}
    flagged = {word: TELLING for flag in flags.intersection(row.filled) for word in stems(flag)}
    return traits | flagged if flagged else traits


def _row_of(record: Record, source: Source) -> Row:
    if (row := source.rows.get(record)) is None:
        cells = cells_about(record, _WHOLE_ROW)
        traits = chain(*[_cell_traits(cell.name, cell.text[:_LONGEST_CELL]) for cell in cells])
        row = source.rows[record] = Row(dict(sorted(traits, key=itemgetter(1))), [], [])
        for cell in record.cells():
            (row.unset if cell.text.lower() in _UNSET else row.filled).append(cell.name)
    return row


@remembered(16384)
def _cell_traits(field: str, text: str) -> tuple[tuple[Key, float], ...]:
    return tuple(_find_traits(field, text))


def _find_traits(field: str, text: str) -> Iterator[tuple[Key, float]]:
    if text.lower() in _UNSET or text.lower() in ("true", "yes"):
        return
    for value in (each for each in values_in(field, text) if not is_trivial(each)):
        telling = value.kind is not ClaimKind.AMOUNT or len(value.text) > 2
        yield keys_of(value)[-1], TELLING if telling else TELLING / 2
        if value.kind is ClaimKind.DATE and isinstance(value.key, tuple) and value.key[0]:
            yield float(value.key[0]), TELLING
    words = stems(text.partition("@")[0])
    titled = " " in text and field_named(field).has(senses.NAMES)
    category = len(words) <= _CATEGORY_WORDS and not titled
    yield from ((word, TELLING if category else TELLING / 2) for word in words)
    if titled and len(words) > 1:
        yield " ".join(words), TELLING
    elif _SLUG.fullmatch(text):
        yield text.lower(), TELLING
