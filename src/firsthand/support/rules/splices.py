"""Finds a stretch of a sentence that is a passage's own, word for word, less its negation."""

from collections.abc import Iterator
from itertools import product, takewhile

from firsthand.support import codes, scope
from firsthand.support.bearing import Bearing, weight
from firsthand.support.codes import MARK_BITS, NEGATION
from firsthand.support.message import Sentence
from firsthand.support.passages import Passage
from firsthand.support.rules.denials import denial_fault, denying
from firsthand.support.rules.fault import SURE, Fault

_CANDIDATES = 4
_TELLING = 1.0
"""What the shared words must weigh, so that they are not shared by chance."""
_COMPARED = 3


def spliced(bearing: Bearing, sentence: Sentence) -> Fault | None:
    """The words around a source's "not" stand together in a clause that denies nothing."""
    if sentence.terms.isdisjoint(bearing.denied) or not bearing.states(sentence):
        return None
    for passage in bearing.statements_near(sentence)[:_CANDIDATES]:
        negations = list(_around_negations(denying(passage, sentence)))
        clauses = _affirming(sentence, passage) if negations else ()
        for (before, after), clause in product(negations, clauses):
            denied = _shared_across(clause, before, after)
            if denied and not any(_affirms(other, denied) for other in bearing.passages):
                return denial_fault(bearing, sentence, passage, denied, SURE, dropped=True)
    return None


def _around_negations(encoded: list[int]) -> Iterator[tuple[list[int], list[int]]]:
    """The terms before each negation, the nearest first, and those that it denies."""
    for at, code in enumerate(encoded):
        adjective = code & codes.COPULA and not code & codes.FINITE  # as in "the unclear rules"
        if code & (NEGATION | codes.NEGATIVE | codes.ASKED) == NEGATION and not adjective:
            denied = list(takewhile(codes.DENIED.__and__, encoded[at + 1 :]))
            if after := codes.terms_in_order(denied):
                yield codes.terms_in_order(encoded[:at])[::-1], after


def _affirming(sentence: Sentence, passage: Passage) -> Iterator[list[int]]:
    """The terms of each clause with no negation, and no word such as "hardly" of its own."""
    theirs = {code >> MARK_BITS for code in passage.codes}
    for start, end in scope.clauses(sentence.codes):
        clause = sentence.codes[start:end]
        own = (code for code in clause if code >> MARK_BITS not in theirs)
        if not (codes.marks(clause) & NEGATION or codes.marks(own) & codes.CONTRARY):
            yield codes.terms_in_order(clause)


def _shared_across(clause: list[int], before: list[int], after: list[int]) -> list[int]:
    """The denied terms that the clause has, if it has too many of its neighbours for chance."""
    for at in (at for at, term in enumerate(clause) if term == after[0]):
        left, right = _shared(clause[:at][::-1], before), _shared(clause[at:], after)
        freed = codes.term_of("free") in clause[at + len(right) :][:1]
        if left and not freed and weight([*left[:_COMPARED], *right]) >= _TELLING:
            return right[:_COMPARED]
    return []


def _shared(one: list[int], other: list[int]) -> list[int]:
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))
    return [term for term, _ in pairs]


def _affirms(passage: Passage, denied: list[int]) -> bool:
    """Whether it has these terms in a row, out of any negation's reach."""
    if not passage.terms.issuperset(denied):
        return False
    terms = codes.terms_in_order(
        [code for code in passage.codes if not code & (codes.NEGATIVE | codes.ASKED)]
    )
    return any(terms[at : at + len(denied)] == denied for at in range(len(terms)))
