"""A run's record: feeds the engine, and keeps its calls, its clock and its ledger in step."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING

from msgspec.structs import replace

from firsthand.decision import Decision
from firsthand.errors import InputError
from firsthand.events import (
    REFUSAL_PREFIX,
    Clock,
    Delivery,
    Event,
    Input,
    Objection,
    Statement,
    Toolbox,
    ToolCall,
    ToolResult,
    Verification,
)
from firsthand.live.calls import Calls, TrackedCall
from firsthand.live.exposure import Exposure, texts_of
from firsthand.live.faults import log_failure
from firsthand.live.footprint import EMPTY_RUN, footprint
from firsthand.live.ledger_session import LedgerSession
from firsthand.live.memory import Memory
from firsthand.live.options import Settings
from firsthand.live.refusals import Refusals
from firsthand.live.rulings import Revoked, Ruling
from firsthand.live.watchlist import Watchlist

if TYPE_CHECKING:
    from firsthand.engine import Engine

MAX_CHARACTERS = 128 * 2**20
"""The most text in one run. Past it, it takes no more in, and refuses what cannot be undone."""

_CLOCK_SECONDS = 60
_EVIDENCE = (ToolResult, Input, Verification, Objection, Delivery)


class Recorder:
    """All that a run knows. It is not thread-safe; `Run` holds the lock."""

    def __init__(self, run: str, settings: Settings, *, partial: bool, namespace: str) -> None:
        from firsthand.engine import Engine

        self.ledger = None if settings.ledger is None else LedgerSession(settings.ledger, run)
        records = self.ledger.records if self.ledger else None
        self._engine = Engine(settings.policy, records=records, partial=partial)
        self.secrets = self._engine.secrets
        self.journal = settings.console and settings.console.journal(run, settings.clock, partial)
        self.calls = Calls()
        self.refusals = Refusals()
        self.exposure = Exposure()
        self.memory = Memory(self.flushed_engine, self.ledger, namespace)
        self.sent_back = False
        """An answer to the user's latest message has gone back to its model."""
        self.open_question = ""
        """The user's latest message, for as long as no tool has given anything since."""
        self._held: Statement | None = None
        """The latest event, if it is a statement: a caller may yet ask about it as an answer."""
        self.failure: Exception | None = None
        self._settings = settings
        self._watchlist = Watchlist(self._engine, self.ledger)
        self.events: list[Event] = []
        """All that the engine has been fed."""
        self.size = EMPTY_RUN
        """About how many bytes of memory the run takes."""
        self._characters = 0
        self._replaying = False
        self._follows_memory_tools = self.ledger is not None
        self._clock_due = 0.0

    @contextmanager
    def replaying(self) -> Iterator[None]:
        """What is taken in meanwhile has been before, so it adds nothing to track records."""
        self._replaying = True
        try:
            yield
        finally:
            self._replaying = False
            if self.ledger:
                self.ledger.mark_records_saved()

    def resume(self, events: Iterable[Event]) -> None:
        """Take in an earlier run's events, which hold its times and its recollections."""
        self._follows_memory_tools, self._clock_due = False, math.inf
        with self.replaying():
            self.take(events)
        self._follows_memory_tools, self._clock_due = self.ledger is not None, 0.0

    def take(self, events: Iterable[Event]) -> list[Event]:
        """Feed events, and return them with their calls' ids as the run knows them."""
        taken: list[Event] = []
        for event in events:
            if isinstance(event, ToolCall):
                taken.append(self.add_call(event).call)
            elif (admitted := self._admitted(event)) is not None:
                self._feed(admitted)
                taken.append(admitted)
        return taken

    def pop_statement(self, text: str) -> Statement | None:
        """Take back the latest event if it says this, so that it can be reviewed as new."""
        said = self._held if self._held and self._held.text.strip() == text.strip() else None
        if said:
            self._held = None
        return said

    def mark_failed(self, error: Exception) -> None:
        """Note that an event was lost."""
        if error is not self.failure:
            log_failure("take in an event", error)
        self.failure = self.failure or error

    def add_call(self, call: ToolCall) -> TrackedCall:
        """Feed a new call."""
        if self._settings.delegations:
            self._renew_mandates()  # They expire.
        tracked = self.calls.add(call)
        self._feed(tracked.call)
        return tracked

    def decision(self, call: ToolCall, rests_on: Sequence[str] = ()) -> Decision:
        """The engine's decision. It raises if the engine ever failed to take an event in."""
        engine = self.flushed_engine()
        return engine.judge(call, rests_on) if rests_on else engine.decision(call.id)

    def flush(self) -> None:
        """Feed the statement that is held, if there is one."""
        if self._held:
            self._feed(None)

    def flushed_engine(self) -> "Engine":
        """The engine, with every event in. A lost one may have withdrawn a value, so it raises."""
        self.flush()
        if self.failure:
            raise self.failure.with_traceback(None)
        return self._engine

    def catch_up(self) -> bool:
        """Feed the ledger's new retractions, and say whether there were any."""
        return bool(self.ledger and self.take(self.ledger.news()))

    def _renew_mandates(self) -> None:
        from firsthand.ledger.delegation import verify

        keys = self._settings.policy.trusted_keys
        chains = self._settings.delegations
        self._engine.mandates.update(verify(chain, trusted_keys=keys) for chain in chains)

    def watch(self, ruling: Ruling, rests_on: Sequence[str]) -> None:
        """Hold an action that is about to run against later evidence, if it has terms."""
        if self.ledger or self._settings.on_revoked:
            self._watchlist.add(ruling, rests_on)

    def revisit(self, taken: Sequence[Event]) -> list[Revoked]:
        """Write down what new evidence has settled, and return what it has overturned."""
        follows = self.ledger or self._settings.on_revoked
        if not (follows and any(isinstance(event, _EVIDENCE) for event in taken)):
            return []
        revoked: list[Revoked] = []
        try:
            revoked.extend(self._watchlist.overturned())  # It keeps what came before a failure.
            if self.ledger and not self._replaying:
                self.ledger.save_records()
        except Exception as error:
            # Whatever was not written is still owed, so the next evidence tries again.
            log_failure("record what new evidence settled", error)
        return revoked

    def _admitted(self, event: Event) -> Event | None:
        if isinstance(event, ToolResult):
            return self._paired(event)
        if isinstance(event, Statement):
            return self.exposure.stamped(event)
        if isinstance(event, Toolbox):
            self.memory.declare(event)
        if isinstance(event, Input) and event.role == "user":
            if event.text.startswith(REFUSAL_PREFIX):
                return None
            self.sent_back, self.open_question = False, event.text
        return event

    def _paired(self, result: ToolResult) -> ToolResult | None:
        """The result under its call's id; None if it is in already."""
        tracked = self.calls.get(result.call_id)
        if tracked is None or (
            not result.call_id and (tracked.answered or tracked.call.tool != result.tool)
        ):
            return result
        refused = result.content.startswith(REFUSAL_PREFIX)
        # A refused call runs only if a person overrides it. Otherwise this is the same refusal,
        # in whatever words the framework or the caller put it.
        if tracked.answered or (tracked.refused and not tracked.ruling):
            return None
        self.calls.close(tracked, refused=refused)
        if not (refused or result.error):
            self.open_question = ""
            if self._follows_memory_tools:
                self._recall(result, tracked.call)
        if refused and tracked.ruling is None and not self.failure:
            self._recount(tracked)
        if tracked.ruling is not None and tracked.ruling.outcome == "overridden":
            result = replace(result, overridden=True)
        if (result.call_id, result.tool) == (tracked.call.id, tracked.call.tool):
            return result
        return replace(result, call_id=tracked.call.id, tool=tracked.call.tool)

    def _recall(self, result: ToolResult, call: ToolCall) -> None:
        try:
            self.take(self.memory.before(result, call))
        except Exception as error:
            self.mark_failed(error)

    def _recount(self, tracked: TrackedCall) -> None:
        """Count a refusal that another process gave, so that the count survives a resume."""
        try:
            self.catch_up()
            self.refusals.count(
                self.decision(tracked.call), number=tracked.number, now=self.calls.count
            )
        except Exception as error:
            log_failure("count an earlier refusal", error)

    def _feed(self, event: Event | None) -> None:
        held, self._held = self._held, None
        if self._characters > MAX_CHARACTERS:
            return
        try:
            if held:
                self._to_engine(held)
            if (clock := self._settings.clock) and (now := monotonic()) >= self._clock_due:
                self._clock_due = now + _CLOCK_SECONDS
                self._to_engine(Clock(now=clock()))
            if event:
                self.exposure.note(event)
            if isinstance(event, Statement):
                self._held = event
            elif event:
                self._to_engine(event)
            if self.journal and event:
                self.secrets.learn(self._held)  # The engine has not read it yet.
                self.journal.note(self.secrets.mask(event))
        except Exception as error:
            self.mark_failed(error)

    def _to_engine(self, event: Event) -> None:
        self._characters += sum(map(len, texts_of(event)))
        if self._characters > MAX_CHARACTERS:
            raise InputError(f"the run has passed {MAX_CHARACTERS:,} characters: start a new one")
        self.events.append(event)
        self.size += footprint(event)
        self._engine.feed(event)
