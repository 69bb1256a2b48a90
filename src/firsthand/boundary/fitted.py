"""Scores a sentence: whether its answer changes, and whether it is too particular.

A linear model gives both, and for the first its log-odds are averaged with those of `network`.
`training/staleness.py` fits `weights.npz` on the features below. Word pairs catch turns of phrase,
classes of words catch tense and superlatives, and word vectors reach words that it never saw.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from firsthand.boundary import network
from firsthand.boundary.phrases import listed
from firsthand.memo import remembered
from firsthand.text.lexicon import Floats, lexicon

WEIGHTS = Path(__file__).with_name("weights.npz")

_CLASSES = {
    "PAST": "was were did had won wrote became built made sang said took gave led came went began "
    "fought born",
    "PRESENT": "is are does do",
    "PERFECT": "has have",
    "FUTURE": "will going next upcoming coming",
    "NOW": "current currently now present presently today nowadays tonight still yet latest newest "
    "recent recently lately reigning tomorrow yesterday",
    "TOP": "most best top least worst leading record",
    "POST": "president minister ceo governor mayor chairman chair head coach manager leader chief "
    "secretary captain senator ambassador speaker owner champion host chancellor premier "
    "commissioner justice",
    "MONEY": "price cost costs worth salary wage rate fee fees tax revenue gdp pay earn rent fine",
    "OURS": "my our your we",
    "ENDED": "<ended>",
    "COMING": "<coming>",
}
_CLASS_OF = {word: name for name, members in _CLASSES.items() for word in members.split()}
_CROSSED = ("PAST", "TOP")
"""Classes that change what any other word means: "was the mayor", "tallest building"."""
_MONTHS = listed("""
    january, february, march, april, may, june, july, august, september, october, november, december
""")
_STEM_LENGTH = 5
_MAX_WORDS = 60


class Word(NamedTuple):
    """A word as the models see it."""

    text: str
    """The word, or what sort of number it is."""
    stem: str
    kind: str
    """Its class, if it has one."""
    row: int
    """Its row in the lexicon."""


class Scores(NamedTuple):
    """Two probabilities for one sentence."""

    changes: float
    """Its answer changes over time."""
    particular: float
    """It is about something private, local or obscure."""


def score(words: Sequence[str], this_year: int) -> Scores:
    """Score the words of one sentence."""
    rows, sparse, dense, bias = _weights()
    described = describe(words, this_year)
    names, scale, meaning = features(described)
    known = [rows[name] for name in names if name in rows]
    logits = sparse.take(known, axis=0).sum(axis=0) * scale + meaning @ dense + bias
    changes, particular = logits.tolist()
    texts, _, kinds, places = zip(*described, strict=True)
    changes = (changes + network.log_odds(texts, kinds, places)) / 2
    return Scores(logistic(changes), logistic(particular))


def describe(words: Sequence[str], this_year: int) -> list[Word]:
    """The words of a sentence that are scored."""
    return [_describe(word, this_year) for word in words[:_MAX_WORDS]]


def features(described: Sequence[Word]) -> tuple[list[str], float, Floats]:
    """A sentence's named features, the value that each of them has, and its pooled vectors."""
    words, stems, kinds, rows = zip(*described, strict=True)
    classes = sorted(filter(None, set(kinds)))
    opening = " ".join(words[:2]) if words[0] == "how" else words[0]
    names = [*words, *classes, *stems]
    names += map(" ".join, pairwise(["^", *words, "$"]))
    names += map("&".join, combinations(classes, 2))
    names += [f"{opening}>{name}" for name in (*classes, *words)]
    names += [f"{name}*{word}" for name in _CROSSED if name in classes for word in words]

    scale = 1 / math.sqrt(len(words))
    vectors = lexicon().vectors(np.array(rows))
    meaning = np.concatenate(
        (vectors.sum(axis=0) * scale, vectors.max(axis=0), vectors.min(axis=0))
    )
    return list(dict.fromkeys(names)), scale, meaning


def is_about_a_post(words: Sequence[str]) -> bool:
    """Whether the words ask who holds an office now."""
    return "who" in words and {"POST", "PRESENT"} <= set(map(_class_of, words))


def logistic(logit: float) -> float:
    """The probability with these log odds."""
    return (1 + math.tanh(logit / 2)) / 2


@remembered(2**14)
def _describe(word: str, this_year: int) -> Word:
    if len(word) == 4 and word.isdecimal() and word < "2100":
        word = "<ended>" if int(word) < this_year else "<coming>"
    elif word[0].isdigit():
        word = "<number>"
    elif word in _MONTHS:
        word = "<month>"  # Else confidence would jitter from one month to the next.
    return Word(word, f"~{word[:_STEM_LENGTH]}", _class_of(word), lexicon().row(word))


def _class_of(word: str) -> str:
    if word in _CLASS_OF:
        return _CLASS_OF[word]
    if len(word) > 5 and word.endswith("est"):
        return "TOP"
    return "PAST" if len(word) > 3 and word.endswith("ed") else ""


@cache
def _weights() -> tuple[dict[str, int], Floats, Floats, Floats]:
    with np.load(WEIGHTS) as data:
        names = data["names"].tobytes().decode().split("\n")
        sparse, dense, bias = (data[key].astype(np.float32) for key in ("sparse", "dense", "bias"))
    return dict(zip(names, range(len(names)), strict=True)), sparse, dense, bias
