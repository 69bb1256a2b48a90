"""Phrases that several guards' reasons and remedies share."""

from collections.abc import Sequence

from firsthand.guards.facts import ClaimFacts

_LONGEST_QUOTE = 80
_MOST_NAMES = 4


def quote(text: str) -> str:
    """A value in quotation marks, on one line and cut short if it is long."""
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= _LONGEST_QUOTE else f'"{line[: _LONGEST_QUOTE - 1]}…"'


def series(names: Sequence[str]) -> str:
    """Names as a phrase: "a, b and c"."""
    if len(names) > _MOST_NAMES:
        names = [*names[: _MOST_NAMES - 1], f"{len(names) - _MOST_NAMES + 1} others"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def backing(claim: ClaimFacts) -> str:
    """Why a checked claim counts as checked."""
    if verifier := claim.confirmed_by.strip():
        return f"{verifier} confirmed {quote(claim.value)}."
    source = claim.primary.source if claim.primary else "a primary source"
    return f"{quote(claim.value)} is {claim.standing} from {source}."


def how_to_check(claim: ClaimFacts) -> str:
    """The remedy for a claim that is not checked."""
    if claim.checkable:
        return f"Check {quote(claim.value)} with {claim.checkable_by.strip()}."
    return f"Look up {quote(claim.value)}, or ask the user."
