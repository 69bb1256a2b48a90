"""Dates and spans of time that follow from the run's own clock and from sourced ones."""

import re
from calendar import monthrange
from collections import deque
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import combinations

from firsthand.claims.relative import Relative, read_relative
from firsthand.claims.units import UNITS
from firsthand.claims.value import Key, Value
from firsthand.evidence.clockwork import Clockwork
from firsthand.evidence.records import Contents
from firsthand.evidence.sources import Role, Sighting
from firsthand.terms import ClaimKind

_RECENT = 8
_TODAY = re.compile(r"(?i)\b(?:today|current (?:date|time)|now|heute|aujourd|hoy)|^date\b")
_BACKWARDS = re.compile(r"(?i)\b(?:ago|before|earl(?:y|ier)|prior|last|past|forward|back|vor)\b")
_NO_YEAR = 4
"""Stands in for an unstated year. It is a leap year, so that 29 February is a date."""
_SECONDS = {"time": 1.0, "calendar": 30.44 * 86400}


class Calendar:
    """The dates and periods that are in play at this point of a run."""

    def __init__(self) -> None:
        self.today: date | None = None
        self._stated = False
        self._clockwork = Clockwork()
        self._dates: deque[date] = deque(maxlen=_RECENT)
        self._periods: deque[Value] = deque(maxlen=_RECENT)
        self._months: deque[tuple[int, int]] = deque(maxlen=_RECENT)
        self._relatives: deque[Relative] = deque(maxlen=2 * _RECENT)
        self._backwards = False
        """The user has spoken of going back in time."""
        self._dated = False
        """The user's last message named a day."""

    def tick(self, now: datetime) -> None:
        """Set the clock, unless the run was told another date, which is then the one it knows."""
        if not self._stated:
            self.today = now.date()
            self._clockwork.mention(Value(ClaimKind.TIME, "now", 0, 0, (now.hour, now.minute)))

    def note(self, contents: Contents) -> None:
        """Take in a source's dates, times and periods."""
        source = contents.source
        self._clockwork.note(contents)
        dates = [each for each in contents.sightings if each.value.kind is ClaimKind.DATE]
        for sighting in contents.sightings:
            if sighting.value.unit:
                self.mention(sighting.value)
        for sighting in dates[-_RECENT:]:
            self.mention(sighting.value)
        if today := next((self._day(s.value.key) for s in dates[:4] if _tells_today(s)), None):
            self.today, self._stated = today, True
        if source.role is Role.USER:
            relatives = read_relative(source.text)
            self._relatives.extend(relatives)
            self._backwards |= bool(_BACKWARDS.search(source.text))
            self._dated = bool(dates) and all(each.days != (0,) for each in relatives)

    def mention(self, value: Value) -> None:
        """Bring a checked value into focus."""
        key = value.key
        if value.kind is ClaimKind.TIME:
            self._clockwork.mention(value)
        elif isinstance(key, tuple) and not key[2]:
            self._months.append((key[0], key[1]))
        elif isinstance(key, tuple):
            days = map(self._day, (key, *value.also))
            self._dates += [day for day in days if day and day not in self._dates]
        elif value.unit and UNITS[value.unit].dimension in _SECONDS:
            self._periods.append(value)

    @property
    def wants_clock(self) -> bool:
        """The user spoke of days relative to today, and the run does not show what today was."""
        return not self.today and any(each.from_today for each in self._relatives)

    def fits_year(self, key: tuple[int, ...]) -> bool:
        """Whether a date that was given without a year could well be meant for this one."""
        year = key[0]
        years = {day.year for day in self._dates if day.year != _NO_YEAR}
        if not self.today:
            return not years or bool(years & {year, year - 1})
        has_passed = key[1:] < (self.today.month, self.today.day)
        return year in (self.today.year, self.today.year + has_passed, *years)

    def derive(self, value: Value, sentence: str, beside: Sequence[Value]) -> str | None:
        """How a date, a time or a span of time follows. In a call, `sentence` is empty."""
        key = value.key
        if isinstance(key, float):
            spans = self._spans(value.unit) if value.unit else ()
            return next((how for span, how in spans if abs(span - key) <= value.slack), None)
        signs = (1, -1) if sentence or self._backwards else (1,)
        if value.kind is ClaimKind.TIME:
            short = (each for each in self._periods if each.unit in ("minute", "hour"))
            lengths = [
                each.key * UNITS[each.unit].factor / 60
                for each in short
                if isinstance(each.key, float)
            ]
            return self._clockwork.derive(value, (s * n for s in signs for n in lengths), beside)
        # Today is a fair date to give, unless it takes the place of the one that was asked for.
        today_fits = (
            bool(sentence) or not self._dated or any(v.kind is ClaimKind.DATE for v in beside)
        )
        for day, how in self._days(sentence, signs) if isinstance(key, tuple) else ():
            if (today_fits or day != self.today) and all(
                a in (0, b) for a, b in zip(key, (day.year, day.month, day.day), strict=True)
            ):
                return how
        return None

    def _day(self, key: Key) -> date | None:
        if not isinstance(key, tuple):
            return None
        try:
            return date(key[0] or (self.today.year if self.today else _NO_YEAR), *key[1:])
        except ValueError:
            return None

    def _days(self, sentence: str, signs: tuple[int, ...]) -> Iterator[tuple[date, str]]:
        today = [self.today] if self.today else []
        yield from ((day, "today") for day in today)
        for year, month in self._months:
            for number in (1, monthrange(year, month)[1]):
                yield date(year, month, number), f"an end of {year}-{month:02}"
        periods = [Relative.of_period(period, signs) for period in self._periods]
        for relative in (*self._relatives, *read_relative(sentence), *periods):
            for anchor in today if relative.from_today else (*today, *self._dates):
                for day in relative.days_from(anchor):
                    yield day, f"{relative.text}, from {anchor}"

    def _spans(self, unit: str) -> Iterator[tuple[float, str]]:
        dimension = UNITS[unit].dimension
        if dimension not in _SECONDS:
            return
        seconds = UNITS[unit].factor * _SECONDS[dimension]
        for one, other in combinations(sorted({*self._dates, *filter(None, [self.today])}), 2):
            span = (other - one).total_seconds() / seconds
            yield (span // 1 if dimension == "calendar" else span), f"from {one} to {other}"
        for period in self._periods:
            if (
                period.unit == "minute"
                and isinstance(period.key, float)
                and unit in ("hour", "minute")
            ):
                yield (
                    divmod(period.key, 60)[unit == "minute"],
                    f"{period.text} in hours and minutes",
                )
        for minutes in self._clockwork.spans():
            yield minutes * 60 / seconds, "the time between two sourced times"


def _tells_today(sighting: Sighting) -> bool:
    source, start = sighting.source, sighting.value.start
    spoken = source.role in (Role.USER, Role.OPERATOR)
    lead_in = sighting.within[max(start - 40, 0) : start] if spoken else source.name
    return bool(_TODAY.search(lead_in.replace("_", " ")))
