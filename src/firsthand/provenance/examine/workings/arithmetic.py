"""Sums, products and percentages of operands, where their units allow them."""

from collections.abc import Iterable, Sequence
from itertools import chain, combinations, permutations
from typing import NamedTuple

from firsthand.claims.units import MONEY, clash
from firsthand.provenance.examine.setting import field_of_claim
from firsthand.provenance.examine.workings.amounts import Operand, Sort, Working
from firsthand.provenance.examine.workings.operands import Operands
from firsthand.text.patterns import word_set

FEW = 8
_MANY = 12
_TAKEN_OFF = word_set("discount skonto rabatt off rebate remise descuento")
ADDED = word_set("tax vat tip gratuity surcharge markup ust mwst tva iva interest raise increase")
_PAYING_BACK = word_set("refund credit voucher")
Workings = Iterable[Working]


class Kind(NamedTuple):
    """The workings of one kind."""

    workings: Workings
    dictated: bool = False
    """The subject and the request leave no choice among them, so they add no luck."""


def by_percent(found: Operands, base: Operand, rates: Iterable[Operand]) -> Workings:
    """A discount is taken off and a tax is added. The share itself is wanted only if named."""
    wanted = {*field_of_claim(found.claim).words, *found.setting.tool.words}
    for rate in (
        each for each in rates if each.sort is Sort.PERCENT and base.sort is not Sort.PERCENT
    ):
        share = base.amount * rate.amount / 100
        off, added = rate.words & _TAKEN_OFF, rate.words & ADDED
        if found.lenient or not (off or added) or wanted & (off | added | _PAYING_BACK):
            yield Working(share, "{} of {}", (rate, base))
        if not off or added:
            yield Working(base.amount + share, "{} plus {}", (base, rate))
        if not added or off:
            yield Working(base.amount - share, "{} less {}", (base, rate))


def in_a_row(found: Operands, operands: Sequence[Operand]) -> Workings:
    """The sum of each stretch of like amounts that stand in a row."""
    alike = of_sort(found, operands)
    for start, end in combinations(range(len(alike) + 1), 2):
        if end - start > 2:
            yield total_of(alike[start:end])


def by_pairs(found: Operands, operands: Sequence[Operand]) -> Workings:
    """Every working of one step on two of the operands."""
    alike = of_sort(found, operands)
    yield from sums_of(found, alike)
    counts = [
        each
        for each in operands
        if each.sort in (Sort.COUNT, Sort.FACTOR)
        or (found.lenient and each.sort in (Sort.OTHER, Sort.MEASURE))
    ]
    yield from by_counts(found, alike, counts[:FEW])
    for base in alike:
        yield from by_percent(found, base, operands)
    if found.unit == "%" or (found.lenient and not found.unit):
        for a, b in permutations(
            [each for each in operands if each.sort is not Sort.PERCENT][:FEW], 2
        ):
            if not clash(a.unit, b.unit):
                yield Working(
                    a.amount / b.amount * (100 if found.unit else 1),
                    "{} of {}" if found.unit else " ÷ ",
                    (a, b),
                )
                yield Working(
                    100 * abs(a.amount - b.amount) / b.amount, "the change to {} from {}", (a, b)
                )


def sums_of(found: Operands, operands: Sequence[Operand]) -> Workings:
    """The sum and the difference of each two like amounts."""
    for a, b in combinations(of_sort(found, operands), 2):
        if not clash(a.unit, b.unit) and (
            a.sort is b.sort
            or (found.lenient and Sort.OTHER in (a.sort, b.sort))
            or any(each in found.asked and not each.unit for each in (a, b))
        ):
            if len(a.basis) + len(b.basis) < 3 or set(a.basis).isdisjoint(
                b.basis
            ):  # not twice over
                yield Working(a.amount + b.amount, " + ", (a, b))
            yield Working(
                abs(a.amount - b.amount), " − ", (a, b) if a.amount > b.amount else (b, a)
            )


def by_counts(
    found: Operands, bases: Iterable[Operand], counts: Sequence[Operand], *, divide: bool = True
) -> Workings:
    """Each amount times, and divided by, each count."""
    for base in bases:
        for count in (each for each in counts if each is not base and each.amount != 1):
            yield Working(base.amount * count.amount, " × ", (base, count))
            if divide:
                yield Working(base.amount / count.amount, " ÷ ", (base, count))


def with_fees(
    bases: Sequence[Operand], fees: Sequence[Operand], counts: Sequence[Operand]
) -> Workings:
    """Each amount with so many of a fee added or taken off."""
    for fee in distinct(fees):
        for count in (Operand(1.0, Sort.COUNT), *counts):
            for base in bases[:FEW]:
                yield Working(
                    base.amount + fee.amount * count.amount, "{} + {} × {}", (base, fee, count)
                )
                yield Working(
                    base.amount - fee.amount * count.amount, "{} − {} × {}", (base, fee, count)
                )


def total_of(operands: Sequence[Operand]) -> Working:
    """The sum of them all."""
    return Working(sum(each.amount for each in operands), " + ", operands)


def gives(found: Operands, operand: Operand) -> bool:
    """Whether sums of such amounts can be the claimed one. A sum of kilometres is no price."""
    if clash(operand.unit, found.unit) and not (
        found.lenient and found.priced and operand.unit in MONEY
    ):
        return False
    if found.priced:
        if operand.sort is Sort.COUNT:  # in "dinner was 186", only the answer shows the currency
            return found.lenient and operand.amount > _MANY and operand in found.asked
        return operand.sort is Sort.MONEY or (
            operand.sort is Sort.OTHER
            and (found.lenient or not operand.basis or not operand.basis[0].attribute)
        )
    return (operand.sort is Sort.PERCENT) == (found.unit == "%") and (
        found.lenient or not operand.per
    )


def of_sort(found: Operands, operands: Iterable[Operand]) -> list[Operand]:
    """The operands whose sums can be the claimed amount."""
    return [
        each
        for each in operands
        if gives(found, each) or (found.convertible and each.sort is Sort.MONEY)
    ]


def distinct(*groups: Iterable[Operand]) -> list[Operand]:
    """One operand for each amount, so that none is combined with itself."""
    first: dict[tuple[float, bool], Operand] = {}
    for operand in chain(*groups):
        first.setdefault((operand.amount, operand.sort is Sort.PERCENT), operand)
    return list(first.values())
