"""Amounts, in digits or in words, in the spellings of several countries."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from text_to_num import alpha2digit, text2num

from firsthand.claims import numerals
from firsthand.claims.units import CURRENCIES, MONEY, SPELLINGS
from firsthand.claims.value import Key, Value
from firsthand.memo import remembered
from firsthand.terms import ClaimKind
from firsthand.text.corpus import fold
from firsthand.text.patterns import Pattern, by_initial, word_set

_SCALES = {
    **dict.fromkeys(["k", "K", "thousand"], 1e3),
    **dict.fromkeys(["M", "mn", "MM", "Mio", "million", "millions", "Millionen", "millones"], 1e6),
    **dict.fromkeys(["B", "bn", "Mrd", "billion", "milliards", "Milliarden"], 1e9),
    **dict.fromkeys(["tn", "trillion"], 1e12),
    "hundred": 1e2,
    "grand": 1e3,
    "dozen": 12.0,
    "万": 1e4,
    "lakh": 1e5,
    "crore": 1e7,
    "億": 1e8,
    "亿": 1e8,
}
_SPELLED_OUT = frozenset({"de", "fr", "es", "it", "pt", "nl"})
_MONEY_SCALES = {"m": 1e6, "b": 1e9}
_DECIMAL_COMMA_MONEY = frozenset({"eur", "krona", "sek", "nok", "dkk", "brl", "pln"})

PATTERN = r"""
    (?=[\d.$€£¥₹₩A-Z])
    (?:(?P<currency>(?:US|[ACR])?\$|[€£¥₹₩]|\b(?:USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|Rs\.?))[ \u00a0]?)?
    (?P<digits>
        \d{1,3}(?:(?:[ \u00a0\u202f'’]\d{3})+|(?:\.\d{3})+(?=,\d|\.\d{3}|\b))(?![\d])(?:[.,]\d+)?
      | \d{1,3}(?:,\d{2,3})*,\d{3}(?!\d)(?:\.\d+)?
      | \d+(?:\.\d+|(?<!\d,\d)(?<!\d,\d\d),\d{1,2}(?![,\d])|(?<=\b0),\d+)?(?:[eE][-+]?\d{1,2}\b)?
      | (?<![\w.])\.\d+
    )
"""
_SUFFIX = re.compile(
    r"(?:[ \u00a0\u202f]|-(?=[a-z]))?"
    r"(?:(?:more|extra|further|full|calendar) (?=days|nights|weeks|months|hours|minutes))?"
    r"(per cent|(?:business|working) days?|[€$£](?!\d)"
    r"|[%¢℃℉万億亿円元]|[美欧]元|°\s?[CF]|[^\W\d_]++(?!(?<=[A-Z])\d))"
)
_TEMPERATURE = re.compile(r"(?i)temp|fever|degrees|oven|thermostat")
_REACH = 30
_CODE_BEFORE = re.compile(r"(?<![^\W_])([A-Z]{3}) $")
_ALSO_WORDS = frozenset({"all", "top", "try", "cup", "mad", "pen", "php", "amd", "gel", "bob"})
"""In capitals these are currencies only in a field that is meant for one."""
_MINUS = re.compile(r"(?:^|(?<=[^\w)%.-]))-$")
_PER = re.compile(
    r"\*{0,2}(?: ?/ ?| (?:per|pro|je|par|por|a|an|each) )(\d+(?:\.\d+)? ?)?([^\W\d_]+)"
)
_APPROXIMATELY = re.compile(
    r"(?:about|around|roughly|nearly|almost|approx\w*\.?|some|over|under|than|circa|[~≈])\s?$",
    re.IGNORECASE,
)
_SPACING = str.maketrans("", "", " \u00a0\u202f'’")

_SMALL = word_set(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
)
_LARGE = word_set("hundred thousand million billion")
_NAMED = {"dozen": 12.0, "half": 0.5, "double": 2.0, "twice": 2.0, "triple": 3.0, "a couple": 2.0}
_NAMED |= {"a third": 1 / 3, "a quarter": 0.25}
_OPENINGS = _SMALL | {f"a {word}" for word in _LARGE}
_FIRST_WORD = re.compile(f" (?:{by_initial([*_OPENINGS, *_NAMED])})(?= )".encode())
"""For folded text, where it is tried only at each word, and so is quick."""
_IN_WORDS = Pattern(
    rf"\b(?:(?:{by_initial(_OPENINGS)})"
    rf"(?:[ -](?:{by_initial(_SMALL | _LARGE)})\b|(?<=[dn]) and (?:{by_initial(_SMALL)})\b){{0,12}}"
    rf"|{'|'.join(_NAMED)})\b(?P<half> and a half)?"
)
_ONE_PERIOD = re.compile(
    r"(?P<half>half )?\ban? (?P<unit>hour|day|week|month|year)(?P<more> and a half)?\b"
)
_DIGITS = re.compile(r"\d+(?:[.,]\d+)?")


class _Number(NamedTuple):
    """What some digits mean, before any scale."""

    size: float
    others: tuple[float, ...]
    """Less likely readings."""
    pieces: tuple[Key, ...]
    step: float
    """What its last digit counts."""
    zeros: int
    """How many a whole number ends in."""


def read(match: re.Match[str], text: str, language: str) -> Value:
    """The amount that a match of `PATTERN` spells, with the scale and unit that follow it."""
    digits, currency = match["digits"], match["currency"]
    start = match.start("currency" if currency else "digits")
    unit = SPELLINGS[currency.lower().rstrip(".")] if currency else ""
    coded = not unit and text[start - 2 : start].isupper()
    if coded and (code := _CODE_BEFORE.search(text, max(start - 4, 0), start)):
        unit = _currency(code[1])
        start = code.start() if unit else start
    scale, unit, end = _read_suffixes(text, match.end(), unit)
    size, others, pieces, step, zeros = _number(digits, unit, language)
    size *= scale
    if zeros and _APPROXIMATELY.search(text, start - 16, start):
        step = 10.0 ** min(zeros, 20) * 2
    return Value(
        ClaimKind.AMOUNT,
        text[start:end],
        start,
        end,
        size if size.is_integer() else round(size, 9),  # rounding is slow
        others and tuple(other * scale for other in others),
        pieces,
        unit=unit,
        slack=step * scale / 2,
        negative=text[start - 1 : start] == "-" and bool(_MINUS.search(text, start - 1, start)),
        per=_per(text, end) if unit else (),
    )


def in_words(text: str, language: str) -> list[Value]:
    """The amounts that the text spells out."""
    found = [] if text.isascii() else list(numerals.in_characters(text))
    if language in _SPELLED_OUT:
        return [*found, *_in_foreign_words(text, language)]
    lower = text.lower()
    aligned = len(lower) == len(text)
    cued = "half" in lower or "an hour" in lower or "for a " in lower
    for match in _ONE_PERIOD.finditer(lower) if cued and aligned else ():
        amount = 0.5 if match["half"] else 1.5 if match["more"] else 1.0
        found.append(_spelled(text, *match.span(), amount, match["unit"], 0.0))
    for match in _spelled_numbers(lower if aligned else text):
        words = match[0].removesuffix(" and a half")
        try:
            amount = _NAMED.get(words) or float(text2num(words.removeprefix("a "), "en"))
        except ValueError:  # "one two three" is counting, not a number
            continue
        scale, unit, end = _read_suffixes(text, match.end(), "")
        amount = (amount + (0.5 if match["half"] else 0)) * scale
        found.append(_spelled(text, match.start(), end, amount, unit, 0.5))
    return found


def _spelled(text: str, start: int, end: int, amount: float, unit: str, slack: float) -> Value:
    return Value(ClaimKind.AMOUNT, text[start:end], start, end, amount, unit=unit, slack=slack)


def _spelled_numbers(text: str) -> Iterator[re.Match[str]]:
    end = 0
    for word in _FIRST_WORD.finditer(b" " + fold(text) + b" "):
        if word.start() >= end and (match := _IN_WORDS.match(text, word.start())):
            end = match.end()
            yield match


def _in_foreign_words(text: str, language: str) -> Iterator[Value]:
    # The parser rewrites text and gives no offsets, so these values have no place.
    spelled = set(_DIGITS.findall(alpha2digit(text, language, 0))) - set(_DIGITS.findall(text))
    for digits in sorted(spelled):
        yield Value(ClaimKind.AMOUNT, digits, 0, 0, float(digits.replace(",", ".")), slack=0.5)


def _read_suffixes(text: str, end: int, unit: str) -> tuple[float, str, int]:
    scale = 1.0
    suffix = _SUFFIX.match(text, end)
    if suffix and (factor := _SCALES.get(suffix[1]) or (unit and _MONEY_SCALES.get(suffix[1]))):
        scale, end = factor, suffix.end()
        suffix = _SUFFIX.match(text, end)
    if not suffix:
        return scale, unit, end
    word = suffix[1]
    named = SPELLINGS.get(word.replace(" ", "").lower()) or _currency(word)
    if word in ("F", "C") and _TEMPERATURE.search(text, max(end - _REACH, 0), end):
        named = SPELLINGS[f"°{word.lower()}"]
    elif suffix[0] == " s":
        named = "second"
    if named and (not unit or named in MONEY):
        unit, end = named, suffix.end()
    return scale, unit, end


def _currency(word: str) -> str:
    code = word.lower()
    return code if word.isupper() and code in CURRENCIES and code not in _ALSO_WORDS else ""


def _per(text: str, end: int) -> tuple[str, ...]:
    denominators = []
    while per := _PER.match(text, end):
        word = per[2].lower()
        if word not in SPELLINGS and per[0].split()[0] in ("a", "an", "pro", "par", "por"):
            break
        denominators.append((per[1] or "") + SPELLINGS.get(word, word))
        end = per.end()
    return tuple(denominators)


@remembered(4096)
def _number(digits: str, unit: str, language: str) -> _Number:
    plain, *others = _readings(digits, unit, language)
    whole, _, decimals = plain.partition(".")
    groups = digits.split()
    return _Number(
        float(plain),
        tuple(map(float, others)),
        _loose_numbers(groups) if len(groups) > 1 or "," in digits[-3:] else (),
        10.0 ** -len(decimals) if "e" not in plain.lower() else 0.0,
        0 if decimals else len(whole) - len(whole.rstrip("0")),
    )


def _readings(digits: str, unit: str, language: str) -> tuple[str, ...]:
    """The digits with a plain decimal point, likeliest reading first."""
    if digits.isdecimal():
        return (digits,)
    digits = digits.translate(_SPACING)
    at = max(digits.rfind(","), digits.rfind("."))
    if at < 0:
        return (digits,)
    whole, mark, tail = digits[:at], digits[at], digits[at + 1 :]
    bare = whole.replace(",", "").replace(".", "")
    grouped, decimal = bare + tail, f"{bare or 0}.{tail}"
    if mark in whole:
        return (grouped,)
    if len(tail) != 3 or bare != whole or len(whole) > 3 or not whole.strip("0"):
        return (decimal,)
    # One mark before three digits. Its meaning is the writer's habit, and a wrong guess is a
    # thousandfold error, so two readings are kept only where nothing shows the habit.
    if language in _SPELLED_OUT:
        return (grouped,) if mark == "." or unit in MONEY else (decimal,)
    if mark == ",":
        return (grouped,)
    return (grouped, decimal) if unit in _DECIMAL_COMMA_MONEY else (decimal,)


def _loose_numbers(groups: list[str]) -> tuple[Key, ...]:
    """What "100 200" or "3,4" hold if they are neighbours in a table, not one number."""
    pieces = (piece for group in groups for piece in group.split(","))
    return tuple(float(piece) for piece in pieces if _DIGITS.fullmatch(piece))
