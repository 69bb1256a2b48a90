"""One conversation's events in SQLite, indexed so that a look-up costs the same at any length.

The record holds whatever Claude read, so only the user can open it, and it is not kept for long.
"""

import os
import re
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from firsthand.events import REFUSAL_PREFIX, Input, Statement, ToolCall, ToolResult
from firsthand.nested import leaves

Recorded = Input | Statement | ToolCall | ToolResult

KEPT_DAYS = 14
"""How long a record is kept after its conversation's last event."""
PIECE = 2000
"""Long text is filed in pieces of about this many characters, so that one can be recalled alone."""
MAX_JSON = 100_000
"""JSON up to this long is filed whole, since a value belongs to its record."""
LOCK_SECONDS = 20
"""How long to wait for the hooks of parallel calls."""

_SCHEMA = """
    CREATE TABLE IF NOT EXISTS rows (id INTEGER PRIMARY KEY, call TEXT, event BLOB NOT NULL);
    CREATE INDEX IF NOT EXISTS rows_by_call ON rows (call);
    CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS prompts (row INTEGER PRIMARY KEY);
    CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (said, seen, content='', columnsize=0);
    PRAGMA user_version = 1;
"""
_PIECES = re.compile(
    # A piece ends with a line if one ends soon, or else with a word.
    rf".{{{PIECE}}}(?:[^\n]{{0,{PIECE}}}\n|[\w.-]{{0,200}})|.+",
    re.DOTALL,
)
_GROUPED = re.compile(r"(?<![^\W_])[A-Z]{0,4}\d[A-Z\d]*(?:[ ,.'()-]{1,2}[A-Z]*\d[A-Z\d]*)+")
_CENTS = re.compile(r"\.0+$")


def joined(text: str) -> list[str]:
    """Numbers and codes as they read without their separators: "48,250.00" is filed as 48250."""
    return [re.sub(r"\W", "", _CENTS.sub("", group)) for group in _GROUPED.findall(text)]


class Record:
    """A conversation so far. What is added is kept when the `with` block ends without an error."""

    def __init__(self, path: Path) -> None:
        self.path = path
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.close(os.open(self.path, os.O_CREAT, 0o600))
        self._db = sqlite3.connect(self.path, timeout=LOCK_SECONDS, isolation_level=None)
        # A process that is killed leaves it whole. Only a power cut might not, and waiting for the
        # disk at every tool call is too high a price for that.
        self._db.execute("PRAGMA synchronous = OFF")
        if not self._column("PRAGMA user_version")[0]:
            self._db.executescript(f"BEGIN IMMEDIATE; {_SCHEMA} COMMIT;")

    def __enter__(self) -> "Record":
        self._db.execute("BEGIN IMMEDIATE")
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error is None:
            self._db.commit()
        self._db.close()

    def add(self, event: Recorded) -> int:
        """File an event, and give the number of its last row."""
        call = event.id if isinstance(event, ToolCall) else getattr(event, "call_id", None)
        row = 0
        for piece, text in _pieces(event):
            insert = "INSERT INTO rows (call, event) VALUES (?, ?) RETURNING id"
            (row,) = self._column(insert, call, msgspec.json.encode(piece))
            if not text.startswith(REFUSAL_PREFIX):
                side = "said" if isinstance(event, ToolCall | Statement) else "seen"
                indexed = " ".join([text, *joined(text)])
                self._db.execute(f"INSERT INTO words (rowid, {side}) VALUES (?, ?)", (row, indexed))
            if isinstance(event, Input) and event.role == "user":
                self._db.execute("INSERT INTO prompts VALUES (?)", (row,))
        return row

    def note(self, name: str, value: str | int) -> None:
        """Keep a fact under a name, in place of any earlier one."""
        self._db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, value))

    def noted(self, name: str) -> str:
        """The fact kept under a name; empty if there is none."""
        return "".join(map(str, self._column("SELECT value FROM notes WHERE name = ?", name)))

    def holding(self, phrase: str, *, first: int, last: int) -> set[int]:
        """The earliest and the latest rows that hold some words in a row.

        Agents' words are counted apart from sources', so that echoes cannot crowd a source out.
        """
        query = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid {} LIMIT ?"
        quoted = '"' + re.sub(r'["\0]', " ", phrase) + '"'
        return {
            row
            for side in ("said", "seen")
            for order, count in (("ASC", first), ("DESC", last))
            for row in self._column(query.format(order), f"{side}: {quoted}", count)
        }

    def prompts(self, *, after: int = 0, first: int = 0, last: int = 0) -> set[int]:
        """The earliest and the latest rows, after a given one, that the user typed."""
        query = "SELECT row FROM prompts WHERE row > ? ORDER BY row {} LIMIT ?"
        earliest = self._column(query.format("ASC"), after, first)
        return {*earliest, *self._column(query.format("DESC"), after, last)}

    def latest(self, count: int) -> set[int]:
        """The last rows."""
        return set(self._column("SELECT id FROM rows ORDER BY id DESC LIMIT ?", count))

    def of_call(self, call_id: str) -> list[int]:
        """The rows of a call and its result, in order."""
        return self._column("SELECT id FROM rows WHERE call = ? ORDER BY id", call_id)

    def events(self, rows: Iterable[int]) -> list[Recorded]:
        """The events in some rows, in order, with the pieces of each result put together."""
        query = "SELECT event FROM rows WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id"
        bodies = self._db.execute(query, (str(list(rows)),))
        decode = msgspec.json.Decoder(Recorded).decode
        found: list[Recorded] = []
        for event in (decode(body) for (body,) in bodies):
            match found[-1:], event:
                case [ToolResult() as head], ToolResult() if head.call_id == event.call_id:
                    found[-1] = replace(head, content=head.content + event.content)
                case _:
                    found.append(event)
        return found

    def _column(self, query: str, *values: object) -> list[int]:
        return [row[0] for row in self._db.execute(query, values)]


def path_of(session: str, folder: Path) -> Path:
    """Where a conversation's record is. Whatever its id holds, that is a file in the folder."""
    name = re.sub(r"[^a-z0-9-]", lambda match: f"_{ord(match[0]):x}", session)
    return folder / f"{name}.sqlite"


def prune(folder: Path) -> None:
    """Delete the records of conversations that have long been quiet."""
    oldest = time.time() - KEPT_DAYS * 24 * 3600
    for path in folder.glob("*.sqlite*"):
        with suppress(FileNotFoundError):  # Another conversation may be pruning too.
            if path.stat().st_mtime < oldest:
                path.unlink()


def _pieces(event: Recorded) -> Iterator[tuple[Recorded, str]]:
    """An event as the rows that it is filed in, each with its text."""
    if isinstance(event, ToolCall):
        yield event, "\n".join(leaves(event.arguments))
    elif isinstance(event, ToolResult):
        for text in _cut(event.content):
            yield replace(event, content=text), text
    else:
        for text in _cut(event.text):
            yield replace(event, text=text), text


def _cut(text: str) -> list[str]:
    is_json = text.startswith(("{", "[")) and text.rstrip().endswith(("}", "]"))
    return [text] if not text or (is_json and len(text) <= MAX_JSON) else _PIECES.findall(text)
