"""How well words fit a record. A mark is something in the record that the words also have."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice, pairwise
from operator import itemgetter

from firsthand.claims.cells import values_in
from firsthand.claims.cues import fields as senses
from firsthand.claims.fields import field_named
from firsthand.claims.specificity import is_numbered, is_trivial, step_of
from firsthand.claims.value import Key, Value
from firsthand.claims.values import find_values, words_of
from firsthand.memo import remembered
from firsthand.provenance.sources import Fact, Source
from firsthand.terms import ClaimKind
from firsthand.text.english import FUNCTION_WORDS
from firsthand.text.parser import Cell, Record
from firsthand.text.patterns import word_set

NAMING = 3.0
"""The weight of an identifier or a whole name, which picks a record by itself."""
_EXACT = 2.0
"""That of a field that is one unround number, as a price or a card's last digits are."""
_TELLING = 1.5
"""That of an amount, a word of a name, or a proper noun."""
_PLAIN = 1.0
_PASSING = 0.5
"""That of a common word in running text."""
_SHORT_CELL = 60
_WHOLE_RECORD = 200
"""A larger record is described without the lists that it holds."""
_FEW_PARTS = 24
_CAPITALISED = re.compile(r"\b[A-Z]\w+")
_EMPTY = word_set("true false yes no none null n a")

Marks = dict[Key, float]
Description = tuple[tuple[Key, Key, float], ...]
"""All the marks by which a record could be picked, each between its opening and its weight."""


class Words:
    """What is said around a value."""

    def __init__(self, text: str, values: Iterable[Value] = ()) -> None:
        self.text = text
        self.values = [value for value in (*find_values(text), *values) if not is_trivial(value)]
        self.pointers = list(filter(is_pointer, self.values))
        self.keys: set[Key] = {key for value in self.values for key in keys_of(value)}
        self.words = _singulars(text)
        self.openings = {*map(_opening, self.keys), *self.words}
        """Only a mark that opens with one of these can be here."""
        self.keys.update(self.words)
        self._joined = f" {' '.join(self.words)} "

    @cached_property
    def proper(self) -> set[str]:
        """The words that are written with a capital."""
        return set(_singulars(" ".join(_CAPITALISED.findall(self.text))))

    @cached_property
    def content(self) -> list[str]:
        """The words that could pick a record, once each."""
        return [w for w in dict.fromkeys(self.words) if len(w) > 2 and w not in FUNCTION_WORDS]

    def spelling(self, mark: Key) -> str:
        """A mark as it is written here."""
        at = self.text.lower().find(str(mark))
        written = self.text[at : at + len(str(mark))] if at >= 0 else str(mark)
        return next((value.text for value in self.values if mark in keys_of(value)), written)

    def has(self, mark: Key) -> bool:
        """Whether a value's key, a word or a phrase is among them."""
        return mark in self.keys or (
            isinstance(mark, str) and " " in mark and f" {mark} " in self._joined
        )


def is_pointer(value: Value) -> bool:
    """Whether it is an identifier or a name, either of which may pick a record."""
    return is_numbered(value) or value.kind is ClaimKind.NAME


def marks_of(record: Record, source: Source, words: Words, *, above: bool = True) -> Marks:
    """What the words share with a record and all that it holds and, if `above`, what holds it.

    The lightest come first.
    """
    if (described := source.described.get((record, above))) is None:
        cells = chain(cells_about(record), _above(record, source) if above else ())
        marks = chain(*[_cell_marks(c.name, c.text) for c in cells], _heading_marks(record))
        described = source.described[record, above] = tuple(marks)
    openings = words.openings
    shared = [
        (mark, weight)
        for opening, mark, weight in described
        if opening in openings and words.has(mark)
    ]
    return dict(sorted(shared, key=itemgetter(1))) if shared else {}


def cells_about(record: Record, whole: int = _WHOLE_RECORD) -> Iterator[Cell]:
    """The cells that describe a record: all of a small one's, and a large one's less its lists."""
    if record.size <= whole:
        yield from record.all_cells()
        return
    yield from record.cells()
    parts = list(islice(record.children(), _FEW_PARTS + 1))
    labels = Counter(each.label for each in parts)
    for part in parts if len(parts) <= _FEW_PARTS else ():
        if labels[part.label] == 1:
            yield from cells_about(part, whole)


def marks_of_facts(facts: Iterable[Fact], words: Words, *, above: bool = True) -> Marks:
    """The marks of all the records that give a value, less the value itself."""
    marks: Marks = {}
    for fact in facts:
        if (cell := fact.cell) is None:
            continue
        marks |= marks_of(cell.record, fact.source, words, above=above)
        for key in keys_of(fact.value):
            marks.pop(key, None)
        if marks and fact.value.amount:  # nor is it described by its own unit
            marks.pop(" ".join(_singulars(cell.text)), None)
    return marks


def _heading_marks(record: Record) -> Description:
    """A row is called by its first cell, if no other row's is the same: a region, a day."""
    table = record.parent
    if table is None or table.size > _WHOLE_RECORD or len(cells := record.cells()) < 2:
        return ()
    first = cells[0]
    column = table.texts_named(first.name) if first.name else []
    if len(column) < 2 or column.count(first.text) != 1 or first.text in senses.MONEY:
        return ()
    return tuple(
        (opening, mark, max(weight, _EXACT))
        for opening, mark, weight in _cell_marks(first.name, first.text)[:1]
        if weight >= _PLAIN
    )


def _above(record: Record, source: Source) -> Iterator[Cell]:
    """What holds a record says what it is about, and so does what its look-up was asked for."""
    for inner, outer in pairwise(record.upwards()):
        yield from outer.cells()
        if inner.label != outer.label and inner.cells():  # as "lamp" does in {"lamp": {...}}
            yield Cell("key", inner.label, 0, outer)
    asked = source.call.event.arguments if source.call else {}
    for name, given in asked.items():
        if isinstance(given, str | int) and len(text := str(given)) <= _SHORT_CELL:
            yield Cell(name, text, 0, record)


def lead(marks: Marks, over: Marks) -> float:
    """The weight of the marks that the other record lacks."""
    return sum(weight for mark, weight in marks.items() if mark not in over)


@remembered(16384)
def _cell_marks(name: str, text: str) -> Description:
    return tuple([(_opening(mark), mark, weight) for mark, weight in _find_marks(name, text)])


def _opening(mark: Key) -> Key:
    """A phrase's first word, or else the whole mark."""
    return mark.partition(" ")[0] if isinstance(mark, str) else mark


def _find_marks(name: str, text: str) -> Sequence[tuple[Key, float]]:
    values = [each for each in values_in(name, text) if not is_trivial(each)]
    marks = [(keys_of(value)[-1], _weight(value)) for value in values]
    if len(values) == 1 and len(values[0].text) >= len(text) - 1:
        if text.isdigit() and (len(text) > 4 or field_named(name).reference):
            return ((values[0].key, NAMING),)
        if len(text) > 3 and values[0].amount and step_of(values[0].amount) < 10:
            return ((values[0].key, _EXACT),)
        if "@" in text:  # an address gives its owner's names
            marks += [
                (word, _TELLING)
                for word in _singulars(text.partition("@")[0])
                if word.isalpha() and len(word) > 2
            ]
        return marks
    words = _singulars(text)
    content = [w for w in words if w not in FUNCTION_WORDS and w not in _EMPTY and not w.isdigit()]
    if not name or len(text) > _SHORT_CELL:
        proper = set(_singulars(" ".join(_CAPITALISED.findall(text, 1))))
        return (
            *marks,
            *(
                (word, _TELLING if word in proper else _PASSING)
                for word in content
                if len(word) > 2
            ),
        )
    if not content:
        return marks
    field = field_named(name)
    if not field.has(senses.NAMES):
        return (
            *marks,
            (" ".join(words), NAMING if field.reference and text[0].isupper() else _PLAIN),
        )
    parts = [(word, _TELLING) for word in content if len(word) > 2] if len(words) > 1 else []
    return (*marks, (" ".join(words), NAMING), *parts)


def _weight(value: Value) -> float:
    if value.kind in (ClaimKind.IDENTIFIER, ClaimKind.CITATION):
        return NAMING
    return _TELLING if value.kind is ClaimKind.AMOUNT else _PLAIN


def keys_of(value: Value) -> tuple[Key, ...]:
    """A date is known by its day and month, since the year is often left out."""
    key = value.key
    if value.kind is ClaimKind.DATE and isinstance(key, tuple):
        return (key, (0, *key[1:]))
    return (*value.also, key)


def _singulars(text: str) -> list[str]:
    return [word[:-1] if word[-1] == "s" and len(word) > 3 else word for word in words_of(text)]


@remembered(512)
def words_in(text: str) -> Words:
    """The words of a text that several claims are held against."""
    return Words(text)
