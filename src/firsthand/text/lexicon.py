"""What is known of each English stem: its meaning, its rarity and its relations.

`training/vectors.py` builds the packaged tables. Row 0 stands for every unknown word.
"""

from functools import cache, cached_property
from importlib.resources import files
from itertools import count

import numpy as np
from numpy.typing import NDArray

from firsthand.text.english import FUNCTION_WORDS
from firsthand.text.tokens import fold, stem, words

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]

_BYTE = np.float32(1 / 256)


class Lexicon:
    """Tables with one row for each stem."""

    def __init__(self) -> None:
        with files(__package__).joinpath("lexicon.npz").open("rb") as file, np.load(file) as data:
            self._stems = dict(zip(data["stems"].tobytes().decode().split(), count(1)))
            self._forms: dict[str, int] = dict(
                zip(
                    data["forms"].tobytes().decode().split(),
                    data["form_rows"].tolist(),
                    strict=True,
                )
            )
            self._vectors: NDArray[np.int8] = data["vectors"]
            information = np.log1p(data["ranks"] / np.float32(50))
            self.rarity: Floats = information / information[0]
            """From 0 for "the" to 1 for an unknown word."""
            self.parts: Floats = data["parts"] * _BYTE
            """How often it is a noun, a verb, an adjective and an adverb."""
            self.synonyms: NDArray[np.uint16] = data["synonyms"]
            """The rows of words that can stand for it, padded with 0."""
            self.antonyms: NDArray[np.uint16] = data["antonyms"]
            """The rows of its opposites, the plainest first, padded with 0."""

    def __len__(self) -> int:
        return len(self._vectors)

    @cached_property
    def openings(self) -> NDArray[np.uint32]:
        """The first four letters of each stem, as one number."""
        return np.array(["", *self._stems], "S4").view(np.uint32)

    def row(self, word: str) -> int:
        """The row that all forms of a word share, or 0 if it is unknown."""
        return self._forms.get(fold(word)) or self._stems.get(stem(word), 0)

    def opposes(self, word: str, other: str) -> bool:
        """Whether the other word is listed as an opposite of the first."""
        return bool(row := self.row(other)) and row in self.antonyms[self.row(word)].tolist()

    def vectors(self, rows: Ints) -> Floats:
        """Unit vectors whose dot product is likeness of meaning; zero for row 0."""
        return self._vectors.take(rows, axis=0) * _BYTE

    def cosine(self, one: int, other: int) -> float:
        """How alike in meaning the words of two rows are."""
        return float((self._vectors[one] * _BYTE) @ (self._vectors[other] * _BYTE))

    def embed(self, text: str) -> Floats:
        """One unit vector for a text, in which rare words weigh most; zero if none is known."""
        rows = np.array([self.row(w) for w in words(text) if w not in FUNCTION_WORDS], np.int64)
        total: Floats = self.rarity[rows] @ self.vectors(rows)
        return total / (np.linalg.norm(total) or np.float32(1))


@cache
def lexicon() -> Lexicon:
    """The packaged lexicon, loaded on first use."""
    return Lexicon()
