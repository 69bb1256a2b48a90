"""The kinds of working by which an amount follows from its subject's, likeliest first."""

import re
from collections.abc import Iterator
from itertools import chain, permutations, takewhile

from firsthand.claims.units import MONEY
from firsthand.provenance.examine.setting import field_of_claim
from firsthand.provenance.examine.workings.amounts import (
    Operand,
    Sort,
    Working,
    of_claim,
    of_claims,
)
from firsthand.provenance.examine.workings.arithmetic import (
    ADDED,
    FEW,
    Kind,
    Workings,
    by_counts,
    by_pairs,
    by_percent,
    distinct,
    gives,
    in_a_row,
    of_sort,
    sums_of,
    total_of,
    with_fees,
)
from firsthand.provenance.examine.workings.columns import Columns
from firsthand.provenance.examine.workings.operands import Operands
from firsthand.provenance.examine.workings.rates import (
    as_rate,
    by_conversion,
    by_exchange,
    by_rate_per_unit,
    for_a_course,
    over_periods,
)
from firsthand.provenance.examine.workings.records import (
    bill_of_goods,
    by_tariff,
    down_lists,
    fees_of,
    in_proportion,
    parts_of_lists,
    shares_among_figures,
    shares_of_a_whole,
    totals_of_a_purchase,
    within_subject,
)

_MINUS = re.compile(r"[-−][$€£\d]")
_LONGEST_NUMBER = 1e6
"""A longer bare number in a request is a reference."""


def direct(found: Operands, columns: Columns) -> Iterator[Kind]:
    """Working of one step, which the subject's record or the request dictates."""
    yield Kind(by_conversion(found), dictated=True)
    yield Kind(by_rate_per_unit(found), dictated=True)
    yield Kind(by_exchange(found), dictated=True)
    yield Kind(as_rate(found), dictated=True)
    named = [column for column in columns.named if gives(found, column[0])]
    yield Kind((total_of(column) for column in named if len(column) > 1), dictated=True)
    yield Kind(
        down_lists(found, columns) if found.lenient or not found.shares else (), dictated=True
    )
    yield Kind(within_subject(found), dictated=True)
    yield Kind(
        by_tariff(found, found.own_tariffs) if found.lenient or not named else (), dictated=True
    )


def every_kind(found: Operands) -> Iterator[Kind]:
    """Those, then working over what was said, then working of several steps."""
    columns = Columns(found)
    if found.lenient:
        yield Kind(map(total_of, columns.above), dictated=True)
        yield Kind(_less_deductions(found), dictated=True)
        yield Kind(_total_of_results(found), dictated=True)
        yield Kind(shares_of_a_whole(found))
        yield Kind(chain(in_a_row(found, found.beside), by_pairs(found, found.beside[-FEW:])))
    yield from direct(found, columns)
    yield Kind(_share_of_the_last(found) if found.lenient else (), dictated=True)
    yield Kind(totals_of_a_purchase(found, columns.named, []), dictated=True)
    latest = [
        each for each in found.asked if each.basis[0].source is found.asked[0].basis[0].source
    ][::-1]
    yield Kind(
        chain(in_a_row(found, latest), by_pairs(found, latest[:FEW])),
        dictated=len(latest) <= FEW // 2,
    )
    yield Kind(chain(_from_all_asked(found, latest), in_proportion(found, latest)), dictated=True)
    yield Kind(
        chain(for_a_course(found), bill_of_goods(found), _within_budget(found)), dictated=True
    )
    yield Kind(_remainders(found), dictated=True)
    yield Kind(over_periods(found) if found.lenient else ())
    yield Kind(totals_of_a_purchase(found, columns.named, fees_of(found)))
    yield Kind(_as_asked(found))
    near = distinct(found.beside, found.asked[:FEW], found.said[: FEW // 2])
    yield Kind(by_pairs(found, near))
    if found.lenient:
        yield Kind(shares_among_figures(found))
        yield Kind(parts_of_lists(found, columns))
    given = distinct(near, found.said, found.fields[: 2 * FEW])
    yield Kind(by_pairs(found, given))
    if found.lenient:
        halfway = [w.as_operand() for w in sums_of(found, distinct(found.beside, found.said)[:FEW])]
        yield Kind(by_counts(found, halfway, distinct(found.counts)[:4]))
        fees = [each for each in found.tariffs if each.sort is Sort.MONEY]
        yield Kind(sums_of(found, distinct(found.beside[-2:], fees[:2])))
        yield Kind(with_fees(of_sort(found, given), fees, distinct(found.counts)[:4]))


def _share_of_the_last(found: Operands) -> Workings:
    """What the figure just before it is of its total, as in a table's row."""
    before = [each.value.amount for each in found.setting.around(found.claim, 1, 0)]
    for share in shares_among_figures(found):
        part, whole = share.operands
        if part.amount in before and whole.working:
            yield share


def _total_of_results(found: Operands) -> Workings:
    """The sum of what the lines above come to, where each shows its working."""
    above = found.setting.around(found.claim, 4 * FEW, 0)
    results = of_sort(found, of_claims(each for each in above if each.rule == "shown_working"))
    if len(results) > 1:
        yield total_of(results)


def _less_deductions(found: Operands) -> Workings:
    """The largest amount above, less those that stand just over the claim with a minus sign."""
    setting = found.setting
    text = setting.message.text if setting.message else ""
    above = [each for each in setting.around(found.claim, 4 * FEW, 0) if each.value.unit in MONEY]
    minus = takewhile(
        lambda c: _MINUS.search(text, c.value.start - 2, c.value.start + 1), above[::-1]
    )
    taken = [of_claim(each) for each in minus][::-1]
    if taken and all(taken):
        base = max(of_claims(above), key=lambda each: each.amount)
        parts = [*filter(None, taken)]
        yield Working(base.amount - sum(each.amount for each in parts), " − ", (base, *parts))


def _remainders(found: Operands) -> Workings:
    """What is left of a balance after the last few amounts, or of a total after this call's."""
    spent = of_sort(found, found.said)[:3] if found.lenient else []
    paid = [] if found.lenient else found.shares
    totals = sorted(distinct(found.said[:4], found.asked[:2]), key=lambda each: -each.amount)[:2]
    for base in of_sort(found, distinct(found.fields[:FEW]) if found.lenient else totals):
        for taken in (*(spent[:count] for count in range(2, len(spent) + 1)), *[paid] * bool(paid)):
            yield Working(base.amount - sum(each.amount for each in taken), " − ", (base, *taken))


def _from_all_asked(found: Operands, latest: list[Operand]) -> Workings:
    """A working that uses every number of the request, on an amount that the request picks."""
    asked = distinct(each for each in latest if each.amount < _LONGEST_NUMBER)
    if found.lenient or not 0 < len(asked) <= FEW // 2:
        return
    fields = of_sort(found, distinct(found.fields))
    picked = fields if len(fields) == 1 else [each for each in fields if found.is_picked(each)]
    if len(picked) != 1:
        return
    needed = {each.basis[0].value.key for each in (*asked, *picked)}
    for working in chain(by_pairs(found, [*asked, *picked]), _as_asked(found)):
        if needed <= {fact.value.key for fact in working.basis}:
            yield working


def _within_budget(found: Operands) -> Workings:
    """How many whole things the user's sum buys at the call's price."""
    if not field_of_claim(found.claim).counts:
        return
    for budget in (each for each in found.asked if each.sort is Sort.MONEY):
        for price in (
            each for each in (*found.beside, *found.fields[:4]) if each.sort is Sort.MONEY
        ):
            yield Working(budget.amount // price.amount, "{} ÷ {}, rounded down", (budget, price))


def _as_asked(found: Operands) -> Workings:
    """Two steps that both use the user's own numbers: a tip and a split, or ten days of thirty."""
    asked = found.asked[:FEW]
    counts = [each for each in asked if each.sort in (Sort.COUNT, Sort.MEASURE)][:3]
    for base in of_sort(found, distinct(asked, found.fields))[:3]:
        rated = [each.as_operand() for each in by_percent(found, base, asked)]
        rates = [*asked, *(each for each in found.fields if each.words & ADDED)]
        yield from by_counts(found, rated, counts)
        for scaled in by_counts(found, [base], counts, divide=False):
            yield from by_percent(found, scaled.as_operand(), rates)
        for part, whole in permutations(counts, 2):
            if part.amount < whole.amount:
                yield Working(
                    base.amount * part.amount / whole.amount, "{} × {} ÷ {}", (base, part, whole)
                )
