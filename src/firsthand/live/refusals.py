"""What a stopped agent is told, and when telling it stops being worth trying."""

from collections import Counter
from collections.abc import Iterable, Sequence

from firsthand.decision import Decision
from firsthand.events import REFUSAL_PREFIX
from firsthand.findings import Finding
from firsthand.guards.wording import quote, series

MAX_REFUSALS = 3
"""The refusal for one claim that goes to a person."""

_MOST_POINTS = 8


class Refusals:
    """Counts refusals by claim.

    Calls made together count once, because the agent had no chance to heed the first refusal.
    """

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._latest: dict[str, int] = {}
        self.most = 0
        """The most refusals that any one claim has had."""

    def count(self, decision: Decision, *, number: int, now: int) -> int:
        """Note the refusal of call `number`, with `now` calls made, and return its count."""
        halted = [each.claim.value for each in decision.halting()]
        claims = halted or [decision.action.name]
        for claim in claims:
            if number > self._latest.get(claim, 0):
                self._counts[claim] += 1
                self._latest[claim] = now
        count = max(self._counts[claim] for claim in claims)
        self.most = max(self.most, count)
        return count


def refusal(decision: Decision, count: int) -> str:
    """Which values stopped a call, why, and how to check them."""
    if count >= MAX_REFUSALS:
        advice = "It has been refused again and again, so it now needs a source or a person."
    elif decision.claims:
        advice = "Then call it again with what you found. Repeating a value does not check it."
    else:
        advice = "The fault is not yours. Tell the user."
    return _stopped(decision, advice)


def declined(decision: Decision, reason: object = None) -> str:
    """The refusal of a call that a person would not let run."""
    why = f" The reason given: {reason}" if reason else ""
    return _stopped(
        decision, f"A person was asked, and said no. Do not call it this way again.{why}"
    )


def objections(decision: Decision) -> list[tuple[str, str]]:
    """For each claim that halts, the first of its reasons and how to check it."""
    points = [(" ".join(each.reasons[:1]), " ".join(each.remedies)) for each in decision.halting()]
    return points or [(reason, "") for reason in decision.reasons]


def _stopped(decision: Decision, advice: str) -> str:
    opening = f"{REFUSAL_PREFIX} call: {decision.action.name} did not run."
    points = (" ".join(point).rstrip() for point in objections(decision))
    return "\n".join((opening, *_listed(points), advice))


def feedback(points: Sequence[str]) -> str:
    """Why an answer goes back to its model."""
    return "\n".join(
        (
            f"{REFUSAL_PREFIX} answer before the user got it.",
            *_listed(points),
            "Check each point with your tools, or leave it out, or say that you do not know. "
            "Then give your whole answer again.",
        )
    )


def disclosed(text: str, points: Sequence[str]) -> str:
    """An answer, followed by what in it nobody saw."""
    return "\n".join((text, "", "Not verified:", *_listed(points)))


def point_of(finding: Finding) -> str:
    """A finding's values, and what is wrong with them."""
    parts = dict.fromkeys(finding.values or (finding.text,))
    values = series([quote(part) for part in parts if sum(part in each for each in parts) == 1])
    return f"{values}: {finding.reason}"


def _listed(points: Iterable[str]) -> list[str]:
    lines = [f"- {point}" for point in dict.fromkeys(points)]
    if len(lines) > _MOST_POINTS:
        lines[_MOST_POINTS:] = [f"- and {len(lines) - _MOST_POINTS} more"]
    return lines
