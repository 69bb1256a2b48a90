"""Replays what bears on a call or an answer through a live run, and words the reply."""

from firsthand.actions import Effect
from firsthand.adapters import partial
from firsthand.adapters.claude_code import protocol, recall
from firsthand.adapters.claude_code.protocol import Hook, Reply
from firsthand.adapters.claude_code.record import Record, Recorded
from firsthand.claims.sentences import split
from firsthand.events import ToolCall, ToolResult
from firsthand.live import Run
from firsthand.policy import Policy


class Judge:
    """Answers the hooks that need the engine."""

    def __init__(self, hook: Hook, record: Record, policy: Policy, ledger: str | None) -> None:
        self._hook, self._record, self._policy, self._ledger = hook, record, policy, ledger

    def call(self, call: ToolCall, effect: Effect) -> Reply | None:
        """Rule on a call, which is the last event in the record."""
        run = self._replay(recall.for_call(call, effect, self._record, self._policy))
        ruling = run.check(call)
        if ruling.allowed:
            return None
        match partial.course(ruling, self._policy):
            case "allow":
                run.override(ruling, by=partial.SETTING, reason=partial.ALLOWED)
                return None
            case "ask":
                self._record.note(f"asked {call.id}", ruling.entry or "")
                return protocol.ask(partial.question(ruling))
            case "refuse":
                # No hook follows a denial, and a later replay counts refusals by their results.
                refusal = ToolResult(
                    call_id=call.id, tool=call.tool, content=ruling.refusal, error=True
                )
                self._record.add(refusal)
                return protocol.deny(ruling.refusal)

    def answer(self, text: str) -> Reply | None:
        """Rule on what an answer says about tests. The rest of it is left alone."""
        sentences = (text[start:end] for start, end in split(text))
        # An admission that something fails changes what the sentence before it claims.
        claims = "\n".join(s for s in sentences if protocol.ABOUT_TESTS.search(s) or "fail" in s)
        run = self._replay(recall.for_tests(self._record, self._policy))
        answer = run.answer(claims, agent=self._hook.agent, retry=not self._hook.stop_hook_active)
        if answer.error:
            return protocol.warn(f"firsthand could not check this answer: {answer.error}")
        if not answer.findings:
            return None
        if answer.outcome == "sent_back":
            return protocol.block(answer.feedback)
        if answer.outcome == "disclosed":
            return protocol.warn(" ".join(["firsthand:", *(f.reason for f in answer.findings)]))
        return None

    def _replay(self, events: list[Recorded]) -> Run:
        run = Run(self._policy, id=self._hook.session_id, partial=True, ledger=self._ledger)
        run.feed(*events)
        return run
