"""Turns the model's odds into probabilities that hold on real data.

An error that most sources share looks like the truth, so any model fitted to agreement is too
sure. How much too sure follows from what can be seen. A logistic regression on these signs,
fitted by `training/weigh.py`, corrects for it:

| Sign | Meaning |
|---|---|
| odds | The model's log-odds for the value, fading as herding grows |
| vote | The log-odds of the value's share of the weighted vote |
| voices | The logarithm of the independent voices on the item |
| herding | How correlated the visible errors of all sources are, from 0 to 1 |
| chance | How often a blind guess is right |
"""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from firsthand.consensus import doubt
from firsthand.consensus.table import panels
from firsthand.consensus.table.answers import Answers
from firsthand.consensus.table.arrays import Flags, Floats, Ints
from firsthand.consensus.table.learning import Model

WEIGHTS = {
    "constant": 0.203,
    "odds": 0.297,
    "vote": 0.669,
    "voices": 0.288,
    "herding": -1.626,
    "chance": -1.133,
}

_HALF_HERDING = 0.05
"""The background correlation at which the model's own odds count half."""
_ODDS_CAP = 10.0
"""The model's log-odds count for less and less as they near this."""
_MAX_LOG_ODDS = 30.0
_SHIFT_VARIANCE = 0.5
"""How far, before any known answer is seen, a table's log-odds are expected to be off."""


class Reading(Struct, frozen=True, kw_only=True):
    """What the model makes of some items, without looking at their known answers."""

    blocks: Sequence[panels.Block]
    beliefs: Floats
    best: Ints
    """Each item's likeliest option."""
    shares: Floats
    """The part of one voice that each row is."""
    ceiling: Floats
    """By item, the probability if sources are as independent as they look."""
    signs: Floats
    """By item, the value of each sign in `WEIGHTS`."""


def read(answers: Answers, model: Model) -> Reading:
    """Apply the model to some items."""
    blocks = list(panels.blocks(answers, model.panels))
    worth = model.dependence.worth(answers, blocks, model.strengths)
    shares = model.dependence.blocs().shares(blocks, answers.part)
    beliefs = answers.beliefs(model.habits.scores(answers, model.gain * worth))
    best = answers.best(beliefs)

    ballots = worth * (model.agreement - answers.chance).clip(0.02)[answers.source]
    voices = answers.by_item(shares)
    backing = answers.by_option(ballots)[best] / answers.by_item(ballots)
    vote = logit((backing * voices + 0.5) / (voices + 1))
    herding = model.dependence.background / (model.dependence.background + _HALF_HERDING)
    own = logit(beliefs[best])
    odds = (1 - herding) * _ODDS_CAP * np.tanh(own / _ODDS_CAP)
    signs = (1.0, odds, vote, np.log(voices.clip(1)), herding, answers.chance)
    return Reading(
        blocks=blocks,
        beliefs=beliefs,
        best=best,
        shares=shares,
        ceiling=doubt.logistic((1 - herding) ** 2 * own),
        signs=np.column_stack(np.broadcast_arrays(*signs)),
    )


def log_odds(reading: Reading) -> Floats:
    """For each item, the log-odds that its likeliest option is right."""
    return np.asarray(reading.signs @ list(WEIGHTS.values()))


def shift(predicted: Floats, right: Flags) -> float:
    """What to add to all log-odds, given how those predicted for known answers turned out."""
    low, high = -_MAX_LOG_ODDS, _MAX_LOG_ODDS
    while high - low > 1e-6:
        middle = (low + high) / 2
        slope = (right - doubt.logistic(predicted + middle)).sum() - middle / _SHIFT_VARIANCE
        low, high = (middle, high) if slope > 0 else (low, middle)
    return low


def logit(probability: Floats) -> Floats:
    """The log-odds of a probability, kept finite."""
    least = np.exp(-_MAX_LOG_ODDS)
    return np.asarray(np.log((probability + least) / (1 - probability + least)))
