"""How likely each formula over the terms in view is to be the one that an agent had in mind.

A formula starts from a term and takes up to four steps, each with another term or with a formula of
one step. Its score is a sum of fitted weights, for the terms that it uses and for how each step
suits its operands. A beam keeps the best, and their scores give a probability for every result.
`training/formulas.py` fits the weights.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import chain, product, repeat

import numpy as np
from msgspec.structs import replace

from firsthand.provenance.examine.workings.amounts import Operand, Sort, Working
from firsthand.provenance.examine.workings.steps import (
    NO_STEP,
    PERCENT,
    SORTS,
    STEPS,
    SUMS,
    Extensions,
    Floats,
    Formulas,
    Ints,
    extend,
    is_share,
)
from firsthand.provenance.examine.workings.terms import Term

_DIVIDING = (STEPS.index("{} ÷ {}"), STEPS.index("{1} ÷ {0}"))
_BY_SHARE = {0: "{} plus {}", 1: "{} less {}", 4: "{} before {} is added"}
USE, START, END = range(len(STEPS), len(STEPS) + 3)
"""A sign has a weight for each step, and one for each of these."""
COLUMNS = END + 1

_RELATIONS = ("source", "record", "column", "topic", "unit", "per")
_MOST_TERMS = 32
_MOST_PAIRS = 16
_BEAM = 48
_LONGEST = 4


def _fixed_rows() -> Iterator[list[str]]:
    """The signs that are the same in every search, in the order of the offsets below."""
    for shared in range(2 ** len(_RELATIONS)):
        yield [f"same {name}" for bit, name in enumerate(_RELATIONS) if shared >> bit & 1]
    yield from ([f"{one.name} with {other.name}"] for one, other in product(SORTS, SORTS))
    yield from ([f"{one.name} for {other.name}"] for one, other in product(SORTS, SORTS))
    for name, count in (("after step", NO_STEP + 1), ("inner step", NO_STEP + 1), ("length", 5)):
        yield from ([f"{name} {number}"] for number in range(count))
    yield ["used again"]


FIXED = list(_fixed_rows())
_PAIRED = 2 ** len(_RELATIONS)
_GIVING = _PAIRED + len(SORTS) ** 2
_AFTER = _GIVING + len(SORTS) ** 2
_INNER = _AFTER + NO_STEP + 1
_LENGTH = _INNER + NO_STEP + 1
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
        numbers = [[0, *sorted(map(self.numbers.get, set(row), repeat(0)))] for row in rows]
        starts = np.cumsum([0, *map(len, numbers[:-1])])
        weights = self.matrix.take(np.fromiter(chain.from_iterable(numbers), int), axis=0)
        return np.add.reduceat(weights, starts)


@cache
def shipped() -> Weights:
    """The packaged weights."""
    return Weights(json.loads(files(__package__).joinpath("formulas.json").read_text()))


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
        self._table = np.vstack([weights.fixed, own[0], own[1:][kept]]).T.copy()
        """By column, then by row."""
        self._goal = SORTS.index(sort)
        self._relations = _relations(self.terms)
        self._constant = np.array([each.constant for each in self.terms])
        self.parts = self._single_terms()
        """What a step may take as its right operand."""
        places = np.arange(len(self.terms))
        self.beams = [self.parts._replace(score=self.parts.score + self._own(places, START))]
        """For each length but the longest, the formulas that may take another step."""
        self.finished = [self._finish(self.beams[0], 0)]
        """For each length, the formulas with their full scores."""
        for length in range(1, _LONGEST + 1):
            if not (longer := self._extend(self.beams[-1])).score.size:
                break
            self.finished.append(self._finish(longer, length))
            if length < _LONGEST:
                self.beams.append(_best(longer, _BEAM))
            if length == 1:
                pairs = self.beams[1].take(np.arange(min(_MOST_PAIRS, len(self.beams[1].score))))
                both = zip(self.parts, pairs, strict=True)
                self.parts = Formulas._make(np.concatenate(each) for each in both)
        self._results = np.concatenate([each.result for each in self.finished])
        self._scores = scores = np.concatenate([each.score for each in self.finished])
        best = scores.max()
        self.whole = float(best + np.log(np.exp(scores.compress(scores > best - 12) - best).sum()))

    def chance(self, amount: float, slack: float) -> float:
        """The probability of a result."""
        scores = self._scores.compress(np.abs(self._results - amount) <= slack)
        return float(np.exp(scores - self.whole).sum())

    def likeliest(self, amount: float, slack: float) -> Working | None:
        """The likeliest formula that gives a result."""
        best = None
        for length, formulas in enumerate(self.finished):
            places = np.flatnonzero(np.abs(formulas.result - amount) <= slack)
            if places.size:
                scores = formulas.score[places]
                best = max(best or (-np.inf, 0, 0), (scores.max(), length, places[scores.argmax()]))
        return best and self._working(best[1], self.finished[best[1]].take(np.array(best[2:])), 0)

    def near(self, low: float, high: float, step: float, slack: float) -> tuple[Floats, Floats]:
        """The multiples of a step in a range that formulas give, and the probability of each."""
        within = np.flatnonzero((low <= self._results) & (self._results <= high))
        results = self._results[within]
        steps = np.rint(results / step)
        kept = np.abs(results - steps * step) <= slack
        found, places = np.unique(steps[kept], return_inverse=True)
        chances = np.exp(self._scores[within[kept]] - self.whole)
        return found * step, np.bincount(places, chances).astype(float)

    def _own(self, terms: Ints, column: int) -> Floats:
        weights: Floats = self._table[column]
        return weights[FIRST_TERM + terms]

    def _single_terms(self) -> Formulas:
        operands = [each.operand for each in self.terms]
        places = np.arange(len(operands))
        sorts = np.array([SORTS.index(each.sort) for each in operands])
        amounts = np.array([each.amount for each in operands]) / np.where(sorts == PERCENT, 100, 1)
        none = np.full(len(operands), NO_STEP)
        use = self._own(places, USE)
        return Formulas(amounts, use, sorts, 1 << places, places, places, none, places, places)

    def stepping(self, left: Formulas) -> list[Ints]:
        """The rows that weigh a step from each formula with each part."""
        right = self.parts
        return [
            self._relations[left.last[:, None], right.first],
            _PAIRED + left.sort[:, None] * len(SORTS) + right.sort,
            _AFTER + left.step[:, None],
            _INNER + right.step[None],
            FIRST_TERM + right.first[None],
            np.full((1, 1), _GOAL),
        ]

    def ending(self, formulas: Formulas | Extensions, length: int) -> list[Ints]:
        """The rows that weigh ending with each formula."""
        giving = _GIVING + formulas.sort * len(SORTS) + self._goal
        return [giving, _AFTER + formulas.step, np.full(1, _LENGTH + length)]

    def _extend(self, left: Formulas) -> Extensions:
        right, table = self.parts, self._table[:USE]
        single, before = right.step == NO_STEP, left.score[:, None]
        again = left.used[:, None] & right.used != 0
        score = np.empty((len(STEPS), *again.shape))
        score[:] = np.where(again, -np.inf, right.score + before)
        # A term comes twice only in a ratio with a sum or a difference, as in (a − b) ÷ b.
        ratio = again & (left.step < SUMS)[:, None] & single
        for step in _DIVIDING:
            np.copyto(score[step], table[step, AGAIN] + before, where=ratio)
        for rows in self.stepping(left):
            score += table.take(rows, axis=1)
        allowed = score > score.max() - 14
        # A constant is only ever a factor. To add one would explain any slip.
        constant = self._constant[left.first] & (left.step == NO_STEP)
        allowed[:SUMS] &= ~(constant[:, None] | (self._constant[right.first] & single))
        return extend(left, right, score, allowed)

    def _finish(self, formulas: Formulas | Extensions, length: int) -> Formulas | Extensions:
        score = sum(map(self._table[END].take, self.ending(formulas, length)), formulas.score)
        result = formulas.result * 100 if self._goal == PERCENT else formulas.result
        return formulas._replace(result=result, score=score)

    def _working(self, length: int, formulas: Formulas, place: int) -> Working:
        if not length:
            operand = self.terms[formulas.first[place]].operand
            return Working(operand.amount, "{}", (operand,))
        left, right, step = formulas.left[place], formulas.right[place], formulas.step[place]
        one = self._operand(length - 1, self.beams[length - 1], left)
        other = self._operand(int(right >= len(self.terms)), self.parts, right)
        share = is_share(SORTS.index(one.sort), SORTS.index(other.sort), other.amount)
        pattern = _BY_SHARE.get(step, STEPS[step]) if share else STEPS[step]
        return Working(float(formulas.result[place]), pattern, (one, other))

    def _operand(self, length: int, formulas: Formulas, place: int) -> Operand:
        if not length:
            return self.terms[int(formulas.first[place])].operand
        operand: Operand = self._working(length, formulas, place).as_operand()
        return replace(operand, sort=SORTS[int(formulas.sort[place])])


def _best(formulas: Extensions, count: int) -> Formulas:
    """The best few. Of those that reach one result from the same terms, only the best counts."""
    scores = -formulas.score
    places = scores.argpartition(min(4 * count, len(scores) - 1))[: 4 * count]
    ranked = formulas.take(places[scores[places].argsort(kind="stable")])
    keys = zip(ranked.result.round(9).tolist(), ranked.used.tolist(), strict=True)
    firsts: dict[tuple[float, int], int] = {}
    for place, key in enumerate(keys):
        firsts.setdefault(key, place)
        if len(firsts) == count:
            break
    return ranked.take(np.array(list(firsts.values())))


def _relations(terms: Sequence[Term]) -> Ints:
    """For each two terms, a bit for each thing that they have in common."""
    kinds: list[Sequence[Iterable[object]]] = [
        *([[each.place[level]] for each in terms] for level in range(3)),
        [each.topics for each in terms],
        [[each.operand.unit] for each in terms],
        [[*each.operand.per] or [each.operand.unit, *each.topics] for each in terms],
    ]
    groups: list[tuple[int, list[int]]] = []
    for bit, traits in enumerate(kinds):
        holders: defaultdict[object, list[int]] = defaultdict(list)
        for number, own in enumerate(traits):
            for trait in filter(None, own):
                holders[trait].append(number)
        groups += [(bit, numbers) for numbers in holders.values() if len(numbers) > 1]
    members = np.zeros((len(groups), len(terms)), np.uint8)
    for row, (bit, numbers) in zip(members, groups, strict=True):
        row.put(numbers, 1 << bit)
    relations: Ints = np.bitwise_or.reduce(members[:, None] & members[..., None]).astype(int)
    return relations
