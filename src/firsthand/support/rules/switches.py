"""Holds a sentence to the fields of a record that are true, false or left empty."""

from collections.abc import Iterator

from firsthand.support import codes, scope
from firsthand.support.bearing import Bearing
from firsthand.support.codes import CONTENT, MARK_BITS
from firsthand.support.message import Sentence
from firsthand.support.passages import Passage
from firsthand.support.rules.fault import SURE, UNSURE, Fault

_NEAR = 3


def wrong_switch(bearing: Bearing, sentence: Sentence) -> Fault | None:
    """A field that is affirmed where it is false or empty, or denied where it is true."""
    switches = bearing.switches
    if not (switches and bearing.states(sentence)):
        return None
    faults = []
    for passage, words in switches.items():
        if sentence.terms.isdisjoint(words):
            continue
        state = passage.codes[-1] & codes.STATE
        for places in _mentions(sentence, passage, words):
            if _clashes(sentence, places, state) and not _is_disputed(bearing, passage):
                doubtful = _is_qualified(sentence, places[0]) or _is_told_elsewhere(
                    bearing, sentence, places, passage
                )
                empty = state == codes.NULL
                if not (empty and doubtful):
                    span = bearing.message.span_of(sentence, places)
                    reason = f"The record has {passage.text}{', which says neither' * empty}."
                    chance = UNSURE if doubtful else SURE
                    faults.append(Fault("field", chance, span, reason, passage, not empty))
    return max(faults, key=lambda fault: fault.probability, default=None)


def _mentions(sentence: Sentence, passage: Passage, words: set[int]) -> Iterator[list[int]]:
    """The places at which the field is named: by all its own words, or by a compound of them."""
    compounds = {code >> MARK_BITS for code in passage.codes if code & codes.COMPOUND}
    terms = [code >> MARK_BITS if code & CONTENT else 0 for code in sentence.codes]
    parts = words - compounds
    for at, term in enumerate(terms):
        if term in compounds:
            yield [at]
        elif term in parts:
            near = [
                n
                for n in range(at, min(at + len(parts) + _NEAR - 1, len(terms)))
                if terms[n] in parts
            ]
            # One capitalised word within a sentence is part of a name: "State Street".
            named = len(parts) == 1 and at > sentence.label and sentence.codes[at] & codes.CAPITAL
            apart = codes.marks(sentence.codes[at : near[-1]]) & codes.PAUSE
            if parts == {terms[n] for n in near} and not (named or apart):
                yield near


def _clashes(sentence: Sentence, places: list[int], state: int) -> bool:
    marks = codes.marks(sentence.codes[at] for at in places)
    if marks & codes.UNSTATED:
        return False
    if state == codes.TRUE:
        return bool(marks & (codes.DENIED | codes.DENIED_LATER))
    if state == codes.NULL and sentence.marks & (codes.TELLING | codes.UNSTATED):
        return False
    end = next(end for _, end in scope.clauses(sentence.codes) if places[-1] < end)
    following = sentence.codes[places[-1] : min(places[-1] + 2 * _NEAR, end)]
    labelled = places[0] < sentence.label and len(sentence.codes) > sentence.label + 1
    return not (marks & codes.NEGATIVE or labelled or codes.marks(following) & codes.NEGATION)


def _is_qualified(sentence: Sentence, at: int) -> bool:
    """Whether it is hedged, an offer, or beside a word such as "banned"."""
    before, beside = sentence.codes[:at], sentence.codes[max(at - _NEAR, 0) : at + _NEAR + 1]
    return bool(
        codes.marks(before) & (codes.HEDGE | codes.SPEAKER) | codes.marks(beside) & codes.CONTRARY
    )


def _is_told_elsewhere(
    bearing: Bearing, sentence: Sentence, places: list[int], field: Passage
) -> bool:
    """Whether other text has the words: a review may call a place casual, whatever its record says.

    "Street parking" is not told of by "State Street", so a word of the field's owner counts too.
    """
    owner = codes.terms(code for code in field.codes if code & codes.OWNER)
    beside = codes.terms(sentence.codes[max(places[0] - _NEAR, 0) : places[-1] + _NEAR + 1])
    told = {sentence.codes[at] >> MARK_BITS for at in places}
    # "Takeout" is also written "take out", which has the terms that the field's name has.
    spellings = told, bearing.switches[field] - told or told
    others = (one.terms for one in bearing.passages if not one.codes[-1] & codes.STATE)
    return any(words | owner & beside <= terms for terms in others for words in spellings)


def _is_disputed(bearing: Bearing, passage: Passage) -> bool:
    """Whether another record, or a later reading, has another value for a field of this name."""
    name = passage.field.rpartition(".")[2]
    alike = (one for one in bearing.passages if one.field.rpartition(".")[2] == name)
    return any(one.value != passage.value for one in alike)
