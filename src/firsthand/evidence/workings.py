"""The kinds of working by which one amount can follow from others."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, pairwise, permutations
from typing import Generic, TypeVar

from msgspec import Struct

from firsthand.claims.units import MONEY, clash, conversions
from firsthand.evidence.sources import Sighting

T = TypeVar("T")

SHORT_LIST = 9
"""The longest list of which a part, and not only the whole, may have been added up."""

_RATIOS: dict[str, Callable[[float, float], float]] = {
    "{} ÷ {}": lambda a, b: a / b,
    "{} as a percentage of {}": lambda a, b: 100 * a / b,
    "the percentage change to {} from {}": lambda a, b: 100 * abs(a - b) / b,
}


class Operand(Struct, Generic[T], frozen=True):
    """An amount that working may start from."""

    amount: float
    unit: str = ""
    premise: T | None = None
    """What it rests on, if no source backs it."""
    counts: bool = False
    """It is a number of things, which multiplies a price and is never added to one."""
    basis: tuple[Sighting, ...] = ()
    """Where sources give it, or the amounts that it was worked out from."""


Operands = Sequence[Operand[T]]


class Working(Struct, Generic[T]):
    """A result and how it was reached."""

    result: float
    pattern: str
    """A format for the operands, or the sign to put between them."""
    operands: Operands[T]

    def __str__(self) -> str:
        amounts = [f"{operand.amount:.12g}" for operand in self.operands]
        if "{" in self.pattern:
            return self.pattern.format(*amounts)
        return self.pattern.join(amounts if len(amounts) <= SHORT_LIST else [*amounts[:3], "…"])

    def as_operand(self) -> Operand[T]:
        """The result, for further working."""
        first = self.operands[0]
        premise = next((each.premise for each in self.operands if each.premise), None)
        basis = tuple(sighting for each in self.operands for sighting in each.basis)
        return Operand(self.result, first.unit, premise, first.counts, basis[-4 * SHORT_LIST :])

    def fits(self, unit: str) -> bool:
        """Whether the result can be in this unit. A sum of kilometres is no price."""
        if not unit or self.pattern not in (" + ", " − "):
            return True
        return not any(clash(each.unit, unit) for each in self.operands)


Workings = Iterable[Working[T]]


def converted(operands: Operands[T], unit: str) -> Workings[T]:
    """Each amount in another unit."""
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


def sums_and_differences(operands: Operands[T]) -> Workings[T]:
    """Of each two amounts that are alike."""
    for a, b in combinations(operands, 2):
        if a.counts == b.counts and not clash(a.unit, b.unit):
            if len(a.basis) + len(b.basis) < 3 or set(a.basis).isdisjoint(
                b.basis
            ):  # not twice over
                yield Working(a.amount + b.amount, " + ", (a, b))
            larger_first = (a, b) if a.amount > b.amount else (b, a)
            yield Working(abs(a.amount - b.amount), " − ", larger_first)


def pairs(operands: Operands[T], *, any_product: bool = True) -> Workings[T]:
    """Every operation on two amounts.

    Without `any_product`, one factor must count things or be money: a floor times an area is
    nothing, though a record holds both.
    """
    yield from sums_and_differences(operands)
    for a, b in combinations(operands, 2):
        if any_product or a.counts or b.counts or a.unit in MONEY or b.unit in MONEY:
            yield Working(a.amount * b.amount, " × ", (a, b))
    for pair in permutations(operands, 2):
        for pattern, ratio in _RATIOS.items() if pair[1].amount else ():
            yield Working(ratio(pair[0].amount, pair[1].amount), pattern, pair)
    yield from scaled(operands, (), [each for each in operands if each.unit == "%"])


def total(operands: Operands[T]) -> Working[T]:
    """The sum of all the amounts."""
    return Working(sum(each.amount for each in operands), " + ", operands)


def total_and_mean(column: Operands[T]) -> Workings[T]:
    """Of a whole list."""
    if len(column) > 1:
        yield (whole := total(column))
        yield Working(whole.result / len(column), f"the mean of {len(column)}, from {{}}", column)


def running_totals(operands: Operands[T]) -> Workings[T]:
    """Of neighbours, as under a list of prices."""
    priced = [each for each in operands if each.unit in MONEY] or operands
    for start, end in combinations(range(len(priced) + 1), 2):
        yield from total_and_mean(priced[start:end])
    for first, second in pairwise(priced):
        if first.unit in MONEY and second.unit == "cent":
            yield Working(first.amount + second.amount / 100, "{} and {} cents", (first, second))


def remainders(wholes: Operands[T], parts: Operands[T]) -> Workings[T]:
    """What is left of each whole once the parts are taken, as when a bill is split."""
    large = [each for each in parts if not each.counts and each.amount > SHORT_LIST]
    if large:
        taken = total(large).as_operand()
        yield from (Working(each.amount - taken.amount, " − ", (each, taken)) for each in wholes)


def subtotals(column: Operands[T]) -> Workings[T]:
    """Of up to four entries of a short list."""
    if len(column) <= SHORT_LIST:
        yield from sums_and_differences(column)
        for size in range(3, min(len(column), 5)):
            yield from map(total, combinations(column, size))


def scaled(amounts: Iterable[Operand[T]], counts: Operands[T], rates: Operands[T]) -> Workings[T]:
    """Each amount for so many, shared among so many, or changed by a percentage."""
    for base in amounts:
        if base.unit == "%":
            continue
        for count in (each for each in counts if each.amount != base.amount or each.amount > 1):
            yield Working(base.amount * count.amount, " × ", (base, count))
            yield Working(base.amount / count.amount, " ÷ ", (base, count))
        for rate in rates:
            share = base.amount * rate.amount / 100
            yield Working(share, "{}% of {}", (rate, base))
            yield Working(base.amount + share, "{} plus {}%", (base, rate))
            yield Working(base.amount - share, "{} less {}%", (base, rate))


def shares(amounts: Operands[T], counts: Operands[T]) -> Workings[T]:
    """Each amount in proportion: ten days' worth of thirty."""
    for part, whole in combinations(sorted(counts, key=lambda each: each.amount), 2):
        for base in amounts:
            result = base.amount * part.amount / whole.amount
            yield Working(result, "{} × {} ÷ {}", (base, part, whole))


def with_fees(amounts: Operands[T], fees: Iterable[Operand[T]], counts: Operands[T]) -> Workings[T]:
    """Each amount with a fee added or taken off, once or for each of so many."""
    for fee in fees:
        for count in (Operand[T](1.0), *counts) if fee.unit != "%" else ():
            extra = fee.amount * count.amount
            for base in amounts:
                yield Working(base.amount + extra, "{} + {} × {}", (base, fee, count))
                yield Working(base.amount - extra, "{} − {} × {}", (base, fee, count))
