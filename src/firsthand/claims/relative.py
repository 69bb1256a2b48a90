"""Expressions that name a day by another: "tomorrow", "next Friday", "a week later"."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache
from typing import Self

from msgspec import Struct

from firsthand.claims.units import UNITS
from firsthand.claims.value import Value

_NAMED_DAYS = {
    "day after tomorrow|übermorgen|après-demain|pasado mañana|dopodomani|overmorgen": 2,
    "day before yesterday|vorgestern|avant-hier|anteayer": -2,
    "tomorrow|morgen|demain|mañana|domani|amanhã": 1,
    "yesterday|last night|gestern|ayer|ieri|ontem|gisteren": -1,
}
_WEEKDAYS = (
    "monday|montag|lundi|lunes|lunedì|maandag",
    "tuesday|dienstag|mardi|martes|martedì|dinsdag",
    "wednesday|mittwoch|mercredi|miércoles|mercoledì|woensdag",
    "thursday|donnerstag|jeudi|jueves|giovedì|donderdag",
    "friday|freitag|vendredi|viernes|venerdì|vrijdag|end of (?:the |this |next )?week",
    "saturday|samstag|samedi|sábado|sabato|zaterdag|weekend",
    "sunday|sonntag|dimanche|domingo|domenica|zondag|weekend",
)
_STEPS = {
    "day": (1, 0),
    "night": (1, 0),
    "week": (7, 0),
    "fortnight": (14, 0),
    "month": (0, 1),
    "quarter": (0, 3),
    "year": (0, 12),
}
_STEP = "|".join(_STEPS)
_ONE_STEP = re.compile(
    rf"\b(?:(?:a|next|following|previous|last|the) (?P<step>{_STEP})|overnight)\b"
)
_PERIOD_END = re.compile(
    r"\b(?:(?:this|next|last|the) (?:month|quarter|year)|(?:month|year)[- ]end|q[1-4])\b"
)
_DAY_OF_MONTH = re.compile(r"\b(3[01]|[12]?\d)(?:st|nd|rd|th)\b(?! of (?!next|this))")
_LONGEST = 4000


class Relative(Struct, frozen=True):
    """A way to get from one day to another."""

    text: str
    from_today: bool = False
    """It starts from today, and not from any date at hand."""
    days: tuple[int, ...] = ()
    months: tuple[int, ...] = ()
    weekday: int | None = None
    day_of_month: int = 0
    period_ends: bool = False

    @classmethod
    def of_period(cls, period: Value) -> Self:
        """A length of time, such as "30 days", taken forwards or backwards."""
        unit = UNITS[period.unit]
        length = period.key * unit.factor if isinstance(period.key, float) else 0.0
        if unit.dimension == "calendar":
            return cls(period.text, months=(int(length), -int(length)) if length < _LONGEST else ())
        days = int(length / 86400) if length / 86400 < _LONGEST else 0
        return cls(period.text, days=(days, -days) if days else ())

    def days_from(self, anchor: date) -> Iterator[date]:
        """The days that it may mean."""
        try:
            yield from self._days_from(anchor)
        except (OverflowError, ValueError):  # past either end of the calendar
            return

    def _days_from(self, anchor: date) -> Iterator[date]:
        offsets = self.days
        if self.weekday is not None:
            ahead = (self.weekday - anchor.weekday()) % 7
            past = self.text.startswith("last")
            offsets = (
                (ahead - 7,)
                if past
                else (ahead, ahead + 7)
                if "next" in self.text or not ahead
                else (ahead,)
            )
        yield from (anchor + timedelta(days) for days in offsets)
        yield from (_shifted(anchor, months, anchor.day) for months in self.months)
        if self.day_of_month:
            yield from (_shifted(anchor, months, self.day_of_month) for months in (0, 1))
        if self.period_ends:
            yield from (
                _shifted(anchor, months, day) for months in range(-15, 16) for day in (1, 31)
            )


def _shifted(anchor: date, months: int, day: int) -> date:
    year, month = divmod(anchor.year * 12 + anchor.month - 1 + months, 12)
    return date(year, month + 1, min(day, monthrange(year, month + 1)[1]))


@lru_cache(maxsize=256)
def read_relative(text: str) -> tuple[Relative, ...]:
    """The relative days that a text mentions."""
    lower = text.lower()
    found = []
    for names, days in _NAMED_DAYS.items():
        if match := re.search(rf"\b(?:{names})\b", lower):
            found.append(Relative(match[0], from_today=True, days=(days,)))
            lower = lower.replace(match[0], " ")
    for weekday, names in enumerate(_WEEKDAYS):
        if match := re.search(rf"\b(?:(?:last|next) )?(?:{names})\b(?: next week)?", lower):
            found.append(Relative(match[0], from_today=True, weekday=weekday))
    for match in _ONE_STEP.finditer(lower):
        days, months = _STEPS[match["step"] or "night"]
        found.append(Relative(match[0], days=(days, -days), months=(months, -months)))
    found += [
        Relative(m[0], from_today=True, period_ends=True) for m in _PERIOD_END.finditer(lower)
    ]
    found += [Relative(m[0], day_of_month=int(m[1])) for m in _DAY_OF_MONTH.finditer(lower)]
    return tuple(dict.fromkeys(found))
