"""Guards Claude Code through its hooks.

Each hook is a new process, so the conversation is kept in a record on disk. Most hooks only add to
it. A call that the guards decide, and an answer, are judged by a `Run` that has been fed the whole
record. So the verdict is the engine's own, and nothing here picks out what is relevant.

While the record is short, the hook replays it. After that a background process keeps the run in
memory and feeds it each new row, so that no step costs more because the conversation is long.
"""

from firsthand.adapters.claude_code.conversation import respond
from firsthand.adapters.claude_code.protocol import parse, settings

__all__ = ["parse", "respond", "settings"]
