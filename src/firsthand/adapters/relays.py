"""Follows an answer that the application's code pastes into another agent's conversation.

There it would pass for the user's words or a tool's, and an invention would gain a source. So the
process remembers its latest answers that hold an unchecked value. One counts as pasted only on a
match that chance would not give, and only the part that matched crosses over.
"""

from collections import deque
from collections.abc import Iterator
from time import monotonic

from msgspec import Struct

from firsthand.claims.sentences import split
from firsthand.claims.values import find_values, words_of
from firsthand.events import CarriedClaim, Delivery
from firsthand.live import Answer, Run
from firsthand.terms import CHECKED, ClaimKind

MAX_ANSWERS = 256
"""How many answers with an unchecked value are remembered."""
MAX_SENTENCES = 100
"""How many sentences with such a value are remembered of each."""
KEPT_SECONDS = 3600
"""How long an answer is remembered."""

_DISTINCTIVE_WORDS = 5
_DISTINCTIVE_CHARACTERS = 6


class _Said(Struct, frozen=True):
    """What is remembered of one answer."""

    at: float
    run: str
    agent: str
    claims: tuple[CarriedClaim, ...]
    sentences: tuple[str, ...]
    """Those with an unchecked value that are long enough to be known again."""
    doubted: tuple[str, ...]
    """The unchecked values."""
    handles: tuple[str, ...]
    """In data or a bare value, which code takes apart, the identifiers that nobody else has."""


_recent: deque[_Said] = deque(maxlen=MAX_ANSWERS)


def remember(run: Run, answer: Answer, *, structured: bool) -> None:
    """Note an answer that is about to leave its conversation."""
    text = answer.text
    checked = {claim.value for claim in answer.claims if claim.checked}
    if answer.feedback or all(value.text in checked for value in find_values(text)):
        return
    claims = run.histories(text)
    if not (doubted := [claim for claim in claims if claim.standing not in CHECKED]):
        return
    values = tuple(claim.value for claim in doubted)
    holding = [s for start, end in split(text) if _holds(s := text[start:end], values)]
    sentences = [each for each in holding if len(each.split()) >= _DISTINCTIVE_WORDS]
    is_data = structured or len(text.partition("\n\n")[0].split()) < _DISTINCTIVE_WORDS
    handles = tuple(claim.value for claim in doubted if is_data and _is_distinctive(claim))
    agent, kept = answer.decision.action.agent, tuple(sentences[:MAX_SENTENCES])
    _recent.append(_Said(monotonic(), run.id, agent, claims, kept, values, handles))


def any_since(since: float = 0.0) -> bool:
    """Whether there is anything to look for."""
    return bool(_recent) and _recent[-1].at > max(since, monotonic() - KEPT_SECONDS)


def pasted_in(text: str, run: Run, since: float = 0.0) -> Iterator[Delivery]:
    """What a text reproduces of other conversations' answers, with those claims' histories."""
    oldest = max(since, monotonic() - KEPT_SECONDS)
    for said in tuple(_recent):  # A copy, because other threads add to it.
        if said.at > oldest and said.run != run.id and _holds(text, said.doubted):
            yield from _reproduced(said, text)


def forget() -> None:
    """Forget every answer, as between one test and the next."""
    _recent.clear()


def _reproduced(said: _Said, text: str) -> Iterator[Delivery]:
    words = _spaced(text)
    if any(_spaced(handle) in words for handle in said.handles):
        parts = [value for value in said.doubted if _spaced(value) in words]
    else:
        parts = [sentence for sentence in said.sentences if _spaced(sentence) in words]
    if pasted := "\n".join(parts):
        kept = _spaced(pasted)
        claims = tuple(claim for claim in said.claims if _spaced(claim.value) in kept)
        yield Delivery(agent=said.agent, text=pasted, claims=claims)


def _is_distinctive(claim: CarriedClaim) -> bool:
    return claim.kind is ClaimKind.IDENTIFIER and len(claim.value) >= _DISTINCTIVE_CHARACTERS


def _holds(text: str, values: tuple[str, ...]) -> bool:
    return any(value in text for value in values)


def _spaced(text: str) -> str:
    return f" {' '.join(words_of(text))} "
