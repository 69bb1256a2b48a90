"""What the words at an amount's place say that it is of."""

from typing import NamedTuple

from firsthand.claims.values import words_of
from firsthand.memo import remembered
from firsthand.provenance.sources import Fact
from firsthand.text.english import FUNCTION_WORDS
from firsthand.text.names import name_words
from firsthand.text.tokens import stem

_NEAR = 40
"""So many characters around an amount say what it is of."""


class Wording(NamedTuple):
    """It is the same for every claim, and for every bare number in a column."""

    topics: frozenset[str]
    heading: frozenset[str]
    """The stems of its record's label."""
    signs: tuple[str, ...]


def wording_of(fact: Fact | None, words: frozenset[str]) -> Wording:
    """That of the fact's place or, if it has none, of the words."""
    if not (fact and (cell := fact.cell)):
        return _read_wording(" ".join(sorted(words)), "", "", "")
    before, after = _around(cell.text, fact.start - cell.start, len(fact.value.text))
    return _read_wording(cell.name, cell.record.label, before, after)


@remembered(2048)
def stems_in(text: str) -> frozenset[str]:
    """Those of a name's or a passage's words that say what it is about."""
    words = (word for word in name_words(text) if word.isalpha())
    return frozenset(stem(word) for word in words if word == "per" or word not in FUNCTION_WORDS)


def stems_near(text: str, start: int, length: int) -> frozenset[str]:
    """Those of the words on either side of an amount."""
    return frozenset(_near(*_around(text, start, length)).values())


@remembered(1024)
def _read_wording(name: str, label: str, before: str, after: str) -> Wording:
    near, heading = _near(before, after), stems_in(label)
    topics = stems_in(name) | frozenset(near.values()) - FUNCTION_WORDS
    signs = [f"of {each}" for each in sorted(topics | heading)]
    signs += [f"{where} {word}" for where, word in near.items() if where in ("-1", "+1")]
    return Wording(topics, heading, tuple(signs))


def _around(text: str, start: int, length: int) -> tuple[str, str]:
    end = start + length
    return text[max(start - _NEAR, 0) : start], text[end : end + _NEAR]


def _near(before: str, after: str) -> dict[str, str]:
    """The stems of the three words on either side of an amount, by their place."""
    return {
        f"{side}{place}": stem(word)
        for side, words in (("-", words_of(before)[::-1]), ("+", words_of(after)))
        for place, word in enumerate(words[:3], 1)
        if word.isalpha()
    }
