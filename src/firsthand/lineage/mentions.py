"""Finds the values in each sentence of a message, and gives each its standing."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from copy import copy

from firsthand.claims.cues import speech
from firsthand.claims.moods import Mood, Sentence
from firsthand.claims.value import Value
from firsthand.claims.values import find_names, find_quotations, find_values
from firsthand.evidence.activity import Activity
from firsthand.evidence.sources import Sighting
from firsthand.lineage import challenges, odds
from firsthand.lineage.examiner import Examiner, subjects_among
from firsthand.lineage.threads import Claim
from firsthand.terms import CHECKED, ClaimKind, Standing

COUNTED = "a count"
"""The working of a small number that is taken on trust."""

_LABEL_OR_CODE = re.compile(r"\**\s*(?::|\([A-Z]{2,4}\))")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+")
_NEIGHBOURS = 8


class Mentions:
    """Examines the values in prose. It records nothing."""

    def __init__(self, examiner: Examiner, activity: Activity) -> None:
        self._examiner = examiner
        self._activity = activity

    def values_in(self, text: str, sentences: Sequence[Sentence]) -> list[list[Claim]]:
        """For each sentence, its values."""
        starts = [sentence.start for sentence in sentences]
        found: list[list[Claim]] = [[] for _ in sentences]
        amounts: list[Claim] = []
        for value in (*find_values(text), *find_quotations(text), *find_names(text)):
            number = bisect_right(starts, value.start) - 1
            if number >= 0 and _is_stated(value, sentences[number], text):
                claim = self._examine(value, sentences[number], found[number], amounts)
                found[number].append(claim)
                if value.kind is ClaimKind.AMOUNT:
                    amounts.append(claim)
        self._look_ahead(amounts)
        for claims in filter(None, found):
            self._bind(claims, text)
        return found

    def _examine(
        self, value: Value, sentence: Sentence, alongside: list[Claim], amounts: list[Claim]
    ) -> Claim:
        if odds.is_trivial(value):
            return self._count(value, sentence)
        claim = self._examiner.look_up(value, sentence.text, exact=False)
        if claim.seen:
            return claim
        named = [c for c in alongside[-_NEIGHBOURS:] if c.value.kind is ClaimKind.IDENTIFIER]
        claim = self._examiner.trace(
            value, sentence.text, named + amounts[-_NEIGHBOURS:], exact=False
        )
        if claim.standing not in CHECKED and not claim.thread:
            claim.guessed = sentence.mood is Mood.GUESSES
            claim.authored = sentence.mood in (Mood.PLANS, Mood.ASKS) and not odds.is_weighty(value)
        return claim

    def _count(self, value: Value, sentence: Sentence) -> Claim:
        """A small number is taken on trust, unless it counts more than a look-up returned."""
        length = self._activity.list_length
        exceeds = length is not None and isinstance(value.key, float) and value.key > length
        if exceeds and speech.COUNTING.search(sentence.lower, 0, value.start - sentence.start):
            claim = self._examiner.examine(value, sentence.text, exact=False)
            if claim.standing is Standing.UNSOURCED:
                claim.standing = Standing.CONTRADICTED
                claim.reason = f"The look-up returned {length}."
                return claim
        return Claim(value, sentence.text, Standing.DERIVED, working=COUNTED)

    def _look_ahead(self, amounts: list[Claim]) -> None:
        """A total or a difference often comes before what it is worked out from."""
        for number, claim in enumerate(amounts):
            if claim.standing is Standing.UNSOURCED and not claim.thread:
                later = amounts[number + 1 : number + _NEIGHBOURS]
                if any(each.standing in CHECKED for each in later):
                    around = amounts[max(number - 1, 0) : number] + later
                    again = self._examiner.trace(claim.value, claim.context, around, exact=False)
                    if again.standing is Standing.DERIVED:
                        claim.standing, claim.working = again.standing, again.working
                        claim.basis = again.basis

    def _bind(self, claims: Sequence[Claim], message: str) -> None:
        """Hold sourced values against their records, unless the message gives the right one too."""
        subjects = subjects_among(claims) or self._named_things(claims)
        for claim in claims:
            if claim.standing is not Standing.SOURCED or not claim.seen[0].record:
                continue
            held = copy(claim)
            if claim.value.kind is not ClaimKind.NAME:
                challenges.by_rivals(self._examiner, held)
                challenges.by_record(self._examiner, held, subjects, claims)
            if held.standing is Standing.SOURCED or speech.PAST.search(claim.context.lower()):
                continue
            if not any(
                s.value.text in message for s in held.seen if s.value.key != claim.value.key
            ):
                claim.standing, claim.seen = held.standing, held.seen
                claim.reason, claim.thread = held.reason, held.thread

    def _named_things(self, claims: Sequence[Claim]) -> list[Sighting]:
        """The records that a sentence with a measure in it names by one word: "the Basic plan"."""
        measured = next((claim for claim in claims if claim.value.unit and claim.seen), None)
        words = _CAPITALISED.findall(measured.context) if measured else ()
        return [
            each for word in words for each in self._examiner.sources.values.under(word.lower())
        ]


def _is_stated(value: Value, sentence: Sentence, text: str) -> bool:
    """List numbers, code, headings and labels state nothing."""
    if not sentence.body <= value.start < sentence.end or value.start == value.end:
        return False
    if value.kind is not ClaimKind.NAME:
        return True
    if " " not in value.text or sentence.text[0] == "#" or _LABEL_OR_CODE.match(text, value.end):
        return False
    return any(map(str.isalpha, text[sentence.body : value.start]))
