"""The values in one field, read in the light of the field's name."""

import math
import re
from datetime import UTC, datetime

from msgspec.structs import replace

from firsthand.claims.cues import fields as senses
from firsthand.claims.fields import field_named
from firsthand.claims.identifiers import identifier
from firsthand.claims.units import MONEY
from firsthand.claims.value import Value
from firsthand.claims.values import find_values
from firsthand.memo import remembered
from firsthand.terms import ClaimKind

_HALF_CENT = 0.005
_UNIX_TIMES = (1e9, 4e9)
_EXACT = 10**15
"""Every whole number below this is exact as a float."""
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,30})(\.\d+)?")


@remembered(16384)
def values_in(name: str, text: str, language: str = "") -> tuple[Value, ...]:
    """The values in a cell's text. Their offsets are in that text."""
    if name and (number := _PLAIN_NUMBER.fullmatch(text)):
        value = value_of_number(float(text) if number[1] else int(text), name)
        return (replace(value, text=text, end=len(text)),)
    unit = field_named(name).unit
    values = find_values(text, language)
    if unit and len(values) == 1 and values[0].kind is ClaimKind.AMOUNT and not values[0].unit:
        return (replace(values[0], unit=unit),)
    return values


def value_of_number(number: float, name: str, unit: str = "") -> Value:
    """A number that stands alone in a field."""
    field = field_named(name)
    if isinstance(number, int) and (field.numbered or _EXACT <= abs(number) < _EXACT**4):
        return identifier(str(number))
    if not abs(number) < _EXACT**4:
        return Value(ClaimKind.AMOUNT, "an endless number", 0, 1, math.inf)
    text = str(number)
    if field.head in senses.INSTANTS and _UNIX_TIMES[0] < number < _UNIX_TIMES[1]:
        day = find_values(f"{datetime.fromtimestamp(number, UTC):%Y-%m-%d}")[0]
        return replace(day, text=text, end=len(text), forms=(float(number),))
    unit = field.unit or unit
    # Money is exact to the cent. A measure is as exact as it is written.
    slack = 0.5 * 10.0 ** -len(text.partition(".")[2]) if unit and unit not in MONEY else _HALF_CENT
    size = abs(float(number))
    return Value(
        ClaimKind.AMOUNT, text, 0, len(text), size, unit=unit, slack=slack, negative=number < 0
    )
