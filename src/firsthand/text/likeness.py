"""How near two words are in meaning. Only words that differ load the lexicon."""

from collections.abc import Iterable, Set

from firsthand.memo import remembered
from firsthand.text.english import FUNCTION_WORDS
from firsthand.text.names import name_words
from firsthand.text.tokens import stem

SAME = 1.0
SYNONYM = 0.7


def content_words(text: str) -> set[str]:
    """The stems of the words that carry meaning, in a sentence or in a name such as `shipDate`."""
    return set(_content_words(text))


@remembered(4096)
def _content_words(text: str) -> frozenset[str]:
    words = (word for word in name_words(text) if word.isalpha() and len(word) > 1)
    return frozenset(stem(word) for word in words if word not in FUNCTION_WORDS)


def likeness_among(these: Set[str], those: Iterable[str]) -> float:
    """That of the likest pair of stems."""
    if not these.isdisjoint(those):
        return SAME
    return max((likeness(one, other) for one in these for other in those), default=0.0)


def is_known(word: str) -> bool:
    """Whether the lexicon has it."""
    return likeness(word, word) == SAME


@remembered(65536)
def likeness(one: str, other: str) -> float:
    """From 0 to `SAME`. Opposites have like vectors, and count for nothing."""
    from firsthand.text.lexicon import lexicon

    known = lexicon()
    first, second = known.row(one), known.row(other)
    if not (first and second) or first == second:
        return SAME * bool(first and second)
    if second in known.antonyms[first].tolist():
        return 0.0
    listed = second in known.synonyms[first].tolist()
    return max(known.cosine(first, second), SYNONYM * listed)
