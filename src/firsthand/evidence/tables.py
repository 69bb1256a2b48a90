"""Finds the records in a result that is laid out as a table or as labelled lines."""

import csv
import re

Rows = list[dict[str, str]]

_LABELLED = re.compile(r"[\s*-]{0,8}([A-Za-z][\w /-]{0,30}?)\**[ \t]?(?::[ \t*]|=)\s*(.*)")
_PAIR = re.compile(r"\b(\w{1,40})=([^\s,;=]+)")
_RULE = re.compile(r"[\s|:+=-]+")
_GAP = re.compile(r" {2,}")
_DELIMITERS = "\t|;,"
_LONGEST_HEADING = 40
_CAPTION_LINES = 2


def read_rows(text: str) -> tuple[Rows, str]:
    """The records, and whatever text is not part of one."""
    lines = [line for line in text.splitlines() if line and not _RULE.fullmatch(line)]
    for skipped in range(min(_CAPTION_LINES + 1, len(lines) - 1)):
        if table := _table(lines[skipped:]):
            return table[0], "\n".join(lines[:skipped] + table[1])
    paired = [dict(_PAIR.findall(line)) for line in lines if line.count("=") > 1]
    if len(paired) == len(lines) > 0 and not (rest := _PAIR.sub("", text).strip(" ,;\n")):
        return paired, rest
    labelled = [_LABELLED.fullmatch(line) for line in lines]
    if 2 * sum(map(bool, labelled)) <= len(lines):
        return [], text
    rows: Rows = [{}]
    for match in filter(None, labelled):
        label = match[1].strip().lower().replace(" ", "_")
        if label in rows[-1]:
            rows.append({})
        rows[-1][label] = match[2]
    return rows, "\n".join(line for line, match in zip(lines, labelled, strict=True) if not match)


def _table(lines: list[str]) -> tuple[Rows, list[str]] | None:
    """Rows under a header, and the lines that do not fit it."""
    delimiter = next((each for each in _DELIMITERS if each in lines[0]), "")
    header = _cells(lines[0], delimiter)
    if len(header) < 2 or not all(map(_is_heading, header)):
        return None
    cells = [_cells(line, delimiter) for line in lines[1:]]
    fitting = [dict(zip(header, row, strict=True)) for row in cells if len(row) == len(header)]
    rest = [line for line, row in zip(lines[1:], cells, strict=True) if len(row) != len(header)]
    return (fitting, rest) if len(fitting) > len(rest) else None


def _cells(line: str, delimiter: str) -> list[str]:
    if not delimiter:
        return _GAP.split(line.strip())
    try:
        cells = next(csv.reader([line.strip().strip("|")], delimiter=delimiter), [])
    except csv.Error:
        return []
    return [cell.strip() for cell in cells]


def _is_heading(cell: str) -> bool:
    return (
        len(cell) <= _LONGEST_HEADING and cell.count(" ") < 3 and not re.search(r"[\d:.!?]", cell)
    )
