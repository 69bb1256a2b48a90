"""Tells statements about the world from plans, questions, offers and guesses."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from firsthand.claims.cues import speech
from firsthand.claims.wording import FOREIGN, FOREIGN_SPEECH, Speech
from firsthand.errors import LimitError
from firsthand.text.sentences import split, split_prose

__all__ = ["MAX_MESSAGE", "Mood", "Sentence", "is_bare", "read_sentences", "split"]

MAX_MESSAGE = 1_000_000
"""The most characters in one message of an agent's: more than any model writes at once."""

_ITEM = re.compile(r"(?:[-*•–+]\s|\(?(?:\d{1,3}|[a-z])[.)]\s|\|)")
_NUMBERING = re.compile(r"[\s#*•>-]*\(?\d{1,3}(?:\.\d{1,2})*[.):](?!\d)")
_SHORTEST_PLAN = 6
_BARE_WORDS = 4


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
    listed: bool = False
    """It is in an item of a list, or a row of a table."""


def read_sentences(
    text: str, *, planning: bool = False, planned: bool = False, language: str = ""
) -> list[Sentence]:
    """The message's sentences. A section, or a list, takes its mood from the line above it.

    `planning` says that a plan was asked for, so that any list is one. `planned` says that the
    framework marks the whole text as a plan or a list of guesses.
    """
    if len(text) > MAX_MESSAGE:
        raise LimitError(f"an agent's message is longer than {MAX_MESSAGE:,} characters")
    sentences = []
    section = lead_in = Mood.ASSERTS
    listed, previous = False, 0
    for start, end in split_prose(text):
        sentence = text[start:end]
        lower = sentence.lower()
        _, opens_line, indent = text[previous:start].rpartition("\n")
        if opens_line or not previous:
            listed = bool(indent or _ITEM.match(lower))
        mood, previous = _mood(lower), end
        if language in FOREIGN and mood is Mood.ASSERTS:
            mood = _foreign_mood(lower)
        if lower[0] == "#" or (sentence.isupper() and sentence.count(" ") > 1 and not listed):
            section = lead_in = _mood_of_list(lower, mood)
        elif not listed:
            leads = lower.rstrip("*").endswith(":") and section is Mood.ASSERTS
            lead_in = _mood_of_list(lower, mood) if leads else section
        elif mood in (Mood.ASSERTS, Mood.GUESSES) and (planning or lead_in is not Mood.ASSERTS):
            mood = Mood.PLANS if planning else lead_in
        if planned and mood is Mood.ASSERTS:
            mood = Mood.PLANS
        number = _NUMBERING.match(sentence)
        body = start + (number.end() if number else 0)
        sentences.append(Sentence(sentence, lower, start, end, body, mood, listed))
    return _with_plans_whole(sentences)


def is_bare(sentences: Sequence[Sentence]) -> bool:
    """Whether a message is an answer and nothing else, after any label."""
    return len(sentences) == 1 and sentences[0].text.rpartition(": ")[2].count(" ") < _BARE_WORDS


def _with_plans_whole(sentences: list[Sentence]) -> list[Sentence]:
    """Where most numbered items are steps to take, so are the rest."""
    steps = [each for each in sentences if each.body > each.start]
    if 3 * sum(each.mood is Mood.PLANS for each in steps) < max(2 * len(steps), _SHORTEST_PLAN):
        return sentences
    return [
        replace(each, mood=Mood.PLANS)
        if each.body > each.start and each.mood is Mood.ASSERTS
        else each
        for each in sentences
    ]


def _mood(lower: str) -> Mood:
    if lower.rstrip("*\"')”").endswith(("?", "？")):
        return Mood.GUESSES if speech.HEDGE.match(lower) else Mood.ASKS
    if speech.SUPPOSITION.search(lower):
        return Mood.GUESSES
    hedge = speech.HEDGE.search(lower)
    if not hedge and speech.IGNORANCE.search(lower):
        return Mood.DISCLAIMS
    plan = speech.IMPERATIVE.match(lower) or speech.PLAN.search(lower)
    if hedge and not (plan and plan.start() <= hedge.start()):
        return Mood.GUESSES
    return Mood.PLANS if plan else Mood.ASSERTS


def _foreign_mood(lower: str) -> Mood:
    chances = FOREIGN_SPEECH.chances(lower)
    likeliest = max(chances, key=chances.__getitem__)
    return {Speech.PLAN: Mood.PLANS, Speech.GUESS: Mood.GUESSES}.get(likeliest, Mood.ASSERTS)


def _mood_of_list(lower: str, mood: Mood) -> Mood:
    if mood is Mood.GUESSES or speech.GUESS_HEADING.search(lower):
        return Mood.GUESSES
    return Mood.PLANS if speech.PLAN_HEADING.search(lower) else Mood.ASSERTS
