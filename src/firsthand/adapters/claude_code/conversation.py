"""Answers one hook: adds it to the record, and has it judged if it needs to be."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from firsthand.adapters.claude_code.cases import Case, Verdict
from firsthand.adapters.claude_code.protocol import RESULT_EVENTS, Hook, Reply, deny, warn
from firsthand.adapters.claude_code.record import Record, path_of
from firsthand.adapters.claude_code.translate import Project
from firsthand.adapters.claude_code.writer import Writer
from firsthand.events import REFUSAL_PREFIX, ToolCall, ToolResult
from firsthand.home import home
from firsthand.terms import DECIDED

if TYPE_CHECKING:
    from firsthand.policy import Policy

LONG_RECORD = 50
"""The rows in a record that is worth a background process."""


def respond(
    hook: Hook,
    policy: "Policy | str | None",
    ledger: str | None = None,
    *,
    background: bool = False,
) -> Reply | None:
    """What to tell Claude Code, which is usually nothing.

    A policy's file is read only for a decision, so a mistake in it loses nothing from the record.
    With `background`, a long conversation is judged by a process that outlives this one.
    """
    path = path_of(hook.session_id, home().absolute() / "claude-code")
    try:
        if hook.hook_event_name == "SessionEnd":
            from firsthand.adapters.claude_code.link import dismiss

            dismiss(path)
            return None
        with closing(Record(path)) as record:
            with record.transaction():
                case = Writer(record, hook).write()
                row = record.last_row()
            if case and isinstance(case.event, ToolCall):
                case = case if _may_be_decided(case.event, _loaded(policy)) else None
            verdict = None
            if background and row >= LONG_RECORD:
                verdict = _from_background(case, row, hook, path, policy, ledger)
            if case is None:
                _note_approval(hook, record, ledger)
                return None
            verdict = verdict or _from_replay(case, hook, record, policy, ledger)
            _keep(verdict, case, record)
            return verdict.reply
    except (sqlite3.Error, OSError) as error:
        return _without_record(hook, policy, f"{path} ({error})")


def _from_background(
    case: Case | None,
    row: int,
    hook: Hook,
    path: Path,
    policy: "Policy | str | None",
    ledger: str | None,
) -> Verdict | None:
    from firsthand.adapters.claude_code.link import Request, Setup, send

    if not isinstance(policy, str | None):
        return None  # Another process can load only a file.
    setup = Setup(record=str(path), session=hook.session_id, policy=policy, ledger=ledger)
    return send(Request(setup, row, case))


def _from_replay(
    case: Case, hook: Hook, record: Record, policy: "Policy | str | None", ledger: str | None
) -> Verdict:
    from firsthand.adapters.claude_code.judging import Follower

    return Follower(record, hook.session_id, _loaded(policy), ledger).rule(case)


def _keep(verdict: Verdict, case: Case, record: Record) -> None:
    if not isinstance(call := case.event, ToolCall):
        return
    if verdict.refusal:
        # No hook follows a denial, and a replay counts refusals by their results.
        record.add(ToolResult(call_id=call.id, tool=call.tool, content=verdict.refusal, error=True))
    if verdict.asked_entry is not None:
        record.note(f"asked {call.id}", verdict.asked_entry)


def _note_approval(hook: Hook, record: Record, ledger: str | None) -> None:
    """If a call that was put to the user has run, they said yes."""
    has_run = hook.hook_event_name in RESULT_EVENTS
    if ledger and has_run and (entry := record.noted(f"asked {hook.tool_use_id}")):
        from firsthand.ledger import Ledger

        with Ledger(ledger) as opened:
            opened.override(int(entry), by="Claude Code's user", reason="They were asked.")


def _without_record(hook: Hook, policy: "Policy | str | None", where: str) -> Reply:
    """With no record nothing can be checked, but that is no reason to stop a read."""
    problem = f"firsthand cannot keep its record in {where}."
    if hook.hook_event_name == "PreToolUse":
        call = Project(hook.cwd).call(hook)
        if _may_be_decided(call, _loaded(policy)):
            return deny(f"{REFUSAL_PREFIX} call: {problem} Tell the user.")
    return warn(f"{problem} Delete the file if it is damaged.")


def _loaded(policy: "Policy | str | None") -> "Policy":
    from firsthand.policy import Policy

    return Policy.load(policy) if isinstance(policy, str) else policy or Policy()


def _may_be_decided(call: ToolCall, policy: "Policy") -> bool:
    """False only for a call that the engine lets by whatever the record holds."""
    from firsthand.actions import classify

    effect = classify(call, policy)
    # A script that Claude wrote is judged by what it holds, which only the record shows.
    return effect.kind in DECIDED or bool(effect.runs)
