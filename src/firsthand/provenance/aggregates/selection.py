"""Which rows of a table a phrase picks. Every word is accounted for, or is known not to be."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from firsthand.claims.cues import aggregates as cues
from firsthand.claims.values import words_of
from firsthand.provenance.aggregates.tables import (
    ANY_RECORD,
    Row,
    Table,
    name_stems,
    own_name,
    stems_of,
)
from firsthand.provenance.dialogue import gist
from firsthand.provenance.state import RunState
from firsthand.text.english import FUNCTION_WORDS
from firsthand.text.tokens import stem

_SPELLINGS = (
    (re.compile(r"\b(?:out of stock|sold out|unavailable)\b"), "not available"),
    (re.compile(r"\bin[ -]stock\b"), "available"),
    (re.compile(r"n['’]t\b|\bno longer\b|\bnon-"), " not "),
    (re.compile(r"[$€£¥₹]\d[\d.,]*|\d+[.,]\d[\d.,]*"), "figure"),
    (re.compile(r"['’](?:s|d|ll|re|ve|m)\b"), ""),
)
_FILLING = frozenset({word for word in FUNCTION_WORDS if len(word) > 1} | {"a", "i"} | cues.IDLE)
_LEAD_UP = 600
_AUXILIARIES = ("is", "has", "was", "in")


@dataclass
class Selection:
    """The rows that fit a phrase."""

    table: Table
    rows: list[Row]
    conditions: dict[str, str] = field(default_factory=dict)
    """What the phrase asks of each column."""
    unread: list[str] = field(default_factory=list)
    """Words that the table does not explain. They can only narrow the set further."""
    called: bool = False
    """The phrase has the rows' own noun."""
    tied: bool = False
    """It has a word of what the table is about."""
    generic: bool = False
    """It has a noun that suits any record."""

    @property
    def is_meant(self) -> bool:
        """The phrase is about this table."""
        return self.called or (self.generic and (self.tied or bool(self.conditions)))

    @property
    def description(self) -> str:
        """Its conditions, to follow a noun: " with available=true"."""
        listed = " and ".join(f"{column}={text}" for column, text in self.conditions.items())
        return f" with {listed}" if listed else ""

    def narrow(self, column: str, text: str, rows: Sequence[Row], *, denied: bool) -> None:
        """Keep the rows that are among these or, if `denied`, that are not."""
        among = set(rows)
        self.rows = [row for row in self.rows if (row in among) is not denied]
        self.conditions[column] = f"not {text}" if denied else text


def terms(phrase: str) -> list[str]:
    """The words of a phrase that may narrow a set, with one spelling for being in stock."""
    for spelling, plain in _SPELLINGS:
        phrase = spelling.sub(plain, phrase)
    return [word for word in words_of(phrase) if word not in _FILLING]


def select(table: Table, words: Sequence[str]) -> Selection:
    """Apply each word to the table: as a yes or no, as a value in a column, or as its subject."""
    chosen = Selection(table, table.rows)
    stems, denied, names = [stem(word) for word in words], False, set[str]()
    for word, root in zip(words, stems, strict=True):
        if word == "not":
            denied = True
            continue
        if flag := flag_named(table, word, stems):
            column, wanted = flag[0], flag[1] is not denied
            answers = cues.YES if wanted else cues.NO
            rows = [row for row in table.rows if row.text(column) in answers]
            chosen.narrow(column, str(wanted).lower(), rows, denied=False)
        elif root in table.context and not denied:
            chosen.called |= root in table.nouns and root not in ANY_RECORD
            chosen.generic |= root in ANY_RECORD
            chosen.tied = True
        elif root in ANY_RECORD:
            chosen.generic = True
        elif not _narrow_by_value(chosen, word, set(stems), denied=denied):
            chosen.unread.append(word)
        denied = False
    names.update(*map(name_stems, chosen.conditions))
    chosen.unread = [word for word in chosen.unread if stem(word) not in names]
    return chosen


def flag_named(table: Table, word: str, stems: Sequence[str]) -> tuple[str, bool] | None:
    """The yes-or-no column that a word names, and the answer that it stands for."""
    for column in table.flags:
        named = [each for each in name_stems(own_name(column)) if each not in _AUXILIARIES]
        if word == "available" and len(named) == 1 and named[0] in map(stem, cues.IN_STOCK):
            return column, True
        if stem(word) in named and set(named) <= set(stems):
            return column, True
        if word.startswith(("un", "in")) and named == [stem(word[2:])]:
            return column, False
    return None


def readings(chosen: Selection, talk: Sequence[str]) -> Iterator[list[Row]]:
    """The rows, and each narrower set that a speaker may mean without saying so.

    An answer leans on its question, and passes over what is cancelled or cannot be had.
    """
    table, kept = chosen.table, set(chosen.rows)
    yield chosen.rows
    for asked in map(terms, talk):
        for words in (asked, *([word] for word in set(asked) if stem(word) in table.index)):
            yield [row for row in select(table, words).rows if row in kept]
    if not chosen.conditions:
        for column in table.flags:
            yield [row for row in chosen.rows if row.text(column) in cues.YES]
        yield [row for row in chosen.rows if cues.ABANDONED.isdisjoint(map(row.text, row.cells))]


def talk_before(run: RunState, message: str = "", at: int = 0) -> list[str]:
    """What a sentence may lean on, in lower case: the latest requests, and its own message."""
    own = message[max(at - _LEAD_UP, 0) : at]
    return [text.lower() for text in (*map(gist, run.dialogue.requests), own)]


def is_bounded(talk: Sequence[str]) -> bool:
    """Whether the talk has drawn a line, such as "under $50", that a set may be cut by."""
    return any(map(cues.BOUND.search, talk))


def clause_from(lower: str, start: int) -> str:
    """From an offset to the end of its clause."""
    end = cues.CLAUSE_END.search(lower, start)
    return lower[start : end.start() if end else None]


def goes_on(lower: str, start: int) -> bool:
    """Whether more conditions may follow the clause that holds an offset."""
    return bool(cues.GOES_ON.match(lower, start + len(clause_from(lower, start))))


def clause_to(lower: str, end: int) -> str:
    """From the start of a clause to an offset in it."""
    start = 0
    while (edge := cues.CLAUSE_END.search(lower, start, end)) and edge[0]:
        start = edge.end()
    return lower[start:end]


def _narrow_by_value(chosen: Selection, word: str, said: set[str], *, denied: bool) -> bool:
    places = chosen.table.index.get(stem(word), {})
    # "Paid" picks the rows that are "paid", and not those that are "partly paid".
    whole = {
        column: fitting
        for column, rows in places.items()
        if (fitting := [row for row in rows if said.issuperset(stems_of(row.text(column)))])
    }
    places = whole if whole or word.isdigit() else places
    if not places:
        return False
    column, rows = next(iter(places.items()))
    text = rows[0].cells[column].text if whole else word
    chosen.narrow(column, text, [row for each in places.values() for row in each], denied=denied)
    return all(each == rows for each in places.values())
