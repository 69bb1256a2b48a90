"""Rules on calls: the engine's decision, then verifiers, then the receipt, then a person."""

from collections.abc import Callable, Mapping, Sequence
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar, cast

from msgspec.structs import replace

from firsthand.decision import Decision
from firsthand.errors import InputError
from firsthand.events import Event
from firsthand.live import faults, spans
from firsthand.live.calls import Made
from firsthand.live.options import Settings
from firsthand.live.record import Record
from firsthand.live.refusals import MAX_REFUSALS, declined, objections, refusal
from firsthand.live.rulings import Answer, Ruling
from firsthand.live.verifiers import verify
from firsthand.live.waiting import finished
from firsthand.plaintext import printable
from firsthand.terms import ActionKind, Directive

if TYPE_CHECKING:
    from firsthand.ledger import Outcome

_T = TypeVar("_T")

APPROVER = "a person, through the application"
"""Who an override is recorded for, where the reply does not say who approved."""
APPROVED = "They approved it when asked."

UNDECIDED = frozenset({ActionKind.READ, ActionKind.SCRATCH})
"""The kinds of action that need no decision, and get no receipt."""


class Gate:
    """Decides for one run. The lock is never held while the operator's code runs."""

    def __init__(self, run: str, settings: Settings, *, partial: bool) -> None:
        self.run = run
        self.settings = settings
        self.record = Record(run, settings, partial=partial)
        self.lock = RLock()

    def take(self, events: Sequence[Event]) -> list[Event]:
        """Feed events, and tell the operator of any action that they overturn."""
        with self.lock:
            taken = self.record.take(events)
            revoked = self.record.settle(taken)
        for each in revoked:
            _call_back(self.settings.on_revoked, each)
        return taken

    def rule(self, made: Made, rests_on: Sequence[str]) -> Ruling:
        """Rule on a call. Asked again, with nothing changed, it gives the same ruling."""
        try:
            decision = self.informed(lambda: self.record.decision(made.call, rests_on))
            with self.lock:
                if made.ruling is not None and made.ruling.decision == decision:
                    return made.ruling
                ruling = self._ruling(made, decision)
                if decision.action.kind not in UNDECIDED:
                    ruling = self._receipted(ruling, rests_on)
                made.ruling = ruling
        except Exception as error:
            ruling = self._failed(made, error)
        if ruling.decision.action.kind not in UNDECIDED:
            self.announce(ruling)
        if ruling.needs_person and self.settings.ask:
            return self.settle(ruling, finished(self.settings.ask(ruling)))
        return ruling

    def informed(self, decide: Callable[[], Decision]) -> Decision:
        """Decide, in the light of the ledger's retractions and of what verifiers say."""
        with self.lock:
            decision = decide()
            if decision.claims and self.record.catch_up():
                decision = decide()
        if decision.directive == Directive.PROCEED or not self.settings.verifiers:
            return decision
        budget = self.settings.policy.verifiers
        if not self.take(verify(decision.claims, self.settings.verifiers, budget)):
            return decision
        with self.lock:
            return decide()

    def override(self, ruling: Ruling, by: str, reason: str) -> Ruling:
        """Let a refused call run, on the record."""
        if not all(isinstance(text, str) and text.strip() for text in (by, reason)):
            raise InputError("an override needs the name of a person, and a reason")
        with self.lock:
            made = self.record.calls.exactly(ruling.call.id)
            if made is None or made.call != ruling.call or made.ruling is None:
                raise InputError(f"this run has made no ruling on the call {ruling.call.id}")
            if made.ruling.decision != ruling.decision:
                raise InputError("new evidence has changed that ruling: check the call again")
            if made.ruling.allowed:
                return made.ruling
            entry = made.ruling.entry
            if books := self.record.books:
                entry = books.record(ruling.decision, "refused") if entry is None else entry
                books.ledger.override(entry, by=by, reason=reason)
            ruling = made.ruling = replace(
                ruling,
                outcome="overridden",
                refusal="",
                needs_person=False,
                overridden_by=by,
                override_reason=reason,
                entry=entry,
            )
            self.record.watch(ruling, ())
        self.announce(ruling)
        return ruling

    def settle(self, ruling: Ruling, reply: object) -> Ruling:
        """Apply a person's reply. Only `True` approves, because a typed "no" is truthy too."""
        said: Mapping[str, Any] = reply if isinstance(reply, Mapping) else {"approve": reply}
        if said.get("approve") is True:
            return self.override(ruling, said.get("by") or APPROVER, said.get("reason") or APPROVED)
        ruling = replace(ruling, needs_person=False, refusal=declined(ruling.decision))
        with self.lock:
            if made := self.record.calls.exactly(ruling.call.id):
                made.ruling = ruling
        return ruling

    def announce(self, result: Ruling | Answer) -> None:
        """Tell the tracer and the operator. Neither can change the decision."""
        try:
            spans.emit(self.run, result, with_text=self.settings.span_text)
        except Exception as error:
            faults.log_failure("write a span event", error)
        if self.settings.on_decision:
            _call_back(self.settings.on_decision, result)
        elif result.outcome == "observed":
            name, reasons = result.decision.action.name, objections(result.decision)
            why = " ".join(reason for reason, _ in reasons)
            faults.logger().warning(printable(f"firsthand would have stopped {name}: {why}"))

    def _ruling(self, made: Made, decision: Decision) -> Ruling:
        if decision.directive != Directive.HALT:
            return Ruling(call=made.call, decision=decision)
        if self.settings.mode == "observe":
            return Ruling(call=made.call, decision=decision, outcome="observed")
        count = self.record.refusals.count(decision, made=made.number, now=self.record.calls.count)
        return Ruling(
            call=made.call,
            decision=decision,
            outcome="refused",
            refusal=refusal(decision, count),
            needs_person=count >= MAX_REFUSALS,
        )

    def _receipted(self, ruling: Ruling, rests_on: Sequence[str]) -> Ruling:
        if books := self.record.books:
            outcome = cast("Outcome", ruling.outcome)  # An override comes only after its receipt.
            ruling = replace(ruling, entry=books.record(ruling.decision, outcome))
        if ruling.allowed:
            self.record.watch(ruling, rests_on)
        return ruling

    def _failed(self, made: Made, error: Exception) -> Ruling:
        faults.log_failure(f"decide on {made.call.tool}", error)
        policy = self.settings.policy
        decision = faults.undecided(faults.action_of(made.call, policy), policy, error)
        with self.lock:
            if made.ruling is None or made.ruling.decision != decision:
                made.ruling = replace(self._ruling(made, decision), error=faults.describe(error))
            return made.ruling


def _call_back(callback: Callable[[_T], object] | None, news: _T) -> None:
    try:
        if callback:
            finished(callback(news))
    except Exception:
        faults.logger().exception("a callback given to firsthand raised")
