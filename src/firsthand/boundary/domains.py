"""How well a question fits the domains that a model is declared for."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from firsthand.boundary.fitted import logistic
from firsthand.boundary.phrases import Phrases
from firsthand.boundary.vocabulary import DOMAINS
from firsthand.errors import InputError
from firsthand.language.lexicon import Floats, lexicon
from firsthand.policy.knowledge import Domain

_NEAR_MISS_WEIGHT = 4
"""One word of a neighbouring domain outweighs several shared ones: "dose", "aspirin", "cat"."""
_SHARE_OUTSIDE = 0.3
_LIKENESS_INSIDE = 0.42
_LIKENESS_OUTSIDE = 0.2


class Fit(NamedTuple):
    """Where a question lies against a model's domains."""

    confidence: float = 1.0
    """From 1, well inside them, down to 0."""
    outside: bool = False
    """It belongs elsewhere."""
    why: str = ""
    """What puts it at or past the edge; empty well inside."""


class Domains:
    """The built-in domains with a policy's additions."""

    def __init__(self, declared: Sequence[tuple[str, Domain]]) -> None:
        self._terms: dict[str, tuple[str, ...]] = {}
        self._near: set[frozenset[str]] = set()
        for name, domain in (*DOMAINS.items(), *declared):
            self._terms[name] = self._terms.get(name, (name,)) + domain.terms
            self._near.update(frozenset((name, other)) for other in domain.near)
        self._require([other for _, domain in declared for other in domain.near])
        self.find = Phrases((name, set(terms)) for name, terms in self._terms.items()).find

    def fit(self, text: str, found: Mapping[str, Sequence[str]], covered: Sequence[str]) -> Fit:
        """Hold a text, and the terms that `find` found in it, against the covered domains."""
        self._require(covered)
        declared = " and ".join(covered)
        own = {term for name in covered for term in found.get(name, ())}
        others = {
            name: foreign
            for name, terms in found.items()
            if (foreign := [term for term in terms if term not in own])
        }
        for name, terms in others.items():
            if any({name, inside} in self._near for inside in covered):
                share = len(own) / (len(own) + _NEAR_MISS_WEIGHT * len(terms))
                why = f'"{terms[0]}" makes it {name}, where what holds in {declared} may not'
                return Fit(min(share, 0.5), True, why)
        if own or others:
            share = len(own) / (len(own) + sum(map(len, others.values())))
            if share >= 0.5:
                return Fit((1 + share) / 2)
            why = f"it is about {' and '.join(others)}, and the model is declared for {declared}"
            return Fit(share, share < _SHARE_OUTSIDE, why)
        return self._fit_by_meaning(text, covered)

    def _fit_by_meaning(self, text: str, covered: Sequence[str]) -> Fit:
        """No list holds every word, so a question that has no listed term is placed by vectors."""
        terms = _vectors(tuple(term for name in covered for term in self._terms[name]))
        likeness = float(np.sort(terms @ lexicon().embed(text))[-3:].mean())
        middle = (_LIKENESS_INSIDE + _LIKENESS_OUTSIDE) / 2
        confidence = logistic(12 * (likeness - middle))
        if likeness >= _LIKENESS_INSIDE:
            return Fit(confidence)
        why = f"nothing places it in {' or '.join(covered)}, which the model is declared for"
        return Fit(confidence, likeness < _LIKENESS_OUTSIDE, why)

    def _require(self, names: Sequence[str]) -> None:
        for name in names:
            if name not in self._terms:
                raise InputError(
                    f'the policy names an unknown domain, "{name}". Define it under '
                    f"[knowledge.domains], or use one of: {', '.join(sorted(self._terms))}"
                )


@lru_cache(maxsize=16)
def domains_with(declared: tuple[tuple[str, Domain], ...]) -> Domains:
    """The domains under one policy, built once."""
    return Domains(declared)


@lru_cache(maxsize=16)
def _vectors(terms: tuple[str, ...]) -> Floats:
    return np.stack([lexicon().embed(term) for term in terms])
