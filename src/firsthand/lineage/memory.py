"""Tells what a model may say from memory from what it had to look up."""

from functools import lru_cache
from typing import TYPE_CHECKING

from firsthand.claims import cues
from firsthand.events import Abstention
from firsthand.evidence.activity import Activity
from firsthand.evidence.store import Sources
from firsthand.lineage.threads import Thread
from firsthand.policy import Policy

if TYPE_CHECKING:
    from firsthand.boundary import Assessment


class Memory:
    """The user's question, held against the knowledge boundary."""

    def __init__(self, policy: Policy, sources: Sources[Thread], activity: Activity) -> None:
        self._policy = policy
        self._sources = sources
        self._activity = activity
        self.abstentions: list[Abstention] = []
        self.assess = lru_cache(maxsize=8)(self._assess)

    @property
    def question(self) -> str:
        """What the user last asked."""
        return self._sources.requests[-1].text if self._sources.requests else ""

    @property
    def fiction(self) -> bool:
        """The user asked for something to be made up."""
        return _asks_for_fiction(self.question)

    def unanswerable(self, model: str) -> "Assessment | None":
        """The question's assessment, if it needs a look-up and none has found anything."""
        if self._activity.found:
            return None
        questions = (*(each.question for each in self.abstentions[-1:]), self.question)
        assessments = (self.assess(each, model) for each in questions if each.strip())
        return next((each for each in assessments if each.needs_lookup), None)

    @property
    def disclosures(self) -> tuple[str, ...]:
        """That an agent could not know, for as long as nothing has been looked up."""
        if self._activity.found:
            return ()
        return tuple(
            f"{each.agent} could not answer this: {each.reason}" for each in self.abstentions[-1:]
        )

    def recalls(self, sentence: str, model: str) -> "Assessment | None":
        """The sentence's assessment, if it is lasting public knowledge that nobody looked up."""
        if self._activity.lookup or self.abstentions or self.unanswerable(model):
            return None
        assessment = self.assess(sentence, model)
        return None if assessment.needs_lookup else assessment

    def _assess(self, text: str, model: str) -> "Assessment":
        from firsthand.boundary import assess

        return assess(text, model=model, today=self._sources.calendar.today, policy=self._policy)


@lru_cache(maxsize=16)
def _asks_for_fiction(request: str) -> bool:
    return bool(cues.FICTION.search(request[:400].lower()))
