"""Tells a figure that no source spells, but that follows from theirs, from one that is new."""

import re
from collections.abc import Iterable, Iterator
from itertools import permutations

_FIGURE = re.compile(r"(\d+(?:,\d{3})*)(?:\.(\d+))?")
_SCALES = (1, 1e3, 1e6, 1e9, 1e-3, 100, 0.01)
_ASIDE = re.compile(r"\([^()]{1,60}\)")
_RATIOS = (1.609, 2.54, 25.4, 0.3048, 0.4536, 28.35, 3.785)
"""Metric units in a mile, an inch (twice), a foot, a pound, an ounce and a gallon."""
_ROUNDING = 0.05
_OPERANDS = 8


def rounds(figure: str, passages: Iterable[str]) -> bool:
    """Whether it is a figure of the passages, but for rounding or for its scale."""
    if not (match := _FIGURE.search(figure)):
        return False
    value, given = _value(match), (number for text in passages for number in _numbers(text))
    zeros = not match[2] and match[0].endswith("0")
    loose = max(_slack(match), _ROUNDING * value * zeros)
    return any(abs(number * scale - value) <= loose for number in given for scale in _SCALES)


def is_worked_out(figure: str, sentence: str, passages: Iterable[str]) -> bool:
    """Whether it converts a figure beside it, or is worked out from two that are near at hand.

    The passages come best first, and only the first few figures count as operands: among many,
    almost anything is some sum.
    """
    if not (match := _FIGURE.search(figure)):
        return False
    value, slack = _value(match), _slack(match)
    beside = [number for number in _numbers(sentence) if number != value]
    if any(abs(other - value) <= 2 * slack for other in _conversions(figure, sentence)):
        return True
    given = [number for passage in passages for number in _numbers(passage)]
    operands = list(dict.fromkeys(filter(None, beside + given)))[:_OPERANDS]
    return any(abs(result - value) <= slack for result in _results(operands, "%" in figure))


def _conversions(figure: str, sentence: str) -> Iterator[float]:
    """What the figures before a bracket are in other units: "70°F to 90°F (21°C to 32°C)"."""
    for aside in _ASIDE.finditer(sentence):
        for number in _numbers(sentence[: aside.start()])[-2:] if figure in aside[0] else ():
            yield from ((number - 32) / 1.8, 1.8 * number + 32)
            yield from (number * ratio**way for ratio in _RATIOS for way in (1, -1))


def _slack(match: re.Match[str]) -> float:
    return 0.5 / 10.0 ** len(match[2] or "")


def _results(operands: list[float], percent: bool) -> Iterator[float]:
    for first, second in permutations(operands, 2):
        yield from (first + second, first - second)
        if percent:
            yield from (100 * first / second, abs(100 * first / second - 100))
        else:
            yield first / second


def _numbers(text: str) -> list[float]:
    return [_value(match) for match in _FIGURE.finditer(text)]


def _value(match: re.Match[str]) -> float:
    return float(match[0].replace(",", ""))
