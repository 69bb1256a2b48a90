"""The list that an agent picked a value from, and the traits that tell its rows apart."""

import calendar
import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from firsthand.claims.cells import values_in
from firsthand.claims.cues import fields as senses
from firsthand.claims.fields import field_named
from firsthand.claims.specificity import is_numbered, is_trivial
from firsthand.claims.value import Key, Value
from firsthand.claims.values import find_values, name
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
    """Those that it does not share with every other row."""

    def fits(self, said: "Said") -> Marks:
        """Its traits that were spoken of."""
        return {
            trait: TELLING if trait in said.names else weight
            for trait, weight in self.traits.items()
            if said.has(trait)
        }


class Said:
    """The traits that a text could be speaking of."""

    def __init__(self, text: str, less: Iterable[Key] = ()) -> None:
        self.text, self._less = text, less

    @cached_property
    def traits(self) -> set[Key]:
        """Its words and values, less those that are explained otherwise."""
        values = (each for each in find_values(self.text) if not is_trivial(each))
        keys = (key for each in values for key in keys_of(each))
        words = stems(self.text)
        trades = (word[:-2] for word in words if word.endswith("er") and len(word) > _SHORT_WORD)
        return {*words, *trades, *_SLUG.findall(self.text.lower()), *keys} - {*self._less}

    @cached_property
    def names(self) -> set[str]:
        """Those that it writes as names."""
        return set(stems(" ".join(_NAME_IN_A_SENTENCE.findall(self.text))))

    def has(self, trait: Key) -> bool:
        """Whether it has the trait or, for a title, all of its words."""
        return self.traits.issuperset(trait.split() if isinstance(trait, str) else [trait])

    def spelling(self, traits: Iterable[Key]) -> str:
        """The words for some traits, as they are written here."""
        wanted = {w for each in traits for w in (each.split() if isinstance(each, str) else [each])}
        values = [each.text for each in find_values(self.text) if wanted & {*keys_of(each)}]
        words = (word for word in re.findall(r"\w+", self.text) if wanted & {*stems(word)})
        return " ".join(dict.fromkeys(values[:1] or words))


@lru_cache(maxsize=8)
def said_in(text: str) -> Said:
    """The traits of a text that several claims are held against."""
    return Said(text)


def candidates(home: Fact, said: str, setting: Setting) -> list[Candidate]:
    """The picked value's row and then the others, or nothing if it is in no list."""
    rows = _rows(home, said, setting)
    # A field that some rows leave empty or false describes the others: "attached", "available".
    flags = {name for _, row in rows for name in _row_of(row, home.source).unset}
    # Another row's further records tell against this one only if the same tools described it.
    linking = rows and home.value.kind in (ClaimKind.IDENTIFIER, ClaimKind.NAME)
    tools = {each.source.name for each in _linked(home, setting)} if linking else set()
    described = []
    for fact, row in rows:
        linked = [e for e in _linked(fact, setting) if e.source.name in tools] if tools else ()
        described.append(Candidate(fact, _traits(row, fact.source, flags, linked)))
    shared = set.intersection(*(set(each.traits) for each in described)) if described else set()
    for each in described:
        for trait in shared:
            del each.traits[trait]
    return described


def stems(text: str) -> list[str]:
    """The stems of a text's content words. `CrashLoopBackOff` has those of "crash looping"."""
    words = (word for word in name_words(text) if word not in FUNCTION_WORDS and word != "one")
    stemmed = (stem(word) for word in words if len(word) > 2 and word.isalpha())
    return [_WEEKDAYS.get(each, each) for each in stemmed]


def _rows(home: Fact, said: str, setting: Setting) -> list[tuple[Fact, Record]]:
    assert home.record is not None
    for row in islice(home.record.upwards(), 3):
        if row.parent is None or not (own := _in_column(home, row)):
            break
        others = [each for each in islice(row.parent.children(), _ROWS + 1) if each != row]
        if len(others) >= _ROWS:
            words = words_in(said)
            shared = marks_of(row, home.source, words, above=False)
            found = siblings.named_by_word(home, words, shared, setting.run, widely=False)
            holders = (r for fact in found if fact.record for r in fact.record.upwards())
            named = (each for each in holders if each.parent == row.parent)
            others = list(dict.fromkeys((*named, *others[:_CONTRASTS])))
        rows = [(fact, other) for other in others if (fact := _in_its_place(home, own, row, other))]
        if rows:
            unique = all(fact.value.key != home.value.key for fact, _ in rows)
            return [(home, row), *rows] if unique else []
    return []


def _in_column(home: Fact, row: Record) -> list[Cell]:
    """A row's cells of the same name and path as the value's. A whole list has none."""
    assert home.record is not None
    place = row, home.attribute, (path := home.record.path)
    if (cells := home.source.places.get(place)) is None:
        cells = [cell for cell in row.cells_named(home.attribute) if cell.record.path == path]
        is_list = len(cells) > _MOST_ALIKE and row.size > _WHOLE_ROW
        cells = home.source.places[place] = [] if is_list else cells
    return cells


def _in_its_place(home: Fact, own: list[Cell], row: Record, other: Record) -> Fact | None:
    """What another row has in the same place, if that is the same sort of value."""
    theirs = _in_column(home, other)
    cell = dict(zip(own, theirs, strict=False)).get(home.cell) if home.cell else None
    if not (cell and cell.text):
        return None
    if home.cell and home.cell.text != home.value.text and home.value.kind is not ClaimKind.NAME:
        return _in_line(home, cell)
    fact = _value_of(cell, home.source)
    forms = {("@" in each.text, is_numbered(each)) for each in (fact.value, home.value)}
    return fact if len(forms) == 1 or (row.size > 1 and "@" not in home.value.text) else None


def _in_line(home: Fact, other: Cell) -> Fact | None:
    """Lines or phrases with the same run of values are rows, and each value has its place."""
    assert home.cell is not None
    own, theirs = (
        [each for each in facts_in(cell, home.source) if _is_like(each.value, home.value)]
        for cell in (home.cell, other)
    )
    if len(own) != len(theirs) or (not home.attribute and not _open_alike(home.cell, other)):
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


def _open_alike(one: Cell, other: Cell) -> bool:
    """Whether two lines are of a list, and not two sentences of a passage."""
    text = one.record.outline.text
    openings = (text[text.rfind("\n", 0, each.start) + 1 : each.start] for each in (one, other))
    return not any(_LETTER.search(each) for each in openings)


def _value_of(cell: Cell, source: Source) -> Fact:
    whole = (each for each in facts_in(cell, source) if each.value.text == cell.text)
    return next(whole, None) or source.fact(name(cell.text), cell.start, cell)


def _linked(fact: Fact, setting: Setting) -> Iterator[Fact]:
    """The places in other results that a row's identifiers point at."""
    for pointer in (fact.value, *siblings.links(fact)[:_LINKS]):
        for home in setting.homes(pointer):
            if home.source is not fact.source and home.record and _in_column(home, home.record):
                yield home


def _traits(row: Record, source: Source, flags: set[str], linked: Iterable[Fact]) -> Marks:
    own = _row_of(row, source)
    traits = dict(own.traits)
    for further in (_row_of(each.record, each.source) for each in linked if each.record):
        traits |= {t: w for t, w in further.traits.items() if w > traits.get(t, 0)}
    return traits | {word: TELLING for flag in own.filled if flag in flags for word in stems(flag)}


def _row_of(record: Record, source: Source) -> Row:
    if (row := source.rows.get(record)) is None:
        row = source.rows[record] = Row({}, [], [])
        for cell in cells_about(record, _WHOLE_ROW):
            for trait, weight in _cell_traits(cell.name, cell.text[:_LONGEST_CELL]):
                row.traits[trait] = max(weight, row.traits.get(trait, 0))
        for cell in record.cells():
            (row.unset if cell.text.lower() in _UNSET else row.filled).append(cell.name)
    return row


@lru_cache(maxsize=16384)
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
