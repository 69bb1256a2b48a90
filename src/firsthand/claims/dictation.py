"""Identifiers as they are dictated, or typed in groups."""

import re
from collections.abc import Iterator

from firsthand.claims.identifiers import identifier
from firsthand.claims.value import Value
from firsthand.text.english import NUMBER_WORDS
from firsthand.text.patterns import Pattern

_DIGITS = {word: str(number) for word, number in NUMBER_WORDS.items() if number < 10}
_DIGITS |= {"zero": "0", "oh": "0"}
_TIMES = {"": 1, "double": 2, "triple": 3}
_DIGIT = rf"\b(?:(double|triple) )?({'|'.join(_DIGITS)})\b"
_SPOKEN = Pattern(rf"{_DIGIT}(?:[,-]? ?{_DIGIT}){{2,33}}")
_GROUPED = Pattern(r"(?<![\w.,:/-])\d{2,4}(?: \d{2,4}){1,4}(?![\w:/-]|[.,]\d)")
_DIALS = 6
"""A meter shows no more digits, and pads them with a zero."""
_SIGNS = {" dot ": ".", " at ": "@", " dash ": "-", " hyphen ": "-", " underscore ": "_"}
_JOINT = "|".join(sign for sign in _SIGNS if sign != " at ")
_JOINED = rf"(?:{_JOINT})\w++"
_ADDRESS = Pattern(rf"\b(?<!\b\w )(?<!dot )\w++(?:{_JOINED}){{0,6}} at \w++(?:{_JOINED}){{1,6}}")


def dictated(text: str) -> Iterator[Value]:
    """What "four four seven", "04 812" and "j dot harlow at example dot com" spell."""
    lower = text.lower()
    # Of two numbers of one length, the later may well correct the earlier.
    yield from map(identifier, {len(each): each for each in _spoken_numbers(lower)}.values())
    for groups in _GROUPED.finditer(lower):
        joined = groups[0].replace(" ", "")
        reading = joined.removeprefix("0") if len(joined) <= _DIALS else joined
        yield from map(identifier, {joined, reading})
    for address in _ADDRESS.finditer(lower) if " dot " in lower else ():
        yield identifier(re.sub("|".join(_SIGNS), lambda sign: _SIGNS[sign[0]], address[0]))


def _spoken_numbers(text: str) -> Iterator[str]:
    for run in _SPOKEN.finditer(text):
        digits = re.findall(_DIGIT, run[0])
        if run[0].count(",") < len(digits) - 1:  # "four, five, six" are three numbers
            yield "".join(_DIGITS[word] * _TIMES[times] for times, word in digits)
