"""Opens SQLite or PostgreSQL. All that differs between the two is in this file."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from firsthand.errors import InputError, MissingExtraError
from firsthand.home import home
from firsthand.ledger.errors import LedgerError

Location = str | PathLike[str] | None
"""A URL, a path to a SQLite file, or None for the ledger in the user's home."""

LOCK_TIMEOUT_SECONDS = 30
CONNECT_TIMEOUT_SECONDS = 10

_WRITER_LOCK = int.from_bytes(b"1st hand")
_BEGIN_WRITE = {
    "sqlite": "BEGIN IMMEDIATE",
    "postgresql": f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})",
}
_BEGIN_READ = {
    "sqlite": "BEGIN",
    "postgresql": "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


def connect(location: Location = None, *, create: bool = True) -> Engine:
    """An engine whose commits are durable. With `create`, a missing SQLite file is made."""
    text = os.fspath(home() / "ledger.db" if location is None else location)
    if "://" not in text:
        return _sqlite(text, create)
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise InputError("a database's URL looks like postgresql://user@host/name") from None
    match url.get_backend_name():
        case "sqlite":
            return _sqlite(url.database or "", create)
        case "postgres" | "postgresql":
            return _postgresql(url)
    raise InputError(f"{url.drivername} is not supported. Give a path or a postgresql:// URL")


def describe(engine: Engine) -> str:
    """Where the database is, without its password."""
    if engine.name == "sqlite":
        return str(engine.url.database)
    return engine.url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


@contextmanager
def transaction(engine: Engine, *, write: bool) -> Iterator[Connection]:
    """Either the only writer's turn, or a reader's unchanging snapshot."""
    with _explained(engine, "write to" if write else "read"), engine.begin() as connection:
        connection.exec_driver_sql((_BEGIN_WRITE if write else _BEGIN_READ)[engine.name])
        yield connection


def scrub(engine: Engine, *tables: Table) -> None:
    """Drop the old copies of deleted rows that the database keeps for its own purposes."""
    with _explained(engine, "scrub"), engine.connect() as connection:
        connection.execution_options(isolation_level="AUTOCOMMIT")
        if engine.name != "sqlite":
            connection.exec_driver_sql(f"VACUUM {', '.join(table.name for table in tables)}")
        elif connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
            raise LedgerError("a reader still holds the erased text. Repeat this when it is done")


def damage(connection: Connection) -> str:
    """What SQLite finds wrong with its own file, such as an index that differs from its table."""
    if connection.engine.name != "sqlite":
        return ""
    found = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar()
    return "" if found == "ok" else str(found)


@contextmanager
def _explained(engine: Engine, verb: str) -> Iterator[None]:
    try:
        yield
    except SQLAlchemyError as error:
        cause = str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0]
        raise LedgerError(f"cannot {verb} the ledger at {describe(engine)}: {cause}") from error


def _postgresql(url: URL) -> Engine:
    limits = {
        "connect_timeout": str(CONNECT_TIMEOUT_SECONDS),
        "tcp_user_timeout": str(LOCK_TIMEOUT_SECONDS * 1000),
    }
    url = url.set(drivername="postgresql+psycopg", query={**limits, **url.query})
    try:
        engine = create_engine(
            url, isolation_level="READ COMMITTED", pool_pre_ping=True, hide_parameters=True
        )
    except ImportError:
        raise MissingExtraError("PostgreSQL", "postgres") from None

    @event.listens_for(engine, "engine_connect")
    def configure(connection: Connection) -> None:
        if not connection.info.get("configured"):
            connection.exec_driver_sql(f"SET lock_timeout = '{LOCK_TIMEOUT_SECONDS}s'")
            if connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "off":
                connection.exec_driver_sql("SET synchronous_commit = on")
            connection.commit()
            connection.info["configured"] = True

    return engine


def _sqlite(name: str, create: bool) -> Engine:
    if name in ("", ":memory:"):
        raise InputError("a ledger must outlast its process, so give it a file's path")
    path = Path(name).expanduser().absolute()
    try:
        if create:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):
                path.touch(mode=0o600, exist_ok=False)
        opened = path.stat()
    except FileNotFoundError:
        raise LedgerError(f"there is no ledger at {path}") from None
    except OSError as error:
        raise LedgerError(f"cannot open the ledger at {path}: {error.strerror}") from error
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        creator=lambda: _open_sqlite(path),
        hide_parameters=True,
    )

    @event.listens_for(engine, "begin")
    def require_same_file(_: Connection) -> None:
        # SQLite goes on writing to a deleted file, and reports success.
        if not (path.exists() and os.path.samestat(path.stat(), opened)):
            raise LedgerError(f"the ledger at {path} was deleted or replaced while it was open")

    return engine


def _open_sqlite(path: Path) -> sqlite3.Connection:
    # An archived copy has no write-ahead log, and SQLite could not make one beside it.
    archived = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    connection = sqlite3.connect(
        f"{path.as_uri()}?{'immutable=1' if archived else 'mode=rw'}",
        uri=True,
        timeout=LOCK_TIMEOUT_SECONDS,
        check_same_thread=False,
    )
    # Damaged text must reach the verifier, which names its entry.
    connection.text_factory = lambda data: data.decode(errors="replace")
    connection.executescript(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"
    )
    deadline = time.monotonic() + LOCK_TIMEOUT_SECONDS
    while not archived and not connection.execute("PRAGMA page_count").fetchone()[0]:
        try:
            connection.executescript("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL;")
        except sqlite3.OperationalError as error:
            # This one statement does not wait for a lock, when processes race to make the file.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    return connection
