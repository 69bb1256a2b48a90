"""Finds a name or a figure in the place that the sources give to another.

The words around it pick a place in the sources. If that place holds another name, or another figure
of the same kind, and no place that holds its own fits nearly as well, it belongs to something else.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from firsthand.support import codes, scope
from firsthand.support.bearing import Bearing
from firsthand.support.message import Sentence
from firsthand.support.passages import Passage, heading_terms
from firsthand.support.rules.fault import SURE, UNSURE, Fault
from firsthand.support.rules.places import NAME, Context, Slot, implied, slots
from firsthand.text.lexicon import lexicon

_CANDIDATES = 4
_APART = re.compile(r"[\s(*~≈]?(?:[$€£¥].*|\w[\w.,]*(?:%.?|[\s*]))", re.DOTALL)
"""A figure that is no part of an identifier, with the characters on either side of it."""
_AKIN = 0.6
_FITS = 0.33
"""The share of the context that the other's place must have."""
_FIGURE_MARGIN, _NAME_MARGIN, _WIDE_MARGIN = 0.04, 0.16, 0.35
"""By how much it must beat their own place: for a figure, for a doubt of a name, and for a finding
on one."""
_SWAPPED_FIGURES, _SWAPPED_NAMES = 0.06, 0.25
"""The same, in sum, for two that have taken each other's places."""


class _Mismatch(NamedTuple):
    bearing: Bearing
    sentence: Sentence
    slot: Slot
    passage: Passage
    rival: Slot
    fit: float
    margin: float


def wrong_subjects(parts: Sequence[Bearing]) -> Iterator[tuple[Sentence, Fault]]:
    """The faults of a whole message, since two things may be swapped across its sentences."""
    said = set[int]().union(*(one.terms for part in parts for one in part.sentences))
    found = [mismatch for part in parts for mismatch in _mismatches(part, said)]
    found.sort(key=lambda mismatch: -mismatch.margin)
    widest = {
        pair: one.margin
        for one in reversed(found)
        for pair in product(one.slot.terms, one.rival.terms)
    }
    for one in found:
        back = max(widest.get(pair, 0.0) for pair in product(one.rival.terms, one.slot.terms))
        if chance := _probability(one, back, said):
            message = one.bearing.message
            span = message.span_of(one.sentence, [one.slot.start, one.slot.end - 1])
            words = message.text[slice(*span)]
            if one.slot.kind != NAME and not _APART.fullmatch(
                message.text, max(span[0] - 1, 0), span[1] + 1
            ):
                continue
            reason = (
                f"The source says this of another, not of {words}."
                if one.slot.kind == NAME
                else f"The source gives {words} for something else."
            )
            yield one.sentence, Fault("subject", chance, span, reason, one.passage)


def _probability(one: _Mismatch, back: float, said: set[int]) -> float:
    """`back` is the margin by which this one fits a place that the message gives to its rival."""
    slot, rival, terms = one.slot, one.rival, one.sentence.terms
    if one.fit < _FITS or (slot.kind == NAME and _is_acronym(one)):
        return 0.0
    if back and one.margin + back >= (_SWAPPED_NAMES if slot.kind == NAME else _SWAPPED_FIGURES):
        return SURE
    if rival.terms & terms:  # The sentence has both, and the rival is in its right place.
        return 0.0
    if slot.kind != NAME:
        # Where the message gives the rival its right place, the two only have like labels.
        least = _WIDE_MARGIN if rival.terms <= said and not back else _FIGURE_MARGIN
        return SURE if one.margin >= least and slot.after == rival.after else 0.0
    if one.margin < _NAME_MARGIN or slot.terms & one.passage.terms:
        return 0.0
    # Summaries put "the school" for its name and the like, so only a plain rival counts.
    headed = rival.terms <= heading_terms(one.passage.heading)
    return SURE if one.margin >= _WIDE_MARGIN and (headed or rival.terms & said) else UNSURE


def _is_acronym(one: _Mismatch) -> bool:
    """Whether one name is made of the other's initials, as far as either sentence shows."""
    texts = one.bearing.text_of(one.sentence), one.passage.text
    initials = ["".join(re.findall(r"\b[A-Z](?=[a-z])", text)) for text in reversed(texts)]
    pairs = zip(texts, initials, strict=True)
    return any(
        short in long
        for text, long in pairs
        for short in re.findall("[A-Z]{2,}", text.replace(".", ""))
    )


def _mismatches(bearing: Bearing, said: set[int]) -> Iterator[_Mismatch]:
    slots_of: dict[Passage, list[Slot]] = {}
    for sentence in filter(bearing.states, bearing.sentences if bearing.statements else ()):
        for slot in slots(sentence.codes):
            if not (slot.acts if slot.kind == NAME else slot.kind):
                continue
            near = bearing.statements_near(sentence)[:_CANDIDATES]
            if near and not _is_copied(sentence, slot, near[0]) and _counts(bearing, slot):
                slots_of |= {one: list(slots(one.codes)) for one in near if one not in slots_of}
                rivals = [
                    (passage, other)
                    for passage in near
                    for other in slots_of[passage]
                    if _are_alike(slot, other, said) and _counts(bearing, other)
                ]
                yield from _better(bearing, sentence, slot, rivals, _titled(bearing, slot, near[0]))


def _is_copied(sentence: Sentence, slot: Slot, best: Passage) -> bool:
    """Whether the best passage has the name before the same verb, as it mostly does."""
    if slot.kind != NAME:
        return False
    return (sentence.codes[slot.end - 1], sentence.codes[slot.end]) in pairwise(best.codes)


def _better(
    bearing: Bearing,
    sentence: Sentence,
    slot: Slot,
    rivals: list[tuple[Passage, Slot]],
    titled: list[tuple[Passage, Slot]],
) -> Iterator[_Mismatch]:
    """The rivals whose places fit the words around the slot better than any of its own does."""
    if not (rivals or titled):
        return
    context = Context(sentence.codes, slot, bearing.focus | sentence.topic)
    fits = [(context.fit(passage, other), passage, other) for passage, other in rivals]
    fits += [(context.implied_fit(passage), passage, other) for passage, other in titled]
    fits = [one for one in fits if one[0] > _FITS / 2]
    own = max(_own_fits(bearing, context, slot), default=0.0) if fits else 0.0
    for fit, passage, rival in fits:
        if fit > own and not _is_other_matter(bearing, sentence, slot, passage, rival):
            yield _Mismatch(bearing, sentence, slot, passage, rival, fit, fit - own)


def _are_alike(slot: Slot, other: Slot, said: set[int]) -> bool:
    """Whether both could stand in one place: two subjects, or two figures of one kind."""
    if other.kind != slot.kind or other.terms & slot.terms:
        return False
    return slot.kind == NAME or other.after == slot.after or not other.terms.isdisjoint(said)


def _counts(bearing: Bearing, slot: Slot) -> bool:
    """Whether it is a subject that the sources name, or a figure of theirs with a unit."""
    if slot.kind == NAME:
        return slot.acts and not slot.terms.isdisjoint(bearing.names)
    return bool(slot.kind) and all(map(bearing.library.holds, slot.terms))


def _titled(bearing: Bearing, slot: Slot, best: Passage) -> list[tuple[Passage, Slot]]:
    """The name in the best passage's heading, if the sentence's own name heads another passage."""
    if slot.kind != NAME or not best.heading or slot.terms & best.terms:
        return []
    heading = heading_terms(best.heading)
    headings = dict.fromkeys(passage.heading for passage in bearing.passages)
    sibling = next((one for one in map(heading_terms, headings) if slot.terms <= one), None)
    other = (heading - sibling) & bearing.names if sibling and not heading & slot.terms else ()
    return [(best, replace(slot, terms=frozenset(other)))] if other else []


def _own_fits(bearing: Bearing, context: Context, slot: Slot) -> Iterator[float]:
    telling = slot.terms & bearing.names if slot.kind == NAME else slot.terms
    for passage in bearing.passages:
        if not telling.isdisjoint(passage.terms):
            for at, code in enumerate(passage.codes):
                if code >> codes.MARK_BITS in telling:
                    yield context.fit(passage, replace(slot, start=at, end=at + 1))
        elif slot.kind == NAME and (fit := context.implied_fit(passage)) > _FITS / 2:
            yield fit * bool(telling & implied(passage))


def _is_other_matter(
    bearing: Bearing, sentence: Sentence, slot: Slot, passage: Passage, rival: Slot
) -> bool:
    """Whether the rival is the same thing by another name, or the figure is another's own.

    A figure that a record holds is left to the checks of records, which know whose field it is.
    """
    if slot.kind == NAME:
        return _is_alias(bearing, slot, rival) or _is_akin(slot, rival)
    start, end = next(clause for clause in scope.clauses(sentence.codes) if slot.start < clause[1])
    unshared = (
        (codes.terms(sentence.codes[start:end]) & bearing.names) - passage.terms - implied(passage)
    )
    own = (one for one in bearing.passages if slot.terms <= one.terms)
    lead = codes.terms_in_order(sentence.codes[start : slot.start])
    return any(one.field or unshared & one.terms or _leads_to(lead, one, passage) for one in own)


def _leads_to(lead: Sequence[int], own: Passage, rival: Passage) -> bool:
    """Whether the first word that tells two passages apart is the figure's own passage's."""
    telling = (term for term in lead if (term in own.terms) != (term in rival.terms))
    return next(telling, None) in own.terms


def _is_akin(slot: Slot, rival: Slot) -> bool:
    """Whether one name is made from the other, as "Korean" is from "Korea"."""
    words = lexicon()
    own, other = ([term for term in one.terms if term < len(words)] for one in (slot, rival))
    pairs = (pair for pair in product(own, other) if len(set(words.openings[list(pair)])) == 1)
    return any(np.dot(*words.vectors(np.array(pair))) > _AKIN for pair in pairs)


def _is_alias(bearing: Bearing, slot: Slot, rival: Slot) -> bool:
    """Whether a source joins both in one name, as "Dana Reyes" joins "Dana" and "Reyes"."""
    return any(
        other.terms & slot.terms and other.terms & rival.terms
        for passage in bearing.passages
        if slot.terms & passage.terms and rival.terms & passage.terms
        for other in slots(passage.codes)
    )
