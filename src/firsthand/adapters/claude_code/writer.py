"""Adds what one hook tells to the record."""

import time
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from firsthand.adapters.claude_code.cases import Case
from firsthand.adapters.claude_code.protocol import RESULT_EVENTS, STOP_EVENTS, Hook
from firsthand.adapters.claude_code.record import Record, Recorded, prune
from firsthand.adapters.claude_code.translate import Project
from firsthand.events import Clock, Input, Statement

_CLOCK_SECONDS = 60


class Writer:
    """Writes one hook, inside the record's transaction."""

    def __init__(self, record: Record, hook: Hook) -> None:
        self._record, self._hook = record, hook
        self._root = record.noted("root")
        self._project = Project(self._root or hook.cwd or "/")

    def write(self) -> Case | None:
        """Add the hook's events, and return the call or the answer that awaits a reply."""
        hook, project = self._hook, self._project
        if not self._root:
            self._record.note("root", hook.cwd or "/")
            prune(self._record.path.parent)
        self._note_time()
        # The hook may have been set up in the middle of a conversation.
        if not self._root or hook.hook_event_name in {"SessionStart", "InstructionsLoaded"}:
            self._read_instructions()
        match hook.hook_event_name:
            case "UserPromptSubmit":
                self._add(project.prompt(hook))
            case "PostCompact" if hook.compact_summary:
                self._add([Input(role="summary", text=project.relative(hook.compact_summary))])
            case "PreToolUse":
                call = project.call(hook)
                return Case(call, self._record.add(call))
            case event if event in RESULT_EVENTS:
                self._add([call := project.call(hook), *project.outcome(hook, call)])
            case event if event in STOP_EVENTS and hook.last_assistant_message:
                text = project.relative(hook.last_assistant_message)
                answer = Statement(agent=hook.agent, text=text)
                return Case(answer, self._record.add(answer), retry=not hook.stop_hook_active)
        return None

    def _note_time(self) -> None:
        """A replay must read "tomorrow" as of the day on which it was said."""
        if (now := time.time()) >= float(self._record.noted("time") or 0) + _CLOCK_SECONDS:
            self._record.note("time", now)
            self._add([Clock(now=datetime.fromtimestamp(now).astimezone())])

    def _read_instructions(self) -> None:
        from zlib import crc32

        from firsthand.adapters.claude_code import context

        hook = self._hook
        found = list(context.at_start(Path(hook.cwd))) if hook.cwd else []
        found += context.instructions([Path(hook.file_path)] if hook.file_path else [])
        for each in found:
            note, version = f"loaded {each.name}", str(crc32(each.text.encode()))
            if self._record.noted(note) != version:
                self._record.note(note, version)
                self._add([each])

    def _add(self, events: Iterable[Recorded]) -> None:
        for event in events:
            if isinstance(event, Input) and event.name:
                name, text = self._project.relative([event.name, event.text])
                event = replace(event, name=name, text=text)
            self._record.add(event)
