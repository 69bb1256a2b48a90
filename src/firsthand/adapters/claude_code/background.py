"""Keeps one long conversation's run in memory, so that a hook need not replay the record.

A hook starts it, with the listening socket as its standard input. It only reads the record. It
ends when the record, the socket, the ledger or its key is deleted or replaced, when hooks stop
coming, and on any error. The hook that is waiting then replays the record, and the next one
starts a new process.
"""

import gc
import sys
from contextlib import suppress
from pathlib import Path
from socket import socket
from time import time

import msgspec

from firsthand.adapters.claude_code.cases import Case, Verdict
from firsthand.adapters.claude_code.judging import Follower
from firsthand.adapters.claude_code.link import Request, Setup, read_all
from firsthand.adapters.claude_code.record import Record
from firsthand.policy import Policy

IDLE_SECONDS = 15 * 60
"""How long it waits for the next hook."""

_POLL_SECONDS = 1
_SENDING_SECONDS = 5
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


class _Conversation:
    """The run of one record, and the files that must still be there for it to be of use."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._files = {path: _inode(path) for path in (Path(setup.record), setup.address)}
        self._record = Record(Path(setup.record))
        self._follower: Follower | None = None

    def is_current(self) -> bool:
        return all(inode and _inode(path) == inode for path, inode in self._files.items())

    def answer(self, request: Request) -> Verdict | None:
        policy = Policy.load(self._setup.policy) if self._setup.policy else Policy()
        if self._follower is None or self._follower.run.settings.policy != policy:
            self._follower = self._new_follower(policy)
        verdict = self._rule(self._follower, request.case) if request.case else None
        self._follower.advance(request.row)
        for path in self._ledger_files():
            if path not in self._files and (inode := _inode(path)):
                self._files[path] = inode
        if verdict and (failure := self._follower.run.failure):
            raise failure  # It may have been the ledger's, which a replay would not meet again.
        return verdict

    def close(self) -> None:
        self._record.close()
        if _inode(address := self._setup.address) == self._files[address]:
            address.unlink(missing_ok=True)

    def _ledger_files(self) -> list[Path]:
        """Receipts must not go on into a ledger that was moved, or under a key that was retired."""
        if not self._setup.ledger:
            return []
        from firsthand.ledger.keys import KeyFolder

        return [Path(self._setup.ledger.removeprefix("sqlite:///")), KeyFolder().signing_file]

    def _rule(self, follower: Follower, case: Case) -> Verdict:
        if follower.has_passed(case):  # A parallel hook's later row came first.
            follower = self._new_follower(follower.run.settings.policy)
        return follower.rule(case)

    def _new_follower(self, policy: Policy) -> Follower:
        return Follower(self._record, self._setup.session, policy, self._setup.ledger)


def serve(listener: socket) -> None:
    """Answer hooks, one at a time, for as long as the first one's conversation lasts."""
    conversation: _Conversation | None = None
    listener.settimeout(_POLL_SECONDS)
    idle_from = time()
    try:
        while time() < idle_from + IDLE_SECONDS and (not conversation or conversation.is_current()):
            with suppress(TimeoutError, ConnectionError), listener.accept()[0] as connection:
                connection.settimeout(_SENDING_SECONDS)
                request = msgspec.json.decode(read_all(connection), type=Request)
                conversation = conversation or _Conversation(request.setup)
                if conversation.is_current() and (verdict := conversation.answer(request)):
                    connection.sendall(msgspec.json.encode(verdict))
                idle_from = time()
    finally:
        if conversation:
            conversation.close()


def _inode(path: Path) -> int | None:
    """A file that is deleted and made again gets another, since this process holds the old one."""
    try:
        return path.stat().st_ino
    except OSError:
        return None


if __name__ == "__main__":
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    serve(socket(fileno=sys.stdin.fileno()))
