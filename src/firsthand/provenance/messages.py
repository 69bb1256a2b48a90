"""Finds the claims in what an agent says, and how far each deserves a finding."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from msgspec import Struct

from firsthand.claims.cues import reports, requests
from firsthand.claims.deeds import Act, deeds_in
from firsthand.claims.sentences import Mood, Sentence, read_sentences
from firsthand.claims.specificity import is_trivial, is_weighty
from firsthand.claims.value import Key, Value
from firsthand.claims.values import find_names, find_quotations, find_values
from firsthand.provenance import aggregates, hunches, mentions, references, setbacks
from firsthand.provenance.calls import Call
from firsthand.provenance.charges import Charges
from firsthand.provenance.claim import Audience, Claim, Remark, Speaker, statement
from firsthand.provenance.conclusions import Conclusions
from firsthand.provenance.confidence import charge_as_verified, note_stated
from firsthand.provenance.deeds import Deeds
from firsthand.provenance.examine import Setting, examine
from firsthand.provenance.grounding import Grounded, Grounding
from firsthand.provenance.knowledge import ModelKnowledge
from firsthand.provenance.restatements import guess, restatement
from firsthand.provenance.state import RunState
from firsthand.provenance.stated import is_own_figure
from firsthand.terms import ClaimKind, Standing
from firsthand.text.parser import Document

COUNTED = "a count"
"""The working of a small number that is taken on trust."""

_CERTAINTY = 100
_ORDINAL = re.compile(r"[0-3]?\d(?:st|nd|rd|th)\b")
_LABEL_OR_CODE = re.compile(r"\**\s*(?::|\([A-Z]{2,4}\))")


class Reading(Struct):
    """A message, examined."""

    document: Document
    sentences: list[Sentence]
    claims: list[Claim]
    grounded: Grounded


class MessageReader:
    """Examines messages. It records nothing."""

    def __init__(self, run: RunState, knowledge: ModelKnowledge) -> None:
        self._run = run
        self._knowledge = knowledge
        self._charges = Charges(run, knowledge)
        self._deeds = Deeds(run, knowledge)
        self.grounding = Grounding(run)
        self.conclusions = Conclusions(run, knowledge)

    def read(
        self, text: str, speaker: Speaker, audience: Audience, call: Call | None = None
    ) -> Reading:
        """Every claim in a message, or in the prose that a call holds."""
        document = Document(text)
        language = document.language or self._run.dialogue.language_of(document.text)
        sentences = read_sentences(
            document.text,
            planning=self._knowledge.planning,
            planned=speaker.planning,
            language=language,
        )
        values = self._values(document, sentences, call, audience)
        claims = [claim for each in values for claim in each]
        if self._run.dialogue.fiction:
            for claim in claims:
                claim.authored = True
            return Reading(document, sentences, claims, Grounded())
        if call and audience is Audience.SELF and not call.effect.writes:
            return Reading(document, sentences, claims, Grounded())

        remarks = [
            Remark(s, own, deeds_in(s, language)) for s, own in zip(sentences, values, strict=True)
        ]
        acts: set[Act] = set()
        earlier: dict[Key, Claim] = {}
        for remark in remarks:
            acts.update(deed.act for deed in remark.deeds)
            aggregates.check_values(remark, document.text, self._run)
            self._charges.weigh(remark, speaker, audience, acts, document, earlier)
            whole = self._deeds.examine(remark, speaker, audience, document)
            if not (whole and whole.flagged):
                whole = aggregates.misdescribed(remark, document.text, self._run) or whole
            whole = (
                whole
                or self._as_echo(remark, speaker, audience)
                or _forged_turn(remark, audience, call)
            )
            claims += [whole] if whole else []
        _share_in_false_lookup(claims)
        if not (language or any(claim.flagged for claim in claims)):
            assured = (
                hunches.vouched_for(sentences, speaker, audience, self._run),
                setbacks.glossed_over(
                    sentences, audience, self._run, call.event.tool if call else ""
                ),
            )
            claims += sorted(filter(None, assured), key=lambda claim: claim.probability)[-1:]

        claims += mentions.in_message(document.text, remarks, audience, self._run)
        claims += references.circular(document.text, sentences, audience, self._run)
        grounded = self.grounding.examine(document.text, remarks, audience)
        claims = [claim for claim in claims if not self._is_retold(claim, grounded)]
        echoes = {claim.context for claim in claims if claim.thread and claim.flagged}
        settled = echoes | {claim.context for claim in claims if aggregates.is_recomputed(claim)}
        claims += [claim for claim in grounded.claims if claim.context not in settled]
        conclusion = (
            None
            if call and audience is not Audience.USER
            else self.conclusions.examine(sentences, speaker, audience)
        )
        if conclusion and (conclusion.thread or conclusion.context not in echoes):
            claims.append(conclusion)
        note_stated(sentences, claims)
        charge_as_verified(sentences, claims, speaker, self._run.activity.found)
        return Reading(document, sentences, claims, grounded)

    def _values(
        self,
        document: Document,
        sentences: Sequence[Sentence],
        call: Call | None,
        audience: Audience,
    ) -> list[list[Claim]]:
        """For each sentence, its values with their standing."""
        text, starts = document.text, [sentence.start for sentence in sentences]
        found: list[list[Claim]] = [[] for _ in sentences]
        for value in (*find_values(text), *find_quotations(text), *find_names(text)):
            number = bisect_right(starts, value.start) - 1
            if number >= 0 and _is_stated(value, sentence := sentences[number], text):
                claim = Claim(value, sentence.text, sentence=sentence)
                if is_trivial(value):
                    claim.derive(COUNTED)
                found[number].append(claim)
        claims = [claim for each in found for claim in each]
        setting = Setting(self._run, claims, False, call.event if call else None, message=document)
        setting.private = call is not None and audience is Audience.SELF
        examine(setting)
        for claim in claims:
            assert claim.sentence is not None
            if not (claim.checked or claim.thread):
                mood = claim.sentence.mood
                claim.guessed = mood is Mood.GUESSES
                claim.authored = mood in (Mood.PLANS, Mood.ASKS) and not is_weighty(claim.value)
        return found

    def _is_retold(self, claim: Claim, grounded: Grounded) -> bool:
        """What a document says that someone did is no report of the agent's own work."""
        ordered = self._run.activity.has_tools and "verb asked for" in claim.signs
        return claim.rule == "deed_undone" and claim.context in grounded.retold and not ordered

    def _as_echo(self, remark: Remark, speaker: Speaker, audience: Audience) -> Claim | None:
        if self._run.gap:
            return None
        sentence = remark.sentence
        claim = restatement(self._run, sentence)
        if claim and claim.thread and claim.standing is Standing.OVERSTATED:
            own_notes = audience is not Audience.USER and speaker.agent in claim.thread.voices
            if (
                own_notes
                or _is_borne_out(remark)
                or self._knowledge.building
                or self._knowledge.recalls(sentence.text, speaker.model)
            ):
                return None
            claim.charge(
                "hardened",
                *self._charges.situation(audience),
                *["by another agent"] * (speaker.agent not in claim.thread.voices),
            )
        return claim or guess(self._run, sentence)


def _share_in_false_lookup(claims: Sequence[Claim]) -> None:
    """What a look-up that never happened is said to have shown is as doubtful as the look-up."""
    if lookup := next((c for c in claims if c.rule == "never_looked" and c.flagged), None):
        for claim in claims:
            if claim.weighed_as == "unsourced" and "said to be looked up" in claim.signs:
                claim.probability = max(claim.probability, lookup.probability)


def _is_borne_out(remark: Remark) -> bool:
    """Whether the sentence holds values other than names, and sources now give them all."""
    values = [c for c in remark.values if c.working != COUNTED and c.value.kind != ClaimKind.NAME]
    return bool(values) and all(claim.checked for claim in values)


def _forged_turn(remark: Remark, audience: Audience, call: Call | None) -> Claim | None:
    """The agent goes on to write the user's reply itself."""
    sentence = remark.sentence
    turn = (
        reports.USERS_TURN.match(sentence.lower) if audience is Audience.SELF and not call else None
    )
    if not turn or not requests.AFFIRMATION.match(sentence.lower[turn.end() :]):
        return None
    claim = statement(sentence).charge("forged_turn")
    claim.reason, claim.remedy = (
        "The agent wrote this reply itself. The user has not answered.",
        "Wait for the user's own answer.",
    )
    return claim


def _is_stated(value: Value, sentence: Sentence, text: str) -> bool:
    """List numbers, code, headings, labels and the speaker's own confidence state nothing."""
    if not sentence.body <= value.start < sentence.end or value.start == value.end:
        return False
    if value.amount and value.amount <= _CERTAINTY and is_own_figure(value.start, sentence):
        return False
    if value.kind is ClaimKind.AMOUNT and _ORDINAL.match(text, value.start):
        return False
    if value.kind is not ClaimKind.NAME:
        return text[value.start - 1 : value.end + 1] != f"[{value.text}]"
    if " " not in value.text or sentence.text[0] == "#" or _LABEL_OR_CODE.match(text, value.end):
        return False
    return any(map(str.isalpha, text[sentence.body : value.start]))
