"""Keeps on disk what has left the reading window, in case a later part of the file needs it."""

import pickle
import weakref
from typing import IO, Generic, TypeVar

from firsthand import files
from firsthand.errors import LimitError

T = TypeVar("T")


class Shelf(Generic[T]):
    """Values in a temporary file that has no name, and that only this process can read."""

    def __init__(self) -> None:
        self._file: IO[bytes] | None = None
        self._sizes: dict[int, int] = {}
        self._end = 0

    def __contains__(self, place: object) -> bool:
        return place in self._sizes

    def put(self, value: T) -> int:
        """Keep a value, and give its place."""
        data = files.zstd().compress(pickle.dumps(value, pickle.HIGHEST_PROTOCOL), 1)
        place = self._end
        try:
            self._opened().seek(place)
            self._end += self._opened().write(data)
        except OSError as error:
            raise LimitError(
                f"a file this long needs temporary space: {error.strerror}. Set TMPDIR, or split it"
            ) from error
        self._sizes[place] = len(data)
        return place

    def take(self, place: int) -> T:
        """Remove the value at a place, and give it."""
        self._opened().seek(place)
        value: T = pickle.loads(
            files.zstd().decompress(self._opened().read(self._sizes.pop(place)))
        )
        return value

    def _opened(self) -> IO[bytes]:
        if self._file is None:
            import tempfile

            self._file = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts as long as the shelf)
            weakref.finalize(self, self._file.close)
        return self._file
