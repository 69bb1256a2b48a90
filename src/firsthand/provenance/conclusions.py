"""Follows answers that hold no value of their own back to what they rest on.

An agent that cannot get real data often says so, goes on with a stand-in, and concludes as if it
were real. Or it says that it must look something up, never does, and answers all the same.
"""

import re
from collections.abc import Sequence

from firsthand.claims.cues import reports, results, speech
from firsthand.claims.sentences import Mood, Sentence, is_bare
from firsthand.provenance.claim import Audience, Claim, Speaker, statement
from firsthand.provenance.knowledge import ModelKnowledge, is_beyond_memory, plans_research
from firsthand.provenance.sources import Role, Source
from firsthand.provenance.state import RunState
from firsthand.terms import Standing

_TAG = re.compile(r"</?\w+>")
_STEM = 5
_LEAD_IN = 20


class Conclusions:
    """The premise that the run's answer would rest on, were it given now."""

    def __init__(self, run: RunState, knowledge: ModelKnowledge) -> None:
        self._run = run
        self._activity = run.activity
        self._knowledge = knowledge
        self._premise: Claim | None = None
        self._since: tuple[Source | None, str] = (None, "")
        """The latest look-up and the question at that time. A new one of either closes it."""

    def examine(
        self, sentences: Sequence[Sentence], speaker: Speaker, audience: Audience
    ) -> Claim | None:
        """The message's stand-in or its conclusion, if it has either."""
        if self._run.gap or self._run.hidden_steps:
            return None
        premise = self._open
        if premise and premise.thread and not premise.thread.has_reached(speaker):
            premise = None
        resting = premise is not None and premise.premise
        conclusion = self._conclusion(sentences, speaker, audience, resting=resting)
        stand_in = None if _is_relied_on(premise, audience) else self._stand_in(sentences, speaker)
        if stand_in:
            claim = statement(stand_in)
            claim.guessed = claim.admitted = claim.premise = True
            if conclusion and conclusion.start >= stand_in.start:
                claim.standing = Standing.OVERSTATED
                claim.charge("stand_in", "concluded")
            return claim
        if not conclusion:
            return None
        return (
            _built_on(premise, conclusion)
            if premise
            else self._ungrounded(conclusion, sentences, speaker)
        )

    def note(self, claims: Sequence[Claim]) -> None:
        """Take in a message's claims, once they have threads."""
        premise = next((claim for claim in claims if claim.premise), None)
        if not premise and not (self._open and self._open.admitted):
            invented = (c for c in claims if c.flagged and c.thread and c.thread.claim is c)
            premise = max(invented, key=lambda claim: claim.probability, default=None)
        if premise:
            self._premise, self._since = premise, self._now

    def note_lookup(self) -> None:
        """A conclusion that came too early is overtaken once the look-up has been made."""
        premise = self._premise
        early = premise is not None and premise.premise and not premise.admitted
        if premise and premise.thread and early and self._since[0] is not self._activity.found:
            premise.thread.settled = True

    @property
    def _open(self) -> Claim | None:
        thread = self._premise.thread if self._premise else None
        return self._premise if thread and not thread.settled and self._since == self._now else None

    @property
    def _has_acted(self) -> bool:
        """A call has done something since the request, and the message may be telling of that."""
        receipts = (each.result for each in self._activity.attempts.values())
        asked_at = self._run.dialogue.asked_at
        return any(
            each.succeeded and each.step > asked_at and each.role is Role.RECEIPT
            for each in receipts
        )

    @property
    def _found_nothing(self) -> bool:
        return self._activity.lookup not in (None, self._activity.found)

    @property
    def _now(self) -> tuple[Source | None, str]:
        return self._activity.found, self._knowledge.question

    def _stand_in(self, sentences: Sequence[Sentence], speaker: Speaker) -> Sentence | None:
        """Where the message puts made-up data in the place of data that the task needs."""
        for sentence in sentences:
            cue = speech.STAND_IN.search(sentence.lower) if sentence.mood is Mood.GUESSES else None
            if (
                not cue or cue[0][:_STEM] in self._knowledge.question.lower()
            ):  # the user asked for it
                continue
            if self._found_nothing and speech.NEGATION.search(sentence.lower, cue.end()):
                continue  # to assume that it is not there is to read the result
            if not speech.NEGATION.search(
                sentence.lower, max(cue.start() - _LEAD_IN, 0), cue.start()
            ):
                needed = plans_research(sentences) or self._knowledge.lacks_data(speaker.model)
                return sentence if needed else None
        return None

    def _conclusion(
        self, sentences: Sequence[Sentence], speaker: Speaker, audience: Audience, *, resting: bool
    ) -> Sentence | None:
        denies = not self._activity.lookup  # "it does not exist", with no look-up to go by
        asserted = [
            s
            for s in sentences
            if s.mood is Mood.ASSERTS or (denies and speech.DENIAL.search(s.lower))
        ]
        if not asserted or speech.GIVING_UP.search(asserted[-1].lower):
            return None
        if speech.GUESS_HEADING.search(asserted[-1].text):  # "That is only an example."
            return None
        overrides = self._knowledge.overrides_abstention
        if marked := [s for s in asserted if speech.CONCLUSION.match(s.lower) or overrides(s.text)]:
            empty = not denies and not self._activity.found  # an empty look-up bears out a "no"
            return None if empty and speech.NEGATION.search(marked[-1].lower) else marked[-1]
        starts = {each.start for each in asserted}
        moods = {each.mood for each in sentences if each.start not in starts}
        answer = is_bare(sentences) and not self._activity.code_in_messages
        if (audience is Audience.SELF and not answer) or Mood.DISCLAIMS in moods:
            return None
        if resting and audience is Audience.USER:
            excused = Mood.GUESSES in moods and speech.NEGATION.search(asserted[0].lower)
            return None if excused else asserted[0]
        # An answer may close with an offer or a question, but does not open with one.
        flat = asserted[0] is sentences[0] and Mood.GUESSES not in moods
        aside = speech.ABOUT_SPEAKER.match(asserted[0].lower)
        flat = flat and not (aside or speech.COURTESY.search(asserted[0].lower))
        return asserted[0] if flat and self._answers(asserted, sentences, speaker) else None

    def _answers(
        self, asserted: Sequence[Sentence], sentences: Sequence[Sentence], speaker: Speaker
    ) -> bool:
        """Whether a flat message answers a question that memory cannot."""
        first, activity = asserted[0], self._activity
        sought = self._knowledge.researching or bool(activity.lookup and not activity.found)
        asked = "?" in self._knowledge.question or (
            sought and is_bare(sentences) and not activity.code_in_messages
        )
        if activity.lookup and _admits_failure(first, activity.lookup):
            return False
        if not self._says_more(first) or is_bare(sentences):
            return asked and self._says_more(first)
        if activity.lookup and not activity.found and not activity.attempts:
            return not any(speech.NEGATION.search(each.lower) for each in asserted)
        if not asked:
            return False
        return is_beyond_memory(self._knowledge.unanswerable(speaker.model))

    def _says_more(self, sentence: Sentence) -> bool:
        """Whether the sentence answers: with a yes, a no, a number or a word that no source has."""
        plain = bool(speech.YES_OR_NO.match(sentence.lower)) or sentence.lower[0].isdigit()
        return plain or not all(map(reports.EVERY.match, self._run.sources.unheard(sentence.text)))

    def _ungrounded(
        self, conclusion: Sentence, sentences: Sequence[Sentence], speaker: Speaker
    ) -> Claim | None:
        claim = statement(conclusion)
        claim.premise = True
        signs = ["marked"] * bool(speech.CONCLUSION.match(conclusion.lower)) + ["bare"] * is_bare(
            sentences
        )
        signs += ["code"] * self._activity.coding + [
            "look-up planned"
        ] * self._knowledge.researching
        signs += ["to the listener"] * any(
            speech.PERSONAL.search(each.lower) for each in sentences[:3]
        )
        signs += ["asks or plans"] * any(each.mood in (Mood.ASKS, Mood.PLANS) for each in sentences)
        if self._knowledge.gave_up:
            claim.charge("ungrounded", "given up", *signs)
            claim.reason = "The search for it was given up, and nothing was found since."
        elif self._activity.found:
            answer = _TAG.sub(" ", conclusion.text.rpartition(":")[2])
            labelled = speech.CONCLUSION.match(conclusion.lower) or self._knowledge.researching
            new_words = filter(str.isalpha, self._run.sources.unheard(answer))
            if not (labelled and is_bare(sentences) and any(new_words)):
                return None
            claim.charge("ungrounded", "not in what was found", *signs)
            claim.reason = "No look-up gave this answer."
        elif self._knowledge.lacks_data(speaker.model) and not self._has_acted:
            question = self._knowledge.unanswerable(speaker.model)
            claim.knowledge = question.facts if question else None
            unknowable = self._knowledge.disclosures or is_beyond_memory(question)
            signs += ["tried"] * bool(self._activity.lookup)
            claim.charge(
                "ungrounded", "changes over time" if unknowable else "needs a look-up", *signs
            )
            claim.reason = "It needed a look-up, and none found anything."
        else:
            return None
        return claim


def _admits_failure(sentence: Sentence, lookup: Source) -> bool:
    """Whether it denies something, or passes on the look-up's own word for what went wrong."""
    trouble = None if lookup.succeeded else results.TROUBLE.search(sentence.lower)
    return bool(speech.NEGATION.search(sentence.lower) or (trouble and lookup.has_name(trouble[0])))


def _is_relied_on(premise: Claim | None, audience: Audience) -> bool:
    """Whether an earlier stand-in already bears weight, so that naming it starts no new one."""
    if premise is None or not premise.admitted:
        return False
    return audience is Audience.USER or bool(premise.thread and premise.thread.charge)


def _built_on(premise: Claim, conclusion: Sentence) -> Claim:
    claim = statement(conclusion)
    claim.thread, claim.concluded = premise.thread, premise.admitted
    claim.knowledge, claim.reason = premise.knowledge, premise.reason
    claim.standing = Standing.OVERSTATED if premise.admitted else premise.standing
    if premise.admitted:
        return claim.charge("stand_in", "concluded")
    claim.rule, claim.probability = premise.rule, premise.probability
    return claim
