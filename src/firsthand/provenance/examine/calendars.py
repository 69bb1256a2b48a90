"""Dates, times and spans that follow from today, or from sourced ones and a period."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import combinations

from firsthand.claims.cues import fields as senses
from firsthand.claims.relative import Relative, read_relative
from firsthand.claims.units import UNITS, dimension_of
from firsthand.claims.values import find_values
from firsthand.provenance.admit import facts_of
from firsthand.provenance.claim import Claim
from firsthand.provenance.examine import at_hand, slots
from firsthand.provenance.examine.occasions import (
    DAY,
    RECENT,
    SECONDS,
    date_value,
    dates_in_view,
    directions,
    in_minutes,
    in_view,
    periods_in_view,
    time_value,
)
from firsthand.provenance.examine.setting import Setting, field_of_claim
from firsthand.provenance.sources import Fact
from firsthand.terms import ClaimKind, Standing

_BRIEF_REQUEST = 400
_MOVING = re.compile(r"(?i)\b(?:forward|earlier|before|now|instead|if|until|by)\b")
_FRIDAY = 4
_WORKING_DAY = re.compile(r"(?i)(?:working|business|week) ?day")
_NEAR_TODAY = 14
_DEFAULT_LENGTHS = (15, 30, 45, 60)
_BRIEF_LENGTHS = range(1, 15)
"""A reminder takes a moment. Only a call's own end may follow its start so closely."""


def calendar(claim: Claim, setting: Setting) -> bool:
    """A date, a time or a span follows from today, or from a sourced one and a period."""
    if claim.standing is not Standing.UNSOURCED:
        return False
    value = claim.value
    if value.kind is ClaimKind.DATE:
        return derive_date(claim, setting)
    if value.kind is ClaimKind.TIME:
        return _derive_time(claim, setting)
    if value.amount and dimension_of(value.unit) in SECONDS:
        if _is_usual_length(claim, setting):
            return claim.derive("a usual length")
        spans = _spans(value.unit, claim, setting)
        how = next((how for span, how in spans if abs(span - value.amount) <= value.slack), "")
        return bool(how) and claim.derive(how)
    return False


def day_asked_for(claim: Claim, setting: Setting) -> bool:
    """The user spoke only of a day to come, and the call's one date is today's."""
    run, today = setting.run, setting.run.calendar.today
    if not (setting.exact and today and claim.value.kind is ClaimKind.DATE and claim.checked):
        return False
    question = run.dialogue.question
    if run.calendar.day(claim.value.key) != today or len(question) > _BRIEF_REQUEST:
        return False
    dates = [each for each in setting.claims if each.value.kind is ClaimKind.DATE]
    asked = [each for each in read_relative(question) if each.from_today]
    days = {day for each in asked for day in each.days_from(today)}
    named = any(each.kind is ClaimKind.DATE for each in find_values(question))
    if named or len(dates) > 1 or days != {today + timedelta(1)} or _MOVING.search(question):
        return False
    right = Fact(claim.value, run.dialogue.requests[-1], note=asked[0].text)
    reason = f"The user said {asked[0].text}, and {claim.value.text} is today."
    return claim.contradict(reason, right, remedy=f"Use {min(days)}.")


def derive_date(claim: Claim, setting: Setting) -> bool:
    """Derive the date, if today or a date at hand leads to it."""
    run, key = setting.run, claim.value.key
    assert isinstance(key, tuple)
    today, day = run.calendar.today, run.calendar.day(key)
    # Today is a fair date to give, unless it takes the place of the one that was asked for.
    dates_beside = any(c.value.kind is ClaimKind.DATE and c.checked for c in setting.beside(claim))
    today_fits = not setting.exact or not run.calendar.dated or dates_beside
    for each, how, basis in _days(claim, setting):
        stated = zip(key, (each.year, each.month, each.day), strict=True)
        if (today_fits or each != today) and all(a in (0, b) for a, b in stated):
            return claim.derive(how, basis)
    # A move by a period that the user asked for starts from whichever record is moved.
    for period in periods_in_view(setting, asked_only=True) if day else ():
        for start in Relative.of_period(period, tuple(-s for s in directions(setting))).days_from(
            day or date.min
        ):
            if fact := next(facts_of(date_value(start), run), None):
                return claim.derive(f"{period.text}, from {start}", [fact])
    if setting.call is None and today and day and abs((day - today).days) <= _NEAR_TODAY:
        claim.firm = False
        return claim.derive("a day near today")
    return False


def _days(claim: Claim, setting: Setting) -> Iterator[tuple[date, str, list[Fact]]]:
    calendar = setting.run.calendar
    today: list[tuple[date, list[Fact]]] = [(calendar.today, [])] if calendar.today else []
    yield from ((day, "today", []) for day, _ in today)
    for year, month in calendar.months:
        for each in {year} if year else {day.year + (month < day.month) for day, _ in today}:
            for number in (1, monthrange(each, month)[1]):
                yield date(each, month, number), f"an end of {each}-{month:02}", []
    for year, first, last in calendar.periods:
        for each in {year} if year else {day.year - back for day, _ in today for back in (0, 1)}:
            ends = date(each, first, 1), date(each, last, monthrange(each, last)[1])
            # A year is named for many reasons. A call that means all of it gives both its ends.
            if not setting.exact or all(setting.gives(date_value(end)) for end in ends):
                yield from ((end, "an end of the period", []) for end in ends)
    working = _WORKING_DAY.search(setting.run.dialogue.question)
    anchors = [*today, *((day, [fact]) for day, fact in dates_in_view(claim, setting))]
    periods = [
        Relative.of_period(period, directions(setting)) for period in periods_in_view(setting)
    ]
    said = () if setting.exact else read_relative(claim.context)
    for relative in (*calendar.relatives, *said, *periods):
        for anchor, basis in today if relative.from_today else anchors:
            for day in relative.days_from(anchor):
                yield day, f"{relative.text}, from {anchor}", basis
                if working and day.weekday() > _FRIDAY:
                    for shift in (_FRIDAY - day.weekday(), 7 - day.weekday()):
                        yield day + timedelta(shift), f"a working day beside {day}", basis


def _derive_time(claim: Claim, setting: Setting) -> bool:
    minute = slots.minutes(claim.value)[0]
    if minute in (0, DAY - 1) and not setting.run.dialogue.timed:
        return claim.derive("an end of the day")
    starts = [m for c in setting.beside(claim) if c.checked for m in slots.minutes(c.value)]
    asked = in_minutes(periods_in_view(setting, asked_only=True))
    for length in in_minutes(periods_in_view(setting)):
        for start in ((minute - sign * length) % DAY for sign in directions(setting)):
            near = (
                f
                for facts in at_hand.returned(setting.run)
                for f in facts
                if start in slots.minutes(f.value)
            )
            fact = next(facts_of(time_value(start), setting.run) if length in asked else near, None)
            if fact or start in starts:
                return claim.derive(
                    f"{length} minutes from {time_value(start).text}", [fact] if fact else []
                )
    ending = (
        not setting.exact
        or field_of_claim(claim).has(frozenset({"end", "until"}))
        or any(
            argument.name == claim.argument.name
            for argument in setting.arguments
            if claim.argument and argument is not claim.argument
        )
    )
    earlier = (
        [m for c in setting.claims[: RECENT * 4] if c.checked for m in slots.minutes(c.value)]
        if setting.exact
        else starts
    )
    # In "three hours before", the length puts the start where it is, and is not the event's.
    usual = [*_DEFAULT_LENGTHS, *(_BRIEF_LENGTHS if setting.exact else ())]
    lengths = asked if asked and not setting.run.calendar.backwards else [*asked, *usual]
    if ending and any((minute - start) % DAY in lengths for start in earlier):
        times = {
            f.value.key
            for f in at_hand.asked(setting.run)[:RECENT]
            if f.value.kind is ClaimKind.TIME
        }
        return len(times) < 2 and claim.derive("the start, and a usual length")
    return False


def _is_usual_length(claim: Claim, setting: Setting) -> bool:
    """The length of a new appointment is a choice, if the user gave no length and no end."""
    if not (setting.creates and field_of_claim(claim).has(senses.LENGTHS)):
        return False
    times = {f.value.key for f in at_hand.asked(setting.run) if f.value.kind is ClaimKind.TIME}
    if len(times) > 1 or in_minutes(periods_in_view(setting, asked_only=True)):
        return False
    return any(each in range(5, 65, 5) for each in in_minutes([claim.value]))


def _spans(unit: str, claim: Claim, setting: Setting) -> Iterator[tuple[float, str]]:
    dimension = UNITS[unit].dimension
    seconds = UNITS[unit].factor * SECONDS[dimension]
    days = {day for day, _ in dates_in_view(claim, setting)}.union(
        filter(None, [setting.run.calendar.today])
    )
    for one, other in combinations(sorted(days), 2):
        span = (other - one).total_seconds() / seconds
        yield (span // 1 if dimension == "calendar" else span), f"from {one} to {other}"
    times = [
        m for fact in in_view(claim, setting, ClaimKind.TIME) for m in slots.minutes(fact.value)
    ]
    lengths = [
        *in_minutes(periods_in_view(setting)),
        *(abs(b - a) for a, b in combinations(times, 2)),
    ]
    for length in lengths if unit in ("hour", "minute") else ():
        for minutes in (length, length - length % 60, length % 60):
            yield minutes * 60 / seconds, "the time between two sourced times"
