"""Finds how an amount follows from others, where that is unlikely to be chance.

Among two hundred numbers almost anything is some sum. So operands come only from what is
related to the claim, the likeliest kinds of working are tried first, and the search stops once so
many results lie near the amount that one would match it by luck.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, permutations
from typing import Generic, NamedTuple, TypeVar

from firsthand.claims.fields import field_named
from firsthand.claims.units import MONEY, conversions
from firsthand.claims.value import Value
from firsthand.evidence.records import Contents
from firsthand.evidence.sources import Record, Role, Sighting
from firsthand.terms import ClaimKind

T = TypeVar("T")

_FOCUS = 12
_COLUMNS = 10
_SUBSETS = 9
_LARGEST_COUNT = 60
_NEAR = 1.5
_BESIDE = 8
_DIRECT_KINDS = 6


class Operand(NamedTuple, Generic[T]):
    """An amount that working may start from."""

    amount: float
    unit: str = ""
    premise: T | None = None
    """What it rests on, if no source backs it."""
    counts: bool = False
    """It is a number of things, which multiplies a price and is never added to one."""
    row: Record | None = None
    """The record that it is a field of."""


class Working(NamedTuple, Generic[T]):
    """A result and how it was reached."""

    result: float
    pattern: str
    operands: Sequence[Operand[T]]

    def __str__(self) -> str:
        amounts = [f"{operand.amount:.12g}" for operand in self.operands]
        return self.pattern.format(*amounts) if "{" in self.pattern else self.pattern.join(amounts)


Workings = Iterable[Working[T]]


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
        """One field across a list of records, or the amounts of one record."""
        self._counts: deque[Operand[T]] = deque(maxlen=6)

    def mention(self, value: Value, premise: T | None = None) -> None:
        """Bring an amount into focus."""
        if isinstance(value.key, float) and value.kind is ClaimKind.AMOUNT and value.key:
            _refresh(self._focus, Operand(value.key, value.unit, premise))

    def note(self, contents: Contents) -> None:
        """Take in a source's amounts."""
        role = contents.source.role
        amounts = [s for s in contents.sightings if _is_amount(s)]
        for length in contents.lengths[:4]:
            if 1 < length <= _LARGEST_COUNT:
                _refresh(self._counts, Operand(float(length)))
        if role is Role.OPERATOR:
            for sighting in amounts:
                if (
                    sighting.value.unit in MONEY
                    or sighting.value.unit == "%"
                    or len(amounts) <= _FOCUS
                ):
                    _refresh(self._tariffs, _operand(sighting))
        elif role is Role.USER:
            for sighting in amounts[-_FOCUS:]:
                _refresh(self._asked, _operand(sighting))
        elif role is Role.COMPUTATION:
            for sighting in amounts[-3:]:
                self.mention(sighting.value)
        else:
            self._columns.extend(_columns(amounts))

    def derive(
        self,
        value: Value,
        beside: Sequence[Operand[T]],
        risk: float,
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
        step = 2 * value.slack if value.slack > 0.005 or amount % 1 else 1.0
        allowed = risk * amount * (_NEAR - 1 / _NEAR) / (step or 1e-9)
        slack = value.slack * (1 + 1e-6)
        low, high = amount / _NEAR, amount * _NEAR
        near: set[float] = set()
        kinds = self._kinds_of_working(value, beside[-_BESIDE:], rows)
        for workings in islice(kinds, _DIRECT_KINDS if direct else None):
            found = None
            for working in workings:
                if low <= working.result <= high:
                    if abs(working.result - amount) <= slack and _fits_unit(working, value.unit):
                        if not any(operand.premise for operand in working.operands):
                            found = working
                            continue
                        found = found or working
                    elif value.slack > 0.005 or step < 1 or not working.result % 1:
                        near.add(working.result)
            if len(near) > allowed + 1:
                return None
            if found:
                return found
        return None

    def _kinds_of_working(
        self, value: Value, beside: Sequence[Operand[T]], rows: Collection[Record]
    ) -> Iterator[Workings[T]]:
        named = [_operand(s) for row in rows for s in row.fields.values() if _is_amount(s)][
            -_BESIDE:
        ]
        columns = [_of_rows(column, rows) for column in reversed(self._columns)]
        fields = [
            operand for column in columns[:4] if len(column) <= _SUBSETS for operand in column
        ]
        given = _distinct(beside, self._asked, self._focus, fields[:_FOCUS])
        yield _converted(_distinct(given, self._tariffs), value.unit)
        yield chain(_pairs(beside), _within_record(named))
        yield _runs(beside)
        yield (working for column in columns for working in _totals(column))

        factors = _distinct(self._asked, beside, self._counts, (f for f in fields if f.counts))
        counts = [f for f in factors if 1 < f.amount <= _LARGEST_COUNT and f.unit not in MONEY]
        rates = [r for r in _distinct(given, self._tariffs) if r.unit == "%"]
        totals = [_total(column) for column in columns[:4] if 1 < len(column) <= _SUBSETS]
        yield _scaled(self._tariffs, counts, rates)
        yield (working for column in columns[:3] for working in _subsets(column))
        yield _scaled(_distinct(given, totals), counts, rates)
        yield chain(
            _within_record(fields[:6]),
            *(_pairs((a, f)) for a in [*self._asked][-4:] for f in fields[:6]),
        )
        yield _sums_and_differences(_distinct(given, totals))
        yield _with_fees(_distinct(beside, [*self._focus][-4:], totals), self._tariffs, counts)
        recent = _distinct(beside, [*self._focus][-6:], totals)
        yield _scaled([_as_operand(w) for w in _sums_and_differences(recent)], counts, rates)


def _is_amount(sighting: Sighting) -> bool:
    return sighting.value.kind is ClaimKind.AMOUNT and bool(sighting.value.key)


def _of_rows(column: list[Operand[T]], rows: Collection[Record]) -> list[Operand[T]]:
    """The column's entries for the named records, if it is a column of their list."""
    listed = (each.row for each in column[:2] if each.row and each.row not in rows)
    if any(other.is_sibling_of(row) for other in listed for row in rows):
        return [each for each in column if each.row in rows]
    return column


def _operand(sighting: Sighting) -> Operand[T]:
    amount, unit = sighting.value.key, sighting.value.unit
    assert isinstance(amount, float)
    field = field_named(sighting.field)
    if not unit and field.rate and amount < 1:
        return Operand(amount * 100, "%")
    bare = not (unit or sighting.field) and amount <= _FOCUS and not amount % 1
    return Operand(amount, unit, None, bare or field.counts, sighting.record)


def _columns(amounts: Sequence[Sighting]) -> Iterator[list[Operand[T]]]:
    """Amounts that belong together: a field down a list, line totals, and what is left."""
    by_field: defaultdict[str, list[Sighting]] = defaultdict(list)
    for sighting in amounts:
        by_field[sighting.field or sighting.value.unit].append(sighting)
    singles = [column[0] for column in by_field.values() if len(column) == 1]
    quantity = next((f for f in by_field if field_named(f).counts), None)
    for field, column in by_field.items():
        if len(column) > 1:
            yield [*map(_operand, column)]
            if quantity and field != quantity and len(by_field[quantity]) == len(column):
                lines = zip(map(_operand, column), map(_operand, by_field[quantity]), strict=True)
                yield [price._replace(amount=price.amount * count.amount) for price, count in lines]
    kinds: defaultdict[tuple[str, bool], list[Operand[T]]] = defaultdict(list)
    for single in map(_operand, singles):
        kinds["" if single.unit in MONEY else single.unit, single.counts].append(single)
    yield from kinds.values()


def _fits_unit(working: Working[T], unit: str) -> bool:
    """A sum of kilometres is no price."""
    if not unit or working.pattern not in (" + ", " − "):
        return True
    return all(each.unit in ("", unit) for each in working.operands)


def _refresh(recent: deque[Operand[T]], operand: Operand[T]) -> None:
    if operand in recent:
        recent.remove(operand)
    recent.append(operand)


def _distinct(*groups: Iterable[Operand[T]]) -> list[Operand[T]]:
    return list(dict.fromkeys(operand for group in groups for operand in group))


def _total(operands: Sequence[Operand[T]]) -> Operand[T]:
    return _as_operand(Working(sum(each.amount for each in operands), " + ", operands))


def _as_operand(working: Working[T]) -> Operand[T]:
    first = working.operands[0]
    premise = next((each.premise for each in working.operands if each.premise), None)
    return Operand(working.result, first.unit, premise, first.counts)


def _converted(operands: Sequence[Operand[T]], unit: str) -> Workings[T]:
    for each in operands:
        if each.unit and unit and each.unit != unit:
            for result in conversions(each.amount, each.unit, unit):
                yield Working(abs(result), f"{{}} {each.unit} in {unit}", (each,))
        elif unit == "cent" and not each.unit:
            yield Working(each.amount * 100, "{} in cents", (each,))
        elif each.unit in ("%", "cent") and not unit:
            yield Working(each.amount / 100, "{} ÷ 100", (each,))
        elif unit == "%" and each.amount <= 1:
            yield Working(each.amount * 100, "{} as a percentage", (each,))


_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "{} × {}": lambda a, b: a * b,
    "{} ÷ {}": lambda a, b: a / b,
    "{} as a percentage of {}": lambda a, b: 100 * a / b,
    "the percentage change to {} from {}": lambda a, b: 100 * abs(a - b) / b,
}


def _pairs(operands: Sequence[Operand[T]]) -> Workings[T]:
    yield from _sums_and_differences(operands)
    for pair in permutations(operands, 2):
        if pair[1].amount:
            for pattern, operation in _OPERATIONS.items():
                yield Working(operation(pair[0].amount, pair[1].amount), pattern, pair)
    yield from _scaled(operands, (), [each for each in operands if each.unit == "%"])


def _within_record(fields: Sequence[Operand[T]]) -> Workings[T]:
    """Two fields multiply only if one counts things. A floor times an area is nothing."""
    for working in _pairs(fields):
        if working.pattern != "{} × {}" or any(
            each.counts or each.unit in MONEY for each in working.operands
        ):
            yield working


def _sums_and_differences(operands: Sequence[Operand[T]]) -> Workings[T]:
    for a, b in combinations(operands, 2):
        if a.counts == b.counts and (a.unit == b.unit or not (a.unit and b.unit)):
            yield Working(a.amount + b.amount, " + ", (a, b))
            yield Working(
                abs(a.amount - b.amount), " − ", (a, b) if a.amount > b.amount else (b, a)
            )


def _runs(operands: Sequence[Operand[T]]) -> Workings[T]:
    """A total of neighbours, as under a list of prices."""
    priced = [each for each in operands if each.unit in MONEY] or operands
    for start, end in combinations(range(len(priced) + 1), 2):
        if end - start > 1:
            yield from _totals(priced[start:end])


def _totals(column: Sequence[Operand[T]]) -> Workings[T]:
    if len(column) > 1:
        total = sum(each.amount for each in column)
        shown = column if len(column) <= _SUBSETS else [_as_operand(Working(total, "", column))]
        yield Working(total, " + ", shown)
        yield Working(total / len(column), f"the mean of {len(column)} amounts from {{}}", column)


def _subsets(column: Sequence[Operand[T]]) -> Workings[T]:
    if len(column) <= _SUBSETS:
        yield from _sums_and_differences(column)
        for size in range(3, min(len(column), 5)):
            for subset in combinations(column, size):
                yield Working(sum(each.amount for each in subset), " + ", subset)


def _scaled(
    amounts: Iterable[Operand[T]], counts: Sequence[Operand[T]], rates: Sequence[Operand[T]]
) -> Workings[T]:
    for base in amounts:
        if base.unit == "%":
            continue
        for count in counts:
            yield Working(base.amount * count.amount, " × ", (base, count))
            yield Working(base.amount / count.amount, " ÷ ", (base, count))
        for rate in rates:
            share = base.amount * rate.amount / 100
            yield Working(share, "{}% of {}", (rate, base))
            yield Working(base.amount + share, "{} plus {}%", (base, rate))
            yield Working(base.amount - share, "{} less {}%", (base, rate))


def _with_fees(
    amounts: Sequence[Operand[T]], fees: Iterable[Operand[T]], counts: Sequence[Operand[T]]
) -> Workings[T]:
    for fee in fees:
        for count in (Operand[T](1.0), *counts) if fee.unit != "%" else ():
            for base in amounts:
                extra = fee.amount * count.amount
                yield Working(base.amount + extra, "{} + {} × {}", (base, fee, count))
                yield Working(base.amount - extra, "{} − {} × {}", (base, fee, count))
