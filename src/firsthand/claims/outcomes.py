"""Reads from a tool's result whether the call worked."""

from itertools import islice

from firsthand.claims.cues import results
from firsthand.text.names import name_words
from firsthand.text.parser import Cell, Document, Record

_OPENING = 600
_BRIEF = 240
_SHALLOW = 2


def has_failed(text: str, *, looking: bool) -> bool:
    """Whether the result says that the call failed or, if it was `looking`, found nothing.

    What a look-up finds may well tell of failure, as a log or a declined payment does. So there
    only the opening of the result counts, and a record's status does not.
    """
    opening = text[:_OPENING]
    lower = opening.lower()
    if looking and len(text) < _OPENING and results.EMPTY.match(lower):
        return True
    if code := results.EXIT_CODE.search(lower) or results.EXIT_CODE.search(text[-80:].lower()):
        return code[1] != "0"
    if not looking and len(text) >= _BRIEF and _fails_later(text):
        return True
    if not (results.TROUBLE.search(lower) or "false" in lower or "[]" in lower):
        return False
    document = Document(opening)
    if not document.is_data:
        return _tells_of_failure(lower, brief=len(text) < _BRIEF and not looking)
    cells = [cell for cell in document.root.all_cells() if len(cell.record.path) <= _SHALLOW]
    listed = opening.lstrip().startswith("[") and len(cells) > 2 * _SHALLOW
    if looking and (listed or results.NO_ROWS.search(lower)):
        return not listed
    return any(
        _is_failure(cell, first=cell is cells[0], looking=looking, size=len(text)) for cell in cells
    )


def went_well(row: Record) -> bool:
    """Whether it is one of a list, with no sign of trouble in it, over it or in its heading."""
    fellows = islice(row.parent.children(), 2) if row.parent else ()
    cells = row.cells()
    if sum(each.label == row.label for each in fellows) < 2 or any(
        cell.text.lower() == "false" for cell in cells
    ):
        return False
    said = [
        f"{each.name} {each.text}" for each in cells if each.text.lower() not in results.NOTHING
    ]
    above = (cell for record in row.upwards() for cell in record.cells())
    return not (
        any(results.TROUBLE.search(" ".join(name_words(each))) for each in (*row.path, *said))
        or any(_is_failure(cell, first=False, looking=False, size=_BRIEF) for cell in above)
    )


def _fails_later(text: str) -> bool:
    """A change may give a long account, with its outcome in a last line or in one of its fields."""
    if results.LAST_WORD.match(text[-_OPENING:].rstrip().rpartition("\n")[2].lower()):
        return True
    if not text.lstrip().startswith("{"):
        heading = Document(text[:_OPENING].partition("\n\n")[0])
        named = any(map(heading.text.lower().__contains__, results.STATUSES))
        cells = heading.root.all_cells() if named else ()
        stated = (e.text.lower() for e in cells if e.name.lower() in results.STATUSES)
        return any(_tells_of_failure(each, brief=True) for each in stated)
    if len(text) <= _OPENING:
        return False
    return any(
        _is_failure(cell, first=False, looking=False, size=len(text))
        for whole in islice(Document(text).root.children(), 1)
        for record in (whole, *(e for e in whole.children() if e.label in results.ERROR_FIELDS))
        for cell in record.cells()
    )


def _is_failure(cell: Cell, *, first: bool, looking: bool, size: int) -> bool:
    text, path = cell.text.lower(), cell.record.path
    words = set(name_words(cell.name or cell.record.label))
    if text in results.NOTHING:
        return text == "false" and not results.VERDICTS.isdisjoint(words) and not (looking and path)
    if any(name.lower() in results.ERROR_FIELDS for name in (cell.name, *path[-1:])):
        return not (looking and path and path[-1].lower() not in results.ERROR_FIELDS)
    if not results.STATUSES.isdisjoint(words):
        return not path and bool(
            results.BAD_CODE.fullmatch(text) or (not looking and results.TROUBLE.search(text))
        )
    # The message that a wrapper holds, as in {"type": "text", "text": "Error: ..."}.
    opens = first or cell.start - cell.record.outline.text.rfind(":", 0, cell.start) < 4
    told = opens and (first or not results.MESSAGES.isdisjoint(words))
    return told and _tells_of_failure(text, brief=size < _BRIEF and not looking)


def _tells_of_failure(lower: str, *, brief: bool) -> bool:
    if results.FAILURE.match(lower):
        return True
    trouble = results.TROUBLE.search(lower) if brief else None
    return bool(trouble and not results.ALL_WELL.search(lower, 0, trouble.end()))
