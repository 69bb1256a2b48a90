"""The options that an agent offers, and the one that a user takes by its place."""

import re
from itertools import pairwise

from firsthand.memo import remembered
from firsthand.text.patterns import Pattern, anywhere

_ORDINALS = (r"first|1st|former|top", r"second|2nd", r"third|3rd", r"last|latter|bottom")
_PICKS = tuple(
    Pattern(
        rf"^\W*(?:(?:let['’]s|i['’]ll|go|take|with|do|use|the)\W+){{0,4}}(?:{words}|{marks})"
        rf"\W*(?:please|thanks)?\W*$|\bthe (?:{words}) (?:one|option)\b(?! (?:i|that|we|you))"
        rf"|\b(?:option|number) (?:{marks})\b|\bone at the (?:{words})\b"
    )
    for words, marks in zip(_ORDINALS, ("1|a", "2|b", "3|c", "last"), strict=True)
)
_BRIEF_PICK = 80
_REFUSAL = anywhere(r"not|\w+n['’]t|except|too|also|both|and")
_LABELS = (
    re.compile(r"(?im)^\W*option ([1-9a-c])\b"),
    re.compile(r"(?m)^[*#]* ?([1-9])[.)]"),
)


@remembered(512)  # each of a call's values asks
def position_picked(reply: str) -> int | None:
    """The index of the option that a brief reply takes by its place, or -1 for the last."""
    lower = reply.lower() if len(reply) < _BRIEF_PICK else ""
    picks = [at for at, pick in zip((0, 1, 2, -1), _PICKS, strict=True) if pick.search(lower)]
    return picks[0] if len(picks) == 1 and not _REFUSAL.search(lower) else None


def labelled_option(offer: str, place: int) -> tuple[int, int] | None:
    """Where the option of that place starts and ends, if the offer numbers its options."""
    for pattern in _LABELS:
        labels = list(pattern.finditer(offer))
        if len({each[1] for each in labels}) == len(labels) > max(place, 1):
            return list(pairwise([*(each.start() for each in labels), len(offer)]))[place]
    return None
