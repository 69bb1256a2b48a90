"""The ledger as its users see it."""

import os
import secrets
import threading
import weakref
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import datetime
from functools import cached_property
from typing import Self

from sqlalchemy import Connection, select

from firsthand.consensus import TrackRecords
from firsthand.decision import Decision
from firsthand.events import Retraction
from firsthand.guards.revocation import Revocation
from firsthand.ledger import database, drafts, erasure, mentions, merkle, tables
from firsthand.ledger.entries import (
    CHECKPOINTS,
    Checkpoint,
    Entry,
    Outcome,
    Retracted,
    Tallied,
    digest,
    to_text,
)
from firsthand.ledger.errors import LedgerError, NotAuthenticError
from firsthand.ledger.history import (
    Affected,
    History,
    about,
    affected,
    history_of,
    require_decision,
)
from firsthand.ledger.keys import KeyFolder, Keyring, Signer
from firsthand.ledger.log import Head, Log, Proof, pages, read_head
from firsthand.ledger.verification import Verdict, verify

_MIGRATING = threading.Lock()
"""Alembic keeps its context in module globals."""


class Ledger:
    """Signed receipts in an append-only log, shared safely by threads and processes.

    Whatever a method writes is durable when it returns. Any failure is a `LedgerError`.
    """

    def __init__(
        self,
        url: database.Location = None,
        *,
        keys: Sequence[str] = (),
        signer: Signer | None = None,
        create: bool = True,
    ) -> None:
        """Open a path or a URL, by default the ledger in the user's home.

        It signs with the user's key, and trusts the user's keys. Giving `keys` (as PEM) or a
        `signer` replaces that trust with just those.
        """
        self._folder = KeyFolder()
        self._given_signer = signer
        trusted = [*keys, signer.public_pem] if signer else keys
        self._keys = Keyring(trusted, folder=None if trusted else self._folder)
        self._engine = database.connect(url, create=create)
        self.location = database.describe(self._engine)
        self._turn = threading.Lock()
        self._pid = os.getpid()
        self._head: Head | None = None
        # SQLite folds its write-ahead log into the main file on closing, so that a copy is whole.
        weakref.finalize(self, self._engine.dispose)
        self._prepare(create)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Release its connections."""
        self._engine.dispose()

    def record(self, decision: Decision, *, run: str, outcome: Outcome = "") -> int:
        """Sign a decision with its receipts. Returns its entry's number."""
        return self.record_many([(decision, run)], outcome=outcome)[0]

    def record_many(
        self, decisions: Iterable[tuple[Decision, str]], *, outcome: Outcome = ""
    ) -> range:
        """Sign decisions, each with its run, in one transaction."""
        pending = list(decisions)
        policies = {id(decision.policy): decision.policy for decision, _ in pending}
        texts = {key: to_text(policy) for key, policy in policies.items()}
        digests = {key: digest(text) for key, text in texts.items()}
        ready = [drafts.decision(d, run, outcome, digests[id(d.policy)]) for d, run in pending]
        with self._log(write=True) as log:
            for text in set(texts.values()):
                _keep_policy(log.connection, text)
            return log.append(ready, self._signer)

    def override(self, entry: int, *, by: str, reason: str) -> int:
        """Record that a person let a halted action go on."""
        return self._append(drafts.override(entry, by, reason))

    def outcome(self, entry: int, outcome: Outcome) -> int:
        """Record what later became of an action or an answer."""
        return self._append(drafts.outcome(entry, outcome))

    def retract(self, retraction: Retraction) -> list[Affected]:
        """Withdraw a value or a source, so that live runs halt on it. Returns what rested on it."""
        self._append(drafts.retraction(retraction))
        return self.resting_on(retraction)

    def revoke(self, entry: int, revocation: Revocation) -> list[Affected]:
        """Retract a claim because a term recorded with a decision has been met."""
        retraction = Retraction(value=revocation.value, reason=revocation.reason)
        self._append(drafts.retraction(retraction, entry, revocation.term))
        return self.resting_on(retraction)

    def resting_on(self, retraction: Retraction) -> list[Affected]:
        """The actions, across runs, that a retraction affects or would affect."""
        with self._log() as log:
            return list(affected(log, retraction))

    def retractions(self, after: int = 0) -> tuple[list[Retraction], int]:
        """The retractions since a cursor, oldest first, and the cursor to pass next time."""
        with self._log() as log:
            found = [e.content(Retraction) for e in log.newest_first(Retracted.kind(), after)]
            return [each for each in reversed(found) if each], log.head.checkpoint.size

    def note(self, agent: str, confirmed: bool) -> None:
        """Count one of an agent's claims that a source has confirmed or contradicted."""
        self.note_many([(agent, confirmed)])

    def note_many(self, notes: Iterable[tuple[str, bool]]) -> None:
        """Count several, in one entry."""
        with self._log(write=True) as log:
            records = _track_records(log)
            for agent, confirmed in notes:
                records.note(agent, confirmed)
            log.append([drafts.track_records(records)], self._signer)

    def track_records(self) -> TrackRecords:
        """Every agent's track record."""
        with self._log() as log:
            return _track_records(log)

    def entries(self, run: str | None = None) -> Iterator[Entry]:
        """Every entry, or one run's decisions and what followed them, in order."""
        with self._log() as log:
            if run is None:
                yield from log.entries()
                return
            found = list(log.mentioning([mentions.of_run(run)]))
            found += [later for entry in found for later in about(log, entry.number)]
            yield from sorted(found, key=lambda entry: entry.number)

    def envelopes(self, run: str | None = None) -> Iterator[str]:
        """The same entries as DSSE envelopes. The whole log's need no key, and are not checked."""
        if run is not None:
            yield from (entry.envelope for entry in self.entries(run))
            return
        with self._transaction() as connection:
            yield from (str(row.envelope) for row in pages(connection))

    def history(self, entry: int) -> History:
        """A decision, derived again from its recorded facts, with what followed it."""
        with self._log() as log:
            return history_of(log, entry)

    def forget(
        self,
        text: str | None = None,
        *,
        run: str | None = None,
        before: datetime | None = None,
        entries: Collection[int] = (),
        dry_run: bool = False,
    ) -> erasure.Forgotten:
        """Erase the words of the entries that meet every condition. The log still verifies."""
        selection = erasure.Selection(text=text, run=run, before=before, entries=entries)
        # The search reads the whole ledger, so it must not hold up writers.
        with self._log() as log:
            found = erasure.select(log, selection)
        if dry_run:
            return found
        with self._log(write=True) as log:
            erased = erasure.erase(log, found.erased, self._signer)
        database.scrub(self._engine, tables.texts, tables.mentions)
        return erasure.Forgotten(erased=erased, kept=found.kept)

    def checkpoint(self) -> str:
        """The log's signed size and root. Keep it where the database's holder cannot reach."""
        with self._log() as log:
            return log.head.envelope

    def prove(self, entry: int) -> Proof:
        """The proof that an entry is in the log."""
        with self._log() as log:
            return log.prove(entry)

    def prove_consistency(self, old_size: int) -> tuple[list[bytes], str]:
        """The proof that the log has only grown from a size, and the checkpoint that it reaches."""
        with self._log() as log:
            return log.prove_consistency(old_size), log.head.envelope

    def verify(self, checkpoint: str | None = None) -> Verdict:
        """Check the whole ledger, against a saved checkpoint too if one is given."""
        with self._transaction() as connection:
            return verify(connection, self._keys, checkpoint)

    @cached_property
    def _signer(self) -> Signer:
        signer = self._given_signer or self._folder.signer()
        if not self._keys.get(signer.id):
            raise LedgerError("to write to a ledger, its trusted keys must include your own")
        return signer

    def _prepare(self, create: bool) -> None:
        with self._transaction() as connection:
            found = tables.format_of(connection)
        if found is None and not create:
            raise LedgerError(f"there is no ledger at {self.location}")
        if found == tables.FORMATS[-1]:
            return
        with _MIGRATING, self._transaction(write=True) as connection:
            new = tables.format_of(connection) is None  # Another process may have got here first.
            tables.migrate(connection)
            if new:
                empty = Checkpoint(secrets.token_hex(16), 0, merkle.Frontier().root.hex(), {})
                signed = CHECKPOINTS.sign(empty, self._signer)
                connection.execute(tables.head.insert(), {"id": 1, "checkpoint": signed})

    def _append(self, draft: drafts.Draft) -> int:
        with self._log(write=True) as log:
            if draft.about is not None:
                require_decision(log.entry(draft.about))
            return log.append([draft], self._signer)[0]

    @contextmanager
    def _transaction(self, *, write: bool = False) -> Iterator[Connection]:
        if self._pid != os.getpid():
            # After a fork, the pooled connections and the lock are the parent's.
            self._engine.dispose(close=False)
            self._pid, self._turn = os.getpid(), threading.Lock()
        # Threads queue here, which is fairer and quicker than polling SQLite's lock.
        turn = self._turn if write else nullcontext()
        with turn, database.transaction(self._engine, write=write) as connection:
            yield connection

    @contextmanager
    def _log(self, *, write: bool = False) -> Iterator[Log]:
        seen = self._head
        with self._transaction(write=write) as connection:
            log = Log(connection, self._keys, read_head(connection, self._keys, seen))
            if seen and log.head is not seen and not log.extends(seen.checkpoint):
                raise NotAuthenticError(
                    f"the ledger at {self.location} was rolled back or replaced"
                )
            yield log
        if not self._head or self._head.checkpoint.size < log.head.checkpoint.size:
            self._head = log.head


def _keep_policy(connection: Connection, text: str) -> None:
    row, kept = {"digest": digest(text), "text": text}, tables.policies
    if not connection.scalar(select(kept.c.digest).where(kept.c.digest == row["digest"])):
        connection.execute(kept.insert(), row)


def _track_records(log: Log) -> TrackRecords:
    latest = next(log.newest_first(Tallied.kind()), None)
    return (latest and latest.content(TrackRecords)) or TrackRecords()
