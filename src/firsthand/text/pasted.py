"""Finds earlier texts where a later one reproduces them word for word.

Case, spacing, punctuation and JSON's escapes do not count, since code that pastes changes them.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from firsthand.text.corpus import fold

MIN_WORDS = 5
"""Shorter texts, such as "Done" or "How can I help?", recur by chance."""

Author = TypeVar("Author", bound=Hashable)

_ESCAPE = re.compile(r"\\(?:[nrt]|u(?P<code>[0-9a-fA-F]{4}))")
_WORD = re.compile(r"[^\W_]+")
_WIDE_LETTER = re.compile(r"[^\x00-\x7f](?<=\w)")


class Paste(NamedTuple, Generic[Author]):
    """A stretch of text that reproduces an earlier one."""

    start: int
    end: int
    authors: tuple[Author, ...]
    """All who had said it, earliest first."""


class Originals(Generic[Author]):
    """Texts that may be pasted later, each with whoever said it.

    A search costs one pass over the searched text, however many originals there are.
    """

    def __init__(self, min_words: int = MIN_WORDS) -> None:
        self._min_words = min_words
        self._authors: dict[str, dict[Author, None]] = {}
        """For each original, as its words joined."""
        self._lengths: dict[tuple[str, ...], Counter[int]] = {}
        """For each opening, how many originals of each length have it."""

    def __bool__(self) -> bool:
        return bool(self._authors)

    def add(self, text: str, author: Author) -> bool:
        """Keep a text, and say whether it is long enough to be known again."""
        if len(words := comparable_words(text)) < self._min_words:
            return False
        if (joined := _joined(words)) not in self._authors:
            self._lengths.setdefault(tuple(words[: self._min_words]), Counter())[len(joined)] += 1
        self._authors.setdefault(joined, {})[author] = None
        return True

    def discard(self, text: str, author: Author) -> None:
        """Forget that an author said a text."""
        joined = _joined(words := comparable_words(text))
        if (authors := self._authors.get(joined)) is None:
            return
        authors.pop(author, None)
        if not authors:
            del self._authors[joined]
            opening = tuple(words[: self._min_words])
            self._lengths[opening] -= Counter([len(joined)])
            if not self._lengths[opening]:
                del self._lengths[opening]

    def pasted_in(self, text: str) -> Iterator[Paste[Author]]:
        """Each place where the text holds a whole original, in order. Places may overlap."""
        words = comparable_words(text) if self else []
        shifted = [words[n:] for n in range(self._min_words)]
        if self._lengths.keys().isdisjoint(zip(*shifted, strict=False)):
            return
        openings = zip(*shifted, strict=False)
        joined, spans = _joined(words), _spans(text)
        offsets = accumulate((len(word) + 1 for word in words), initial=0)
        for first, (opening, offset) in enumerate(zip(openings, offsets, strict=False)):
            for length in self._lengths.get(opening, ()):
                original = joined[offset : offset + length]
                if len(original) == length and (authors := self._authors.get(original)):
                    last = first + original.count(" ") - 1
                    yield Paste(spans[first][0], spans[last][1], tuple(authors))


def reproduces(text: str, part: str) -> bool:
    """Whether a text holds all the words of a part in a row, however few they are."""
    words = comparable_words(part)
    return bool(words) and f" {_joined(words)}" in f" {_joined(comparable_words(text))}"


def comparable_words(text: str) -> list[str]:
    """The words of a text, without what pasting may change."""
    if (text := _unescaped(text)).isascii() or not _WIDE_LETTER.search(text):
        return fold(text).decode().split()
    return _joined(_WORD.findall(text)).casefold().split()


def _spans(text: str) -> list[tuple[int, int]]:
    """Where each of `comparable_words` is written."""
    if not _ESCAPE.search(text):
        return [word.span() for word in _WORD.finditer(text)]
    # Each escape gives way to as many letters or spaces, so that the offsets hold.
    padded = _ESCAPE.sub(lambda escape: _character(escape) * len(escape[0]), text)
    return [word.span() for word in _WORD.finditer(padded)]


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(_character, text) if "\\" in text else text


def _character(escape: re.Match[str]) -> str:
    return chr(int(escape["code"], 16)) if escape["code"] else " "


def _joined(words: list[str]) -> str:
    """Words with a space after each, so that one is never taken for the start of a longer one."""
    return " ".join([*words, ""])
