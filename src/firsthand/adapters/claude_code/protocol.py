"""What Claude Code sends to a hook, and what it takes back.

See https://code.claude.com/docs/en/hooks. A call that passes gets no reply at all, because "allow"
would skip the user's own permission prompt.
"""

import json
from typing import Any

import msgspec
from msgspec import Struct

from firsthand.errors import InputError

Reply = dict[str, Any]

RESULT_EVENTS = ("PostToolUse", "PostToolUseFailure")
TOOL_EVENTS = ("PreToolUse", *RESULT_EVENTS)
STOP_EVENTS = ("SubagentStop", "Stop")
EVENTS = (
    "SessionStart",
    "InstructionsLoaded",
    "UserPromptSubmit",
    *TOOL_EVENTS,
    "PostCompact",
    *STOP_EVENTS,
    "SessionEnd",
)

TIMEOUT_SECONDS = 120
"""How long Claude Code waits for a hook. After that, it lets the call run."""

_PERMISSION_EVENTS = ("PermissionRequest", "PermissionDenied")


class Hook(Struct, frozen=True, kw_only=True):
    """One hook's input. Each event fills in only its own fields."""

    hook_event_name: str
    session_id: str
    cwd: str = ""
    agent_id: str = ""
    """Set only inside a sub-agent."""
    agent_type: str = ""
    prompt: str = ""
    file_path: str = ""
    """The instruction file that was loaded."""
    tool_name: str = ""
    tool_input: dict[str, Any] | None = None
    tool_use_id: str = ""
    tool_response: Any = None
    error: str = ""
    compact_summary: str = ""
    last_assistant_message: str | None = None
    stop_hook_active: bool = False
    """The answer has been sent back once already."""

    @property
    def agent(self) -> str:
        """Who acts. Sub-agents of one type may run side by side, so the name has part of the id."""
        return f"{self.agent_type or 'agent'}-{self.agent_id[-6:]}" if self.agent_id else "claude"


class _Named(Struct):
    hook_event_name: str
    tool_input: Any = None


def parse(text: str) -> Hook | None:
    """Read a hook's input, or raise InputError. None for an event that is of no interest."""
    try:
        # JavaScript cuts strings in the middle of a character, which msgspec would not take.
        whole = json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace")
        named = msgspec.json.decode(whole, type=_Named)
        known = named.hook_event_name in EVENTS
        hook = msgspec.json.decode(whole, type=Hook) if known else None
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"standard input is not a Claude Code hook's JSON: {error}") from error
    if hook is None:
        if named.tool_input is None or named.hook_event_name in _PERMISSION_EVENTS:
            return None
        raise InputError(f"a tool call came with an unknown event, {named.hook_event_name!r}")
    if hook.hook_event_name in TOOL_EVENTS and (not hook.tool_name or hook.tool_input is None):
        raise InputError(f"the {hook.hook_event_name} hook's input lacks tool_name or tool_input")
    return hook


def ask(reason: str) -> Reply:
    """Put a call to the user. Claude is not shown the reason."""
    return _permission("ask", reason)


def deny(reason: str) -> Reply:
    """Refuse a call. Claude is shown the reason."""
    return _permission("deny", reason)


def block(reason: str) -> Reply:
    """Send an answer back to Claude."""
    return {"decision": "block", "reason": reason}


def warn(message: str) -> Reply:
    """Show the user a line, and change nothing."""
    return {"systemMessage": message}


def settings(command: str) -> Reply:
    """The part of a settings file that has Claude Code run a command at each event."""
    commands = dict.fromkeys(EVENTS, command)
    # Only status 2 stops a call, and a command that cannot start gives another.
    commands["PreToolUse"] += " || exit 2"
    return {
        "hooks": {
            event: [{"hooks": [{"type": "command", "command": line, "timeout": TIMEOUT_SECONDS}]}]
            for event, line in commands.items()
        }
    }


def too_slow(event: str, seconds: float) -> Reply:
    """The reply of a hook that has run out of time."""
    problem = f"firsthand could not check this within {seconds:g} seconds."
    return ask(f"{problem} Let it run?") if event == "PreToolUse" else warn(problem)


def _permission(decision: str, reason: str) -> Reply:
    output = {"permissionDecision": decision, "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **output}}
