"""Guards Claude Code through its hooks.

Each hook is a new process, so the conversation is kept in a record on disk. Most hooks only add to
it. The engine is loaded for an irreversible call or a claim about tests, and is then given only the
part of the record that bears on it.
"""

from firsthand.adapters.claude_code.conversation import respond
from firsthand.adapters.claude_code.protocol import parse, settings

__all__ = ["parse", "respond", "settings"]
