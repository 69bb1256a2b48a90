"""Tells what kind of action a tool call is, from the policy, its name and its arguments.

Nothing here does I/O. What is not known to be harmless is irreversible.
"""

from firsthand.actions.effect import Code, Constant, Effect, Write
from firsthand.actions.tools import classify

__all__ = ["Code", "Constant", "Effect", "Write", "classify"]
