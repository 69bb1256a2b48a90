"""Finds names that a sentence spells out and its sources cut short, or the other way about."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from firsthand.support.message import Span
from firsthand.support.passages import Passage

# Each opens with its capital and not with `\b`, so that `re` skips to the capitals.
_NAME = re.compile(r"[A-Z](?<!\w.)[a-z]+(?: (?:(?:of|on|and|for|the) )*[A-Z][a-z]+)*")
_CAPITALS = re.compile(r"[A-Z](?<!\w.)(?:\.?(?:[A-Z]\.?)+|[a-z][A-Z]\b)")


class Abbreviations:
    """The names in some passages, long and short. They are read when first asked for."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages

    def find(self, sentence: str) -> Iterator[Span]:
        """Where the sentence has a short form of a name in the passages, or the long form."""
        for name in _NAME.finditer(sentence):
            if any(map(_initials(name[0]).__contains__, self._letters)) or any(
                _is_code(code, name[0]) for code in self._codes
            ):
                yield name.span()
        for short in _CAPITALS.finditer(sentence):
            if short[0].replace(".", "") in self._initials:
                yield short.span()

    @cached_property
    def _text(self) -> str:
        return " ".join([passage.text for passage in self._passages])

    @cached_property
    def _shorts(self) -> set[str]:
        return set(_CAPITALS.findall(self._text))

    @cached_property
    def _letters(self) -> set[str]:
        return {short.replace(".", "") for short in self._shorts}

    @cached_property
    def _codes(self) -> set[str]:
        return {passage.value for passage in self._passages} & self._shorts

    @cached_property
    def _initials(self) -> str:
        return " ".join([_initials(name) for name in set(_NAME.findall(self._text)) if " " in name])


def _initials(name: str) -> str:
    """With a small word's initial kept small, and without it: "DoE DE"."""
    initials = "".join([word[0] for word in name.split()])
    return f"{initials} {''.join(filter(str.isupper, initials))}"


def _is_code(code: str, name: str) -> bool:
    """Whether a field's two letters are the name's first and another, as "TX" is for Texas."""
    return len(code) == 2 and code[0] == name[0] and code[1].lower() in name[1:]
