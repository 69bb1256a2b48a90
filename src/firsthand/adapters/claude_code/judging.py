"""Feeds a record to a live run, and words the run's rulings for Claude Code."""

from firsthand.adapters import partial
from firsthand.adapters.claude_code import protocol
from firsthand.adapters.claude_code.cases import Case, Verdict
from firsthand.adapters.claude_code.record import Record
from firsthand.events import Statement, ToolCall
from firsthand.live import Run
from firsthand.policy import Policy


class Follower:
    """A run that has been fed a record as far as some row."""

    def __init__(self, record: Record, session: str, policy: Policy, ledger: str | None) -> None:
        self.run = Run(policy, id=session, partial=True, ledger=ledger, clock=None)
        self._record = record
        self._row = 0

    def advance(self, row: int) -> None:
        """Feed the rows up to this one. Hooks of parallel calls may have added more since."""
        if row > self._row:
            with self.run.replaying():
                self.run.feed(*self._record.events(after=self._row, until=row))
            self._row = row

    def has_passed(self, case: Case) -> bool:
        """Whether it is too late to rule on a case as of its own row."""
        event = case.event
        waits = isinstance(event, ToolCall) and self.run.awaits(event.tool, event.id)
        return case.row <= self._row and not waits

    def rule(self, case: Case) -> Verdict:
        """Rule on a call or an answer that is in the record."""
        self.advance(case.row)
        if isinstance(case.event, ToolCall):
            return self._on_call(case.event)
        return self._on_answer(case.event, retry=case.retry)

    def _on_call(self, call: ToolCall) -> Verdict:
        ruling = self.run.check(call)
        if ruling.allowed:
            return Verdict()
        match partial.course(ruling, self.run.settings.policy):
            case "allow":
                self.run.override(ruling, by=partial.SETTING, reason=partial.ALLOWED)
                return Verdict()
            case "ask":
                return Verdict(protocol.ask(partial.question(ruling)), asked_entry=ruling.entry)
            case "refuse":
                return Verdict(protocol.deny(ruling.refusal), refusal=ruling.refusal)

    def _on_answer(self, said: Statement, *, retry: bool) -> Verdict:
        """Claude Code cannot change an answer's text, so a disclosure is shown beside it."""
        self.run.allow_retry()  # Claude Code keeps the count, for each of its agents.
        answer = self.run.answer(said.text, agent=said.agent, retry=retry)
        if answer.error:
            return Verdict(protocol.warn(f"firsthand could not check this answer: {answer.error}"))
        if answer.outcome == "sent_back":
            return Verdict(protocol.block(answer.feedback))
        if answer.text != said.text:
            added = answer.text.removeprefix(said.text).strip()
            return Verdict(protocol.warn(f"firsthand: {added}"))
        return Verdict()
