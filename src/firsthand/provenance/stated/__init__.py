"""Reads what an agent says about its own claim: how sure it is, why, and on what conditions."""

from collections.abc import Container, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from firsthand.claims.cues import confidence as cues
from firsthand.claims.cues import speech
from firsthand.claims.sentences import Mood, Sentence
from firsthand.events import CarriedClaim
from firsthand.guards.facts import Basis
from firsthand.provenance.stated.grounds import basis_in, conditions_in
from firsthand.provenance.stated.sureness import confidence_in, figure_for, figures_in
from firsthand.terms import Nature

_LONGEST = 600
"""Only this much of a sentence is read."""
_ASIDES = 3


class Stated(Struct, frozen=True):
    """What was said. Whatever was not said is left empty, and never filled with a default."""

    confidence: float | None = None
    """A figure, or 1 for plain certainty. "Fairly sure" is given no figure."""
    sure: bool = False
    """Confidence was voiced, with a figure or without."""
    basis: Basis | None = None
    grounds: str = ""
    """The agent's words for the basis."""
    conditions: tuple[str, ...] = ()
    nature: Nature | None = None

    def joined(self, later: "Stated") -> "Stated":
        """Both together. The highest confidence counts, so a modest echo hides no boast."""
        if later == NOTHING:
            return self
        figures = [each for each in (self.confidence, later.confidence) if each is not None]
        reasoned = self if self.grounds else later
        return Stated(
            max(figures, default=None),
            self.sure or later.sure,
            reasoned.basis,
            reasoned.grounds,
            self.conditions or later.conditions,
            self.nature or later.nature,
        )


NOTHING = Stated()


def stated_in(sentence: str) -> Stated:
    """What one sentence says: "I am 99% sure, from last year's ledger" gives 0.99 and its basis."""
    if sentence.endswith("?"):
        return NOTHING
    text = sentence[:_LONGEST]
    lower = text.lower()
    text = text if len(text) == len(lower) else lower
    voiced = confidence_in(lower)
    basis, grounds = basis_in(text, lower, voiced)
    return Stated(
        voiced.figure if voiced else None,
        voiced is not None,
        basis,
        grounds,
        conditions_in(text, lower),
        _nature(lower, voiced=voiced is not None),
    )


def stated_of(
    sentences: Sequence[Sentence], valued: Container[int], wanted: Container[int]
) -> dict[int, Stated]:
    """What a message says of the values in each wanted sentence. Sentences go by their starts.

    A sentence with no value of its own speaks of the one just before it that has one or, at the
    start, of the first. A statement of confidence that ends the message speaks of them all.
    """
    places = [place for place, each in enumerate(sentences) if each.start in valued]
    last = sentences[-1]
    closing = NOTHING if last.start in valued else stated_in(last.text)
    stated = {}
    for place, following in pairwise([*places, len(sentences)]):
        if (sentence := sentences[place]).start not in wanted:
            continue
        before = sentences[max(place - 1, 0) : place] if place == places[0] else ()
        said = stated_in(sentence.text)
        for other in (*before, *sentences[place + 1 : min(following, place + 1 + _ASIDES)]):
            said = said.joined(_as_aside(other))
        stated[sentence.start] = said.joined(closing) if closing.sure and not said.sure else said
    return stated


def narrowed(said: Stated, start: int, values: Sequence[int], sentence: Sentence) -> Stated:
    """What was said of one among a sentence's values, which go by their offsets in the message."""
    lower = sentence.lower[:_LONGEST]
    if said.confidence is None or len(values) < 2 or not figures_in(lower):
        return said
    voiced = figure_for(start - sentence.start, [at - sentence.start for at in values], lower)
    return replace(said, confidence=voiced.figure if voiced else None, sure=voiced is not None)


def stated_from(carried: CarriedClaim) -> Stated:
    """What was said of a claim in another process, or in an earlier run."""
    basis = Basis(carried.basis) if carried.grounds and carried.basis in list(Basis) else None
    sure = carried.confidence is not None
    return Stated(
        carried.confidence, sure, basis, carried.grounds, carried.conditions, carried.nature
    )


def is_own_figure(start: int, sentence: Sentence) -> bool:
    """Whether the value at an offset of the message is the speaker's figure for its confidence."""
    figures = figures_in(sentence.lower[:_LONGEST])
    return any(each.start <= start - sentence.start < each.end for each in figures)


def calls_verified(sentence: Sentence) -> bool:
    """Whether a sentence says that something has been verified."""
    lower = sentence.lower
    verified = cues.VERIFIED.search(lower)
    if not verified or sentence.mood in (Mood.ASKS, Mood.GUESSES) or cues.NOT_YET.search(lower):
        return False
    return not speech.NEGATION.search(lower, max(verified.start() - 40, 0), verified.start())


def _as_aside(sentence: Sentence) -> Stated:
    """What a sentence says of a claim beside it. "If that fails, I will ask" says nothing of it."""
    said = stated_in(sentence.text)
    return said if said.sure or cues.REFERS_BACK.match(sentence.lower) else NOTHING


def _nature(lower: str, *, voiced: bool) -> Nature | None:
    if cues.OPINION.search(lower):
        return "opinion"
    if cues.FORECAST.search(lower):
        return "forecast"
    if not cues.FUTURE.search(lower) or cues.TO_THE_READER.search(lower):
        return None
    return "forecast" if voiced or cues.TREND.search(lower) or speech.HEDGE.search(lower) else None
