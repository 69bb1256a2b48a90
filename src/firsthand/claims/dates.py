"""Calendar dates and times of day."""

import re
from collections.abc import Iterator

from firsthand.claims import zones
from firsthand.claims.value import Key, Value
from firsthand.terms import ClaimKind
from firsthand.text.english import NUMBER_WORDS
from firsthand.text.patterns import Pattern, by_initial

# English, German, French, Spanish, Italian, Portuguese and Dutch.
MONTH_NAMES = (
    "january jan januar jänner janvier janv enero gennaio janeiro januari",
    "february feb februar février févr fevrier febrero febbraio fevereiro februari",
    "march mar märz maerz mars marzo março maart",
    "april apr avril abril aprile",
    "may mai mayo maggio maio mei",
    "june jun juni juin junio giugno junho",
    "july jul juli juillet julio luglio julho",
    "august aug août aout agosto augustus",
    "september sep sept septembre septiembre settembre setembro",
    "october oct oktober okt octobre octubre ottobre outubro",
    "november nov novembre noviembre novembro",
    "december dec dezember dez décembre déc diciembre dicembre dezembro",
)
MONTHS = {name: n for n, names in enumerate(MONTH_NAMES, 1) for name in names.split()}
_MONTH = rf"(?=[A-Za-z]{{2}}|.[äé])(?i:{by_initial(MONTHS)})\b\.?"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_ORDINAL = r"(?:st|nd|rd|th|er|º|\.)?"
_YEAR = r"[12]\d{3}"

DATE = rf"""
    (?P<iso_y>{_YEAR})(?:[-/.]|(?P<repr>(?<=(?:date|time)\(....),\s))
        (?P<iso_m>1[0-2]|0?[1-9])(?(repr),\s|[-/.])(?P<iso_d>{_DAY})
        (?:T(?=\d)|(?![A-Za-z0-9_]|[-.]\d))
  | (?:(?P<han_y>{_YEAR})\ ?年\ ?)?(?P<han_m>1[0-2]|0?[1-9])\ ?月\ ?(?P<han_d>{_DAY})\ ?[日号]
  | (?P<first>{_DAY})(?P<mark>[-/.])(?P<second>{_DAY})(?P=mark)(?P<year>{_YEAR}|(?<=/)\d\d)
        (?![\w]|[-.]\d)
  | (?P<dm_d>{_DAY}){_ORDINAL}
        (?:\s?(?:[-–]|to|and|bis|au|al)\s?(?:[A-Z][a-z]+day\s)?(?P<dm_to>{_DAY}){_ORDINAL})?
        (?:\s(?:of|de))?[\s-]?(?P<dm_m>{_MONTH})(?:,?(?:\sde)?[\s-](?P<dm_y>{_YEAR})\b)?
  | (?P<md_m>{_MONTH})\s(?:
        (?:the\s)?(?P<md_d>{_DAY})(?:st|nd|rd|th)?\b(?![:.,]\d)
        (?:\s?(?:[-–]|to|and|through)\s?(?P<md_to>{_DAY})(?:st|nd|rd|th)?\b(?![:.]\d|\s?[ap]m))?
        (?:,?\s(?P<md_y>{_YEAR})\b)?
      | (?:of\s|de\s)?(?P<my_y>{_YEAR})\b(?![-/]\d)
    )
"""
TIME = r"""
    (?P<hour>2[0-4]|[01]?\d)
    (?:
        :(?P<minute>[0-5]\d|0(?!\d))(?::[0-5]\d(?:\.\d+)?)?
        (?P<offset>Z|(?<=:\d\d:\d\d)[-+]\d\d:?\d\d|(?<=T\d\d:\d\d)[-+]\d\d:\d\d|(?<=\.\d{3})[-+]\d\d:\d\d)?
        (?!\d)
      | [.h](?P<dotted>[0-5]\d)(?=\s?(?i:[ap]\.?m\b|uhr|uur)|(?<=h\d\d)\b)
      | (?=\s?(?i:[ap]\.?m\b|uhr\b|uur\b|o['’]clock))
      | (?:(?<=à\ \d)|(?<=à\ \d\d))\ ?h\b(?!\ \d)
    )
    (?:\s?(?P<half_day>(?i:[ap](?:\.m\.?|m\b))))?
"""

_ZONE_AFTER = Pattern(rf"\*{{0,2}},? ?\(?({zones.NAME})")
_HOURS = [word for word, number in NUMBER_WORDS.items() if 1 <= number <= 12]
_OFFSETS = {"half past": 30, "quarter past": 15, "quarter to": -15}
_OFFSETS |= dict.fromkeys(("at", "from", "until", "till", "between"), 0)
_SPOKEN_TIME = re.compile(
    rf"\b(?:(?P<named>noon|midday|midnight)|(?P<offset>{'|'.join(_OFFSETS)}) "
    rf"(?P<hour>{'|'.join(_HOURS)}|1[0-2]|[1-9])(?: (?P<minute>fifteen|thirty|forty-five))?)"
    r"\b(?![:.,]\d|\s?[ap]\.?m\b)(?: o['’]clock)?(?: in the (?P<part>morning|afternoon|evening))?"
    r"(?: (?:to|and) (?P<until>1[0-2]|[1-9])\b(?![:.,]\d|\s?[ap]\.?m\b))?"
)
_RANGE = re.compile(
    r"(?<![\w:.-])(1[0-2]|[1-9]) ?(?:[-–]|to|and|till|until) ?"
    r"(?:noon|(1[0-2]|[1-9])(?::\d\d)? ?([apAP])\.?[mM])\b"
)
_MINUTES = {None: 0, "fifteen": 15, "thirty": 30, "forty-five": 45}


def read_date(match: re.Match[str], language: str) -> Value:
    """The date that a match of `DATE` spells."""
    also: tuple[Key, ...] = ()
    if match["iso_y"]:
        year, month, day = int(match["iso_y"]), int(match["iso_m"]), int(match["iso_d"])
    elif match["han_m"]:
        year, month, day = int(match["han_y"] or 0), int(match["han_m"]), int(match["han_d"])
    elif match["mark"]:
        (year, month, day), *others = _numeric_readings(match, language)
        also = tuple(others)
    else:
        year = int(match["dm_y"] or match["md_y"] or match["my_y"] or 0)
        month = MONTHS[(match["dm_m"] or match["md_m"]).rstrip(".").casefold()]
        day = int(match["dm_d"] or match["md_d"] or 0)
        if last := match["dm_to"] or match["md_to"]:
            also = ((year, month, int(last)),)
    spelled = match[0].rstrip("T.")
    parts = ((0, month, day), (year, month, 0), float(year)) if year else ()
    start = match.start()
    key = (year, month, day)
    return Value(ClaimKind.DATE, spelled, start, start + len(spelled), key, also, parts)


def read_time(match: re.Match[str], text: str, language: str) -> Value:
    """The time of day that a match of `TIME` spells."""
    hour, minute = int(match["hour"]) % 24, int(match["minute"] or match["dotted"] or 0)
    also: tuple[Key, ...] = ()
    if half_day := match["half_day"]:
        hour = hour % 12 + (12 if half_day[0] in "pP" else 0)
    elif len(match["hour"]) == 1 and language == "en":
        also = ((hour + 12, minute),)
    named = _ZONE_AFTER.match(text, match.end())
    zone = match["offset"] or (named[1] if named else "")
    start, end = match.span()
    return Value(ClaimKind.TIME, match[0], start, end, (hour, minute), also, zone=zone)


def spoken_times(text: str) -> Iterator[Value]:
    """Times that a person might mean by words such as "half past two" or "at 3"."""
    for match in _SPOKEN_TIME.finditer(text.lower()):
        if match["named"]:
            starts = [0 if match["named"] == "midnight" else 720]
        else:
            hour = _HOURS.index(match["hour"]) + 1 if match["hour"] in _HOURS else match["hour"]
            morning = int(hour) % 12 * 60 + _OFFSETS[match["offset"]] + _MINUTES[match["minute"]]
            halves = {None: (0, 720), "morning": (0,)}.get(match["part"], (720,))
            starts = [morning + half for half in halves]
        key, *also = (divmod(start % 1440, 60) for start in starts)
        yield Value(ClaimKind.TIME, match[0], match.start(), match.end(), key, tuple(also))
        if until := match["until"]:
            ends = (int(until) % 12, 0), (int(until) % 12 + 12, 0)
            yield Value(ClaimKind.TIME, until, *match.span("until"), ends[0], ends[1:])


def range_starts(text: str) -> Iterator[Value]:
    """The first hour of "2-3pm" or "from 2 to 4 pm", which leans on the second for its half."""
    for match in _RANGE.finditer(text):
        hour, last = int(match[1]) % 12, int(match[2] or 12) % 12
        afternoon = (match[3] not in ("a", "A")) == (hour <= last)
        yield Value(ClaimKind.TIME, match[1], *match.span(1), (hour + 12 * afternoon, 0))


def _numeric_readings(match: re.Match[str], language: str) -> list[tuple[int, int, int]]:
    first, second, year = int(match["first"]), int(match["second"]), int(match["year"])
    if year < 100:
        year += 2000 if year < 50 else 1900
    day_first, month_first = (year, second, first), (year, first, second)
    if first > 12 or first == second:
        return [day_first]
    if second > 12:
        return [month_first]
    if match["mark"] == "." or language != "en":
        return [day_first]
    return [month_first, day_first]
