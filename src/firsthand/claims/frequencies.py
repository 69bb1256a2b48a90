"""How often something recurs: "weekly", "twice a day", "every 12 hours", `q12h`, an RRULE."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from firsthand.text.english import NUMBER_WORDS
from firsthand.text.patterns import Pattern

_HOURS = {"minute": 1 / 60, "hour": 1, "day": 24, "week": 168, "month": 730, "year": 8760}
_HOURS |= {"h": 1, "hr": 1, "d": 24, "w": 168, "wk": 168, "dai": 24, "night": 24, "morning": 24}
_HOURS |= {"evening": 24, "fortnight": 336, "biweek": 336, "quarter": 2190, "annual": 8760}
_PRESCRIBED = {"qd": 24, "od": 24, "qhs": 24, "qam": 24, "bid": 12, "bd": 12, "tid": 8, "tds": 8}
_PRESCRIBED |= {"qid": 6, "qds": 6, "qod": 48, "qw": 168, "annual": 8760}
_TIMES = {"once": 1, "twice": 2, "thrice": 3, "other": 2, **NUMBER_WORDS}
_PERIOD = rf"(?:{'|'.join(sorted(_HOURS, key=len, reverse=True))})"
_COUNT = rf"(?:\d{{1,3}}|{'|'.join(_TIMES)})"
_FREQUENCY = Pattern(
    rf"\b(?:freq=(?P<rule>{_PERIOD})ly(?:[^\s]*?;interval=(?P<interval>\d{{1,3}}))?"
    rf"|(?:every|each|q) ?(?:(?P<gap>{_COUNT}) ?)?(?:(?P<of>{_PERIOD})s?|[a-z]{{3,6}}day)"
    rf"|(?P<times>{_COUNT})(?: times| ?x)? (?:a |per |each )(?P<within>{_PERIOD})"
    rf"|(?:(?P<often>once|twice|thrice|{_COUNT}(?= times| ?x))(?: times| ?x)? )?"
    rf"(?P<adverb>{_PERIOD})ly"
    rf"|(?P<latin>{'|'.join(_PRESCRIBED)}))\b"
)
_CRON = re.compile(r"\d+ (?P<day>\d+|\*) (?P<month>\d+|\*) (?P<year>\d+|\*) (?P<week>\w+|\*)")
"""A plain line of cron. Each field is named for how often a job that fixes it runs."""


class Frequency(NamedTuple):
    """A recurrence, as written and as the hours from one time to the next."""

    text: str
    start: int
    hours: float


def find_frequencies(text: str) -> Iterator[Frequency]:
    """The recurrences that a text states."""
    if cron := _CRON.fullmatch(text):
        fixed = (period for period, field in cron.groupdict().items() if field != "*")
        yield Frequency(text, 0, max((_HOURS[period] for period in fixed), default=1))
        return
    for match in _FREQUENCY.finditer(text.lower().replace("_", " ")):
        if match["latin"]:
            hours = float(_PRESCRIBED[match["latin"]])
        else:
            period = match["rule"] or match["of"] or match["within"] or match["adverb"] or "week"
            apart = _count(match["interval"] or match["gap"])
            hours = _HOURS[period] * apart / _count(match["times"] or match["often"])
        yield Frequency(text[match.start() : match.end()], match.start(), hours)


def _count(word: str | None) -> int:
    return (int(word) if word.isdigit() else _TIMES[word]) or 1 if word else 1
