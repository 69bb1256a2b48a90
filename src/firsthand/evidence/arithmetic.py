"""Finds how an amount follows from others, where that is unlikely to be chance.

Among two hundred numbers almost anything is some sum. So operands come only from what is
related to the claim, the likeliest kinds of working are tried first, and the search stops once so
many results lie near the amount that one would match it by luck.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import Generic, TypeVar

from msgspec.structs import replace

from firsthand.claims.fields import field_named
from firsthand.claims.units import MONEY
from firsthand.claims.value import Value
from firsthand.evidence import workings as by
from firsthand.evidence.records import Contents
from firsthand.evidence.sources import Record, Role, Sighting
from firsthand.evidence.workings import SHORT_LIST, Operand, Operands, Working, Workings
from firsthand.terms import ClaimKind

T = TypeVar("T")

_FOCUS = 12
_COLUMNS = 10
_LARGEST_COUNT = 60
_NEAR = 1.5
_BESIDE = 8
_DIRECT_KINDS = 6
_CENT = 0.01


class Arithmetic(Generic[T]):
    """The amounts that are in play at this point of a run."""

    def __init__(self) -> None:
        self._focus: deque[Operand[T]] = deque(maxlen=_FOCUS)
        """What was lately said or computed."""
        self._asked: deque[Operand[T]] = deque(maxlen=_FOCUS)
        """What the user gave."""
        self._tariffs: deque[Operand[T]] = deque(maxlen=_FOCUS)
        """Fees and rates from the operator."""
        self._columns: deque[list[Operand[T]]] = deque(maxlen=_COLUMNS)
        """One field across a list of records, or like amounts of one record."""
        self._gathered: dict[tuple[str, str], list[Operand[T]]] = {}
        self._lengths: deque[Operand[T]] = deque(maxlen=6)

    def mention(self, operand: Operand[T]) -> None:
        """Bring an amount into focus."""
        _refresh(self._focus, [operand])

    def note(self, contents: Contents) -> None:
        """Take in a source's amounts."""
        amounts: Operands[T] = _amounts(contents.sightings)
        lengths = (n for n in contents.lengths[:4] if 1 < n <= _LARGEST_COUNT)
        _refresh(self._lengths, (Operand(float(n), counts=True) for n in lengths))
        match contents.source.role:
            case Role.OPERATOR:
                priced = [each for each in amounts if each.unit in MONEY or each.unit == "%"]
                _refresh(self._tariffs, amounts if len(amounts) <= _FOCUS else priced)
            case Role.USER:
                _refresh(self._asked, amounts[-_FOCUS:])
            case Role.COMPUTATION:
                _refresh(self._focus, amounts[-3:])
            case _:
                self._columns.extend(_columns(amounts))
                if len(contents.subjects) == 1 and len(amounts) <= SHORT_LIST:
                    self._gather(amounts)

    def _gather(self, amounts: Operands[T]) -> None:
        """One field of the records that one tool returns in a row makes a column too."""
        names = {(each.basis[0].source.name, each.basis[0].field): each for each in amounts}
        self._gathered = {
            name: [*self._gathered.get(name, ()), each][-SHORT_LIST:]
            for name, each in names.items()
        }

    def derive(
        self,
        value: Value,
        beside: Operands[T],
        luck: float,
        *,
        rows: Collection[Record] = (),
        direct: bool = False,
    ) -> Working[T] | None:
        """Working for the amount, if a match by luck has at most the given probability.

        `beside` has the amounts of the same sentence, passage or call, and `rows` the records
        that it names: their siblings are about other things. `direct` leaves out working
        of more than one step, by which any row of a table is its total less the others.
        """
        amount = value.key
        if not isinstance(amount, float) or not amount:
            return None
        # An amount that is exact to the cent and has none could only have been a whole number.
        whole = 2 * value.slack <= _CENT and not amount % 1
        low, high = amount / _NEAR, amount * _NEAR
        places = (high - low) / (1.0 if whole else 2 * value.slack or _CENT)
        slack = value.slack * (1 + 1e-6)
        near: set[float] = set()
        kinds = self._kinds_of_working(value.unit, beside[-_BESIDE:], rows)
        for workings in islice(kinds, _DIRECT_KINDS if direct else None):
            close = [working for working in workings if low <= working.result <= high]
            hits = [w for w in close if abs(w.result - amount) <= slack and w.fits(value.unit)]
            near.update(w.result for w in close if not (whole and w.result % 1))
            if len(near) > luck * places + 2:
                return None
            if hits:
                return min(hits, key=lambda hit: any(each.premise for each in hit.operands))
        return None

    def _kinds_of_working(
        self, unit: str, beside: Operands[T], rows: Collection[Record]
    ) -> Iterator[Workings[T]]:
        named: Operands[T] = _amounts(s for row in rows for s in row.fields.values())[-_BESIDE:]
        columns = [_of_rows(column, rows) for column in reversed(self._columns)]
        short = [column for column in columns[:4] if len(column) <= SHORT_LIST]
        fields = [operand for column in short for operand in column]
        given = _distinct(beside, self._asked, self._focus, fields[:_FOCUS])
        yield by.converted(_distinct(given, self._tariffs), unit)
        left = by.remainders([*self._focus, *fields[:2]][-6:], beside)
        yield chain(by.pairs(beside), by.pairs(named, any_product=False), left)
        yield chain(by.running_totals(beside), by.running_totals([*self._asked][-4:]))
        yield chain.from_iterable(map(by.total_and_mean, (*columns, *self._gathered.values())))

        factors = _distinct(self._asked, beside, self._lengths, (f for f in fields if f.counts))
        counts = [
            f for f in factors if 1 != f.amount <= _LARGEST_COUNT and f.unit not in (*MONEY, "%")
        ]
        rates = [each for each in _distinct(given, self._tariffs) if each.unit == "%"]
        spent = [each for each in self._asked if each.unit in MONEY]
        totals = [by.total(column).as_operand() for column in (*short, spent) if len(column) > 1]
        yield by.scaled(self._tariffs, counts, rates)
        yield chain.from_iterable(map(by.subtotals, columns[:3]))
        yield by.scaled(_distinct(given, totals), counts, rates)

        asked = [*self._asked][-4:]
        with_asked = (by.pairs((one, field)) for one in asked for field in fields[:6])
        yield chain(by.pairs(fields[:6], any_product=False), *with_asked)
        yield by.sums_and_differences(_distinct(given, totals))
        recent = _distinct(beside, [*self._focus][-6:], totals)
        yield by.with_fees(recent, self._tariffs, counts)
        if counts or rates:
            halfway = (working.as_operand() for working in by.sums_and_differences(recent))
            yield by.scaled(halfway, counts, rates)
            rated = (working.as_operand() for working in by.scaled(given[:4], (), rates))
            yield chain(by.scaled(rated, counts, ()), by.shares(fields[:4], counts[:4]))


def _amounts(sightings: Iterable[Sighting]) -> list[Operand[T]]:
    operands: list[Operand[T]] = []
    for sighting in sightings:
        amount, unit = sighting.value.key, sighting.value.unit
        if sighting.value.kind is ClaimKind.AMOUNT and isinstance(amount, float) and amount:
            field = field_named(sighting.field)
            if not unit and field.rate and amount < 1:
                amount, unit = amount * 100, "%"
            bare = not (unit or sighting.field) and amount <= _FOCUS and not amount % 1
            operands.append(Operand(amount, unit, None, bare or field.counts, (sighting,)))
    return operands


def _columns(amounts: Operands[T]) -> Iterator[list[Operand[T]]]:
    """Amounts that belong together: a field down a list, line totals, and like single fields."""
    by_field: defaultdict[str, list[Operand[T]]] = defaultdict(list)
    for each in amounts:
        by_field[each.basis[0].field or each.unit].append(each)
    quantities = next((c for field, c in by_field.items() if field_named(field).counts), [])
    singles: defaultdict[tuple[str, bool], list[Operand[T]]] = defaultdict(list)
    for column in by_field.values():
        first = column[0]
        if len(column) == 1:
            singles["" if first.unit in MONEY else first.unit, first.counts].append(first)
            continue
        yield column
        yield from _by_status(column)
        if len(quantities) == len(column) and column is not quantities:
            lines = zip(column, quantities, strict=True)
            yield [replace(price, amount=price.amount * count.amount) for price, count in lines]
    yield from singles.values()


def _by_status(column: list[Operand[T]]) -> Iterator[list[Operand[T]]]:
    """The entries of a long list that share a status, such as those that are overdue."""
    groups: defaultdict[object, list[Operand[T]]] = defaultdict(list)
    for each in column if len(column) > SHORT_LIST else ():
        record = each.basis[0].record
        if status := record and record.fields.get("status"):
            groups[status.value.key].append(each)
    yield from (group for group in groups.values() if 1 < len(group) < len(column))


def _of_rows(column: list[Operand[T]], rows: Collection[Record]) -> list[Operand[T]]:
    """The column's entries for the named records, if it is a column of their list."""
    listed = (each.basis[0].record for each in column[:2])
    if any(one and one not in rows and one.is_sibling_of(row) for one in listed for row in rows):
        return [each for each in column if each.basis[0].record in rows]
    return column


def _refresh(recent: deque[Operand[T]], operands: Iterable[Operand[T]]) -> None:
    for operand in operands:
        if stale := next((each for each in recent if each.amount == operand.amount), None):
            recent.remove(stale)
        recent.append(operand)


def _distinct(*groups: Iterable[Operand[T]]) -> list[Operand[T]]:
    """One operand for each amount, so that none is combined with itself."""
    first: dict[tuple[float, bool], Operand[T]] = {}
    for operand in chain(*groups):
        first.setdefault((operand.amount, operand.unit == "%"), operand)
    return list(first.values())
