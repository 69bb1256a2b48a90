"""Wording that calls for a probe or a look-up."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from firsthand.boundary.passage import Passage
from firsthand.boundary.phrases import Phrases
from firsthand.boundary.vocabulary import ADVICE, PATTERNS, TRIGGERS
from firsthand.guards import Coverage
from firsthand.guards.wording import quote
from firsthand.policy.knowledge import KnowledgePolicy

_WHY = {
    "private": "{} is private, and no model was trained on it",
    "local": "{} depends on where the user is",
    "clock": "{} needs a clock, which a model does not have",
    "named_source": "{} points to a source that has to be read",
    "citation": "{} asks for a detail that models often invent",
}


class Match(Struct, frozen=True):
    """A trigger that a question set off."""

    name: str
    """The trigger's name."""
    why: str
    """What set it off, as a clause."""
    needs_lookup: bool
    """Only a look-up will do; otherwise a passed probe is enough."""


def in_force(knowledge: KnowledgePolicy) -> tuple[str, ...]:
    """The names of the worded triggers under a policy."""
    return tuple({**TRIGGERS, **knowledge.triggers, **knowledge.sources})


def matches(passage: Passage, coverage: Coverage, knowledge: KnowledgePolicy) -> list[Match]:
    """The built-in and declared triggers that a passage sets off."""
    return [*_declared(passage, coverage, knowledge), *_built_in(passage, knowledge)]


def asks_for_advice(passage: Passage) -> bool:
    """Whether all that it asks is how to do something."""
    return all(ADVICE.search(" ".join(words)) for words in passage.asking)


def _built_in(passage: Passage, knowledge: KnowledgePolicy) -> Iterator[Match]:
    found = _built_in_phrases().find(passage.words)
    text = passage.text.lower()
    for name, pattern in PATTERNS.items():
        if hit := pattern.search(text):
            found.setdefault(name, []).append(hit[0])
    if found and not asks_for_advice(passage):
        for name, terms in found.items():
            yield Match(name, _WHY[name].format(quote(terms[0])), _needs_lookup(name, knowledge))


def _declared(passage: Passage, coverage: Coverage, knowledge: KnowledgePolicy) -> Iterator[Match]:
    # Each list is searched alone, so that a longer phrase of another cannot hide its own.
    for name, trigger in knowledge.triggers.items():
        if term := _first(trigger.terms, passage):
            why = f"{quote(term)} sets off the policy's trigger {name}"
            yield Match(name, why, _needs_lookup(name, knowledge))
    for name, source in knowledge.sources.items():
        if name not in coverage.source_kinds and (term := _first(source.terms, passage)):
            yield Match(name, f"{quote(term)} points to {name}, which the model has not seen", True)


def _needs_lookup(name: str, knowledge: KnowledgePolicy) -> bool:
    return any(name in each and each[name].needs_lookup for each in (TRIGGERS, knowledge.triggers))


def _first(terms: tuple[str, ...], passage: Passage) -> str:
    return _phrases(terms).find(passage.words).get("", [""])[0]


@lru_cache(maxsize=1024)
def _phrases(terms: tuple[str, ...]) -> Phrases:
    return Phrases([("", terms)])


@lru_cache(maxsize=1)
def _built_in_phrases() -> Phrases:
    return Phrases((name, trigger.terms) for name, trigger in TRIGGERS.items())
