"""One conversation's events, whole and in order, in SQLite.

The record holds whatever Claude read, so only the user can open it, and it is not kept for long.
"""

import os
import re
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path

import msgspec
from msgspec.structs import replace

from firsthand.events import Clock, Input, Statement, ToolCall, ToolResult

Recorded = Input | Statement | ToolCall | ToolResult | Clock

KEPT_DAYS = 14
"""How long a record is kept after its conversation's last event."""
LOCK_SECONDS = 20
"""How long to wait for the hooks of parallel calls."""

_FORMAT = 2
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS rows (id INTEGER PRIMARY KEY, call TEXT, event BLOB NOT NULL)",
    "CREATE INDEX IF NOT EXISTS rows_by_call ON rows (call)",
    "CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, value) WITHOUT ROWID",
    f"PRAGMA user_version = {_FORMAT}",
)
_FORMAT_1_PIECE = 2000
"""Format 1 cut text into rows, of which all but the last had at least this many characters."""


class Record:
    """A conversation so far."""

    def __init__(self, path: Path) -> None:
        self.path = path
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.close(os.open(self.path, os.O_CREAT, 0o600))
        self._db = sqlite3.connect(self.path, timeout=LOCK_SECONDS, isolation_level=None)

    def close(self) -> None:
        """Let go of the file."""
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Hold other hooks off. What is added is kept if the block ends without an error."""
        # A process that is killed leaves it whole. Only a power cut might not, and waiting for the
        # disk at every tool call is too high a price for that.
        self._db.execute("PRAGMA synchronous = OFF")
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            if self._db.execute("PRAGMA user_version").fetchone()[0] < _FORMAT:
                self._set_up()
            yield

    def add(self, event: Recorded) -> int:
        """File an event, and give its row. A call whose id is there already is not filed again."""
        call = event.id if isinstance(event, ToolCall) else getattr(event, "call_id", None)
        body = msgspec.json.encode(event)
        if isinstance(event, ToolCall):
            first = "SELECT id, event FROM rows WHERE call = ? ORDER BY id LIMIT 1"
            for row, known in self._db.execute(first, (call,)).fetchall():
                return int(row) if known == body else self.last_row()
        self._db.execute("INSERT INTO rows (call, event) VALUES (?, ?)", (call, body))
        return self.last_row()

    def last_row(self) -> int:
        """The number of the latest event, counting from 1."""
        return int(self._db.execute("SELECT max(id) FROM rows").fetchone()[0] or 0)

    def events(self, *, after: int = 0, until: int = sys.maxsize) -> list[Recorded]:
        """The events in order: all, or those after one row and as far as another."""
        decode = msgspec.json.Decoder(Recorded).decode
        select = "SELECT event FROM rows WHERE id > ? AND id <= ? ORDER BY id"
        return [decode(body) for (body,) in self._db.execute(select, (after, until)).fetchall()]

    def note(self, name: str, value: str | float) -> None:
        """Keep a fact under a name, in place of any earlier one."""
        self._db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, value))

    def noted(self, name: str) -> str:
        """The fact kept under a name; empty if there is none."""
        row = self._db.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
        return str(row[0]) if row else ""

    def _set_up(self) -> None:
        """Make the tables, or bring those of format 1 up to date."""
        for statement in _SCHEMA:
            self._db.execute(statement)
        pieces = self.events()
        self._db.execute("DELETE FROM rows")
        self._db.execute("DROP TABLE IF EXISTS words")
        self._db.execute("DROP TABLE IF EXISTS prompts")
        for event in _put_together(pieces):
            self.add(event)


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


def _put_together(pieces: list[Recorded]) -> list[Recorded]:
    events: list[Recorded] = pieces[:1]
    for before, piece in pairwise(pieces):
        match events[-1], piece:
            case ToolResult() as head, ToolResult() if head.call_id == piece.call_id:
                events[-1] = replace(head, content=head.content + piece.content)
            case (Input() | Statement() as head, Input() | Statement()) if (
                replace(head, text="") == replace(piece, text="")
                and len(getattr(before, "text", "")) >= _FORMAT_1_PIECE
            ):
                events[-1] = replace(head, text=head.text + piece.text)
            case _:
                events.append(piece)
    return events
