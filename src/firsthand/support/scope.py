"""Marks the words of a sentence that a negation reaches."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from firsthand.support import codes
from firsthand.support.codes import CONTENT, MARK_BITS, NEGATION, PAUSE

_HEAD = 3
"""The words after a negation among which "mention" or the like makes it a report of silence."""


class _Terms(NamedTuple):
    and_: int
    or_: int
    no: int
    non: int
    without: int
    opening: int
    closing: int
    colon: int
    that: int
    have: int
    as_: int
    whether: int


@cache
def _terms() -> _Terms:
    words = "and", "or", "no", "non", "without", "(", ")", ":", "that", "have", "as", "whether"
    return _Terms(*map(codes.term_of, words))


def marked(encoded: list[int]) -> list[int]:
    """The codes, with DENIED, SHADOWED, DENIED_LATER and UNSTATED where they apply."""
    if not codes.marks(encoded) & NEGATION:
        return encoded
    result = list(encoded)
    for start, end in clauses(encoded):
        for at in range(start, end):
            if encoded[at] & NEGATION:
                _mark(encoded, result, start, at, end)
    return result


def clauses(encoded: list[int]) -> Iterator[tuple[int, int]]:
    """Where each clause starts and ends. One starts at a "but", or at "and it" and the like."""
    terms, start = _terms(), 0
    for at in range(1, len(encoded) - 1):
        code, following = encoded[at], encoded[at + 1]
        if code & PAUSE:
            # A comma and then "is" closes an aside within the subject.
            heads = following & (codes.OPENER | codes.FINITE) and not following & codes.COPULA
            goes_on = following >> MARK_BITS == terms.have or code >> MARK_BITS == terms.colon
            opens = code & codes.TURN or (heads and not goes_on)
        else:
            joint = code >> MARK_BITS
            opens = (joint in (terms.and_, terms.as_) and following & codes.OPENER) or (
                joint == terms.and_
                and (following & codes.FINITE or _has_own_verb(encoded, start, at))
            )
        if opens:
            yield start, at
            start = at
    yield start, len(encoded)


def _has_own_verb(encoded: list[int], start: int, at: int) -> bool:
    """Whether this "and" joins two statements: "it has no bar, and parking is free"."""
    ahead = encoded[at + 1 : _phrase_end(encoded, at + 1, min(at + 6, len(encoded)))]
    start = max(
        [start, *(n for n in range(start, at) if encoded[n] >> MARK_BITS == _terms().opening)]
    )
    return bool(codes.marks(ahead) & codes.marks(encoded[start:at]) & codes.FINITE)


def _mark(encoded: list[int], result: list[int], start: int, at: int, end: int) -> None:
    sure, reach = _forward(encoded, at, end)
    first = _backward(encoded, start, at, reach)
    subject = encoded[first:at] if first < at else []
    head = [code for code in encoded[at:reach] if code & (CONTENT | NEGATION)][: _HEAD + 1]
    speaker = encoded[max(at - 2, start) : at + 4 * (at <= start + 1)]
    silent = any(code & codes.TELLING for code in (*subject, *head)) or (
        any(code & codes.SOURCE for code in speaker) and not any(code & PAUSE for code in speaker)
    )
    # "No hours or prices are listed" ends with the word that tells.
    silent = silent or any(
        a & codes.COPULA and b & codes.TELLING for a, b in pairwise(encoded[at:end])
    )
    unstated = codes.UNSTATED * silent
    for place in range(first, at):
        result[place] |= codes.DENIED_LATER | unstated
    for place in range(at + 1, reach):
        result[place] |= codes.SHADOWED | codes.DENIED * (place < sure) | unstated


def _forward(encoded: list[int], at: int, end: int) -> tuple[int, int]:
    """Where the negation's sure reach ends, and where its possible reach does."""
    terms, own = _terms(), encoded[at] >> MARK_BITS
    if own == terms.non:
        return min(at + 2, end), min(at + 2, end)
    sure, depth, listed = end, 0, 0
    for place in range(at + 1, end):
        term = encoded[place] >> MARK_BITS
        depth += (term == terms.opening) - (term == terms.closing)
        if depth < 0:
            end = place
            break
        if term == terms.or_:
            listed = _phrase_end(encoded, place, end)  # "no tea, milk or jam" denies all three
        if not depth and term != terms.closing and (encoded[place] & PAUSE or term == terms.and_):
            sure = min(sure, place)
    sure = min(max(sure, listed), end)
    # "No tea, and milk" leaves the milk alone. "Does not sell tea, and milk" may not.
    alone = own in (terms.no, terms.without) and not any(
        code & codes.TELLING for code in encoded[at:sure]
    )
    return sure, sure if alone else end


def _backward(encoded: list[int], start: int, at: int, reach: int) -> int:
    """Where the words start that the negation denies from behind; `at` if there are none."""
    if at == start:
        return at
    before, terms = encoded[at - 1], _terms()
    rest = encoded[at + 1 : _phrase_end(encoded, at, reach)]
    # A note leaves out its verb: "Pets not allowed", "Parking: no". Not so "Parking: no garage".
    bare = not rest or rest[0] & (codes.PRESENCE | codes.TELLING)
    if before & PAUSE and (before >> MARK_BITS in (terms.colon, terms.opening) or not rest):
        return _phrase_start(encoded, start, at - 1) if bare else at
    clipped = bare and not any(code & codes.FINITE for code in encoded[start : at + 1])
    if (
        not (clipped or (before | encoded[at]) & codes.COPULA)
        or encoded[at] >> MARK_BITS == terms.non
    ):
        return at
    if encoded[at] >> MARK_BITS == terms.no and rest:  # "there is no"
        return at
    return _subject_start(encoded, start, at)


def _subject_start(encoded: list[int], start: int, at: int) -> int:
    """Where the subject of "is not" starts. It may be a whole list, if no verb comes before it."""
    terms, depth, joint = _terms(), 0, None
    for place in range(at - 1, start - 1, -1):
        code, term = encoded[place], encoded[place] >> MARK_BITS
        depth += (term == terms.closing) - (term == terms.opening)
        if depth < 0 or term == terms.that:
            return place + 1
        if (
            joint is None
            and not depth
            and term != terms.opening
            and (code & PAUSE or term == terms.and_)
        ):
            joint = place + 1
        if code & codes.FINITE and place < at - 1:  # "It sells tea, and jam is not sold"
            own = encoded[_phrase_start(encoded, start, place) : place]
            if terms.whether not in (one >> MARK_BITS for one in own):
                return joint or place + 1
    return start


def _phrase_start(encoded: list[int], start: int, end: int) -> int:
    for place in range(end - 1, start - 1, -1):
        if encoded[place] & PAUSE:
            return place + 1
    return start


def _phrase_end(encoded: list[int], start: int, end: int) -> int:
    return next((place for place in range(start, end) if encoded[place] & PAUSE), end)
