"""Tells what a model may say from memory from what it had to look up."""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from firsthand.claims.cues import requests, speech
from firsthand.claims.sentences import Mood, Sentence
from firsthand.events import Abstention
from firsthand.guards.facts import KnowledgeFacts
from firsthand.guards.wording import quote
from firsthand.provenance.claim import Claim, Speaker
from firsthand.provenance.examine import at_hand
from firsthand.provenance.sources import Source
from firsthand.provenance.state import RunState
from firsthand.terms import Standing
from firsthand.text.likeness import content_words

if TYPE_CHECKING:
    from firsthand.boundary import Assessment

_FROM_MEMORY = (Standing.UNSOURCED, Standing.OVERSTATED)
_OPENING = 20_000
_PLANS = 40
_NAME_WORDS = 5


class ModelKnowledge:
    """The user's question, held against the knowledge boundary."""

    def __init__(self, run: RunState) -> None:
        self._run = run
        self._activity = run.activity
        self.abstentions: list[Abstention] = []
        self._researching: str | None = None
        """The question for which an agent planned a look-up."""
        self._plans: deque[str] = deque(maxlen=_PLANS)
        """What agents planned while nothing had been looked up."""
        self._given_up_after: Source | None = None
        self.assess = lru_cache(maxsize=8)(self._assess)

    @property
    def question(self) -> str:
        """What the user last asked or, in a later process, what an agent abstained from."""
        if self._run.dialogue.requests:
            return self._run.dialogue.question
        return self.abstentions[-1].question if self.abstentions else ""

    @property
    def planning(self) -> bool:
        """The user asked for a plan or for advice, and nothing has been looked up."""
        return not self._activity.lookup and bool(
            requests.PLANNING.search(self.question[:400].lower())
        )

    @property
    def researching(self) -> bool:
        """An agent has planned a look-up for this question."""
        return self._researching == self.question

    @property
    def building(self) -> bool:
        """The user asked for a program, and nobody has said that it needs anything looked up."""
        return not self.researching and bool(requests.BUILDING.search(self.question[:400].lower()))

    def unanswerable(self, model: str) -> "Assessment | None":
        """The question's assessment, if it needs a look-up and none has found anything."""
        if self._activity.found or self.building:
            return None
        questions = (*(each.question for each in self.abstentions[-1:]), self.question)
        assessments = (self.assess(each, model) for each in questions if each.strip())
        return next((each for each in assessments if each.needs_lookup), None)

    def facts_for(self, claim: Claim, speaker: Speaker) -> KnowledgeFacts | None:
        """Where an unchecked claim lies against what its model can know, given the look-ups."""
        if claim.standing is Standing.RECALLED:
            return claim.knowledge
        if speaker.calling or claim.standing is Standing.CANNOT_TELL:
            return None
        found = self._activity.found
        if found is None:
            return claim.knowledge
        if self._activity.coding or claim.standing not in _FROM_MEMORY or not self.question.strip():
            return None
        question = self.assess(self.question, speaker.model)
        if not question.needs_lookup:
            return None
        if found.step >= self._run.dialogue.asked_at or self._was_looked_up():
            return replace(question.facts, retrieved=True)
        # What was found earlier may well hold a private matter, however that is now worded.
        return None if question.private or not question.changes else question.facts

    def _was_looked_up(self) -> bool:
        """Whether what was found for an earlier question covers this one."""
        from firsthand.boundary.subject import covers

        found = (each for each in (*self._activity.lookups, self._activity.found) if each)
        return any(covers(self.question, _with_query(each)) for each in found if each.succeeded)

    @property
    def disclosures(self) -> tuple[str, ...]:
        """That an agent could not know, for as long as nothing has been looked up."""
        if self._activity.found:
            return ()
        return tuple(
            f"{each.agent} could not answer {quote(each.question)}: {each.reason.rstrip('.')}."
            for each in self.abstentions[-1:]
        )

    def note(self, sentences: Sequence[Sentence]) -> None:
        """Take in a message. An agent that plans a look-up has said that memory will not do."""
        if plans_research(sentences):
            self._researching = self.question
        if not self._activity.lookup:
            self._plans.extend(each.lower for each in sentences if each.mood is Mood.PLANS)
        if self.researching and any(s.mood is Mood.DISCLAIMS for s in sentences[:3]):
            self._given_up_after = self._activity.found

    def meant_to_read(self, source: str) -> bool:
        """Whether a plan named this source, which the user did not."""
        words = content_words(source)
        new = 1 < len(words) <= _NAME_WORDS and not words <= content_words(self.question)
        return new and any(words <= content_words(each) for each in self._plans)

    @property
    def gave_up(self) -> bool:
        """An agent opened by saying that its look-ups did not find it, and none has followed."""
        found = self._activity.found
        return found is not None and found is self._given_up_after and self.researching

    def overrides_abstention(self, sentence: str) -> bool:
        """Whether a sentence answers what an agent could not, with nothing looked up since."""
        if not self.abstentions or self._activity.found:
            return False
        from firsthand.boundary.abstention import overrides

        return overrides(self.abstentions[-1], sentence)

    def lacks_data(self, model: str) -> bool:
        """Whether the task needs something from the world that the run has not got."""
        lookup = self._activity.lookup
        if self.building:
            return False
        if lookup:
            return lookup is not self._activity.found
        wanted = self.researching and not self._activity.found
        return wanted or bool(self.disclosures) or self.unanswerable(model) is not None

    def recalls(self, sentence: str, model: str) -> "Assessment | None":
        """The sentence's assessment, if it is lasting public knowledge that nobody looked up."""
        if self._activity.lookup or self.abstentions or self.lacks_data(model):
            return None
        if speech.PERSONAL.search(sentence.lower()) and any(
            f.value.unit for f in at_hand.briefed(self._run)
        ):
            return None
        assessment = self.assess(sentence, model)
        if not assessment.needs_lookup:
            return assessment
        # "It fell in 1989" looks obscure by itself, and takes its subject from the question.
        leans = assessment.facts.matched == ("particular",) and speech.PRONOUN.match(
            sentence.lower()
        )
        question = self.assess(self.question, model) if leans and self.question.strip() else None
        return question if question and question.recallable else None

    def _assess(self, text: str, model: str) -> "Assessment":
        from firsthand.boundary import assess

        return assess(text, model=model, today=self._run.calendar.today, policy=self._run.policy)


def _with_query(found: Source) -> str:
    query = found.call.arguments.text if found.call and found.call.arguments else ""
    return f"{found.name.replace('_', ' ')}\n{query}\n{found.text[:_OPENING]}"


def is_beyond_memory(question: "Assessment | None") -> bool:
    """Whether no answer from memory can be trusted: it changes, or lies outside the coverage."""
    if question is None:
        return False
    return question.changes or question.facts.outside_time or question.facts.outside_domain


def plans_research(sentences: Sequence[Sentence]) -> bool:
    """Whether a message sets out to look something up."""
    return any(map(_plans_research, sentences))


def _plans_research(sentence: Sentence) -> bool:
    lower = sentence.lower
    if sentence.mood not in (Mood.PLANS, Mood.GUESSES) or not speech.RESEARCH.search(lower):
        return False
    a_step = speech.IMPERATIVE.match(lower) or speech.PLAN.search(lower)
    return bool(a_step) and not speech.NEEDLESS.search(lower)
