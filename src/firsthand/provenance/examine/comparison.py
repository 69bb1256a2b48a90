"""Finds the record that fits the words better than a value's own does."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import NamedTuple

from firsthand.claims.specificity import is_numbered, step_of
from firsthand.claims.units import MONEY
from firsthand.claims.value import Key
from firsthand.provenance.admit import facts_of, taint_of
from firsthand.provenance.claim import Claim
from firsthand.provenance.examine import siblings
from firsthand.provenance.examine.lookup import places_of
from firsthand.provenance.examine.marks import NAMING, Marks, Words, lead, marks_of_facts
from firsthand.provenance.examine.setting import Setting
from firsthand.provenance.examine.surroundings import ALONE, ARGUMENTS
from firsthand.provenance.sources import Fact, Role, without_copies
from firsthand.terms import ClaimKind

_CLEARLY = 2.0
"""By how much another record must fit better."""
_PLACES = 12


class Rival(NamedTuple):
    """Another record's value for the same attribute."""

    fact: Fact
    gain: float
    """The weight of what the words share with that record alone."""
    loss: float
    """And with the claimed value's record alone."""
    mark: Key

    @property
    def margin(self) -> float:
        """By how much it fits better."""
        return self.gain - self.loss


def best_rival(claim: Claim, setting: Setting, words: Words) -> Rival | None:
    """The record that is meant, if every record that gives the value is beaten by some other."""
    if claim.value.kind is ClaimKind.IDENTIFIER:
        return _rival_reference(claim, setting, words)
    # The place that gave it mostly settles the matter, and spares the search for all the others.
    first = claim.facts[0]
    counts = setting.exact or _has_its_unit(first, claim)
    if counts and _stands(first, marks_of_facts([first], words), words, setting):
        return None
    facts = list(islice(places_of(claim, setting), None if setting.exact else _PLACES + 1))
    if not setting.exact:
        if len(facts) > _PLACES:
            return None  # so common an amount is no one record's
        facts = [each for each in facts if _has_its_unit(each, claim)] or facts
    places = [(fact, marks_of_facts([fact], words)) for fact in facts]
    if any(_stands(fact, marks, words, setting) for fact, marks in places):
        return None
    rivals = (_beaten(fact, marks, words, setting) for fact, marks in places)
    return min(filter(None, rivals), key=lambda each: each.margin, default=None)


def _has_its_unit(fact: Fact, claim: Claim) -> bool:
    """Any place may hold money, and a bare number is a field's."""
    unit = claim.value.unit
    return unit in MONEY or (fact.value.unit == unit if unit else bool(fact.attribute))


def _stands(fact: Fact, marks: Marks, words: Words, setting: Setting) -> bool:
    """Whether a place speaks for the value, and no other record beats it."""
    # In prose, a place that has nothing to do with the words does not speak for the value.
    speaks = setting.exact or (fact.source.call and sum(marks.values()) >= ALONE) or _is_given(fact)
    return speaks and not _beaten(fact, marks, words, setting)


def _is_given(fact: Fact) -> bool:
    """The operator's fee, or a round figure of the user's, is at home in any sentence."""
    spoken = fact.source.call is None and fact.start >= 0
    return spoken and (fact.source.role is not Role.USER or step_of(fact.value.amount or 0) >= 10)


def _rival_reference(claim: Claim, setting: Setting, words: Words) -> Rival | None:
    """An identifier has the marks of all its records. In a call, each kind of them must lose."""
    marks: Marks = {}
    kinds: dict[object, Fact] = {}
    pointers = {each.key for each in words.pointers if each.key != claim.value.key}
    facts = without_copies(setting.run.sources.facts(claim.value))
    for fact in islice(facts, None if setting.exact else ARGUMENTS // 2):
        if fact.record and (setting.exact or (fact.attribute and fact.source.call)):
            marks |= marks_of_facts([fact], words)
            if fact.source.role is not Role.RECEIPT and (
                fact.record.size > 1 or not fact.attribute
            ):
                kinds.setdefault((fact.source.name, fact.attribute, fact.record.path), fact)
        if setting.exact and pointers <= marks.keys():
            return None
    best = None
    for fact in kinds.values():
        rival = _beaten(fact, marks, words, setting)
        if setting.exact and not rival:
            return None
        best = _likeliest((best, rival), setting)
    return best


def _likeliest(rivals: Iterable[Rival | None], setting: Setting) -> Rival | None:
    """An identifier that has a place of its own in the message is not what is missing from it."""
    return max(
        filter(None, rivals),
        key=lambda each: (
            bool(each.fact.value.amount) or each.fact.value.key not in setting.keys,
            each.margin,
        ),
        default=None,
    )


def _beaten(own: Fact, marks: Marks, words: Words, setting: Setting) -> Rival | None:
    if not own.record:
        return None
    run = setting.run
    unexplained = [
        each for each in words.pointers if each.key not in marks and each.key != own.value.key
    ]
    if setting.exact and not unexplained:
        return None
    others: Iterable[Fact] = siblings.named_by_value(own, unexplained, run)
    if not setting.exact:
        # A name picks a record, but people and products recur from one record to the next.
        picking = (w for mark, w in marks.items() if own.value.amount or mark not in words.proper)
        widely = max(picking, default=0) < NAMING
        others = chain(others, siblings.named_by_word(own, words, marks, run, widely=widely))
    compared = (_compare(own, each, marks, words, setting) for each in dict.fromkeys(others))
    best = _likeliest(compared, setting)
    if best or not (setting.exact and own.value.kind is ClaimKind.IDENTIFIER):
        return best
    # An invoice names its vendor, and the vendor's record has the account.
    homes = (fact for pointer in unexplained for fact in islice(setting.homes(pointer), 2))
    linked = Words("", (link for home in homes for link in siblings.links(home)))
    marks = marks_of_facts([own], linked)
    onward = [each for each in linked.values if each.key not in marks and each.key != own.value.key]
    if marks or own.value.key in linked.keys:
        return None
    rivals = (
        _compare(own, each, marks, linked, setting)
        for each in siblings.named_by_value(own, onward, run)
    )
    rival = next(filter(None, rivals), None)
    return rival and rival._replace(mark=unexplained[0].key)


def _compare(own: Fact, other: Fact, marks: Marks, words: Words, setting: Setting) -> Rival | None:
    homes = [other]
    if other.value.kind is ClaimKind.IDENTIFIER:
        if other.value.key in setting.keys and (setting.exact or other.value.key in words.keys):
            return None
        homes += () if setting.exact else setting.homes(other.value)
    theirs = marks_of_facts(homes, words)
    theirs.pop(own.value.key, None)
    for word in other.field.words:  # it says which field is meant, and not whose
        theirs.pop(word, None)
    if theirs.keys() <= marks.keys():
        return None
    if not setting.exact and own.value.kind is ClaimKind.IDENTIFIER:
        # What is said of another thing of the same sort in the sentence is no sign of this one.
        fellows = (v for v in words.values if is_numbered(v) and siblings.look_alike(v, own.value))
        told = marks_of_facts((f for v in fellows for f in setting.homes(v)), words, above=False)
        theirs = {
            m: w
            for m, w in theirs.items()
            if m in marks or not isinstance(m, float) or m not in told
        }
    gained = {mark: weight for mark, weight in theirs.items() if mark not in marks}
    if not gained or (setting.exact and _is_the_same_thing_later(own, other, words)):
        return None
    rival = Rival(
        other, lead(theirs, marks), lead(marks, theirs), max(gained, key=gained.__getitem__)
    )
    priced = own.value.kind is ClaimKind.IDENTIFIER and isinstance(rival.mark, float)
    clear = rival.margin >= _CLEARLY or (
        (priced or not own.attribute) and not rival.loss and gained[rival.mark] >= ALONE
    )
    return rival if clear and gained[rival.mark] >= 1 and _is_real(other, setting) else None


def _is_the_same_thing_later(own: Fact, other: Fact, words: Words) -> bool:
    """Both rows are of the thing named, and only what surrounds the older one fits better."""
    if not own.value.amount or own.source.step <= other.source.step:
        return False
    mine, theirs = marks_of_facts([own], words), marks_of_facts([other], words, above=False)
    return theirs.keys() <= mine.keys() and any(
        is_numbered(each) and each.key in theirs for each in words.values
    )


def _is_real(other: Fact, setting: Setting) -> bool:
    """A record's own identifier may be an echo of the look-up, and sourced all the same."""
    run = setting.run
    named = other.value.kind is ClaimKind.IDENTIFIER
    return not taint_of(other, run) or (named and any(facts_of(other.value, run)))
