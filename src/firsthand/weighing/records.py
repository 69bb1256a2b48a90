"""Keeps agents' track records in a file, from one run to the next."""

from pathlib import Path

import msgspec

from firsthand import files
from firsthand.consensus import TrackRecords
from firsthand.errors import InputError


def load_records(path: str | Path) -> TrackRecords:
    """The records that `save_records` wrote."""
    try:
        return msgspec.json.decode(files.read_text(path), type=TrackRecords)
    except msgspec.DecodeError as error:
        raise InputError(f"{path}: is not a file of track records: {error}") from error


def save_records(records: TrackRecords, path: str | Path) -> None:
    """Write the records as JSON. An earlier file stays whole until the new one is complete."""
    with files.replacing(Path(path)) as out:
        out.write(msgspec.json.encode(records, order="sorted").decode() + "\n")
