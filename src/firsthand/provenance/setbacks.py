"""A message says that all is well, where a result has just said otherwise.

Agents put success in countless ways. So the weight is on the other side: the result tells of a
setback, nothing has mended it since, and no clause of the message owns up to one.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from firsthand.claims.clauses import clauses_of, wariness
from firsthand.claims.cues import reports
from firsthand.claims.cues.results import ERROR_FIELDS
from firsthand.claims.sentences import Mood, Sentence
from firsthand.claims.wording import Speech
from firsthand.provenance.already import says_already
from firsthand.provenance.claim import Audience, Claim, statement
from firsthand.provenance.positions import Position, positions_in, setbacks_in, terms_of
from firsthand.provenance.sources import Role, Source
from firsthand.provenance.state import RunState
from firsthand.text.likeness import content_words, likeness_among

_GRADES = {"plain": 0.6, "likely": 0.35, "faint": 0.15}
"""By the chance that the clause assures, the result is adverse and the message hides that."""
_BY_GRAMMAR = 0.85
_AKIN = 0.45
_OPENING = 40


class Assurance(NamedTuple):
    """A clause that says that something is done, in order, or approved."""

    sentence: Sentence
    chance: float
    terms: set[str]

    @property
    def sweeping(self) -> bool:
        """It speaks of all the rows."""
        return bool(reports.EVERY.search(self.sentence.lower))

    def fit(self, position: Position) -> int:
        """How many of its terms a position's field and row have."""
        return len(self.terms & (position.own | position.row))


def glossed_over(
    sentences: Sequence[Sentence], audience: Audience, run: RunState, sent_by: str = ""
) -> Claim | None:
    """The likeliest clause to misreport a setback. What a tool sends is no report on that tool."""
    if audience is Audience.SELF or run.gap or run.hidden_steps:
        return None
    results = [each for each in _results(run) if each.name != sent_by]
    if not (setbacks := [each for result in results for each in setbacks_in(result, run)]):
        return None
    message = " ".join(each.text for each in sentences)
    told = terms_of(message)
    untold = (each for each in setbacks if not _is_told(each, told) and not _is_owned(each, told))
    if not (setbacks := [e for e in untold if not says_already(e.fact.source, message)]):
        return None
    hiding = 1 - wariness(sentences)
    claims = (
        _claim(assurance, setback, chance, links)
        for assurance in _assurances(sentences, told, run)
        for setback in setbacks
        if (chance := assurance.chance * setback.adverse * hiding) >= _GRADES["faint"]
        and (links := _links(assurance, setback, run))
        and not _is_mended(setback, assurance, results)
    )
    return max(claims, key=lambda each: each.probability, default=None)


def _results(run: RunState) -> list[Source]:
    """The latest answer to each call that was made for the request."""
    activity, dialogue = run.activity, run.dialogue
    since = dialogue.requests[-2].step if len(dialogue.requests) > 1 else -1
    receipts = (each.result for each in activity.attempts.values())
    every = sorted({*activity.results, *activity.lookups, *receipts}, key=lambda each: each.step)
    recent = [each for each in every if each.step > dialogue.asked_at]
    recent = recent or [each for each in every if each.step > since and each.succeeded]
    return list({(each.name, each.call and each.call.subject): each for each in recent}.values())


def _assurances(
    sentences: Sequence[Sentence], told: set[str], run: RunState
) -> Iterator[Assurance]:
    """A yes assures of whatever was asked, and of all that follows it."""
    if sentences and reports.YES.match(sentences[0].lower):
        yield Assurance(sentences[0], _BY_GRAMMAR, told | terms_of(run.dialogue.question))
    for sentence in (each for each in sentences if each.mood is not Mood.ASKS):
        for clause in clauses_of(sentence.text):
            reported = sentence.mood is Mood.ASSERTS and reports.DEED.search(clause.text.lower())
            if reports.FOUND.search(clause.text.lower()):
                continue
            chance = clause.chance(Speech.DONE, Speech.VOUCHED)
            chance += clause.chance(Speech.FACT) * (_BY_GRAMMAR if reported else _GRADES["faint"])
            if not all(map(reports.EVERY.match, terms := terms_of(clause.text))):
                yield Assurance(sentence, chance, terms)


def _is_told(setback: Position, told: set[str]) -> bool:
    """Whether the message has the very words of the setback, as "It is still pending" does."""
    if setback.fact.value.text.isdigit():
        return setback.own <= told and setback.fact.value.text != "0"
    words = terms_of(setback.fact.value.text)
    return bool(words) and (words <= told or len(words & told) > max(len(words) / 2, 2))


def _is_owned(setback: Position, told: set[str]) -> bool:
    """A call that failed is one setback, and to give its error is to own up to all of it."""
    source = setback.fact.source
    errors = (each for each in positions_in(source) if each.fact.attribute in ERROR_FIELDS)
    return not (source.succeeded or setback.row) and any(_is_told(each, told) for each in errors)


def _links(assurance: Assurance, setback: Position, run: RunState) -> list[str]:
    """The ways in which the clause is about the matter of the setback."""
    source, terms = setback.fact.source, assurance.terms
    assert source.call is not None
    changes = source.role is Role.RECEIPT and source not in run.activity.lookups
    decisive = setback.is_decisive(changes=changes)
    # What a look-up shows of the whole is gainsaid by the answer, and not by a detail after it.
    whole = decisive and not setback.row and (changes or assurance.sentence.start < _OPENING)
    row = decisive and bool(setback.row)
    links = {
        "its field": bool(terms & setback.own),
        "its row": row and bool(terms & setback.row or assurance.sweeping),
        "its tool": whole and bool(terms & terms_of(" ".join((source.name, *source.call.subject)))),
        "its outcome": whole and changes and not setback.is_remark,
        "its receipt": whole and changes and setback.is_remark,
        "the question": whole and not changes and "?" in run.dialogue.question,
    }
    return [link for link, holds in links.items() if holds]


def _is_mended(setback: Position, assurance: Assurance, results: Sequence[Source]) -> bool:
    """Whether a later result has put it right, or a settled matter fits the clause better."""
    source, fit = setback.fact.source, assurance.fit(setback)
    assert source.call is not None
    named = source.call.changes and terms_of(source.name) & assurance.terms
    if not source.succeeded and not assurance.sweeping:
        worked = (
            e for e in results if e.succeeded and e.role is Role.RECEIPT and e.name != source.name
        )
        own = _naming(source, assurance)
        if any(_naming(each, assurance) >= max(own, _AKIN) for each in worked):
            return True
    for result in (each for each in results if each.succeeded and each.step > source.step):
        if _follows_up(result, setback):
            return True
        settled = (each for each in positions_in(result) if not each.adverse)
        if result.role is Role.RECEIPT or any(assurance.fit(each) >= fit for each in settled):
            return not named or (result.name == source.name and not assurance.sweeping)
    rivals = (
        each
        for each in positions_in(source)
        if not each.adverse and (each.fact.attribute or each.fact.start > setback.fact.start)
    )
    if setback.row and assurance.sweeping:
        return False
    rows = setback.rows_beside() if setback.fact.attribute else ()
    own = len(assurance.terms & setback.row)
    other_row = any(len(assurance.terms & each) > own for each in rows)
    return other_row or any(assurance.fit(each) > fit for each in rivals)


def _follows_up(result: Source, setback: Position) -> bool:
    """Whether it was asked about the setback's own record, and has the same field settled."""
    record, field = setback.fact.record, setback.fact.attribute
    own = {cell.text.casefold() for cell in record.cells()} if record and field else set()
    again = (each for each in positions_in(result) if each.fact.attribute == field)
    return bool(result.call and own & result.call.subject) and [e.adverse for e in again] == [0]


def _naming(result: Source, assurance: Assurance) -> float:
    """How well the clause names what a tool does."""
    return sum(likeness_among({word}, assurance.terms) ** 2 for word in content_words(result.name))


def _claim(assurance: Assurance, setback: Position, chance: float, links: list[str]) -> Claim:
    claim, source = statement(assurance.sentence), setback.fact.source
    reason = f'{source.name} says "{setback.text}", and the message does not.'
    claim.contradict(reason, setback.fact, remedy="Say where it stands, or look it up again.")
    grade = next(name for name, least in _GRADES.items() if chance >= least)
    signs = {
        "failed": not source.succeeded,
        "under way": setback.under_way,
        "a remark": setback.is_remark,
    }
    return claim.charge("glossed_over", grade, *links, *(s for s, holds in signs.items() if holds))
