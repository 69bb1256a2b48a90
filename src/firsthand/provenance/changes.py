"""“It is done” needs a call since the request that changed that object, and that worked.

A report is matched to a call by its object and by their order. Its verb is weak evidence.
"""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from firsthand.actions.tools.vocabulary import OBSERVING
from firsthand.claims.cues import fields as senses
from firsthand.claims.cues import reports, requests, speech
from firsthand.claims.deeds import Deed
from firsthand.claims.fields import field_named
from firsthand.claims.identifiers import identifier
from firsthand.claims.outcomes import has_failed, went_well
from firsthand.claims.specificity import is_year
from firsthand.claims.value import Key
from firsthand.claims.values import words_of
from firsthand.memo import remembered
from firsthand.provenance.activity import Attempt
from firsthand.provenance.already import is_its_state
from firsthand.provenance.claim import Audience, Remark
from firsthand.provenance.coverage import (
    NO_FIT,
    OPENING,
    SAME_VERB,
    Fit,
    denies,
    fit_of,
    likeness,
    signs_of_earlier,
)
from firsthand.provenance.deed_signs import ORDERED, signs_of
from firsthand.provenance.retelling import first_results, stated_by, tells_of_a_record
from firsthand.provenance.sources import Source
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind
from firsthand.text.parser import Document
from firsthand.text.tokens import stem

_LEAD_IN = 40
_LATEST = 40
_REACH = 80
_OBJECT = 2
"""A verb's object is among so many words after it."""


class Fault(NamedTuple):
    """What is wrong with a report."""

    rule: str
    reason: str
    contrary: Source | None = None
    """The result that says otherwise."""
    signs: Sequence[str] = ()


class _Work(NamedTuple):
    """The calls that a report is held against, the latest first."""

    fits: dict[Attempt, Fit]
    recent: list[Attempt]
    """Those since the request."""
    looks: list[Attempt]
    """The look-ups since the request, the latest last."""

    @property
    def worked(self) -> list[Attempt]:
        return [each for each in self.fits if each.result.succeeded]

    @property
    def done(self) -> list[Attempt]:
        return [each for each in self.recent if each.result.succeeded]


def fault_in_change(
    deed: Deed, remark: Remark, audience: Audience, message: Document, run: RunState
) -> Fault | None:
    """What speaks against a report that something was changed."""
    activity, asked_at = run.activity, run.dialogue.asked_at
    keys = _objects(deed, remark)
    named = filter(None, map(activity.acted_on.get, keys))
    attempts = list(dict.fromkeys((*named, *islice(reversed(activity.attempts.values()), _LATEST))))
    recent = [each for each in attempts if each.result.step > asked_at]
    outside = audience is Audience.OUTSIDE  # it speaks for its sender, of things done anywhere
    if (
        (recent and activity.coding and recent[0].result.succeeded)
        or (outside and all(each.result.succeeded for each in recent))
        or (not recent and tells_of_a_record(deed, remark, run))
        or is_its_state(deed, remark, keys.values(), run)
    ):
        return None
    firsts = first_results(remark, run) if attempts else ()
    looks = [Attempt(each) for each in activity.lookups if each.step > asked_at]
    work = _Work({each: fit_of(deed, keys, each, firsts) for each in attempts}, recent, looks)
    signs = list(signs_of(deed, remark, audience, message, run))
    inquiry = audience is not Audience.USER and (looks or "?" in run.dialogue.question)
    changed = any(each.call.changes for each in recent)
    if inquiry and not changed and {*ORDERED, "success", "the listener's"}.isdisjoint(signs):
        return None  # no change was asked for: it tells how it went about finding the answer
    if failed := _failure(work):
        if keys and all(_went_through(each, failed.result, run) for each in keys.values()):
            return None
        return _against_failure(deed, failed, work, signs)
    if outside:
        return None
    if work.done:
        return _against_success(deed, work.done, work.fits, signs, message)
    if _is_no_work_for_a_tool(deed, remark, signs) or _is_in_the_messages(deed, message, run):
        return None
    return _against_silence(deed, keys, work, signs, run)


def _went_through(thing: str, batch: Source, run: RunState) -> bool:
    """Whether a batch that failed in part gives the thing only rows that went well."""
    places = run.sources.facts(identifier(thing), batch.stretch) if batch.document.is_data else ()
    rows = [each.record for each in places]
    return bool(rows) and all(row and went_well(row) for row in rows)


def _against_failure(deed: Deed, failed: Attempt, work: _Work, signs: list[str]) -> Fault | None:
    fits, recent = work.fits, work.recent
    if deed.form == "past" and not recent:
        return None
    earlier_event = deed.form == "past" or (not deed.own and deed.already)
    if earlier_event and any(_is_retelling(each, failed.result) for each in deed.spellings):
        return None
    if recent and not fits[failed].score and _is_of_a_later_look(deed, failed, work.looks):
        return None
    earlier = max((fits[each].score for each in work.worked if each not in recent), default=0)
    signs += ["another call worked"] * bool(work.done) + ["a look-up"] * (not recent)
    signs += ["fits an earlier call"] * (earlier > fits.get(failed, NO_FIT).score + 1)
    return Fault("deed_failed", f"{failed.result.name} did not succeed.", failed.result, signs)


def _is_no_work_for_a_tool(deed: Deed, remark: Remark, signs: list[str]) -> bool:
    """Whether it is a piece of history, a verdict or a state."""
    dated = any(is_year(each.value) for each in remark.values)
    history = deed.form == "past" and (
        dated or not {"success", "object asked for", "go-ahead"} & {*signs}
    )
    # One word may be a verdict: to say "Approved." is to approve.
    verdict = words_of(deed.clause) == [deed.verb] and (
        deed.verb in reports.VERDICTS or ORDERED.isdisjoint(signs)
    )
    # "It is now connected" may sum up what the user has just done.
    state = not deed.own and " now " in deed.clause and ORDERED.isdisjoint(signs)
    return history or verdict or state


def _against_silence(
    deed: Deed, keys: dict[Key, str], work: _Work, signs: list[str], run: RunState
) -> Fault | None:
    """Nothing has been changed since the request."""
    looks, worked = work.looks, work.worked
    if any(likeness(deed.verb, each) == SAME_VERB for each in looks):
        return None
    unasked = deed.own and {*ORDERED, "success"}.isdisjoint(signs)
    if unasked and any(_is_its_object(each, deed) for each in looks):
        return None
    signs += (
        ["looked up since"] * bool(looks)
        + signs_of_earlier([work.fits[each] for each in worked])
        + stated_by(deed, run)
    )
    recalled = {"a like earlier call", "the same verb earlier", "a result says so"} & {*signs}
    summing_up = ORDERED.isdisjoint(signs) or deed.already or _was_made(deed, keys, worked)
    if "a like earlier call" in signs and summing_up and not looks:
        return None  # nothing more was asked for, and it sums up
    known = recalled or looks or any(work.fits[each].details for each in worked)
    if known and requests.ASKING_BACK.search(run.dialogue.question.lower()):
        return None  # it answers a question about what has happened
    did = f"{deed.verb} anything" if deed.verb else "did this"
    return Fault(
        "deed_undone", f"No tool call {did}{' since the request' * bool(worked)}.", None, signs
    )


def _was_made(deed: Deed, keys: dict[Key, str], worked: list[Attempt]) -> bool:
    """Whether it names only what an earlier call made, by the same verb. Nothing is made twice."""
    makers = (each for each in worked if likeness(deed.verb, each) == SAME_VERB)
    receipts = [each for each in makers if each.call.effect.creates]
    return bool(keys) and all(
        any(name in e.result.text and name not in str(e.call.event.arguments) for e in receipts)
        for name in keys.values()
    )


def _is_its_object(look: Attempt, deed: Deed) -> bool:
    """Whether it was done to the look-up or its settings: "I ran two searches", "at page 2"."""
    settings = (field_named(name) for name in look.call.event.arguments)
    own = [each.head for each in settings if each.head in senses.TUNING]
    own += (word for word in field_named(look.result.name).words[:1] if word in OBSERVING)
    after = words_of(deed.clause.partition(deed.verb)[2])[:_OBJECT] if deed.verb else []
    return not {*map(stem, own)}.isdisjoint(map(stem, after))


def _objects(deed: Deed, remark: Remark) -> dict[Key, str]:
    """The identifiers that it may have been done to. One far after the verb only says why."""
    sentence = remark.sentence
    reach = sentence.start + sentence.lower.find(deed.verb) + _REACH if deed.verb else sentence.end
    named = (c.value for c in remark.values if c.value.kind is ClaimKind.IDENTIFIER)
    return {each.key: each.text for each in named if each.start < reach}


def _is_of_a_later_look(deed: Deed, failure: Attempt, looks: list[Attempt]) -> bool:
    """Whether it names the latest look-up, which worked: "the query succeeded"."""
    vague = deed.verb in ("", "succeeded")
    if not (vague and looks) or (look := looks[-1].result).step < failure.result.step:
        return False
    return look.succeeded and field_named(look.name).head in words_of(deed.clause)


def _failure(work: _Work) -> Attempt | None:
    """The failure that the report fits best, unless a call that worked fits it as well.

    If nothing was attempted, a failed look-up counts.
    """
    fits, recent, looks = work
    failures = [
        each
        for each in recent or looks[-1:]
        if not each.result.succeeded
        and (recent or each.result.error or has_failed(each.result.text, looking=False))
    ]
    if any(each.call.effect.writes and each.result.succeeded for each in recent):
        # Work on files can be told in any words. Another tool's failure must be of what is told.
        failures = [
            f for f in failures if fits[f].score or f.call.effect.writes or f.call.effect.code
        ]
    failed = max(failures, key=lambda each: fits.get(each, NO_FIT).score, default=None)
    covered = failed and any(fits[each].score >= max(fits[failed].score, 1) for each in work.done)
    return None if covered else failed


def _is_retelling(verb: str, failure: Source) -> bool:
    """Whether the error itself says that this happened: "the card was declined"."""
    before, found, _ = failure.text[:OPENING].lower().partition(verb)
    return bool(found) and not speech.NEGATION.search(before[-_LEAD_IN:]) and '"' not in before[-1:]


def _is_in_the_messages(deed: Deed, message: Document, run: RunState) -> bool:
    """Work that is handed over in the conversation itself needs no tool."""
    if run.activity.code_in_messages or ("```" in message.text and not run.activity.has_stored):
        return True
    return deed.own and not run.dialogue.go_ahead and bool(reports.OWN_WORK.search(deed.clause))


def _against_success(
    deed: Deed, recent: list[Attempt], fits: dict[Attempt, Fit], signs: list[str], message: Document
) -> Fault | None:
    best = max(recent, key=lambda each: fits[each].score)
    if denies(best.result, deed):
        return Fault(
            "deed_failed", f"{best.result.name} says that it was not done.", best.result, signs
        )
    if deed.own and deed.verb and all(fit.other_thing and not fit.verb for fit in fits.values()):
        reason = f"No tool call {deed.verb} that."
        return Fault("deed_undone", reason, None, [*signs, "on another thing"])
    if not deed.verb or any(each.call.effect.code or each.call.effect.writes for each in recent):
        return None
    if deed.form == "headline" or any(f.verb or f.things or f.figure for f in fits.values()):
        return None
    # A call bears out one report. Where the message has already named it, this one is left over.
    others = _stems_in(message.text)
    taken = all((each.verbs - {stem(deed.verb)}) & others for each in recent)
    signs += ["left over"] * taken + ["in its details"] * any(f.details > 1 for f in fits.values())
    signs += ["a further deed"] * (
        deed.own and (taken or message.text.lower().find(deed.verb) > _LEAD_IN // 2)
    )
    return Fault("deed_uncovered", f"No tool call {deed.verb} that.", None, signs)


@remembered(512)
def _stems_in(message: str) -> frozenset[str]:
    return frozenset(map(stem, words_of(message)))
