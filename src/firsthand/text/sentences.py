"""Cuts text into sentences. Agents write Markdown, so a line ends a sentence too."""

import re
from collections.abc import Iterable, Iterator

_ABBREVIATIONS = (
    "mr mrs ms dr prof st sr jr nr v vs inc ltd co corp mt approx etc al gov sen rep gen lt col "
    "sgt rev capt maj brig cpl pvt adm cmdr supt det hon dept ste"
)
_BEFORE_NUMBERS = "no nos fig vol ca art sec p pp jan feb mar apr jun jul aug sep sept oct nov dec"
_BEFORE_ORDINALS = ("der ", "den ", "dem ", " am ", "vom ", "zum ", "bis ", " ab ", "seit ")
_AFTER_ORDINALS = (
    *("Januar ", "Februar ", "März", "April", "Mai ", "Juni", "Juli", "August", "September"),
    *("Oktober", "November", "Dezember"),
)
_LONGEST = 1200
_NO_STOP = frozenset(_ABBREVIATIONS.split())
_NO_STOP_BEFORE_NUMBER = frozenset(_BEFORE_NUMBERS.split())
_BREAK = re.compile(
    r"[\n。！？.!?](?:(?<![.!?])|[\"”’)*]{0,3}(?:\[\^?\d{1,3}\]){0,9}(?=[ \t]{1,8}[^\sa-z]))"
)
_FENCE = re.compile(
    r"^[ \t]*```[ \t]*([\w+-]*)[^\n]*\n(.*?)(?:^[ \t]*```|\Z)", re.MULTILINE | re.DOTALL
)
_PROSE_FENCES = frozenset({"", "text", "txt", "plaintext", "output", "markdown", "md", "csv"})
_CODE_LINE = re.compile(
    r"^[ \t]*+(?:import |from \w+ import|def |\$ |[\w.]+ ?= ?\S|[\w.]+\(.*\))", re.MULTILINE
)


def split(text: str, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
    """The start and end of each sentence, without the space around it."""
    end = len(text) if end is None else end
    stops = []
    for mark in _BREAK.finditer(text, start, end):
        at, stop = mark.span()
        if text[at] != "." or _ends_sentence(text, at):
            stops.append(stop)
    stops.append(end)
    spans = []
    for stop in _bounded(text, start, stops) if end - start > _LONGEST else stops:
        piece = text[start:stop]
        if length := len(piece.strip()):
            first = stop - len(piece.lstrip())
            spans.append((first, first + length))
        start = stop
    return spans


def split_prose(text: str) -> list[tuple[int, int]]:
    """The sentences outside fenced code. Code being written asserts nothing."""
    spans, start = [], 0
    for fence in _FENCE.finditer(text) if "```" in text else ():
        spans += split(text, start, fence.start())
        if fence[1].lower() in _PROSE_FENCES and not _CODE_LINE.search(fence[2]):
            spans += split(text, *fence.span(2))
        start = fence.end()
    return spans + split(text, start)


def passage_at(text: str, offset: int, longest: int) -> str:
    """The whole text if it is no longer than this, or else the paragraph or line at the offset."""
    low, high = max(offset - longest, 0), offset + longest
    for edge in ("\n\n", "\n") if len(text) > longest else ():
        start, end = text.rfind(edge, low, offset), text.find(edge, offset, high)
        start, end = start + len(edge) if start >= 0 else 0, end if end >= 0 else len(text)
        if end - start <= longest:
            return text[start:end]
    return text if len(text) <= longest else text[max(offset - longest // 2, 0) :][:longest]


def _bounded(text: str, start: int, stops: Iterable[int]) -> Iterator[int]:
    """Cut what runs on without a stop, so that the work on each of its values stays small."""
    for stop in stops:
        while stop - start > _LONGEST:
            start = max(text.rfind(" ", start, start + _LONGEST), start + _LONGEST // 2)
            yield start
        yield (start := stop)


def _ends_sentence(text: str, at: int) -> bool:
    """Whether a full stop does."""
    before = text[max(at - 12, 0) : at]
    word = before.replace("\n", " ").rpartition(" ")[2].lstrip('(*#"“')
    if word.isdecimal() and (
        before.removesuffix(word).endswith(_BEFORE_ORDINALS)
        or (not text.isascii() and text.startswith(_AFTER_ORDINALS, at + 2))
    ):
        return len(word) > 2
    if word.isdecimal():  # a list's number or a German ordinal, unless it closes a sentence
        line = before.rpartition("\n")[2]
        return len(word) > 2 or line.lstrip(" #*-") != word
    if word.lower() in _NO_STOP_BEFORE_NUMBER and text[at + 1 : at + 10].lstrip()[:1].isdigit():
        return False
    initial = len(word) == 1 and word.isupper()
    return not (initial or word.lower() in _NO_STOP or (word[-2:-1] == "." and word[-1].isalpha()))
