"""Holds the days and hours of a sentence to a timetable."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from firsthand.support import codes
from firsthand.support.bearing import Bearing
from firsthand.support.library import Library
from firsthand.support.message import Sentence, overlaps
from firsthand.support.passages import Passage
from firsthand.support.rules.fault import SURE, UNSURE, Fault
from firsthand.support.timetables import DAYS, Entry, Mention, Timetable
from firsthand.text.patterns import anywhere

_JOINED = len(" from  ")
_RETOLD = 4
_SCHEDULING = anywhere(r"open\w*", r"operat\w+", "hours")
_LOOSE = anywhere(
    r"most\w*", r"var[yi]\w*", "typically", "generally", "usually", r"rang\w+", "between", "about"
)
_EXCEPTING = anywhere("extended", "later", "earlier", r"short\w+", "longer", "reduced", "slightly")


class _Clash(NamedTuple):
    plain: bool
    mention: Mention
    reason: str
    passage: Passage


def wrong_times(bearing: Bearing, sentence: Sentence) -> Fault | None:
    """A day that no timetable has, or hours that are not that day's."""
    said = bearing.times_in(sentence)
    if not said or _is_denied(bearing, sentence, said) or _is_retold(bearing, sentence):
        return None
    lower = bearing.text_of(sentence).lower()
    worst = []
    for table in bearing.timetables:
        if _speaks_of(table, sentence, lower, said):
            clashes = [*_days(table, said, bearing.library), *_hours(table, said, lower)]
            if not clashes:
                return None
            worst.append(max(clashes, key=lambda clash: clash.plain))
    if not worst:
        return None
    plain, mention, reason, passage = min(worst, key=lambda clash: clash.plain)
    span = sentence.start + mention.start, sentence.start + mention.end
    return Fault("times", SURE if plain else UNSURE, span, reason, passage)


def _is_denied(bearing: Bearing, sentence: Sentence, said: Sequence[Mention]) -> bool:
    """Whether a negation reaches a day, as in "no hours are given for Sunday"."""
    days = [(one.start, one.end) for one in said if one.kind == "days"]
    tokens = zip(codes.TOKEN.finditer(bearing.text_of(sentence)), sentence.codes, strict=False)
    return any(code & codes.NEGATIVE and overlaps(token.span(), days) for token, code in tokens)


def _is_retold(bearing: Bearing, sentence: Sentence) -> bool:
    """Whether its figures, three or more, all come from running text and so from no timetable."""
    figures = codes.terms(filter(codes.NUMBER.__and__, sentence.codes))
    prose = (one.terms for one in bearing.nearest(sentence)[:_RETOLD] if not one.field)
    return len(figures) > 2 and figures <= set[int]().union(*prose)


def _speaks_of(table: Timetable, sentence: Sentence, lower: str, said: Sequence[Mention]) -> bool:
    """Whether the times are those of the timetable, and not of something that a review tells of."""
    first = next(iter(table.values())).passage
    owner = codes.terms(code for code in first.codes if code & codes.OWNER)
    kinds = {mention.kind for mention in said}
    named = _SCHEDULING.search(lower) or owner & sentence.terms
    bare = len(codes.terms_in(_without(lower, said))) <= 1
    return bool((named or bare) and kinds & {"days", "hours"})


def _without(text: str, said: Sequence[Mention]) -> str:
    for mention in reversed(said):
        text = text[: mention.start] + text[mention.end :]
    return text


def _left_out(said: Sequence[Mention]) -> list[Mention]:
    """The days that are called closed, or are made an exception."""
    kinds = ["", *(mention.kind for mention in said), "", ""]
    return [
        mention
        for at, mention in enumerate(said)
        if mention.kind == "days"
        and (kinds[at] == "but" or (kinds[at + 2] == "but" and kinds[at + 3] != "days"))
    ]


def _is_blank(entry: Entry) -> bool:
    """Whether it opens and closes at once, which may mean never or always."""
    return len(set(entry.times)) == 1


def _is_open(entry: Entry, table: Timetable) -> bool:
    """Whether it gives hours. From 0:00 to 0:00 gives none, beside days that have real ones."""
    return bool(entry.times) and (not _is_blank(entry) or all(map(_is_blank, table.values())))


def _days(table: Timetable, said: Sequence[Mention], library: Library) -> Iterator[_Clash]:
    left_out = _left_out(said)
    excepted = frozenset[int]().union(*(mention.days for mention in left_out))
    first = next(iter(table.values())).passage
    for mention in said:
        for day in sorted(mention.days - excepted):
            entry = table.get(day)
            # A sentence that singles out a day with odd hours is quoting them.
            quoted = entry and entry.times and any(one.days == {day} for one in said)
            if not (entry and (quoted or _is_open(entry, table))):
                reason = f"The timetable gives no hours for {DAYS[day]}."
                # Of long evidence only a part is read, and the day may lie in the rest.
                unread = not (entry or library.is_whole) and library.holds(codes.term_of(DAYS[day]))
                yield _Clash(not unread, mention, reason, entry.passage if entry else first)
    for mention in left_out if not any(one.kind in ("hours", "time") for one in said) else ():
        for day in sorted(mention.days & table.keys()):
            if table[day].times and not _is_blank(table[day]):
                reason = f"The timetable gives hours for {DAYS[day]}."
                yield _Clash(False, mention, reason, table[day].passage)


def _hours(table: Timetable, said: Sequence[Mention], lower: str) -> Iterator[_Clash]:
    loose = bool(_LOOSE.search(lower))
    lone = [time for one in said if one.kind == "time" for time in one.times]
    groups = [one for one in said if one.kind == "days"]
    for mention, beside in _paired(said, [one for one in groups if one not in _left_out(said)]):
        # Days that are also named by themselves are exceptions, and so are those with a lone time.
        elsewhere = (one.days for one in groups if len(one.days) < len(mention.days))
        days = sorted(mention.days.difference(*elsewhere) & table.keys())
        wrong = [
            day
            for day in days
            if not any(_fits(hours, table[day]) for hours in beside)
            and not any(time.agrees(given) for time in lone for given in table[day].times)
        ]
        if wrong and not all(map(_is_blank, table.values())):
            partly = len(wrong) < len(days) and len(groups) == 1 and _EXCEPTING.search(lower)
            reason = f"The timetable gives other hours for {DAYS[wrong[0]]}."
            yield _Clash(not (loose or partly), beside[-1], reason, table[wrong[0]].passage)
    given = [time for entry in table.values() for time in entry.times]
    first = next(iter(table.values())).passage
    # A lone time is as often that of something else, such as breakfast, unless days follow it.
    for mention, following in zip(said, (*said[1:], said[-1]), strict=True):
        joined = following.kind == "days" and following.start - mention.end < _JOINED
        dated = mention.kind == "hours" or joined
        if dated and not all(any(map(time.agrees, given)) for time in mention.times):
            yield _Clash(True, mention, "The timetable gives this time for no day.", first)
        elif not (loose or any(_fits(mention, entry) for entry in table.values())):
            yield _Clash(False, mention, "The timetable gives these hours for no day.", first)


def _paired(
    said: Sequence[Mention], groups: list[Mention]
) -> Iterator[tuple[Mention, list[Mention]]]:
    """Each run of days with the hours on either side of it, since they may come first or last."""
    for at, mention in enumerate(said):
        if mention in groups:
            sides = said[at - 1 :: -1] if at else (), said[at + 1 :]
            beside = [one for side in sides for one in takewhile(lambda m: m.kind == "hours", side)]
            if beside:
                yield mention, beside


def _fits(hours: Mention, entry: Entry) -> bool:
    return all(any(map(time.agrees, entry.times)) for time in hours.times)
