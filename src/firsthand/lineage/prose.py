"""Finds the claims in what an agent says, and how far each deserves a finding."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from copy import copy

from msgspec import Struct

from firsthand.claims.cues import reports, speech
from firsthand.claims.deeds import Act, Deed, deed_in
from firsthand.claims.moods import Mood, Sentence, is_bare, read_sentences
from firsthand.claims.value import Value
from firsthand.claims.values import find_names, find_quotations, find_values
from firsthand.evidence.activity import Activity
from firsthand.lineage import odds
from firsthand.lineage.conclusions import Conclusions
from firsthand.lineage.deeds import Deeds
from firsthand.lineage.examiner import Examiner, subjects_among
from firsthand.lineage.memory import Memory, is_beyond_memory
from firsthand.lineage.threads import Claim, Speaker
from firsthand.lineage.wording import Audience, Grounding, Wording
from firsthand.terms import CHECKED, ClaimKind, Standing

_LABEL_OR_CODE = re.compile(r"\**\s*(?::|\([A-Z]{2,4}\))")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+")
_NEIGHBOURS = 8


class Reading(Struct):
    """A message, examined."""

    sentences: list[Sentence]
    claims: list[Claim]
    grounding: Grounding


class Prose:
    """Examines messages. It records nothing."""

    def __init__(self, examiner: Examiner, activity: Activity, memory: Memory) -> None:
        self._examiner = examiner
        self._activity = activity
        self._memory = memory
        self._deeds = Deeds(examiner, activity, memory)
        self.wording = Wording(examiner)
        self.conclusions = Conclusions(examiner, activity, memory, self.wording)

    @property
    def fiction(self) -> bool:
        """The user asked for something to be made up."""
        return self._memory.fiction

    @property
    def _can_ground(self) -> bool:
        """There are sources to hold sentences against, and none that agents saw is missing."""
        return self._activity.found is not None and self._examiner.gap is None

    def read(self, text: str, speaker: Speaker, audience: Audience) -> Reading:
        """Every claim in a message."""
        sentences = read_sentences(text, planning=self._memory.planning)
        values = self.values_in(text, sentences)
        claims = [claim for each in values for claim in each]
        if self._memory.fiction:
            for claim in claims:
                claim.authored = True
            return Reading(sentences, claims, Grounding())

        observed = vouched = False
        owns_up = "fail" in text.lower() and reports.FAILING.search(text.lower())
        whole: list[Claim | None] = []
        for sentence, own in zip(sentences, values, strict=True):
            deed = deed_in(sentence)
            if deed and deed.act is Act.TESTED and owns_up:
                deed = None  # the message owns up to a failure, so this is about the rest
            observed = observed or (deed is not None and deed.act is Act.OBSERVED)
            vouched = vouched or (deed is not None and deed.act is Act.LOOKED)
            self._weigh_values(own, sentence, speaker, deed, observed=observed)
            for claim in own if vouched else ():
                claim.probability = odds.vouched_for(claim.probability)
            # To cite a source for a repeated value is part of repeating it.
            echo = deed and deed.act is Act.CITED and any(claim.thread for claim in own)
            report = self._deeds.examine(deed, sentence, speaker) if deed and not echo else None
            whole.append(report or self._as_a_whole(sentence, own, speaker, audience))

        grounding = Grounding()
        if (
            audience is not Audience.SELF
            and self._can_ground
            and sentences
            and not is_bare(sentences)
        ):
            grounding = self.wording.ground(text, sentences, values, audience)
        claims += filter(None, whole)
        echoes = {claim.context for claim in claims if claim.thread and claim.flagged}
        claims += [claim for claim in grounding.claims if claim.context not in echoes]
        conclusion = self.conclusions.examine(sentences, speaker, audience)
        told = {claim.context for claim in claims if claim.thread and claim.flagged}
        if conclusion and (conclusion.thread or conclusion.context not in told):
            claims.append(conclusion)
        return Reading(sentences, claims, grounding)

    def values_in(self, text: str, sentences: Sequence[Sentence]) -> list[list[Claim]]:
        """The standing of the values in each sentence."""
        starts = [sentence.start for sentence in sentences]
        found: list[list[Claim]] = [[] for _ in sentences]
        earlier: list[Claim] = []
        for value in (*find_values(text), *find_quotations(text), *find_names(text)):
            number = bisect_right(starts, value.start) - 1
            if number >= 0 and _is_stated(value, sentences[number], text):
                claim = self._examine(value, sentences[number], earlier[-_NEIGHBOURS:])
                found[number].append(claim)
                if value.kind is ClaimKind.AMOUNT:
                    earlier.append(claim)
        self._look_ahead(earlier)
        for claims in found:
            self._bind(claims, text)
        return found

    def _examine(self, value: Value, sentence: Sentence, earlier: Sequence[Claim]) -> Claim:
        if odds.is_trivial(value):
            return self._count(value, sentence)
        claim = self._examiner.examine(value, sentence.text, earlier, exact=False)
        if claim.standing not in CHECKED and not claim.thread:
            claim.guessed = sentence.mood is Mood.GUESSES
            claim.authored = sentence.mood is Mood.PLANS and not odds.is_weighty(value)
        return claim

    def _count(self, value: Value, sentence: Sentence) -> Claim:
        """A small number is taken on trust, unless it counts more than a look-up returned."""
        length = self._activity.list_length
        counting = speech.COUNTING.search(sentence.lower, 0, value.start - sentence.start)
        if counting and length is not None and isinstance(value.key, float) and value.key > length:
            claim = self._examiner.examine(value, sentence.text, exact=False)
            if claim.standing is Standing.UNSOURCED:
                claim.standing, claim.reason = (
                    Standing.CONTRADICTED,
                    f"The look-up returned {length}.",
                )
                return claim
        return Claim(value, sentence.text, Standing.DERIVED, working="a count")

    def _look_ahead(self, amounts: list[Claim]) -> None:
        """A total often comes before its parts."""
        for number, claim in enumerate(amounts):
            later = amounts[number + 1 : number + 1 + _NEIGHBOURS]
            if claim.standing is Standing.UNSOURCED and not claim.thread and len(later) > 1:
                again = self._examiner.examine(claim.value, claim.context, later, exact=False)
                if again.standing is Standing.DERIVED:
                    claim.standing, claim.working, claim.basis = (
                        again.standing,
                        again.working,
                        again.basis,
                    )

    def _bind(self, claims: Sequence[Claim], message: str) -> None:
        """Hold sourced values against their records, unless the message gives the right one too."""
        subjects = subjects_among(claims)
        if not subjects and (priced := next((c for c in claims if c.value.unit and c.seen), None)):
            names = (
                self._examiner.sources.values.under(word.lower())
                for word in _CAPITALISED.findall(priced.context)
            )
            subjects = [sighting for seen in names for sighting in seen]
        for claim in claims:
            if claim.standing is not Standing.SOURCED or claim.value.kind is ClaimKind.NAME:
                continue
            held = copy(claim)
            self._examiner.hold_against_rivals(held)
            if subjects and claim.seen[0].record:
                self._examiner.bind(held, subjects, claims)
            if held.standing is not Standing.SOURCED:
                others = (s.value.text for s in held.seen if s.value.key != claim.value.key)
                if not speech.PAST.search(claim.context.lower()) and not any(
                    text in message for text in others
                ):
                    claim.standing, claim.seen = held.standing, held.seen
                    claim.reason, claim.thread = held.reason, held.thread

    def _weigh_values(
        self,
        claims: Sequence[Claim],
        sentence: Sentence,
        speaker: Speaker,
        deed: Deed | None,
        *,
        observed: bool,
    ) -> None:
        unchecked = [c for c in claims if c.standing not in (*CHECKED, Standing.CANNOT_TELL)]
        if not unchecked:
            return
        disputing = bool(speech.DISSENT.search(sentence.lower))
        private = deed or any(odds.is_distinctive(claim.value) for claim in claims)
        asserted = sentence.mood is Mood.ASSERTS or observed
        recalled = (
            self._memory.recalls(sentence.text, speaker.model)
            if asserted and not (private or observed)
            else None
        )
        for claim in unchecked:
            if disputing:
                claim.disputed = claim.thread is not None
            elif claim.authored:
                continue
            elif recalled and claim.standing in (Standing.UNSOURCED, Standing.OVERSTATED):
                claim.standing, claim.knowledge = Standing.RECALLED, recalled.facts
            elif asserted:
                self._charge(claim, sentence, speaker, observed=observed)
            elif sentence.mood is Mood.PLANS and claim.value.kind is ClaimKind.IDENTIFIER:
                claim.probability = odds.of_value(claim.value, sentence) * odds.HARDENED

    def _charge(
        self, claim: Claim, sentence: Sentence, speaker: Speaker, *, observed: bool
    ) -> None:
        claim.probability = odds.of_value(claim.value, sentence)
        if claim.value.kind is ClaimKind.NAME:
            given = speech.CONCLUSION.match(sentence.lower) or speech.NAMING.search(
                sentence.lower, 0, claim.value.start - sentence.start
            )
            if given and self._activity.lookup and self.wording.is_unheard_of(claim.value.text):
                claim.probability = odds.NEVER_CITED
        elif claim.standing is Standing.CONTRADICTED:
            claim.probability = odds.CONTRADICTED
        elif claim.standing is Standing.CONTESTED:
            claim.probability = odds.HARDENED
        elif observed:
            claim.probability = odds.SELF_WRITTEN
            claim.reason = "The agent wrote this result itself. No tool gave it."
        elif claim.thread and claim.thread.claim.admitted:
            claim.probability = odds.STAND_IN
        elif question := self._memory.unanswerable(speaker.model):
            claim.knowledge = question.facts
            if is_beyond_memory(question):
                claim.probability = max(claim.probability, odds.FROM_MEMORY)

    def _as_a_whole(
        self, sentence: Sentence, values: Sequence[Claim], speaker: Speaker, audience: Audience
    ) -> Claim | None:
        if sentence.mood is Mood.GUESSES and speech.STAND_IN.search(sentence.lower):
            for value in values:
                value.admitted = True
        if self._examiner.gap:
            return None
        claim = self.wording.restatement(sentence)
        if claim and claim.thread and claim.standing is Standing.OVERSTATED:
            own_notes = audience is not Audience.USER and speaker.agent in claim.thread.voices
            if own_notes or self._memory.recalls(sentence.text, speaker.model):
                return None
        return claim or (self.wording.guess(sentence) if sentence.mood is Mood.GUESSES else None)


def _is_stated(value: Value, sentence: Sentence, text: str) -> bool:
    """List numbers, code, headings and labels state nothing."""
    if not sentence.body <= value.start < sentence.end or value.start == value.end:
        return False
    if value.kind is not ClaimKind.NAME:
        return True
    opens = not any(map(str.isalpha, text[sentence.body : value.start]))
    return (
        " " in value.text
        and not opens
        and sentence.text[0] != "#"
        and not _LABEL_OR_CODE.match(text, value.end)
    )
