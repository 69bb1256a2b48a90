"""Reads a source into records and sightings."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from firsthand.claims.arguments import unit_among, value_of_number
from firsthand.claims.fields import field_named
from firsthand.claims.sentences import split
from firsthand.claims.units import MONEY
from firsthand.claims.value import Value
from firsthand.claims.values import find_values, name
from firsthand.evidence.sources import Record, Role, Sighting, Source
from firsthand.evidence.tables import read_rows
from firsthand.terms import ClaimKind

_NAME_LENGTH = 60
_PASSAGE_WORDS = 25
_LONGEST_LAYOUT = 20_000
_LONGEST_NOTE = 3000
_SPOKEN = (Role.USER, Role.OPERATOR)
_LETTER_RUNS = re.compile(r"[^\W\d]+")
_DIGIT_RUNS = re.compile(r"\d+")


class Contents:
    """All that one source holds."""

    def __init__(self, source: Source, request: Record | None = None) -> None:
        """Read the source. `request` has the arguments that a look-up was made with."""
        self.source = source
        self.sightings: list[Sighting] = []
        self.lengths: list[int] = []
        """Of its lists, outermost first."""
        self.subjects: list[Record] = []
        """Its outermost records."""
        self.data = _parse(source.text)
        self.passages = False
        """It holds running text, and not only fields."""
        if self.data is None:
            self._read_text(source.text, request)
        else:
            self._read_data(self.data, request)

    def _read_data(self, data: object, request: Record | None) -> None:
        pending: list[tuple[object, str, Record | None, str]] = [(data, "", request, "")]
        while pending:
            item, field, record, unit = pending.pop()
            if isinstance(item, str):
                if (nested := _parse(item)) is None:
                    self._read_string(item, field, record)
                else:
                    pending.append((nested, field, record, unit))
            elif isinstance(item, dict):
                inner = self._open_record(item, field, record, request)
                unit = unit_among(item)
                pending += [(item[key], key, inner, unit) for key in reversed(item)]
            elif isinstance(item, list):
                self.lengths.append(len(item))
                pending += [(each, field, record, unit) for each in reversed(item)]
            elif isinstance(item, int | float) and not isinstance(item, bool):
                value = value_of_number(item, field, unit if field_named(field).measure else "")
                self._note(value, value.text, record, field)

    def _open_record(
        self, item: Mapping[str, Any], field: str, parent: Record | None, request: Record | None
    ) -> Record:
        record = Record(parent)
        if parent is request:
            self.subjects.append(record)
        for value in _values_in_key(field):  # as in {"K-1002": {"amount": 415}}
            self._note(value, field, record, "key")
        for key, child in item.items():
            if not isinstance(child, dict):
                self.sightings += [Sighting(v, self.source, key) for v in _values_in_key(key)]
        return record

    def _read_string(self, text: str, field: str, record: Record | None) -> None:
        values = values_of_field(text)
        if len(text) <= _NAME_LENGTH:
            unit = field_named(field).unit
            for value in values:
                bare = unit and value.kind is ClaimKind.AMOUNT and not value.unit
                self._note(replace(value, unit=unit) if bare else value, text, record, field)
            return
        self.passages = self.passages or text.count(" ") >= _PASSAGE_WORDS
        self.sightings += [Sighting(value, self.source, text) for value in values]

    def _read_text(self, text: str, request: Record | None) -> None:
        self.passages = text.count(" ") >= _PASSAGE_WORDS
        if self.source.role in _SPOKEN or len(text) > _LONGEST_LAYOUT:
            self.sightings += [Sighting(value, self.source, text) for value in find_values(text)]
            if self.source.role is Role.USER:
                _pair_off(self.sightings)
            return
        rows, text = read_rows(text)
        if rows:
            self._read_data(rows, request)
        elif not self.passages and "\n" in text.strip():
            self.lengths.append(len(text.strip().splitlines()))
        if len(text) > _LONGEST_NOTE:  # a page: its sentences are no records
            self.sightings += [Sighting(value, self.source, text) for value in find_values(text)]
            return
        for start, end in split(text):
            self._read_sentence(text[start:end])

    def _read_sentence(self, sentence: str) -> None:
        """A short sentence or line that names one thing is a record of it."""
        values = find_values(sentence)
        columns = [_column(value) for value in values]
        named = any(value.kind is ClaimKind.IDENTIFIER for value in values)
        row = Record() if named and len(set(columns)) == len(values) > 1 else None
        for value, column in zip(values, columns, strict=True):
            self._note(value, sentence, row, column if row else "")

    def _note(self, value: Value, within: str, record: Record | None, field: str) -> None:
        sighting = Sighting(value, self.source, within, record, field)
        self.sightings.append(sighting)
        if record:
            record.fields.setdefault(field, sighting)


def _pair_off(sightings: list[Sighting]) -> None:
    """Make a record of each pair in "$120 to one account and $4,300 to another"."""
    paired = [s for s in sightings if s.value.kind is ClaimKind.IDENTIFIER or s.value.unit in MONEY]
    columns = [_column(each.value) for each in paired]
    if len(paired) < 4 or columns[0] == columns[1] or columns != columns[:2] * (len(paired) // 2):
        return
    for at in range(0, len(paired), 2):
        record = Record()
        for sighting, column in zip(paired[at : at + 2], columns, strict=False):
            sighting.record, sighting.field = record, column
            record.fields[column] = sighting


def request_record(arguments: Mapping[str, Any], source: Source) -> Record:
    """A call's arguments as a record, which says what the records in its result are about."""
    record = Record()
    for field, given in arguments.items():
        if isinstance(given, str | int) and len(text := str(given)) <= _NAME_LENGTH:
            for value in values_of_field(text)[:1]:
                record.fields[field] = Sighting(value, source, text, record, field)
    return record


def values_of_field(text: str) -> tuple[Value, ...]:
    """The values in a string field. A short one with none is a name."""
    return _values_of_short(text) if len(text) <= _NAME_LENGTH else find_values(text)


@lru_cache(maxsize=8192)
def _values_of_short(text: str) -> tuple[Value, ...]:
    values = find_values(text)
    whole = len(values) == 1 and values[0].text == text
    return values if whole or not text or text[0].isdigit() else (*values, name(text))


@lru_cache(maxsize=4096)
def _values_in_key(key: str) -> tuple[Value, ...]:
    return tuple(v for v in find_values(key) if len(_DIGIT_RUNS.sub("", v.text)) < len(v.text) - 1)


def _column(value: Value) -> str:
    """Stands in for a field's name in a table without one: identifiers of one shape are alike."""
    if value.kind is ClaimKind.IDENTIFIER:
        return "identifier " + _DIGIT_RUNS.sub("9", _LETTER_RUNS.sub("a", value.text))
    return f"{value.kind} {value.unit}".strip()


def _parse(text: str) -> object:
    if text[:20].lstrip()[:1] not in ("{", "["):
        return None
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return None
