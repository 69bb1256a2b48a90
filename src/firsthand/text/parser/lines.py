"""Reads text line by line: headings, lists, YAML and other labelled lines, and sentences."""

import re
import sys
from typing import NamedTuple

from firsthand.text.parser import brackets, tables, tags
from firsthand.text.parser.outline import Outline
from firsthand.text.sentences import split

_LINE = re.compile(
    r"(?P<indent>[ \t]*+)(?:(?P<heading>#{1,6}) |(?P<bullet>(?:[-*•+]|\d{1,4}[.)]) +))?"
    r"(?:[*`\"]{0,2}(?P<label>[^\W\d][\w/-]{0,40}+(?: [\w/()-]{1,20}+){0,3})[*`\"]{0,2}"
    r"(?::[*]{0,2}(?:[ \t]+|\r?$)| ?= ?))?"
)
_PAIR = re.compile(
    r"""(?:^|(?<=[\s,;|]))([^\W\d][\w.-]{0,40})(?:=|: )"""
    r"""(?:"([^"]*)"|((?:[^\s,;|]|,(?=\d)| (?![\w.-]+[=:]))+))"""
)
_JOINT = re.compile(r"[,;]? (?:and|while|whereas) |[,;] ")
_TWO_NUMBERS = re.compile(r"\d\S* [^\d]*[a-z]{2} [^\d]*\d")
_LONGEST_FIELD = 160
_DEEPEST = 60


class _Block(NamedTuple):
    """A record that later lines may belong to."""

    depth: float
    """Lines that are deeper belong to it. Headings are shallower than any line."""
    record: int
    labels: set[str]


def read(outline: Outline, parent: int, text: str, base: int) -> None:
    """Add the records of a text that stands at offset `base` of the outline's."""
    _Reader(outline, parent, text, base).read()


class _Reader:
    def __init__(self, outline: Outline, parent: int, text: str, base: int) -> None:
        self._outline = outline
        self._text = text
        self._base = base
        self._open = [_Block(-100, parent, set())]

    def read(self) -> None:
        lines, at, done = self._text.split("\n"), 0, 0
        for number, line in enumerate(lines):
            if at >= done and line and not line.isspace():
                done = self._read_line(lines, number, at)
            elif at >= done and self._open[-1].labels:  # a blank line ends a block of fields
                self._close(self._open[-1].depth, at)
            if at < done < at + len(line.rstrip(" ,\r")):  # what follows data on its last line
                self._read_sentences(done, at + len(line), self._open[-1].record)
            at += len(line) + 1
        self._close(-99, len(self._text))

    def _read_line(self, lines: list[str], number: int, at: int) -> int:
        """Read the line at offset `at`, and return the offset up to which all has been read."""
        line, outline = lines[number], self._outline
        parts = _LINE.match(line)
        assert parts is not None  # every part is optional
        depth = len(parts["indent"]) + (0.5 if parts["bullet"] else 0)
        body = parts.end("bullet") if parts["bullet"] else parts.end("indent")
        end = at + len(line.rstrip())
        if parts["heading"]:
            record = self._begin(len(parts["heading"]) - 10, "", at)
            outline.add(record, "", self._base + at + parts.end("heading") + 1, self._base + end)
        elif data := brackets.OPENING.match(self._text, at + parts.end()):
            self._close(depth, at)
            holder = self._open[-1].record
            return brackets.read(outline, holder, self._text, data.start(), self._base, read)
        elif line.startswith("<", body) and (done := self._read_tags(at + body, depth)):
            return done
        elif not parts["bullet"] and (rows := self._read_table(lines, number, at, depth)):
            return at + sum(len(each) + 1 for each in lines[number : number + rows])
        elif len(pairs := _pairs(line, body)) > 1:
            record = self._begin(depth, "", at)
            for pair in pairs:
                start, stop = (
                    self._base + at + offset for offset in pair.span(pair.lastindex or 0)
                )
                outline.add(record, sys.intern(pair[1]), start, stop)
        elif parts["label"] and end - at - parts.end() <= _LONGEST_FIELD:
            self._read_field(parts, depth, at, end)
        else:
            self._read_sentences(at + body, end, self._begin(depth, "", at))
        return at + len(line)

    def _read_tags(self, at: int, depth: float) -> int:
        self._close(depth, at)
        place = self._outline, self._open[-1].record, self._text, at, self._base
        if tags.OPENING.match(self._text, at):
            return tags.read(*place, read)
        return tags.read_table(*place)

    def _read_table(self, lines: list[str], number: int, at: int, depth: float) -> int:
        if number + 1 == len(lines):
            return 0
        self._close(depth, at)
        return tables.read(self._outline, self._open[-1].record, lines, number, self._base + at)

    def _read_field(self, parts: re.Match[str], depth: float, at: int, end: int) -> None:
        label, start = sys.intern(parts["label"]), at + parts.end()
        deeper = self._open[-1].depth > depth
        self._close(depth, at)
        block = self._open[-1]
        # In a list, the first field of each item has the bullet, and the rest stand under it.
        if not block.labels or label in block.labels or (parts["bullet"] and deeper):
            if block.labels and (label in block.labels or block.depth > depth - 0.5):
                self._close(block.depth, at)
            self._begin(depth - 0.25, "", at)
            block = self._open[-1]
        block.labels.add(label)
        if start < end:
            self._outline.add(block.record, label, self._base + start, self._base + end)
        else:
            self._begin(depth, label, at)

    def _read_sentences(self, start: int, end: int, record: int) -> None:
        """One sentence is the record's own cell. Each of several is a record."""
        outline, base = self._outline, self._base
        spans = [each for span in split(self._text, start, end) for each in self._clauses(*span)]
        several = len(spans) > 1
        for left, right in spans:
            owner = outline.open(record, "", base + left, base + right) if several else record
            outline.add(owner, "", base + left, base + right)

    def _clauses(self, start: int, end: int) -> list[tuple[int, int]]:
        """A sentence, or its clauses if they are like rows: "$120 to A-17 and $430 to B-52"."""
        first = _JOINT.search(self._text, start, end)
        if not (first and _TWO_NUMBERS.search(self._text, start, first.start())):
            return [(start, end)]
        joints = [joint.span() for joint in _JOINT.finditer(self._text, start, end)]
        edges = [start, *(edge for joint in joints for edge in joint), end]
        clauses = list(zip(edges[::2], edges[1::2], strict=True))
        rows = all(_TWO_NUMBERS.search(self._text, *clause) for clause in clauses)
        return clauses if rows else [(start, end)]

    def _begin(self, depth: float, label: str, at: int) -> int:
        self._close(depth, at)
        if len(self._open) > _DEEPEST:
            self._close(self._open[-1].depth, at)
        record = self._outline.open(self._open[-1].record, label, self._base + at)
        self._open.append(_Block(depth, record, set()))
        return record

    def _close(self, depth: float, at: int) -> None:
        while self._open[-1].depth >= depth:
            self._outline.close(self._open.pop().record, self._base + at)


def _pairs(line: str, start: int) -> list[re.Match[str]]:
    """The fields of a line such as `id=7 state=open`, if it holds little else."""
    if line.count("=") + line.count(": ") < 2 or (
        len(line) > 2000 and not _PAIR.match(line, start)
    ):
        return []
    pairs = list(_PAIR.finditer(line, start))
    rest = _PAIR.sub("", line[start:])
    return [] if any(map(str.isalnum, rest)) else pairs
