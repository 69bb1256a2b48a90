"""Describes each word of a claim by whether, and how, the evidence has it. The network reads this.

Most errors of long answers are additions, which show without lining any words up. So the work
here is small, whatever the length. `changes` reads a brief message more closely.
"""

import numpy as np

from firsthand.support import codes
from firsthand.support.alignment import NO_STAND_IN, SYNONYM, backing
from firsthand.support.reading import Flags, Reading, starts
from firsthand.support.vocabulary import Vocabulary
from firsthand.text.lexicon import Floats, Ints, lexicon

Columns = dict[str, np.ndarray]

_OWN_MARKS = np.array(
    [
        *(codes.NUMBER, codes.YEAR, codes.MONEY | codes.PERCENT, codes.PRONOUN, codes.WORKED_OUT),
        *(codes.DENIED, codes.SHADOWED, codes.DENIED_LATER, codes.UNSTATED),
    ]
)[:, None]
_THEIR_MARKS = np.array(
    [codes.FIELD, codes.OWNER, codes.TRUE, codes.FALSE, codes.NULL, codes.ASKED, codes.SHADOWED]
)[:, None]
_CLOSE = 0.45
"""The likeness from which two words are of one kind."""
_AKIN = 0.9
_BEARING = 0.25
_PASSAGES_AT_ONCE = 256


class Overlap:
    """How far the evidence has each word of a claim. `i` counts its words, and `p` passages."""

    def __init__(self, claim: Reading, vocabulary: Vocabulary) -> None:
        self.claim, self.vocabulary = claim, vocabulary
        words, order = lexicon(), np.arange(len(claim))
        self.vectors = words.vectors(claim.rows)
        self.likeness: Floats = self.vectors @ vocabulary.vectors.T
        """[i, term]: the cosine of their vectors."""
        place = np.minimum(vocabulary.terms.searchsorted(claim.terms), len(vocabulary.terms) - 1)
        self.found = vocabulary.terms[place] == claim.terms
        self.term: Ints = np.where(self.found, place, self.likeness.argmax(axis=1))
        """[i]: the word's place in the vocabulary, or that of the word that is most like it."""
        self.likest: Floats = self.likeness[order, self.term] * ~self.found
        self.synonym = vocabulary.known[words.synonyms[claim.rows]].any(axis=1) & ~self.found
        near = np.maximum(backing(self.likest), self.synonym * np.float32(SYNONYM))
        near[claim.is_particular] *= NO_STAND_IN
        akin = words.openings[claim.rows] == words.openings[vocabulary.rows[self.term]]
        self.akin = akin & (self.likest > _CLOSE)
        """[i]: it is made from a word of the evidence, as "Korean" is from "Korea"."""
        near[self.akin] = _AKIN
        self.backed: Floats = np.maximum(near, self.found)
        """[i]: how well any word of the evidence backs it, from 0 to 1."""
        self.count: Ints = vocabulary.count[self.term] * self.found
        self.rarity: Floats = words.rarity[claim.rows]
        self.weight: Floats = self.rarity / np.sqrt(1 + self.count / 4, dtype="f")
        """[i]: how much finding the word says, which is less if the evidence is full of it."""
        self.held: Floats = vocabulary.passages[self.term] * self.backed[:, None]
        """[i, p]: how well the passage backs the word."""
        self.starts = starts(claim.sentence)
        """[sentence]: the index of its first word."""
        self._total = np.add.reduceat(self.weight, self.starts)[:, None] + np.float32(0.05)
        self.coverage: Floats = self.across(self.held)
        """[sentence, p]: how much of the sentence the passage backs."""

    def across(self, values: Floats) -> Floats:
        """For each sentence, the means of its words' values, in which rare words weigh most."""
        means: Floats = np.add.reduceat(values * self.weight[:, None], self.starts)
        means /= self._total
        return means

    def nearest(self) -> Ints:
        """[i]: the index of the passage that bears most on the word; -1 if none does."""
        names_field = self.vocabulary.ever[self.term] & codes.FIELD > 0
        bearing = 2 * self.coverage[self.claim.sentence] + self.held * (0.1 + names_field)[:, None]
        best: Ints = np.where(bearing.max(axis=1) > _BEARING, bearing.argmax(axis=1), -1)
        return best


def describe(overlap: Overlap) -> Columns:
    """Named features. Each has an entry for each word of the claim, in one row or in several."""
    return {**_wording(overlap.claim), **_novelty(overlap), **_use(overlap), **_passages(overlap)}


def _wording(claim: Reading) -> Columns:
    """What sort of word it is, whatever the evidence."""
    joints = codes.term_of(","), codes.term_of("and")
    return {
        "marks": claim.marks & _OWN_MARKS > 0,
        "parts_of_speech": lexicon().parts[claim.rows].T,
        "unknown": claim.rows == 0,
        "name": claim.name,
        "one": claim.terms == codes.term_of("one"),
        "hedged": claim.hedged,
        "personal": claim.personal,
        "after_joint": (claim.before == joints[0]) | (claim.before == joints[1]),
        "before_joint": (claim.after == joints[0]) | (claim.after == joints[1]),
        "place": np.log1p(claim.place),
        "length": np.log(np.bincount(claim.sentence))[claim.sentence],
    }


def _novelty(o: Overlap) -> Columns:
    """Whether the word, or one like it, is anywhere in the evidence, and the words around it."""
    claim, words, new = o.claim, lexicon(), ~o.found
    missing = 1 - o.backed
    lack, topical = missing * o.weight, o.vectors @ o.vocabulary.topic
    means = o.across(np.array((missing, topical)).T)
    padded = np.concatenate(([0], means[:, 0], [0]))
    breaks = missing < 0.5
    breaks[o.starts[1:]] = True
    stretch = breaks.cumsum()
    return {
        "rarity": o.rarity,
        "found": o.found,
        "count": np.log1p(o.count),
        "backed": o.backed,
        "likest": o.likest,
        "alike": np.log1p((o.likeness > _CLOSE).sum(axis=1)) * new,
        # "Food" is backed by "tacos" as "tacos" is not by "food".
        "narrower": (o.rarity - words.rarity[o.vocabulary.rows[o.term]]) * o.likest,
        "synonym": o.synonym,
        "opposite": o.vocabulary.known[words.antonyms[claim.rows]].any(axis=1) & new,
        "on_topic": topical * new,
        "new_rare": lack,
        "new_name": new & claim.name & ~o.akin,
        "new_number": new & claim.has(codes.NUMBER) & (claim.terms != codes.term_of("one")),
        "new_parts": words.parts[claim.rows, :3].T * missing,
        "new_before": _beside(lack, claim.phrase, 1),
        "new_after": _beside(lack, claim.phrase, -1),
        "new_stretch": np.log1p(np.bincount(stretch, lack))[stretch] * missing,
        "new_in_sentence": np.log1p(np.bincount(claim.sentence, lack))[claim.sentence],
        "across": means[claim.sentence].T,
        "new_in_last_sentence": padded[claim.sentence],
        "new_in_next_sentence": padded[claim.sentence + 2],
    }


def _beside(values: Floats, groups: Ints, step: int) -> Floats:
    """Each word's neighbour's value, if they are in one group: the last one's for a step of 1."""
    here, there = (slice(1, None), slice(-1))[::step]
    moved = np.zeros_like(values)
    moved[here] = values[there] * (groups[1:] == groups[:-1])
    return moved


def _use(o: Overlap) -> Columns:
    """How the evidence uses the word: as a field that is false, only in a question, and so on."""
    ever, always = o.vocabulary.ever[o.term], o.vocabulary.always[o.term]
    strength = o.backed * ~o.claim.unstated
    denied, affirmed = strength * o.claim.negative, strength * ~o.claim.negative
    states = (always & _THEIR_MARKS[2:5] > 0) & (always & codes.FIELD > 0)
    return {
        "record": np.full(len(ever), (o.vocabulary.ever & codes.FIELD).any()),
        "ever": (ever & _THEIR_MARKS > 0) * o.backed,
        "always": (always & _THEIR_MARKS > 0) * o.backed,
        "state_affirmed": states * affirmed,
        "state_denied": states * denied,
        "denial_dropped": (always & codes.DENIED > 0) * affirmed,
        "denial_added": (ever & (codes.NEGATIVE | codes.NULL) == 0) * denied,
    }


def _passages(o: Overlap) -> Columns:
    """Whether the word is in the passages that back the rest of its sentence."""
    claim, order = o.claim, np.arange(len(o.claim))
    first = o.coverage.argmax(axis=1)[claim.sentence]
    in_first = o.held[order, first]
    rest = o.across(np.maximum(o.held - in_first[:, None], 0))
    second = rest.argmax(axis=1)[claim.sentence]
    together = (o.held[1:] * o.held[:-1]).max(axis=1)
    joined = claim.phrase[1:] == claim.phrase[:-1]
    pairs = np.zeros((2, len(claim) + 1), np.float32)
    pairs[:, 1:-1] = together * joined, (o.backed[1:] * o.backed[:-1] - together) * joined
    return {
        "passages": np.full(len(claim), np.log(o.held.shape[1])),
        "coverage": o.coverage[claim.sentence, first],
        "more_coverage": rest[claim.sentence, second],
        "in_first": in_first,
        "in_second": o.held[order, second],
        "in_coverage": (o.coverage[claim.sentence] * o.held).max(axis=1),
        "with_previous": pairs[:, :-1],
        "with_next": pairs[:, 1:],
        **_order(o, joined),
        **_rewording(o, first, second),
    }


def _order(o: Overlap, joined: Flags) -> Columns:
    """Whether the evidence has the word close to its neighbours, too."""
    near = o.vocabulary.are_close(o.term[:-1], o.term[1:]) * o.backed[:-1] * o.backed[1:]
    pairs = np.zeros((2, len(o.claim) + 1), np.float32)
    pairs[:, 1:-1] = near * joined, (1 - near) * joined
    return {
        "close_to_previous": pairs[:, :-1],
        "close_to_next": pairs[:, 1:],
        "figure_astray": o.claim.has(codes.NUMBER) * pairs[1, 1:] * o.found,
        "close_across": o.across(pairs[:, 1:].T)[o.claim.sentence].T,
    }


def _rewording(o: Overlap, first: Ints, second: Ints) -> Columns:
    """Whether a new word stands for one that its sentence leaves out of its best passages."""
    claim, vocabulary, heads = o.claim, o.vocabulary, o.starts
    used = np.zeros((len(heads), len(vocabulary.terms)), np.bool_)
    used[claim.sentence[o.found], o.term[o.found]] = True
    best = vocabulary.passages.T[first[heads]]
    spare = (best | vocabulary.passages.T[second[heads]]) & ~used
    rarity = lexicon().rarity[vocabulary.rows]
    gist = _unit((spare * rarity) @ vocabulary.vectors)
    new = o.vectors * ((1 - o.backed) * o.rarity)[:, None]
    # In blocks, since the table of passages and terms takes four times the room as floats.
    blocks = (
        vocabulary.passages.T[at : at + _PASSAGES_AT_ONCE]
        for at in range(0, vocabulary.passages.shape[1], _PASSAGES_AT_ONCE)
    )
    gists = np.concatenate([(block * rarity) @ vocabulary.vectors for block in blocks])
    whole = _unit(o.across(o.vectors)) @ _unit(gists).T
    return {
        "likest_spare": (o.likeness * spare[claim.sentence]).max(axis=1) * ~o.found,
        "like_spare": (o.vectors * gist[claim.sentence]).sum(axis=1) * ~o.found,
        "like_spare_across": (_unit(np.add.reduceat(new, heads)) * gist).sum(axis=1)[
            claim.sentence
        ],
        "first_used": (((best & used) @ rarity) / (best @ rarity))[claim.sentence],
        "like_passage": whole.max(axis=1)[claim.sentence],
    }


def _unit(vectors: Floats) -> Floats:
    units: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + np.float32(1e-6))
    return units
