"""Reads a source into records and sightings."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec

from firsthand.claims.arguments import unit_among, value_of_number
from firsthand.claims.fields import field_named
from firsthand.claims.value import Value
from firsthand.claims.values import find_values, name
from firsthand.evidence.sources import Record, Sighting, Source
from firsthand.terms import ClaimKind

_NAME_LENGTH = 60
_PASSAGE_WORDS = 25
_ROW_LENGTH = 240
_LABEL = re.compile(r"[\s*-]*([A-Za-z][A-Za-z _-]{0,30}?)\**\s*[:=]\s*$")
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
                self._read_string(item, field, record)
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
            for value in values:
                self._note(value, text, record, field)
            return
        self.passages = self.passages or text.count(" ") >= _PASSAGE_WORDS
        self.sightings += [Sighting(value, self.source, text) for value in values]

    def _read_text(self, text: str, request: Record | None) -> None:
        """Labelled lines make one record; a short line with an identifier is a row of its own."""
        self.passages = text.count(" ") >= _PASSAGE_WORDS
        form = Record(request)
        self.subjects.append(form)
        lines: dict[int, list[Value]] = {}
        start, end = 0, -1
        for value in find_values(text):
            if value.start > end:
                start = text.rfind("\n", max(end, 0), value.start) + 1
                end = text.find("\n", value.start) % (len(text) + 1)
            lines.setdefault(start, []).append(value)
        for start, values in lines.items():
            if values[-1].end - start > _ROW_LENGTH:
                self.sightings += [Sighting(value, self.source, text) for value in values]
            else:
                self._read_line(text, start, values, form)

    def _read_line(self, text: str, start: int, values: list[Value], form: Record) -> None:
        label = _LABEL.match(text, start, values[0].start) if len(values) == 1 else None
        if label and (field := label[1].lower().replace(" ", "_")) not in form.fields:
            self._note(values[0], text, form, field)
        elif len(values) > 1 and any(value.kind is ClaimKind.IDENTIFIER for value in values):
            row = Record()
            for value in values:
                self._note(value, text, row, _column(value))
        else:
            self.sightings += [Sighting(value, self.source, text) for value in values]

    def _note(self, value: Value, within: str, record: Record | None, field: str) -> None:
        sighting = Sighting(value, self.source, within, record, field)
        self.sightings.append(sighting)
        if record:
            record.fields.setdefault(field, sighting)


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
    return _DIGIT_RUNS.sub("9", value.text) if value.kind is ClaimKind.IDENTIFIER else value.kind


def _parse(text: str) -> object:
    if text.lstrip()[:1] not in ("{", "["):
        return None
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return None
