"""`firsthand verify`: check that a ledger is as it was signed."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from firsthand.cli import Exit
from firsthand.cli._ledgers import add_ledger_options, open_ledger, show
from firsthand.errors import InputError

MAX_CHECKPOINT_CHARACTERS = 2**20


def configure(parser: ArgumentParser) -> None:
    """Declare the options."""
    add_ledger_options(parser, keys=True)
    add = parser.add_argument
    add("--checkpoint", metavar="FILE", help="also check that nothing was cut since this was saved")
    add("--save-checkpoint", type=Path, metavar="FILE", help="if all is sound, save its state here")


def run(options: Namespace) -> int:
    """Verify, and give 1 if anything is wrong."""
    from firsthand.files import read_text

    saved = None
    if options.checkpoint is not None:
        saved = read_text(options.checkpoint, limit=MAX_CHECKPOINT_CHARACTERS)
    with open_ledger(options) as ledger:
        verdict = ledger.verify(saved)
    if not verdict:
        show([f"FAILED: {verdict.problem}."])
        return Exit.FINDINGS
    erased = f", {verdict.erased:,} with text erased" if verdict.erased else ""
    noun = "entry" if verdict.entries == 1 else "entries"
    extends = " It extends the saved checkpoint." if saved else ""
    print(f"Verified {verdict.entries:,} {noun}{erased}.{extends}")
    if options.save_checkpoint:
        _save(verdict.checkpoint, options.save_checkpoint)
    return Exit.CLEAN


def _save(checkpoint: str, path: Path) -> None:
    from firsthand.ledger.entries import CHECKPOINTS

    try:
        # A slip of the hand must not put a checkpoint over a ledger or a key.
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as file:
                if CHECKPOINTS.payload_type.encode() not in file.read(1024):
                    raise InputError(f"{path} is not a checkpoint, so it was left alone")
        path.write_text(checkpoint + "\n", encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
