"""Finds known secrets again: whole, cut short by an excerpt, or in pieces."""

import re
from collections.abc import Iterator

SHINGLE = 6
STRIDE = 3
SHORTEST_PIECE = SHINGLE + STRIDE - 1
"""Any piece of this length holds one of its secret's indexed shingles."""
MAX_SHARING = 16
"""How many secrets are kept under one shingle. Keys that share a prefix differ further on."""
MAX_SHINGLES = 50_000
"""Past this, as in a dump of keys, each new secret is indexed by two shingles, to bound memory."""

_ORDINARY = re.compile(r"[A-Z]?[a-z]+|\d{,7}|.{,5}")
"""A password such as "postgres" or 1234, which a run may also use as a word or a number."""
_WORDS = re.compile(r"(?:[A-Z]?[a-z]++|[\W_]++|[A-Z]++(?![a-z]))*+")
_CHANGE_OF_CASE = re.compile(r"[a-z][A-Z]")
"""In a password it may join two words. In a key it is chance."""
_SHORT_PART = re.compile(r"(?<![^\W_])(?=[^\W_]{3,7}(?![^\W_]))(?:\d+[^\W\d_]|[^\W\d_]+\d)[^\W_]*")
"""Letters and digits between a password's marks, as "Vq7" in "Vq7!pine", are read as a value."""
_LONGEST_PASSWORD = 40
_STANDING_ALONE = re.compile(r"""(?:^|(?<=["'`]))[^\s"'`\\]{3,40}(?=\\*["'`]|$)""")

Found = tuple[int, int, str]
"""A start, an end, and the secret that is there in whole or in part."""


class Index:
    """Secrets by their shingles, so that a search costs the same however many there are."""

    def __init__(self) -> None:
        self.secrets: set[str] = set()
        self._shingles: dict[str, list[tuple[str, int]]] = {}
        self._parts: dict[str, str] = {}

    def add(self, secret: str) -> None:
        """Know one more."""
        if secret in self.secrets:
            return
        self.secrets.add(secret)
        if len(secret) <= _LONGEST_PASSWORD:
            self._parts |= dict.fromkeys(_SHORT_PART.findall(secret), secret)
        if not _ORDINARY.fullmatch(secret):
            last = len(secret) - SHINGLE
            room = len(self._shingles) < MAX_SHINGLES
            for offset in {*(range(0, last, STRIDE) if room else [last // 2]), last}:
                sharing = self._shingles.setdefault(secret[offset : offset + SHINGLE], [])
                if len(sharing) < MAX_SHARING:
                    sharing.append((secret, offset))

    def find(self, text: str) -> Iterator[Found]:
        """The places of known secrets. An ordinary word counts only alone or in quotation marks."""
        for match in _STANDING_ALONE.finditer(text):
            if match[0] in self.secrets:
                yield *match.span(), match[0]
        for match in _SHORT_PART.finditer(text) if self._parts else ():
            if match[0] in self._parts:
                yield *match.span(), self._parts[match[0]]
        shingles, covered = self._shingles, 0
        places = range(len(text) - SHINGLE + 1) if shingles else ()
        for place in [at for at in places if text[at : at + SHINGLE] in shingles]:
            if place + SHINGLE > covered:
                sharing = shingles[text[place : place + SHINGLE]]
                fits = (_extend(text, place, *each) for each in sharing)
                start, end, secret = max(fits, key=_closeness)
                if _gives_away(text, start, end, secret):
                    covered = end
                    yield start, end, secret


def _extend(text: str, place: int, secret: str, offset: int) -> Found:
    """All that the text and the secret have in common, around a shingle that they share."""
    shift, start, end = place - offset, place, place + SHINGLE
    while start > max(shift, 0) and text[start - 1] == secret[start - 1 - shift]:
        start -= 1
    while end < min(len(text), shift + len(secret)) and text[end] == secret[end - shift]:
        end += 1
    return start, end, secret


def _closeness(found: Found) -> tuple[int, int]:
    start, end, secret = found
    return end - start, -len(secret)


def _gives_away(text: str, start: int, end: int, secret: str) -> bool:
    """Whether a match is the secret or a part of it, and not a word that it happens to hold."""
    if end - start == len(secret) or "…" in (text[start - 1 : start], text[end : end + 1]):
        return True
    piece = text[start:end]
    random = len(secret) > _LONGEST_PASSWORD and _CHANGE_OF_CASE.search(piece)
    worded = _WORDS.fullmatch(piece) and not random
    return len(piece) >= SHORTEST_PIECE * (2 if worded else 1)
