"""Finds names that a sentence spells out and its sources cut short, or the other way about."""

import re
from collections.abc import Iterator, Sequence

from firsthand.support.message import Span
from firsthand.support.passages import Passage

_NAME = re.compile(r"\b[A-Z][a-z]+(?: (?:(?:of|on|and|for|the) )*[A-Z][a-z]+)*")
_CAPITALS = re.compile(r"\b(?:(?:[A-Z]\.?){2,}|[A-Z][a-z][A-Z]\b)")


def abbreviated(sentence: str, passages: Sequence[Passage]) -> Iterator[Span]:
    """Where the sentence has a short form of a name in the passages, or the long form."""
    theirs = " ".join(passage.text for passage in passages)
    shorts = set(_CAPITALS.findall(theirs))
    codes = {passage.value for passage in passages} & shorts
    for name in _NAME.finditer(sentence):
        if any(_are_initials(short, name[0]) for short in shorts) or any(
            _is_code(code, name[0]) for code in codes
        ):
            yield name.span()
    for short in _CAPITALS.finditer(sentence):
        if any(_are_initials(short[0], name) for name in _NAME.findall(theirs)):
            yield short.span()


def _are_initials(short: str, name: str) -> bool:
    """A small word's initial may be left out, or be kept small as in "DoE"."""
    initials = "".join(word[0] for word in name.split())
    return any(
        short.replace(".", "") in each for each in (initials, "".join(filter(str.isupper, name)))
    )


def _is_code(code: str, name: str) -> bool:
    """Whether a field's two letters are the name's first and another, as "TX" is for Texas."""
    return len(code) == 2 and code[0] == name[0] and code[1].lower() in name[1:]
