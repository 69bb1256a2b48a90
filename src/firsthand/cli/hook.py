"""`firsthand hook`: guard Claude Code."""

import gc
import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from firsthand.cli import Exit, complain
from firsthand.errors import InputError

MAX_INPUT = 64 * 2**20
"""The most characters in one hook's input."""
MAX_SECONDS = 45
"""How long a hook may take. Claude Code waits at least a minute for one before a call."""

_NOT_BLOCKING = 1
"""Claude Code shows this status's message and goes on. `Exit.BAD_INPUT` blocks."""


def configure(parser: ArgumentParser) -> None:
    """Declare the options."""
    add = parser.add_argument
    add("client", choices=("claude-code",), help="who sends the hook's JSON on standard input")
    add("--settings", action="store_true", help="print what to paste into .claude/settings.json")
    add("--policy", metavar="FILE", help="a TOML policy")
    add("--ledger", metavar="URL", help="keep a signed receipt of each decision here")
    add(
        "--no-background",
        dest="background",
        action="store_false",
        help="leave no process running; a long conversation is then slower to judge",
    )


def run(options: Namespace) -> int:
    """Answer one hook."""
    if options.settings:
        return _print_settings(options)
    if sys.stdin.isatty():
        raise InputError("Claude Code runs this command. To set it up, add --settings")
    # The process is short-lived, and collecting garbage would take a seventh of its time.
    gc.disable()
    event = "PreToolUse"  # Until the input shows otherwise, a call may be at stake.
    try:
        from firsthand.adapters import claude_code
        from firsthand.files import STDIN, read_text

        if (hook := claude_code.parse(read_text(STDIN, limit=MAX_INPUT))) is None:
            return Exit.CLEAN
        event = hook.hook_event_name
        with _deadline(event):
            reply = claude_code.respond(hook, *_absolute(options), background=options.background)
    except Exception as error:  # Python's own exit status for a crash would let the call run.
        complain(error if isinstance(error, InputError) else f"the hook failed: {error!r}")
        return Exit.BAD_INPUT if event == "PreToolUse" else _NOT_BLOCKING
    if reply:
        print(json.dumps(reply))
    return Exit.CLEAN


@contextmanager
def _deadline(event: str) -> Iterator[None]:
    """Reply and leave when time runs out, since Claude Code takes a hook's silence for a yes."""
    from threading import Timer

    from firsthand.adapters.claude_code.protocol import too_slow

    def give_up() -> None:
        print(json.dumps(too_slow(event, MAX_SECONDS)), flush=True)
        os._exit(Exit.CLEAN)

    timer = Timer(MAX_SECONDS, give_up)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


def _absolute(options: Namespace) -> tuple[str | None, str | None]:
    """The policy's file and the ledger, as a process in another folder can find them."""
    policy, ledger = options.policy, options.ledger
    if ledger and "://" not in ledger:
        ledger = str(Path(ledger).expanduser().resolve())
    return policy and str(Path(policy).resolve()), ledger


def _print_settings(options: Namespace) -> int:
    import shlex

    from firsthand.adapters import claude_code
    from firsthand.policy import Policy

    # Paths are absolute, because hooks run in whichever folder Claude is in, with its PATH.
    # -P keeps a project's own json.py, say, from being imported in place of Python's.
    words = [sys.executable, "-P", "-m", "firsthand", "hook", options.client]
    policy, ledger = _absolute(options)
    if policy:
        Policy.load(policy)
        words += ["--policy", policy]
    if ledger:
        words += ["--ledger", ledger]
    if not options.background:
        words.append("--no-background")
    print(json.dumps(claude_code.settings(shlex.join(words)), indent=2))
    return Exit.CLEAN
