"""Cuts text into words, and words down to their stems."""

import re
import threading
import unicodedata

import Stemmer

from firsthand.memo import remembered
from firsthand.text.names import name_words

# A number with its separators, a run of letters with any clitic, or a mark that ends a clause.
TOKEN = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]{1,2}\b)?|\d+(?:[.,:]\d+)*|[,;:()]")

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]{1,2}\b)?|\d+(?:[.,:]\d+)*")
_ACCENT = re.compile("[\u0300-\u036f]")

_STEMMER = Stemmer.Stemmer("english", 0)
_STEMMING = threading.Lock()  # Snowball works in one buffer for each stemmer.


def words(text: str) -> list[str]:
    """The words and numbers of a text, in lower case."""
    return _WORD.findall(text.lower())


def spaced(identifier: str) -> str:
    """A field's name as words: "free parking" for `freeParking` or `free_parking`."""
    return " ".join(words(" ".join(name_words(identifier))))


def fold(word: str) -> str:
    """The word without case, accents or a typographic apostrophe."""
    word = word.lower()
    if word.isascii():
        return word
    return _ACCENT.sub("", unicodedata.normalize("NFKD", word)).replace("’", "'")


@remembered(16384)
def stem(word: str) -> str:
    """What the regular forms of a word have in common, by the Snowball English stemmer."""
    with _STEMMING:
        return str(_STEMMER.stemWord(fold(word)))
