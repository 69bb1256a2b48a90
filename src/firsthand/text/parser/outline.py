"""The records of a text, as offsets into it.

A large result has hundreds of thousands of cells and few are ever cited, so the tree is kept in
flat arrays. `Record` and `Cell` are handles, made when asked for.
"""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import compress, repeat

from msgspec import Struct

ROOT = 0
_NONE = -1
_DIGIT = re.compile(r"\d")


class Outline:
    """A tree of records. Parsers add records and cells in the order of the text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.parents = array("i", [_NONE])
        self.labels = [""]
        self.record_starts = array("i", [0])
        self.record_ends = array("i", [len(text)])
        self.last_cells = array("i", [_NONE])
        self.starts = array("i")
        self.ends = array("i")
        self.owners = array("i")
        self.previous = array("i")
        """For each cell, the one before it in the same record."""
        self.names: list[str] = []
        self.held: dict[int, range] = {}
        """The cells at any depth of each record that has been asked for them."""
        self.figures: dict[int, int] = {}

    def open(self, parent: int, label: str, start: int, end: int = 0) -> int:
        """Add a record, and return its number. Without `end`, `close` must follow."""
        self.parents.append(parent)
        self.labels.append(label)
        self.record_starts.append(start)
        self.record_ends.append(end or len(self.text))
        self.last_cells.append(_NONE)
        return len(self.labels) - 1

    def close(self, record: int, end: int) -> None:
        """Say where a record ends."""
        self.record_ends[record] = end

    def add(self, record: int, name: str, start: int, end: int) -> None:
        """Add a cell. Running text has no name."""
        self.previous.append(self.last_cells[record])
        self.last_cells[record] = len(self.names)
        self.starts.append(start)
        self.ends.append(end)
        self.owners.append(record)
        self.names.append(name)

    def cell(self, number: int) -> "Cell":
        """A cell by its place in the text's order."""
        start, end = self.starts[number], self.ends[number]
        record = Record(self, self.owners[number])
        return Cell(self.names[number], self.text[start:end], start, record)

    def cell_at(self, offset: int) -> "Cell | None":
        """The cell that holds an offset. A field's name, a bullet or a bracket is in none."""
        number = bisect_right(self.starts, offset) - 1
        return self.cell(number) if number >= 0 and offset < self.ends[number] else None


class Cell(Struct, frozen=True, gc=False):
    """One field of a record, or one sentence."""

    name: str
    text: str
    start: int
    record: "Record"


class Record(Struct, frozen=True, gc=False):
    """An object, a list, a row, a block of labelled lines, a section or a sentence."""

    outline: Outline
    number: int

    @property
    def label(self) -> str:
        """The name under which its parent holds it. A list's items have the list's."""
        return self.outline.labels[self.number]

    @property
    def parent(self) -> "Record | None":
        """The record that holds it."""
        return Record(self.outline, self.outline.parents[self.number]) if self.number else None

    @property
    def span(self) -> tuple[int, int]:
        """Where it starts and ends, with all that it holds."""
        return self.outline.record_starts[self.number], self.outline.record_ends[self.number]

    @property
    def path(self) -> tuple[str, ...]:
        """The labels above it. Rows of one list share them, as do two results of one tool."""
        labels = self.outline.labels
        return tuple([labels[number] for number in self._lineage() if labels[number]])

    @property
    def size(self) -> int:
        """How many cells it holds, at any depth."""
        return len(self._cell_numbers())

    @property
    def figures(self) -> int:
        """How many of those cells have a digit."""
        outline = self.outline
        if (figures := outline.figures.get(self.number)) is None:
            numbers = self._cell_numbers()
            starts, ends = (e[numbers.start : numbers.stop] for e in (outline.starts, outline.ends))
            found = map(_DIGIT.search, repeat(outline.text), starts, ends)
            figures = outline.figures[self.number] = sum(map(bool, found))
        return figures

    def upwards(self) -> Iterator["Record"]:
        """This record, then each that holds it."""
        return map(Record, repeat(self.outline), self._lineage())

    def cells(self) -> list[Cell]:
        """Its own cells."""
        outline, cells = self.outline, []
        text, starts, ends, names = outline.text, outline.starts, outline.ends, outline.names
        number = outline.last_cells[self.number]
        while number != _NONE:
            start = starts[number]
            cells.append(Cell(names[number], text[start : ends[number]], start, self))
            number = outline.previous[number]
        return cells[::-1]

    def all_cells(self) -> Iterator[Cell]:
        """Its cells at any depth."""
        return map(self.outline.cell, self._cell_numbers())

    def cell_named(self, name: str) -> Cell | None:
        """Its first cell of this name, at any depth."""
        numbers = self._cell_numbers()
        try:
            return self.outline.cell(self.outline.names.index(name, numbers.start, numbers.stop))
        except ValueError:
            return None

    def cells_named(self, name: str) -> list[Cell]:
        """All its cells of this name, at any depth."""
        return list(map(self.outline.cell, self._numbers_named(name)))

    def texts_named(self, name: str) -> list[str]:
        """The texts of those cells."""
        text, starts, ends = self.outline.text, self.outline.starts, self.outline.ends
        return [text[starts[number] : ends[number]] for number in self._numbers_named(name)]

    def children(self) -> Iterator["Record"]:
        """The records that it holds directly."""
        outline, number = self.outline, self.number + 1
        while number < len(outline.parents) and outline.parents[number] == self.number:
            yield Record(outline, number)
            last = outline.record_ends[number] - 1
            number = bisect_right(outline.record_starts, last, number + 1)

    def holds(self, other: "Record") -> bool:
        """Whether the other is this record, or lies within it."""
        number, parents = other.number, self.outline.parents
        if other.outline is not self.outline:
            return False
        while number > self.number:
            number = parents[number]
        return number == self.number

    def _numbers_named(self, name: str) -> Iterator[int]:
        numbers = self._cell_numbers()
        return compress(numbers, map(name.__eq__, self.outline.names[numbers.start : numbers.stop]))

    def _lineage(self) -> list[int]:
        numbers, parents = [self.number], self.outline.parents
        while numbers[-1] != ROOT:
            numbers.append(parents[numbers[-1]])
        return numbers

    def _cell_numbers(self) -> range:
        outline, number = self.outline, self.number
        if (held := outline.held.get(number)) is None:
            first = bisect_left(outline.starts, outline.record_starts[number])
            last = bisect_left(outline.starts, outline.record_ends[number], first)
            held = outline.held[number] = range(first, last)
        return held
