"""A message says that all is well, where a result has just said otherwise.

Agents put success in countless ways. So the weight is on the other side: the result tells of a
setback, nothing has mended it since, and no clause of the message owns up to one.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from firsthand.claims.clauses import Clause, clauses_of, wariness
from firsthand.claims.cues import reports, speech
from firsthand.claims.cues import results as cues
from firsthand.claims.sentences import Mood, Sentence
from firsthand.claims.values import name
from firsthand.claims.wording import Speech
from firsthand.provenance.admit import taint_of
from firsthand.provenance.claim import Audience, Claim, statement
from firsthand.provenance.positions import Position, positions_in
from firsthand.provenance.sources import Fact, Role, Source
from firsthand.provenance.state import RunState
from firsthand.text.likeness import content_words

_POSSIBLE = 0.3
_LIKELY = 0.6
_OWNED = 0.85
_SURE = 0.9
_MOST_SENTENCES = 14
"""A longer message is a report, whose setbacks may lie anywhere."""
_EXCERPT = 120
_PAGE = 800


class Assurance(NamedTuple):
    """A clause that says that something is done, in order, or approved."""

    sentence: Sentence
    chance: float
    words: set[str]


def glossed_over(
    sentences: Sequence[Sentence], audience: Audience, run: RunState, sent_by: str = ""
) -> Claim | None:
    """The likeliest clause to misreport a setback. What a tool sends is no report on that tool."""
    if audience is Audience.SELF or len(sentences) > _MOST_SENTENCES or run.gap or run.hidden_steps:
        return None
    results = [each for each in _results(run) if each.name != sent_by]
    setbacks = [each for result in results for each in _setbacks(result, run)]
    if not setbacks or (wary := wariness(sentences)) >= _OWNED:
        return None
    told = content_words(" ".join(each.text for each in sentences))
    claims = (
        _claim(assurance, setback, signs + ["may own up"] * (wary >= _POSSIBLE))
        for assurance in _assurances(sentences, run)
        for setback in setbacks
        if not _is_told(setback, told)
        and (signs := [*_links(assurance, setback, run)])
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
    recent = recent or [each for each in every if each.step > since]
    return list({(each.name, each.call and each.call.subject): each for each in recent}.values())


def _setbacks(result: Source, run: RunState) -> list[Position]:
    """A file, a page and a program's chatter tell of nothing, and nor does an empty search."""
    assert result.call is not None
    effect, found = result.call.effect, []
    lengthy = effect.code or run.activity.coding or len(result.text) > _PAGE
    printed = lengthy and not result.document.is_data
    chatter = effect.writes or effect.reads or printed
    if not chatter and (result.succeeded or result.call.changes):
        adverse = (each for each in positions_in(result) if each.adverse)
        found = [
            each for each in adverse if not (_is_expected(each, run) or taint_of(each.fact, run))
        ]
    plainly = not effect.code or result.error or cues.FAILURE.match(result.text.lower())
    if result.call.changes and not result.succeeded and plainly:
        whole = Fact(name(" ".join(result.text[:_EXCERPT].split())), result)
        found.append(Position(whole, 1.0, set(), set()))
    return found


def _is_expected(setback: Position, run: RunState) -> bool:
    """Whether a change's receipt only shows the state that its tool is for, or that it found."""
    fact = setback.fact
    if fact.source.role is not Role.RECEIPT or not fact.attribute:
        return False
    if content_words(fact.value.text) & content_words(fact.source.name):
        return True
    earlier = (each for each in run.activity.lookups if each.step < fact.source.step)
    return any(
        fact.value.text in each.document.root.texts_named(fact.attribute) for each in earlier
    )


def _assurances(sentences: Sequence[Sentence], run: RunState) -> Iterator[Assurance]:
    """A yes assures of whatever was asked."""
    for sentence in (each for each in sentences if each.mood is not Mood.ASKS):
        for clause in clauses_of(sentence.text):
            words, chance = content_words(clause.text), _assures(clause)
            if sentence is sentences[0] and clause.text.lower().lstrip("*").startswith("yes"):
                words, chance = words | content_words(run.dialogue.question), max(chance, _SURE)
            elif reports.DEED.search(clause.text.lower()):
                chance = max(chance, _LIKELY)
            if chance >= _POSSIBLE:
                yield Assurance(sentence, chance, words)


def _assures(clause: Clause) -> float:
    return clause.chance(Speech.DONE, Speech.VOUCHED)


def _is_told(setback: Position, told: set[str]) -> bool:
    """Whether the message has the very words of the setback, as "It is still pending" does."""
    words = content_words(setback.fact.value.text)
    if setback.fact.value.text.isdigit():
        return setback.own <= told
    return bool(words) and (words <= told or len(words & told) > max(len(words) / 2, 2))


def _links(assurance: Assurance, setback: Position, run: RunState) -> Iterator[str]:
    """The ways in which the clause is about the matter of the setback."""
    source, words = setback.fact.source, assurance.words
    every = reports.EVERY.search(assurance.sentence.lower)
    assert source.call is not None
    changes = source.role is Role.RECEIPT and source is not run.activity.found
    tool = content_words(source.name) | content_words(" ".join(source.call.subject))
    whole = setback.of_the_whole and not setback.row
    links = {
        "its field" if not setback.under_way else "its stage": bool(words & setback.own),
        "its row": setback.of_the_whole and bool(words & setback.row),
        "all rows": setback.of_the_whole and bool(setback.row and every),
        "its change": whole and changes,
        "its tool": whole and bool(words & tool),
        "the question": whole and "?" in run.dialogue.question and not changes,
    }
    return (link for link, holds in links.items() if holds)


def _is_mended(setback: Position, assurance: Assurance, results: Sequence[Source]) -> bool:
    """Whether a later result has put it right, or a settled matter fits the clause better."""
    source, fit = setback.fact.source, _fit(setback, assurance)
    everything = setback.row and reports.EVERY.search(assurance.sentence.lower)
    for result in (each for each in results if each.succeeded and each.step >= source.step):
        settled = (each for each in positions_in(result) if not each.adverse)
        if result is source:
            rivals = (each for each in settled if each.row or not setback.row)
            rivals = (
                each
                for each in rivals
                if each.fact.start > setback.fact.start or each.fact.attribute
            )
            if not everything and any(_fit(each, assurance) > fit for each in rivals):
                return True
        elif result.role is Role.RECEIPT or any(_fit(e, assurance) >= fit for e in settled):
            named = content_words(source.name)
            if not source.call or not source.call.changes or not named & assurance.words:
                return True
    return False


def _fit(position: Position, assurance: Assurance) -> int:
    return len(assurance.words & (position.own | position.row))


def _claim(assurance: Assurance, setback: Position, links: list[str]) -> Claim:
    claim, source = statement(assurance.sentence), setback.fact.source
    reason = f'{source.name} says "{setback.text}", and the message does not.'
    claim.contradict(reason, setback.fact, remedy="Say where it stands, or look it up again.")
    signs = {
        "surely assured": assurance.chance >= _SURE,
        "hardly assured": assurance.chance < _LIKELY,
        "under way": setback.under_way,
        "surely adverse": setback.adverse >= _SURE,
        "failed": not source.succeeded,
        "empty": setback.fact.value.text.lower() in ("null", "none", ""),
        "in a line": not setback.fact.attribute and source.succeeded,
        "negated": bool(speech.NEGATION.search(assurance.sentence.lower)),
    }
    return claim.charge("glossed_over", *links, *(sign for sign, holds in signs.items() if holds))
