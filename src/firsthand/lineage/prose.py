"""Finds the claims in what an agent says, and how far each deserves a finding."""

from collections.abc import Sequence

from msgspec import Struct

from firsthand.claims.cues import reports, speech
from firsthand.claims.deeds import Act, deed_in
from firsthand.claims.moods import Mood, Sentence, is_bare, read_sentences
from firsthand.claims.values import words_of
from firsthand.evidence.activity import Activity
from firsthand.lineage import odds
from firsthand.lineage.conclusions import Conclusions
from firsthand.lineage.deeds import Deeds
from firsthand.lineage.examiner import Examiner
from firsthand.lineage.grounding import Grounded, Grounding
from firsthand.lineage.memory import Memory, is_beyond_memory
from firsthand.lineage.mentions import Mentions
from firsthand.lineage.restatements import guess, restatement
from firsthand.lineage.threads import Audience, Claim, Remark, Speaker
from firsthand.terms import CHECKED, ClaimKind, Standing

_PROBABILITIES = {Standing.CONTRADICTED: odds.CONTRADICTED, Standing.CONTESTED: odds.HARDENED}


class Reading(Struct):
    """A message, examined."""

    text: str
    sentences: list[Sentence]
    claims: list[Claim]
    grounded: Grounded


class Prose:
    """Examines messages. It records nothing."""

    def __init__(self, examiner: Examiner, activity: Activity, memory: Memory) -> None:
        self._examiner = examiner
        self._activity = activity
        self._deeds = Deeds(examiner, activity, memory)
        self.memory = memory
        self.mentions = Mentions(examiner, activity)
        self.grounding = Grounding(examiner.sources)
        self.conclusions = Conclusions(examiner, activity, memory)

    def read(self, text: str, speaker: Speaker, audience: Audience) -> Reading:
        """Every claim in a message."""
        sentences = read_sentences(text, planning=self.memory.planning)
        values = self.mentions.values_in(text, sentences)
        claims = [claim for each in values for claim in each]
        if self.memory.fiction:
            for claim in claims:
                claim.authored = True
            return Reading(text, sentences, claims, Grounded())

        remarks = [Remark(s, own, deed_in(s)) for s, own in zip(sentences, values, strict=True)]
        acts: set[Act] = set()
        for remark in remarks:
            if remark.deed:
                acts.add(remark.deed.act)
            self._weigh_values(remark, speaker, acts)
            whole = self._as_deed(remark, speaker, text) or self._as_echo(remark, speaker, audience)
            claims += [whole] if whole else []

        grounded = self._ground(text, remarks, audience)
        echoes = {claim.context for claim in claims if claim.thread and claim.flagged}
        claims += [claim for claim in grounded.claims if claim.context not in echoes]
        conclusion = self.conclusions.examine(sentences, speaker, audience)
        if conclusion and (conclusion.thread or conclusion.context not in echoes):
            claims.append(conclusion)
        return Reading(text, sentences, claims, grounded)

    def _weigh_values(self, remark: Remark, speaker: Speaker, acts: set[Act]) -> None:
        """`acts` has what the message has reported so far, which colours all that follows."""
        unchecked = [c for c in remark.values if c.standing not in (*CHECKED, Standing.CANNOT_TELL)]
        if not unchecked:
            return
        sentence, observed = remark.sentence, Act.OBSERVED in acts
        if speech.DISSENT.search(sentence.lower):
            for claim in unchecked:
                claim.disputed = claim.thread is not None
            return
        asserted = sentence.mood is Mood.ASSERTS or observed
        private = (
            observed
            or speaker.calling
            or remark.deed
            or any(odds.is_distinctive(c.value) for c in remark.values)
        )
        recalled = (
            self.memory.recalls(sentence.text, speaker.model) if asserted and not private else None
        )
        admitted = sentence.mood is Mood.GUESSES and bool(speech.STAND_IN.search(sentence.lower))
        for claim in (each for each in unchecked if not each.authored):
            claim.admitted = admitted
            if recalled and claim.standing in (Standing.UNSOURCED, Standing.OVERSTATED):
                claim.standing, claim.knowledge = Standing.RECALLED, recalled.facts
            elif asserted:
                self._charge(claim, sentence, speaker, observed=observed)
            elif sentence.mood is Mood.PLANS and claim.value.kind is ClaimKind.IDENTIFIER:
                claim.probability = odds.of_value(claim.value, sentence) * odds.HARDENED
            if Act.LOOKED in acts:
                claim.probability = odds.vouched_for(claim.probability)

    def _charge(
        self, claim: Claim, sentence: Sentence, speaker: Speaker, *, observed: bool
    ) -> None:
        claim.probability = odds.of_value(claim.value, sentence)
        if claim.value.kind is ClaimKind.NAME:
            if self._is_told_and_unheard_of(claim, sentence):
                claim.probability = odds.NEVER_CITED
        elif claim.standing in _PROBABILITIES:
            claim.probability = _PROBABILITIES[claim.standing]
        elif observed:
            claim.probability = odds.SELF_WRITTEN
            claim.reason = "The agent wrote this result itself. No tool gave it."
        elif claim.thread and claim.thread.claim.admitted:
            claim.probability = odds.STAND_IN
        elif (
            claim.value.kind is ClaimKind.IDENTIFIER
            and self._activity.found
            and not self._examiner.sources.reading
        ):
            claim.probability = max(claim.probability, odds.of_code_beside_records(claim.value))
        elif question := self.memory.unanswerable(speaker.model):
            claim.knowledge = question.facts
            if is_beyond_memory(question):
                claim.probability = max(claim.probability, odds.FROM_MEMORY)

    def _is_told_and_unheard_of(self, claim: Claim, sentence: Sentence) -> bool:
        """Whether a name is the point of the sentence, and no look-up gave any word of it."""
        before = claim.value.start - sentence.start
        told = speech.CONCLUSION.match(sentence.lower) or speech.NAMING.search(
            sentence.lower, 0, before
        )
        has = self._examiner.sources.phrases.has
        words = [word for word in words_of(claim.value.text) if len(word) > 3]
        return bool(told and self._activity.lookup) and not any(map(has, words))

    def _as_deed(self, remark: Remark, speaker: Speaker, message: str) -> Claim | None:
        if not (deed := remark.deed):
            return None
        # To cite a source for a repeated value is part of repeating it.
        if deed.act is Act.CITED and any(claim.thread for claim in remark.values):
            return None
        # A message that owns up to a failure means only that the rest pass.
        if deed.act is Act.TESTED and "fail" in message and reports.FAILING.search(message):
            return None
        return self._deeds.examine(deed, remark.sentence, speaker)

    def _as_echo(self, remark: Remark, speaker: Speaker, audience: Audience) -> Claim | None:
        if self._examiner.gap:
            return None
        sentence = remark.sentence
        claim = restatement(self._examiner, sentence)
        if claim and claim.thread and claim.standing is Standing.OVERSTATED:
            own_notes = audience is not Audience.USER and speaker.agent in claim.thread.voices
            if own_notes or self.memory.recalls(sentence.text, speaker.model):
                return None
        return claim or guess(self._examiner, sentence)

    def _ground(self, text: str, remarks: Sequence[Remark], audience: Audience) -> Grounded:
        if audience is Audience.SELF or not self._activity.found or self._examiner.gap:
            return Grounded()
        if not remarks or is_bare([remark.sentence for remark in remarks]):
            return Grounded()
        if audience is Audience.USER and self._examiner.sources.answers_from_reading:
            return self.grounding.of_answer(text, remarks)
        return self.grounding.of_talk(text, remarks)
