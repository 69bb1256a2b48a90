"""The content words of some sentences, and what the words around each one do to it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from firsthand.support import codes
from firsthand.text.lexicon import Ints, lexicon

Flags = NDArray[np.bool_]

_STOP = codes.PAUSE | codes.TURN


def starts(groups: Ints) -> Ints:
    """Where each run of equal numbers begins."""
    return np.concatenate(([True], groups[1:] != groups[:-1])).nonzero()[0]


class Reading:
    """Arrays with one entry for each content word, in order."""

    def __init__(self, sentences: Sequence[list[int]]) -> None:
        # Each sentence is fenced by a full stop, so nothing below reaches into the next.
        fenced = [_STOP]
        for sentence in sentences:
            fenced += sentence
            fenced.append(_STOP)
        self._tokens = tokens = np.array(fenced, np.int64)
        self._fences = (tokens == _STOP).nonzero()[0]
        self._at = (tokens & codes.CONTENT).nonzero()[0]
        self.marks: Ints = tokens[self._at]
        self.terms: Ints = self.marks >> codes.MARK_BITS
        self.rows: Ints = self.terms * (self.terms < len(lexicon()))
        self.sentence: Ints = self._fences.searchsorted(self._at) - 1
        self._seen: dict[int, Ints] = {}

    def __len__(self) -> int:
        return len(self.terms)

    def has(self, mark: int) -> Flags:
        """Which words bear any of these marks."""
        return self.marks & mark > 0

    @cached_property
    def before(self) -> Ints:
        """The term of the token just before, of whatever kind; 0 at a sentence's start."""
        return self._tokens[self._at - 1] >> codes.MARK_BITS

    @cached_property
    def after(self) -> Ints:
        """The term of the token just after."""
        return self._tokens[self._at + 1] >> codes.MARK_BITS

    @cached_property
    def place(self) -> Ints:
        """Its index among the tokens of its sentence."""
        place: Ints = self._at - self._fences[self.sentence] - 1
        return place

    @cached_property
    def name(self) -> Flags:
        """It is capitalised, and not merely to open a sentence."""
        within = (self.place > 0) & (self.before != codes.term_of(":"))
        name: Flags = self.has(codes.CAPITAL) & (within | (self.rows == 0))
        return name

    @property
    def is_particular(self) -> Flags:
        """It is a name, a number or a pronoun, for which no other can stand."""
        return self.name | self.has(codes.NUMBER | codes.PRONOUN)

    @cached_property
    def phrase(self) -> Ints:
        """A number that the words between two pauses share."""
        return self._last(codes.PAUSE)[self._at]

    @cached_property
    def denied(self) -> Flags:
        """A negation surely governs it."""
        return self.has(codes.DENIED)

    @cached_property
    def negative(self) -> Flags:
        """A negation may govern it, or it names a field that is false."""
        return self.has(codes.NEGATIVE)

    @cached_property
    def unstated(self) -> Flags:
        """A source is said to be silent on it."""
        return self.has(codes.UNSTATED)

    @cached_property
    def in_denial(self) -> Flags:
        """There is a negation anywhere in its phrase."""
        return self.negative | self.in_phrase_with(codes.NEGATION)

    @cached_property
    def hedged(self) -> Flags:
        """It follows a "may" or the like."""
        return (self._last(codes.HEDGE) > self._last(codes.TURN))[self._at]

    @property
    def personal(self) -> Flags:
        """It follows an "I" or a "you"."""
        follows: Flags = self._last(codes.SPEAKER)[self._at] > self._fences[self.sentence]
        return follows

    def in_phrase_with(self, mark: int) -> Flags:
        """Whether a token of its phrase bears the mark."""
        holds = np.zeros(len(self._tokens), np.bool_)
        holds[self._last(codes.PAUSE)[self._tokens & mark > 0]] = True
        return holds[self.phrase]

    def _last(self, mark: int) -> Ints:
        """For each token, where the mark was last seen."""
        if mark not in self._seen:
            places = np.arange(len(self._tokens)) * (self._tokens & mark > 0)
            self._seen[mark] = np.maximum.accumulate(places)
        return self._seen[mark]
