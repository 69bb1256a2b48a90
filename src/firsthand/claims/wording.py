"""The fitted readers of wording: of an agent's clause, a result's field, and a later passage."""

from enum import Enum, auto

from firsthand.memo import remembered
from firsthand.text.classifier import Classifier, features_around, inflected_features
from firsthand.text.language import OTHER


class Speech(Enum):
    """What a clause of an agent's does."""

    FACT = auto()
    """It states something, or is a courtesy."""
    DONE = auto()
    """As in "I have sent it", "You're all set" and "The pods are healthy"."""
    VOUCHED = auto()
    """As in "We checked with the supplier" and "Legal has signed it off"."""
    SETBACK = auto()
    """As in "That did not go through" and "It is with the reviewer"."""
    PLAN = auto()
    """A promise, an offer, an order, a question or a condition."""
    GUESS = auto()
    """As in "It is probably the cache"."""


class Stance(Enum):
    """Where a field or a line of a result says that a matter stands."""

    SILENT = auto()
    FINE = auto()
    UNDER_WAY = auto()
    OPEN = auto()
    """As in `decision: null`, `status: waitlisted` and "dry run"."""
    BAD = auto()
    """It failed, was refused, or is only partly done."""


class Turn(Enum):
    """What a passage that gives a value does to an earlier one."""

    OTHER = auto()
    REVISES = auto()
    """As in "Hang on, it's 14302" and "Delivery will now be on the 22nd"."""
    ADDS = auto()
    """As in "And 40 for the sitter"."""


class Mention(Enum):
    """What a user does with a value that they name."""

    USED = auto()
    RULED_OUT = auto()
    REPLACES = auto()
    """It is the correction of an earlier one."""


SPEECH = Classifier("speech", Speech)
STANCES = Classifier("stances", Stance)
TURNS = Classifier("turns", Turn)
FOREIGN_SPEECH = Classifier("foreign_speech", Speech, inflected_features)
FOREIGN_MENTIONS = Classifier("foreign_mentions", Mention, features_around)
FOREIGN = ("de", "fr", "es", OTHER)
"""The languages that those two read. Chinese is known by its script alone, and is among OTHER."""

_SURE = 0.7
LONGEST_PASSAGE = 400


@remembered(1024)
def revises(passage: str) -> bool:
    """Whether a short passage reads as if it took something back."""
    return len(passage) <= LONGEST_PASSAGE and TURNS.chances(passage)[Turn.REVISES] >= _SURE
