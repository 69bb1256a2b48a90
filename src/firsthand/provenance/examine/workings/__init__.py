"""Workings are checked, not hunted for."""

from collections.abc import Iterable

from firsthand.claims.arguments import Use
from firsthand.claims.expressions import equations
from firsthand.claims.specificity import is_conventional, is_trivial, is_year
from firsthand.claims.units import MONEY, clash
from firsthand.provenance.claim import Claim
from firsthand.provenance.examine.setting import Setting, use_of
from firsthand.provenance.examine.workings import kinds
from firsthand.provenance.examine.workings.amounts import Working, of_claims
from firsthand.provenance.examine.workings.arithmetic import Kind
from firsthand.provenance.examine.workings.columns import Columns
from firsthand.provenance.examine.workings.fitted import likely_formula
from firsthand.provenance.examine.workings.luck import (
    LUCK,
    LUCK_IN_PROSE,
    LUCK_IN_THE_OPEN,
    NEAR,
    places_near,
    precision,
)
from firsthand.provenance.examine.workings.operands import Operands
from firsthand.provenance.sources import Fact
from firsthand.terms import Standing

_REPEATED_WITHIN = 32
_GIVEN_UP = 32
"""After so many amounts in a row that nothing explains, a match in that column would be luck."""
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
    column = claim.argument.name if claim.argument else ""
    if setting.unexplained[column] >= _GIVEN_UP:
        claim.remedy = _SHOW_IT if setting.exact else ""
        return False
    operands = Operands(claim, setting)
    working, luck = _search(
        operands, kinds.every_kind(operands), LUCK if setting.exact else LUCK_IN_PROSE
    )
    if working is None or luck > LUCK:
        fitted = likely_formula(operands)
        working, luck = fitted if fitted and fitted[1] < luck else (working, luck)
    setting.unexplained[column] = 0 if working else setting.unexplained[column] + 1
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
    firm = luck <= (LUCK_IN_THE_OPEN if in_the_open else LUCK)
    claim.firm = firm and all(each.firm for each in working.operands)
    return claim.derive(claim.working, working.basis)


def follows_directly(claim: Claim, setting: Setting, right: Fact) -> bool:
    """Whether an amount that only another record has is also a plain working from this one's."""
    operands = Operands(claim, setting)
    working, _ = _search(operands, kinds.direct(operands, Columns(operands)), LUCK)
    if working is None or any(each.amount == claim.value.amount for each in working.operands):
        return False
    return any(
        each.record == right.record or each.value.key == right.value.key for each in working.basis
    )


def _rest_on(claim: Claim, formula: str, used: list[Claim]) -> bool:
    claim.working = formula
    claim.basis = Working(0.0, formula, of_claims(used)).basis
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
    amount, (slack, step) = found.amount, precision(found)
    low, high, places = amount / NEAR, amount * NEAR, places_near(amount, step)
    others: set[float] = set()
    for kind in groups:
        close = [each for each in kind.workings if low <= each.result <= high]
        if not close:
            continue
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
