"""Reads trace files of any known format, found by content, as runs of events."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from firsthand import files
from firsthand.errors import InputError
from firsthand.events import Trace
from firsthand.readers.dumps import dump_in, trace_of
from firsthand.readers.records import Record, records
from firsthand.readers.translator import Translator

__all__ = ["Translator", "expand", "parse", "read"]

SUFFIXES = frozenset({".json", ".jsonl", ".ndjson", ".otlp", ".pb", ".binpb", ".txt", ".log"})
"""What a trace in a folder may be called, with or without ".gz". A named file is always read."""


def expand(paths: Iterable[str | Path]) -> list[str]:
    """The paths, with each folder replaced by the traces under it in order of name."""
    found: list[str] = []
    for path in map(str, paths):
        inside = _traces_under(Path(path)) if path != files.STDIN and Path(path).is_dir() else []
        # A folder with no traces stays, so that reading it says so and the rest are still read.
        found += inside or [path]
    return list(dict.fromkeys(found))


def _traces_under(folder: Path) -> list[str]:
    return [
        str(path)
        for path in sorted(folder.rglob("*"))
        if Path(path.name.lower().removesuffix(".gz")).suffix in SUFFIXES
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and path.is_file()
    ]


def read(path: str | Path) -> Iterator[Trace]:
    """The runs in one file, or in standard input for `-`."""
    with files.open_text(path) as text:
        for record in records(text):
            if not isinstance(record, Record):
                raise InputError(f"{path}: {record.error()}")
            for trace in parse(record.value):
                yield replace(trace, id=trace.id or str(path), path=str(path), line=record.line)


def parse(data: object) -> Iterator[Trace]:
    """The runs in data that is already in memory."""
    if (dump := dump_in(data, 1)) is None:
        raise InputError("not a trace in any known format")
    yield trace_of([dump])
