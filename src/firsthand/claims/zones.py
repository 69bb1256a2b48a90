"""Time zones, by their offsets, abbreviations, IANA names and cities."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from firsthand.memo import remembered

# People write "EST" all year for New York's time, so an abbreviation stands for its place.
_PLACES = {
    "UTC": "UTC GMT Z Zulu",
    "Etc/GMT+12": "AoE",
    "Europe/London": "BST",
    "Europe/Berlin": "CET CEST MEZ MESZ",
    "Europe/Athens": "EET EEST",
    "Asia/Kolkata": "IST",
    "Asia/Singapore": "SGT HKT",
    "Asia/Tokyo": "JST KST",
    "Australia/Sydney": "AEST AEDT",
    "America/New_York": "ET EST EDT Eastern",
    "America/Chicago": "CT CST CDT Central",
    "America/Denver": "MT MST MDT Mountain",
    "America/Los_Angeles": "PT PST PDT Pacific",
}
_ABBREVIATIONS = {word: place for place, words in _PLACES.items() for word in words.split()}

NAME = (
    r"(?:(?:UTC|GMT) ?[-+]\d\d?(?::?\d\d)?|[A-Z][a-z]+/[A-Z][\w/]+"
    r"|[A-Z][a-z]+(?: [A-Z][a-z]+)? time"
    rf"|{'|'.join(word for word in _ABBREVIATIONS if len(word) > 1)})\b"
)
_NAME = re.compile(rf"\b{NAME}")
_CITY = re.compile(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)?")
_OFFSET = re.compile(r"(?:UTC|GMT)? ?([-+])(1[0-4]|0?\d):?([0-5]\d)?")


@remembered(512)
def zone_named(name: str) -> tzinfo | None:
    """The zone that "Z", "+01:00", "PST", "Europe/Berlin" or "Berlin time" stands for."""
    if offset := _OFFSET.fullmatch(name):
        length = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(length if offset[1] == "+" else -length)
    place = name.removesuffix(" time")
    if place != name and place not in _ABBREVIATIONS:
        place = _cities().get(place) or _cities().get(place.rpartition(" ")[2], "")
    try:
        return ZoneInfo(_ABBREVIATIONS.get(place, place)) if place else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None


@remembered(512)
def zones_in(text: str) -> tuple[tzinfo, ...]:
    """The zones that a text names, in order."""
    return tuple(filter(None, map(zone_named, _NAME.findall(text))))


def zones_of_cities(text: str) -> list[tzinfo]:
    """The zones of the cities that a text names, in order."""
    cities = _CITY.findall(text)
    return [ZoneInfo(_cities()[each]) for each in cities if each in _cities()]


@cache
def _cities() -> dict[str, str]:
    zones = sorted(name for name in available_timezones() if "/" in name)
    return {name.rpartition("/")[2].replace("_", " "): name for name in zones}
