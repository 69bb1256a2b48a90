"""A hook's link to the background process that keeps a long conversation's run in memory.

They talk over a Unix socket beside the record, in a folder that only the user can open. The record
is the only state, so whatever goes wrong here, the hook can still judge by replaying it.
"""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from socket import SHUT_WR, socket
from zlib import crc32

import msgspec
from msgspec import Struct

from firsthand import __version__
from firsthand.adapters.claude_code.cases import Case, Verdict

_CONNECT_SECONDS = 1


class Setup(Struct, frozen=True, kw_only=True):
    """What one background process serves. Hooks that differ in any of it do not share one."""

    record: str
    session: str
    policy: str | None
    ledger: str | None
    program: tuple[str, str] = (sys.executable, __version__)

    @property
    def address(self) -> Path:
        """Where its socket is."""
        return Path(f"{self.record}-{crc32(msgspec.json.encode(self)):08x}.socket")


class Request(Struct, frozen=True):
    """One hook's message."""

    setup: Setup
    row: int
    """How far the record goes."""
    case: Case | None


def send(request: Request) -> Verdict | None:
    """Tell the background process, starting it if need be. None if it gave no verdict."""
    address = request.setup.address
    with suppress(OSError, msgspec.DecodeError):
        if _is_private(address.parent):
            with _connection(address) as connection:
                connection.sendall(msgspec.json.encode(request))
                connection.shutdown(SHUT_WR)
                if request.case:
                    return msgspec.json.decode(read_all(connection), type=Verdict)
    return None


def dismiss(record: Path) -> None:
    """End a record's background processes. Each leaves when it finds its socket gone."""
    for address in record.parent.glob(f"{record.name}-*.socket"):
        address.unlink(missing_ok=True)


def read_all(connection: socket) -> bytes:
    """All that the other end sends."""
    with connection.makefile("rb") as stream:
        return stream.read()


def _is_private(folder: Path) -> bool:
    if os.name != "posix":
        return False
    status = folder.stat()
    return status.st_uid == os.getuid() and not status.st_mode & (stat.S_IRWXG | stat.S_IRWXO)


def _connection(address: Path) -> socket:
    with _turn_in(address.parent):
        try:
            return _connect(address)
        except (FileNotFoundError, ConnectionRefusedError):
            _start(address)
            return _connect(address)


@contextmanager
def _turn_in(folder: Path) -> Iterator[None]:
    """Parallel hooks would each start a process, and all but the last would be left unused."""
    from fcntl import LOCK_EX, flock  # Windows has none.

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        flock(descriptor, LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _connect(address: Path) -> socket:
    # A socket's path may have only about 100 characters, so it is given from its own folder.
    with _unix_socket() as connection, chdir(address.parent):
        connection.settimeout(_CONNECT_SECONDS)
        connection.connect(address.name)
        connection.settimeout(None)  # The hook has a deadline of its own.
        return connection.dup()


def _start(address: Path) -> None:
    """The socket listens before the process is up, so that requests wait for it there."""
    from subprocess import DEVNULL, Popen

    address.unlink(missing_ok=True)
    with _unix_socket() as listener:
        with chdir(address.parent):
            listener.bind(address.name)
        listener.listen()
        command = [sys.executable, "-P", "-m", f"{__package__}.background"]
        Popen(
            command, stdin=listener.fileno(), stdout=DEVNULL, stderr=DEVNULL, start_new_session=True
        )


def _unix_socket() -> socket:
    from socket import AF_UNIX  # Windows has none.

    return socket(AF_UNIX)
