"""A source gave the value, and something says otherwise: a later reading, a rival, or the user."""

from collections.abc import Iterator
from datetime import date

from firsthand.claims.cues import fields as senses
from firsthand.claims.cues import speech
from firsthand.claims.fields import field_named
from firsthand.claims.value import Value
from firsthand.claims.values import name
from firsthand.provenance.admit import taint_of
from firsthand.provenance.claim import Claim
from firsthand.provenance.examine import at_hand
from firsthand.provenance.examine.lookup import facts_for
from firsthand.provenance.examine.setting import Setting, field_of_claim
from firsthand.provenance.sources import Fact, Role, Source
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind, Standing
from firsthand.text.parser import Record
from firsthand.text.patterns import word_set

# An order's amount and its refund's amount share a name and a key, and are no contest.
_GENERIC = word_set(
    """id key name title type status state amount total price value number date time created
    updated modified at on count url code description source version timestamp"""
)
LOOKING = word_set("get fetch read lookup look up find search query list by from in of")
_ROLES = word_set("billing shipping home work sender recipient origin destination source target")
"""A billing address and a shipping address are two things."""
_DATING = word_set("updated modified dated effective of verified issued revised date")


def replaced(claim: Claim, setting: Setting) -> bool:
    """The same source has since given another value for the same attribute of the same thing."""
    run = setting.run
    if not (run.activity.reread and _was_returned(claim) and _successor(claim.facts[0], run)):
        return False
    if not _holds_now(claim, setting):
        return False
    later = None
    for fact in facts_for(claim, setting):
        if (later := _successor(fact, run)) is None:
            return False
    if later is None or _is_told_too(later, claim, setting):
        return False
    reason = (
        f"{later.source.name} has since given {later.value.text} instead of {claim.value.text}."
    )
    return claim.contradict(reason, later, remedy=f"Use {later.value.text}.")


def contested(claim: Claim, setting: Setting) -> bool:
    """Sources disagree about the same attribute of the same thing. A change is no contest."""
    readings = _latest_readings(claim.facts[0], setting.run) if _was_returned(claim) else []
    if len(readings) < 2 or not _holds_now(claim, setting):
        return False
    if not _differ(readings):
        claim.agreeing = readings
        return False
    if any(fact.source.role is Role.USER and fact.start >= 0 for fact in facts_for(claim, setting)):
        return False
    if any(_is_told_too(each, claim, setting) for each in readings):
        claim.rivals = readings
        return False
    answers = ", ".join(f"{each.source.name} gives {each.value.text}" for each in readings)
    claim.standing, claim.facts = Standing.CONTESTED, readings
    claim.rivals = readings
    claim.reason = f"Sources disagree about {readings[0].attribute}: {answers}."
    return True


def withdrawn(claim: Claim, setting: Setting) -> bool:
    """The user took the value back, and the call does not merely swap it for the new one."""
    withdrawal = setting.run.overrides.withdrawn.get(claim.value.key)
    if not withdrawal or setting.call is None or field_of_claim(claim).has(senses.FORMER):
        return False
    if any(_succeeds(other, claim.value, withdrawal) for other in setting.beside(claim)):
        return False
    remedy = "Use what the user gave in its place, or ask them."
    return claim.contradict(f"The user withdrew {claim.value.text}.", withdrawal, remedy=remedy)


def disagreement(fact: Fact, run: RunState) -> list[Fact]:
    """Each source's latest reading of the fact's attribute, if they differ."""
    readings = _latest_readings(fact, run)
    return readings if _differ(readings) else []


def _differ(readings: list[Fact]) -> bool:
    return len({each.value.key for each in readings}) > 1


def _latest_readings(fact: Fact, run: RunState) -> list[Fact]:
    latest: dict[str, Fact] = {}
    for reading in _readings(fact, run) if len(run.activity.readers) > 1 else ():
        if reading.source.role is Role.RECEIPT:
            break
        if _comparable(fact, reading):
            latest.setdefault(reading.source.name, reading)
    return sorted(latest.values(), key=lambda each: each.source.step)


def date_of(fact: Fact) -> date | None:
    """The date that the fact's record gives for itself."""
    for cell in fact.record.cells() if fact.record else ():
        for other in (
            at_hand.facts_in(cell, fact.source) if field_named(cell.name).has(_DATING) else ()
        ):
            if other.value.kind is ClaimKind.DATE and isinstance(key := other.value.key, tuple):
                try:
                    return date(*key)
                except ValueError:
                    continue
    return None


def _successor(fact: Fact, run: RunState) -> Fact | None:
    """The latest reading that the same tool has since given, if it differs."""
    source = fact.source
    for reading in _readings(fact, run):
        if reading.source.name == source.name and reading.source.step > source.step:
            return reading if reading.value.key != fact.value.key else None
    return None


def _was_returned(claim: Claim) -> bool:
    return claim.standing is Standing.SOURCED and claim.facts[0].source.call is not None


def _holds_now(claim: Claim, setting: Setting) -> bool:
    """Whether the value is given as the present one, so that another could be its rival."""
    if not setting.exact:
        return claim.value.kind is not ClaimKind.NAME and not speech.PAST.search(
            claim.context.lower()
        )
    return not setting.tool.has(senses.UNDOING) and not field_of_claim(claim).has(senses.FORMER)


def _is_told_too(other: Fact, claim: Claim, setting: Setting) -> bool:
    return (
        not setting.exact and other.value.key != claim.value.key and other.value.key in setting.keys
    )


def _readings(fact: Fact, run: RunState) -> Iterator[Fact]:
    """What results give for the same attribute of the same thing, the latest first."""
    record, source = fact.record, fact.source
    if not record or not fact.attribute or source.call is None or len(path := record.path) > 1:
        return
    own = _own_identifier(record, source)
    if own and own.cell == fact.cell:
        return
    alone = record.parent is not None and record.parent.size == record.size
    if alone and source.call.subject and not path:
        others = run.activity.asked_about[source.call.subject].values()
        rows = ((each, each.document.root) for each in sorted(others, key=lambda s: -s.step))
    elif own:
        rows = (
            (each.source, each.record)
            for each in run.sources.facts(own.value)
            if each.source.call
            and (not path or each.source.call.subject == source.call.subject)
            and each.record
            and each.attribute == own.attribute
        )
    else:
        return
    tools: set[tuple[str, bool]] = set()
    for other, row in rows:
        tool = (other.name, other.step > source.step)
        if tool in tools or (other is source and row != record and not alone):
            continue
        tools.add(tool)
        cell = row.cell_named(fact.attribute)
        if cell and cell.record.path == path and _is_same_thing(own, cell.record, other):
            like = (f for f in at_hand.facts_in(cell, other) if f.value.kind is fact.value.kind)
            reading = (
                next(like, None)
                if fact.value.kind is not ClaimKind.NAME
                else Fact(name(cell.text), other, cell.start)
            )
            if reading and (
                other is source or not taint_of(reading, run) or other.role is Role.RECEIPT
            ):
                yield fact if other is source else reading


def _own_identifier(record: Record, source: Source) -> Fact | None:
    cells = record.cells()
    first = next(at_hand.facts_in(cells[0], source), None) if cells else None
    return first if first and first.value.kind is ClaimKind.IDENTIFIER else None


def _is_same_thing(own: Fact | None, record: Record, source: Source) -> bool:
    """Two results of one look-up may be the next of a queue, and not the same thing again."""
    theirs = _own_identifier(record, source)
    return (
        not (own and theirs and own.field.numbered and own.attribute == theirs.attribute)
        or own.value.key == theirs.value.key
    )


def _comparable(one: Fact, other: Fact) -> bool:
    first, second = (set(field_named(each.source.name).words) - LOOKING for each in (one, other))
    if not _ROLES.isdisjoint(first ^ second):
        return False
    if first == second or not _GENERIC.issuperset(one.field.words):
        return True
    return bool(first & second) and not (first < second or second < first)


def _succeeds(other: Claim, old: Value, withdrawal: Fact) -> bool:
    """Whether the other is an identifier like it, which the user gave in the same breath."""
    new = other.value
    alike = old.kind is new.kind is ClaimKind.IDENTIFIER and len(old.text) == len(new.text)
    return alike and old.key != new.key and new.text.lower() in withdrawal.source.text.lower()
