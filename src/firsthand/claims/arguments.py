"""Finds the claims among a tool call's arguments."""

import math
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct

from firsthand.claims.fields import Field, field_named
from firsthand.claims.identifiers import identifier
from firsthand.claims.units import SPELLINGS
from firsthand.claims.value import Value
from firsthand.claims.values import find_values, name
from firsthand.errors import LimitError
from firsthand.terms import ClaimKind

MAX_NESTING = 64
"""The deepest that a call's arguments may be nested."""

_SMALL = 20
_PHRASE_WORDS = 6
# Standard codes, locales, time zones, and the names that things have by default.
_CONVENTIONAL = re.compile(
    r"[A-Z]{2,3}|[a-z]{2}[-_][A-Z]{2}|[A-Z][a-z]+/[A-Z]\w+"
    r"|(?i:main|master|origin|head|default|primary|current|latest|me|self|user|all|none|null|n/a)"
)
_NAME_LIKE = re.compile(r"[A-Z]\S+(?: [A-Z]\S+)+|[A-Z]{4,}|\S+[./@]\w\S*")
_STREET = re.compile(r"\d+ ([^\W\d]{4,}) .+")
_DIGITS = re.compile(r"#?\d+")


class Argument(Struct, frozen=True, gc=False):
    """One number or string among the arguments."""

    name: str
    text: str
    values: tuple[Value, ...]
    """What it claims. Prose is left to be read sentence by sentence."""
    scope: tuple[int, ...]
    """The objects that hold it, outermost first, each by a number of its own."""
    prose: bool = False


def read_arguments(
    arguments: Mapping[str, Any], schema: Mapping[str, Any], *, creates: bool
) -> list[Argument]:
    """The arguments that assert something. Options and names for new things do not."""
    return list(_read_object(arguments, schema, (0,), creates))


def read_operand(text: str) -> tuple[Value, ...]:
    """What a command's operand claims: that the thing which it names is the right one."""
    if " " in text or "=" in text:
        return tuple(
            v for v in find_values(text) if not isinstance(v.key, float) or v.key >= _SMALL
        )
    return _values_in_phrase("target", text) if len(text.strip("#")) > 1 else ()


def value_of_number(number: float, name: str, unit: str = "") -> Value:
    """A number that stands alone in a field."""
    field = field_named(name)
    text = str(number)
    if field.numbered and isinstance(number, int):
        return identifier(text)
    try:
        amount = abs(float(number))
    except OverflowError:
        amount = math.inf
    return Value(ClaimKind.AMOUNT, text, 0, len(text), amount, unit=field.unit or unit, slack=0.005)


def unit_among(fields: Mapping[str, Any]) -> str:
    """The unit that an object gives for its amounts in a field of its own."""
    given = fields.get("currency") or fields.get("unit") or fields.get("units")
    return SPELLINGS.get(given.lower(), "") if isinstance(given, str) else ""


def _read_object(
    fields: Mapping[str, Any], schema: Mapping[str, Any], scope: tuple[int, ...], creates: bool
) -> Iterator[Argument]:
    if len(scope) > MAX_NESTING:
        raise LimitError(f"a call's arguments are nested more than {MAX_NESTING} deep")
    for key, given in fields.items():
        key = str(key)
        rules = _part(_part(schema, "properties"), key) if schema else schema
        if creates and len(scope) == 1 and field_named(key).new_name:
            continue
        pending = [given]
        while pending:
            item = pending.pop()
            if isinstance(item, str):
                if not _is_declared_option(item, rules):
                    yield from _read_string(key, item, scope)
            elif isinstance(item, list | tuple):
                pending += reversed(item)
            elif isinstance(item, Mapping):
                inner = _part(rules, "items") or rules
                yield from _read_object(item, inner, (*scope, id(item)), creates)
            elif isinstance(item, int | float):
                if _number_matters(item, field_named(key)) and not _is_declared_option(item, rules):
                    value = value_of_number(item, key, _unit(key, fields, rules))
                    yield Argument(key, value.text, (value,), scope)
            elif item is not None:  # a date, a Decimal or a UUID, from a guarded function
                yield from _read_string(key, str(item), scope)


def _part(schema: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    part = schema.get(key)
    return part if isinstance(part, Mapping) else {}


def _is_declared_option(given: object, rules: Mapping[str, Any]) -> bool:
    return bool(rules) and (given == rules.get("default") or given in (rules.get("enum") or ()))


def _unit(key: str, fields: Mapping[str, Any], rules: Mapping[str, Any]) -> str:
    if rules and re.search(r"\bcents\b|(?:minor|smallest)\b.* unit", str(rules.get("description"))):
        return "cent"
    return unit_among(fields) if field_named(key).measure else ""


def _number_matters(number: float, field: Field) -> bool:
    if isinstance(number, bool) or field.option:
        return False
    if field.numbered:
        return True
    return number not in (0, 1) and (field.measure or bool(field.unit) or not 0 < number < _SMALL)


def _read_string(key: str, text: str, scope: tuple[int, ...]) -> Iterator[Argument]:
    field = field_named(key)
    if text.count(" ") >= _PHRASE_WORDS or "\n" in text or field.prose:
        yield Argument(key, text, (), scope, prose=True)
    elif not field.option and (values := _values_in_phrase(key, text.strip())):
        yield Argument(key, text, values, scope)


@lru_cache(maxsize=4096)
def _values_in_phrase(key: str, text: str) -> tuple[Value, ...]:
    field = field_named(key)
    if _DIGITS.fullmatch(text) and not field.measure and (field.reference or len(text) > 4):
        return (identifier(text),)
    values = tuple(v for v in find_values(text) if v.text[-1:].isdigit() or not v.text.isalpha())
    if field.reference and " " not in text and values and values[0].kind is ClaimKind.AMOUNT:
        return (identifier(text),)
    if values:
        street = _STREET.fullmatch(text) if field.reference else None
        return (*values, name(street[1])) if street else values
    if _CONVENTIONAL.fullmatch(text) or not any(map(str.isalpha, text)):
        return ()
    return (name(text),) if field.reference or _NAME_LIKE.fullmatch(text) else ()
