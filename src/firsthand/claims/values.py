"""Finds the values in a text."""

import re
from collections.abc import Hashable
from operator import attrgetter

from firsthand.claims import amounts, dates, identifiers
from firsthand.claims.value import Value
from firsthand.memo import remembered
from firsthand.terms import ClaimKind
from firsthand.text.language import language_of
from firsthand.text.normal import normal
from firsthand.text.patterns import Pattern

# Scanning for a trigger is many times quicker than trying every pattern at every letter.
# It is one character class, which is what `re` skips to fastest: a digit, "@", "://" or "www.".
_TRIGGER = re.compile(r"[0-9@:.](?:(?<![:.])|(?<=:)//|(?<=www\.))")
_LEAD_IN = 96
_REACH = 2200
_NO_START = r"""[\s,;:"'*|=>/]|(?<=[a-z])[a-z]"""
"""Most places are these, and one test for them spares trying each kind of value there."""
_VALUE = Pattern(
    rf"""(?!{_NO_START})(?:
        (?:(?<![A-Za-z0-9_])|(?<=\dT))(?:
            (?P<citation>{identifiers.CITATION}) | (?P<hardware>{identifiers.HARDWARE_ADDRESS})
          | (?P<date>{dates.DATE}) | (?P<time>{dates.TIME})
          | (?P<identifier>{identifiers.IDENTIFIER})
        ) | (?P<amount>{amounts.PATTERN})
    )""",
    re.VERBOSE,
)
_FILLERS = ("the", "of", "de")
_NAME = re.compile(
    r"[A-ZÀ-Þ](?<![\w@/.'’-].)[^\W\d_]+(?:[-'’][A-Z][^\W\d_]+)?"
    r"(?: (?:(?:of|de|van|von|der|la|the|[A-Z]\.) )?[A-ZÀ-Þ][^\W\d_]+){0,6}(?![\w@])"
)
_QUOTATION = re.compile(r"[\"“]([^\W_][^\"“”\n\[<]{18,400})[\"”]")
_QUOTING = re.compile(
    r"\b(?:sa(?:ys?|id)|stat(?:es?|ed|ing)|reads?|wr[io]tes?|quot\w+|not(?:es|ed)|told)\b[^.\n]*$"
)
_QUOTED_WORDS = 5
_WIDE_MARKS = re.compile(r"[^\x00-\x7f](?<!\w)")
_ASCII_MARKS = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))


def find_values(text: str, language: str = "") -> tuple[Value, ...]:
    """The identifiers, amounts, dates, times and citations in the text, in order.

    `language` is that of a longer text which this is part of. It decides how 1.250 is read.
    """
    return _values(text, language)


def find_names(text: str) -> list[Value]:
    """Runs of capitalised words. One that opens a sentence may be no name at all."""
    return [name(match[0], match.start()) for match in _NAME.finditer(text)]


def name(text: str, start: int = 0) -> Value:
    """The text as a name."""
    return _worded(ClaimKind.NAME, text, start)


def find_quotations(text: str) -> list[Value]:
    """Passages that are quoted as someone's words, and are too long to be a title or a term."""
    return [
        _worded(ClaimKind.QUOTATION, match[1], match.start(1))
        for match in _QUOTATION.finditer(text)
        if match[1].count(" ") >= _QUOTED_WORDS
        and _QUOTING.search(text, max(match.start() - 60, 0), match.start())
    ]


def words_of(text: str) -> list[str]:
    """The text's words, in lower case."""
    spaced = text if text.isascii() else _WIDE_MARKS.sub(" ", text)
    return spaced.lower().encode().translate(_ASCII_MARKS).decode().split()


def canonical(cell: str) -> Hashable:
    """A key that is equal for cells that mean the same, such as "$1,200" and "1200 USD"."""
    cell = " ".join(cell.split())
    negative = cell[:1] in ("-", "−")
    body = cell[1:] if negative or (cell[:1] == "+" and cell[1:].isdecimal()) else cell
    values = _values(body)
    rest = body
    for value in reversed(values):
        rest = rest[: value.start] + rest[value.end :]
    if not values or rest.strip(" ,T") or any(value.start == value.end for value in values):
        return cell.casefold()
    return negative, *((value.key, _measure(value)) for value in values)


def _measure(value: Value) -> str:
    # A bare number in a column of prices is a price, and dollars are what is left unsaid most.
    return "" if value.unit in ("dollar", "usd") else value.unit


def _worded(kind: ClaimKind, text: str, start: int) -> Value:
    return Value(kind, text, start, start + len(text), " ".join(words_of(text)))


@remembered(16384)
def _values(text: str, language: str = "") -> tuple[Value, ...]:
    text, language = normal(text), language or language_of(text)
    found = _in_digits(text, language)
    spelled = amounts.in_words(text, language) if len(text) > 2 else None
    return tuple(sorted(found + spelled, key=attrgetter("start")) if spelled else found)


def _in_digits(text: str, language: str) -> list[Value]:
    found, position = [], 0
    while trigger := _TRIGGER.search(text, position):
        at = trigger.start()
        match = _VALUE.search(text, _lead_in(text, position, at), at + _REACH)
        if match is None:
            position = at + _REACH // 2
            continue
        value = _read(match, text, language)
        position = max(value.end, match.end())
        if len(value.text) < _LEAD_IN or value.kind is not ClaimKind.AMOUNT:
            found.append(value)
    return found


def _lead_in(text: str, floor: int, at: int) -> int:
    """Where a value whose trigger is at `at` could start: "May 4" starts a word before it."""
    floor = max(floor, at - _LEAD_IN)
    start = text.rfind(" ", floor, at)
    if 0 <= start == at - 1:
        start = text.rfind(" ", floor, start)
        if start >= 0 and text[start + 1 : at - 1] in _FILLERS:
            start = text.rfind(" ", floor, start)
    return floor if start < 0 else start + 1


def _read(match: re.Match[str], text: str, language: str) -> Value:
    match match.lastgroup:
        case "amount":
            return amounts.read(match, text, language)
        case "identifier" | "hardware":
            return identifiers.identifier(match[0], match.start())
        case "date":
            return dates.read_date(match, language)
        case "time":
            return dates.read_time(match, text, language)
        case _:
            return identifiers.citation(match[0], match.start())
