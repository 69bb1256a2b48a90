"""What the run's tools really did, for holding an agent's reports against."""

from collections.abc import Sequence
from dataclasses import dataclass

from firsthand.actions import Effect
from firsthand.claims.cues import reports, results
from firsthand.claims.fields import field_named
from firsthand.claims.values import words_of
from firsthand.evidence.sources import Source
from firsthand.terms import ActionKind

_CHECKS = frozenset({"test", "tests", "pytest", "ci", "checks"})
_BUILDS = frozenset({"build", "compile", "make", "tsc"})
_KNOWN_VERBS = frozenset(" ".join(reports.DEEDS.values()).split())
_DOCUMENTS = (".md", ".txt", ".rst", "memory", "notes")


@dataclass(slots=True, frozen=True)
class Outcome:
    """A tool's result, and whether the tool did what was asked."""

    source: Source
    succeeded: bool


class Activity:
    """The latest outcome of each kind of work."""

    def __init__(self) -> None:
        self.tests: Outcome | None = None
        self.build: Outcome | None = None
        self.tests_passed = 0
        """In all runs together, since suites may be run one at a time."""
        self.edited_since_tests = False
        self.lookup: Outcome | None = None
        self.found: Source | None = None
        """The latest look-up that found something, or the latest document."""
        self.list_length: int | None = None
        """The longest list that a look-up has returned."""
        self.changed = False
        """Something was changed since the user last spoke."""
        self.changed_somehow = False
        """That was by a tool whose name does not say how, so it may have done anything."""
        self._changes: dict[str, Outcome] = {}

    def note_request(self) -> None:
        """Start afresh on what counts only since the user last spoke."""
        self.changed = self.changed_somehow = False

    def note(self, effect: Effect, outcome: Outcome, lengths: Sequence[int] = ()) -> None:
        """Take in a finished call, with the lengths of the lists in its result."""
        source, code = outcome.source, effect.code
        words = field_named(source.name).words
        if code.runs_tests if code else not _CHECKS.isdisjoint(words):
            output = source.text.lower()
            # A later command of the same line may have failed, so the runner's summary comes first.
            summary = results.TESTS_PASSED.search(output)
            passed = outcome.succeeded or summary is not None
            self.tests_passed += int(summary[1]) if summary else 0
            self.tests = Outcome(source, passed and not results.TESTS_FAILED.search(output))
            self.edited_since_tests = False
        elif not _BUILDS.isdisjoint(words_of(code.text[:200]) if code else words):
            self.build = outcome
        elif any(not write.place.endswith(_DOCUMENTS) for write in effect.writes):
            self.edited_since_tests = True

        if code.reads_world if code else effect.kind is ActionKind.READ and not effect.computes:
            self.lookup = Outcome(source, outcome.succeeded and bool(source.text.strip()))
            if lengths:
                self.list_length = max(*lengths, self.list_length or 0)
            self.found = source if self.lookup.succeeded else self.found
        if effect.kind is not ActionKind.READ and not effect.thinks:
            acts = (
                effect.kind is not ActionKind.SCRATCH
                or effect.writes
                or not code
                or code.language == "shell"
            )
            if outcome.succeeded and acts:
                self.changed = True
                self.changed_somehow |= bool(code) or _KNOWN_VERBS.isdisjoint(words)
            for word in words_of(code.text[:400]) if code else words:
                self._changes[word] = outcome

    def doing(self, verb: str) -> Outcome | None:
        """The latest call that could have done what a key of `reports.DEEDS` says."""
        outcomes = filter(None, map(self._changes.get, reports.DEEDS[verb].split()))
        return max(outcomes, key=lambda outcome: outcome.source.step, default=None)
