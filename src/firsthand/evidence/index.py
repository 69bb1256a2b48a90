"""Finds what was filed under a value, however it was spelled."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from firsthand.claims.identifiers import national_forms
from firsthand.claims.units import clash
from firsthand.claims.value import Key, Value
from firsthand.terms import ClaimKind

RECENT = 16
"""How many entries a look-up considers, which keeps its cost level."""

_BUCKETS_PER_E = 50


class HasValue(Protocol):
    """Anything that is filed under a value."""

    @property
    def value(self) -> Value:
        """The value."""


T = TypeVar("T", bound=HasValue)


class ValueIndex(Generic[T]):
    """Entries by value. Each look-up gives the most recent ones, oldest first."""

    def __init__(self) -> None:
        self._exact: defaultdict[Key, list[T]] = defaultdict(list)
        self._parts: defaultdict[Key, list[T]] = defaultdict(list)
        self._near: defaultdict[int, list[T]] = defaultdict(list)

    def __bool__(self) -> bool:
        return bool(self._exact)

    def add(self, entry: T, value: Value) -> None:
        """File an entry under a value."""
        key = value.key
        self._exact[key].append(entry)
        for other in (*value.also, *value.forms):
            self._exact[other].append(entry)
        for part in value.parts:
            self._parts[part].append(entry)
        if value.kind is ClaimKind.AMOUNT and isinstance(key, float) and 0 < key < math.inf:
            self._near[_bucket(key)].append(entry)

    def under(self, key: Key) -> Sequence[T]:
        """The entries with exactly this key."""
        return self._exact.get(key, ())[-RECENT:]

    def equal(self, value: Value) -> Sequence[T]:
        """The entries that are this very value."""
        entries = self.under(value.key)
        for other in value.also:
            entries = entries or self.under(other)
        if value.unit:
            return [entry for entry in entries if not clash(value.unit, entry.value.unit)]
        if value.kind is ClaimKind.IDENTIFIER and isinstance(value.key, float):
            entries = [entry for entry in entries if not entry.value.unit]
        if not entries and value.text[:1] == "+":
            return [entry for form in national_forms(value.text) for entry in self.under(form)]
        return entries

    def containing(self, value: Value) -> Sequence[T]:
        """The entries of which this value is a part, as a year is of a date."""
        return self._parts.get(value.key, ())[-RECENT:]

    def rounding_to(self, value: Value) -> Sequence[T]:
        """The amounts that round to this one, at the precision with which it is written."""
        amount = value.key
        if not isinstance(amount, float) or not 0 < amount < math.inf or not value.slack:
            return ()
        slack = min(value.slack, amount / 8) * (1 + 1e-9)
        return [
            entry
            for bucket in range(_bucket(amount - slack), _bucket(amount + slack) + 1)
            for entry in self._near.get(bucket, ())[-4 * RECENT :]
            if isinstance(entry.value.key, float)
            and abs(entry.value.key - amount) <= slack
            and not clash(value.unit, entry.value.unit)
        ][-RECENT:]


def _bucket(amount: float) -> int:
    return math.floor(math.log(amount) * _BUCKETS_PER_E)
