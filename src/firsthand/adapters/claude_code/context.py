"""What Claude is shown with no hook to tell of it: instructions, mentioned files, the branch."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Literal

from firsthand.errors import InputError
from firsthand.events import Input
from firsthand.files import read_text

MAX_FILE = 2**20
"""The most characters in a file that is read. The values in a longer one are asked about."""
MAX_FILES = 200
"""The most files read for one hook, and the most names taken from a mentioned folder."""

INSTRUCTION_FILES = ("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md")

_MENTION = re.compile(r'(?<![\w`])@(?:"([^"\n]+)"|((?:\\ |[^\s#`])+))')


def at_start(folder: Path) -> Iterator[Input]:
    """The project's instructions, and what Claude is told about where it is."""
    folders = [folder, *folder.parents]
    found = [each / name for each in folders for name in INSTRUCTION_FILES]
    yield from instructions([*found, *sorted(folder.glob(".claude/rules/**/*.md"))])
    if branch := next(filter(None, map(_branch, folders)), None):
        yield Input(role="operator", text=f"Current branch: {branch}")


def instructions(paths: Iterable[Path]) -> Iterator[Input]:
    """Instruction files, with those that they import."""
    queue = list(dict.fromkeys(paths))
    read = 0
    for path in queue:  # Grows as imports are found.
        for each in _read(path, "operator") if read < MAX_FILES else ():
            read += 1
            yield each
            queue += [new for new in _mentions(each.text, path.parent) if new not in queue]


def mentioned(prompt: str, folder: Path) -> Iterator[Input]:
    """The files, and the listings of folders, that a prompt names with @."""
    for path in _mentions(prompt, folder):
        yield from _read(path, "document")
        with suppress(OSError):
            names = (each.name for each in islice(path.iterdir(), MAX_FILES))
            yield Input(role="document", name=str(path), text="\n".join(names))


def _mentions(text: str, folder: Path) -> Iterator[Path]:
    for match in islice(_MENTION.finditer(text), MAX_FILES):
        name = match[1] or match[2].replace("\\ ", " ").rstrip(".,;:!?)'\"")
        with suppress(OSError, RuntimeError, ValueError):
            yield (folder / Path(name).expanduser()).resolve(strict=True)


def _read(path: Path, role: Literal["operator", "document"]) -> list[Input]:
    text = _text(path)
    return [Input(role=role, name=str(path), text=text)] if text else []


def _text(path: Path) -> str:
    """A file's text, or none if it is missing, binary, too long, or a pipe that might never end."""
    try:
        return read_text(path, limit=MAX_FILE) if path.is_file() else ""
    except (InputError, OSError):
        return ""


def _branch(folder: Path) -> str:
    git = folder / ".git"
    if pointer := _text(git):  # In a worktree it is a file that names the real folder.
        git = folder / pointer.removeprefix("gitdir:").strip()
    return _text(git / "HEAD").strip().removeprefix("ref: refs/heads/")
