"""Tells what kind of thing a short text is, with a linear model over its words and their pairs.

`training/wording.py` fits the packaged models. Reading a sentence takes some tens of microseconds.
"""

import math
import re
import zlib
from collections.abc import Callable
from enum import Enum
from functools import cached_property
from importlib.resources import files
from operator import add
from typing import Generic, TypeVar

from firsthand.memo import remembered
from firsthand.text.tokens import fold

Label = TypeVar("Label", bound=Enum)
Reader = Callable[[str], list[str]]

MARK = "✅"
"""It stands for the value that `features_around` describes."""
STEPS = 16
"""A weight is stored as a byte, in this many steps to a unit of log odds."""

# A Chinese character, a word, the clitic of "I've" or "didn't", a number, or a tick or a cross.
_TOKEN = re.compile(r"[\u3400-\u9fff]|[^\W\d_\u3400-\u9fff]+|['’][a-z]{1,2}\b|\d+|[✅❌]")
_WORD_OR_STOP = re.compile(
    rf"[\u3400-\u9fff]|[^\W\d_\u3400-\u9fff]+|\d+|[{MARK},.;:!?，。；：！？]"
)
_SHORT = 4
_NUMBER = re.compile(r"\d[\d.,:]*(?<=\d)")
_STEM, _BESIDE, _APART = 5, 3, 9
_OPENING = 6
_FIELD = 2
"""The first words also pair with the last, as a field's name does with its value."""


def features(text: str) -> list[str]:
    """What a model weighs: words and their parts, pairs of them, and how the text opens.

    A word also stands in pairs as its shape, so that "I've re-keyed" is like "I've cancelled".
    """
    read = [_read(token) for token in _TOKEN.findall(text.lower())]
    if not read:
        return [""]
    words, shapes, parts = zip(("^ ", "^ ", ()), *read, ("$ ", "$ ", ()), strict=True)
    ending = [f">{words[-2]}", *(word + words[-2] for word in words[1:-2][:_FIELD])]
    pairs = list(map(add, shapes, shapes[1:]))
    found = {"", *map(add, words, words[1:]), *pairs, *map(add, pairs, shapes[2:])}
    found.update(*parts, map("<".__add__, words[1:_OPENING]), ["<<" + words[1][:_SHORT]], ending)
    return list(found)


def inflected_features(text: str) -> list[str]:
    """For languages that put tense into endings and accents, and a verb's parts far apart."""
    words = ["^", *_WORD_OR_STOP.findall(_NUMBER.sub("0", text.lower())), "$"]
    shapes = [_shape(word) for word in words]
    found = {"", *words, *shapes, *(f"{word[:_STEM]}-" for word in words)}
    found.update(f"-{word[-size:]}" for word in words for size in (1, 3) if len(word) > size)
    for ones, others in ((words, words), (shapes, shapes), (words, shapes), (shapes, words)):
        found.update(map("{} {}".format, ones, others[1:]))
    found.update(map("{} {} {}".format, shapes, shapes[1:], shapes[2:]))
    for at, word in enumerate(words):
        if len(word) <= _SHORT:
            found.update(f"{word}…{shape}" for shape in shapes[at + 2 : at + _APART])
    return list(found)


def _shape(word: str) -> str:
    return word if len(word) <= _SHORT else f"{'ge' * ('ge' in word[:-3])}-{word[-2:]}"


def features_around(text: str) -> list[str]:
    """Words and pairs, by their side of the mark and by whether a stop or a number lies between."""
    before, _, after = text.lower().partition(MARK)
    found = {""}
    sides = ("<", reversed(_WORD_OR_STOP.findall(before))), (">", _WORD_OR_STOP.findall(after))
    for side, tokens in sides:
        stop, number, nearer = "", "", MARK
        for distance, token in enumerate(tokens):
            word = "#" if token.isdecimal() else fold(token)[:_STEM] or token
            place = side + stop + number
            pair = f"{nearer} {word}" if side == ">" else f"{word} {nearer}"
            found.update((word, pair, place + word, place + pair))
            found.update([f"{side}~{word}"] * (distance < _BESIDE))
            stop, number = stop or "," * (not token.isalnum()), number or "#" * (word == "#")
            nearer = word
    return list(found)


@remembered(16384)
def _read(token: str) -> tuple[str, str, tuple[str, ...]]:
    word = fold(token)
    if word.isdecimal():  # only none, and the classes of HTTP's statuses, mean anything
        word = "0" if not word.strip("0") else f"{word[0]}##" if len(word) == 3 else "#"
    if len(word) <= _SHORT:
        return f"{word} ", f"{word} ", (word,)
    ending = "-ing" if word.endswith("ing") else f"-{word[-2:]}"
    shape = ending if ending in ("-ing", "-ed", "-ly", "-en", "-er", "-do") else "-"
    return f"{word} ", f"{shape} ", (word, f"{word[:5]}-", f"-{word[-3:]}")


class Classifier(Generic[Label]):
    """A packaged model, loaded on first use."""

    def __init__(self, name: str, labels: type[Label], read: Reader = features) -> None:
        self.name, self.read = name, read
        self.file = files(__package__).joinpath("models", f"{name}.bin")
        self.labels = tuple(labels)

    def chances(self, text: str) -> dict[Label, float]:
        """How likely each label is."""
        rows, width = b"".join(filter(None, map(self._rows.get, self.read(text)))), len(self.labels)
        scores = [sum(rows[column::width]) for column in range(width)]
        best = max(scores)
        odds = [math.exp((score - best) / STEPS) for score in scores]
        total = sum(odds)
        return {label: each / total for label, each in zip(self.labels, odds, strict=True)}

    @cached_property
    def _rows(self) -> dict[str, bytes]:
        """The file holds a line for each feature, a NUL, and a byte for each feature and label."""
        names, _, weights = zlib.decompress(self.file.read_bytes()).partition(b"\0")
        width = len(self.labels)
        rows = (weights[at : at + width] for at in range(0, len(weights), width))
        return dict(zip(names.decode().split("\n"), rows, strict=True))
