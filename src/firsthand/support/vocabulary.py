"""The distinct terms of some passages, and how the passages use each."""

import numpy as np

from firsthand.support import codes
from firsthand.support.reading import Flags, Reading, starts
from firsthand.text.lexicon import Floats, Ints, lexicon

_CLOSE = 3


class Vocabulary:
    """Arrays with one entry for each term, in the terms' order."""

    def __init__(self, evidence: Reading) -> None:
        uses = np.sort(evidence.marks)  # A code's high bits are its term.
        first = starts(uses >> codes.MARK_BITS)
        self.terms: Ints = uses[first] >> codes.MARK_BITS
        self.rows: Ints = self.terms * (self.terms < len(lexicon()))
        self.vectors: Floats = lexicon().vectors(self.rows)
        self.ever: Ints = np.bitwise_or.reduceat(uses, first)
        """The marks that it bears anywhere."""
        self.always: Ints = np.bitwise_and.reduceat(uses, first)
        """The marks that it bears everywhere."""
        own = self.terms.searchsorted(evidence.terms)
        self.count: Ints = np.bincount(own)
        self.passages: Flags = np.zeros((len(first), evidence.sentence[-1] + 1), np.bool_)
        """Whether each passage has it."""
        self.passages[own, evidence.sentence] = True
        self.known: Flags = np.zeros(len(lexicon()), np.bool_)
        """For each row of the lexicon, whether it is among the terms."""
        self.known[self.rows] = self.rows > 0
        topic = (lexicon().rarity[self.rows] * self.count) @ self.vectors
        self.topic: Floats = (topic / (np.linalg.norm(topic) + 1e-6)).astype(np.float32)
        """A unit vector for the subject of the passages as a whole."""
        self._close = np.zeros((len(first), len(first)), np.bool_)
        for step in range(1, _CLOSE + 1):
            within = evidence.sentence[step:] == evidence.sentence[:-step]
            self._close[own[step:][within], own[:-step][within]] = True

    def are_close(self, some: Ints, others: Ints) -> Flags:
        """For pairs of places among the terms, whether a passage has them a few words apart."""
        close: Flags = self._close[some, others] | self._close[others, some]
        return close
