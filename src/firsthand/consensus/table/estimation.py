"""Judges every item and source: learns from a sample, then goes through the table in batches."""

from collections.abc import Callable

import numpy as np
from msgspec import Struct

from firsthand.consensus import doubt
from firsthand.consensus.table import calibration, copying
from firsthand.consensus.table.answers import UNKNOWN, Answers, Table
from firsthand.consensus.table.arrays import Floats, Ints, batches
from firsthand.consensus.table.calibration import Reading
from firsthand.consensus.table.kinship import Kinship
from firsthand.consensus.table.learning import ROUNDS, Model, learn, truths

Progress = Callable[[str, int, int | None], None]
"""Is told the stage of the work, how much of it is done, and of how much if that is known."""

_BATCH_CELLS = 2**20


class Estimate(Struct, frozen=True, kw_only=True):
    """What a table's answers show."""

    value: Ints
    """For each item, as are the next four."""
    probability: Floats
    low: Floats
    high: Floats
    voices: Floats
    """The effective number of independent sources that gave the value."""
    answered: Floats
    """For each source, as are the next three."""
    tested: Floats
    """How many of its answers, in the sample, met a known answer or another voice."""
    credibility: Floats
    share: Floats
    """The part of one voice that it is, on average."""
    ties: tuple[copying.Tie, ...]
    background: float
    """The correlation of errors among all sources."""


def no_progress(stage: str, done: int, total: int | None) -> None:
    """Tell nobody."""


def estimate(
    table: Table, kinship: Kinship | None = None, progress: Progress = no_progress
) -> Estimate:
    """Find each item's likeliest value, and how far each source is to be believed."""
    kinship = kinship or Kinship()
    sample = table.answers(table.sample())
    model = learn(sample, kinship, lambda done: progress("Comparing sources", done, ROUNDS))
    reading = calibration.read(sample, model)
    known = sample.known != UNKNOWN
    shift = calibration.shift(
        calibration.log_odds(reading)[known], (reading.best == sample.known)[known]
    )
    ties = tuple(copying.ties(sample, model, reading, kinship))

    items = len(table.known)
    value, figures = np.empty(items, np.int64), np.empty((4, items))
    answered, hits, shares = totals = np.zeros((3, table.sources))
    for batch in batches(np.diff(table.edges) + table.classes, _BATCH_CELLS):
        progress("Weighing items", int(batch[0]), items)
        answers = table.answers(batch)
        reading = calibration.read(answers, model)
        truth = truths(answers, reading.beliefs)
        value[batch] = answers.option_value[truth]
        figures[:, batch] = _judge(answers, model, reading, truth, shift)
        right = _chances_of_rows(answers, reading, truth, figures[0, batch])
        totals += [answers.by_source(each) for each in (answers.part, right, reading.shares)]

    probability, low, high, voices = figures
    return Estimate(
        value=value,
        probability=probability,
        low=low,
        high=high,
        voices=voices,
        answered=answered,
        tested=model.tested,
        credibility=doubt.credibility(hits, answered - hits),
        share=shares / answered,
        ties=ties,
        background=model.dependence.background,
    )


def _judge(answers: Answers, model: Model, reading: Reading, truth: Ints, shift: float) -> Floats:
    """By item: the probability, its two bounds, and the independent voices behind the value."""
    backers = answers.part * (answers.option == truth[answers.item])
    voices = answers.by_item(model.dependence.shares(reading.blocks, backers))
    log_odds = calibration.log_odds(reading) + shift
    variance = _variance(answers, model, reading)
    probability, low, high = doubt.interval(log_odds, variance, voices.clip(1))
    bounds = probability, low, np.maximum(high, reading.ceiling)
    return np.vstack((np.where(answers.known == UNKNOWN, bounds, 1.0), voices))


def _variance(answers: Answers, model: Model, reading: Reading) -> Floats:
    """Doubt about credibility: each voice's own, which averages out, and the whole crowd's."""
    own = doubt.credibility_doubt(
        model.agreement * model.tested, (1 - model.agreement) * model.tested
    )
    history = float(model.tested.max())
    crowd = doubt.credibility_doubt(model.consensus * history, (1 - model.consensus) * history)
    voices = answers.by_item(reading.shares)
    return answers.by_item(reading.shares * own[answers.source]) / voices**2 + crowd


def _chances_of_rows(
    answers: Answers, reading: Reading, truth: Ints, probability: Floats
) -> Floats:
    """How likely each row is to be right. Rival values split what the likeliest leaves."""
    # The model is as much too sure among the rivals as it is of the likeliest, so even them out.
    rivals = reading.beliefs**0.25 + 1e-9
    rivals[truth] = 0
    rest = (1 - probability) / np.add.reduceat(rivals, answers.edges[:-1])
    chances = rivals * rest[answers.option_item]
    chances[truth] = probability
    return chances[answers.option] * answers.part
