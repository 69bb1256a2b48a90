"""Measures how well the words around a name or a figure fit a place in a passage."""

from collections.abc import Iterator

from msgspec import Struct

from firsthand.support import codes, scope
from firsthand.support.bearing import weight
from firsthand.support.codes import CAPITAL, CONTENT, MARK_BITS, NUMBER
from firsthand.support.passages import Passage, heading_terms

NAME = -1
_ABOVE = 0.7
"""How near a word counts as being when it is in the heading, or is what an "it" stands for."""
_ASIDE = 0.35
"""How much a word counts that is in another clause, in the heading above, or in the request."""
_CROSSED = 0.6
"""How much one counts that comes before the slot in one sentence, and after it in the other."""
_KINDS = CAPITAL | CONTENT | NUMBER | codes.PRONOUN
_VERBAL = codes.VERB | codes.FINITE


class Slot(Struct, frozen=True, order=True, gc=False):
    """A name or a figure at its place in a sentence."""

    start: int
    end: int
    terms: frozenset[int]
    kind: int
    """NAME; or for a figure its sign, else the term of what it counts, else 0."""
    after: int
    """The term of the token that it comes after; 0 at the start of a clause."""
    acts: bool
    """A verb follows, of which it is the subject."""

    def offset(self, at: int) -> int:
        """How many tokens after it this place is; negative before it, and 0 within it."""
        return at - self.start if at < self.start else max(at - self.end + 1, 0)


def slots(encoded: list[int]) -> Iterator[Slot]:
    """Each run of capitalised words, and each number."""

    def slot(start: int, end: int, kind: int) -> Slot:
        opens = not start or encoded[start - 1] & codes.TURN
        after = 0 if opens else encoded[start - 1] >> MARK_BITS
        return Slot(
            start,
            end,
            frozenset(codes.terms(encoded[start:end])),
            kind,
            after,
            _acts(encoded[end : end + 2]),
        )

    start = end = 0
    for at in [at for at, code in enumerate(encoded) if code & (CAPITAL | NUMBER)]:
        if encoded[at] & _KINDS == CAPITAL | CONTENT:
            if start < end < at:
                yield slot(start, end, NAME)
            start, end = start if at == end else at, at + 1
        elif encoded[at] & NUMBER:
            counted = [
                code >> MARK_BITS << MARK_BITS
                for code in encoded[at + 1 : at + 2]
                if code & CONTENT
            ]
            yield slot(at, at + 1, encoded[at] & (codes.MONEY | codes.PERCENT) or sum(counted))
    if start < end:
        yield slot(start, end, NAME)


def _acts(following: list[int]) -> bool:
    """Whether a verb comes next, or after one word such as "also"."""
    first, second = [*following, 0, 0][:2]
    return bool(first & _VERBAL or (second & _VERBAL and not first & codes.PAUSE))


class Context:
    """The words around a slot, each with how much it tells what the slot is about."""

    def __init__(self, encoded: list[int], slot: Slot, asides: set[int]) -> None:
        words = {term: (_ASIDE * weight({term}), 0) for term in asides}
        for start, end in scope.clauses(encoded):
            share = 1 if start <= slot.start < end else _ASIDE
            for at in range(start, end):
                if encoded[at] & CONTENT:
                    term, offset = encoded[at] >> MARK_BITS, slot.offset(at)
                    told = share * weight({term}) * _closeness(abs(offset)), offset
                    words[term] = max(words.get(term, told), told)
        self._words = {term: told for term, told in words.items() if term not in slot.terms}
        self._total = sum(told for told, offset in self._words.values() if offset) or 1.0

    def fit(self, passage: Passage, slot: Slot) -> float:
        """The share of the context that stands around this slot of the passage as it does here."""
        words = self._words
        near = dict.fromkeys(words.keys() & implied(passage), _ABOVE / 2)
        near |= dict.fromkeys(words.keys() & heading_terms(passage.heading), _ABOVE)
        for at, code in enumerate(passage.codes):
            if (term := code >> MARK_BITS) in words and (there := slot.offset(at)):
                here = words[term][1]
                alike = _closeness(min(abs(there), 1 + abs(here - there)))
                near[term] = max(near.get(term, 0), alike * (_CROSSED if here * there < 0 else 1))
        return sum(words[term][0] * closeness for term, closeness in near.items()) / self._total

    def implied_fit(self, passage: Passage) -> float:
        """The same for a name that the passage does not hold, but may be about."""
        shared = self._words.keys() & passage.terms
        return _ABOVE * sum(self._words[term][0] for term in shared) / self._total


def implied(passage: Passage) -> set[int]:
    """What the passage may be about without naming it: its heading, and the names just before."""
    found = set(heading_terms(passage.heading))
    for earlier in (passage.before, passage.before and passage.before.before):
        if earlier:
            found |= {code >> MARK_BITS for code in earlier.codes if code & CAPITAL}
    return found


def _closeness(apart: int) -> float:
    return 0.3 + 2.1 / (2 + apart) if apart else 0.0
