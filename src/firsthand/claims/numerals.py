"""Amounts in Chinese and Japanese characters, such as 三万五千元."""

import re
from collections.abc import Iterator

from firsthand.claims.units import SPELLINGS
from firsthand.claims.value import Value
from firsthand.terms import ClaimKind
from firsthand.text.patterns import Pattern

_DIGITS = {
    "零": 0,
    "〇": 0,
    "两": 2,
    **{digit: n for n, digit in enumerate("一二三四五六七八九", 1)},
}
_PLACES = {"十": 10, "百": 100, "千": 1000}
_MYRIADS = {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_POWERS = "".join([*_PLACES, *_MYRIADS])
_NUMERAL = Pattern(
    rf"(?![万萬亿億百千])((?:(?:\d{{1,4}}|[{''.join(_DIGITS)}]{{0,2}})[{_POWERS}]){{1,12}}"
    rf"(?:\d{{1,4}}|[{''.join(_DIGITS)}]{{0,2}}))(美元|欧元|元|円)?"
)
_POWER = re.compile(f"[{_POWERS}]")
_PIECE = re.compile(r"\d+|.")


def in_characters(text: str) -> Iterator[Value]:
    """The amounts that are written with a character for ten or more."""
    for match in _NUMERAL.finditer(text) if _POWER.search(text) else ():
        unit = SPELLINGS.get(match[2] or "", "")
        amount = float(_number(match[1]))
        yield Value(ClaimKind.AMOUNT, match[0], *match.span(), amount, unit=unit, slack=0.5)


def _number(numeral: str) -> int:
    total = group = digit = 0
    place = 1
    """What a last digit counts: 三万五 is 35,000, but 三万零五 is 30,005."""
    for piece in _PIECE.findall(numeral):
        if piece in _MYRIADS:
            lesser = total % _MYRIADS[piece]  # 三万亿 is 三万 of 亿
            total += ((lesser + group + digit) or 1) * _MYRIADS[piece] - lesser
            group, digit, place = 0, 0, _MYRIADS[piece] // 10
        elif piece in _PLACES:
            group += (digit or 1) * _PLACES[piece]
            digit, place = 0, _PLACES[piece] // 10
        else:
            digit = int(piece) if piece.isdecimal() else _DIGITS[piece]
            place = place if digit and not piece.isdecimal() else 1
    return total + group + digit * place
