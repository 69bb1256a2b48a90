"""Workings that change an amount's unit, or apply a rate to it."""

from itertools import chain, pairwise, permutations, product

from firsthand.claims.cues import fields as senses
from firsthand.claims.frequencies import find_frequencies
from firsthand.claims.units import MONEY, SPELLINGS, UNITS, clash, conversions, dimension_of
from firsthand.claims.values import words_of
from firsthand.provenance.examine.setting import field_of_claim
from firsthand.provenance.examine.workings.amounts import Operand, Sort, Working
from firsthand.provenance.examine.workings.arithmetic import FEW, Workings, distinct, of_sort
from firsthand.provenance.examine.workings.operands import Operands
from firsthand.text.english import NUMBER_WORDS
from firsthand.text.sentences import passage_at

_PASSAGE = 600
_BASE_UNITS = {"data": "byte", "time": "second"}
_OTHER_SCALE = {"celsius": "fahrenheit", "fahrenheit": "celsius"}
_PERIODS = {("month", "year"): 12, ("week", "year"): 52, ("day", "week"): 7, ("day", "year"): 365}


def by_conversion(found: Operands) -> Workings:
    """The same amount in the claimed unit."""
    unit = found.unit or _unit_wanted(found)
    for each in chain(found.beside, found.asked, found.said, found.fields):
        if each.unit and unit and each.unit != unit:
            for result in conversions(each.amount, each.unit, unit):
                yield Working(abs(result), f"{{}} {each.unit} in {unit}", (each,))
        elif (
            found.lenient and unit and each.unit == unit and each in found.said and not each.premise
        ):
            yield Working(each.amount, "{}, rounded", (each,))
        elif (
            found.priced
            and (each.sort is Sort.MONEY or each.unit == "lb")
            and each.basis
            and (found.in_cents or each.basis[0].unit == "cent")
        ):
            yield Working(each.amount, "{}", (each,))
        elif each.sort is Sort.PERCENT and not found.priced:
            yield Working(each.amount / (1 if unit == "%" else 100), "{} as a share", (each,))
        elif found.lenient and dimension_of(unit) in _BASE_UNITS and not each.unit:
            base = _BASE_UNITS[dimension_of(unit)]  # what a listing or a setting gives bare
            for result in conversions(each.amount, base, unit) if each.amount > FEW else ():
                yield Working(result, f"{{}} {base}s in {unit}", (each,))
        elif found.lenient and unit in _OTHER_SCALE and not each.unit:
            for result in conversions(each.amount, _OTHER_SCALE[unit], unit):
                yield Working(abs(result), f"{{}} {_OTHER_SCALE[unit]} in {unit}", (each,))
        elif unit == "%" and each.amount <= 1:
            yield Working(each.amount * 100, "{} as a percentage", (each,))


def _unit_wanted(found: Operands) -> str:
    """That of a bare argument: what the tool has just asked for, or minutes for a length."""
    field, call = field_of_claim(found.claim), found.setting.call
    refusal = call and found.setting.run.activity.attempts.get((call.tool, False))
    words = words_of(refusal.result.text[:_PASSAGE]) if refusal else []
    named = (word for before, word in pairwise(words) if before in ("in", "of") and len(word) > 2)
    asked = map(SPELLINGS.get, named if field.head in words else ())
    return next(filter(None, asked), "minute" if field.has(senses.LENGTHS) else "")


def by_rate_per_unit(found: Operands) -> Workings:
    """A weight times a dose a kilogram, or seats times a price a seat, over the period meant."""
    given = distinct(found.beside, found.asked, found.fields, found.said)
    for rate in (each for each in (*given, *found.own_tariffs) if each.per):
        scale = (
            conversions(1, rate.unit, found.unit)[:1]
            if found.unit and clash(rate.unit, found.unit)
            else (1.0,)
        )
        partial = [Working(rate.amount * factor, "{}", (rate,)) for factor in scale]
        for denominator in rate.per:
            partial = [
                each for so_far in partial for each in _cancel(so_far, denominator, given, found)
            ]
        yield from (
            each for each in partial if len(each.operands) > 1 or each.result != rate.amount
        )
        yield from _by_strength(found, rate, given)


def _by_strength(found: Operands, strength: Operand, given: list[Operand]) -> Workings:
    """The volume that holds a dose, at 250 mg in 5 mL, or the strength for one unit."""
    size, _, unit = strength.per[0].rpartition(" ")
    if size and found.unit == strength.unit:
        yield Working(strength.amount / float(size), f"{{}} ÷ {size}", (strength,))
    for dose in given if unit == found.unit else ():
        for amount in (
            conversions(dose.amount, dose.unit, strength.unit)[:1] if not dose.per else ()
        ):
            volume = amount / strength.amount * float(size or 1)
            yield Working(volume, f"{{}} ÷ {{}} × {size or 1}", (dose, strength))


def by_exchange(found: Operands) -> Workings:
    """Two sums in different currencies that one sentence equates give a rate: 1 EUR = 1.08 USD."""
    sums = [each for each in found.fields if each.unit in MONEY]
    quotes = (pair for pair in permutations(sums[:4], 2) if pair[0].amount == 1)
    for one, rate in quotes if found.priced else ():
        if one.unit == rate.unit or one.basis[0].cell != rate.basis[0].cell:
            continue
        for base in (e for e in (*found.asked, *found.said, *sums) if e not in (one, rate)):
            if base.unit and not clash(base.unit, one.unit):
                yield Working(base.amount * rate.amount, " × ", (base, rate))
            elif base.unit and not clash(base.unit, rate.unit):
                yield Working(base.amount / rate.amount, " ÷ ", (base, rate))


def as_rate(found: Operands) -> Workings:
    """The claim is so much a unit, and the subject gives the whole and how many units."""
    words = field_of_claim(found.claim).words
    spelled = words[words.index("per") - 1 :][:3:2] if "per" in words[1:] else ()
    units = [SPELLINGS.get(each, "") for each in spelled] or [found.unit, *found.claim.value.per]
    if len(units) != 2 or not all(each in UNITS for each in units):
        return
    for whole, span in permutations(distinct(found.asked, found.fields)[:FEW], 2):
        tops = conversions(whole.amount, whole.unit, units[0])[:1]
        for top, bottom in product(tops, conversions(span.amount, span.unit, units[1])[:1]):
            yield Working(top / bottom, " ÷ ", (whole, span))


def _cancel(so_far: Working, denominator: str, given: list[Operand], found: Operands) -> Workings:
    size, _, word = denominator.rpartition(" ")
    unit = word if word in UNITS else SPELLINGS.get(word, "")
    for each in given:
        counted = each.sort is Sort.COUNT and word.removesuffix("s") in each.words
        amounts = (
            conversions(each.amount, each.unit, unit) if unit and each.unit and not each.per else ()
        )
        if size and each.amount == float(size):
            continue  # the 5 mL of "400 mg/5 mL" is part of the rate
        if so_far.operands[0].sort is not Sort.MONEY and dimension_of(unit) == "time":
            continue  # a dose a day is divided among the day's doses, not multiplied by the days
        for amount in (each.amount,) if counted else amounts[:1]:
            yield Working(
                so_far.result * amount / float(size or 1),
                f"{so_far.pattern} × {{}}",
                (*so_far.operands, each),
            )
    if dimension_of(unit) not in ("time", "calendar"):
        return
    doses = (
        _times_a_period(found, so_far.operands[0], UNITS[unit].factor / 3600)
        if unit == "day"
        else 0
    )
    if (
        doses
        and so_far.operands[0].sort is not Sort.MONEY
        and "daily" not in field_of_claim(found.claim).words
    ):
        yield Working(so_far.result / doses, f"{so_far.pattern} ÷ {doses:g}", so_far.operands)
        if not found.lenient:
            return
    yield so_far
    wanted = {"annual": "year", "yearly": "year", "year": "year", "weekly": "week"}
    for period in {wanted[word] for word in wanted.keys() & found.words.keys}:
        if factor := _PERIODS.get((unit, period)):
            yield Working(so_far.result * factor, f"{so_far.pattern} × {factor}", so_far.operands)


def _times_a_period(found: Operands, rate: Operand, hours: float) -> float:
    told = [rate.basis[0].excerpt] if rate.basis else []
    told += [argument.text for argument in found.setting.arguments]
    every = (each.hours for text in told for each in find_frequencies(text) if each.hours < hours)
    if gap := next(every, 0):
        return hours / gap
    words = words_of(told[0]) if told else []
    before = (
        words[max(words.index("doses") - 2, 0) : words.index("doses")] if "doses" in words else []
    )
    return next(
        (float(NUMBER_WORDS.get(w, w)) for w in before if w.isdigit() or w in NUMBER_WORDS), 0
    )


def for_a_course(found: Operands) -> Workings:
    """So much at a time, so many times a day, for so many days."""
    given = distinct(found.beside, found.asked, found.fields, found.said)[: 2 * FEW]
    for span in (each for each in given if each.unit in ("day", "week") and not found.priced):
        told = " ".join(passage_at(e.source.text, e.start, _PASSAGE) for e in span.basis[:1])
        hours = [each.hours for each in find_frequencies(told)]
        doses = span.amount * UNITS[span.unit].factor / 3600 / hours[0] if len(hours) == 1 else 0
        for each in given if doses else ():
            if each.unit == found.unit and (each.unit or each.amount <= FEW):
                yield Working(
                    each.amount * doses,
                    f"{{}} × {doses:g} doses in {{}} {span.unit}s",
                    (each, span),
                )


def over_periods(found: Operands) -> Workings:
    """So much a month is so much a year, and the other way round."""
    wanted = found.claim.value.per[:1]
    for (short, long), count in _PERIODS.items() if wanted else ():
        for each in of_sort(found, distinct(found.beside, found.said)[:FEW]):
            if wanted[0] == long:
                yield Working(each.amount * count, f"{{}} × {count}", (each,))
            elif wanted[0] == short:
                yield Working(each.amount / count, f"{{}} ÷ {count}", (each,))
