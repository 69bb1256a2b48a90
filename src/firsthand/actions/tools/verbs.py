"""Whether a word is a verb, and whether that verb reads or changes.

Common verbs are listed. Any other is placed by the lexicon, which is loaded only then.
"""

from enum import Enum, auto

from firsthand.actions.tools import vocabulary as v
from firsthand.memo import remembered
from firsthand.text.patterns import word_set

_READING = word_set("""
    analyze browse calculate check compare count describe detect display estimate examine explain
    fetch find identify inspect list locate look measure predict preview query read retrieve search
    show summarize view
""")
_CHANGING = word_set("""
    add approve assign book buy cancel change close create delete disable edit enable fix grant
    increase install mark move order pay publish reduce remove reset sell send set sign start stop
    submit transfer update write
""")
"""The verbs that others are compared with."""

_NOUNS = v.READINGS | v.SHELLS | v.POWERSHELLS | v.PYTHONS | v.DATABASES | v.BROWSERS

_NEAREST = 3
_READING_LEAD = 0.15
"""How much nearer to reading a verb must be. A write taken for a read is the worse mistake."""
_CHANGING_LEAD = 0.08
_VERB_SHARE = 0.3
_ALIKE = 0.55
_NOT_VERBS = ("ed", "ing", "ion", "ment", "ance", "ence", "er", "or", "al", "ty")
_VERB_ENDINGS = ("ate", "ify", "ise", "ize")
_LONGEST = 30


class Sense(Enum):
    """What a word says that a tool does."""

    READS = auto()
    CHANGES = auto()
    MAY_CHANGE = auto()
    """It is a noun or a changing verb, as "order" is, or a verb that could not be placed."""
    NOTHING = auto()


@remembered(8192)
def listed(word: str) -> Sense:
    """The sense of a common verb in its plain form."""
    if word in v.OBSERVING or word.replace("yse", "yze").replace("ise", "ize") in v.OBSERVING:
        return Sense.READS
    if word in v.CHANGING:
        return Sense.CHANGES
    if word in v.NOUN_OR_VERB:
        return Sense.MAY_CHANGE
    roots = {word.removeprefix(prefix) for prefix in v.UNDOING_PREFIXES}
    if not roots.isdisjoint(v.CHANGING):
        return Sense.CHANGES
    return Sense.NOTHING if roots.isdisjoint(v.NOUN_OR_VERB) else Sense.MAY_CHANGE


@remembered(8192)
def sense(word: str) -> Sense:
    """The sense of any word in its plain form."""
    known = listed(word)
    if known is not Sense.NOTHING or word in _NOUNS or not _may_be_verb(word):
        return known
    lead = _likeness(word, _READING, _NEAREST) - _likeness(word, _CHANGING, _NEAREST)
    if lead >= _READING_LEAD:
        return Sense.READS
    return Sense.CHANGES if -lead >= _CHANGING_LEAD else Sense.MAY_CHANGE


def plain_form(word: str) -> str:
    """A verb without the ending of "sends", "fetches", "queries" or "sending"."""
    if word.endswith("ing"):
        stem = word[:-3]
        forms = [stem, f"{stem}e", stem[:-1]]
        return next((form for form in forms if listed(form) is not Sense.NOTHING), word)
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    if word.endswith(("ches", "shes", "sses", "xes", "oes")):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "us", "is")) else word


@remembered(8192)
def is_like(word: str, examples: frozenset[str]) -> bool:
    """Whether a word is one of the examples, or close to one in meaning."""
    return word in examples or (len(word) <= _LONGEST and _likeness(word, examples, 1) >= _ALIKE)


def _may_be_verb(word: str) -> bool:
    if not (word.isascii() and word.isalpha() and 2 < len(word) <= _LONGEST):
        return False
    if word.endswith(_VERB_ENDINGS):
        return True
    if plain_form(word) != word:
        return False
    from firsthand.text.lexicon import lexicon

    # All forms of a word share a row, so "conversion" is as often a verb as "convert" is.
    share = float(lexicon().parts[lexicon().row(word)][1])
    return share >= (2 * _VERB_SHARE if word.endswith(_NOT_VERBS) else _VERB_SHARE)


def _likeness(word: str, examples: frozenset[str], nearest: int) -> float:
    """The mean likeness of a word to the examples that are nearest to it."""
    import numpy as np

    from firsthand.text.lexicon import lexicon

    vectors = lexicon().vectors(np.array([lexicon().row(each) for each in (word, *examples)]))
    return float(np.sort(vectors[1:] @ vectors[0])[-nearest:].mean())
