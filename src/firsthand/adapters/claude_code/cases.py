"""What a hook asks to have judged and what it is told, whichever process judges it."""

from msgspec import Struct

from firsthand.adapters.claude_code.protocol import Reply
from firsthand.events import Statement, ToolCall


class Case(Struct, frozen=True):
    """A call or an answer that awaits a reply."""

    event: ToolCall | Statement
    row: int
    """Its place in the record. It is judged on the rows before it."""
    retry: bool = False
    """It is an answer, and has not yet been sent back."""


class Verdict(Struct, frozen=True):
    """What to tell Claude Code, and what the record must keep of that."""

    reply: Reply | None = None
    refusal: str = ""
    """What Claude is shown in place of the call's result."""
    asked_entry: int | None = None
    """The ledger's entry for a call that is put to the user."""
