"""Checks what a sentence says of days and hours against a record that is keyed by weekday.

"Open Monday to Saturday, 9 to 5" names two days and speaks of six, so matching words cannot do it.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, zip_longest

from firsthand.support import codes
from firsthand.support.passages import Passage

FEATURES = (
    "days_named",
    "day_missing",
    "day_denied",
    "hours_named",
    "hours_differ",
    "hours_agree",
    "hours_wrong",
)

_DAYS = ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun")
_FIELDS = {name: n for n, day in enumerate(_DAYS) for name in (f"{day}day", day[:3])}
_DAY = rf"({'|'.join(_DAYS)})days?"
_CLOCK = r"(\d\d?(?::\d\d?)?)\s*(?:[ap]\.?m\b\.?)?"
_TO = r"\s*(?:-|–|to|through|thru|until|till|and(?= \d))\s*"
_MENTION = re.compile(
    rf"\b(?:{_DAY}(?:{_TO}{_DAY})?|(weekday|weekend|daily|every ?day|(?:seven|7) days)"
    rf"|{_CLOCK}{_TO}{_CLOCK}|(closed|except))"
)
_BUT = ("closed", "except")
_GROUPS = {"weekday": range(5), "weekend": range(5, 7)}

Week = dict[int, set[int]]
"""The terms of the numbers that a record gives for each day, from 0 for Monday."""


def week_of(passages: Iterable[Passage]) -> Week:
    """The timetable among these passages; empty if there is none."""
    week: Week = {}
    for passage in passages:
        if passage.field and (day := _FIELDS.get(passage.field.lower())) is not None:
            numbers = [code for code in codes.encode(passage.value) if code & codes.NUMBER]
            if passage.value.strip("0:-– ") and numbers:  # from 0:00 to 0:00 is not at all
                week.setdefault(day, set()).update(codes.terms(numbers))
    return week


def _mentions(sentence: str) -> Iterator[tuple[str, set[int]]]:
    """Each run of days, each range of hours and each word that excludes days, in order."""
    text = sentence.lower().replace("midnight", "12").replace("noon", "12")
    for first, last, group, opens, closes, but in _MENTION.findall(text):
        if first:
            start = _DAYS.index(first)
            length = (_DAYS.index(last or first) - start) % 7 + 1
            yield "days", {(start + n) % 7 for n in range(length)}
        elif group:
            yield "days", set(_GROUPS.get(group, range(7)))
        elif opens:
            yield "hours", codes.terms(codes.encode(f"{opens} {closes}"))
        else:
            yield but, set()


def compare(sentence: str, week: Week) -> tuple[bool, ...]:
    """The FEATURES of a sentence."""
    runs: list[tuple[str, set[int]]] = [("", set())]
    for kind, members in _mentions(sentence):
        if kind == runs[-1][0] == "days":
            runs[-1][1].update(members)
        else:
            runs.append((kind, members))
    excepted = [(a, days) for (a, _), (b, days) in pairwise(runs) if a in _BUT and b == "days"]
    closed = {day for _, days in excepted for day in days}
    days = [members - closed for kind, members in runs if kind == "days" and members - closed]
    hours = [members for kind, members in runs if kind == "hours"]
    # Days and hours pair off in order, and later days are exceptions to earlier ones.
    stated = {day: span for group, span in zip_longest(days, hours[: len(days)]) for day in group}
    differ = [not span <= week[day] for day, span in stated.items() if span and day in week]
    return (
        bool(days),
        any(group - week.keys() for group in days),
        any(word == "closed" and group & week.keys() for word, group in excepted),
        bool(hours),
        any(differ),
        bool(differ) and not any(differ),
        any(not any(span <= held for held in week.values()) for span in hours),
    )
