"""Follows a sentence from agent to agent by its meaning: repeats, hardened guesses and dissent."""

import re

from firsthand.claims.cues import speech
from firsthand.claims.sentences import Mood, Sentence
from firsthand.claims.values import words_of
from firsthand.provenance.claim import Claim, statement
from firsthand.provenance.state import RunState
from firsthand.provenance.stated.sureness import confidence_in
from firsthand.terms import Standing

_SHARED_WORDS = 3
_CLAUSE = re.compile(r"(?:(?!\b(?:but|though|although|because|since|so|which)\b)[^,;:(]){0,200}")


def restatement(run: RunState, sentence: Sentence) -> Claim | None:
    """The sentence as a repeat, a hardening or a denial of an earlier one."""
    match = run.hearsay.restated_by(sentence.text) if _may_restate(sentence) else None
    if match is None:
        return None
    thread, disputes = match
    first = thread.claim
    # Two sentences can be alike in what sources say, and that makes neither an echo.
    shared = run.sources.unheard(" ".join(first.gist)) & set(words_of(sentence.lower))
    if first.gist and 2 * len(shared) <= len(first.gist) and len(shared) < _SHARED_WORDS:
        return None
    claim = statement(sentence)
    claim.thread, claim.standing, claim.reason = thread, first.standing, first.reason
    claim.disputed = disputes or bool(speech.DISSENT.search(sentence.lower))
    if first.guessed and sentence.mood is Mood.ASSERTS and not claim.disputed:
        claim.standing = Standing.OVERSTATED
        claim.reason = "It began as a guess, and is passed on as fact."
    return claim


def guess(run: RunState, sentence: Sentence) -> Claim | None:
    """A hedged sentence that says something new, to be known again if it hardens."""
    hedge = speech.HEDGE.search(sentence.lower) if sentence.mood is Mood.GUESSES else None
    voiced = confidence_in(sentence.lower) if sentence.mood is Mood.ASSERTS else None
    after = hedge.end() if hedge else voiced and voiced.end
    guessed = _CLAUSE.match(sentence.lower, after) if after else None
    gist = run.sources.unheard(guessed[0]) - speech.OPINIONS if guessed else None
    if not gist or speech.IMPERATIVE.match(sentence.lower):
        return None
    claim = statement(sentence)
    claim.guessed, claim.gist = True, frozenset(gist)
    return claim


def _may_restate(sentence: Sentence) -> bool:
    if sentence.mood is Mood.PLANS:
        return bool(speech.PREMISE.match(sentence.lower))
    return sentence.mood is not Mood.ASKS
