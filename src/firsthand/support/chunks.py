"""Cuts a source into chunks, which are indexed unread, and tells the documents in it apart."""

import re
from collections.abc import Iterator
from itertools import accumulate, repeat
from typing import Any

import msgspec

from firsthand.text.names import name_words
from firsthand.text.sentences import split

SHORT_VALUE = 80
"""The most characters in a field's value. A longer one is read as prose."""
_SENTENCE = 5
"""The spaces in the shortest value that is read as prose, if it ends in a full stop."""
_SIZE = 700
_SECTION = re.compile(
    r"^[ \t]*+(?:#{1,6} +(?P<heading>.{1,200})"
    r"|[*#\[ ]*+(?P<noun>(?i:passage|source|doc(?:ument)?|context|excerpt|snippet|chunk|result))"
    r"[ _#]*(?P<counted>\d{1,3})[\]*]*(?:[:.)]|(?=\s))"
    r"|\[(?P<bracketed>\d{1,3})\]:?"
    r"|<(?:source|doc\w*|result)\b[^>\n]*?\b(?:id|index)=\W?(?P<tagged>\d{1,3})\b[^>\n]*>)",
    re.MULTILINE,
)
URL = re.compile(r"https?://[^\s<>\"')\]]*[^\s<>\"')\].,;:*]")
_NAME = r"""[ {"']{0,4}([A-Za-z][\w-]{0,40}(?: [A-Za-z]{1,20}){0,2})["']?(?:: |=)"""
_FIRST_PAIR = re.compile(_NAME)
_PAIR = re.compile(rf"(?:^|[\n,;]){_NAME}")
_STATES = ("true", "false", "yes", "no", "null", "none")
_TITLES = frozenset({"title", "name", "subject", "heading", "source", "filename"})
_NUMBERS = frozenset({"id", "index", "number", "position", "rank", "ref"})

Field = tuple[str, str, str]
"""The name of the field that holds it, its own name, and its value."""


class Document(msgspec.Struct, frozen=True, eq=False, gc=False):
    """What an answer can cite: a whole source, or one result or numbered passage in it."""

    key: int
    """The caller's number for its source."""
    number: str = ""
    """The number that its source gives it."""
    place: int = 0
    """Its place in a list of results, from 1."""
    title: str = ""
    url: str = ""


class Chunk(msgspec.Struct, frozen=True, gc=False):
    """A few hundred characters of one document."""

    document: Document
    heading: str
    """The heading above it, or the name of its record."""
    body: str | bytes
    """Prose, or fields that are packed to save memory."""

    @property
    def has_text(self) -> bool:
        """It is more than a title or a link, which tell nothing of what a page says."""
        if isinstance(self.body, bytes):
            return not self.document.place
        return (
            "\n" in self.body
            or self.body.rstrip("\"”'")[-1:] in ".!?"
            or len(self.body) > 3 * SHORT_VALUE
        )

    @property
    def fields(self) -> list[Field]:
        """Its fields; none if it is prose."""
        packed = self.body
        return [] if isinstance(packed, str) else msgspec.msgpack.decode(packed, type=list[Field])


def chunks(text: str, document: Document) -> Iterator[Chunk]:
    """The chunks of prose, of JSON or of `name: value` pairs, in order."""
    if text.lstrip()[:1] in ("{", "["):
        try:
            return _of_record(msgspec.json.decode(text), document)
        except (ValueError, RecursionError):
            pass  # It only began like JSON.
    if (pairs := _pairs(text)) is not None:
        return _of_record(pairs, document)
    return _of_prose(text, document, document.title)


def _pairs(text: str) -> Iterator[dict[str, str]] | None:
    """The fields of a record that is written out as `name: value` or `name=value`, if it is one."""
    if not (first := _FIRST_PAIR.match(text)) or _SECTION.match(text):
        return None
    # Speakers in a transcript and labels in a note are capitalised, and hold no true or false.
    values = _PAIR.split(text[: 4 * _SIZE])[2::2]
    if not (first[1].islower() or any(value.strip().lower() in _STATES for value in values)):
        return None
    _, *parts = _PAIR.split(text)
    named = zip(parts[::2], parts[1::2], strict=True)
    return ({name: value.strip("\"' \r\n{}")} for name, value in named)


def _of_prose(text: str, whole: Document, heading: str) -> Iterator[Chunk]:
    document, start = whole, 0
    # Trying each line's start is several times quicker than letting the pattern find them.
    lines = accumulate((len(line) + 1 for line in text.split("\n")[:-1]), initial=0)
    for section in filter(None, map(_SECTION.match, repeat(text), lines)):
        yield from _cut(text, start, section.start(), document, heading)
        if section["heading"]:
            heading, start = section["heading"], section.start()
        elif not whole.place:  # In a search result, such numbers are the page's own footnotes.
            number = section["counted"] or section["bracketed"] or section["tagged"]
            url = URL.search(text, section.end(), section.end() + 200)
            document = Document(whole.key, number, url=url[0] if url else "")
            heading, start = "", section.end()
        else:
            start = section.start()
    yield from _cut(text, start, len(text), document, heading)


def _cut(text: str, start: int, end: int, document: Document, heading: str) -> Iterator[Chunk]:
    while start < end:
        stop = end
        if end - start > 2 * _SIZE:
            stop = text.find("\n", start + _SIZE // 2, start + 2 * _SIZE)
            if stop < 0:
                *_, (stop, _) = [(0, 0), *split(text, start, start + 2 * _SIZE)]
                stop = stop if stop > start + _SIZE // 2 else start + 2 * _SIZE
        if body := text[start:stop].strip():
            yield Chunk(document, heading, body)
        start = stop


def _of_record(record: object, whole: Document) -> Iterator[Chunk]:
    fields: list[Field] = []
    held, size = (whole, whole.title), 0
    for document, heading, field in _walk(record, whole):
        prose = _is_prose(field[2])
        if fields and (prose or size > _SIZE or (document, heading) != held):
            yield Chunk(*held, msgspec.msgpack.encode(fields))
            fields, size = [], 0
        if prose:
            yield from _of_prose(field[2], document, heading)
        else:
            fields.append(field)
            held, size = (document, heading), size + len(field[1]) + len(field[2]) + 4
    if fields:
        yield Chunk(*held, msgspec.msgpack.encode(fields))


def _is_prose(value: str) -> bool:
    return len(value) > SHORT_VALUE or (value.endswith(".") and value.count(" ") >= _SENTENCE)


def _walk(record: object, whole: Document) -> Iterator[tuple[Document, str, Field]]:
    """Each field, with its document and the name of the nearest record that has one."""
    pending: list[tuple[Document, str, str, str, int, Any]] = [(whole, "", "", "", 0, record)]
    while pending:
        document, heading, owner, name, place, value = pending.pop()
        if value and isinstance(value, dict):
            title = _named(value, _TITLES)
            heading = title or heading
            if place and document is whole:
                document = _result(value, whole, place, title)
            children = reversed(value.items())
            pending += [(document, heading, name, field, 0, child) for field, child in children]
        elif value and isinstance(value, list | Iterator):
            rows = reversed(list(enumerate(value, 1)))
            pending += [(document, heading, owner, name, at, row) for at, row in rows]
        else:
            shown = value if isinstance(value, str) else msgspec.json.encode(value).decode()
            yield document, heading, (owner, name, shown)


def _result(row: dict[str, Any], whole: Document, place: int, title: str) -> Document:
    """The row as a document of its own, if it holds running text or a link."""
    texts = [value for value in row.values() if isinstance(value, str)]
    url = next((text for text in texts if URL.fullmatch(text)), "")
    if not url and not any(map(_is_prose, texts)):
        return whole
    number = _named(row, _NUMBERS)
    return Document(whole.key, number if number.isdecimal() else "", place, title, url)


def _named(record: dict[str, Any], names: frozenset[str]) -> str:
    """The first short value whose field's name ends in one of these words."""
    for name, value in record.items():
        if type(value) in (str, int) and not names.isdisjoint(name_words(name[:40])[-1:]):
            return str(value)[: 2 * SHORT_VALUE]
    return ""
