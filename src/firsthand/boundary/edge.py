"""How far a question lies from the edge of what a model knows, in time."""

from datetime import date
from typing import Literal, NamedTuple

from firsthand.boundary.fitted import logistic
from firsthand.boundary.period import Period
from firsthand.guards import Coverage

Pace = Literal["days", "months", "years", "lasting"]
"""How soon an answer goes stale."""

THIN_DAYS = 183
"""The web takes time to write about events, so this long before a cutoff is thinly covered."""

RECENT_DAYS = 3 * 365
"""Without a cutoff, anything this recent is near the edge."""

_HALF_LIFE_DAYS: dict[Pace, int] = {"days": 2, "months": 180, "years": 730, "lasting": 3650}
_UNKNOWN_AGE_DAYS = 365
_SLOPE_DAYS = 75


class Timing(NamedTuple):
    """Where a period lies against a model's time range."""

    confidence: float = 1.0
    """From 1, well inside it, down to 0."""
    outside: bool = False
    """The model has seen nothing of it."""
    why: str = ""
    """What puts it at or past the edge; empty well inside."""


def timing(period: Period, coverage: Coverage, today: date) -> Timing:
    """Hold a period against the coverage. Confidence is a logistic curve of the days between."""
    about = f"it is about {period.text}"
    middle = (period.start.toordinal() + period.end.toordinal()) / 2
    if (since := coverage.since) and period.end < since:
        confidence = logistic((middle - since.toordinal()) / _SLOPE_DAYS)
        return Timing(confidence, True, f"{about}, before the model's data begins in {since:%B %Y}")
    if not (cutoff := coverage.cutoff):
        confidence = logistic(3 * (today.toordinal() - middle) / RECENT_DAYS - 1.5)
        recent = (today - period.end).days < RECENT_DAYS
        return Timing(confidence, False, f"{about}, and the model's cutoff is unknown" * recent)

    confidence = logistic((cutoff.toordinal() - middle) / _SLOPE_DAYS - 0.5)
    if period.start > cutoff:
        return Timing(confidence, True, f"{about}, after the model's cutoff of {cutoff:%B %Y}")
    if period.end > cutoff:
        why = f"{about}, which runs past the model's cutoff of {cutoff:%B %Y}"
        return Timing(confidence, False, why)
    why = f"{about}, in the thinly covered months before the model's cutoff of {cutoff:%B %Y}"
    return Timing(confidence, False, why * ((cutoff - period.end).days < THIN_DAYS))


def still_holds(pace: Pace, cutoff: date | None, today: date) -> float:
    """The probability that a changing answer is today what it was when the model learned it."""
    age = max((today - cutoff).days, 0) if cutoff else _UNKNOWN_AGE_DAYS
    return float(0.5 ** ((age + THIN_DAYS / 2) / _HALF_LIFE_DAYS[pace]))
