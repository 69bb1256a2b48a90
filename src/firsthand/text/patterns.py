"""Regular expressions that are compiled on first use, since a hook starts afresh for each call."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import groupby
from operator import itemgetter

Finder = Callable[..., re.Match[str] | None]


class Pattern:
    """A pattern that costs nothing until it is needed."""

    def __init__(self, source: str, flags: int = 0) -> None:
        self._source = source
        self._flags = flags

    @cached_property
    def search(self) -> Finder:
        """As `re.Pattern.search`."""
        return re.compile(self._source, self._flags).search

    @cached_property
    def match(self) -> Finder:
        """As `re.Pattern.match`."""
        return re.compile(self._source, self._flags).match

    @cached_property
    def finditer(self) -> Callable[..., Iterator[re.Match[str]]]:
        """As `re.Pattern.finditer`."""
        return re.compile(self._source, self._flags).finditer


def one_of(words: str) -> str:
    """A group that matches any of these space-separated words."""
    return f"(?:{'|'.join(words.split())})"


def by_initial(words: Iterable[str]) -> str:
    """The same for many plain words, longest first. One look at a letter rules most of them out."""
    ordered = sorted(words, key=lambda word: (word[0], -len(word), word))
    groups = groupby(ordered, itemgetter(0))
    return "|".join(f"{first}(?:{'|'.join(word[1:] for word in rest)})" for first, rest in groups)


def anywhere(*phrases: str) -> Pattern:
    """For `search`: any of the phrases, as whole words."""
    return Pattern(rf"\b(?:{'|'.join(phrases)})(?!\w)")


def opening(*phrases: str) -> Pattern:
    """For `match`: one of the phrases comes first, after any bullet, number or emphasis."""
    return Pattern(rf"[\W\d_]{{0,12}}(?:step \d+\W+)?(?:{'|'.join(phrases)})(?!\w)")


def word_set(words: str) -> frozenset[str]:
    """These space-separated words."""
    return frozenset(words.split())
