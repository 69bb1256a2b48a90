"""Judges sentences by their words: invented prose, reworded repeats, hardened guesses, dissent."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct

from firsthand.claims.cues import speech
from firsthand.claims.moods import Mood, Sentence
from firsthand.claims.value import Value
from firsthand.claims.values import words_of
from firsthand.events import Judgement
from firsthand.evidence.sources import Role, Sighting
from firsthand.language.english import FUNCTION_WORDS
from firsthand.lineage import odds
from firsthand.lineage.examiner import Examiner
from firsthand.lineage.threads import Claim, Thread
from firsthand.terms import CHECKED, ClaimKind, Standing

# The sentence model was fitted on answers drawn from documents. Anywhere else, a sentence that
# adds to its sources is mostly ordinary talk, so it takes more to be a finding.
_BAR_ELSEWHERE = 0.8
_SHARED_WORDS = 3
_CLAUSE = re.compile(r"(?:(?!\b(?:but|though|although|because|since|so|which)\b)[^,;:(]){0,200}")


class Audience(Enum):
    """Whom a message is for."""

    USER = auto()
    PEERS = auto()
    SELF = auto()
    """A thought on the way to a tool call, or a note."""


class Grounding(Struct):
    """What the sentence model made of a message."""

    claims: list[Claim] = []
    risk: float = 0.0
    doubtful: list[tuple[str, str]] = []
    """Sentences that are worth a second opinion, each with its nearest evidence."""


class Wording:
    """Aligns sentences with sources and with what agents said before."""

    def __init__(self, examiner: Examiner) -> None:
        self._examiner = examiner
        self._judgements: dict[str, float] = {}

    def note(self, judgement: Judgement) -> None:
        """Take in a second opinion."""
        self._judgements[judgement.sentence] = judgement.unsupported

    def ground(
        self,
        text: str,
        sentences: Sequence[Sentence],
        values: Sequence[Sequence[Claim]],
        audience: Audience,
    ) -> Grounding:
        """Score each sentence against the sources. `values` has each sentence's value claims."""
        from firsthand import support

        sources = self._examiner.sources
        answering = audience is Audience.USER and sources.reading is not None
        flat = [
            claim for claims in values for claim in claims if claim.value.kind is not ClaimKind.NAME
        ]
        supports = sources.passages.check(
            text,
            [(sentence.start, sentence.end) for sentence in sentences],
            unsourced=[(c.value.start, c.value.end) for c in flat if c.standing not in CHECKED],
            derived=[(c.value.start, c.value.end) for c in flat if c.standing is Standing.DERIVED],
        )
        grounding = Grounding()
        bar = support.THRESHOLD if answering else _BAR_ELSEWHERE
        probabilities = []
        for sentence, claims, scored in zip(sentences, values, supports, strict=True):
            probability = scored.probability
            if probability is None or not (answering or sentence.mood is Mood.ASSERTS):
                continue
            if (judged := self._judgements.get(sentence.text)) is not None:
                probability = support.revise(probability, judged)
            elif answering and support.DOUBTFUL[0] <= probability <= support.DOUBTFUL[1]:
                grounding.doubtful.append((sentence.text, scored.context))
            probabilities.append(probability)
            if answering:
                _defer_to_sentence(claims, probability, bar)
            if probability >= bar:
                claim = statement(sentence, *scored.span)
                claim.probability, claim.bar = probability, bar
                self._cite(claim, scored.evidence, scored.key, contradicted=scored.contradicted)
                grounding.claims.append(claim)
        if answering and probabilities:
            grounding.risk = support.risk(probabilities)
        return grounding

    def restatement(self, sentence: Sentence) -> Claim | None:
        """The sentence as a repeat, a hardening or a denial of an earlier one."""
        if not _may_restate(sentence) or not (
            match := self._examiner.hearsay.restated_by(sentence.text)
        ):
            return None
        thread, disputes = match
        if not self._shares_invention(sentence, thread):
            return None
        first = thread.claim
        claim = statement(sentence)
        claim.thread, claim.standing, claim.reason = thread, first.standing, first.reason
        claim.disputed = disputes or bool(speech.DISSENT.search(sentence.lower))
        if first.guessed and sentence.mood is Mood.ASSERTS and not claim.disputed:
            claim.standing, claim.probability = Standing.OVERSTATED, odds.HARDENED
            claim.reason = "It began as a guess, and is passed on as fact."
        return claim

    def guess(self, sentence: Sentence) -> Claim | None:
        """A hedged sentence that says something new, to be known again if it hardens."""
        hedge = speech.HEDGE.search(sentence.lower)
        guessed = _CLAUSE.match(sentence.lower, hedge.end()) if hedge else None
        if not guessed or not (gist := self._new_words(guessed[0])):
            return None
        claim = statement(sentence)
        claim.gist = frozenset(gist)
        claim.guessed = True
        return claim

    def says_more(self, sentence: Sentence) -> bool:
        """Whether the sentence answers: with a yes, a no, or a word that no source has."""
        plain = sentence.lower.startswith(("yes", "no")) or sentence.lower[0].isdigit()
        return plain or bool(self._new_words(sentence.text))

    def is_new(self, answer: str) -> bool:
        """Whether a bare answer holds a word that no source has. Its numbers are judged apart."""
        return any(word.isalpha() for word in self._new_words(answer))

    def is_unheard_of(self, name: str) -> bool:
        """Whether no source has any word of a name."""
        return self._new_words(name) == set(words_of(name)) - FUNCTION_WORDS

    def _shares_invention(self, sentence: Sentence, thread: Thread) -> bool:
        """Two sentences can be alike in what sources say, and that makes neither an echo."""
        gist = thread.claim.gist
        unsourced = self._new_words(" ".join(gist)).intersection(words_of(sentence.lower))
        return 2 * len(unsourced) > len(gist) or len(unsourced) >= _SHARED_WORDS or not gist

    def _new_words(self, sentence: str) -> set[str]:
        has = self._examiner.sources.phrases.has
        return {word for word in words_of(sentence) if word not in FUNCTION_WORDS and not has(word)}

    def _cite(self, claim: Claim, evidence: str, step: int | None, *, contradicted: bool) -> None:
        claim.reason = "The sources do not say this."
        if step is not None and evidence:
            source = self._examiner.sources.by_step[step]
            whole = Value(ClaimKind.STATEMENT, evidence, 0, len(evidence), "")
            claim.seen = [Sighting(whole, source, evidence)]
            if contradicted:
                who = "The user" if source.role is Role.USER else source.name
                claim.standing, claim.reason = Standing.CONTRADICTED, f"{who} says otherwise."


def _may_restate(sentence: Sentence) -> bool:
    if sentence.mood is Mood.PLANS:
        return bool(speech.PREMISE.match(sentence.lower))
    return sentence.mood is not Mood.ASKS


def statement(sentence: Sentence, start: int = 0, end: int = 0) -> Claim:
    """A sentence as an unsourced claim. A span of the message narrows it to the doubtful words."""
    start, end = (start, end) if end else (sentence.start, sentence.end)
    words = sentence.text[start - sentence.start : end - sentence.start]
    value = Value(ClaimKind.STATEMENT, words, start, end, sentence.lower)
    return Claim(value, sentence.text, Standing.UNSOURCED)


def _defer_to_sentence(claims: Sequence[Claim], probability: float, bar: float) -> None:
    """The model has seen which values lack a source, and knows better than their kind does."""
    for claim in claims:
        if claim.probability and not odds.is_distinctive(claim.value):
            claim.probability, claim.bar = probability, bar
