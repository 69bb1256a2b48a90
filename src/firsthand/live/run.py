"""One conversation, guarded as it happens."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Self, TypeVar, Unpack, cast, get_args, overload

from firsthand.errors import InputError
from firsthand.events import CarriedClaim, Delivery, Event, Statement, ToolCall
from firsthand.findings import Report
from firsthand.live import answers
from firsthand.live.calls import TrackedCall
from firsthand.live.gate import Gate
from firsthand.live.options import Options, Settings, check_settings
from firsthand.live.rulings import Answer, Ruling
from firsthand.live.waiting import off_loop
from firsthand.policy import Policy

if TYPE_CHECKING:
    from firsthand.readers import Translator

_Data = TypeVar("_Data")
_Function = TypeVar("_Function", bound=Callable[..., Any])

_EVENTS = frozenset(get_args(Event))
_ASSISTANT = "assistant"

entered: ContextVar[tuple["Run", ...]] = ContextVar("entered", default=())
"""The runs whose `with` blocks this code is in, innermost last."""


class Run:
    """One conversation. Feed it what agents see and say, and ask it before they act.

    Any thread or task may use it. Inside `with run:`, every protected agent joins it.
    `partial` says that the user's words are not seen, so a value with no source is undecided.
    `namespace` says whose memory its memory tools use, where their arguments do not.
    """

    def __init__(
        self,
        policy: Policy | Settings | str | os.PathLike[str] | None = None,
        *,
        id: str | None = None,  # noqa: A002
        partial: bool = False,
        namespace: str = "",
        **options: Unpack[Options],
    ) -> None:
        self.id = id or os.urandom(8).hex()
        """What receipts and span events call it."""
        self.settings = policy if isinstance(policy, Settings) else check_settings(policy, options)
        self._gate = Gate(self.id, self.settings, partial=partial, namespace=namespace)
        self._translator: Translator | None = None

    def __enter__(self) -> Self:
        entered.set((*entered.get(), self))
        return self

    def __exit__(self, *_: object) -> None:
        entered.set(entered.get()[:-1])

    def feed(self, *items: object, agent: str = "", model: str = "") -> list[Event]:
        """Take in events, or messages in any format that an audit reads, and return the events.

        Feed a model's whole turn before any of its results. `agent` and `model` apply to
        messages that name none.
        """
        events: list[Event] = []
        for item in items:
            if type(item) in _EVENTS:
                events.append(cast(Event, item))
            else:
                events += self._translated(item, agent, model)
        return self._gate.take(events)

    def show(self, agent: str, texts: Iterable[str]) -> None:
        """Say what an agent's model is about to read: its whole prompt, or what is new in it.

        Agents that agree without having been shown each other's words are separate origins.
        """
        if isinstance(texts, str):
            raise InputError("texts must be a list, with the text of each message")
        with self._gate.lock:
            self._gate.recorder.exposure.show(agent, texts)

    def check(self, call: object, *, rests_on: Sequence[str] = ()) -> Ruling:
        """Rule on a call: a `ToolCall`, one as a model's API gave it, or the id of one fed.

        A call that was fed is judged on what was there when the model made it. `rests_on` names
        claims that it depends on beside its arguments.
        """
        if isinstance(rests_on, str):
            raise InputError(f"rests_on must be a list, such as [{rests_on!r}]")
        return self._gate.rule(self._tracked(call), rests_on)

    async def acheck(self, call: object, *, rests_on: Sequence[str] = ()) -> Ruling:
        """`check`, without blocking the event loop."""
        if self.settings.blocking:
            return await off_loop(self.check, call, rests_on=rests_on)
        return self.check(call, rests_on=rests_on)

    def override(self, ruling: Ruling, *, by: str, reason: str) -> Ruling:
        """Let one refused call run, on a person's word. Its claims stay unchecked."""
        return self._gate.override(ruling, by, reason)

    async def aoverride(self, ruling: Ruling, *, by: str, reason: str) -> Ruling:
        """`override`, without blocking the event loop."""
        return await off_loop(self.override, ruling, by=by, reason=reason)

    def settle(self, ruling: Ruling, reply: object) -> Ruling:
        """Apply a person's reply about a refused call.

        `True` overrides it, as does `{"approve": True, "by": ..., "reason": ...}`. All else is no.
        """
        return self._gate.settle(ruling, reply)

    def answer(
        self,
        text: str,
        *,
        agent: str = _ASSISTANT,
        model: str = "",
        retry: bool = True,
        structured: bool = False,
    ) -> Answer:
        """Rule on an answer to the user, and take it in.

        `retry=False` says that the model cannot be asked again, and `structured` that the text
        is data, which must not be changed.
        """
        if not isinstance(text, str):
            raise InputError(f"an answer is text, not a {type(text).__name__}")
        statement = Statement(agent=agent, text=text, model=model)
        return answers.rule_on(self._gate, statement, retry=retry, structured=structured)

    async def aanswer(self, text: str, **how: Any) -> Answer:
        """`answer`, without blocking the event loop."""
        if self.settings.blocking:
            return await off_loop(self.answer, text, **how)
        return self.answer(text, **how)

    def allow_retry(self) -> None:
        """Let the next answer go back to its model, as a new message from the user does."""
        with self._gate.lock:
            self._gate.recorder.sent_back = False

    @overload
    def guard(self, function: _Function, /) -> _Function: ...
    @overload
    def guard(self, /, *, name: str = "", agent: str = "") -> Callable[[_Function], _Function]: ...
    def guard(self, function: Any = None, /, *, name: str = "", agent: str = "") -> Any:
        """Decorate a plain or async function as a tool. Refused, it raises `Halted`."""
        from firsthand.live.functions import guarded

        def decorate(function: Any) -> Any:
            return guarded(self, function, name or function.__name__, agent or _ASSISTANT)

        return decorate if function is None else decorate(function)

    def send(self, text: str, *, agent: str = _ASSISTANT, to: str = "") -> str:
        """Take in a message for another process, and return its signed provenance envelope."""
        from firsthand.ledger.provenance import seal

        recorder = self._gate.recorder
        with self._gate.lock:
            recorder.catch_up()
            recorder.take([recorder.pop_statement(text) or Statement(agent=agent, text=text)])
            claims, abstentions = self.histories(text), tuple(recorder.flushed_engine().abstentions)
        return seal(Delivery(agent=agent, text=text, claims=claims, abstentions=abstentions), to=to)

    def receive(self, text: str, envelope: str | None, *, agent: str = "", to: str = "") -> None:
        """Take in a message from another process. With no valid envelope, it is hearsay.

        `agent` is the sender, if the envelope cannot say. `to` is the receiver's own name.
        """
        from firsthand.ledger.provenance import Inbox

        self.feed(Inbox(self.settings.policy.trusted_keys, to).open(text, envelope, agent=agent))

    def saved(self, text: str, *, store: str, namespace: str = "", call_id: str = "") -> None:
        """Say that your code is saving a text to a memory store, perhaps within a tool's call.

        A run on the same ledger that recalls it learns where each of its claims came from.
        """
        with self._gate.lock:
            self._gate.recorder.memory.saved(store, namespace, text, self._call(call_id))

    def recalled(self, text: str, *, store: str, namespace: str = "", call_id: str = "") -> None:
        """Say that a memory store has given your code a text, before any model is shown it."""
        recorder = self._gate.recorder
        with self._gate.lock:
            recorder.take(recorder.memory.recalled(store, namespace, text, self._call(call_id)))

    def events(self) -> tuple[Event, ...]:
        """All that the run has taken in, with no secret masked."""
        with self._gate.lock:
            self._gate.recorder.flush()
            return tuple(self._gate.recorder.events)

    @contextmanager
    def replaying(self) -> Iterator[None]:
        """Feed, in this block, a history that a run on the same ledger has been fed before.

        The agents' track records then count none of it twice.
        """
        with self._gate.lock, self._gate.recorder.replaying():
            yield

    def resume(self, events: Iterable[Event]) -> None:
        """Take up, in a new run, the `events()` of an earlier one."""
        with self._gate.lock:
            self._gate.recorder.resume(events)

    @property
    def size(self) -> int:
        """About how many bytes of memory the run takes."""
        return self._gate.recorder.size

    def histories(self, text: str) -> tuple[CarriedClaim, ...]:
        """Where each claim in a text came from, as things stand. It records nothing."""
        with self._gate.lock:
            return self._gate.recorder.flushed_engine().carried(text)

    def mask(self, data: _Data) -> _Data:
        """Text or JSON with the run's secrets masked, for a caller that stores it."""
        with self._gate.lock:
            return self._gate.recorder.secrets.mask(data)

    def report(self) -> Report:
        """The audit of the run so far."""
        with self._gate.lock:
            return self._gate.recorder.flushed_engine().report(self.id)

    def awaits(self, tool: str, call_id: str = "") -> bool:
        """Whether a call of the tool has been fed, and has no result yet."""
        with self._gate.lock:
            return self._gate.recorder.calls.awaits(tool, call_id)

    def mark_failed(self, error: Exception) -> None:
        """Say that something could not be fed. From here on, irreversible calls are refused."""
        with self._gate.lock:
            self._gate.recorder.mark_failed(error)

    @property
    def refusals(self) -> int:
        """The most refusals that any one claim has had."""
        return self._gate.recorder.refusals.most

    @property
    def failure(self) -> Exception | None:
        """Why an event was lost, if one was."""
        return self._gate.recorder.failure

    def _call(self, call_id: str) -> ToolCall | None:
        tracked = self._gate.recorder.calls.get(call_id)
        return tracked.call if tracked else None

    def _translated(self, message: object, agent: str, model: str) -> list[Event]:
        from firsthand.live.messages import events_in
        from firsthand.readers import Translator

        with self._gate.lock:
            self._translator = self._translator or Translator()
            return list(events_in(message, self._translator, agent, model))

    def _tracked(self, call: object) -> TrackedCall:
        recorder = self._gate.recorder
        if not isinstance(call, ToolCall | str):
            from firsthand.live.messages import call_in

            call = call_in(call)
        with self._gate.lock:
            if isinstance(call, ToolCall):
                return recorder.calls.find(call) or recorder.add_call(call)
            if tracked := recorder.calls.get(call):
                return tracked
        raise InputError(f"no call with the id {call!r} was fed: pass the call itself")
