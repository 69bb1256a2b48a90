"""Times of day that follow from sourced ones: by a length of time, a zone, or a free stretch."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise, permutations

from firsthand.claims.value import Value
from firsthand.evidence.records import Contents
from firsthand.evidence.sources import Role
from firsthand.terms import ClaimKind

_RECENT = 8
_DAY = 1440
_OFFSETS = {
    "UTC": 0,
    "GMT": 0,
    "BST": 60,
    "CET": 60,
    "CEST": 120,
    "IST": 330,
    "JST": 540,
    "AEST": 600,
    "EST": -300,
    "EDT": -240,
    "CST": -360,
    "CDT": -300,
    "MST": -420,
    "PST": -480,
    "PDT": -420,
    "ET": -300,
    "CT": -360,
    "PT": -480,
    "Eastern": -300,
    "Central": -360,
    "Pacific": -480,
}
_ZONE = re.compile(rf"\b(?:{'|'.join(_OFFSETS)})\b")
_ANY_ZONE = re.compile(
    r"(?:America|Europe|Asia|Africa|Australia)/|[Tt]ime ?zone|[A-Z][a-z]+ time\b"
)
_FREE = re.compile(r"free|avail|slot|opening", re.IGNORECASE)


class Clockwork:
    """The times of day that are in play at this point of a run."""

    def __init__(self) -> None:
        self._times: deque[int] = deque(maxlen=_RECENT)
        self._stretches: deque[tuple[int, int]] = deque(maxlen=_RECENT)
        self._offsets = {0}
        self._any_zone = False
        self._asked = False
        """The user's last message with a date or a time in it named a time."""

    def note(self, contents: Contents) -> None:
        """Take in a source's times, zones and free stretches."""
        source = contents.source
        times = [each for each in contents.sightings if each.value.kind is ClaimKind.TIME]
        self._times.extend(minute for each in times[-_RECENT:] for minute in _minutes(each.value))
        if source.role in (Role.USER, Role.OPERATOR):
            self._asked = bool(times) and source.role is Role.USER
            if "T" in source.text or "time" in source.text:
                self._offsets.update(_OFFSETS[zone] for zone in _ZONE.findall(source.text))
                self._any_zone |= bool(_ANY_ZONE.search(source.text))
        elif times and _FREE.search(source.name):
            self._stretches.extend(
                (_minutes(start.value)[0], _minutes(end.value)[0])
                for start, end in pairwise(times)
                if start.record is end.record and start.record
            )

    def mention(self, value: Value) -> None:
        """Bring a checked time into focus."""
        self._times.extend(_minutes(value))

    def derive(self, value: Value, lengths: Iterable[float], beside: Iterable[Value]) -> str | None:
        """How a time follows. `lengths` are the periods in play, in minutes and with their sign."""
        minute = _minutes(value)[0]
        if minute in (0, _DAY - 1) and not self._asked:
            return "an end of the day"
        if any(start <= minute <= end for start, end in self._stretches):
            return "within a free stretch"
        gaps = {0, *(length % _DAY for length in lengths)}
        shifts = {
            (a - b + summer) % _DAY
            for a, b in permutations(self._offsets, 2)
            for summer in (-60, 0, 60)
        }
        if value.text[-6:-5] in ("+", "-"):  # it gives its own offset, so it is as the user said it
            shifts.clear()
        for anchor in (*self._times, *(each for other in beside for each in _minutes(other))):
            gap = (minute - anchor) % _DAY
            start = f"{anchor // 60:02}:{anchor % 60:02}"
            if gap in gaps:
                return f"{gap} minutes from {start}"
            if gap in shifts or (self._any_zone and gap % 30 == 0):
                return f"{start} in another time zone"
        return None

    def spans(self) -> Iterator[int]:
        """The minutes between two times, whole and as their hours and their minutes."""
        for start, end in combinations(self._times, 2):
            minutes = (end - start) % _DAY
            yield from (minutes, minutes - minutes % 60, minutes % 60)


def _minutes(value: Value) -> list[int]:
    readings = (value.key, *value.also) if value.kind is ClaimKind.TIME else ()
    return [each[0] * 60 + each[1] for each in readings if isinstance(each, tuple)]
