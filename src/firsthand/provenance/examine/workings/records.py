"""Workings over the amounts of the subject's own records and lists."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, combinations, islice, permutations

from firsthand.claims.cues import fields as senses
from firsthand.claims.units import dimension_of
from firsthand.claims.values import words_of
from firsthand.provenance.examine.workings.amounts import Operand, Sort, Working
from firsthand.provenance.examine.workings.arithmetic import (
    FEW,
    Workings,
    by_counts,
    by_percent,
    distinct,
    of_sort,
    sums_of,
    total_of,
)
from firsthand.provenance.examine.workings.columns import Columns
from firsthand.provenance.examine.workings.operands import Operands
from firsthand.text.patterns import word_set

_UNIT_PRICES = word_set("price fare fee cost rate")


def down_lists(found: Operands, columns: Columns) -> Workings:
    """The total or the mean of a column, over all its rows or those that the words pick."""
    rates = [each for each in (*found.asked, *found.fields) if each.sort is Sort.PERCENT]
    for whole, picked in columns.listed:
        excluding = picked and len(whole) <= FEW and found.excludes
        for column in (
            picked,
            whole if not picked or found.lenient or len(picked) == len(whole) else [],
            [each for each in whole if each not in picked] if excluding else [],
        ):
            if len(column) > 1 or (column and column[0].working):
                total = total_of(column)
                yield total
                summed = total.as_operand()
                yield from _net(found, column, summed)
                yield from by_percent(found, summed, rates)
                if found.lenient or not found.words.keys.isdisjoint(("average", "mean")):
                    yield Working(total.result / len(column), f"{{}} ÷ {len(column)}", (summed,))


def _net(found: Operands, column: list[Operand], total: Operand) -> Workings:
    """A column with its minus signs, or its total less the one sum that its record also gives."""
    taken = [each for each in column if each.basis[0].value.negative]
    if 0 < len(taken) < len(column):
        added = total_of([each for each in column if not each.basis[0].value.negative]).as_operand()
        yield Working(abs(added.amount - total_of(taken).result), " − ", (added, *taken))
    if not found.priced:
        return
    names = {each.basis[0].attribute for each in column}
    others = [each for each in found.fields if each.basis[0].attribute not in names]
    if len(others) == 1 and others[0].sort in (Sort.MONEY, Sort.OTHER):
        yield Working(total.amount - others[0].amount, " − ", (total, others[0]))


def bill_of_goods(found: Operands) -> Workings:
    """Each of the user's counts times the price that is given for that thing."""
    prices = [each for each in found.fields if each.sort is Sort.MONEY and found.priced]
    lines = []
    for count in (each for each in found.asked if each.sort is Sort.COUNT):
        own = [each for each in prices if each.words & count.words]
        lines += [Working(p.amount * count.amount, " × ", (p, count)) for p in own if len(own) == 1]
    if len(lines) > 1:
        yield total_of([each.as_operand() for each in lines])


def within_subject(found: Operands) -> Workings:
    """A record's price times its quantity, with its tax or less its discount, or what is left."""
    fields = distinct(found.fields, found.asked[:FEW])
    attributes = Counter(each.basis[0].attribute for each in fields)
    in_lists = {name for name, count in attributes.items() if name and count > 1}
    meant = (
        each
        for each in of_sort(found, fields)
        if each.basis[0].attribute not in in_lists or found.is_picked(each)
    )
    bases = list(islice(meant, FEW))
    days = [
        each for each in fields if each.unit and dimension_of(each.unit) in ("time", "calendar")
    ]
    for base in bases:
        yield from by_percent(found, base, [*fields, *found.related_tariffs])
        for each in fields:
            own = (
                not (each.basis[0].attribute and base.basis[0].attribute)
                or each.basis[0].record == base.basis[0].record
            )
            if each.sort is Sort.FACTOR:
                yield Working(base.amount * each.amount, " × ", (base, each))
                if each.basis[0].attribute:  # a rate of exchange may be quoted either way
                    yield Working(base.amount / each.amount, " ÷ ", (base, each))
            elif each.sort is Sort.COUNT and own and each.amount > 1 and base.sort is Sort.MONEY:
                if (
                    base.words & _UNIT_PRICES
                    or not base.basis[0].attribute
                    or each.basis[0].attribute
                ):
                    yield Working(base.amount * each.amount, " × ", (base, each))
                if not found.words.keys.isdisjoint(
                    ("split", "each", "per", "share", "equal", "equally", "evenly")
                ):
                    yield Working(base.amount / each.amount, " ÷ ", (base, each))
        for part, whole in permutations(days[:4], 2):
            if part.unit == whole.unit and part.amount < whole.amount:
                yield Working(
                    base.amount * part.amount / whole.amount, "{} × {} ÷ {}", (base, part, whole)
                )
                yield Working(
                    base.amount * (1 - part.amount / whole.amount),
                    "{0} × ({2} − {1}) ÷ {2}",
                    (base, part, whole),
                )
    single = [
        each
        for each in bases
        if each.basis[0].attribute not in in_lists and each.basis[0].attribute
    ]
    for one, other in combinations(single, 2):
        if one.basis[0].record == other.basis[0].record:
            yield from sums_of(found, (one, other))


def by_tariff(found: Operands, tariffs: Sequence[Operand]) -> Workings:
    """A fee of the operator's, times the number of the things that its sentence counts it by."""
    for fee in tariffs:
        for count in found.counts if fee.sort is Sort.MONEY else ():
            if count.words & fee.words - {"of", "total", "number"}:
                yield Working(fee.amount * count.amount, " × ", (fee, count))


def fees_of(found: Operands) -> list[Operand]:
    """The operator's fees that bear on a purchase, less those for what the call declines."""
    declined = found.setting.declined
    tariffs = [each for each in found.related_tariffs if declined.isdisjoint(each.words)]
    each_one = [each for each in tariffs if each.per and each.sort is Sort.MONEY][:1]
    return [working.as_operand() for working in by_tariff(found, tariffs)] + each_one


def totals_of_a_purchase(
    found: Operands, named: list[list[Operand]], fees: list[Operand]
) -> Workings:
    """The named records' prices, for so many people, with fees, less what is paid otherwise."""
    if not (columns := [c for c in named if c[0].sort is Sort.MONEY and found.priced]):
        return
    columns = [
        c
        for c in columns
        if c[0].basis[0].attribute.split("_")[-1] in found.words.keys
        and found.words.has(" ".join(words_of(c[0].basis[0].attribute)))
    ] or columns
    people = (
        [each for each in found.counts if not each.basis and each.amount > 1][:2]
        if not found.lenient
        else distinct(found.counts)[:3]
    )
    paid = [] if found.lenient else found.shares
    for column in columns[:4]:
        price = total_of(column).as_operand() if len(column) > 1 else column[0]
        for subtotal in (
            price,
            *(w.as_operand() for w in by_counts(found, [price], people, divide=False)),
        ):
            for extras in chain([()], combinations(fees[:4], 1), combinations(fees[:4], 2)):
                total = total_of([subtotal, *extras])
                left = total.result - sum(each.amount for each in paid)
                yield Working(left, " − ", (total.as_operand(), *paid)) if paid else total


def shares_of_a_whole(found: Operands) -> Workings:
    """A record's figure as a share of one that the message gives."""
    for whole in found.beside if found.unit == "%" else ():
        for part in found.fields[: 2 * FEW] if whole.sort is not Sort.PERCENT else ():
            if part.amount < whole.amount:
                yield Working(100 * part.amount / whole.amount, "{} of {}", (part, whole))


def shares_among_figures(found: Operands) -> Workings:
    """A figure as a share of another, or of the total, in its record or in its column."""
    groups: defaultdict[object, list[Operand]] = defaultdict(list)
    for each in found.fields[: 2 * FEW] if found.unit == "%" else ():
        fact = each.basis[0]
        if each.sort is not Sort.PERCENT and fact.attribute:
            groups[fact.record, each.unit].append(each)
            groups[fact.source, fact.attribute].append(each)
    for figures in (each for each in groups.values() if 1 < len(each) <= FEW):
        total = total_of(figures).as_operand()
        for part in figures:
            for whole in (total, *figures) if len(figures) <= FEW // 2 else (total,):
                if part.amount < whole.amount:
                    yield Working(100 * part.amount / whole.amount, "{} of {}", (part, whole))


def in_proportion(found: Operands, asked: Sequence[Operand]) -> Workings:
    """A quantity for the user's one number, where its record is for another: a recipe for six."""
    sizes = [each for each in found.fields if each.basis[0].field.has(senses.PORTIONS)]
    if len(asked) == len(sizes) == 1 and found.unit and not (found.priced or asked[0].unit):
        for base in (each for each in found.fields if each.unit == found.unit):
            result = base.amount * asked[0].amount / sizes[0].amount
            yield Working(result, "{} × {} ÷ {}", (base, asked[0], sizes[0]))


def parts_of_lists(found: Operands, columns: Columns) -> Workings:
    """The sums of a few rows of a short list."""
    for whole, _ in columns.listed:
        if len(whole) <= FEW:
            for size in range(2, min(len(whole), 5)):
                yield from map(total_of, combinations(whole, size))
            yield from sums_of(found, whole)
