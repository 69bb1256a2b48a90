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
_SIGNS = {" dot ": ".", " at ": "@", " dash ": "-", " hyphen ": "-", " underscore ": "_"}
_JOINT = "|".join(sign for sign in _SIGNS if sign != " at ")
_ADDRESS = Pattern(rf"\b\w++(?:(?:{_JOINT})\w++){{0,6}} at \w++(?:(?:{_JOINT})\w++){{1,6}}")


def dictated(text: str) -> Iterator[Value]:
    """What "four four seven", "04 812" and "j dot harlow at example dot com" spell."""
    lower = text.lower()
    for run in _SPOKEN.finditer(lower):
        digits = re.findall(_DIGIT, run[0])
        yield identifier("".join(_DIGITS[word] * _TIMES[times] for times, word in digits))
    for groups in _GROUPED.finditer(lower):
        joined = groups[0].replace(" ", "")
        yield from map(identifier, {joined, joined.lstrip("0") or joined})
    for address in _ADDRESS.finditer(lower) if " dot " in lower else ():
        yield identifier(re.sub("|".join(_SIGNS), lambda sign: _SIGNS[sign[0]], address[0]))
