"""Finds the values among a tool call's arguments, and what each is for."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from firsthand.claims.cells import value_of_number
from firsthand.claims.cues import fields as senses
from firsthand.claims.fields import Field, field_named
from firsthand.claims.identifiers import identifier
from firsthand.claims.units import MONEY, unit_named
from firsthand.claims.value import Value
from firsthand.claims.values import find_values, name
from firsthand.errors import LimitError
from firsthand.memo import remembered
from firsthand.terms import ClaimKind
from firsthand.text.normal import normal
from firsthand.text.parser import Document

MAX_NESTING = 100
"""The deepest that a call's arguments may be nested."""

Schema = Mapping[str, Any]
Scope = tuple[int, ...]

_SMALL = 20
_FULL_MARKS = 100
_SEVERAL = 5
_HALF_CENT = 0.005
_PHRASE_WORDS = 6
_LONG = 200
"""A longer token may be found only in part, and all of it must match."""
_CODE = re.compile(r"[A-Z]{2,5}")
# Locales, time zones, and the names that things have by default.
_CONVENTIONAL = re.compile(
    r"[a-z]{2}[-_][A-Z]{2}|[A-Z][a-z]+/[A-Z]\w+"
    r"|(?i:main|master|origin|head|default|primary|current|latest|me|self|user|all|none|null|n/a)"
)
_ADDRESS = re.compile(r"(?=\S++\Z)(?:\S*[^\s./@][.@]\w\S*|/\S+|[#@]\w\S*)")
_PLAIN_IDENTIFIER = re.compile(r"[A-Za-z].*(?:\d{4}|\d\.\d+\.\d)")
_STREET = re.compile(r"\d+ ([^\W\d]{3,}) .+")
_SLUG = re.compile(r"#?[a-z]+(?:[-_][a-z]+)*")
_DIGITS = re.compile(r"#?\d+")
_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d+)?")
_NO_NUMBER = re.compile(r"(?ai)[-+]?(?:nan|inf(?:inity)?)")
_IN_CENTS = re.compile(r"\bcents\b|(?:minor|smallest)\b.* unit")
_DIMENSIONS = re.compile(r"[1-9]\d{0,3} ?[x×] ?\d{1,4}")
_HOURS_AND_MINUTES = re.compile(r"\d\d?(?::\d\d){1,2}")
_TEST_DATA = re.compile(
    r"(?i)(?:[\w.]*[-_.])?test(?:[-_.\d][\w.-]*)?@example\.(?:com|org|net)$|test$"
)
"""It calls itself a test, and can reach nobody."""
_RULE_OF_RECURRENCE = re.compile(r"(?:RRULE:)?FREQ=")


class Use(Enum):
    """What a value is for."""

    FACT = auto()
    """A reference to something, or a quantity, date or time. It needs support."""
    CODE = auto()
    """A short standard code, such as a ticker or an airport."""
    FREQUENCY = auto()
    CHOICE = auto()
    """The agent may pick it, within what the user fixed."""
    NEW_NAME = auto()
    PROSE = auto()


class Argument(Struct, frozen=True, gc=False):
    """One number or string among the arguments."""

    name: str
    text: str
    values: tuple[Value, ...]
    """Prose has none. It is left to be read sentence by sentence."""
    scope: Scope = ()
    """The objects that hold it, outermost first, each by a number of its own."""
    use: Use = Use.FACT
    listed: bool = False
    """It is an item of a list."""


def read_arguments(
    tool: str, arguments: Schema, schema: Schema, *, creates: bool
) -> list[Argument]:
    """Every argument, at any depth."""
    reader = _Reader(tool, creates=creates)
    reader.read(dict(arguments), "", {}, schema, ())
    return reader.found


def read_operand(text: str, command: str = "") -> Argument:
    """A command's operand. It claims that the thing which it names is the right one."""
    flag = re.search(rf"--([\w-]+)[= ]{text}\b", command) if text.isdigit() else None
    if flag and field_named(flag[1]).measure:
        return Argument(flag[1], text, (value_of_number(int(text), flag[1]),))
    if " " in text or "=" in text:
        values = tuple(v for v in find_values(text) if (v.amount or _SMALL) >= _SMALL and v.key)
    else:
        values = _values_in_phrase("target", text) if len(text) > 1 or text.isdigit() else ()
    return Argument("", text, values, use=Use.CHOICE if _TEST_DATA.match(text) else Use.FACT)


class _Reader:
    """Walks the arguments beside their schema."""

    def __init__(self, tool: str, *, creates: bool) -> None:
        self.found: list[Argument] = []
        self._tool = tool
        self._creates = creates

    def read(self, given: object, key: str, holder: Schema, rules: Schema, scope: Scope) -> None:
        """Read what the object `holder` has under `key`."""
        if len(scope) > MAX_NESTING:
            raise LimitError(f"a call's arguments are nested more than {MAX_NESTING} deep")
        if isinstance(given, dict):
            inner = (*scope, id(given))
            properties = _part(_part(rules, "items") or rules, "properties") if rules else rules
            for label, child in given.items():
                if scope and not str(label).isidentifier():  # as in {"ACCT-7731": 1250}
                    self.read(str(label), "key", given, {}, inner)
                field = _field_set_by(str(label), given)
                self.read(child, field, given, properties and _part(properties, label), inner)
        elif isinstance(given, list | tuple):
            first = len(self.found)
            for child in given:
                nested = isinstance(child, list | tuple)
                self.read(child, key, holder, rules, (*scope, id(child)) if nested else scope)
            self.found[first:] = [replace(each, listed=True) for each in self.found[first:]]
        elif isinstance(given, bool):  # it claims nothing, but a policy may rule on it
            self.found.append(Argument(key, str(given).lower(), (), scope, Use.CHOICE))
        elif given is not None:
            self._read_leaf(given, key, holder, rules, scope)

    def _read_leaf(
        self, given: object, key: str, holder: Schema, rules: Schema, scope: Scope
    ) -> None:
        field = field_named(key)
        text = normal(str(given)).strip()
        packed = text.startswith(("[", "{")) and field.head not in senses.PROSE
        if packed and (document := Document(text)).is_data:  # a list or an object inside a string
            for cell in document.root.all_cells():
                self._read_leaf(cell.text.lstrip("[{"), cell.name or key, holder, {}, scope)
            return
        if isinstance(given, int | float):
            values, use = self._number(given, key, _unit(field, holder, rules))
        elif field.measure and _NO_NUMBER.fullmatch(text):
            values, use = self._number(float(text), key, "")
        elif _NUMBER.fullmatch(text) and (field.measure or field.unit or field.has(senses.LENGTHS)):
            number = float(text) if "." in text else int(text)
            values, use = self._number(number, key, _unit(field, holder, rules))
        else:
            values, use = self._string(text, key, top=len(scope) == 1)
        if rules and use is Use.FACT and _is_declared_option(given, rules):
            use = Use.CHOICE
        self.found.append(Argument(key, text, values, scope, use))

    def _number(self, number: float, key: str, unit: str) -> tuple[tuple[Value, ...], Use]:
        field = field_named(key)
        value = value_of_number(number, key, unit)
        # `terminate_replica(replica=7)`: the argument is named for what the tool acts on.
        singular = not (field.measure or field.unit or field.counts or field.head.endswith("s"))
        # In `set_grade(grade=7)` it is what the tool sets.
        tool = field_named(self._tool)
        sets = self._creates or tool.has(senses.CHANGING) or not number
        acted_on = field.reference or (field.head == tool.head and not sets)
        if singular and acted_on and isinstance(number, int) and not field.option:
            return (identifier(str(number)),), Use.FACT
        least = 2 if field.measure or field.unit else _SEVERAL if field.counts else _SMALL
        if field.head in ("amount", "price") or field.numbered:
            least = 0
        small = 0 <= number < least and not number % 1
        small |= number == _FULL_MARKS and least == _SMALL
        return (value,), Use.CHOICE if field.option or small else Use.FACT

    def _string(self, text: str, key: str, *, top: bool) -> tuple[tuple[Value, ...], Use]:
        field = field_named(key)
        if field.head in senses.FREQUENCIES or _RULE_OF_RECURRENCE.match(text):
            return (name(text),), Use.FREQUENCY
        worded = field.head in senses.PROSE and " " in text
        if top and not text.isdigit() and field.names_new_thing(self._tool, creates=self._creates):
            return (name(text),), Use.NEW_NAME
        # In `create_channel(channel="launch-plans")`, the argument is named for what is made.
        own = field_named(self._tool).words == ("create", *field.words)
        if top and own and _SLUG.fullmatch(text):
            return (name(text),), Use.NEW_NAME
        if worded or text.count(" ") >= _PHRASE_WORDS or "\n" in text:
            if field.head in ("id", "email") and len(field.words) > 1 and not find_values(text):
                return (name(text),), Use.FACT  # a description stands where the thing should
            return (), Use.PROSE
        if _CODE.fullmatch(text) and (field.reference or field.head in senses.CODES):
            return (name(text),), Use.CODE
        chosen = field.free or _TEST_DATA.match(text) or _DIMENSIONS.fullmatch(text)
        length = field.has(senses.LENGTHS) and _HOURS_AND_MINUTES.fullmatch(text)
        values = () if chosen or length else _values_in_phrase(key, text)
        return (values, Use.FACT) if values else ((name(text),), Use.CHOICE)


def _field_set_by(label: str, holder: Schema) -> str:
    """`update(field="owner", new_value=...)` sets an owner."""
    named = holder.get("field") if field_named(label).head == "value" else None
    return f"new_{named}" if isinstance(named, str) and named.isidentifier() else label


def _part(schema: Schema, key: str) -> Schema:
    part = schema.get(key)
    return part if isinstance(part, Mapping) else {}


def _is_declared_option(given: object, rules: Schema) -> bool:
    options = rules.get("enum")
    return given == rules.get("default") or (isinstance(options, list) and given in options)


def _unit(field: Field, holder: Schema, rules: Schema) -> str:
    """The unit that the schema gives for an amount, or the object in a field of its own."""
    if rules and _IN_CENTS.search(str(rules.get("description"))):
        return "cent"
    priced = field.measure and not field.share
    given = holder.get("currency") or holder.get("unit") if priced else None
    return unit_named(given) if isinstance(given, str) else ""


@remembered(4096)
def _values_in_phrase(key: str, text: str) -> tuple[Value, ...]:
    field = field_named(key)
    if field.option and not (field.reference and not field.free and text[:1].isalpha()):
        return tuple(
            v for v in find_values(text) if v.text == text and _PLAIN_IDENTIFIER.search(text)
        )
    if _DIGITS.fullmatch(text) and not field.measure and (field.reference or len(text) > 4):
        return (identifier(text),)
    values = tuple(v for v in find_values(text) if v.text[-1:].isdigit() or not v.text.isalpha())
    if field.reference and " " not in text and values:
        partial = sum(len(value.text) for value in values) < len(text.lstrip("#"))
        if values[0].kind is ClaimKind.AMOUNT or (partial and ("/" in text or len(text) > _LONG)):
            return (identifier(text),)
    if values:
        street = _STREET.fullmatch(text) if field.reference else None
        values = tuple(_to_the_cent(value, field.unit) for value in values)
        return (*values, name(street[1])) if street else values
    wording = field.head in ("ref", "reference") and " " in text
    if wording or _CONVENTIONAL.fullmatch(text) or not any(map(str.isalpha, text)):
        return (name(text),) if field.numbered and text.lower() == "all" else ()
    return (name(text),) if field.reference or _ADDRESS.fullmatch(text) else ()


def _to_the_cent(value: Value, unit: str) -> Value:
    """An amount in a string is as exact as one given as a number."""
    if value.kind is not ClaimKind.AMOUNT:
        return value
    unit = value.unit or unit
    slack = value.slack if unit and unit not in MONEY else _HALF_CENT
    return replace(value, unit=unit, slack=slack)
