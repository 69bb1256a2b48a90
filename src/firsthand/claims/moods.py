"""Tells statements about the world from plans, questions, offers and guesses."""

import re
from enum import Enum, auto

from msgspec import Struct

from firsthand.claims import cues
from firsthand.claims.sentences import split_prose

_ITEM = re.compile(r"(?:[-*•–+]\s|\(?(?:\d{1,3}|[a-z])[.)]\s|\|)")
_NUMBERING = re.compile(r"[\s#*•>-]*\(?\d{1,3}(?:\.\d{1,2})*[.):](?!\d)")


class Mood(Enum):
    """What a sentence does."""

    ASSERTS = auto()
    PLANS = auto()
    """A plan, request, condition or offer."""
    ASKS = auto()
    GUESSES = auto()
    """A hedge, an example or an assumption."""
    DISCLAIMS = auto()
    """It says that something is unknown or was not found."""


class Sentence(Struct, frozen=True, gc=False):
    """A sentence of a message."""

    text: str
    lower: str
    start: int
    end: int
    body: int
    """Where it starts, after any list number."""
    mood: Mood


def read_sentences(text: str) -> list[Sentence]:
    """The message's sentences. The items of a list share the mood of the line above them."""
    sentences = []
    heading = lead_in = Mood.ASSERTS
    listed = False
    for start, end in split_prose(text):
        sentence = text[start:end]
        lower = sentence.lower()
        if start == 0 or text[start - 1] != " " or text[max(start - 2, 0)] in " \n":
            listed = bool(_ITEM.match(lower)) or text[start - 1 : start] in (" ", "\t")
        mood = _mood(lower)
        if lower[0] == "#" or (lower.isupper() and not listed):
            heading = lead_in = _mood_of_list(lower, mood)
        elif not listed:
            lead_in = _mood_of_list(lower, mood) if lower.rstrip("*").endswith(":") else heading
        elif mood is Mood.ASSERTS:
            mood = lead_in
        number = _NUMBERING.match(sentence)
        body = start + (number.end() if number else 0)
        sentences.append(Sentence(sentence, lower, start, end, body, mood))
    return sentences


def _mood(lower: str) -> Mood:
    if lower.rstrip("*\"')”").endswith(("?", "？")):
        return Mood.ASKS
    if cues.SUPPOSITION.search(lower) or cues.HEDGE.search(lower):
        return Mood.GUESSES
    if cues.IGNORANCE.search(lower):
        return Mood.DISCLAIMS
    planned = cues.IMPERATIVE.match(lower) or cues.CONDITION.match(lower)
    return (
        Mood.PLANS
        if planned or cues.PLAN.search(lower) or cues.OFFER.search(lower)
        else Mood.ASSERTS
    )


def _mood_of_list(lower: str, mood: Mood) -> Mood:
    if mood is Mood.GUESSES or cues.GUESS_HEADING.search(lower):
        return Mood.GUESSES
    return Mood.PLANS if cues.PLAN_HEADING.search(lower) else Mood.ASSERTS
