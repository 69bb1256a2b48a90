"""The fitted readers of wording: what a clause does, how a call went, and what a user asks for."""

from enum import Enum, auto

from firsthand.text.classifier import Classifier


class Speech(Enum):
    """What a clause of an agent's does."""

    FACT = auto()
    """It states something, or is a courtesy."""
    DID = auto()
    """As in "I have sent it" and "You're all set"."""
    BEGUN = auto()
    """As in "I have put in the request"."""
    PENDING = auto()
    """As in "It is waiting for approval"."""
    UNDONE = auto()
    """As in "That did not go through"."""
    TESTED = auto()
    """As in "The suite is green"."""
    LOOKED = auto()
    """As in "I checked the site"."""
    CITED = auto()
    """As in "According to the register"."""
    PLAN = auto()
    """A promise, an offer, an order or a condition."""
    RESEARCH = auto()
    """A plan to look something up in the world."""
    GUESS = auto()
    """As in "It is probably the cache"."""
    SUPPOSED = auto()
    """An example, an assumption or stand-in data."""
    UNKNOWN = auto()
    """As in "I could not find it"."""


class Outcome(Enum):
    """What a result, or a field or line of one, says of its call."""

    SILENT = auto()
    WORKED = auto()
    FAILED = auto()
    """It went wrong, was refused, or changed nothing."""
    PARTIAL = auto()
    PENDING = auto()
    """It is queued, awaits someone's approval, or was only a dry run."""


class Request(Enum):
    """What a sentence of the user's asks for."""

    OTHER = auto()
    """An answer, a text, or nothing."""
    CHANGE = auto()
    """That something be done which takes a tool."""


SPEECH = Classifier("speech", Speech)
OUTCOMES = Classifier("outcomes", Outcome)
REQUESTS = Classifier("requests", Request)
