"""The time that a question is about."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta

from msgspec import Struct

from firsthand.boundary.phrases import listed
from firsthand.claims.dates import MONTHS
from firsthand.errors import InputError

_YEAR = re.compile(
    r"(?=[12])(?<![\d$€£#=+*^])(?<!\d[.,x])(?<![=+*×] )"  # not money, a decimal or an operand
    r"(?:1\d|2[01])\d\d(?![.,]\d)(?:s\b|(?![^\W_]))"
)
_BEFORE = re.compile(
    r"""(?:(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th|\.)?\ (?:of\ )?)?
        (?P<word>[^\W\d]+|\bq[1-4])\.?
        (?:\ (?P<day_after>\d\d?)(?:st|nd|rd|th)?)?,?[\ -]?$""",
    re.VERBOSE,
)
_NUMERIC_BEFORE = re.compile(r"(?<![\w./-])(\d\d?)([/.-])(\d\d?)\2$")
_NUMERIC_AFTER = re.compile(r"-([01]\d)-(\d\d)(?![\d-])")
_NOT_A_YEAR_AFTER = re.compile(
    r" ?(?:[%+*×^=]|[-/x] \d|x\d|(?:bce?|b\.c|times|plus|minus|divided|pixels|px|bytes|bits?|[kmg]b"
    r"|m?g|kg|km|m|ml|mah|rpm|miles|met(?:er|re)s|feet|calories?|k?cal|words|years|days|hours|people"
    r"|dollars|euros|pounds|usd|eur|degrees|watts|steps)\b)"
)
_LEADS_A_YEAR = listed("""
    in, by, since, until, till, for, the, from, during, before, after, year, early, mid, late, fy,
    spring, summer, autumn, fall, winter
""")
_LEADS_A_NUMBER = listed("""
    rfc, iso, port, room, page, number, no, code, error, issue, version, model, rtx, gtx, is, plus,
    minus, times, factor, divide, multiply, convert
""")
_RELATIVE = re.compile(
    r"\b(?:(?P<day>yesterday|last night|tomorrow)|(?P<which>this|last|next) "
    r"(?P<unit>week|month|quarter|year)|(?P<count>\d{1,3}) (?P<units>day|week|month|year)s? ago)\b"
)
_DAYS = {"day": 1, "week": 7, "month": 30, "quarter": 91, "year": 365}
_STEPS = {"yesterday": -1, "last night": -1, "last": -1, "this": 0, "next": 1, "tomorrow": 1}
# "The last year of the war" is not last year.
_ANCHORED = re.compile(r"\b(?:the|his|her|its|their|a) $")
_PLANNING_YEARS = 4
"""A bare number further ahead than this is taken for a title or a quantity: Cyberpunk 2077."""


class Period(Struct, frozen=True, order=True):
    """A stretch of days. The one that ends later sorts later."""

    end: date
    """Its last day."""
    start: date
    """Its first day."""
    text: str
    """How to say it."""


def latest_period(text: str, today: date) -> Period | None:
    """The latest of the years, months and days that a text names. Impossible dates are skipped."""
    return max(
        (found for found in _named(text.lower(), today) if found.start <= found.end), default=None
    )


def relative_period(text: str, today: date) -> Period | None:
    """The latest time that a text counts from today, as "last week" does."""
    periods = []
    for match in _RELATIVE.finditer(text):
        if _ANCHORED.search(text[max(match.start() - 8, 0) : match.start()]):
            continue
        steps = -int(match["count"]) if match["count"] else _STEPS[match["day"] or match["which"]]
        days = _DAYS[match["unit"] or match["units"] or "day"] * steps
        day = date.fromordinal(min(max(today.toordinal() + days, 1), date.max.toordinal()))
        periods.append(Period(day, day, match[0]))
    return max(periods, default=None)


def require_possible_dates(text: str) -> None:
    """Raise InputError for a full date that no calendar has."""
    for found in _named(text.lower(), date.max):
        if found.start > found.end:
            raise InputError(f'the question names an impossible date: "{found.text}"')


def _named(text: str, today: date) -> Iterator[Period]:
    """A period for each year in the text; an empty one where the date is impossible."""
    for match in _YEAR.finditer(text):
        year, start, end = int(match[0][:4]), *match.span()
        lead = text[max(start - 32, 0) : start]
        if iso := _NUMERIC_AFTER.match(text, end):
            yield _day(year, int(iso[1]), int(iso[2]), match[0] + iso[0])
        elif numeric := _NUMERIC_BEFORE.search(lead):
            first, second, spelled = int(numeric[1]), int(numeric[3]), numeric[0] + match[0]
            # Day and month may come in either order; the later reading is the cautious one.
            yield max(_day(year, first, second, spelled), _day(year, second, first, spelled))
        elif not _NOT_A_YEAR_AFTER.match(text, end):
            yield from _worded(match[0], _BEFORE.search(lead), today)


def _worded(digits: str, before: re.Match[str] | None, today: date) -> Iterator[Period]:
    year, word = int(digits[:4]), before["word"] if before else ""
    if before and word in MONTHS:
        day = before["day_after"] or before["day"]
        spelled = f"{before[0].replace(word, word.title())}{digits}"
        month = MONTHS[word]
        yield _day(year, month, int(day), spelled) if day else _months(year, month, month, spelled)
    elif word[1:].isdecimal():
        last = 3 * int(word[1])
        yield _months(year, last - 2, last, f"{word.upper()} {year}")
    elif digits.endswith("s"):
        yield Period(date(year + 9, 12, 31), date(year, 1, 1), f"the {digits}")
    elif word in _LEADS_A_YEAR or (
        word not in _LEADS_A_NUMBER and year <= today.year + _PLANNING_YEARS
    ):
        yield _months(year, 1, 12, digits)


def _months(year: int, first: int, last: int, text: str) -> Period:
    return Period(date(year, last, monthrange(year, last)[1]), date(year, first, 1), text)


def _day(year: int, month: int, day: int, text: str) -> Period:
    try:
        return Period(date(year, month, day), date(year, month, day), text)
    except ValueError:
        return Period(date.min, date.min + timedelta(1), text)
