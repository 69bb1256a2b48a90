"""Guard 4's facts about a question, a task or a statement, from its words alone."""

import math
from collections.abc import Iterator
from datetime import date

from msgspec import Struct

from firsthand.boundary import fitted, triggers
from firsthand.boundary.cutoffs import TABLE_DATE, coverage_of, cutoff_range
from firsthand.boundary.domains import Fit, domains_with
from firsthand.boundary.edge import Pace, Timing, still_holds, timing
from firsthand.boundary.passage import MAX_REQUESTS, Passage, read
from firsthand.boundary.period import Period, latest_period, relative_period
from firsthand.boundary.phrases import Phrases
from firsthand.boundary.triggers import Match
from firsthand.boundary.vocabulary import PACES
from firsthand.guards import Coverage, KnowledgeFacts
from firsthand.policy import Policy
from firsthand.text.english import FUNCTION_WORDS
from firsthand.text.language import is_english

CHANGES = 0.65
"""The staleness from which an answer is taken to change. docs/figures.md says how it was set."""

CHANGES_FAST = 0.5
"""The same, for weather, prices, news and who holds a post, where a stale answer is plain wrong."""

PARTICULAR = 0.75
"""The probability from which a matter is taken to be private or obscure."""

_COMPUTED = ("changing", "future", "particular", "language", "length")
"""The triggers that no list of words sets off."""
_DOUBT = {False: 0.4, True: 0.9}
"""What a worded trigger takes from confidence, by whether it needs a look-up."""
_PRIVATE = frozenset({"private", "local", "particular"})
_PACES = Phrases(PACES.items())
_DEFAULT_POLICY = Policy()


class Assessment(Struct, frozen=True, kw_only=True):
    """What a text needs, held against what a model can know."""

    staleness: float
    """The probability that its answer changes over time, whatever the model."""
    pace: Pace
    """How soon its answer goes stale."""
    particular: float
    """The probability that it is about something private, local or obscure."""
    period: Period | None
    """The latest time that it names."""
    domain: str
    """The domain that most of its terms belong to; empty if it has none."""
    triggers: tuple[Match, ...]
    """The triggers that it set off."""
    facts: KnowledgeFacts
    """All this, as guard 4 takes it."""

    @property
    def confidence(self) -> float:
        """How far memory can be trusted here. It falls smoothly toward and past the edge."""
        return self.facts.confidence

    @property
    def changes(self) -> bool:
        """Its answer changes over time."""
        return self.pace != "lasting"

    @property
    def private(self) -> bool:
        """It is about something private, local or obscure, which is not common knowledge."""
        return any(match.name in _PRIVATE for match in self.triggers)

    @property
    def needs_lookup(self) -> bool:
        """This model cannot answer it from memory, and no probe could show otherwise."""
        return self.facts.needs_retrieval or self.facts.outside_time or self.facts.outside_domain

    @property
    def recallable(self) -> bool:
        """It is common, lasting, public knowledge, well inside what the model covers."""
        return not (self.needs_lookup or self.facts.near_edge or self.triggers)


def assess(
    question: str, *, model: str = "", today: date | None = None, policy: Policy | None = None
) -> Assessment:
    """Assess any text, however long. No text is an error.

    Without `today`, the date of the packaged table of cutoffs stands in.
    """
    knowledge = (policy or _DEFAULT_POLICY).knowledge
    coverage = coverage_of(model, knowledge)
    now = today or max(TABLE_DATE, coverage.cutoff or TABLE_DATE)
    ends, passage = cutoff_range(coverage, now), read(question)

    scores = [fitted.score(words, now.year) for words in passage.asking]
    staleness = max((each.changes for each in scores), default=0.0)
    particular = max((each.particular for each in scores), default=0.0)
    pace = _pace(passage, staleness)
    holds = still_holds(pace if pace != "lasting" else "years", ends.middle, now)

    period = _period(passage, now)
    when = timing(period, coverage, ends) if period else Timing()
    domains = domains_with(tuple(knowledge.domains.items()))
    terms = domains.find(passage.words)
    fit = domains.fit(passage.words, coverage.domains) if coverage.domains else Fit()

    worded = triggers.matches(passage, coverage, knowledge)
    matched = [*worded, *_fitted_triggers(passage, pace, holds, particular, coverage)]
    if today and period and period.start > today:
        matched.insert(0, Match("future", f"it is about {period.text}, which is yet to come", True))
    lookups = [match.why for match in matched if match.needs_lookup]
    # The reason given is that of the first row of guard 4's table to match.
    reasons = [*lookups, fit.why * fit.outside, when.why, fit.why, *(m.why for m in matched)]
    doubts = [staleness * (1 - holds), particular, *(_DOUBT[m.needs_lookup] for m in worded)]
    confidence = when.confidence * fit.confidence * math.prod(1 - doubt for doubt in doubts)

    may_be_stale = pace != "lasting" and not lookups
    facts = KnowledgeFacts(
        question=question,
        coverage=coverage,
        needs_retrieval=bool(lookups),
        outside_domain=fit.outside,
        outside_time=when.outside,
        near_edge=may_be_stale or any(edge.why and not edge.outside for edge in (when, fit)),
        triggers=(*triggers.in_force(knowledge), *_COMPUTED),
        matched=tuple(dict.fromkeys(match.name for match in matched)),
        confidence=confidence,
        why=next(filter(None, reasons), ""),
    )
    return Assessment(
        staleness=staleness,
        pace=pace,
        particular=particular,
        period=period,
        domain=max(terms, key=lambda name: len(terms[name]), default=""),
        triggers=tuple(matched),
        facts=facts,
    )


def _pace(passage: Passage, staleness: float) -> Pace:
    asking = [word for words in passage.asking for word in words]
    found = _PACES.find(asking)
    if "days" in found and staleness >= CHANGES_FAST:
        return "days"
    if staleness < (CHANGES_FAST if fitted.is_about_a_post(asking) else CHANGES):
        return "lasting"
    return "months" if found else "years"


def _period(passage: Passage, today: date) -> Period | None:
    """A named date anywhere counts. "Tomorrow" counts only in the question itself."""
    asking = "\n".join(map(" ".join, passage.asking))
    relative = relative_period(asking, today)
    if relative and triggers.asks_for_advice(passage):
        relative = None
    return max(filter(None, (latest_period(passage.text, today), relative)), default=None)


def _fitted_triggers(
    passage: Passage, pace: Pace, holds: float, particular: float, coverage: Coverage
) -> Iterator[Match]:
    if passage.unread:
        yield Match("length", f"it asks more than the limit of {MAX_REQUESTS} questions", False)
    if passage.words and passage.words[0] not in FUNCTION_WORDS and not is_english(passage.text):
        yield Match("language", "it is not in English, so its needs cannot be told", False)
        return
    if particular >= PARTICULAR and not triggers.asks_for_advice(passage):
        yield Match("particular", "it is about something private or too obscure to recall", True)
    if pace != "lasting":
        known = f"ends in {coverage.cutoff:%B %Y}" if coverage.cutoff else "has no known cutoff"
        why = f"its answer can change within {pace}, and the model's knowledge {known}"
        yield Match("changing", why, needs_lookup=holds < 0.5)
