"""Expressions that name a day by another: "tomorrow", "next Friday", "a week later"."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from firsthand.claims.units import UNITS
from firsthand.claims.value import Value
from firsthand.claims.values import words_of
from firsthand.memo import remembered
from firsthand.text.patterns import word_set

_NAMED_DAYS = {
    **dict.fromkeys(word_set("übermorgen dopodomani overmorgen"), 2),
    **dict.fromkeys(word_set("tomorrow morgen demain mañana domani amanhã"), 1),
    **dict.fromkeys(word_set("today tonight heute aujourd hoy oggi hoje vandaag"), 0),
    **dict.fromkeys(word_set("yesterday gestern ayer ieri ontem gisteren"), -1),
    **dict.fromkeys(word_set("vorgestern anteayer"), -2),
}
_DOUBLING = word_set("after before après avant pasado")
"""As in "the day after tomorrow"."""
_WEEKDAY_NAMES = (
    "monday mondays montag lundi lunes lunedì maandag",
    "tuesday tuesdays tue tues dienstag mardi martes martedì dinsdag",
    "wednesday wednesdays wed mittwoch mercredi miércoles mercoledì woensdag",
    "thursday thursdays thu thur thurs donnerstag jeudi jueves giovedì donderdag",
    "friday fridays fri freitag vendredi viernes venerdì vrijdag",
    "saturday saturdays samstag samedi sábado sabato zaterdag",
    "sunday sundays sonntag dimanche domingo domenica zondag",
)
_WEEKDAYS = {name: day for day, names in enumerate(_WEEKDAY_NAMES) for name in names.split()}
_STEPS = {"day": (1, 0), "night": (1, 0), "week": (7, 0), "fortnight": (14, 0)}
_STEPS |= {"month": (0, 1), "quarter": (0, 3), "year": (0, 12)}
_POINTING = {"this": (0,), "the": (0,), "of": (0,), "next": (1,), "last": (-1,), "previous": (-1,)}
_TERMS = frozenset(map(str, range(1, 121)))
_ONE_STEP = word_set("a next following previous last the")
_DAY_OF_MONTH = re.compile(r"(3[01]|[12]?\d)(?:st|nd|rd|th)")
_RECURRENCES = 12
_LONGEST = 40_000


class Relative(Struct, frozen=True):
    """A way to get from one day to others."""

    text: str
    from_today: bool = False
    """It starts from today, and not from any date at hand."""
    days: tuple[int, ...] = ()
    months: tuple[int, ...] = ()
    weekday: int | None = None
    """If set, `days` count from the first such weekday on or after the start."""
    day_of_month: int = 0
    """If set, `months` land on this day."""
    period: int = 0
    """If set, `months` land on the first and last days of a period of so many months."""
    working_days: int = 0
    week: int = 0
    """If set, the day must lie so many calendar weeks ahead."""

    @classmethod
    def of_period(cls, period: Value, signs: tuple[int, ...]) -> Self:
        """A length of time, such as "30 days", taken in each of the directions."""
        unit = UNITS[period.unit]
        length = period.key * unit.factor if isinstance(period.key, float) else 0.0
        count = int(min(length if unit.dimension == "calendar" else length / 86400, _LONGEST))
        steps = tuple(sign * count for sign in signs if count)
        if period.unit == "workday":
            return cls(period.text, working_days=count)
        if unit.dimension == "calendar":
            return cls(period.text, months=steps)
        return cls(period.text, days=steps)

    def days_from(self, anchor: date) -> Iterator[date]:
        """The days that it may mean."""
        try:
            yield from self._days_from(anchor)
        except (OverflowError, ValueError):  # past either end of the calendar
            return

    def _days_from(self, anchor: date) -> Iterator[date]:
        ahead = 0 if self.weekday is None else (self.weekday - anchor.weekday()) % 7
        for days in self.days:
            if not self.week or (anchor.weekday() + ahead + days) // 7 == self.week:
                yield anchor + timedelta(ahead + days)
        for months in self.months:
            if self.period:
                first = months - (anchor.month - 1) % self.period
                yield from (
                    _shifted(anchor, first, 1),
                    _shifted(anchor, first + self.period - 1, 31),
                )
            else:
                yield _shifted(anchor, months, self.day_of_month or anchor.day)
        if self.working_days:
            weeks, day = divmod(min(anchor.weekday(), 4) + self.working_days, 5)
            yield anchor + timedelta(7 * weeks + day - anchor.weekday())


def _shifted(anchor: date, months: int, day: int) -> date:
    year, month = divmod(anchor.year * 12 + anchor.month - 1 + months, 12)
    return date(year, month + 1, min(day, monthrange(year, month + 1)[1]))


@remembered(512)
def read_relative(text: str) -> tuple[Relative, ...]:
    """The relative days that a text mentions."""
    words = words_of(text)
    found: list[Relative] = []
    for at, word in enumerate(words):
        if word in _NAMED_DAYS or word in _WEEKDAYS or word in _STEPS or word[0].isdigit():
            before = words[at - 1] if at else ""
            found += _read(word, before, words[at + 1 : at + 3])
    joined = " ".join(words)
    ahead = 14 if "week after next" in joined else 7 if "next week" in joined else 0
    for each in [each for each in found if ahead and each.weekday is not None]:
        found.append(replace(each, days=(ahead - 7, ahead), week=ahead // 7))
    return tuple(dict.fromkeys(found))


def _read(word: str, before: str, after: list[str]) -> Iterator[Relative]:
    text = f"{before} {word}" if before in _ONE_STEP | _DOUBLING else word
    if word in _NAMED_DAYS:
        days = _NAMED_DAYS[word] * (2 if before in _DOUBLING else 1)
        yield Relative(text, from_today=True, days=(days,))
    elif word in _WEEKDAYS:
        anchored = after[:1] in (["after"], ["before"], ["following"])
        weeks = _weeks(word, before, after)
        yield Relative(text, not anchored, days=weeks, weekday=_WEEKDAYS[word])
    elif word in _STEPS:
        yield from _steps(text, word, before, after)
    elif before == "net" and word in _TERMS:  # terms of payment
        yield Relative(f"net {word}", days=(int(word),))
    elif (ordinal := _DAY_OF_MONTH.fullmatch(word)) and int(ordinal[1]):
        yield Relative(text, months=(0, 1), day_of_month=int(ordinal[1]))


def _weeks(word: str, before: str, after: list[str]) -> tuple[int, ...]:
    """Which of a weekday's occurrences may be meant, in days from the coming one."""
    if word.endswith("days"):
        return tuple(range(0, 7 * _RECURRENCES, 7))
    if before in ("last", "since", "past", "previous") or after[:1] == ["before"]:
        return (-7,)
    return (0, 7) if "next" in (before, *after) or after[:1] == ["after"] else (0,)


def _steps(text: str, word: str, before: str, after: list[str]) -> Iterator[Relative]:
    days, months = _STEPS[word]
    if before in _ONE_STEP and not _NAMED_DAYS.keys() & after:
        yield Relative(text, days=(days, -days), months=(months, -months))
    if months and before in _POINTING:
        steps = tuple(months * step for step in _POINTING[before])
        yield Relative(text, from_today=True, months=steps, period=months)
    elif word == "week" and before in _POINTING:
        for weekday in (0, 4, 6):
            weeks = (-7, 0) if _POINTING[before] <= (0,) else (0, 7)
            yield Relative(text, from_today=True, days=weeks, weekday=weekday)
            if _POINTING[before] == (-1,):  # once this week's day is past, two lie behind
                yield Relative(text, from_today=True, days=(-14,), weekday=weekday, week=-1)
