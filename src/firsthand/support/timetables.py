"""Reads days of the week and hours of the day, in a record or in a sentence alike.

"Open Monday to Saturday, 9 to 5" names two days and speaks of six, so matching words cannot do it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Literal, NamedTuple

from firsthand.support import codes
from firsthand.support.passages import Passage

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_STEMS = [day[:3].lower() for day in DAYS]
_DAY = (
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)\b\.?"
)
_CLOCK = r"(?:\d\d?(?::\d\d?){0,2}(?!\d)(?: ?[ap]\.?m\b\.?)?|noon|midnight)"
_TO = r"\s*(?:[-–—‑]|to|through|thru|until|till)\s*"
_MENTION = re.compile(
    rf"\b(?=[\dmtwfsdecna])(?:(?P<first>{_DAY})(?:{_TO}(?P<last>{_DAY}))?"
    r"|(?P<group>weekdays?|weekends?|daily|every ?day(?: of the week)?"
    r"|(?:seven|7) days(?: a week)?)"
    rf"|(?<!\d-)(?P<opens>{_CLOCK})(?:{_TO}|(?<=m) and )(?P<closes>{_CLOCK})"
    r"|(?P<time>\d\d?(?::\d\d?){1,2}(?: ?[ap]\.?m\b\.?)?|\d\d? ?[ap]\.?m\b\.?|noon|midnight)"
    r"|(?P<but>closed|closures?|except|excluding))(?!\w)"
)
_PADDED = re.compile(r"0\d:.*|\d+:\d")
"""How only a clock of 24 hours is written: "08:00", or a program's "8:0"."""
_GROUPS = {"weekday": range(5), "weekend": range(5, 7)}
_SHORT = 60
_HALF_DAY = 720


class Time(NamedTuple):
    """A time of day."""

    minutes: int
    sure: bool
    """It is plain which half of the day is meant."""

    def agrees(self, other: "Time") -> bool:
        """Whether both can be the same time."""
        apart = self.minutes - other.minutes
        return not apart % (2 * _HALF_DAY if self.sure and other.sure else _HALF_DAY)


class Mention(NamedTuple):
    """A run of days, a range of hours, a single time, or a word that leaves days out."""

    kind: Literal["days", "hours", "time", "but"]
    start: int
    end: int
    days: frozenset[int] = frozenset()
    times: tuple[Time, ...] = ()


class Entry(NamedTuple):
    """What a timetable gives for one day."""

    times: tuple[Time, ...]
    """None at all if it is closed."""
    passage: Passage


Timetable = dict[int, Entry]
"""From 0 for Monday."""


def mentions(text: str) -> list[Mention]:
    """In order. Days that follow each other in a list are one mention."""
    found: list[Mention] = []
    lower = text.lower().replace("_", " ").replace("\u202f", " ")
    for match in _MENTION.finditer(lower) if len(lower) == len(text) else ():
        mention = _mention(match)
        last = found[-1] if found else None
        gap = lower[last.end : mention.start].strip(" ,/&") if last else None
        if last and last.kind == mention.kind == "days" and gap in ("", "and", "or"):
            found[-1] = last._replace(end=mention.end, days=last.days | mention.days)
        else:
            found.append(mention)
    return found


def _mention(match: re.Match[str]) -> Mention:
    if first := match["first"]:
        start = _STEMS.index(first[:3])
        length = (_STEMS.index((match["last"] or first)[:3]) - start) % 7 + 1
        return Mention("days", *match.span(), frozenset((start + n) % 7 for n in range(length)))
    if group := match["group"]:
        return Mention("days", *match.span(), frozenset(_GROUPS.get(group[:7], range(7))))
    if match["opens"]:
        opens, closes = _time(match["opens"]), _time(match["closes"])
        # In "7:00-17:00" the second time shows which clock the first is on.
        if closes.sure and match["closes"][-1].isdigit():
            opens = opens._replace(sure=True)
        return Mention("hours", *match.span(), times=(opens, closes))
    if match["time"]:
        return Mention("time", *match.span(), times=(_time(match["time"]),))
    return Mention("but", *match.span())


def _time(text: str) -> Time:
    if not text[0].isdigit():
        return Time(_HALF_DAY * (text == "noon"), sure=True)
    hour, minute, *_ = (*map(int, re.findall(r"\d+", text)), 0)
    if "m" in text and hour <= 12:
        return Time(hour % 12 * 60 + minute + _HALF_DAY * ("p" in text), sure=True)
    return Time(hour * 60 + minute, sure=not 0 < hour <= 12 or bool(_PADDED.fullmatch(text)))


@cache
def day_terms() -> set[int]:
    """The terms of the days' names, whole and cut short."""
    return {codes.term_of(name) for day in DAYS for name in (day, day[:3])}


def timetables(passages: Sequence[Passage]) -> list[Timetable]:
    """The timetables in fields and short lines: `mon: 9-17`, `day: Mon, opens: 9:00`, a table."""
    days, found = day_terms(), list[Timetable]()
    if all(days.isdisjoint(passage.terms) for passage in passages if len(passage.text) <= _SHORT):
        return found
    for _, own in groupby(passages, lambda passage: (passage.document, passage.heading)):
        table: Timetable = {}
        for day, entry in _entries(own, days):
            if day in table and table[day].passage is not entry.passage:
                found.append(table)
                table = {}
            table[day] = entry
        found.append(table)
    return [table for table in found if sum(bool(entry.times) for entry in table.values()) > 1]


def _entries(passages: Iterable[Passage], days: set[int]) -> Iterator[tuple[int, Entry]]:
    """Each day with the times that follow it, in its own passage or in the next few."""
    rows: list[tuple[frozenset[int], Passage, list[Time], list[Mention]]] = []
    since = 3
    for passage in passages:
        since += 1
        if len(passage.text) > _SHORT or (since > 2 and days.isdisjoint(passage.terms)):
            continue
        for mention in mentions(passage.text):
            if mention.kind == "days":
                since = 0
                if not (rows and rows[-1][0] == mention.days):
                    rows.append((mention.days, passage, [], []))
            elif rows and since <= 2:
                rows[-1][2].extend(mention.times)
                rows[-1][3].append(mention)
    for named, passage, times, following in rows:
        if len(times) > 1 or any(mention.kind == "but" for mention in following):
            yield from ((day, Entry(tuple(times), passage)) for day in named)
