"""The `firsthand` command. Each subcommand is a module that is imported only when it runs."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from enum import IntEnum
from importlib import import_module
from typing import NoReturn

from firsthand import __version__
from firsthand.errors import FirsthandError
from firsthand.plaintext import printable

_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


class Exit(IntEnum):
    """Exit statuses."""

    CLEAN = 0
    FINDINGS = 1
    BAD_INPUT = 2
    CANNOT_TELL = 3


COMMANDS = {
    "audit": "find who made it up, who repeated it and what rests on it",
    "policy": "draft a policy from the tools in a trace",
    "triage": "mark findings, tune the policy from the marks, and keep them as tests",
    "weigh": "combine sources' answers with no ground truth",
    "boundary": "say whether a model can know the answer to a question",
    "hook": "guard Claude Code",
    "proxy": "guard an MCP server",
    "gateway": "guard any client of a model's API",
    "serve": "run the console: live runs, an inbox, triage, and the gate over HTTP",
    "receipts": "list a ledger's decisions, or export them",
    "explain": "tell one recorded decision in plain words",
    "verify": "check a ledger's signatures and order",
    "retract": "withdraw a value or a source, and list what rested on it",
    "forget": "erase users' text from ledgers and stored traces",
    "key": "show, rotate, back up or recover the signing key",
    "demo": "play a failure without and with its guard",
}
"""Each names a module here with `configure(parser)` and `run(options) -> int`."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run one subcommand and return its exit status."""
    # The matrices here are small, so the threads that NumPy would start only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if argv is None:
        # The process is ours. Imports and audits make many objects and few cycles.
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)  # The system takes memory back faster than a last collection.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal is UTF-8
    words = sys.argv[1:] if argv is None else list(argv)
    options = _parser(chosen=words[0] if words else "").parse_args(words)
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except FirsthandError as error:
        complain(error)
        return Exit.BAD_INPUT
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    return status


def complain(problem: object) -> None:
    """Tell the user of a problem, on standard error."""
    from firsthand.masking import mask

    print(f"firsthand: {printable(mask(str(problem)))}", file=sys.stderr)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # it quotes the argument, which may be a file's name


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="firsthand",
        description="Trace what agents say and do to a source, or to the agent that made it up.",
        epilog="Exit status: 0 clean, 1 findings, 2 bad input or usage, 3 cannot tell.",
    )
    parser.add_argument("--version", action="version", version=f"firsthand {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in [chosen] if chosen in COMMANDS else COMMANDS:
        summary = COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            module = import_module(f"{__name__}.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser
