"""Finds a figure that is put to the wrong name, in a list of names with their figures."""

from collections.abc import Iterator

from firsthand.support import codes
from firsthand.support.bearing import Bearing
from firsthand.support.message import Sentence
from firsthand.support.rules.fault import SURE, Fault
from firsthand.support.rules.places import NAME, Slot, slots


def wrong_owner(bearing: Bearing, sentence: Sentence) -> Fault | None:
    """A figure that the passage gives to another name, while it gives this name another figure."""
    if not (sentence.marks & codes.NUMBER and bearing.statements and bearing.states(sentence)):
        return None
    said = list(slots(sentence.codes))
    if not any(slot.kind > 0 for slot in said):
        return None
    for figure, owners in _owned(said, bearing.names):
        holding = list({one for one in bearing.passages if owners and figure.terms <= one.terms})
        if len(holding) != 1 or not holding[0].states:
            continue
        given = [
            pair
            for pair in _owned(list(slots(holding[0].codes)), bearing.names)
            if pair[0].kind == figure.kind
        ]
        own = [names for other, names in given if other.terms == figure.terms]
        others = (names for other, names in given if other.terms != figure.terms)
        if (
            own
            and all(names and not names & owners for names in own)
            and any(names & owners for names in others)
        ):
            span = bearing.message.span_of(sentence, [figure.start])
            reason = f"The source gives {bearing.message.text[slice(*span)]} for something else."
            return Fault("subject", SURE, span, reason, holding[0])
    return None


def _owned(found: list[Slot], names: set[int]) -> Iterator[tuple[Slot, set[int]]]:
    """Each figure with the names since the last of its kind: "Ada has 3%, and Bo 5%".

    There are none if names follow the last figure, since they may then follow each: "3% for Ada".
    """
    for kind in {slot.kind for slot in found if slot.kind > 0}:
        owned: list[tuple[Slot, set[int]]] = []
        waiting: set[int] = set()
        for slot in sorted(found):
            if slot.kind == NAME:
                waiting |= slot.terms & names
            elif slot.kind == kind:
                owned.append((slot, waiting))
                waiting = set()
        if not waiting:
            yield from owned
