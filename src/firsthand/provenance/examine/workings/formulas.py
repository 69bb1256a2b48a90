"""How likely each formula over the terms in view is to be the one that an agent had in mind.

A formula starts from a term and takes up to four steps, each with another term or with a formula of
one step. Its score is a sum of fitted weights, for the terms that it uses and for how each step
suits its operands. A beam keeps the best, and their scores give a probability for every result.
`training/formulas.py` fits the weights.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from firsthand.provenance.examine.workings.amounts import Operand, Sort, Working
from firsthand.provenance.examine.workings.terms import Term

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

STEPS = (
    *("{} + {}", "{} − {}", "{1} − {0}", "{} × {}", "{} ÷ {}", "{1} ÷ {0}"),
    *("{} ÷ {}, rounded up", "{} ÷ {}, rounded down"),
)
_SUMS = 3
_DIVIDING = np.array([each in ("{} ÷ {}", "{1} ÷ {0}") for each in STEPS])
_BY_SHARE = {0: "{} plus {}", 1: "{} less {}", 4: "{} before {} is added"}
USE, START, END = range(len(STEPS), len(STEPS) + 3)
"""A sign has a weight for each step, and one for each of these."""
COLUMNS = END + 1

_SORTS = tuple(Sort)
_MONEY, _COUNT, _PERCENT, _FACTOR = (
    _SORTS.index(each) for each in (Sort.MONEY, Sort.COUNT, Sort.PERCENT, Sort.FACTOR)
)
_RELATIONS = ("source", "record", "column", "topic", "unit", "per")
_MOST_TERMS = 32
_MOST_PAIRS = 16
_BEAM = 48
_LONGEST = 4
_NONE = len(STEPS)
"""In the place of a step, where none was taken."""


def _fixed_rows() -> Iterator[list[str]]:
    """The signs that are the same in every search, in the order of the offsets below."""
    for shared in range(2 ** len(_RELATIONS)):
        yield [f"same {name}" for bit, name in enumerate(_RELATIONS) if shared >> bit & 1]
    yield from ([f"{one.name} with {other.name}"] for one, other in product(_SORTS, _SORTS))
    yield from ([f"{one.name} for {other.name}"] for one, other in product(_SORTS, _SORTS))
    for name, count in (("after step", _NONE + 1), ("inner step", _NONE + 1), ("length", 5)):
        yield from ([f"{name} {number}"] for number in range(count))
    yield ["used again"]


FIXED = list(_fixed_rows())
_PAIRED = 2 ** len(_RELATIONS)
_GIVING = _PAIRED + len(_SORTS) ** 2
_AFTER = _GIVING + len(_SORTS) ** 2
_INNER = _AFTER + _NONE + 1
_LENGTH = _INNER + _NONE + 1
AGAIN, _GOAL, FIRST_TERM = range(len(FIXED) - 1, len(FIXED) + 2)


class Weights:
    """For each sign, its weight in each column."""

    def __init__(self, by_sign: Mapping[str, Sequence[float]]) -> None:
        self.numbers = {sign: number for number, sign in enumerate(by_sign, 1)}
        self.matrix = np.array([[0.0] * COLUMNS, *by_sign.values()])
        self.fixed = self.of(FIXED)

    def of(self, rows: Sequence[Sequence[str]]) -> Floats:
        """The summed weights of each row's signs."""
        # Sorted, since the order of a sum would otherwise break ties by the hash seed.
        numbers = [[0, *sorted(self.numbers.get(sign, 0) for sign in set(row))] for row in rows]
        starts = np.cumsum([0, *map(len, numbers[:-1])])
        return np.add.reduceat(self.matrix[np.concatenate(numbers)], starts)


@cache
def shipped() -> Weights:
    """The packaged weights."""
    return Weights(json.loads(files(__package__).joinpath("formulas.json").read_text()))


class Formulas(NamedTuple):
    """Several formulas, as columns."""

    result: Floats
    score: Floats
    sort: Ints
    used: Ints
    """A bit for each term."""
    first: Ints
    last: Ints
    """The first and the last term."""
    step: Ints
    """The last step."""
    left: Ints
    right: Ints
    """That step's operands, by their places among the shorter formulas and among the parts."""

    def take(self, places: Ints) -> "Formulas":
        """Those at the places."""
        return Formulas._make(column[places] for column in self)


class Search:
    """The likeliest formulas for one amount. A formula is known by its length and its place."""

    def __init__(
        self, terms: Sequence[Term], goal: Sequence[str], sort: Sort, weights: Weights
    ) -> None:
        own = weights.of([goal, *(each.signs for each in terms)])
        kept = np.argsort(-own[1:, USE] - own[1:, :USE].max(1), kind="stable")[:_MOST_TERMS]
        self.terms: list[Term] = [terms[each] for each in kept]
        self.rows = [*FIXED, goal, *(each.signs for each in self.terms)]
        """The signs behind each row of the table of weights."""
        self._table = np.vstack([weights.fixed, own[0], own[1:][kept]])
        self._goal = _SORTS.index(sort)
        self._relations = _relations(self.terms)
        self._constant = np.array([each.constant for each in self.terms])
        self.parts = self._single_terms()
        """What a step may take as its right operand."""
        places = np.arange(len(self.terms))
        self.beams = [self.parts._replace(score=self.parts.score + self._own(places, START))]
        self.finished = [self._finish(self.beams[0], 0)]
        """For each length, the formulas with their full scores."""
        for length in range(1, _LONGEST + 1):
            if not (longer := self._extend(self.beams[-1])).score.size:
                break
            self.finished.append(self._finish(longer, length))
            self.beams.append(_best(longer, _BEAM))
            if length == 1:
                pairs = self.beams[1].take(np.arange(min(_MOST_PAIRS, len(self.beams[1].score))))
                both = zip(self.parts, pairs, strict=True)
                self.parts = Formulas._make(np.concatenate(each) for each in both)
        scores = np.concatenate([each.score for each in self.finished])
        self.whole = float(np.logaddexp.reduce(scores[scores > scores.max() - 12]))

    def giving(self, amount: float, slack: float) -> tuple[float, Working | None]:
        """The probability of a result, and the likeliest formula that gives it."""
        probability, best = 0.0, None
        for length, formulas in enumerate(self.finished):
            places = np.flatnonzero(np.abs(formulas.result - amount) <= slack)
            if places.size:
                scores = formulas.score[places]
                probability += float(np.exp(scores - self.whole).sum())
                best = max(best or (-np.inf, 0, 0), (scores.max(), length, places[scores.argmax()]))
        return probability, best and self._working(best[1], self.finished[best[1]], best[2])

    def near(self, low: float, high: float, step: float, slack: float) -> tuple[Floats, Floats]:
        """The multiples of a step in a range that formulas give, and the probability of each."""
        results = np.concatenate([each.result for each in self.finished])
        scores = np.concatenate([each.score for each in self.finished])
        steps = np.rint(results / step)
        kept = (low <= results) & (results <= high) & (np.abs(results - steps * step) <= slack)
        found, places = np.unique(steps[kept], return_inverse=True)
        return found * step, np.bincount(places, np.exp(scores[kept] - self.whole)).astype(float)

    def _own(self, terms: Ints, column: int) -> Floats:
        return self._table[:, column].take(FIRST_TERM + terms)

    def _single_terms(self) -> Formulas:
        operands = [each.operand for each in self.terms]
        places = np.arange(len(operands))
        sorts = np.array([_SORTS.index(each.sort) for each in operands])
        amounts = np.array([each.amount for each in operands]) / np.where(sorts == _PERCENT, 100, 1)
        none = np.full(len(operands), _NONE)
        use = self._own(places, USE)
        return Formulas(amounts, use, sorts, 1 << places, places, places, none, places, places)

    def stepping(self, left: Formulas) -> list[Ints]:
        """The rows that weigh a step from each formula with each part."""
        right = self.parts
        return [
            self._relations[left.last[:, None], right.first],
            _PAIRED + left.sort[:, None] * len(_SORTS) + right.sort,
            _AFTER + left.step[:, None],
            _INNER + right.step[None],
            FIRST_TERM + right.first[None],
            np.full((1, 1), _GOAL),
        ]

    def ending(self, formulas: Formulas, length: int) -> list[Ints]:
        """The rows that weigh ending with each formula."""
        giving = _GIVING + formulas.sort * len(_SORTS) + self._goal
        return [giving, _AFTER + formulas.step, np.full(1, _LENGTH + length)]

    def _extend(self, left: Formulas) -> Formulas:
        right, table = self.parts, self._table[:, :USE]
        again = (left.used[:, None] & right.used != 0)[..., None]
        # A term comes twice only in a ratio with a sum or a difference, as in (a − b) ÷ b.
        ratio = (left.step < _SUMS)[:, None, None] & (right.step == _NONE)[:, None] & _DIVIDING
        use = np.where(again, np.where(ratio, table[AGAIN], -np.inf), right.score[:, None])
        score = sum((table[rows] for rows in self.stepping(left)), use + left.score[:, None, None])
        result = _results(left, right)
        # A constant is only ever a factor. To add one would explain any slip.
        result[:, self._constant[right.first] & (right.step == _NONE), :_SUMS] = 0
        result[self._constant[left.first] & (left.step == _NONE), :, :_SUMS] = 0
        kept = np.flatnonzero((result > 0) & (result < np.inf) & (score > score.max() - 14))
        one, other, step = np.unravel_index(kept, result.shape)
        return Formulas(
            result.ravel()[kept],
            score.ravel()[kept],
            _SORT_AFTER[left.sort[one], right.sort[other], step],
            left.used[one] | right.used[other],
            left.first[one],
            right.last[other],
            step,
            one,
            other,
        )

    def _finish(self, formulas: Formulas, length: int) -> Formulas:
        score = sum(
            (self._table[rows, END] for rows in self.ending(formulas, length)), formulas.score
        )
        result = formulas.result * (100 if self._goal == _PERCENT else 1)
        return formulas._replace(result=result, score=score)

    def _working(self, length: int, formulas: Formulas, place: int) -> Working:
        if not length:
            operand = self.terms[formulas.first[place]].operand
            return Working(operand.amount, operand.formula or "{}", (operand,))
        left, right, step = formulas.left[place], formulas.right[place], formulas.step[place]
        one = self._operand(length - 1, self.beams[length - 1], left)
        other = self._operand(int(right >= len(self.terms)), self.parts, right)
        share = _is_share(_SORTS.index(one.sort), _SORTS.index(other.sort), other.amount)
        pattern = _BY_SHARE.get(step, STEPS[step]) if share else STEPS[step]
        return Working(float(formulas.result[place]), pattern, (one, other))

    def _operand(self, length: int, formulas: Formulas, place: int) -> Operand:
        if not length:
            return self.terms[int(formulas.first[place])].operand
        operand: Operand = self._working(length, formulas, place).as_operand()
        return replace(operand, sort=_SORTS[int(formulas.sort[place])])


def _is_share(left: Ints | int, right: Ints | int, amount: Floats | float) -> NDArray[np.bool_]:
    """Whether the right operand is added as a share of the left, as a tax or "half" is."""
    fraction = (np.equal(right, _FACTOR) & np.less(amount, 1)) | np.equal(right, _PERCENT)
    share: NDArray[np.bool_] = fraction & np.not_equal(left, right)
    return share


def _results(left: Formulas, right: Formulas) -> Floats:
    """Of each step from each formula with each part. What is no real step gives nothing."""
    a, b = left.result[:, None], right.result[None]
    share = _is_share(left.sort[:, None], right.sort[None], b)
    part, ratio = np.where(share, a * b, b), a / b
    uneven = np.abs(ratio - np.rint(ratio)) > 1e-9
    steps = (a + part, a - part, b - a, a * b, np.where(share, a / (1 + b), ratio), b / a)
    results = np.stack([*steps, np.ceil(ratio) * uneven, np.floor(ratio) * uneven], axis=2)
    idle = (results == a[..., None]) | (results < 1e-9)
    return np.where(idle, 0.0, results)


def _sort_after(left: int, right: int, step: int) -> int:
    if step == STEPS.index("{1} ÷ {0}"):
        left, right = right, left
    if "÷" in STEPS[step]:
        return _COUNT if left == right or right == _MONEY or "rounded" in STEPS[step] else left
    if _MONEY in (left, right):
        return _MONEY
    return (
        right if left in (_COUNT, _PERCENT, _FACTOR) and right not in (_PERCENT, _FACTOR) else left
    )


_SORT_AFTER = np.fromfunction(
    np.vectorize(_sort_after), (len(_SORTS), len(_SORTS), len(STEPS)), dtype=int
)


def _best(formulas: Formulas, count: int) -> Formulas:
    """The best few. Of those that reach one result from the same terms, only the best counts."""
    scores = -formulas.score
    places = np.argpartition(scores, min(4 * count, len(scores) - 1))[: 4 * count]
    places = places[np.argsort(scores[places], kind="stable")]
    keys = zip(
        formulas.result[places].round(9).tolist(), formulas.used[places].tolist(), strict=True
    )
    firsts: dict[tuple[float, int], int] = {}
    for key, place in zip(keys, places.tolist(), strict=True):
        firsts.setdefault(key, place)
    return formulas.take(np.array(list(firsts.values())[:count]))


def _relations(terms: Sequence[Term]) -> Ints:
    """For each two terms, a bit for each thing that they have in common."""
    relations = np.zeros((len(terms), len(terms)), np.int64)
    kinds: list[Sequence[Iterable[object]]] = [
        *([[each.place[level]] for each in terms] for level in range(3)),
        [each.topics for each in terms],
        [[each.operand.unit] for each in terms],
        [[*each.operand.per] or [each.operand.unit, *each.topics] for each in terms],
    ]
    for bit, traits in enumerate(kinds):
        holders: dict[object, list[int]] = {}
        for number, own in enumerate(traits):
            for trait in filter(None, own):
                holders.setdefault(trait, []).append(number)
        for numbers in (each for each in holders.values() if len(each) > 1):
            relations[np.ix_(numbers, numbers)] |= 1 << bit
    return relations
