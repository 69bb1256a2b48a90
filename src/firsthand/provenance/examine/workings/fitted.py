"""Accepts an amount that a likely formula gives, where no kind of working does."""

from math import log10
from typing import TYPE_CHECKING

from firsthand.claims.sentences import Mood
from firsthand.claims.units import MONEY, clash
from firsthand.provenance.examine.workings.amounts import Sort, Working
from firsthand.provenance.examine.workings.luck import (
    LUCK,
    LUCK_IN_PROSE,
    LUCK_IN_THE_OPEN,
    NEAR,
    places_near,
    precision,
)
from firsthand.provenance.examine.workings.operands import Operands
from firsthand.provenance.examine.workings.terms import Terms

if TYPE_CHECKING:
    from firsthand.provenance.examine.workings.formulas import Search

ODDS = 0.5
"""How much better than invention a fitted formula must explain an amount that a call rests on."""
LEAST = 1e-3
"""Some far-fetched formula gives almost any amount, so a less likely one counts for nothing."""
_ODDS_IN_PROSE = 0.05
"""Most amounts that agents work out are right, so less will do to raise no finding."""
_FIRST_FEW = 1
"""So many results may be likelier than the amount, at no cost to it."""
_SLIP = 1.7
_PLAINLY = 0.1
"""A formula so likely, with a result within `_SLIP` times the amount, shows that to be a slip."""


def likely_formula(found: Operands) -> tuple[Working, float] | None:
    """The likeliest formula for the amount, if that explains it better than invention does."""
    from firsthand.provenance.examine.workings import formulas  # It loads NumPy.

    claim = found.claim
    guessed = claim.sentence and claim.sentence.mood is Mood.GUESSES
    if not found.any or guessed or found.setting.run.hearsay.find(claim.value, exact=True):
        return None
    terms = Terms(found)
    search = formulas.Search(terms.gather(), terms.goal, found.sort, formulas.shipped())
    slack, step = precision(found)
    probability = search.chance(found.amount, slack)
    places = places_near(found.amount, step)
    odds = probability * places
    likely = probability >= LEAST and odds >= (_ODDS_IN_PROSE if found.lenient else ODDS)
    if not (likely and (working := search.likeliest(found.amount, slack))):
        _note_slip(found, search)
        return None
    _, others = search.near(found.amount / NEAR, found.amount * NEAR, step, slack)
    likelier = int((others > probability * (1 + 1e-6)).sum())
    luck = max(likelier - _FIRST_FEW, 0) / places
    if luck > (LUCK_IN_THE_OPEN if found.lenient else LUCK) or not _is_sound(working, found):
        return None
    return working, luck if odds >= ODDS else LUCK_IN_PROSE


def _note_slip(found: Operands, search: "Search") -> None:
    """The likeliest formula gives an amount close by, which the agent has not given."""
    low, high = found.amount / _SLIP, found.amount * _SLIP
    if search.chance((low + high) / 2, (high - low) / 2 + 0.005) < _PLAINLY:
        return  # not even all of them together are so likely
    results, chances = search.near(low, high, 0.01, 0.005)
    if not results.size or chances.max() < _PLAINLY:
        return
    right = round(float(results[chances.argmax()]), 2)
    working = search.likeliest(right, 0.005)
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
    if found.unit == "%":  # a share is of like things
        return len(set(units)) <= 1 and (not units or len(units) == len(given))
    foreign = found.unit in MONEY and any(clash(u, found.unit) for u in units if u in MONEY)
    return not foreign
