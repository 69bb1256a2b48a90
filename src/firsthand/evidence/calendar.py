"""Dates and times that follow from the run's own clock and from sourced ones."""

import re
from calendar import monthrange
from collections import deque
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import combinations

from firsthand.claims.relative import Relative, read_relative
from firsthand.claims.units import UNITS
from firsthand.claims.value import Key, Value
from firsthand.evidence.records import Contents
from firsthand.evidence.sources import Role
from firsthand.terms import ClaimKind

_RECENT = 8
_TODAY = re.compile(r"(?i)\b(?:today|current (?:date|time)|now|heute|aujourd|hoy)|^date\b")
_ZONE = re.compile(
    r"\b(?:[A-Z]{1,2}[SD]?T|UTC)\b|(?i:time ?zone|\b(?:eastern|pacific|central) time)"
)
_DAY = 1440


class Calendar:
    """The dates, times and spans of time that are in play at this point of a run."""

    def __init__(self) -> None:
        self.today: date | None = None
        self._stated = False
        self._dates: deque[date] = deque(maxlen=_RECENT)
        self._times: deque[int] = deque(maxlen=_RECENT)
        self._periods: deque[Value] = deque(maxlen=_RECENT)
        self._months: deque[tuple[int, int]] = deque(maxlen=_RECENT)
        self._requests: deque[str] = deque(maxlen=_RECENT)

    def tick(self, now: datetime) -> None:
        """Set the clock, unless the run was told another date, which is then the one it knows."""
        if not self._stated:
            self.today = now.date()
            self._times.append(now.hour * 60 + now.minute)

    def note(self, contents: Contents) -> None:
        """Take in a source's dates, times and periods."""
        source = contents.source
        if source.role is Role.USER:
            self._requests.append(source.text)
        for sighting in contents.sightings:
            value = sighting.value
            if value.kind is ClaimKind.DATE or value.kind is ClaimKind.TIME or value.unit:
                self.mention(value)
            if value.kind is ClaimKind.DATE and not (self._stated and sighting.record):
                lead_in = sighting.within[max(value.start - 40, 0) : value.start]
                told = source.role in (Role.USER, Role.OPERATOR) and _TODAY.search(lead_in)
                if (told or _TODAY.search(source.name.replace("_", " "))) and (
                    day := self._day(value.key)
                ):
                    self.today, self._stated = day, True

    def mention(self, value: Value) -> None:
        """Bring a checked value into focus."""
        key = value.key
        if isinstance(key, tuple) and len(key) == 2:
            self._times += [
                each[0] * 60 + each[1] for each in (key, *value.also) if isinstance(each, tuple)
            ]
        elif isinstance(key, tuple) and not key[2]:
            self._months.append((key[0], key[1]))
        elif isinstance(key, tuple):
            days = map(self._day, (key, *value.also))
            self._dates += [day for day in days if day and day not in self._dates]
        elif value.unit and UNITS[value.unit].dimension in ("time", "calendar"):
            self._periods.append(value)

    @property
    def wants_clock(self) -> bool:
        """The user spoke of days relative to today, and the run does not show what today was."""
        return not self.today and any(each.from_today for each in self._relatives(""))

    def fits_year(self, year: int) -> bool:
        """Whether a date that was given without a year could well be in this one."""
        years = {day.year for day in self._dates if day.year > 4}
        if self.today:
            return 0 <= year - self.today.year <= 1 or year in years
        return not years or bool(years & {year, year - 1})

    def derive(self, value: Value, sentence: str = "") -> str | None:
        """How a date, a time or a span of time follows, if it does."""
        key = value.key
        if isinstance(key, float):
            spans = self._spans(value.unit) if value.unit else ()
            return next((how for span, how in spans if abs(span - key) <= value.slack), None)
        if not isinstance(key, tuple):
            return None
        if len(key) == 2:
            return self._derive_time(key[0] * 60 + key[1], sentence)
        for day, how in self._days(sentence):
            if all(a in (0, b) for a, b in zip(key, (day.year, day.month, day.day), strict=True)):
                return how
        return None

    def _day(self, key: Key) -> date | None:
        if not isinstance(key, tuple) or len(key) != 3:
            return None
        year, month, day = key
        try:
            return date(year or (self.today.year if self.today else 4), month, day)
        except ValueError:
            return None

    def _relatives(self, sentence: str) -> list[Relative]:
        return [each for text in (*self._requests, sentence) for each in read_relative(text)]

    def _days(self, sentence: str) -> Iterator[tuple[date, str]]:
        today = [self.today] if self.today else []
        yield from ((day, "today") for day in today)
        for year, month in self._months:
            for number in (1, monthrange(year, month)[1]):
                yield date(year, month, number), f"an end of {year}-{month:02}"
        periods = [Relative.of_period(period) for period in self._periods]
        for relative in (*self._relatives(sentence), *periods):
            anchors = today if relative.from_today else (*today, *self._dates)
            for anchor in anchors:
                for day in relative.days_from(anchor):
                    yield day, f"{relative.text}, from {anchor}"

    def _derive_time(self, minutes: int, sentence: str) -> str | None:
        if minutes in (0, _DAY - 1):
            return "an end of the day"
        lengths = [
            period.key * UNITS[period.unit].factor / 60
            for period in self._periods
            if period.unit in ("minute", "hour") and isinstance(period.key, float)
        ]
        zoned = any(_ZONE.search(text) for text in (*self._requests, sentence))
        for anchor in self._times:
            gap = (minutes - anchor) % _DAY
            start = f"{anchor // 60:02}:{anchor % 60:02}"
            if gap in (0, *lengths) or _DAY - gap in lengths:
                return f"{gap} minutes from {start}"
            if zoned and gap % 60 == 0:
                return f"{start} in another time zone"
        return None

    def _spans(self, unit: str) -> Iterator[tuple[float, str]]:
        if UNITS[unit].dimension not in ("time", "calendar"):
            return
        months = UNITS[unit].dimension == "calendar"
        length = (
            timedelta(days=30.44 * UNITS[unit].factor)
            if months
            else timedelta(seconds=UNITS[unit].factor)
        )
        for one, other in combinations({*self._dates, *filter(None, [self.today])}, 2):
            span = abs(one - other) / length
            yield (span // 1 if months else span), f"from {min(one, other)} to {max(one, other)}"
        for start, end in combinations(self._times, 2):
            minutes = (end - start) % _DAY
            for part in (minutes, minutes - minutes % 60, minutes % 60):
                yield timedelta(minutes=part) / length, "the time between two sourced times"
