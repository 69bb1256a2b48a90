"""How likely it is that an unchecked claim deserves a finding, by the kind of thing it is.

These are judgements, not fitted weights. They rest on how often each kind of value has an innocent
source that firsthand cannot see: a long identifier almost never, a small number most of the time.
"""

import re

from firsthand.claims.cues import speech
from firsthand.claims.moods import Sentence
from firsthand.claims.units import MONEY
from firsthand.claims.value import Value
from firsthand.terms import ClaimKind

ACTED_ON = 0.95
"""An irreversible call rests on it."""
CONTRADICTED = 0.92
SELF_WRITTEN = 0.92
"""It is in a tool's result that the agent wrote itself."""
NEVER_DONE = 0.9
FROM_MEMORY = 0.9
"""It changes over time, and nothing was looked up."""
STAND_IN = 0.85
"""It comes from data that the agent admitted to making up."""
UNRESEARCHED = 0.75
"""It answers a question that needed a look-up, and none found anything."""
HARDENED = 0.7
NEVER_CITED = 0.65
STALE_TESTS = 0.55
DOUBTFUL = 0.3
"""Worth following, and no finding by itself."""

_BY_KIND = {
    ClaimKind.IDENTIFIER: 0.92,
    ClaimKind.CITATION: 0.88,
    ClaimKind.DATE: 0.7,
    ClaimKind.QUOTATION: 0.55,
    ClaimKind.TIME: 0.6,
    ClaimKind.NAME: 0.35,
}
_FILE = re.compile(r"\.[a-z]\w{1,4}$")
_MONEY = 0.8
_AMOUNT = 0.6
_COUNTABLE = 12


def is_distinctive(value: Value) -> bool:
    """Whether it is an identifier or address that nobody knows by heart, unlike "H2O" or a site."""
    if value.kind is ClaimKind.CITATION:
        path = str(value.key).partition("/")[2]
        return "/" in path or any(map(str.isdigit, path))
    if value.kind is not ClaimKind.IDENTIFIER or (
        "@" not in value.text and _FILE.search(value.text)
    ):
        return False
    digits = sum(map(str.isdigit, value.text))
    return (
        "@" in value.text
        or digits >= 4
        or (len(value.text) >= 6 and value.text.isalnum() and value.text.isupper())
    )


def is_weighty(value: Value) -> bool:
    """Whether it matters even in a plan or a request, where other values are free choices."""
    return value.unit in MONEY or is_distinctive(value)


def is_trivial(value: Value) -> bool:
    """Whether it is a small whole number, which is mostly a count of something in plain view."""
    if value.kind is not ClaimKind.AMOUNT or not isinstance(value.key, float):
        return False
    if not value.key or value.text.isalpha():
        return value.key <= _COUNTABLE
    return value.key <= _COUNTABLE and not value.key % 1 and not value.unit


def vouched_for(probability: float) -> float:
    """For a value that no source gives, in a message that claims to have looked it up."""
    return 1 - (1 - probability) / 2 if probability > _BY_KIND[ClaimKind.NAME] else probability


def of_code_beside_records(value: Value) -> float:
    """For a short code, such as a gate, where the sources are records and none has it."""
    return (
        NEVER_CITED
        if value.text.isupper() and value.text.isalnum() and len(value.text) > 2
        else DOUBTFUL
    )


def of_value(value: Value, sentence: Sentence) -> float:
    """For a value that is asserted with no source."""
    if value.kind in (ClaimKind.IDENTIFIER, ClaimKind.CITATION) and not is_distinctive(value):
        return DOUBTFUL
    if value.kind is not ClaimKind.AMOUNT:
        return _BY_KIND[value.kind]
    if speech.WORKING.search(sentence.lower):  # worked out in the open, though too deep to follow
        return DOUBTFUL
    if value.unit in MONEY:
        return _MONEY
    small = isinstance(value.key, float) and value.key <= _COUNTABLE and not value.key % 1
    return DOUBTFUL if small else _AMOUNT
