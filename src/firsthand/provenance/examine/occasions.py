"""The dates, times and periods that are in view when a claim is made."""

import re
from datetime import date
from itertools import chain

from firsthand.claims.units import UNITS, dimension_of
from firsthand.claims.value import Value
from firsthand.provenance.calendar import NO_YEAR
from firsthand.provenance.claim import Claim
from firsthand.provenance.examine import at_hand
from firsthand.provenance.examine.setting import Setting
from firsthand.provenance.sources import Fact
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind, Standing

DAY = 1440
RECENT = 8
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_WEEKDAY = re.compile("|".join(_WEEKDAYS))
SECONDS = {"time": 1.0, "calendar": 30.44 * 86400}


def in_view(claim: Claim, setting: Setting, kind: ClaimKind) -> list[Fact]:
    """The latest dates or times: beside the claim, asked for, said and returned."""
    run = setting.run
    beside = [fact for each in setting.beside(claim) if each.checked for fact in each.facts]
    said = [fact for each in run.days for fact in each.facts]
    results = [fact for facts in at_hand.returned(run) for fact in facts]
    groups = (beside, at_hand.asked(run), said, results)
    return [
        fact for group in groups for fact in [f for f in group if f.value.kind is kind][:RECENT]
    ]


def dates_in_view(claim: Claim, setting: Setting) -> list[tuple[date, Fact]]:
    """The days that a period may be counted from, each with its source."""
    day, requests = setting.run.calendar.day, setting.run.dialogue.requests
    facts = in_view(claim, setting, ClaimKind.DATE)
    days = {each: f for f in facts for key in (f.value.key, *f.value.also) if (each := day(key))}
    for other in (*setting.beside(claim), *setting.run.days):
        if other.standing is Standing.DERIVED and (each := day(other.value.key)):
            # A day that follows from today alone has no basis but the user's word for it.
            asked = (Fact(other.value, turn, note=other.working) for turn in requests)
            if fact := next(chain(other.basis, asked if other.firm else ()), None):
                days.setdefault(each, fact)
    return list(days.items())


def weekdays_at_hand(text: str, run: RunState) -> list[tuple[int, int]]:
    """Where a text names the weekday of a date that a result has just given without it."""
    named = [each for each in _WEEKDAY.finditer(text) if not run.sources.has_word(each[0].lower())]
    facts = (fact for facts in at_hand.returned(run, latest=1) for fact in facts) if named else ()
    days = (run.calendar.day(each.value.key) for each in facts if each.value.kind is ClaimKind.DATE)
    known = {_WEEKDAYS[day.weekday()] for day in days if day and day.year != NO_YEAR}
    return [each.span() for each in named if each[0] in known]


def periods_in_view(setting: Setting, *, asked_only: bool = False) -> list[Value]:
    """The lengths of time that the user gave or, failing `asked_only`, any source at hand."""
    run = setting.run
    groups = [
        at_hand.asked(run),
        *([] if asked_only else [*at_hand.returned(run), at_hand.briefed(run)]),
    ]
    values = [
        [f.value for f in group if f.value.amount and dimension_of(f.value.unit) in SECONDS]
        for group in groups
    ]
    own = (
        []
        if asked_only
        else [
            c.value
            for c in setting.claims[: RECENT * 4]
            if c.checked and dimension_of(c.value.unit) in SECONDS
        ]
    )
    return [value for group in (*values, own) for value in group[:RECENT]]


def in_minutes(periods: list[Value]) -> list[int]:
    """In minutes."""
    short = (each for each in periods if each.unit in ("minute", "hour"))
    return [
        round((each.amount or 0) * UNITS[each.unit].factor / 60)
        for each in short
        if (each.amount or 0) < DAY
    ]


def directions(setting: Setting) -> tuple[int, ...]:
    """A call counts backwards only if the user spoke of going back."""
    return (1, -1) if not setting.exact or setting.run.calendar.backwards else (1,)


def date_beside(claim: Claim, setting: Setting) -> Claim | None:
    """The date that goes with a time."""
    dates = [each for each in setting.beside(claim) if each.value.kind is ClaimKind.DATE]
    if claim.argument:
        return min(dates, key=lambda each: each.argument is not claim.argument, default=None)
    return min(dates, key=lambda each: abs(each.value.start - claim.value.end), default=None)


def day_beside(claim: Claim, setting: Setting) -> date | None:
    """The day on which a time falls, if one is given with it."""
    beside = date_beside(claim, setting)
    return setting.run.calendar.day(beside.value.key) if beside else None


def time_value(minute: int) -> Value:
    """A minute of the day, as a value to search for."""
    hour, rest = divmod(minute, 60)
    return Value(ClaimKind.TIME, f"{hour:02}:{rest:02}", 0, 5, (hour, rest))


def date_value(day: date) -> Value:
    """A day, as a value to search for."""
    return Value(ClaimKind.DATE, str(day), 0, 10, (day.year, day.month, day.day))
