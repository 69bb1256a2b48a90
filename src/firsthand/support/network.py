"""The small network that turns features into probabilities. `training/support.py` fits it.

Each word is read alone, then again beside the means of its phrase, sentence and message. The odds
that a sentence is unsupported are the sum of its words' odds, since one wrong word is enough.
"""

from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from firsthand.support.examination import Examination, brevity
from firsthand.support.reading import starts
from firsthand.text.lexicon import Floats, Ints, lexicon

_SENTENCES_AT_ONCE = 256
"""A layer takes several arrays of a row for each word, so a very long message goes in blocks."""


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
        words = len(examined.rows)
        cuts = starts(examined.sentence)[::_SENTENCES_AT_ONCE].tolist()
        blocks = [slice(*bounds) for bounds in pairwise([*cuts, words])]
        firsts = [self._first_layer(examined, block) for block in blocks]
        message = np.add.reduce([first.sum(axis=0) for first in firsts]) / np.float32(words)
        outputs = [
            self._outputs(first, examined.phrase[block], examined.sentence[block], message)
            for first, block in zip(firsts, blocks, strict=True)
        ]
        hazard, spans, conflicts, edit = np.concatenate(outputs).T
        edit = edit * np.float32(brevity(words))
        odds = np.bincount(examined.sentence, np.exp(np.minimum(hazard + edit, 15)))
        return Scores((odds / (1 + odds)).astype(np.float32), spans + edit, conflicts)

    def _first_layer(self, examined: Examination, block: slice) -> Floats:
        first: Floats = examined.features[block] @ self.from_features + self.first_bias
        vectors = lexicon().vectors(examined.rows[block])
        first += vectors @ self.from_vector
        first += (vectors @ self.from_new_vector) * examined.missing[block, None]
        return np.maximum(first, 0, out=first)

    def _outputs(self, first: Floats, phrases: Ints, sentences: Ints, message: Floats) -> Floats:
        from_word, from_phrase, from_sentence, from_message = self.from_contexts
        second = first @ from_word + message @ from_message + self.second_bias
        for groups, weights in (phrases, from_phrase), (sentences, from_sentence):
            numbers = groups - groups[0]
            second += (_means(first, numbers) @ weights)[numbers]
        outputs: Floats = np.maximum(second, 0) @ self.outputs + self.output_bias
        return outputs


def _means(values: Floats, groups: Ints) -> Floats:
    means: Floats = np.add.reduceat(values, starts(groups))
    means /= np.bincount(groups)[:, None]
    return means


@cache
def network() -> Network:
    """The packaged network, loaded on first use."""
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file) as data:
        return Network(**data)
