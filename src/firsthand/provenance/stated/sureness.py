"""Reads how sure a speaker says it is.

A figure is the speaker's confidence if a word of belief goes with it, and nothing in their clause
gives them another subject: "confidence: 70%", but not "consumer confidence" or "chance of rain".
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from text_to_num import text2num

from firsthand.claims.cues import confidence as cues
from firsthand.claims.cues import speech
from firsthand.provenance.stated.clauses import Clause, clauses_of
from firsthand.text.english import FUNCTION_WORDS

_WORD = re.compile(r"[a-z]+")
_BELIEF = cues.FEELING_SURE | cues.SURENESS | cues.ODDS
_FILLERS = (
    FUNCTION_WORDS - cues.OTHERS | cues.ABOUT_A_BELIEF | cues.DEGREES | cues.SPEAKER | {"not"}
)
_WHAT_IS_BELIEVED = re.compile(r" (?:that|the|it|its|this|they|there|we)\b")
_WITHIN_THE_CLAIM = re.compile(r"\b(?:confidence|certainty|chances?|odds)\b.* that\b")
"""What stands before a figure that is itself believed: "my confidence is high that it is 12%"."""
_HEDGING = frozenset({"likely", "probable"})
"""Before a figure, these hedge it: "it is likely 12%"."""
_BEING = frozenset({"am", "m", "im", "are", "re", "feel", "remain", "say"})
_PLAINLY_CERTAIN = ("certain", "positive")
_NEGATION_REACH = 12


class Voiced(NamedTuple):
    """The words in which a sentence voices confidence."""

    start: int
    end: int
    figure: float | None
    """From 0 to 1. "Fairly sure" and "not 100% sure" have none."""


def confidence_in(lower: str) -> Voiced | None:
    """The speaker's confidence, in a sentence in lower case. A figure goes before mere words."""
    clauses = _clauses_if_voiced(lower)
    return next(_in_figures(lower, clauses), None) or next(_in_words(clauses), None)


def figures_in(lower: str) -> list[Voiced]:
    """Each figure that a sentence gives for the speaker's confidence."""
    return list(_in_figures(lower, _clauses_if_voiced(lower)))


def figure_for(start: int, values: Sequence[int], lower: str) -> Voiced | None:
    """The figure that speaks of one of a sentence's values. Values go by where they start.

    It speaks of those after it if its clause goes on to one, as in "I am 90% sure of $41", and
    otherwise of those before it, as in "$41 (90% sure)". It stops at the next figure.
    """
    figures = figures_in(lower)
    starts, ends = [each.start for each in figures[1:]], [each.end for each in figures]
    for voiced, since, until in zip(figures, [0, *ends], [*starts, len(lower)], strict=False):
        clause_end = next(each.end for each in clauses_of(lower) if each.end > voiced.start)
        leads = voiced.start < min(values) or any(voiced.end <= at < clause_end for at in values)
        if voiced.end <= start < until if leads else since <= start < voiced.start:
            return voiced
    return None


def _clauses_if_voiced(lower: str) -> list[Clause]:
    return clauses_of(lower) if any(stem in lower for stem in cues.BELIEF_STEMS) else []


def _in_figures(lower: str, clauses: list[Clause]) -> Iterator[Voiced]:
    for place, clause in enumerate(clauses):
        at = clause.start
        while share := cues.SHARE.search(lower, at, clause.end):
            at = share.end()
            before, after = lower[clause.start : share.start()], lower[at : clause.end]
            if _WITHIN_THE_CLAIM.search(before):
                continue
            claim = _WHAT_IS_BELIEVED.search(after)
            after = after[: claim.start()] if claim else after
            # A figure that stands alone belongs to the label before it: "Confidence: high (80%)".
            for label in reversed(clauses[max(place - 2, 0) : place]):
                if all(map(_is_filler, _WORD.findall(before + after))):
                    before = f"{label.text} {before}"
            of_a_value = claim is not None and any(map(str.isdigit, lower[at:]))
            if _is_own(share, _WORD.findall(before), _WORD.findall(after), of_a_value=of_a_value):
                reach = max(share.start() - _NEGATION_REACH, clause.start)
                denied = speech.NEGATION.search(lower, reach, share.start())
                yield Voiced(share.start(), _end(at, after), None if denied else _size(share))


def _is_own(share: re.Match[str], before: list[str], after: list[str], *, of_a_value: bool) -> bool:
    """Whether the words on either side make a share the speaker's confidence."""
    words, following = {*before, *after}, after[0] if after else ""
    if following in cues.FEELING_SURE:  # "I am 90% sure", of whatever follows
        return _has_no_subject(words) or not cues.SPEAKER.isdisjoint(before[-5:])
    if following in cues.SURENESS:  # "with 90% certainty"
        return _has_no_subject(after[1:2])
    if any(word in cues.SURENESS and "my" in before[:at][-3:] for at, word in enumerate(before)):
        return _has_no_subject(after[:1])  # "My confidence in the rent is 90%"
    if not _has_no_subject(words):
        return False
    if _ends_on_being_sure(before):
        return True
    # Odds may be what is claimed, unless they are the speaker's or those of another value.
    odds = share["even"] or following in cues.ODDS or cues.ODDS.intersection(before) - _HEDGING
    judged = of_a_value or words & (cues.SPEAKER | {"right", "correct"})
    return bool(words & cues.SURENESS or (odds and (judged or share["even"])))


def _ends_on_being_sure(before: list[str]) -> bool:
    """As in "I am fairly sure, maybe 70%". In "I am sure it is 70%" the figure is the claim."""
    places = [at for at, word in enumerate(before) if word in cues.FEELING_SURE]
    if not places or not _is_speaker(before[: places[-1]][-4:], []):
        return False
    return FUNCTION_WORDS.intersection(before[places[-1] :]) <= {"about"}


def _has_no_subject(words: Iterable[str]) -> bool:
    return all(word in _BELIEF or _is_filler(word) for word in words)


def _is_filler(word: str) -> bool:
    return word in _FILLERS or (word.endswith("ly") and word not in _BELIEF)


def _end(at: int, after: str) -> int:
    """Where the share ends, with any word of belief that follows it."""
    word = _WORD.search(after)
    return at + word.end() if word and word[0] in _BELIEF else at


def _size(share: re.Match[str]) -> float | None:
    if share["even"]:
        return 0.5
    part = _number(share["percent"] or share["part"] or share["fraction"])
    whole = 100 if share["percent"] else _number(share["whole"] or "1")
    return round(part / whole, 6) if 0 < whole >= part else None


def _number(written: str) -> float:
    if written[-1].isdigit():
        return float(written)
    return float(text2num(written, "en"))


def _in_words(clauses: list[Clause]) -> Iterator[Voiced]:
    for place, clause in enumerate(clauses):
        if doubtless := cues.NO_DOUBT.search(clause.text):
            start, end = (clause.start + at for at in doubtless.span())
            yield Voiced(start, end, None if doubtless["little"] else 1.0)
        found = list(_WORD.finditer(clause.text))
        words = [each[0] for each in found]
        for at, word in enumerate(words):
            lead, rest = words[max(at - 4, 0) : at], words[at + 1 :]
            start, end = (clause.start + each for each in found[at].span())
            if word in cues.FEELING_SURE and _is_speaker(lead, rest[:1]):
                plain = word in _PLAINLY_CERTAIN and lead[-1] in _BEING
                yield Voiced(start, end, 1.0 if plain or lead[-1] in cues.WHOLLY else None)
            elif word in cues.SURENESS:
                if _has_no_subject(words):  # "My confidence is low", or "Confidence: low"
                    labelled = (_WORD.findall(each.text)[:1] for each in clauses[place + 1 :][:1])
                    degree = {*words, *next(labelled, ())}
                else:
                    degree = set(lead[-1:])
                if degree & (cues.DEGREES | cues.WHOLLY):
                    yield Voiced(start, end, 1.0 if degree & cues.WHOLLY else None)


def _is_speaker(lead: list[str], following: list[str]) -> bool:
    """Whether the words before "sure" say that the speaker is. "I'm sure you know" is courtesy."""
    subject = next((at for at, word in enumerate(lead) if word in ("i", "im", "we")), len(lead))
    said = set(lead[subject:])
    return (
        bool(said & _BEING)
        and not said & {"not", "making"}
        and following not in (["you"], ["we"], ["i"])
    )
