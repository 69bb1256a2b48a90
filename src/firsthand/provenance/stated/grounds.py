"""Reads what a speaker says that its claim rests on, and on what conditions it holds."""

import re
from collections.abc import Iterator

from firsthand.claims.cues import confidence as cues
from firsthand.guards.facts import Basis
from firsthand.provenance.stated.clauses import clauses_of, rest_of_clause
from firsthand.provenance.stated.sureness import Voiced
from firsthand.text.english import FUNCTION_WORDS
from firsthand.text.tokens import words

_BEFORE_SUBJECT = re.compile(r"\b(?:what|that|but|so) ")
_SORTS = (
    (cues.GUESSWORK, Basis.SPECULATION),
    (cues.CREDENTIALS, Basis.EXPERT_JUDGEMENT),
    (cues.HABIT, Basis.BASE_RATE),
    (cues.MEMORY, Basis.PRIOR_EVIDENCE),
)
"""Words that name a sort of basis wherever they stand."""


def basis_in(text: str, lower: str, voiced: Voiced | None) -> tuple[Basis | None, str]:
    """The sort of basis that a sentence gives, and the speaker's words for it."""
    grounds, basis = next(_grounds(text, lower, voiced), ("", None))
    for pattern, sort in _SORTS:
        if named := pattern.search(grounds.lower() or lower):
            return sort, grounds or text[named.start() : named.end()]
    return Basis.BASE_RATE if cues.COMPARISON.search(grounds.lower()) else basis, grounds


def conditions_in(text: str, lower: str) -> tuple[str, ...]:
    """Each condition, from the word that sets it to the end of its clause."""
    found = []
    for clause in clauses_of(lower):
        opens = cues.OPENING_CONDITION.match(clause.text)
        word = cues.CONDITION.search(lower, clause.start, clause.end + 1)
        if (opens or word) and not cues.NO_CONDITION.search(clause.text):
            labelled = word and word[0].endswith(":")
            start = clause.start if not word else word.end() if labelled else word.start()
            found.append(rest_of_clause(text, start))
    return tuple(filter(None, found))


def _grounds(text: str, lower: str, voiced: Voiced | None) -> Iterator[tuple[str, Basis | None]]:
    """What the claim is said to rest on, the plainest sign first."""
    if lead := cues.RESTS_ON.search(lower):
        yield rest_of_clause(text, lead.end()), Basis.PRIOR_EVIDENCE
    if voiced and (lead := cues.BECAUSE.match(lower, voiced.end)):
        # A reason may be of any sort. What confidence is taken "from" is evidence.
        grounds = rest_of_clause(text, lead.end())
        evidence = not lead["reason"] or _is_record(grounds.lower())
        yield grounds, Basis.PRIOR_EVIDENCE if evidence else None
    for clause in clauses_of(lower):
        if cues.CAREER.match(clause.text) and _is_by_speaker(lower, clause.start):
            yield rest_of_clause(text, clause.start), Basis.EXPERT_JUDGEMENT
        if lead := cues.FOUND_IN.search(clause.text):
            source = rest_of_clause(text, clause.start + lead.end())
            if _is_record(source.lower()) or cues.COMPARISON.search(source.lower()):
                yield source, Basis.PRIOR_EVIDENCE
        if subject := _witness(text[clause.start : clause.end]):
            yield subject, Basis.PRIOR_EVIDENCE


def _witness(clause: str) -> str:
    """What a clause names as showing the claim: "The March statement showed..."."""
    implies = cues.IMPLIES.search(clause.lower())
    if not (verb := implies or cues.REPORTS.search(clause.lower())):
        return ""
    subject = _BEFORE_SUBJECT.split(clause[: verb.start()])[-1].strip()
    named = set(words(subject))
    if named <= FUNCTION_WORDS or "i" in named or "we" in named:
        return ""
    return subject if implies or _is_record(subject.lower()) else ""


def _is_record(phrase: str) -> bool:
    return bool(cues.RECORD.search(phrase) or cues.EARLIER.search(phrase))


def _is_by_speaker(lower: str, start: int) -> bool:
    said = {word.partition("'")[0] for word in words(lower[start:].replace("’", "'"))}
    return "speaking" in said or not cues.SPEAKER.isdisjoint(said)
