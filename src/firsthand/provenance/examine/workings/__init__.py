"""Workings are checked, not hunted for."""

from collections.abc import Iterable
from math import log10
from typing import TYPE_CHECKING

from firsthand.claims.arguments import Use
from firsthand.claims.expressions import equations
from firsthand.claims.sentences import Mood
from firsthand.claims.specificity import is_conventional, is_trivial, is_year, step_of
from firsthand.claims.units import MONEY, clash
from firsthand.provenance.claim import Claim
from firsthand.provenance.examine.setting import Setting, use_of
from firsthand.provenance.examine.workings import kinds
from firsthand.provenance.examine.workings.amounts import Sort, Working, of_claim
from firsthand.provenance.examine.workings.arithmetic import Kind
from firsthand.provenance.examine.workings.operands import Operands
from firsthand.provenance.examine.workings.terms import Terms
from firsthand.provenance.sources import Fact
from firsthand.terms import Standing

if TYPE_CHECKING:
    from firsthand.provenance.examine.workings.formulas import Search

_LUCK = 0.01
"""How often a working may match an invention as round as the amount, if a call is to rest on it."""
_LUCK_IN_THE_OPEN = 0.15
"""The same, where the agent has written out the operands beside the result."""
_LUCK_IN_PROSE = 0.5
"""Below this, an amount in a message is no fault. A call still cannot rest on it."""
ODDS = 0.5
"""How much better than invention a fitted formula must explain an amount that a call rests on."""
LEAST = 1e-3
"""Some far-fetched formula gives almost any amount, so a less likely one counts for nothing."""
_ODDS_IN_PROSE = 0.05
"""Most amounts that agents work out are right, so less will do to raise no finding."""
_FIRST_FEW = 1
"""So many results may be likelier than the amount, at no cost to it."""
_NEAR = 2.0
_SLIP = 1.7
_PLAINLY = 0.1
_REPEATED_WITHIN = 32
_SHOW_IT = "Show how it is worked out from sourced amounts, as in 80 + 12 = 92, or look it up."


def shown_working(claim: Claim, setting: Setting) -> bool:
    """A calculation that the agent wrote out is evaluated. It is as good as its operands."""
    sentence, value = claim.sentence, claim.value
    if not (sentence and value.amount) or claim.standing is not Standing.UNSOURCED:
        return False
    amounts = sorted(
        (c for c in (claim, *setting.beside(claim)) if c.value.amount is not None),
        key=lambda c: c.value.start,
    )
    for equation in (
        equations(sentence.text, [c.value for c in amounts], sentence.start)
        if len(amounts) > 2
        else ()
    ):
        if amounts[equation.stated] is not claim:
            continue
        used = [amounts[number] for number in equation.operands]
        for each in used:  # an operand may itself be worked out, here or further on
            unshown_working(each, setting) if each.value.start > value.start else None
        slack = max(value.slack, 0.005) * (1 + 1e-6) + sum(
            each.value.slack < 0.5 and 0.005 for each in used
        )
        if any(abs(result - value.amount) <= slack for result in equation.results):
            return _rest_on(claim, equation.formula, used)
        if equation.plain and all(each.checked or is_trivial(each.value) for each in used):
            right = f"{equation.results[0]:,.2f}".removesuffix(".00")
            claim.working = equation.formula
            return claim.contradict(
                f"{equation.formula} is {right}, not {value.text}.", remedy=f"Use {right}."
            )
    return False


def unshown_working(claim: Claim, setting: Setting) -> bool:
    """It follows from the subject's own amounts, with sound units, and hardly by chance."""
    if (
        claim.standing is not Standing.UNSOURCED
        or not claim.value.amount
        or use_of(claim) is not Use.FACT
    ):
        return False
    if (
        claim.thread
        or claim.working
        or (not setting.exact and (is_trivial(claim.value) or is_year(claim.value)))
    ):
        return False
    above = () if setting.exact else setting.around(claim, _REPEATED_WITHIN, 0)
    for each in (c for c in above if c.value.key == claim.value.key and c.checked and c.basis):
        claim.firm = each.firm
        return claim.derive(each.working, each.basis)
    operands = Operands(claim, setting)
    working, luck = _search(
        operands, kinds.every_kind(operands), _LUCK if setting.exact else _LUCK_IN_PROSE
    )
    if working is None or luck > _LUCK:
        fitted = _likely_formula(operands)
        working, luck = fitted if fitted and fitted[1] < luck else (working, luck)
    if working is None:
        claim.remedy = _SHOW_IT if setting.exact and operands.any else ""
        return False
    premise = next((each.premise for each in working.operands if each.premise), None)
    claim.working, claim.basis = str(working), working.basis
    if premise:
        claim.thread, claim.concluded = premise, True
        return True
    in_the_open = {each.amount for each in working.operands} <= {
        each.amount for each in operands.beside
    }
    firm = luck <= (_LUCK_IN_THE_OPEN if in_the_open else _LUCK)
    claim.firm = firm and all(each.firm for each in working.operands)
    return claim.derive(claim.working, working.basis)


def follows_directly(claim: Claim, setting: Setting, right: Fact) -> bool:
    """Whether an amount that only another record has is also a plain working from this one's."""
    operands = Operands(claim, setting)
    working, _ = _search(operands, kinds.direct(operands), _LUCK)
    if working is None or any(each.amount == claim.value.amount for each in working.operands):
        return False
    return any(
        each.record == right.record or each.value.key == right.value.key for each in working.basis
    )


def _likely_formula(found: Operands) -> tuple[Working, float] | None:
    """The likeliest formula for the amount, if that explains it better than invention does."""
    from firsthand.provenance.examine.workings import formulas  # It loads NumPy.

    claim = found.claim
    guessed = claim.sentence and claim.sentence.mood is Mood.GUESSES
    if not found.any or guessed or found.setting.run.hearsay.find(claim.value, exact=True):
        return None
    terms = Terms(found)
    search = formulas.Search(terms.gather(), terms.goal, found.sort, formulas.shipped())
    slack, step = _precision(found)
    probability, working = search.giving(found.amount, slack)
    odds = probability * places_near(found.amount, step)
    _, others = search.near(found.amount / _NEAR, found.amount * _NEAR, step, slack)
    likely = odds >= ODDS
    if not working or probability < LEAST or odds < (_ODDS_IN_PROSE if found.lenient else ODDS):
        _note_slip(found, search)
        return None
    likelier = int((others > probability * (1 + 1e-6)).sum())
    luck = max(likelier - _FIRST_FEW, 0) / places_near(found.amount, step)
    if luck > (_LUCK_IN_THE_OPEN if found.lenient else _LUCK) or not _is_sound(working, found):
        return None
    return working, luck if likely else _LUCK_IN_PROSE


def _note_slip(found: Operands, search: "Search") -> None:
    """The likeliest formula gives an amount close by, which the agent has not given."""
    results, chances = search.near(found.amount / _SLIP, found.amount * _SLIP, 0.01, 0.005)
    if not results.size or chances.max() < _PLAINLY:
        return
    right = round(float(results[chances.argmax()]), 2)
    _, working = search.giving(right, 0.005)
    if working and len(working.basis) > 1 and right not in found.setting.keys:
        found.claim.signs.add("near a likely working")
        found.claim.reason = f"No source gives {found.claim.value.text}. {working} is {right:,g}."


def _is_sound(working: Working, found: Operands) -> bool:
    """Changes of unit, scale or currency, and doses, are left to the kinds that know units."""
    given = {each.value.key: each for each in working.basis}
    dosed = not found.priced and any(each.value.per and each.unit for each in given.values())
    if dosed or found.claim.value.key in given:
        return False
    if (
        len(given) == 2
        and not found.lenient
        and any(e.sort is Sort.PERCENT for e in working.operands)
    ):
        return False  # which way a rate goes is known from its name
    if len(given) == 1:
        ratio = found.amount / (working.basis[0].value.amount or found.amount)
        return abs(log10(ratio) - round(log10(ratio))) > 1e-6
    units = [each.unit for each in given.values() if each.unit]
    foreign = found.unit in MONEY and any(clash(u, found.unit) for u in units if u in MONEY)
    return not foreign


def _precision(found: Operands) -> tuple[float, float]:
    """How far off a result may be, and how far apart the amounts are that are as round."""
    claim, value = found.claim, found.claim.value
    slack = max(0.005 if found.in_cents else value.slack, 1e-9) * (1 + 1e-6)
    step = max(min(step_of(found.amount), 10.0), 2 * value.slack if value.slack > 0.5 else 0)
    return min(slack, 0.005) if claim.argument and step >= 1 and not value.unit else slack, step


def places_near(amount: float, step: float) -> float:
    """How many amounts as round as this one lie near it."""
    return max((amount * _NEAR - amount / _NEAR) / step, 1.0)


def _rest_on(claim: Claim, formula: str, used: list[Claim]) -> bool:
    claim.working = formula
    claim.basis = Working(0.0, formula, list(filter(None, map(of_claim, used)))).basis
    loose = (
        c for c in used if not c.checked and not (is_conventional(c.value) and not c.value.unit)
    )
    if premise := next(loose, None):
        claim.premise_claim, claim.concluded = premise, True
        claim.thread = premise.thread
        return True
    claim.firm = all(each.firm for each in used)
    return claim.derive(formula, claim.basis)


def _is_relabelled(working: Working, unit: str) -> bool:
    """Amounts in one currency give none in another, without a rate."""
    others = (each.unit in MONEY and clash(each.unit, unit) for each in working.operands)
    return unit in MONEY and all(others)


def _search(found: Operands, groups: Iterable[Kind], limit: float) -> tuple[Working | None, float]:
    """The first working that gives the amount, and how likely that was by luck.

    Luck is the share of the numbers near the amount, and as round, that the workings tried so far
    would have matched. Workings that the subject's own record dictates are not counted.
    """
    amount, (slack, step) = found.amount, _precision(found)
    low, high, places = amount / _NEAR, amount * _NEAR, places_near(amount, step)
    others: set[float] = set()
    for kind in groups:
        close = [each for each in kind.workings if low <= each.result <= high]
        hits = [each for each in close if abs(each.result - amount) <= slack]
        hits = [each for each in hits if found.lenient or not _is_relabelled(each, found.unit)]
        if not kind.dictated:
            rounded = ((each.result, round(each.result / step) * step) for each in close)
            others.update(near for result, near in rounded if abs(result - near) <= slack)
        luck = 0.0 if kind.dictated else len(others) / places
        if luck > limit:
            break
        if hits:
            return min(hits, key=lambda hit: any(each.premise for each in hit.operands)), luck
    return None, 1.0
