"""Finds the claims among a tool call's arguments."""

import math
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from firsthand.claims.fields import field_named
from firsthand.claims.identifiers import identifier
from firsthand.claims.units import MONEY, SPELLINGS
from firsthand.claims.value import Value
from firsthand.claims.values import find_values, name
from firsthand.errors import LimitError
from firsthand.terms import ClaimKind

MAX_NESTING = 100
"""The deepest that a call's arguments may be nested."""

Schema = Mapping[str, Any]
Scope = tuple[int, ...]

_SMALL = 20
_SEVERAL = 5
_HALF_CENT = 0.005
_UNIX_TIMES = (1e9, 4e9)
_HUGE = 1e300
_PHRASE_WORDS = 6
# Standard codes, locales, time zones, and the names that things have by default.
_CONVENTIONAL = re.compile(
    r"[A-Z]{2,3}|[a-z]{2}[-_][A-Z]{2}|[A-Z][a-z]+/[A-Z]\w+"
    r"|(?i:main|master|origin|head|default|primary|current|latest|me|self|user|all|none|null|n/a)"
)
_ADDRESS = re.compile(r"\S*[^\s./@][.@]\w\S*|/\S+")
_PLAIN_IDENTIFIER = re.compile(r"[A-Za-z].*(?:\d{4}|\d\.\d+\.\d)")
_STREET = re.compile(r"\d+ ([^\W\d]{3,}) .+")
_DIGITS = re.compile(r"#?\d+")


class Argument(Struct, frozen=True, gc=False):
    """One number or string among the arguments."""

    name: str
    text: str
    values: tuple[Value, ...]
    """What it claims. Prose is left to be read sentence by sentence."""
    scope: Scope
    """The objects that hold it, outermost first, each by a number of its own."""
    prose: bool = False


def read_arguments(
    tool: str, arguments: Schema, schema: Schema, *, creates: bool
) -> list[Argument]:
    """The arguments that assert something. Options and names for new things do not."""
    kept = {
        k: v
        for k, v in arguments.items()
        if not field_named(k).names_new_thing(tool, creates=creates)
    }
    reader = _Reader()
    reader.read(kept, "", kept, schema, ())
    return reader.found


def read_operand(text: str) -> tuple[Value, ...]:
    """What a command's operand claims: that the thing which it names is the right one."""
    if " " in text or "=" in text:
        return tuple(
            v for v in find_values(text) if not isinstance(v.key, float) or v.key >= _SMALL
        )
    return _values_in_phrase("target", text) if len(text) > 1 or text.isdigit() else ()


def value_of_number(number: float, name: str, unit: str = "") -> Value:
    """A number that stands alone in a field."""
    field = field_named(name)
    text = str(number) if abs(number) < _HUGE else "an endless number"
    if field.numbered and isinstance(number, int):
        return identifier(text)
    if field.instant and _UNIX_TIMES[0] < number < _UNIX_TIMES[1]:
        day = datetime.fromtimestamp(number, UTC)
        return replace(
            find_values(f"{day:%Y-%m-%d}")[0], text=text, end=len(text), forms=(float(number),)
        )
    amount = abs(float(number)) if abs(number) < _HUGE else math.inf
    unit = field.unit or unit
    # Money is exact to the cent. A measure is as exact as it is written.
    slack = 0.5 * 10.0 ** -len(text.partition(".")[2]) if unit and unit not in MONEY else _HALF_CENT
    return Value(ClaimKind.AMOUNT, text, 0, len(text), amount, unit=unit, slack=slack)


def unit_among(fields: Mapping[str, Any]) -> str:
    """The unit that an object gives for its amounts in a field of its own."""
    given = fields.get("currency") or fields.get("unit")
    return SPELLINGS.get(given.lower(), "") if isinstance(given, str) else ""


class _Reader:
    """Walks the arguments beside their schema."""

    def __init__(self) -> None:
        self.found: list[Argument] = []

    def read(self, given: object, key: str, holder: Schema, rules: Schema, scope: Scope) -> None:
        """Read what the object `holder` has under `key`."""
        if len(scope) > MAX_NESTING:
            raise LimitError(f"a call's arguments are nested more than {MAX_NESTING} deep")
        if isinstance(given, str):
            argument = _read_string(key, given, scope)
        elif isinstance(given, dict):
            inner = (*scope, id(given))
            properties = _part(_part(rules, "items") or rules, "properties") if rules else rules
            for label, child in given.items():
                if scope and not str(label).isidentifier():  # as in {"ACCT-7731": 1250}
                    self.read(str(label), "key", given, {}, inner)
                self.read(child, str(label), given, properties and _part(properties, label), inner)
            return
        elif isinstance(given, list | tuple):
            for child in given:
                nested = isinstance(child, list | tuple)
                self.read(child, key, holder, rules, (*scope, id(child)) if nested else scope)
            return
        elif isinstance(given, int | float):
            argument = _read_number(key, given, _unit(key, holder, rules), scope)
        else:  # a date, a Decimal or a UUID, from a guarded function
            argument = None if given is None else _read_string(key, str(given), scope)
        if argument and not (rules and _is_declared_option(given, rules)):
            self.found.append(argument)


def _part(schema: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    part = schema.get(key)
    return part if isinstance(part, Mapping) else {}


def _is_declared_option(given: object, rules: Mapping[str, Any]) -> bool:
    options = rules.get("enum")
    return given == rules.get("default") or (isinstance(options, list) and given in options)


def _unit(key: str, fields: Mapping[str, Any], rules: Mapping[str, Any]) -> str:
    if rules and re.search(r"\bcents\b|(?:minor|smallest)\b.* unit", str(rules.get("description"))):
        return "cent"
    return unit_among(fields) if field_named(key).measure else ""


def _read_number(key: str, number: float, unit: str, scope: Scope) -> Argument | None:
    field = field_named(key)
    if isinstance(number, bool) or field.option:
        return None
    least = (
        0
        if field.sum
        else 2
        if field.measure or field.unit
        else _SEVERAL
        if field.counts
        else _SMALL
    )
    if 0 <= number < least and not number % 1 and not field.numbered:
        return None
    value = value_of_number(number, key, unit)
    return Argument(key, value.text, (value,), scope)


def _read_string(key: str, text: str, scope: Scope) -> Argument | None:
    field = field_named(key)
    if (field.prose and " " in text) or text.count(" ") >= _PHRASE_WORDS or "\n" in text:
        return Argument(key, text, (), scope, prose=True)
    values = () if field.free else _values_in_phrase(key, text.strip())
    return Argument(key, text, values, scope) if values else None


@lru_cache(maxsize=4096)
def _values_in_phrase(key: str, text: str) -> tuple[Value, ...]:
    field = field_named(key)
    if field.option:
        return tuple(
            each
            for each in find_values(text)
            if each.text == text and _PLAIN_IDENTIFIER.search(text)
        )
    if _DIGITS.fullmatch(text) and not field.measure and (field.reference or len(text) > 4):
        return (identifier(text),)
    values = tuple(v for v in find_values(text) if v.text[-1:].isdigit() or not v.text.isalpha())
    if field.reference and " " not in text and values and values[0].kind is ClaimKind.AMOUNT:
        return (identifier(text),)
    if values:
        street = _STREET.fullmatch(text) if field.reference else None
        values = tuple(_to_the_cent(value, field.unit) for value in values)
        return (*values, name(street[1])) if street else values
    wording = field.words[-1:] in (("ref",), ("reference",)) and " " in text
    if wording or _CONVENTIONAL.fullmatch(text) or not any(map(str.isalpha, text)):
        return (name(text),) if field.numbered and text.lower() == "all" else ()
    return (name(text),) if field.reference or _ADDRESS.fullmatch(text) else ()


def _to_the_cent(value: Value, unit: str) -> Value:
    """An amount in a string is as exact as one given as a number."""
    if value.kind is not ClaimKind.AMOUNT:
        return value
    unit = value.unit or unit
    return replace(
        value, unit=unit, slack=value.slack if unit and unit not in MONEY else _HALF_CENT
    )
