"""Reads a chunk as passages: the sentences of prose, or the fields of a record."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

import msgspec

from firsthand.memo import remembered
from firsthand.support import codes, scope
from firsthand.support.chunks import SHORT_VALUE, Chunk, Document
from firsthand.text.lexicon import lexicon
from firsthand.text.sentences import split
from firsthand.text.tokens import spaced

LONGEST = 120
"""Tokens in a passage. Longer stretches, such as tables with no full stop, are cut."""
_TURN = re.compile(r"[A-Z][\w.]{1,20}(?: [A-Z]\w{0,20})?: ")
_QUESTION = re.compile(r"(?i:how|what|why|when|where|who|which|is|are|do|does|can) [^.!:]*")
_STATES = {
    **dict.fromkeys(("true", "yes"), codes.TRUE),
    **dict.fromkeys(("false", "no"), codes.FALSE),
    **dict.fromkeys(("null", "none", "unknown", "n/a", "", "[]", "{}"), codes.NULL),
}


class Passage(msgspec.Struct, frozen=True, eq=False, gc=False):
    """The smallest part of a source that can be shown as evidence."""

    text: str
    codes: list[int]
    terms: set[int]
    marks: int
    """Every mark that any of its tokens bears."""
    document: Document
    heading: str
    """The heading above it, or the name of its record."""
    before: "Passage | None" = None
    """The sentence before it in its chunk."""
    field: str = ""
    """The name of the record's field that it is, after that of the field that holds it."""
    value: str = ""
    """What that field holds."""

    @property
    def states(self) -> bool:
        """It is a statement: no field, heading, question or item of a list of conditions."""
        listed = self.text[0] in "#-*" and self.text[-1] != "."
        return not (self.field or listed or self.codes[-1] & codes.ASKED)


def passages(chunk: Chunk) -> list[Passage]:
    """The chunk's passages that say anything, in order."""
    found = _sentences(chunk.body, chunk) if isinstance(chunk.body, str) else _fields(chunk)
    return [passage for passage in found if passage.terms]


def terms_of(chunk: Chunk) -> Collection[int]:
    """The terms of the chunk and of its heading, each once, without reading it."""
    if isinstance(chunk.body, str):
        return _terms_of_prose(chunk.heading, chunk.body)
    owners, names, values = zip(*chunk.fields, strict=True)
    labels = [code for name in {*owners, *names} for code in _label(name, 0)]
    return codes.terms(labels) | codes.terms_in(" ".join((chunk.heading, *values)))


@remembered(512)
def heading_terms(heading: str) -> set[int]:
    """The terms of a heading."""
    return codes.terms_in(heading)


def stretches(text: str, start: int, end: int) -> Iterator[tuple[int, int, list[int]]]:
    """The span with its codes, in several parts if it has more than LONGEST tokens."""
    encoded = codes.encode(text[start:end])
    if len(encoded) <= LONGEST:
        yield start, end, scope.marked(encoded)
        return
    cuts = [token.start() + start for token in codes.TOKEN.finditer(text[start:end])][::LONGEST]
    for part, (left, right) in enumerate(pairwise([*cuts, end])):
        yield left, right, scope.marked(encoded[part * LONGEST : (part + 1) * LONGEST])


def _sentences(text: str, chunk: Chunk) -> Iterator[Passage]:
    passage = None
    for sentence in _sentences_of(text):
        yield (passage := Passage(*sentence, chunk.document, chunk.heading, passage))


def _read_sentences(text: str) -> Iterator[tuple[str, list[int], set[int], int]]:
    """Each one's text, codes, terms and marks."""
    speaker: list[int] = []
    last = 0
    typed_query = _QUESTION.fullmatch(text)
    for span in split(text):
        if speaker and "\n" in text[last : span[0]]:
            speaker = []
        for start, last, encoded in stretches(text, *span):
            asked = typed_query or text[last - 1] == "?"
            own = speaker + ([code | codes.ASKED for code in encoded] if asked else encoded)
            yield text[start:last], own, codes.terms(own), codes.marks(own)
        # In a transcript, the "I" of a turn's every sentence is the name at the head of its line.
        if not speaker and (turn := _TURN.match(text, span[0])):
            speaker = codes.encode(turn[0])


def _fields(chunk: Chunk) -> Iterator[Passage]:
    for owner, name, value in chunk.fields:
        state = _STATES.get(value.lower(), 0)
        encoded = [*_label(owner, codes.OWNER | state), *_label(name, codes.FIELD | state)]
        encoded += [] if state else scope.marked(codes.encode(value))
        field = f"{owner}.{name}".strip(".")
        text = f"{field}: {value}" if field else value
        terms, marks = codes.terms(encoded), codes.marks(encoded)
        yield Passage(
            text, encoded, terms, marks, chunk.document, chunk.heading, None, field, value
        )


@remembered(4096)
def _label(name: str, marks: int) -> tuple[int, ...]:
    """A field's name as words, and as the compounds that prose may use: "takeout" for `takeOut`."""
    parts = spaced(name[:SHORT_VALUE]).split()
    compounds = [a + b for a, b in pairwise(parts) if len(parts) == 2 or lexicon().row(a + b)]
    joined = (codes.code_of(word) | codes.COMPOUND for word in compounds)
    return tuple(code | marks for code in (*map(codes.code_of, parts), *joined))


# A policy, a manual or a page comes back in run after run.


@remembered(8192)
def _terms_of_prose(heading: str, body: str) -> tuple[int, ...]:
    return tuple(codes.terms_in(f"{heading} {body}"))


@remembered(2048)
def _sentences_of(text: str) -> list[tuple[str, list[int], set[int], int]]:
    return list(_read_sentences(text))
