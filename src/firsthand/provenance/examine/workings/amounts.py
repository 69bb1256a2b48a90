"""An amount with what it is of, and a result with how it was reached."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto

from msgspec import Struct

from firsthand.claims.arguments import Use
from firsthand.claims.specificity import is_trivial, is_year
from firsthand.claims.units import MONEY
from firsthand.claims.values import words_of
from firsthand.memo import remembered
from firsthand.provenance.claim import Claim
from firsthand.provenance.examine.lookup import is_money
from firsthand.provenance.examine.setting import field_of_claim, use_of
from firsthand.provenance.sources import Fact
from firsthand.provenance.threads import Thread

_LARGEST_COUNT = 400
_SHOWN = 6
_PER_PERIOD = {"hourly": "hour", "daily": "day", "nightly": "day", "monthly": "month"}
_NOUN = re.compile(r"[ -]?([^\W\d_]+)")


class Sort(StrEnum):
    """What an amount is of."""

    MONEY = auto()
    COUNT = auto()
    """A number of things, which multiplies a price and is never added to one."""
    PERCENT = auto()
    FACTOR = auto()
    """A rate of exchange, or the like."""
    MEASURE = auto()
    OTHER = auto()


class Operand(Struct, frozen=True):
    """An amount that working may start from."""

    amount: float
    sort: Sort
    unit: str = ""
    per: tuple[str, ...] = ()
    words: frozenset[str] = frozenset()
    """Those that say what it is: its field's name, or its sentence."""
    basis: tuple[Fact, ...] = ()
    premise: Thread | None = None
    """What it rests on, if no source backs it."""
    working: "Working | None" = None
    """How it was reached, if no source gives it as it is."""
    firm: bool = True

    def __str__(self) -> str:
        if self.working:
            return f"({self.working})"
        return f"{self.amount:.12g}{'%' * (self.sort is Sort.PERCENT)}"


class Working(Struct):
    """A result and how it was reached."""

    result: float
    pattern: str
    """A format for the operands, or the sign to put between them."""
    operands: Sequence[Operand]

    def __str__(self) -> str:
        if "{" in self.pattern:
            return self.pattern.format(*self.operands)
        shown = [str(each) for each in self.operands[:_SHOWN]]
        return self.pattern.join(shown + ["…"] * (len(self.operands) > _SHOWN))

    @property
    def basis(self) -> tuple[Fact, ...]:
        """Every fact that went into it."""
        return tuple(dict.fromkeys([fact for each in self.operands for fact in each.basis]))

    def as_operand(self) -> Operand:
        """The result, for further working."""
        first = self.operands[0]
        premise = next((each.premise for each in self.operands if each.premise), None)
        firm = all(each.firm for each in self.operands)
        return Operand(
            self.result, first.sort, first.unit, (), first.words, self.basis, premise, self, firm
        )


def of_fact(fact: Fact) -> Operand | None:
    """A source's amount, sorted by its unit, its field's name, or the noun after it."""
    if fact.operand is None and fact.value.amount:
        fact.operand = _sorted(fact)
    return fact.operand


def of_facts(facts: Iterable[Fact]) -> list[Operand]:
    """Those of them that are amounts."""
    return list(filter(None, map(of_fact, facts)))


def _sorted(fact: Fact) -> Operand | None:
    amount, field, unit = fact.value.amount, fact.field, fact.unit
    per = fact.value.per or tuple(filter(None, map(_PER_PERIOD.get, field.words)))
    if not amount or (is_year(fact.value) and not _is_measured(fact)):
        return None
    if unit == "cent":
        sort, amount, unit = Sort.MONEY, amount / 100, ""
    elif amount < 1 and not fact.value.text[-1].isdigit() and not unit:  # "half", "a third"
        sort = Sort.FACTOR
    elif per and field.rate and not unit:
        sort = Sort.MONEY
    elif unit == "%" or (field.rate and not unit and (amount < 1 or field.head != "rate")):
        sort, amount = Sort.PERCENT, amount * (100 if not unit and amount < 1 else 1)
    elif field.rate and not unit:
        sort = Sort.FACTOR
    elif is_money(fact):
        sort = Sort.MONEY
    elif field.counts or (not (unit or fact.attribute or amount % 1) and amount <= _LARGEST_COUNT):
        sort = Sort.COUNT
    else:
        sort = Sort.MEASURE if unit else Sort.OTHER
    noun = (
        _NOUN.match(fact.source.text, fact.start + len(fact.value.text))
        if sort is Sort.COUNT
        else None
    )
    said = (
        noun[1]
        if noun and not fact.attribute
        else ""
        if fact.cell is None or fact.cell.text == fact.value.text
        else fact.cell.text
    )
    return Operand(amount, sort, unit, per, _singulars(fact.attribute, said, *field.words), (fact,))


@remembered(1024)
def _singulars(name: str, said: str, *senses: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in (*senses, *words_of(f"{name} {said}")))


def _is_measured(fact: Fact) -> bool:
    """Whether a number that could be a year is an amount, by its field or its column."""
    if fact.unit or fact.field.measure or fact.field.counts:
        return True
    rows = fact.record.parent if fact.record and fact.attribute else None
    column = rows.texts_named(fact.attribute) if rows and rows.size < _LARGEST_COUNT else ()
    return any(each.isdigit() and each[:2] not in ("19", "20", "21") for each in column)


def of_claim(claim: Claim) -> Operand | None:
    """An agent's amount, if it is checked or has been traced."""
    value, field = claim.value, field_of_claim(claim)
    small = is_trivial(value) or use_of(claim) is Use.CHOICE
    traced = claim.checked or claim.thread or small
    if not (value.amount and traced) or field.option or is_year(value):
        return None
    given = of_fact(claim.facts[0]) if claim.checked and claim.facts else None
    if value.unit == "%" or value.unit in MONEY or field.money:
        sort = Sort.PERCENT if value.unit == "%" else Sort.MONEY
    elif value.unit:
        sort = Sort.MEASURE
    else:
        sort = Sort.COUNT if small or field.counts else given.sort if given else Sort.OTHER
    words = _singulars("", "", *field.words) | (given.words if given else frozenset())
    basis = claim.basis or tuple(claim.facts[:1] if claim.checked else ())
    premise = None if claim.checked or small else claim.thread
    return Operand(
        value.amount, sort, value.unit, value.per, words, basis, premise, firm=claim.firm
    )


def of_claims(claims: Iterable[Claim]) -> list[Operand]:
    """Those of them that may be worked from."""
    return list(filter(None, map(of_claim, claims)))
