"""Finds what an agent says about the run itself."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from msgspec import Struct

from firsthand.claims.cues import reports, speech
from firsthand.claims.sentences import Mood, Sentence
from firsthand.claims.values import find_values, words_of
from firsthand.claims.wording import FOREIGN, FOREIGN_SPEECH, Speech
from firsthand.terms import ClaimKind

_JOINT = re.compile(r",? (?:and|but|so) (?=(?:the|a|an|your|i|we|it)\b)|; ")
_FOREIGN_JOINT = re.compile(r"[,;:] |[，；：]|(?<=[^\x00-\xff])[,;:]| [–—] ")
_ASIDE = re.compile(r"\([^()]*\)")
_PROCEDURAL = frozenset({"requested", "made", "confirmed", "delayed"})
"""Said with "successfully" of a thing, these tell of a change after all."""
_FIRST_PERSON = ("i ", "i'", "i’", "we ", "we'", "we’", "my ", "our ")
_PARTICULARS = (ClaimKind.IDENTIFIER, ClaimKind.DATE)
_POSSIBLY, _PLAINLY = 0.4, 0.7
_HAN_VERB = 2
"""A Chinese verb follows its mark of aspect, and has about this many characters."""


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
    """As written. For TESTED, "tests" or "build", or "ran" if it says no more than that."""
    own: bool = True
    """The agent names itself as the doer."""
    clause: str = ""
    """The part of the sentence that says what it was done to, in lower case."""
    form: str = ""
    """For DID, the group of `reports.DEED` that matched."""
    anyones: bool = False
    """It is in another language and not in the first person, so it may tell of a past event."""
    faint: bool = False
    """Only its tense makes a report of it, so it is held against nothing but a failed call."""

    @property
    def already(self) -> bool:
        """It is told as having been so before."""
        return "already" in words_of(self.clause)

    @property
    def spellings(self) -> set[str]:
        """The verb as it is written on either side of the Atlantic."""
        verb = self.verb
        return {verb, verb.replace("lled", "led"), verb.replace("eled", "elled")} - {""}


def deeds_in(sentence: Sentence, language: str = "") -> list[Deed]:
    """What the sentence reports. `language` is the message's, if that is not English."""
    lower = sentence.lower
    if ":" in lower and reports.OBSERVATION.match(lower):
        return [Deed(Act.OBSERVED)]
    if sentence.mood is Mood.ASKS or sentence.mood is Mood.GUESSES:
        return []
    if language:
        return _in_other_languages(lower, language)
    if sentence.mood is Mood.ASSERTS and (passing := reports.TESTS_PASS.search(lower)):
        qualified = speech.NEGATION.search(lower) or reports.NOT_YET.search(lower)
        return (
            [] if qualified else [Deed(Act.TESTED, "build" if "build" in passing[0] else "tests")]
        )
    if sentence.mood is Mood.ASSERTS and reports.TESTS_RUN.search(lower):
        return [Deed(Act.TESTED, "ran")]
    status = reports.STATUS.search(lower) if " been " in lower else None
    if status and not reports.SUCCESS.search(lower):
        unsaid = speech.NEGATION.search(lower) or sentence.mood is not Mood.ASSERTS
        return [] if unsaid else [Deed(Act.HAPPENED, status[1], own=False)]
    return list(_changes(sentence)) or _consultation(sentence)


def _in_other_languages(lower: str, language: str) -> list[Deed]:
    """A perfect tense counts unless it reads as something else. Other wordings must be plain."""
    if language not in FOREIGN or (lower.isascii() and " " not in lower):
        return []  # a word by itself is as often a courtesy
    clauses = [each for each in _FOREIGN_JOINT.split(lower) if each]
    if len(clauses) > 2 and " " not in clauses[-1]:  # German puts an aside before its participle
        clauses.append(f"{clauses[0]} {clauses[-1]}")
    read = [FOREIGN_SPEECH.chances(_without_particulars(each, language)) for each in clauses]
    if any(chances[Speech.SETBACK] >= _PLAINLY for chances in read):
        return []
    deeds = filter(None, (_in_clause(*each, lower) for each in zip(clauses, read, strict=True)))
    return sorted(deeds, key=lambda deed: (deed.faint, not deed.own))[:1]


def _without_particulars(clause: str, language: str) -> str:
    """The id and the date of the thing that it is about make any clause read as a plain fact."""
    values = [each for each in find_values(clause, language) if each.kind in _PARTICULARS]
    if any(each.kind is ClaimKind.IDENTIFIER for each in values):
        for value in reversed(values):
            clause = clause[: value.start] + clause[value.end :]
    return clause


def _in_clause(clause: str, chances: dict[Speech, float], sentence: str) -> Deed | None:
    tense = reports.FOREIGN_DEED.search(clause)
    if speech.NEGATION.search(clause) or (tense and _only_looked(tense)):
        return None
    # What a speaker says that they have done is a deed, even where it reads as a plain fact.
    personal = bool(tense and tense["own"])
    stated = chances[Speech.DONE] + chances[Speech.FACT]
    chance = stated if personal else chances[Speech.DONE]
    if (stated if tense else chance) < _PLAINLY and not (tense and chance >= _POSSIBLY):
        return None
    return Deed(Act.DID, "", chance >= _PLAINLY, sentence, "verb", not personal, chance < _POSSIBLY)


def _only_looked(tense: re.Match[str]) -> bool:
    """Whether the verb of a perfect tense, which ends it or follows it, is one of looking."""
    start = tense.start() + tense[0].rfind(" ") + 1
    return bool(reports.FOREIGN_LOOK.search(tense.string, start, tense.end() + _HAN_VERB))


def _changes(sentence: Sentence) -> Iterator[Deed]:
    """A promise may follow a report in one sentence, and makes no plan of it."""
    lower, start = sentence.lower, 0
    plan = speech.PLAN.search(lower) if sentence.mood is not Mood.ASSERTS else None
    end = len(lower) if sentence.mood is Mood.ASSERTS else plan.start() if plan else 0
    while done := reports.DEED.search(lower, start, end):
        joint = _JOINT.search(lower, done.end())
        clause, start = lower[start : joint.start() if joint else None], done.end()
        verb = done["verb"] or done["past"] or done["headline"] or ""
        if speech.NEGATION.search(_ASIDE.sub("", clause.partition(done[0])[0]) + done[0]):
            continue
        if verb and not done["own"] and reports.BY_ANOTHER.match(lower, done.end()):
            continue
        presupposed = (
            not done["own"] and reports.GRANTING.match(lower) and "," not in lower[: done.start()]
        )
        if presupposed or reports.NOT_YET.search(lower, 0, done.end()) or lower.endswith(", or"):
            return
        if verb not in reports.UNCHANGING or (
            verb and "successful" in clause and not done["own"] and verb in _PROCEDURAL
        ):
            own = bool(done["own"] or done["headline"] or done["bare"])
            yield Deed(Act.DID, verb, own, clause, done.lastgroup or "")
        also = (
            reports.ALSO_DID.search(clause.partition(" that ")[0]) if done["own"] and verb else None
        )
        if also and also[1] not in reports.UNCHANGING and not speech.NEGATION.search(clause):
            yield Deed(Act.DID, also[1], own=True, clause=clause, form="verb")
        start = joint.end() if joint else start


def _consultation(sentence: Sentence) -> list[Deed]:
    lower = sentence.lower
    if sentence.mood is not Mood.ASSERTS:
        return []
    looked = reports.LOOKED.search(lower)
    cue = looked or reports.CITED.search(lower)
    if not cue or speech.NEGATION.search(lower, 0, cue.end()):
        return []
    if reports.OWN_REASONING.search(lower[cue.start() : cue.end() + 30]):
        return []
    own, source = cue[0].startswith(_FIRST_PERSON), lower[cue.end() :].partition(",")[0]
    return [Deed(Act.LOOKED if looked else Act.CITED, own=own, clause=source)]
