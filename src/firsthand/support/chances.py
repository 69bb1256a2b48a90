"""What to make of sentences' probabilities."""

from collections.abc import Iterable
from math import prod

THRESHOLD = 0.22
"""The probability from which a sentence is a finding. It gave the best F1 in cross-validation."""

DOUBTFUL = (0.1, 0.75)
"""The probabilities between which a second opinion could change the outcome."""

_SUREST = 0.9
"""No judge is believed more than this, whatever it says of itself."""


def risk(probabilities: Iterable[float]) -> float:
    """The probability that at least one of a message's sentences is unsupported."""
    return 1 - prod(1 - probability for probability in probabilities)


def revise(probability: float, judged: float) -> float:
    """A sentence's probability once a judge has given its own, taken as a likelihood ratio."""
    judged = min(max(judged, 1 - _SUREST), _SUREST)
    return probability * judged / (probability * judged + (1 - probability) * (1 - judged))
