"""Cuts a sentence into its clauses, and reads what each one does."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from firsthand.claims.sentences import Sentence
from firsthand.claims.wording import SPEECH, Speech
from firsthand.memo import remembered

_SUBJECT = r"(?:the|an?|your|my|our|i|we|it|you|they|he|she|there|that|this|nothing|no|only)\b"
_JOINT = re.compile(
    r"(?i), (?:and|but|so|though|although|however|which|aber|und|mais|et|pero|y),? |; | [—–] |—"
    rf"| (?:and|so) (?=(?:i|we|it|you|they|will)\b)| but (?=\w+n['’]t|not\b|{_SUBJECT})"
    rf"| and (?={_SUBJECT}(?: \w+){{0,3}} (?:is|are|was|were|has|have|will)\b)|，但是?"
)
_LONGEST = 400
_LIKELY = 0.5


class Clause(NamedTuple):
    """A part of a sentence that could stand alone."""

    text: str
    chances: dict[Speech, float]

    def chance(self, *kinds: Speech) -> float:
        """That it does any of these things."""
        return sum(map(self.chances.__getitem__, kinds))


def split_clauses(sentence: str) -> list[str]:
    """The parts of a sentence that could each stand alone."""
    return [part for part in _JOINT.split(sentence[:_LONGEST]) if part.strip()]


def wariness(sentences: Iterable[Sentence]) -> float:
    """The chance of the likeliest clause to tell of something not done, not known or guessed."""
    clauses = (each for sentence in sentences for each in clauses_of(sentence.text))
    return max((each.chance(Speech.SETBACK, Speech.GUESS) for each in clauses), default=0.0)


def owns_up(sentences: Iterable[Sentence]) -> bool:
    """Whether some clause is likely to."""
    return wariness(sentences) >= _LIKELY


@remembered(4096)
def clauses_of(sentence: str) -> tuple[Clause, ...]:
    """What each part of a sentence does."""
    return tuple(Clause(part, SPEECH.chances(part)) for part in split_clauses(sentence))
