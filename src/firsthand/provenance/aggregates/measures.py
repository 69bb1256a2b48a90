"""The columns of a table that can be added up or ranked, and what each row has in them."""

from collections.abc import Sequence
from typing import NamedTuple

from firsthand.claims.cells import values_in
from firsthand.claims.units import MONEY
from firsthand.provenance.aggregates.tables import Row, Table, name_stems
from firsthand.provenance.examine.at_hand import facts_in
from firsthand.provenance.sources import Fact
from firsthand.terms import ClaimKind
from firsthand.text.tokens import stem

_MOMENTS = (ClaimKind.DATE, ClaimKind.TIME)

Size = tuple[float, ...]


class Measure(NamedTuple):
    """A column of amounts in one unit, or of dates and times."""

    column: str
    sizes: dict[Row, Size]
    """For each row that has one, what it sorts by."""
    sample: Fact

    @property
    def is_time(self) -> bool:
        """It holds dates or times."""
        return self.sample.value.kind in _MOMENTS

    @property
    def is_money(self) -> bool:
        """It holds sums of money."""
        return not self.is_time and (self.sample.field.money or self.sample.unit in MONEY)


def measures_of(table: Table) -> list[Measure]:
    """Those whose values can be compared as they stand: of one form, unit and time zone."""
    if table.measures is None:
        table.measures = list(filter(None, (_measure(table, each) for each in table.columns)))
    return table.measures


def named_by(measures: Sequence[Measure], words: Sequence[str]) -> list[Measure]:
    """Those whose names have the most of the words, and then the least besides."""
    said = set(map(stem, words))
    names = [set(name_stems(each.column)) for each in measures]
    scores = [(len(name & said), -len(name - said)) for name in names]
    best = max(scores, default=(0, 0))
    return [each for each, score in zip(measures, scores, strict=True) if best[0] and score == best]


def without_names(words: Sequence[str], measures: Sequence[Measure]) -> list[str]:
    """The words, less those that name the measures."""
    names = {root for each in measures for root in name_stems(each.column)}
    return [word for word in words if stem(word) not in names]


def _measure(table: Table, column: str) -> Measure | None:
    sizes: dict[Row, Size] = {}
    sample, forms = None, set()
    for row in table.rows:
        if not (cell := row.cells.get(column)) or not any(map(str.isdigit, cell.text)):
            continue
        values = values_in(cell.name, cell.text, row.source.document.language)
        if len(values) == 1 and (amount := values[0].amount) is not None:
            sizes[row] = (-amount if values[0].negative else amount,)
        elif values and all(each.kind in _MOMENTS and not each.also for each in values):
            keys = (each.key for each in values if isinstance(each.key, tuple))
            sizes[row] = tuple(part for key in keys for part in key)
        else:
            return None
        sample = sample or next(facts_in(cell, row.source))
        letters = "".join(filter(str.isalpha, cell.text)) if len(sizes[row]) == 1 else ""
        units = tuple(row.text(each) for each in ("currency", "currency_code", "unit"))
        forms.add((len(sizes[row]), values[0].unit, values[-1].zone, letters, units))
    return Measure(column, sizes, sample) if sample and len(forms) == 1 else None
