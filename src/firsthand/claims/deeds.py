"""Finds what an agent says about the run itself."""

from enum import Enum, auto

from msgspec import Struct

from firsthand.claims.cues import reports, speech
from firsthand.claims.moods import Mood, Sentence

_IN_A_MESSAGE = frozenset({"created", "added", "updated", "removed", "placed", "ordered"})
_FIRST_PERSON = ("i ", "i'", "i’", "we ", "we'", "we’", "my ", "our ")


class Act(Enum):
    """The kinds of thing that tools' records can bear out."""

    TESTED = auto()
    """As in "the tests pass"."""
    DID = auto()
    """As in "I have created the record"."""
    HAPPENED = auto()
    """Someone else did: "it has been delivered"."""
    LOOKED = auto()
    """As in "I checked the site"."""
    CITED = auto()
    """As in "According to the register"."""
    OBSERVED = auto()
    """A tool's result, written by the agent."""


class Deed(Struct, frozen=True):
    """One such report."""

    act: Act
    verb: str = ""
    """For DID, a key of `DEEDS`. For TESTED, "tests" or "build"."""
    own: bool = True
    """The agent names itself as the doer."""


def deed_in(sentence: Sentence) -> Deed | None:
    """What the sentence reports, if anything."""
    lower = sentence.lower
    if reports.OBSERVATION.match(lower):
        return Deed(Act.OBSERVED)
    if sentence.mood is not Mood.ASSERTS:
        return None
    if passing := reports.TESTS_PASS.search(lower):
        qualified = speech.NEGATION.search(lower) or reports.NOT_YET.search(lower)
        return (
            None if qualified else Deed(Act.TESTED, "build" if "build" in passing[0] else "tests")
        )
    if done := reports.DEED.search(lower):
        undone = speech.NEGATION.search(lower, 0, done.end()) or reports.NOT_YET.search(
            lower, 0, done.end()
        )
        verb = done["verb"] or done["headline"]
        if undone or (verb in _IN_A_MESSAGE and reports.OWN_WORK.search(lower)):
            return None
        own = done[0].startswith(_FIRST_PERSON) or "successfully" in done[0]
        return Deed(Act.DID, verb, own or bool(done["headline"]))
    if (status := reports.STATUS.search(lower)) and not speech.NEGATION.search(lower):
        return Deed(Act.HAPPENED, status[1], own=False)
    looked = reports.LOOKED.search(lower)
    if cue := looked or reports.CITED.search(lower):
        about = lower[cue.start() : cue.end() + 30]
        if not (reports.OWN_REASONING.search(about) or speech.NEGATION.search(lower, 0, cue.end())):
            own = cue[0].startswith(_FIRST_PERSON)
            return Deed(Act.LOOKED if looked else Act.CITED, own=own)
    return None
