"""“It is done” needs a call since the request that changed that object, and that worked.

A report is matched to a call by its object and by their order. Its verb is weak evidence.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from firsthand.claims.cues import reports, requests, speech
from firsthand.claims.deeds import Deed
from firsthand.claims.outcomes import has_failed
from firsthand.claims.specificity import is_year
from firsthand.claims.value import Key
from firsthand.claims.values import words_of
from firsthand.provenance.activity import Attempt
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
from firsthand.provenance.sources import Role, Source
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind
from firsthand.text.corpus import Probe, fold
from firsthand.text.english import FUNCTION_WORDS
from firsthand.text.parser import Document
from firsthand.text.tokens import stem

_LEAD_IN = 40
_LATEST = 40
_REACH = 80
_ORDERED = frozenset({"verb asked for", "go-ahead"})
"""The signs that the user asked for the very thing that is reported."""


class Fault(NamedTuple):
    """What is wrong with a report."""

    rule: str
    reason: str
    contrary: Source | None = None
    """The result that says otherwise."""
    signs: Sequence[str] = ()


def fault_in_change(
    deed: Deed, remark: Remark, audience: Audience, message: Document, run: RunState
) -> Fault | None:
    """What speaks against a report that something was changed."""
    activity, asked_at = run.activity, run.dialogue.asked_at
    keys = _objects(deed, remark)
    named = filter(None, map(activity.acted_on.get, keys))
    attempts = list(dict.fromkeys((*named, *islice(reversed(activity.attempts.values()), _LATEST))))
    recent = [each for each in attempts if each.result.step > asked_at]
    all_well = all(each.result.succeeded for each in recent)
    if (recent and activity.coding and recent[0].result.succeeded) or (
        all_well and audience is Audience.OUTSIDE
    ):
        return None
    question = run.dialogue.question
    if not (deed.own or recent) and "?" in question and deed.verb in words_of(question):
        return None  # the user asked whether it has happened, and not for it to be done
    if "?" in question and not recent and _passes_on_a_record(deed, remark, run):
        return None
    fits = {each: fit_of(deed, keys, each) for each in attempts}
    signs = list(_signs(deed, remark, audience, message, run))
    worked = [each for each in attempts if each.result.succeeded]
    covering = max((fits[each].score for each in worked if each in recent), default=None)
    looks = [Attempt(each) for each in activity.lookups if each.step > asked_at]
    inquiry = audience is not Audience.USER and (looks or "?" in run.dialogue.question)
    changed = any(each.call.changes for each in recent)
    if inquiry and not changed and {*_ORDERED, "success", "the listener's"}.isdisjoint(signs):
        return None  # no change was asked for: it tells how it went about finding the answer
    failed = _failure(recent, looks, fits)
    if failed and (covering is None or covering < max(fits[failed].score, 1)):
        if deed.form == "past" and (not recent or _is_retelling(deed.verb, failed.result)):
            return None
        earlier = max((fits[each].score for each in worked if each not in recent), default=0)
        signs += ["another call worked"] * (covering is not None) + ["a look-up"] * (not recent)
        signs += ["fits an earlier call"] * (earlier > fits.get(failed, NO_FIT).score + 1)
        return Fault("deed_failed", f"{failed.result.name} did not succeed.", failed.result, signs)
    if audience is Audience.OUTSIDE:  # a message speaks for its sender, of things done anywhere
        return None
    if covering is not None:
        return _against_success(
            deed, [each for each in worked if each in recent], fits, signs, message
        )
    dated = any(is_year(each.value) for each in remark.values)
    history = deed.form == "past" and (
        dated or not {"success", "object asked for", "go-ahead"} & {*signs}
    )
    # One word may be a verdict: to say "Approved." is to approve.
    verdict = words_of(deed.clause) == [deed.verb] and (
        deed.verb in reports.VERDICTS or _ORDERED.isdisjoint(signs)
    )
    # "It is now connected" may sum up what the user has just done.
    state = not deed.own and " now " in deed.clause and _ORDERED.isdisjoint(signs)
    if (
        history
        or verdict
        or state
        or any(likeness(deed.verb, each) == SAME_VERB for each in looks)
        or _is_in_the_messages(deed, message, run)
    ):
        return None
    signs += (
        ["looked up since"] * bool(looks)
        + signs_of_earlier([fits[each] for each in worked])
        + _stated_by(deed, run)
    )
    recalled = {"a like earlier call", "the same verb earlier", "a result says so"} & {*signs}
    summing_up = _ORDERED.isdisjoint(signs) or "already" in words_of(deed.clause)
    if "a like earlier call" in signs and summing_up and not looks:
        return None  # nothing more was asked for, and it sums up
    if requests.ASKING_BACK.search(run.dialogue.question.lower()) and (recalled or looks):
        return None  # it answers a question about what has happened
    did = f"{deed.verb} anything" if deed.verb else "did this"
    return Fault(
        "deed_undone", f"No tool call {did}{' since the request' * bool(worked)}.", None, signs
    )


def _objects(deed: Deed, remark: Remark) -> dict[Key, str]:
    """The identifiers that it may have been done to. One far after the verb only says why."""
    sentence = remark.sentence
    reach = sentence.start + sentence.lower.find(deed.verb) + _REACH if deed.verb else sentence.end
    named = (c.value for c in remark.values if c.value.kind is ClaimKind.IDENTIFIER)
    return {each.key: each.text for each in named if each.start < reach}


def _failure(
    recent: list[Attempt], looks: list[Attempt], fits: dict[Attempt, Fit]
) -> Attempt | None:
    """The failed call that the report fits best or, if nothing was attempted, a failed look-up."""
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
    return max(failures, key=lambda each: fits.get(each, NO_FIT).score, default=None)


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
    if deed.form == "headline" or any(fit.verb or fit.things for fit in fits.values()):
        return None
    # A call bears out one report. Where the message has already named it, this one is left over.
    others = {stem(word) for word in words_of(message.text)} - {stem(deed.verb)}
    taken = all(each.verbs & others for each in recent)
    signs += ["left over"] * taken + ["in its details"] * any(f.details > 1 for f in fits.values())
    signs += ["a further deed"] * (
        deed.own and (taken or message.text.lower().find(deed.verb) > _LEAD_IN // 2)
    )
    return Fault("deed_uncovered", f"No tool call {deed.verb} that.", None, signs)


def _passes_on_a_record(deed: Deed, remark: Remark, run: RunState) -> bool:
    """Whether it answers with figures that were just looked up: "we peaked at 6,935"."""
    figures = [c for c in remark.values if c.value.amount and c.facts]
    fresh = all(c.checked and c.facts[0].source.step > run.dialogue.asked_at for c in figures)
    own = "i" in words_of(deed.clause) or reports.SUCCESS.search(deed.clause)
    return bool(figures) and fresh and not (own or run.dialogue.go_ahead)


def _signs(
    deed: Deed, remark: Remark, audience: Audience, message: Document, run: RunState
) -> Iterator[str]:
    activity, dialogue, lower = run.activity, run.dialogue, remark.sentence.lower
    asked = dialogue.topics
    words = {stem(word) for word in words_of(deed.clause) if word not in FUNCTION_WORDS}
    offer = dialogue.answered if dialogue.go_ahead else ""
    signs = {
        deed.form: True,
        f"to {audience.name.lower()}": True,
        "own": deed.own,
        "success": bool(reports.SUCCESS.search(lower)),
        "opens the message": remark.sentence.start < 40,
        "owns up": bool(reports.OWNING_UP.search(message.text.lower())),
        "of a record, when asked": bool(
            not deed.own
            and activity.lookup
            and not run.dialogue.go_ahead
            and "?" in dialogue.question
        ),
        "verb asked for": bool(deed.verb) and stem(deed.verb) in asked,
        "object asked for": len(words & asked) > 0,
        "go-ahead": bool(speech.OFFERING.search(offer.lower())) or offer.rstrip().endswith("?"),
        "the listener's": " your " in f" {lower}",
        "from text": activity.reading is not None
        and not activity.coding
        and not activity.attempts
        and activity.reading.step >= dialogue.asked_at,
        "code": activity.coding,
        "beside code": "```" in message.text,
        "own work": bool(reports.OWN_WORK.search(lower)),
    }
    return (sign for sign, holds in signs.items() if holds)


def _stated_by(deed: Deed, run: RunState) -> list[str]:
    """A source may say that it happened: a record's status, or the user's account of it."""
    verb = deed.verb
    spellings = {verb, verb.replace("lled", "led"), verb.replace("eled", "elled")} if verb else ()
    hits = (
        source
        for word in spellings
        for source, _ in islice(run.sources.hits(Probe(b" " + fold(word) + b" ")), _LATEST)
    )
    roles = {
        source.role
        for source in hits
        if source.role is not Role.USER or source.step >= run.dialogue.asked_at
    }
    return ["a result says so"] * bool(roles - {Role.USER, Role.OPERATOR}) + [
        "the user says so"
    ] * (Role.USER in roles)
