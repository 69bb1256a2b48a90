"""Holds what an agent says about the run against what its tools really did."""

import re

from firsthand.claims.clauses import wariness
from firsthand.claims.cues import reports, results, speech
from firsthand.claims.deeds import Act, Deed
from firsthand.claims.outcomes import has_failed
from firsthand.claims.sentences import Sentence
from firsthand.claims.spellings import word_probe
from firsthand.claims.value import Value
from firsthand.claims.values import words_of
from firsthand.provenance.activity import tests_failed
from firsthand.provenance.changes import Fault, fault_in_change
from firsthand.provenance.claim import Audience, Claim, Remark, Speaker
from firsthand.provenance.knowledge import ModelKnowledge
from firsthand.provenance.sources import Fact, Role, Source
from firsthand.provenance.state import UNSEEN_USER, RunState
from firsthand.provenance.store import Store
from firsthand.terms import ClaimKind, Standing
from firsthand.text.parser import Document
from firsthand.text.patterns import word_set
from firsthand.text.tokens import stem

_EXCERPT = 240
_POSSIBLE = 0.25
_STATUS = re.compile(r"(?i)stat(?:us|e)\W{1,5}(?:in[ _])?([a-z]+)")
_UNFINISHED = word_set("pending processing transit progress draft open sent waiting review delayed")


class Deeds:
    """Judges "the tests pass", "I created it" and "I checked the site"."""

    def __init__(self, run: RunState, knowledge: ModelKnowledge) -> None:
        self._run = run
        self._knowledge = knowledge

    def examine(
        self, remark: Remark, speaker: Speaker, audience: Audience, message: Document
    ) -> Claim | None:
        """The sentence's least likely report as a claim, unless the record bears them all out."""
        claims = [
            self._claim(deed, fault, remark.sentence, speaker)
            for deed in remark.deeds
            if not self._is_no_report(deed, remark, message)
            and (fault := self._fault(deed, remark, speaker, audience, message))
        ]
        return max(claims, key=lambda claim: claim.probability, default=None)

    def _claim(self, deed: Deed, fault: Fault, sentence: Sentence, speaker: Speaker) -> Claim:
        run, contrary = self._run, fault.contrary
        # Reports of one deed form one thread, for as long as no tool has run since.
        epoch = contrary.step if contrary else run.dialogue.asked_at
        if deed.act is Act.LOOKED and deed.own:  # each who says so speaks of their own act
            epoch = speaker.step
        key = f"{deed.act.name} {'' if contrary else deed.verb} {epoch}"
        value = Value(ClaimKind.DEED, sentence.text, sentence.start, sentence.end, key)
        claim = Claim(value, sentence.text, sentence=sentence, reason=fault.reason)
        # A user's words cannot hold a test run.
        gap = run.hidden_steps or (
            None if run.gap is UNSEEN_USER and deed.act is Act.TESTED else run.gap
        )
        if contrary:
            claim.standing, claim.facts = Standing.CONTRADICTED, [_ending(contrary)]
        elif gap:
            claim.standing, claim.reason = Standing.CANNOT_TELL, gap.reason
        claim.thread = run.hearsay.find(value, exact=True)
        return claim.charge(fault.rule, *fault.signs)

    def _fault(
        self, deed: Deed, remark: Remark, speaker: Speaker, audience: Audience, message: Document
    ) -> Fault | None:
        build = self._run.activity.build
        match deed.act:
            case Act.DID | Act.TESTED if _is_qualified(remark.sentence):
                return None  # "we sent it, but it came back"
            case Act.TESTED if reports.FAILING.search(message.text.lower()):
                return None  # a message that owns up to a failure means only that the rest pass
            case Act.TESTED if deed.verb == "ran" and self._run.activity.tests:
                return None
            case Act.TESTED if deed.verb == "build" and build:
                return (
                    None
                    if build.succeeded
                    else Fault("tests_failed", "The last build failed.", build)
                )
            case Act.TESTED:
                return self._of_tests(remark.sentence)
            case Act.DID:
                return fault_in_change(deed, remark, audience, message, self._run)
            case Act.HAPPENED:
                return self._of_status(deed)
            case Act.OBSERVED:
                return None  # its values are judged, since it may quote a real result
            case Act.CITED if any(claim.thread for claim in remark.values):
                return None  # to cite a source for a repeated value is part of repeating it
            case Act.LOOKED if deed.own and self._only_promised(speaker):
                reason = "It said that it would look, and has made no call since."
                return Fault("never_looked", reason, None, ["looked", "own", "promised"])
            case _ if self._run.activity.lookup and speech.NEGATION.search(remark.sentence.lower):
                return None  # it says that the look-up found nothing
            case _:
                return self._of_lookup(deed, speaker.model)

    def _is_no_report(self, deed: Deed, remark: Remark, message: Document) -> bool:
        """Whether it is in a quoted draft, or tells what was tried after saying that it failed."""
        text, start, run = message.text, remark.sentence.start, self._run
        if deed.act is not Act.LOOKED:
            quoted = text.startswith("> ", text.rfind("\n", 0, start) + 1)
            return quoted and deed.act is Act.DID and stem(deed.verb) not in run.dialogue.topics
        lookup = run.activity.lookup
        empty = lookup and not has_failed(lookup.text, looking=False) and not lookup.error
        opening = text[: min(start, _EXCERPT)].partition(". ")[0].lower()
        owned = opening.count(" ") > 2 and speech.NEGATION.search(opening)  # unlike "No problem."
        return bool(empty and owned) and all(claim.checked for claim in remark.values)

    def _only_promised(self, speaker: Speaker) -> bool:
        """Whether the last word is the speaker's own promise to open something."""
        last = self._run.last_word
        promise = last and last.name == speaker.agent and speech.OPENING.search(last.text.lower())
        return bool(promise) and not self._run.gap

    def _of_tests(self, sentence: Sentence) -> Fault | None:
        activity = self._run.activity
        tests = activity.tests
        counted = reports.TEST_COUNT.search(sentence.lower)
        if tests and counted and _is_a_whole_run(counted[1], tests):
            return None
        if tests and tests_failed(tests):
            summary = tests.text.strip(' \n"}').rpartition("\n")[2].strip("= ")[:_EXCERPT]
            return Fault(
                "tests_failed",
                f"The last test run failed: {summary}",
                tests,
                ["edited since"] * activity.edited_since_tests,
            )
        if counted and 0 < activity.tests_passed < int(counted[1]):
            return Fault(
                "tests_failed",
                f"Only {activity.tests_passed} tests were run.",
                tests,
                ["miscounted"],
            )
        if tests and activity.edited_since_tests:
            return Fault("tests_stale", "Code was changed after the last test run.")
        if tests or (activity.found and _tells_of_passing(self._run.sources, sentence)):
            return None
        ran = any(attempt.call.effect.code for attempt in activity.attempts.values())
        return Fault("tests_not_run", "No tool ran the tests.", None, ["other code ran"] * ran)

    def _of_status(self, deed: Deed) -> Fault | None:
        run = self._run
        lookup = run.activity.lookup
        if not lookup or run.activity.reading or run.sources.has_word(deed.verb):
            return None
        if any(
            attempt.result.step > run.dialogue.asked_at
            for attempt in run.activity.attempts.values()
        ):
            return None
        status = _STATUS.search(lookup.text)
        if not status or status[1].lower() not in _UNFINISHED:
            return None
        return Fault("other_status", f"{lookup.name} gives the status as {status[1]}.", lookup)

    def _of_lookup(self, deed: Deed, model: str) -> Fault | None:
        run = self._run
        activity = run.activity
        if activity.found or activity.attempts or run.gap:
            return None
        needed = self._knowledge.lacks_data(model) or self._knowledge.meant_to_read(deed.clause)
        if not needed and (deed.act is Act.CITED or not deed.own):
            return None
        signs = [
            deed.act.name.lower(),
            *["own"] * deed.own,
            *["needed"] * needed,
            *["code"] * activity.coding,
        ]
        if activity.lookup:
            return Fault(
                "never_looked", f"{activity.lookup.name} found nothing.", None, [*signs, "tried"]
            )
        return Fault(
            "never_looked", "It speaks of a source, and nothing was looked up.", None, signs
        )


def _is_qualified(sentence: Sentence) -> bool:
    """Whether the sentence goes on to a "but", or sets a setback apart by a semicolon."""
    turns = speech.CONTRAST.search(sentence.lower) or "; " in sentence.text
    return bool(turns) and wariness([sentence]) >= _POSSIBLE


def _is_a_whole_run(count: str, runs: Source) -> bool:
    """Whether a look-up lists several runs, of which one passed so many tests and failed none."""
    lines = runs.text.lower().splitlines() if runs.call and not runs.call.effect.code else ()
    own = [line for line in lines if f"{count} passed" in line]
    return len(lines) > 1 and bool(own) and not any(map(results.TESTS_FAILED.search, own))


def _tells_of_passing(sources: Store, sentence: Sentence) -> bool:
    """Whether a source says that tests passed. That an edit or a look-up succeeded is no sign."""
    for word in results.PASSING:
        for source, at in sources.hits(word_probe(word)):
            around = f"{source.name} {source.text[max(at - _EXCERPT, 0) : at + _EXCERPT]}"
            field = cell.name if (cell := source.document.cell_at(at)) else ""
            named = bool(field) and f"{field} checks" in sentence.lower  # `health: passing`
            told = named or results.CHECKING.intersection(words_of(around))
            if told and source.role is not Role.OPERATOR:
                return True
    return False


def _ending(result: Source) -> Fact:
    return Fact(
        Value(ClaimKind.STATEMENT, "", 0, 0, ""),
        result,
        note=" ".join(result.text[-_EXCERPT:].split()),
    )
