"""Finds a sentence that affirms what its passage denies, or denies what its passage affirms."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from firsthand.support import codes
from firsthand.support.bearing import Bearing, weight
from firsthand.support.codes import MARK_BITS, terms_in_order
from firsthand.support.message import Sentence
from firsthand.support.passages import Passage
from firsthand.support.rules.fault import SURE, UNSURE, Fault

_CANDIDATES = 2
_BEFORE, _AFTER, _SLACK = 3, 4, 2
"""The words that are compared on each side of a negation, and how many others may come between."""
_BESIDE = 5
_FOLLOWED = 0.4
"""The share of the shorter that both must have, for one to be a telling of the other."""
_AGAINST = codes.NEGATION | codes.CONTRARY
_NEGATED = codes.NEGATION | codes.NEGATIVE
_NOUN_ENDINGS = ("ness", "ity", "tion", "ment")


class _Denial(NamedTuple):
    """A negation, by the words around it."""

    before: list[int]
    """The terms that lead up to it, the nearest first."""
    denied: list[int]
    verb: int
    """The term of the token just before it, such as "was"; 0 if it holds its verb, as "wasn't"."""
    of_noun: bool


def reversed_denial(bearing: Bearing, sentence: Sentence) -> Fault | None:
    """A "no" that was dropped or added, between words that are otherwise the passage's."""
    own, found = list(_denials(sentence.codes)) if sentence.marks & codes.DENIED else [], []
    if not (own or sentence.terms & bearing.denied) or not bearing.states(sentence):
        return None
    for passage in bearing.statements_near(sentence)[:_CANDIDATES]:
        denials = _denials(denying(passage, sentence))
        clashes = [(True, denial, sentence.codes) for denial in denials]
        # A condition, or an item in a list of them, affirms nothing.
        if passage.text[0] not in "-*" and not passage.marks & codes.HEDGE:
            clashes += [(False, denial, passage.codes) for denial in own]
        for dropped, denial, affirming in clashes:
            points = _affirmed(denial, affirming)
            if points > 2 and not _agrees(bearing, passage, denial.denied, dropped=dropped):
                least = min(weight(sentence.terms), weight(passage.terms))
                follows = weight(sentence.terms & passage.terms) >= _FOLLOWED * least
                # A sentence may deny in its own words what its passage denies in others.
                sure = follows and (dropped or points > 3)
                found.append((SURE if sure else UNSURE, dropped, denial.denied, passage))
    if not found:
        return None
    chance, dropped, denied, passage = max(found, key=lambda one: one[0])
    return denial_fault(bearing, sentence, passage, denied, chance, dropped=dropped)


def denial_fault(
    bearing: Bearing,
    sentence: Sentence,
    passage: Passage,
    denied: list[int],
    chance: float,
    *,
    dropped: bool,
) -> Fault:
    """The fault at the terms that one of the two denies. If `dropped`, the passage does."""
    places = [at for at, code in enumerate(sentence.codes) if code >> MARK_BITS in denied]
    if dropped and _only_names_it(bearing, sentence, places, passage):
        chance = UNSURE
    reason = "The source denies this." if dropped else "The source affirms what this denies."
    return Fault("denial", chance, bearing.message.span_of(sentence, places), reason, passage)


def denying(passage: Passage, told: Sentence) -> list[int]:
    """Its codes, if it denies a word of the sentence.

    Its "if" phrases are left out, since they deny nothing unless they are told as conditions.
    """
    if not passage.marks & codes.DENIED:
        return []
    if told.terms.isdisjoint(codes.terms(filter(codes.DENIED.__and__, passage.codes))):
        return []
    if not passage.marks & codes.HEDGE:
        return passage.codes
    opening, closing, kept, within = codes.term_of("if"), codes.term_of(","), [], False
    if any(code >> MARK_BITS == opening for code in told.codes):
        return passage.codes
    for code in passage.codes:
        within = code >> MARK_BITS == opening or (within and code >> MARK_BITS != closing)
        kept += [code] * (not within)
    return kept


def _only_names_it(bearing: Bearing, sentence: Sentence, places: list[int], given: Passage) -> bool:
    """Whether it has a noun for what the passage denies: "tenderness" for "was not tender"."""
    words = (bearing.word_at(sentence, at).lower() for at in places)
    return any(word.endswith(_NOUN_ENDINGS) and word not in given.text.lower() for word in words)


def _denials(encoded: list[int]) -> Iterator[_Denial]:
    for at, code in enumerate(encoded):
        # "Not brushing is bad" and "don't brush" deny nothing, and two negations undo each other.
        if code & _NEGATED != codes.NEGATION:
            continue
        of_noun = code >> MARK_BITS == codes.term_of("no")
        if not (of_noun or codes.says_anything(encoded[:at])):
            continue
        if code & codes.COPULA and not code & codes.FINITE:  # "false stories" are still stories
            continue
        reached = list(takewhile(codes.DENIED.__and__, encoded[at + 1 :]))
        denied = terms_in_order(reached)[:_AFTER]
        unclear = codes.marks(reached[:_BESIDE]) & (_AGAINST | codes.UNSTATED)
        if denied and not unclear and code >> MARK_BITS != codes.term_of("non"):
            verb = 0 if code & codes.FINITE or not at else encoded[at - 1] >> MARK_BITS
            yield _Denial(terms_in_order(encoded[:at])[: -_BEFORE - 1 : -1], denied, verb, of_noun)


def _affirmed(denial: _Denial, encoded: list[int]) -> int:
    """How many signs there are that the sentence has the same words, and no negation among them."""
    heads = [at for at, code in enumerate(encoded) if code >> MARK_BITS == denial.denied[0]]
    points = 0
    for at in heads:
        near = encoded[max(at - _BESIDE, 0) : at + _BESIDE]
        if encoded[at] & (codes.NEGATIVE | codes.ASKED) or codes.marks(near) & _AGAINST:
            return 0
        if terms_in_order(encoded[at + 1 : at + 2]) == [codes.term_of("free")]:
            return 0
        before = terms_in_order(encoded[:at])[: -_BEFORE - _SLACK - 1 : -1]
        after = terms_in_order(encoded[at:])[: len(denial.denied) + _SLACK]
        repeated = len(set(denial.denied).intersection(after))
        lead = [code >> MARK_BITS for code in encoded[max(at - 3, 0) : at]]
        joined = before[:1] == denial.before[:1] != [] or denial.verb in lead
        led = not set(denial.before).isdisjoint(before)
        # What must "be met" is not said to be met.
        infinitive = codes.term_of("to") in lead[-2:] and denial.verb != codes.term_of("to")
        if 2 * repeated > len(set(denial.denied)) and not infinitive:
            # Four words after a "no" are a thing, whoever is said to have it.
            thing = denial.of_noun and repeated == _AFTER
            points = max(points, (repeated + led + joined) * (joined or thing))
    return points


def _agrees(bearing: Bearing, clashing: Passage, denied: list[int], *, dropped: bool) -> bool:
    """Whether another passage has these words as the sentence has them."""
    wanted = clashing.terms.intersection(denied)
    return any(
        bool(code & codes.NEGATIVE) != dropped and not code & codes.ASKED
        for passage in bearing.passages
        if passage is not clashing and wanted <= passage.terms
        for code in passage.codes
        if code >> MARK_BITS == denied[0]
    )
