"""A time is one instant in every zone, and a slot that the agent picks must be free."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, tzinfo
from itertools import chain

from msgspec.structs import replace

from firsthand.claims.cues import fields as senses
from firsthand.claims.value import Value
from firsthand.claims.zones import zone_named, zones_in, zones_of_cities
from firsthand.provenance.admit import facts_of
from firsthand.provenance.calendar import NO_YEAR
from firsthand.provenance.claim import Claim
from firsthand.provenance.dialogue import gist
from firsthand.provenance.examine import at_hand, slots
from firsthand.provenance.examine.calendars import derive_date
from firsthand.provenance.examine.lookup import facts_for
from firsthand.provenance.examine.occasions import date_beside, date_value, day_beside, time_value
from firsthand.provenance.examine.setting import Setting, field_of_claim
from firsthand.provenance.sources import Fact, Role
from firsthand.terms import ClaimKind, Standing

_ANY_YEAR = 2024
"""For a day with no year. It is a leap year, with the zones as they are now."""
_UP_TO_A_FIGURE = re.compile(r"[^\d.\n]{1,40}")
_THEIR_TIME = re.compile(r"(?i)\b(?:his|her|their|local) time")


def time_zone(claim: Claim, setting: Setting) -> bool:
    """A time in a zone is one instant. It must be the instant that a source gave."""
    zone = _zone_of(claim, setting) if claim.value.kind is ClaimKind.TIME else None
    if zone is None or claim.standing not in (Standing.UNSOURCED, Standing.SOURCED):
        return False
    day = day_beside(claim, setting)
    minute = slots.minutes(claim.value)[0]
    day = day or setting.run.calendar.today or date(_ANY_YEAR, 1, 1)
    day = day.replace(year=_ANY_YEAR) if day.year == NO_YEAR else day
    instant = datetime.combine(day, time(*divmod(minute, 60)), zone)
    for other in _zones_in_play(zone, claim, setting):
        local = instant.astimezone(other)
        there = time_value(local.hour * 60 + local.minute)
        for fact in chain(facts_of(there, setting.run), _worked_out(there, claim, setting)):
            if (_zone_of_fact(fact, setting) or zone).utcoffset(
                local.replace(tzinfo=None)
            ) == local.utcoffset():
                if other is zone:
                    return False
                _move_date(claim, local.date(), setting)
                return claim.derive(f"{fact.value.text} in {other}", [fact])
    if claim.standing is not Standing.SOURCED or not setting.exact:
        return False
    given = claim.facts[0]
    meant = datetime.combine(instant.date(), instant.time(), _zone_of_fact(given, setting) or zone)
    right = f"{meant.astimezone(zone):%H:%M}"
    said = f"{given.source.name} gives {given.value.text} in {meant.tzinfo}"
    reason = f"{said}, which is {right} in {zone}."
    return meant != instant and claim.contradict(reason, given, remedy=f"Use {right}.")


def free_slot(claim: Claim, setting: Setting) -> bool:
    """Where the user named no time, the agent picks one. It must be free in the calendar read."""
    if claim.value.kind is not ClaimKind.TIME or not setting.exact or claim.rule == "time_zone":
        return False
    if claim.standing is Standing.CONTRADICTED or not (setting.effect and setting.effect.creates):
        return False
    bounds = slots.window_asked(setting.run)
    if field_of_claim(claim).has(frozenset({"end", "until"})) or bounds is None:
        return False
    read = slots.read_calendars(setting.run, day_beside(claim, setting))
    if read is None or any(fact.source.role is Role.USER for fact in facts_for(claim, setting)):
        return False
    start = slots.minutes(claim.value)[0]
    later = [m for c in setting.beside(claim) for m in slots.minutes(c.value)[:1] if m > start]
    lengths = [
        c.value.amount for c in setting.beside(claim) if field_of_claim(c).has(senses.LENGTHS)
    ]
    end = min(later, default=start + next(filter(None, lengths), 1))
    if taken := read.clash(start, end):
        reason = (
            f"{claim.value.text} is not free: {taken.source.name} has {taken.value.text} taken."
        )
        return claim.contradict(reason, taken, remedy="Pick a time that is free.")
    free = read.allows(start) and bounds[0] <= start <= bounds[1]
    return claim.standing is Standing.UNSOURCED and free and claim.derive("a free slot")


def _zone_of(claim: Claim, setting: Setting) -> tzinfo | None:
    if claim.value.zone:
        return zone_named(claim.value.zone)
    scope = claim.argument.scope if claim.argument else ()
    named = (
        a.text
        for a in setting.arguments
        if a.scope == scope[: len(a.scope)] and "zone" in a.name.lower()
    )
    return next(filter(None, map(zone_named, named)), None) or _zone_meant(claim, setting)


def _zone_meant(claim: Claim, setting: Setting) -> tzinfo | None:
    """A time that no source gives is in the zone or city that follows it, or else the user's."""
    if claim.checked or not setting.message:
        return None
    for end in (each.value for each in setting.beside(claim) if each.value.zone):
        if 0 < end.start - claim.value.end <= len(" to "):  # "2:30–4:00 am IST"
            return zone_named(end.zone)
    after = _UP_TO_A_FIGURE.match(setting.message.text, claim.value.end)
    return next(iter(zones_of_cities(after[0]) if after else ()), setting.run.calendar.zone)


def _zone_of_fact(fact: Fact, setting: Setting) -> tzinfo | None:
    if fact.value.zone and (zone := zone_named(fact.value.zone)):
        return zone
    if fact.source.role is not Role.USER:
        return None
    if fact.cell and _THEIR_TIME.search(fact.cell.text):
        results = reversed(setting.run.activity.short_results)
        shown = (zone for each in results for zone in zones_in(each.text))
        return next(chain(zones_of_cities(gist(fact.source)), shown), None)
    return setting.run.calendar.zone


def _worked_out(time: Value, claim: Claim, setting: Setting) -> Iterator[Fact]:
    """A time in a named zone that an agent has rightly worked out, with where it started from."""
    for said in (*setting.beside(claim), *setting.run.days):
        value = said.value
        if (
            said.standing is Standing.DERIVED
            and said.basis
            and value.zone
            and value.key == time.key
        ):
            yield Fact(value, said.basis[0].source, note=said.working, basis=said.basis)


def _zones_in_play(own: tzinfo, claim: Claim, setting: Setting) -> Iterator[tzinfo]:
    """A time's own zone, which mostly settles it, and then the others."""
    yield own
    run = setting.run
    texts = [*map(gist, run.dialogue.requests), *(each.text for each in run.activity.short_results)]
    written = (f.value.zone for facts in at_hand.returned(run) for f in facts if f.value.zone)
    said = (c.value.zone for c in (*setting.beside(claim), *run.days) if c.checked)
    zones = [
        run.calendar.zone,
        *map(zone_named, filter(None, said)),
        *(zone for text in texts for zone in zones_in(text)),
        *(zone for each in run.dialogue.requests for zone in zones_of_cities(gist(each))),
        *map(zone_named, written),
        UTC,
    ]
    yield from dict.fromkeys(filter(None, zones))


def _move_date(claim: Claim, local: date, setting: Setting) -> None:
    """An evening in one zone is the next morning in another, so the date follows the time."""
    beside = date_beside(claim, setting)
    if beside and not beside.checked and setting.run.calendar.day(beside.value.key) != local:
        undated = isinstance(beside.value.key, tuple) and not beside.value.key[0]
        day = date_value(local)
        day = replace(day, key=(0, local.month, local.day)) if undated else day
        there = Claim(day, beside.context)
        alone = Setting(setting.run, [there], setting.exact, setting.call)
        if next(facts_for(there, alone), None) or derive_date(there, alone):
            beside.derive(f"{local:%d %B} in another time zone")
            beside.rule = time_zone.__name__
