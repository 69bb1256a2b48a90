"""Crashes, crowds, full disks and lost databases."""

import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import event

from benchmarks.ledger import crowd, kill_writers, lost
from firsthand.errors import FirsthandError, InputError
from firsthand.ledger import Ledger, LedgerError
from firsthand.live import Run
from tests.ledger.samples import PAID

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def test_killed_writers_lose_no_acknowledged_receipt(database_url):
    acknowledged = kill_writers(database_url, kills=8)
    assert acknowledged
    assert lost(database_url, acknowledged) == 0


def test_eight_writers_that_start_from_nothing_leave_one_log(database_url):
    acknowledged = crowd(database_url, writers=8, each=10)
    assert sorted(number for number, _ in acknowledged) == list(range(1, 81))
    assert lost(database_url, acknowledged) == 0


def fill_the_disk(ledger):
    """Cap the file at its present size, which SQLite reports exactly as it does a full disk."""

    @event.listens_for(ledger._store.engine, "checkout")
    def cap(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    for _ in range(100):
        try:
            ledger.record(PAID, run="filler")
        except LedgerError:
            return


def delete(ledger):
    Path(ledger.location).unlink()


@pytest.mark.parametrize(
    ("mishap", "message"), [(fill_the_disk, "disk is full"), (delete, "deleted or replaced")]
)
def test_without_its_receipt_an_irreversible_action_does_not_run(tmp_path, mishap, message):
    sent = []
    with Ledger(tmp_path / "ledger.db") as ledger:
        run = Run(ledger=ledger)
        run.feed({"role": "user", "content": "Pay account ACCT-7731-0094."})

        @run.guard
        def send_payment(account):
            sent.append(account)

        send_payment("ACCT-7731-0094")
        mishap(ledger)
        with pytest.raises(FirsthandError, match=message):
            send_payment("ACCT-7731-0094")
    assert len(sent) == 1


def test_a_full_disk_leaves_a_sound_ledger(filled):
    fill_the_disk(filled)
    assert filled.verify()


def test_a_lost_server_is_named_without_its_password():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://me:hunter2@127.0.0.1:{deaf.getsockname()[1]}/books"
        with pytest.raises(LedgerError, match=r"me:\*\*\*@127.0.0.1") as caught:
            Ledger(url)
    assert "hunter2" not in str(caught.value)


def test_a_dropped_table_is_a_clear_error(ledger):
    with ledger._store.engine.begin() as connection:
        connection.exec_driver_sql("DROP TABLE firsthand_texts")
    with pytest.raises(LedgerError, match=r"cannot write to the ledger at .*firsthand_texts"):
        ledger.record(PAID, run="r")


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (path := tmp_path / "notes.txt").write_text("my notes " * 100)
    with pytest.raises(LedgerError, match="not a database"):
        Ledger(path)
    assert path.read_text() == "my notes " * 100


def test_an_archived_copy_is_read_without_writing_beside_it(filled, monkeypatch):
    filled.close()
    monkeypatch.setattr("os.access", lambda *_: False)  # Permissions alone would not stop root.
    with Ledger(filled.location) as archived:
        assert archived.verify().entries == 9
        assert not Path(f"{filled.location}-wal").exists()
        with pytest.raises(LedgerError, match="readonly"):
            archived.record(PAID, run="r")


def test_a_newer_format_is_refused(filled):
    with closing(sqlite3.connect(filled.location, isolation_level=None)) as raw:
        raw.execute("UPDATE firsthand_format SET version_num = '99'")
    with pytest.raises(LedgerError, match="format 99, which needs a newer firsthand"):
        Ledger(filled.location)


@pytest.mark.parametrize("name", ["what? 100% #1.db", "ünï/deep/ledger"])
def test_any_plain_path_is_a_sqlite_file(tmp_path, name):
    Ledger(str(tmp_path / name)).close()
    assert (tmp_path / name).stat().st_size


@pytest.mark.parametrize("url", ["", ":memory:", "sqlite://", "mysql://host/db", "://", "a://b:c"])
def test_what_cannot_hold_a_ledger_is_refused(url):
    with pytest.raises(InputError):
        Ledger(url)
