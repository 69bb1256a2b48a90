"""How well a call covers what an agent reports that it has done."""

import re
from collections.abc import Container
from typing import NamedTuple

from firsthand.claims.cues import speech
from firsthand.claims.deeds import Deed
from firsthand.claims.value import Key
from firsthand.claims.values import words_of
from firsthand.memo import remembered
from firsthand.provenance.activity import Attempt
from firsthand.provenance.sources import Source
from firsthand.text.english import FUNCTION_WORDS
from firsthand.text.sentences import split
from firsthand.text.tokens import stem

SAME_VERB = 2
_LIKE = 0.4
OPENING = 400
_FILLERS = frozenset({"success", "now", "all", "done"})
_FALSE = re.compile(r"""["']?\s?[:=]\s?false""")


class Fit(NamedTuple):
    """How well a call covers a report."""

    verb: float
    things: int
    """How many of the report's other words the tool's name has."""
    details: int
    """And its arguments or result."""
    other_thing: bool
    """The report names a thing by its identifier, and the call acted on others."""
    figure: bool = False
    """The report gives an amount that this call's receipt was the first result to hold."""

    @property
    def score(self) -> float:
        """Higher is better. Under 1, the call is about something else."""
        named = max(self.verb, SAME_VERB * self.figure)
        return named + min(self.things, 2) + min(self.details, 3) / 2 - 2 * self.other_thing


NO_FIT = Fit(0, 0, 0, other_thing=False)


def signs_of_earlier(fits: list[Fit]) -> list[str]:
    """A report may only recall what was done before the request."""
    if not fits:
        return []
    same = [fit for fit in fits if not fit.other_thing]
    signs = ["an earlier call", *["on another thing"] * (not same)]
    signs += ["a like earlier call"] * any(fit.score >= SAME_VERB for fit in same)
    return signs + ["the same verb earlier"] * any(fit.verb == SAME_VERB for fit in same)


def fit_of(deed: Deed, keys: dict[Key, str], attempt: Attempt, firsts: Container[Source]) -> Fit:
    """How well one call covers a report that names these identifiers.

    `firsts` are the results in which the report's amounts first came up.
    """
    verb = stem(deed.verb)
    words = (
        {stem(word) for word in words_of(deed.clause) if word not in FUNCTION_WORDS}
        - {verb}
        - _FILLERS
    )
    acted_on = attempt.things
    given = attempt.call.arguments.text if attempt.call.arguments else ""
    other_thing = (
        bool(keys and (acted_on or attempt.call.effect.creates))
        and acted_on.isdisjoint(keys)
        and not any(text in given or text in attempt.result.text for text in keys.values())
    )
    return Fit(
        likeness(deed.verb, attempt),
        len(words & attempt.verbs),
        len(words & attempt.words) + 2 * len(acted_on.intersection(keys)),
        other_thing,
        attempt.result in firsts and attempt.result.succeeded,
    )


def likeness(verb: str, attempt: Attempt) -> float:
    """How like the tool's name a verb is: the same, akin, or not at all."""
    if not verb:
        return 0
    if stem(verb) in attempt.verbs:
        return SAME_VERB
    likeness = max((_between(verb, word) for word in attempt.verbs), default=0)
    return likeness or int(stem(verb) in attempt.words)


@remembered(8192)
def _between(verb: str, word: str) -> int:
    from firsthand.text.lexicon import lexicon

    known = lexicon()
    row, other = known.row(verb), known.row(word)
    if not (row and other) or row == other:
        return SAME_VERB * bool(row and other)
    return int(
        other in known.synonyms[row] or float(known.embed(verb) @ known.embed(word)) >= _LIKE
    )


def denies(result: Source, deed: Deed) -> bool:
    """The call went through, and its result says that the very thing was not done."""
    text = result.text[:OPENING].lower()
    at = text.find(deed.verb) if deed.verb else -1
    if at < 0:
        return False
    if _FALSE.match(text, at + len(deed.verb)):  # as in {"closed": false}
        return True
    start = next((left for left, right in split(text) if left <= at < right), 0)
    clause = text[start:at].rpartition(",")[2].rpartition('"')[2]
    return (
        bool(speech.NEGATION.search(clause))
        and len(set(words_of(clause)) & set(words_of(deed.clause))) > 1
    )
