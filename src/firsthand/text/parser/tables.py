"""Reads rows under a header: CSV, TSV, Markdown, and columns that are lined up with spaces."""

import re
from collections.abc import Sequence

from firsthand.text.parser.outline import Outline

Span = tuple[int, int]

_CELLS = {
    **{
        mark: re.compile(rf' *(?:"((?:[^"]|"")*+)" *|([^{mark}]*+))(?:[{mark}]|$)')
        for mark in "\t|;,"
    },
    "  ": re.compile(r" *(?:(?!)()|(\S++(?: \S++)*+))"),
}
_RULE = re.compile(r"[\s|:+=─┼-]*")
_NO_HEADING = re.compile(r"""^\W*\d|[:=!?{}\[\]<>]|\.$|\S+ \S+ \S+ \S+ \S|^["'].*[^"']$""")
_NUMBER = re.compile(r"\b\d")
"""A heading that holds one is a cell too, since only cells give values."""
_PADDING = " \r*`"


def read(outline: Outline, parent: int, lines: Sequence[str], first: int, base: int) -> int:
    """Add the table whose header is the line `first`, at offset `base`. Return its length."""
    header = lines[first]
    mark = next(filter(header.strip().__contains__, _CELLS), None)
    if mark is None or len(header) > 2000 or _RULE.fullmatch(header):
        return 0
    below = lines[first + 1]
    if not (mark in below or mark == "  " or '"' in below or _RULE.fullmatch(below)):
        return 0  # It has one cell, which most lines of prose with a comma show at once.
    headings = _cells(header, mark)
    names = [header[start:end] for start, end in headings]
    if len(names) < 2 or any(map(_NO_HEADING.search, names)):
        return 0
    if mark in ",;" and header.rstrip().endswith(mark):  # a line of code or of prose
        return 0
    table, length, start = None, 0, base + len(header) + 1
    for number in range(first + 1, len(lines)):
        line = lines[number]
        if not _RULE.fullmatch(line):
            cells = _cells(line, mark)
            if len(cells) != len(names) or (table is None and _is_prose(header, line, mark)):
                break
            if table is None:
                table = outline.open(parent, outline.labels[parent], base)
                for left, right in (span for span in headings if _NUMBER.search(header, *span)):
                    outline.add(table, "", base + left, base + right)
            row = outline.open(table, outline.labels[parent], start, start + len(line) + 1)
            for name, (left, right) in zip(names, cells, strict=True):
                outline.add(row, name, start + left, start + right)
            outline.close(table, start + len(line) + 1)
            length = number - first + 1
        start += len(line) + 1
    return length


def _is_prose(header: str, row: str, mark: str) -> bool:
    return mark == "," and ", " in header and row.rstrip().endswith((".", ",", ":"))


def _cells(line: str, mark: str) -> list[Span]:
    start, end = 0, len(line.rstrip(" \r"))
    if mark == "|" and line.lstrip().startswith("|"):
        start, end = line.index("|") + 1, end - (line[end - 1] == "|")
    spans = []
    for match in _CELLS[mark].finditer(line, start, end):
        if match.start() == end and line[end - 1 : end] != mark:
            break
        left, right = match.span(1 if match[1] is not None else 2)
        text = line[left:right]
        left += len(text) - len(text.lstrip(_PADDING))
        spans.append((left, left + len(text.strip(_PADDING))))
    return spans
