"""The run's own day and zone, and the relative days that the user has spoken of."""

import re
from collections import deque
from datetime import date, datetime, tzinfo
from itertools import chain

from firsthand.claims.dates import MONTHS
from firsthand.claims.relative import Relative, read_relative
from firsthand.claims.value import Key, Value
from firsthand.claims.values import find_values
from firsthand.claims.zones import zones_in, zones_of_cities
from firsthand.memo import remembered
from firsthand.provenance.dialogue import asking_part, gist
from firsthand.provenance.sources import Role, Source
from firsthand.terms import ClaimKind
from firsthand.text.names import name_words

_RECENT = 16
_OPENING = 400
_TODAY = re.compile(r"(?i)\b(?:today|current (?:date|time)|now|heute|aujourd|hoy)|^date\b")
_BACKWARDS = re.compile(
    r"(?i)\b(?:ago|before|earl(?:y|ier)|prior|last|past|since|forward|back|vor)\b"
)
_PERIOD_NAMED = re.compile(r"(?i)\b(?:end|start|beginning|ende|anfang|fin) (?:of |de )?(\w+)")
_OWN_ZONE = re.compile(
    r"(?i)\b(?:time ?zone|(?:is|am|based|live) in|current time)\b(?:[^\n.]|\.(?! )){0,80}"
)
_OWN_CITY = re.compile(r"(?i)\buser is(?: based)? in ([\w ]{1,30})(?![\w ,])")
_WHOLE_PERIOD = re.compile(r"(?i)\bq([1-4])\b(?: (20\d\d)\b)?|(?<= )(20\d\d)\b(?![-/]|\.\d)")
NO_YEAR = 4
"""Stands in for an unstated year. It is a leap year, so that 29 February is a date."""


class Calendar:
    """What dates and times are read against."""

    def __init__(self) -> None:
        self.today: date | None = None
        self.zone: tzinfo | None = None
        """The user's."""
        self.relatives: deque[Relative] = deque(maxlen=_RECENT)
        self.months: deque[tuple[int, int]] = deque(maxlen=_RECENT)
        """Those whose first or last day may be meant, each with its year or 0."""
        self.periods: deque[tuple[int, int, int]] = deque(maxlen=_RECENT)
        """The quarters and years that were named: the year or 0, the first month and the last."""
        self.backwards = False
        """The user has spoken of going back in time."""
        self.dated = False
        """The user's last message named a day."""
        self._years: deque[int] = deque(maxlen=_RECENT)
        self._stated = False

    def tick(self, now: datetime) -> None:
        """Set the clock, unless the run was told another date, which is then the one it knows."""
        if not self._stated:
            self.today = now.date()

    def note(self, source: Source) -> None:
        """Take in a turn of the user's or the operator's, or a result that may tell the date."""
        spoken = source.role in (Role.USER, Role.OPERATOR)
        if not spoken and not _TODAY.search(" ".join(name_words(source.name))):
            return
        values = find_values(source.text if spoken else source.text[:_OPENING])
        dates = [value for value in values if value.kind is ClaimKind.DATE]
        told = (
            each
            for each in dates
            if not spoken or _TODAY.search(source.text[max(each.start - 40, 0) : each.start])
        )
        if today := next(filter(None, (self.day(each.key) for each in told)), None):
            self.today, self._stated = today, True
        self._years.extend(
            each.key[0] for each in dates if isinstance(each.key, tuple) and each.key[0]
        )
        if spoken and ("zone" in source.text or " in " in source.text or "time" in source.text):
            self.zone = _own_zone(gist(source)) or self.zone
        if source.role is Role.USER:
            self._note_request(gist(source), dates)
            self.backwards |= bool(_BACKWARDS.search(asking_part(source)))

    @property
    def wants_clock(self) -> bool:
        """The user spoke of days relative to today, and the run does not show what today was."""
        return not self.today and any(each.from_today for each in self.relatives)

    def fits_year(self, key: tuple[int, ...]) -> bool:
        """Whether a date that was given without a year could well be meant for this one."""
        year = key[0]
        if not self.today:
            return not self._years or year in self._years or year - 1 in self._years
        has_passed = key[1:] < (self.today.month, self.today.day)
        return year in (self.today.year, self.today.year + has_passed, *self._years)

    def day(self, key: Key) -> date | None:
        """The day that a date's key names, in this year if it gives none."""
        if not isinstance(key, tuple):
            return None
        try:
            return date(key[0] or (self.today.year if self.today else NO_YEAR), *key[1:])
        except (TypeError, ValueError):
            return None

    def _note_request(self, text: str, dates: list[Value]) -> None:
        relatives = read_relative(text)
        self.relatives.extend(relatives)
        self.dated = bool(dates) and all(each.days != (0,) for each in relatives)
        keys = (each.key for each in dates)
        self.months.extend(
            (key[0], key[1]) for key in keys if isinstance(key, tuple) and not key[2]
        )
        for word in map(str.lower, _PERIOD_NAMED.findall(text)):
            quarter = int(word[1]) if word in ("q1", "q2", "q3", "q4") else 0
            months = (3 * quarter - 2, 3 * quarter) if quarter else (MONTHS.get(word, 0),)
            self.months.extend((0, month) for month in months if month)
        undated = re.sub("|".join(re.escape(each.text) for each in dates[:_RECENT]), "", text)
        for quarter, its_year, year in _WHOLE_PERIOD.findall(undated):
            last = 3 * int(quarter or 4)
            self.periods.append((int(its_year or year or 0), last - 2 if quarter else 1, last))


@remembered(512)
def _own_zone(text: str) -> tzinfo | None:
    named = (zone for told in _OWN_ZONE.findall(text) for zone in zones_in(told))
    placed = (zone for told in _OWN_CITY.findall(text) for zone in zones_of_cities(told))
    return next(chain(named, placed), None)
