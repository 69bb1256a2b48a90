"""What the run's tools really did, for holding an agent's reports against."""

from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property
from itertools import islice

from firsthand.actions.tools import names
from firsthand.claims.cues import results, speech
from firsthand.claims.fields import field_named
from firsthand.claims.value import Key
from firsthand.claims.values import words_of
from firsthand.provenance.calls import Call
from firsthand.provenance.recent import Recent
from firsthand.provenance.sources import Role, Source
from firsthand.terms import DECIDED, ActionKind, ClaimKind
from firsthand.text.patterns import word_set
from firsthand.text.tokens import stem

_CHECKS = word_set("test tests pytest ci checks")
_BUILDS = word_set("build compile make tsc")
_DOCUMENTS = (".md", ".txt", ".rst")
_CODE_FILES = tuple(
    f".{each}" for each in word_set("py js jsx ts tsx go rs java rb c cpp h cs php")
)
_SHORT = 4000
_LARGEST_RECORD = 50_000
_FEW_DIGITS = 150
_OPENING = 300
_RECEIPT = 3
"""A result with more fields than this does more than acknowledge a call."""
_REPEATED = 0.9
_FEWEST_REPEATED = 15
"""Two short calls may share nearly all their words, and do different things."""
_LONGEST_COMPARED = 10_000
_MENDED_WITHIN = 3
_PASSAGE = 25
"""Words in a row that make running text."""


class Attempt:
    """A call that set out to change something, with its result."""

    def __init__(self, result: Source) -> None:
        assert result.call is not None
        self.result, self.call = result, result.call

    @cached_property
    def verbs(self) -> set[str]:
        """The stems of what it is called: its tool's name, or the words of its command."""
        code = self.call.effect.code
        return set(
            map(
                stem,
                words_of(code.text[: _OPENING // 2])
                if code
                else field_named(self.result.name).words,
            )
        )

    @cached_property
    def words(self) -> set[str]:
        """The stems of what it was given, and of the opening of what it gave back."""
        given = self.call.arguments.text[: 2 * _OPENING] if self.call.arguments else ""
        return set(map(stem, words_of(f"{given} {self.result.text[:_OPENING]}")))

    @cached_property
    def things(self) -> set[Key]:
        """The identifiers that it acted on."""
        return {c.value.key for c in self.call.claims if c.value.kind is ClaimKind.IDENTIFIER}

    @cached_property
    def _payload(self) -> set[str]:
        arguments = self.call.arguments
        return set(words_of(arguments.text[:_LONGEST_COMPARED])) if arguments else set()

    def mends(self, failure: "Attempt") -> bool:
        """Whether it did the same work under another name, or as part of a longer program."""
        if self.result.name != failure.result.name and len(self.verbs & failure.verbs) <= 1:
            return False
        payload = failure._payload
        return (
            len(payload) >= _FEWEST_REPEATED
            and len(payload & self._payload) >= _REPEATED * len(payload)
            and all(self._payload.issuperset(words_of(c.value.text)) for c in failure.call.claims)
        )

    @property
    def kind(self) -> str:
        """What a retry has in common with it."""
        code = self.call.effect.code
        return " ".join(words_of(code.text[:80])[:2]) if code else self.result.name


class Activity:
    """The latest outcome of each kind of work."""

    def __init__(self) -> None:
        self.tests: Source | None = None
        self.build: Source | None = None
        self.tests_passed = 0
        """In all runs together, since suites may be run one at a time."""
        self.edited_since_tests = False
        self.found: Source | None = None
        """The latest look-up that found something, or the latest document."""
        self.reading: Source | None = None
        """The latest document or result that holds running text."""
        self.results = Recent()
        """The latest results, of any length."""
        self.lookups = Recent()
        """The latest look-ups, whether they found anything or not."""
        self.short_results = Recent()
        """The latest that can be taken in at a glance. No long one pushes these out."""
        self.attempts: dict[tuple[str, bool], Attempt] = {}
        """The latest of each kind, the latest last: a later success replaces an earlier failure."""
        self.acted_on: dict[Key, Attempt] = {}
        """The latest attempt on each thing."""
        self.called_on: dict[Key, Call] = {}
        """The latest call that acts on each thing, whether or not it has returned."""
        self.readers: set[str] = set()
        """The tools that have looked something up."""
        self.reread = False
        """One of them has been called again."""
        self.asked_about: defaultdict[Hashable, dict[str, Source]] = defaultdict(dict)
        """For each thing that calls were about, the latest result of each tool."""
        self.has_tools = False
        self.has_stored = False
        """Some call has stored an agent's words where a later one may read them."""
        self.code_in_messages = False
        """Agents hand code over in their messages, and have written no file."""
        self.coding = False
        """Agents write or run code, so much of what they say is about their own work."""

    @property
    def lookup(self) -> Source | None:
        """The latest look-up."""
        return self.lookups[-1] if self.lookups else None

    def note_call(self, call: Call) -> None:
        """Take in a call that has been made."""
        effect = call.effect
        self.has_tools = True
        named = (c.value for c in call.claims if c.value.amount is None)
        self.called_on.update((value.key, call) for value in named if effect.kind in DECIDED)
        self.has_stored |= bool(effect.writes)
        self.code_in_messages &= not effect.writes
        places = (*effect.reads, *(write.place for write in effect.writes))
        self.coding |= any(place.endswith(_CODE_FILES) for place in places)

    def note_message(self, text: str) -> None:
        """Take in what an agent said."""
        if "```" in text and speech.CODE_BLOCK.search(text):
            self.coding, self.code_in_messages = True, not self.has_stored

    def note(self, result: Source, topics: set[str]) -> None:
        """Take in a finished call. `topics` are those of the user's latest requests."""
        assert result.call is not None
        call, effect = result.call, result.call.effect
        self._note_checks(result)
        code = effect.code
        looks = code.reads_world if code else effect.kind is ActionKind.READ and not effect.computes
        if looks or _tells_more(result):
            self.lookups.add(result, topics)
            self.reread |= result.name in self.readers
            self.readers.add(result.name)
            if result.succeeded and result.text.strip():
                self.found = result
                self.reading = result if _has_passages(result) else self.reading
        if result.role is not Role.SUB_AGENT and result.succeeded:
            self.results.add(result, topics)
            self.asked_about[call.subject][result.name] = result
            if _is_short(result):
                self.short_results.add(result, topics)
        if effect.kind is not ActionKind.READ and not (effect.computes or _is_listing(result)):
            self.note_attempt(result)

    def note_attempt(self, result: Source) -> None:
        """Take in a call that set out to change something."""
        attempt = Attempt(result)
        for earlier in list(islice(reversed(self.attempts.values()), _MENDED_WITHIN)):
            if result.succeeded and not earlier.result.succeeded and attempt.mends(earlier):
                del self.attempts[earlier.kind, False]
        self.attempts.pop((attempt.kind, False), None)
        self.attempts.pop((attempt.kind, result.succeeded), None)
        self.attempts[attempt.kind, result.succeeded] = attempt
        self.acted_on.update(dict.fromkeys(attempt.things, attempt))

    def forget_lookups(self) -> None:
        """The user has turned to another matter, for which nothing has been looked up yet."""
        self.found = self.reading = None
        self.lookups = Recent()

    def note_document(self, source: Source) -> None:
        """Take in text that was given to be answered from."""
        self.found = source
        self.reading = source if _has_passages(source) else self.reading

    def _note_checks(self, result: Source) -> None:
        assert result.call is not None
        effect = result.call.effect
        words, code = field_named(result.name).words, effect.code
        tail = result.text[-_OPENING:].lower()
        ran = code.runs_tests if code else not _CHECKS.isdisjoint(words)
        if ran or (effect.kind is not ActionKind.READ and results.TEST_SUMMARY.search(tail)):
            summaries = results.TESTS_PASSED.finditer(result.text.lower())
            self.tests_passed += sum(int(each[1]) for each in summaries)
            self.tests, self.edited_since_tests = result, False
        elif not _BUILDS.isdisjoint(words_of(code.text[:200]) if code else words):
            self.build = result
        elif any(
            "." in each.place and not each.place.endswith(_DOCUMENTS) for each in effect.writes
        ):
            self.edited_since_tests = True


def _is_short(result: Source) -> bool:
    """Whether its figures can be taken in at a glance, as those of a page that has few."""
    size = len(result.text)
    return size <= _SHORT or (size <= _LARGEST_RECORD and result.digits <= _FEW_DIGITS)


def _is_listing(result: Source) -> bool:
    """A tool whose name does not say that it only reads shows so by returning rows unasked."""
    call = result.call
    if not call or result.role is not Role.RECEIPT or call.event.arguments:
        return False
    return result.document.is_data and len(list(islice(result.document.root.children(), 2))) > 1


def _tells_more(result: Source) -> bool:
    """Whether a tool that may well be a look-up, as `cost_report` may, returned a record."""
    if not result.call or result.role is not Role.RECEIPT or not result.document.is_data:
        return False
    vague = not names.starts_with_a_change(result.name) and result.document.root.size > _RECEIPT
    return vague or _is_listing(result)


def tests_failed(result: Source) -> bool:
    """A later command of the same line may have failed, so the runner's summary comes first."""
    output = result.text.lower()
    passed = result.succeeded or results.TESTS_PASSED.search(output)
    return not passed or bool(results.TESTS_FAILED.search(output))


def _has_passages(source: Source) -> bool:
    if not source.document.is_data:
        return source.text.count(" ", 0, _SHORT) >= _PASSAGE
    return any(len(piece.split()) >= _PASSAGE for piece in source.text[:_SHORT].split('"'))
