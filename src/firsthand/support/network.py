"""The small network that turns features into probabilities. `training/support.py` fits it.

Each word is read alone, then again beside the means of its phrase, sentence and message. The odds
that a sentence is unsupported are the sum of its words' odds, since one wrong word is enough.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from firsthand.support.examination import Examination, brevity
from firsthand.support.reading import starts
from firsthand.text.lexicon import Floats, Ints, lexicon


class Scores(NamedTuple):
    """What the network makes of a message."""

    sentences: Floats
    """The probability that each sentence is unsupported."""
    words: Floats
    """The log odds that each content word is in an unsupported span."""
    conflicts: Floats
    """The log odds that the evidence goes against the word, given that it does not support it."""


class Network(NamedTuple):
    """The fitted weights."""

    from_features: Floats
    from_vector: Floats
    from_new_vector: Floats
    """From the meaning of a word that the evidence lacks. Only some are harmless to add."""
    first_bias: Floats
    from_contexts: Floats
    """From the word, its phrase, its sentence and its message to the second layer."""
    second_bias: Floats
    outputs: Floats
    """To the odds that it adds to its sentence, to `words`, to `conflicts`, and to what is added
    to the first two in a brief message."""
    output_bias: Floats

    def score(self, examined: Examination) -> Scores:
        """Scores each sentence and word."""
        first = examined.features @ self.from_features + self.first_bias
        vectors = lexicon().vectors(examined.rows)
        first += vectors @ self.from_vector
        first += (vectors @ self.from_new_vector) * examined.missing[:, None]
        np.maximum(first, 0, out=first)
        word, phrase, sentence, message = self.from_contexts
        second = first @ word + first.mean(axis=0) @ message + self.second_bias
        second += (_means(first, examined.phrase) @ phrase)[examined.phrase]
        second += (_means(first, examined.sentence) @ sentence)[examined.sentence]
        hazard, words, conflicts, edit = (np.maximum(second, 0) @ self.outputs + self.output_bias).T
        edit = edit * np.float32(brevity(len(first)))
        odds = np.bincount(examined.sentence, np.exp(np.minimum(hazard + edit, 15)))
        return Scores((odds / (1 + odds)).astype(np.float32), words + edit, conflicts)


def _means(values: Floats, groups: Ints) -> Floats:
    means: Floats = np.add.reduceat(values, starts(groups))
    means /= np.bincount(groups)[:, None]
    return means


@cache
def network() -> Network:
    """The packaged network, loaded on first use."""
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file) as data:
        return Network(**data)
