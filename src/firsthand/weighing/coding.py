"""Turns a user's table into codes, with one code for values that mean the same."""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np
from msgspec import Struct

from firsthand.claims.values import canonical
from firsthand.consensus.table import UNKNOWN, Progress, Table
from firsthand.consensus.table.arrays import Ints, changes, distinct
from firsthand.errors import InputError, LimitError
from firsthand.weighing import tables
from firsthand.weighing.labels import Column, Labels, text_of

MAX_ITEM_ROWS = 100_000
"""The most answers that one item may have."""


class Coded(Struct, frozen=True, kw_only=True):
    """A table of codes, with the cells that they stand for."""

    table: Table
    items: Labels
    sources: Labels
    spellings: Labels
    meaning: Ints
    """For each spelling, the code of its value."""
    known: Mapping[int, object]
    """By item, the known answer as it was given."""

    def typed(self, values: Ints) -> list[Hashable]:
        """Each item's value, in the spelling that most of its sources used."""
        chosen = self.meaning[self.spellings.rows] == values[self.items.rows]
        item, spelling = self.items.rows[chosen], self.spellings.rows[chosen]
        if len(distinct(self.meaning)) < len(self.meaning):
            item, spelling = self._commonest(item, self.sources.rows[chosen], spelling)
        best = np.zeros(len(values), np.int64)
        best[item] = spelling
        cells = [self.spellings.cells[number] for number in best.tolist()]
        for number, answer in self.known.items():
            cells[number] = answer.strip() if isinstance(answer, str) else answer
        return cells

    def _commonest(self, item: Ints, source: Ints, spelling: Ints) -> tuple[Ints, Ints]:
        uses, use = np.unique(item * len(self.meaning) + spelling, return_inverse=True)
        users = np.bincount(distinct(use * self.table.sources + source) // self.table.sources)
        item, spelling = np.divmod(uses, len(self.meaning))
        order = np.lexsort((-users, item))
        top = order[changes(item[order])]
        return item[top], spelling[top]


def encode(
    data: object, names: Sequence[str], known: Mapping[str, object], progress: Progress
) -> Coded:
    """Read a table of answers. A row with no value is no answer."""
    items, sources, spellings = _read(data, names, progress)
    numbers = items.numbers() if known else {}
    answers = {numbers[item]: answer for item, answer in known.items() if item in numbers}
    codes: dict[Hashable, int] = {}
    meaning = np.array([codes.setdefault(canonical(text), len(codes)) for text in spellings.texts])
    right = np.full(len(items.texts), UNKNOWN)
    for number, answer in sorted(answers.items()):
        right[number] = codes.setdefault(canonical(text_of(answer)), len(codes))
    table = Table.of(items.rows, sources.rows, meaning[spellings.rows], right)
    if (sizes := np.diff(table.edges)).max() > MAX_ITEM_ROWS:
        raise LimitError(
            f"{tables.name_of(data)}: item {items.texts[int(sizes.argmax())]!r} has more than the "
            f"limit of {MAX_ITEM_ROWS:,} answers"
        )
    return Coded(
        table=table,
        items=items,
        sources=sources,
        spellings=spellings,
        meaning=meaning,
        known=answers,
    )


def _read(data: object, names: Sequence[str], progress: Progress) -> list[Labels]:
    if len({name.casefold() for name in names}) != 3:
        raise InputError("the item, the source and the value need three different columns")
    items, sources, values = columns = Column(), Column(), Column()
    for batch in tables.read(data, names):
        for column, cells in zip(columns, batch, strict=True):
            column.extend(cells)
        progress("Reading rows", len(values), None)
    answered = values.filled()
    if not answered.any():
        raise InputError(f"{tables.name_of(data)}: holds no answers")
    for name, column in zip(names, (items, sources), strict=False):
        if (nameless := answered & ~column.filled()).any():
            row = [each.text(int(nameless.argmax()))[:40] for each in columns]
            raise InputError(f"{tables.name_of(data)}: the row {row} has no {name}")
    return [column.labels(answered) for column in columns]
