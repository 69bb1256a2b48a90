"""Finds words and numbers in a growing body of text, at a cost that does not grow with it.

The text is kept twice more, a byte for a character: once with only its letters and digits, and
once with only its digits. Whatever else stood there is a space, so one search finds "48,250",
"48.250" and "48 250". Pages that are searched often get an index, which names the pages that may
hold a token. A hit is only a candidate: the caller reads what really stands there.
"""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar
from zlib import crc32

from msgspec import Struct

T = TypeVar("T")

_PAGE = 4096
_OVERLAP = 300
"""A phrase may run over into the next page by this much."""
_BUCKETS = 2**16
_SCANS_BEFORE_INDEXING = 48
"""Indexing a page costs about as much as scanning it this many times."""
_UNINDEXED = 2 * _PAGE
_REMEMBERED = 4096
_WORDS = bytes(ord(c.lower()) if c.isascii() and c.isalnum() else 32 for c in map(chr, range(256)))
_DIGITS = bytes(byte if 48 <= byte <= 57 else 32 for byte in range(256))
_START, _END = 7, 4
"""A long token is also filed under its ends: a short hash, or the last digits of a card."""
_PAIRS = re.compile(rb" (?=(\d{1,3} \d\d))")
"""A short number is on every page, so it is also filed with the two digits that follow it."""


class Probe(Struct, frozen=True, gc=False, cache_hash=True):
    """Something to search for."""

    needle: bytes
    """As folded. A space at either end makes that a boundary."""
    digits_only: bool = False

    @property
    def tokens(self) -> list[bytes]:
        """What any page that holds it is filed under."""
        first, *whole, last = self.needle.split(b" ")
        ends = [last[:_START]] * (len(last) >= _START) + [first[-_END:]] * (
            len(first) >= _END and first[-_END:].isdigit()
        )
        return [*filter(None, whole), *_PAIRS.findall(self.needle)] or ends


def fold(text: str) -> bytes:
    """The text as it is searched: ASCII letters in lower case, digits, and spaces."""
    return text.encode("ascii", "replace").translate(_WORDS)


def _buckets(probe: Probe) -> list[int]:
    return [crc32(token) % _BUCKETS for token in probe.tokens]


def _tokens(words: bytes, digits: bytes) -> set[bytes]:
    """What a page is filed under."""
    digits = digits.replace(b" " * 12, b"  ")  # It is mostly spaces, and a pattern stops at each.
    spelled, numbers = set(words.split()), set(digits.split())
    starts = [word[:_START] for word in spelled if len(word) > _START]
    ends = [number[-_END:] for number in numbers if len(number) > _END]
    return spelled.union(numbers, starts, ends, _PAIRS.findall(digits))


class Corpus(Generic[T]):
    """Texts in the order in which they were added, each with its owner."""

    def __init__(self) -> None:
        self._words = bytearray(b" ")
        self._digits = bytearray(b" ")
        self._owners: list[T] = []
        self._starts = array("q")
        self._pages: dict[int, array[int]] = {}
        self._indexed = 0
        """How many pages the index covers."""
        self._scans = 0
        self._none_before: dict[Probe, int] = {}
        """Most probes find nothing, and are tried again. They then read only what is new."""

    def __len__(self) -> int:
        return len(self._words)

    def add(self, text: str, owner: T) -> int:
        """Add a text, and return its position."""
        position, folded = len(self._words), fold(text) + b"  "
        self._owners.append(owner)
        self._starts.append(position)
        self._words += folded
        self._digits += folded.translate(_DIGITS)
        return position

    def find(self, probe: Probe, start: int = 1, end: int = 0) -> Iterator[tuple[T, int]]:
        """Each hit between two positions, latest first, as an owner and an offset in its text."""
        view = self._digits if probe.digits_only else self._words
        needle, end = probe.needle, end or len(view)
        # Most searches are of one call's arguments, and find nothing.
        if end - start <= _PAGE and view.rfind(needle, start - 1, end + len(needle)) < 0:
            return iter(())
        return self._hits(probe, view, start, end)

    def _hits(self, probe: Probe, view: bytearray, start: int, end: int) -> Iterator[tuple[T, int]]:
        needle, length = probe.needle, len(probe.needle)
        clear = self._none_before.get(probe, 0)
        if clear >= end or clear >= len(view) - length:
            return
        earliest, lead = end - length, length - len(needle.lstrip())
        for low, high in self._stretches(probe, clear if clear >= start else start - 1, end):
            at = high
            while (at := view.rfind(needle, low, at + length - 1)) >= 0:
                earliest = at
                number = bisect_right(self._starts, at + lead) - 1
                yield self._owners[number], at + lead - self._starts[number]
        if start - 1 <= clear < earliest:
            if len(self._none_before) >= _REMEMBERED:
                self._none_before.clear()
            self._none_before[probe] = earliest

    def _stretches(self, probe: Probe, start: int, end: int) -> Iterable[tuple[int, int]]:
        """Where a hit may start, latest first."""
        if end - start <= _UNINDEXED or not (buckets := _buckets(probe)):
            return ((start, end),)
        self._index_if_due()
        return self._filed_under(buckets, start, end)

    def _filed_under(self, buckets: list[int], start: int, end: int) -> Iterator[tuple[int, int]]:
        covered = self._indexed * _PAGE
        if end > covered:
            yield max(start, covered), end
        pages = min([self._pages.get(bucket, ()) for bucket in buckets], key=len)
        if not pages:
            return
        first, last = bisect_left(pages, start // _PAGE), bisect_left(pages, -(-end // _PAGE))
        for number in range(last - 1, first - 1, -1):
            low = pages[number] * _PAGE
            if low < covered:
                yield max(low, start), min(low + _PAGE, end)

    def _index_if_due(self) -> None:
        whole = (len(self._words) - _OVERLAP) // _PAGE
        self._scans += whole > self._indexed
        if self._scans < _SCANS_BEFORE_INDEXING:
            return
        for page in range(self._indexed, whole):
            stretch = slice(page * _PAGE, (page + 1) * _PAGE + _OVERLAP)
            tokens = _tokens(bytes(self._words[stretch]), bytes(self._digits[stretch]))
            for bucket in {crc32(token) % _BUCKETS for token in tokens}:
                if (pages := self._pages.get(bucket)) is None:
                    self._pages[bucket] = array("i", (page,))
                else:
                    pages.append(page)
        self._indexed, self._scans = whole, 0
