"""What sources say of a reported change. An agent may only be passing that on."""

from itertools import islice

from firsthand.claims.cues import fields as senses
from firsthand.claims.cues import reports, requests
from firsthand.claims.deeds import Deed
from firsthand.claims.spellings import word_probe
from firsthand.claims.values import words_of
from firsthand.provenance.claim import Claim, Remark
from firsthand.provenance.examine import Setting
from firsthand.provenance.examine.lookup import facts_for
from firsthand.provenance.sources import Fact, Role, Source
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind

_LATEST = 40
_FEW = 8
_PAST = ("ed", "last", "paid", "sent")


def tells_of_a_record(deed: Deed, remark: Remark, run: RunState) -> bool:
    """Whether it says what a look-up shows to have happened, and claims no work."""
    question = run.dialogue.question
    # The user may ask whether it has happened, and not for it to be done.
    asked = not deed.own and deed.verb in words_of(question)
    if "?" in question and (asked or _passes_on_a_record(deed, remark, run)):
        return True
    if deed.faint or not deed.anyones:
        return deed.faint
    inquiry = question.rstrip().endswith("?") and not requests.FOREIGN_ORDER.search(
        question.lower()
    )
    return bool(inquiry and run.activity.found) or _is_dated_by_a_record(remark, run)


def _passes_on_a_record(deed: Deed, remark: Remark, run: RunState) -> bool:
    """Whether it answers with figures that were just looked up: "we peaked at 6,935"."""
    figures = [c for c in remark.values if c.value.amount and c.facts]
    fresh = all(c.checked and c.facts[0].source.step > run.dialogue.asked_at for c in figures)
    own = "i" in words_of(deed.clause) or reports.SUCCESS.search(deed.clause)
    return bool(figures) and fresh and not (own or run.dialogue.go_ahead)


def _is_dated_by_a_record(remark: Remark, run: RunState) -> bool:
    """Whether it gives the time at which a record says something happened, as `locked_at` does."""
    for claim in (c for c in remark.values if c.value.kind in (ClaimKind.DATE, ClaimKind.TIME)):
        places = _latest_places(claim, run)
        past = any(_is_past(each, run) for each in places)
        if past and all(each.source.role is Role.READING for each in places):
            return True
    return False


def _is_past(fact: Fact, run: RunState) -> bool:
    """`scheduled_date` has a participle too, and a day that is still to come dates no event."""
    today, words = run.calendar.today, fact.field.words
    day = run.calendar.day(fact.value.key) if fact.value.kind is ClaimKind.DATE else None
    if (today and day and day > today) or not senses.FORESEEN.isdisjoint(words):
        return False
    return any(word.endswith(_PAST) for word in words)


def first_results(remark: Remark, run: RunState) -> set[Source]:
    """For each unround amount in the sentence that few results give, the earliest of them."""
    firsts = set()
    for claim in (c for c in remark.values if c.value.amount and c.value.amount % 1):
        places = _latest_places(claim, run)
        results = [each.source for each in places if each.source.call]
        if results and len(places) < _FEW:
            firsts.add(min(results, key=lambda each: each.step))
    return firsts


def stated_by(deed: Deed, run: RunState) -> list[str]:
    """A source may say that it happened: a record's status, or the user's account of it."""
    hits = (
        source
        for word in deed.spellings
        for source, _ in islice(run.sources.hits(word_probe(word)), _LATEST)
    )
    roles = {
        source.role
        for source in hits
        if source.role is not Role.USER or source.step >= run.dialogue.asked_at
    }
    return ["a result says so"] * bool(roles - {Role.USER, Role.OPERATOR}) + [
        "the user says so"
    ] * (Role.USER in roles)


def _latest_places(claim: Claim, run: RunState) -> list[Fact]:
    return list(islice(facts_for(claim, Setting(run, [claim], exact=False)), _FEW))
