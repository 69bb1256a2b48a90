"""The steps that a formula may take, each from many formulas at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from firsthand.provenance.examine.workings.amounts import Sort

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

STEPS = (
    *("{} + {}", "{} − {}", "{1} − {0}", "{} × {}", "{} ÷ {}", "{1} ÷ {0}"),
    *("{} ÷ {}, rounded up", "{} ÷ {}, rounded down"),
)
SUMS = 3
"""So many of the first steps add or subtract."""
NO_STEP = len(STEPS)
"""In the place of a step, where none was taken."""

SORTS = tuple(Sort)
_MONEY, _COUNT, PERCENT, _FACTOR = (
    SORTS.index(each) for each in (Sort.MONEY, Sort.COUNT, Sort.PERCENT, Sort.FACTOR)
)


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
        return Formulas._make([column[places] for column in self])


class Extensions(NamedTuple):
    """Formulas that are one step longer than others.

    There are thousands, so the columns that no score needs are filled in only for those taken.
    """

    result: Floats
    score: Floats
    sort: Ints
    step: Ints
    pair: Ints
    """The step's two operands, by their place among all pairs of a shorter formula and a part."""
    shorter: Formulas
    parts: Formulas

    def take(self, places: Ints) -> Formulas:
        """Those at the places."""
        one, other = np.divmod(self.pair[places], len(self.parts.score))
        return Formulas(
            self.result[places],
            self.score[places],
            self.sort[places],
            self.shorter.used[one] | self.parts.used[other],
            self.shorter.first[one],
            self.parts.last[other],
            self.step[places],
            one,
            other,
        )


def extend(left: Formulas, right: Formulas, score: Floats, allowed: Bools) -> Extensions:
    """Each real step that is allowed. Both arrays are by step, shorter formula and part."""
    result, a = _results(left, right), left.result[:, None]
    allowed = allowed & (result >= 1e-9) & (result < np.inf) & (result != a)
    kept = allowed.transpose(1, 2, 0).ravel().nonzero()[0]
    pair = kept // len(STEPS)
    step = kept - pair * len(STEPS)
    places = step * score[0].size + pair
    sort = _SORT_AFTER.take(left.sort, axis=0).take(right.sort, axis=1).take(kept)
    return Extensions(result.take(places), score.take(places), sort, step, pair, left, right)


def is_share(left: Ints | int, right: Ints | int, amount: Floats | float) -> Bools:
    """Whether the right operand is added as a share of the left, as a tax or "half" is."""
    fraction = (np.equal(right, _FACTOR) & np.less(amount, 1)) | np.equal(right, PERCENT)
    share: Bools = fraction & np.not_equal(left, right)
    return share


def _results(left: Formulas, right: Formulas) -> Floats:
    """Of each step from each formula with each part. What needs no rounding gives nothing."""
    a, b = left.result[:, None], right.result
    share = is_share(left.sort[:, None], right.sort, b)
    product, ratio = a * b, a / b
    part = np.where(share, product, b)
    uneven = np.abs(ratio - np.rint(ratio)) > 1e-9
    steps = (a + part, a - part, b - a, product, a / np.where(share, 1 + b, b), b / a)
    return np.array([*steps, np.ceil(ratio) * uneven, np.floor(ratio) * uneven])


def _sort_after(left: int, right: int, step: int) -> int:
    if step == STEPS.index("{1} ÷ {0}"):
        left, right = right, left
    if "÷" in STEPS[step]:
        return _COUNT if left == right or right == _MONEY or "rounded" in STEPS[step] else left
    if _MONEY in (left, right):
        return _MONEY
    return right if left in (_COUNT, PERCENT, _FACTOR) and right not in (PERCENT, _FACTOR) else left


_SORT_AFTER = np.fromfunction(
    np.vectorize(_sort_after), (len(SORTS), len(SORTS), len(STEPS)), dtype=int
)
