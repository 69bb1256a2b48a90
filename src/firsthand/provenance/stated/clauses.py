"""Cuts a sentence into the clauses by which a speaker sets remarks apart from a claim."""

import re
from typing import NamedTuple

_BREAK = re.compile(
    r"(?:[,;:!?]|(?<!\.\w)\.)(?=[\s*\"]|$)|[()\[\]{}—]|\s[–-]\s"
    r"|(?<!if)\s(?=(?:but|so(?! long)|which|and (?:i|we))\b)"
)
_LONGEST = 120
_WRAPPING = ' *"'


class Clause(NamedTuple):
    """A stretch of a sentence."""

    start: int
    end: int
    text: str


def clauses_of(sentence: str) -> list[Clause]:
    """Each clause, without the marks between them."""
    edges = [0, *(at for mark in _BREAK.finditer(sentence) for at in mark.span()), len(sentence)]
    spans = zip(edges[::2], edges[1::2], strict=True)
    return [Clause(a, b, sentence[a:b]) for a, b in spans if sentence[a:b].strip(_WRAPPING)]


def rest_of_clause(sentence: str, start: int) -> str:
    """The words from an offset to the end of their clause, to be quoted."""
    rest = clauses_of(sentence[start:])
    return rest[0].text.strip(_WRAPPING)[:_LONGEST] if rest else ""
