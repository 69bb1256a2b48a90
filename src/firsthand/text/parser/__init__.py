"""The one parser: any source, in any layout, as a tree of records.

What fits no layout is sentences, so parsing never fails.
"""

from copy import copy
from functools import cached_property

from firsthand.memo import remembered
from firsthand.text.language import language_of
from firsthand.text.normal import normal, unescaped, with_letters_restored
from firsthand.text.parser import brackets, lines
from firsthand.text.parser.brackets import KEY
from firsthand.text.parser.outline import ROOT, Cell, Outline, Record

__all__ = ["KEY", "Cell", "Document", "Record"]

_NESTED_STRINGS = 3


class Document:
    """A text whose records are parsed when first asked for."""

    def __init__(self, given: str) -> None:
        self.given = given
        self.is_data = bool(brackets.OPENING.match(given[:200].lstrip()))
        """It is JSON or the like, and not lines of text."""
        self.spelled = text = normal(with_letters_restored(given) if self.is_data else given)
        """With its letters in the place of their escapes, and still valid as data."""
        for _ in range(_NESTED_STRINGS if self.is_data else 0):
            nested, text = '\\"' in text, unescaped(text)
            if not nested:
                break
        self.text = text
        """The text in its normal form, and without escapes. All offsets refer to it."""
        self.aligned = len(text) == len(given)
        """Those offsets hold in the text as it was given, too."""

    @cached_property
    def language(self) -> str:
        """The language, if it is plainly not English. Else each cell speaks for itself."""
        language = language_of(self.text)
        return "" if language == "en" else language

    @cached_property
    def root(self) -> Record:
        """The record that holds all others."""
        # Records of two documents are never equal, even if their texts are.
        return Record(copy(_parse(self.text, self.spelled)), ROOT)

    def cell_at(self, offset: int) -> Cell | None:
        """The cell that holds an offset."""
        return self.root.outline.cell_at(offset)


@remembered(32768)
def _parse(text: str, escaped: str) -> Outline:
    outline = Outline(text)
    lines.read(outline, ROOT, escaped, 0)
    return outline
