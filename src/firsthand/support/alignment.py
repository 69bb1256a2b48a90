"""Lines the words of some sentences up with the words of the evidence.

Throughout, `i` counts the claim's words, `j` the evidence's words, `s` sentences and `p` passages.
"""

import numpy as np

from firsthand.support import codes
from firsthand.support.reading import Flags, Reading, starts
from firsthand.text.lexicon import Floats, Ints, lexicon

SYNONYM = 0.7
"""How well a synonym backs a word."""
NO_STAND_IN = 0.3
"""One name is as like another as a synonym is, and hardly backs it."""
_UNRELATED = 0.42
"""The likeness of vectors below which one word is no evidence for another."""
_ASKED = 0.6
_NEIGHBOURS = np.array([0, 1, 0.8, 0.6, 0.45, 0.3, 0.2, 0.15, 0.1], np.float32)
"""How much a word counts as another's context, by the distance between them."""


def backing(likeness: Floats) -> Floats:
    """How well another word backs one, by the cosine of their vectors. At most 0 if not at all."""
    return (likeness - np.float32(_UNRELATED)) * np.float32(0.9 / (1 - _UNRELATED))


class Alignment:
    """Which evidence bears on each word of a claim. Neither may be empty."""

    def __init__(self, claim: Reading, evidence: Reading) -> None:
        self.claim, self.evidence = claim, evidence
        self.same: Flags = claim.terms[:, None] == evidence.terms
        """[i, j]: they are forms of one word."""
        self.count: Ints = self.same.view(np.uint8).sum(axis=1, dtype=np.int16)
        """[i]: how often the evidence has the word."""
        self.used: Flags = np.logical_or.reduceat(self.same, starts(claim.sentence))[claim.sentence]
        """[i, j]: the evidence's word is somewhere in the sentence of the claim's."""
        self.match: Floats = self.same.astype(np.float32)
        """[i, j]: how well the evidence's word backs the claim's, from 0 to 1."""
        self._relate()

        self.held: Floats = np.maximum.reduceat(self.match, starts(evidence.sentence), axis=1)
        """[i, p]: how well the passage backs the word."""
        self.weight: Floats = lexicon().rarity[claim.rows] / np.sqrt(1 + self.count / 4, dtype="f")
        """[i]: how much finding the word says, which is less if the evidence is full of it."""

        self.together: Flags = claim.sentence[:, None] == claim.sentence
        """[i, i]: they are in one sentence."""
        order = np.arange(len(claim))
        distance = abs(order[:, None] - order)
        self.around: Floats = self._mean(_NEIGHBOURS.take(distance, mode="clip"))
        """[i, i]: averages over a word's neighbours."""
        self.across: Floats = self._mean(np.float32(1))
        """[i, i]: averages over a word's sentence."""
        self.coverage: Floats = self.across @ self.held
        """[i, p]: how much of the word's sentence the passage backs."""
        self.context: Floats = self.around @ self.held
        """[i, p]: how much of the word's neighbourhood the passage backs."""
        self.fit: Floats = self._in_line()
        """[i, j]: how well the neighbours of the two words agree, in order."""
        self.fit += (self.context + self.coverage / 2).take(evidence.sentence, axis=1)

    def _relate(self) -> None:
        """Fills in likeness of meaning, and finds opposites."""
        words, claim, evidence = lexicon(), self.claim, self.evidence
        self.likeness: Floats = words.vectors(claim.rows) @ words.vectors(evidence.rows).T
        """[i, j]: the cosine of their vectors."""
        present = np.zeros(len(words), np.bool_)
        present[evidence.rows] = evidence.rows > 0
        self.opposite: Flags = self._linked(words.antonyms[claim.rows], present)
        self.synonym: Flags = self._linked(words.synonyms[claim.rows], present)
        denied = evidence.denied | evidence.has(codes.FALSE)
        self.turned: Flags = self.opposite & (claim.denied[:, None] != denied)
        """[i, j]: they agree as "not cheap" and "expensive" do."""
        self.opposite ^= self.turned
        self.synonym |= self.turned
        self.synonym &= ~self.opposite
        near = backing(self.likeness)
        near[self.synonym] = np.maximum(near[self.synonym], SYNONYM)
        near[self.opposite] = 0
        near[claim.is_particular] *= NO_STAND_IN
        np.maximum(self.match, near, out=self.match)
        self.match[:, evidence.has(codes.ASKED)] *= _ASKED

    def _linked(self, links: np.ndarray, present: Flags) -> Flags:
        """[i, j]: the evidence's word is among those listed for the claim's."""
        rows = self.evidence.rows
        linked = np.zeros(self.same.shape, np.bool_)
        words, places = np.nonzero(present[links])  # Few are, so only those are compared.
        pairs, columns = np.nonzero(links[words, places][:, None] == rows)
        linked[words[pairs], columns] = True
        return linked

    def _mean(self, closeness: Floats | np.float32) -> Floats:
        weights: Floats = closeness * self.together * self.weight
        weights /= weights.sum(axis=1, keepdims=True) + np.float32(0.05)
        return weights

    def _in_line(self) -> Floats:
        fit = np.zeros_like(self.match)
        for step, share in ((1, 0.4), (2, 0.2)):
            linked = (np.diagonal(self.together, step) * np.float32(share))[:, None]
            fit[step:, step:] += self.match[:-step, :-step] * linked
            fit[:-step, :-step] += self.match[step:, step:] * linked
        return fit
