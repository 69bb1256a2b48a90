"""How each source answers, given the truth.

Fixed classes get Dawid and Skene's confusion matrices, each drawn toward the crowd's own matrix
at that source's level of skill. Open values get one rate of knowing, and a guess otherwise.
"""

from typing import Self

import numpy as np
from msgspec import Struct

from firsthand.consensus import doubt
from firsthand.consensus.table.answers import Answers
from firsthand.consensus.table.arrays import Floats, Ints, sum_by

_SLIP = 0.01
"""Even a faultless source is taken to answer at random this often, so none has a veto."""
_PRIOR_PER_CLASS = 1.5
"""How many answers, for each cell of a confusion matrix, the crowd's pattern counts as."""
_EVEN_PRIOR = 10.0
"""How many answers, for each cell, errors spread evenly count as in the crowd's pattern."""
_LEAST_SKILL = 0.01
_PRIOR_COINCIDENCES = 5.0
_MAX_SPREAD = 10.0


class Lesson(Struct, frozen=True, kw_only=True):
    """What habits are fitted to."""

    answers: Answers
    beliefs: Floats
    """Each option's probability of being the truth."""
    weight: Floats
    """How much each row teaches about its source."""
    typicality: Floats
    """How much each source teaches about the crowd. A bloc's members share one part."""

    def rates(self, hits: Floats, tries: Floats) -> tuple[Floats, float]:
        """Each source's rate of success, drawn toward the crowd's, and the crowd's rate."""
        seen = float(np.clip((hits @ self.typicality) / (tries @ self.typicality), 0, 1))
        # Sources that answer the same item are no new evidence of how hard items are.
        items = self.answers.items
        crowd = doubt.credibility(seen * items, (1 - seen) * items)
        return doubt.credibility(hits, tries - hits, crowd), crowd


class Confusions(Struct, frozen=True):
    """Habits over fixed classes."""

    says: Floats
    """By truth, source and answer: the chance of that answer."""
    prevalence: Floats
    """How often each class is the truth."""

    @classmethod
    def fit(cls, lesson: Lesson) -> Self:
        """The habits that best explain the answers."""
        answers, classes = lesson.answers, lesson.answers.classes
        truths = np.ascontiguousarray(lesson.beliefs.reshape(-1, classes).T)
        cell = answers.source * classes + answers.value
        size = answers.sources * classes
        tallies = [sum_by(cell, each.take(answers.item) * lesson.weight, size) for each in truths]
        counts = np.reshape(tallies, (classes, answers.sources, classes))
        right = np.eye(classes)[:, None, :]
        rates, crowd = lesson.rates(np.einsum("tst->s", counts), counts.sum(axis=(0, 2)))
        skill = rates / (1 - rates) * (1 - crowd) / crowd
        even = right * crowd + (1 - right) * (1 - crowd) / (classes - 1)
        pattern = (lesson.typicality @ counts)[:, None, :] + _EVEN_PRIOR * classes * even
        prior = _normalised(pattern * (1 + right * (skill[:, None] - 1)))
        says = _normalised(counts + _PRIOR_PER_CLASS * classes * prior)
        return cls(says * (1 - _SLIP) + _SLIP / classes, _normalised(truths.sum(axis=1) + 1))

    def scores(self, answers: Answers, worth: Floats) -> Floats:
        """Each option's log-odds, when each row counts for so much."""
        cell = answers.source * answers.classes + answers.value
        evidence = [answers.by_item(says.take(cell) * worth) for says in np.log(self.says)]
        return np.ravel(np.transpose(evidence) + np.log(self.prevalence))

    def chances(self, answers: Answers, options: Ints, truths: Ints, sources: Ints) -> Floats:
        """By option and source: the chance of choosing it, if the matching truth holds."""
        says = self.says[:, sources].transpose(0, 2, 1)
        return says[answers.option_value[truths], answers.option_value[options]]

    def expected_votes(self, answers: Answers, worth: Floats) -> tuple[Floats, Floats]:
        """Were each option the truth: the mean and variance of independent votes for it."""
        rights = [right[answers.source] for right in np.einsum("tst->ts", self.says)]
        mean = [answers.by_item(worth * right) for right in rights]
        variance = [answers.by_item(worth * right * (1 - right)) for right in rights]
        return np.ravel(mean, "F"), np.ravel(variance, "F")

    def strengths(self, _answers: Answers) -> Floats:
        """The log-odds that a typical answer from each source adds to the class that it names."""
        logs = np.log(self.says)
        named = np.einsum("tst->st", logs)
        others = (logs.sum(axis=0) - named) / (len(logs) - 1)
        usage = np.einsum("t,tsa->sa", self.prevalence, self.says)
        return np.asarray(((named - others) * usage).sum(axis=1))


class Skills(Struct, frozen=True):
    """Habits over open values. A source either knows the truth or guesses."""

    knows: Floats
    """How often each source knows the truth."""
    spread: float
    """How many values a guess ranges over, for each that the item is seen to have."""

    @classmethod
    def fit(cls, lesson: Lesson) -> Self:
        """The habits that best explain the answers."""
        answers, weight, spread = lesson.answers, lesson.weight, _spread(lesson)
        hits = answers.by_source(lesson.beliefs[answers.option] * weight)
        tries = answers.by_source(weight)
        rates, _ = lesson.rates(hits, tries)
        luck = answers.by_source(weight / answers.widths[answers.item]) / (spread * tries)
        return cls(np.clip((rates - luck) / (1 - luck), _LEAST_SKILL, 1 - 2 * _SLIP), spread)

    def scores(self, answers: Answers, worth: Floats) -> Floats:
        """Each option's log-odds, when each row counts for so much."""
        scores = answers.by_option(worth * self._evidence(answers))
        # An item's last option stands for every value that nobody gave.
        scores[answers.edges[1:] - 1] = np.log1p(answers.widths * (self.spread - 1))
        return scores

    def chances(self, answers: Answers, options: Ints, truths: Ints, sources: Ints) -> Floats:
        """By option and source: the chance of choosing it, if the matching truth holds."""
        knows, luck = self.knows[sources], self._luck(answers, answers.option_item[options])
        return np.asarray(np.outer(luck, 1 - knows) + np.outer(options == truths, knows))

    def expected_votes(self, answers: Answers, worth: Floats) -> tuple[Floats, Floats]:
        """Were each option the truth: the mean and variance of independent votes for it."""
        knows = self.knows[answers.source]
        right = knows + (1 - knows) * self._luck(answers, answers.item)
        mean = answers.by_item(worth * right)
        variance = answers.by_item(worth * right * (1 - right))
        return mean[answers.option_item], variance[answers.option_item]

    def strengths(self, answers: Answers) -> Floats:
        """The log-odds that a typical answer from each source adds to the value that it names."""
        evidence = answers.by_source(self._evidence(answers) * answers.part)
        return evidence / answers.by_source(answers.part)

    def _evidence(self, answers: Answers) -> Floats:
        odds = self.knows / (1 - self.knows)
        return np.asarray(np.log1p(odds[answers.source] / self._luck(answers, answers.item)))

    def _luck(self, answers: Answers, items: Ints) -> Floats:
        """The chance that a guess lands on a given value."""
        return 1 / (self.spread * (answers.edges[items + 1] - answers.edges[items]))


Habits = Confusions | Skills


def fit(lesson: Lesson) -> Habits:
    """Habits of the kind that suits the answers."""
    return Confusions.fit(lesson) if lesson.answers.classes else Skills.fit(lesson)


def _spread(lesson: Lesson) -> float:
    """How much more rarely wrong voices coincide than if they chose among the values seen."""
    answers = lesson.answers
    voices = answers.by_option(lesson.typicality[answers.source] * answers.part)
    truth = answers.best(lesson.beliefs)
    voices[truth] = 0
    wrong = sum_by(answers.option_item, voices, answers.items)
    coincided = voices @ (voices - 1).clip(0)
    expected = wrong @ ((wrong - 1).clip(0) / (answers.widths - 1))
    return float(
        np.clip(
            (expected + _PRIOR_COINCIDENCES) / (coincided + _PRIOR_COINCIDENCES), 1, _MAX_SPREAD
        )
    )


def _normalised(counts: Floats) -> Floats:
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True))
