"""The amounts that a working may start from: those that belong to the claim's subject."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from msgspec import Struct

from firsthand.claims.arguments import Use
from firsthand.claims.cues import fields as senses
from firsthand.claims.cues import requests, speech
from firsthand.claims.specificity import is_distinctive
from firsthand.claims.units import MONEY
from firsthand.claims.value import Value
from firsthand.claims.values import find_values, words_of
from firsthand.provenance.admit import admitted
from firsthand.provenance.claim import Claim
from firsthand.provenance.dialogue import gist
from firsthand.provenance.examine import at_hand
from firsthand.provenance.examine.marks import Words, lead, marks_of
from firsthand.provenance.examine.setting import Setting, field_of_claim, use_of
from firsthand.provenance.examine.workings.amounts import Operand, Sort, Working, of_claim, of_fact
from firsthand.provenance.sources import Source
from firsthand.terms import ClaimKind
from firsthand.text.parser import Record

_FEW = 8
_SMALL_RECORD = 120
_PARAGRAPH = 500
_IN_CENTS = re.compile(r"in cents\b(?<!\win cents)")


class Row(Struct, frozen=True):
    """A record with its source."""

    record: Record
    source: Source


class Operands:
    """What bears on one claim. Each group is gathered when a kind of working first needs it."""

    def __init__(self, claim: Claim, setting: Setting) -> None:
        self.claim, self.setting, self._run = claim, setting, setting.run
        field = field_of_claim(claim)
        self.unit = claim.value.unit
        self.priced = self.unit in MONEY or (field.money and not self.unit)
        self.lenient = not setting.exact
        prompts = setting.run.dialogue.prompts if self.priced and setting.exact else ()
        self.in_cents = self.unit == "cent" or any(_IN_CENTS.search(each.text) for each in prompts)
        """The claim is a hundred times the sum of money that operands come to."""
        self.unit = "" if self.in_cents else self.unit

    @property
    def amount(self) -> float:
        """The claimed amount, in the units of its operands."""
        return (self.claim.value.amount or 0.0) / (100 if self.in_cents else 1)

    @property
    def sort(self) -> Sort:
        """What the claimed amount is of."""
        if self.priced or self.unit:
            return Sort.MONEY if self.priced else Sort.PERCENT if self.unit == "%" else Sort.MEASURE
        return Sort.COUNT if field_of_claim(self.claim).counts else Sort.OTHER

    @property
    def any(self) -> bool:
        """There is something that it could have been worked out from."""
        return bool(self.beside or self.asked or self.fields or self.said)

    @cached_property
    def words(self) -> Words:
        """What says which amount is wanted: its call or sentence, and the user's request."""
        call = self.setting.call if self.setting.exact else None
        around = (
            " ".join([call.tool, *(f"{a.name} {a.text}" for a in self.setting.sample)])
            if call
            else self.claim.context
        )
        return Words(f"{around}\n{self.request}")

    @cached_property
    def request(self) -> str:
        """The user's last message that was more than a yes."""
        turns = [gist(each) for each in self._run.dialogue.requests]
        return "\n".join(turns[-2:] if self._run.dialogue.go_ahead else turns[-1:])[-2000:]

    @cached_property
    def beside(self) -> list[Operand]:
        """The other amounts of the call, or those around it in the message."""
        return _some(
            map(
                of_claim, self.setting.around(self.claim, _FEW, _FEW // 2 if self.lenient else _FEW)
            )
        )

    @cached_property
    def said(self) -> list[Operand]:
        """What agents lately said or computed, the latest first."""
        return _some(map(of_claim, reversed(self._run.amounts)))

    @cached_property
    def asked(self) -> list[Operand]:
        """What the user lately gave, the latest first."""
        return _some(map(of_fact, at_hand.asked(self._run)))[: _FEW + _FEW // 2]

    @cached_property
    def tariffs(self) -> list[Operand]:
        """The operator's fees and rates."""
        facts = (fact for fact in at_hand.briefed(self._run) if fact.value.unit or fact.value.per)
        return _some(map(of_fact, facts))

    @cached_property
    def named(self) -> list[list[Row]]:
        """For each identifier beside the claim, the records that give it."""
        setting = self.setting
        facts = (c for c in setting.sampled_claims if use_of(c) is not Use.CHOICE)
        claims = list(islice(facts, _FEW * 4)) if setting.exact else setting.beside(self.claim)
        # In a list of payments, the cards are where the total goes, and not what it is for.
        own = self.claim.argument
        payees = {
            c.argument.name
            for c in claims
            if own and own.listed and c.argument and c.argument.scope == own.scope
        }
        named = (
            c
            for c in claims
            if c.checked and not (c.argument and c.argument.name in payees and self.shares)
        )
        pointers = [c.value for c in named if c.value.kind is ClaimKind.IDENTIFIER]
        pointers = pointers or self._named_above()
        homes = (
            [Row(f.record, f.source) for f in setting.homes(v) if f.record]
            for v in {v.key: v for v in pointers}.values()
        )
        return [rows for rows in homes if rows]

    def _named_above(self) -> list[Value]:
        """The identifiers since the last blank line, which the next lines are about."""
        message, end = self.setting.message, self.claim.value.start
        start = message.text.rfind("\n\n", max(end - _PARAGRAPH, 0), end) if message else -1
        before = message.text[max(start, end - _PARAGRAPH, 0) : end] if message else ""
        return [each for each in find_values(before) if is_distinctive(each)][-_FEW // 2 :]

    @cached_property
    def subjects(self) -> list[Row]:
        """The records that it is about: those named or, beside them, what was lately looked up."""
        rows = [
            row for rows in self.named for row in rows[:2] if _is_within(row.record, _SMALL_RECORD)
        ]
        named = {row.source for rows in self.named for row in rows}
        for source in reversed(self._run.activity.short_results):
            root = source.document.root
            if source not in named and _is_within(root, _SMALL_RECORD if not rows else _FEW * 2):
                rows.append(Row(root, source))
        return rows

    @cached_property
    def fields(self) -> list[Operand]:
        """The amounts of those records."""
        return _some(each for row in self.subjects for each in self.amounts_of(row))

    @cached_property
    def counts(self) -> list[Operand]:
        """Numbers of things: given as such, or the lengths of the lists at hand."""
        given = [
            each for each in (*self.beside, *self.asked, *self.fields) if each.sort is Sort.COUNT
        ]
        lists = {
            name: len(items)
            for name, items in (self.setting.call.arguments if self.setting.call else {}).items()
            if isinstance(items, list)
        }
        for row in self.subjects:
            for holder in _collections(row.record):
                lists.setdefault(holder.label, sum(1 for _ in holder.children()))
        lengths = (
            Operand(
                float(n), Sort.COUNT, words=frozenset(w.removesuffix("s") for w in words_of(label))
            )
            for label, n in lists.items()
        )
        return [each for each in (*lengths, *given) if each.amount]

    @cached_property
    def related_tariffs(self) -> list[Operand]:
        """The fees and rates whose sentences speak of what the call or the sentence does."""
        call = self.setting.call if self.setting.exact else None
        return self._tariffs_on(
            " ".join([call.tool, *call.arguments]) if call else self.claim.context
        )

    @cached_property
    def own_tariffs(self) -> list[Operand]:
        """Those whose sentences speak of the very thing that the tool gives."""
        return (
            self._tariffs_on(self.setting.tool.head) if self.setting.exact else self.related_tariffs
        )

    @cached_property
    def shares(self) -> list[Operand]:
        """The call's other amounts under the same name, among which a total is split."""
        name = self.claim.argument.name if self.claim.argument else ""
        others = self.setting.around(self.claim, _FEW, _FEW)
        return _some(
            of_claim(each) for each in others if each.argument and each.argument.name == name
        )

    def _tariffs_on(self, text: str) -> list[Operand]:
        topics = {word.removesuffix("s") for word in words_of(text) if len(word) > 3} - senses.MONEY
        return [each for each in self.tariffs if each.words & topics or len(self.tariffs) <= 2]

    @property
    def excludes(self) -> bool:
        """The request may name what is to be left out."""
        return bool(
            requests.EXCLUSION.search(self.request.lower())
            or speech.NEGATION.search(self.request.lower())
        )

    def is_picked(self, operand: Operand) -> bool:
        """Whether the words pick the row that holds an amount."""
        fact = operand.basis[0]
        if not (fact.record and fact.record.parent):
            return False
        own = marks_of(fact.record, fact.source, self.words)
        others = (
            marks_of(row, fact.source, self.words)
            for row in islice(fact.record.parent.children(), _FEW)
            if row != fact.record
        )
        return any(lead(own, theirs) >= 1 for theirs in others)

    def amounts_of(self, row: Row) -> list[Operand]:
        """The amounts in a record, at any depth."""
        if (facts := row.source.amounts.get(row.record)) is None:
            found = (
                f for cell in row.record.all_cells() for f in at_hand.facts_in(cell, row.source)
            )
            facts = row.source.amounts[row.record] = [f for f in found if f.value.amount]
        return _some(map(of_fact, admitted(facts, self._run)))

    def named_columns(self) -> Iterator[list[Operand]]:
        """One attribute across the records that the call or the sentence names."""
        columns: defaultdict[str, dict[int, Operand]] = defaultdict(dict)
        for number, rows in enumerate(self.named):
            for row in (row for row in rows if _is_within(row.record, _SMALL_RECORD // 4)):
                for each in self.amounts_of(row):
                    columns[f"{each.basis[0].attribute} {each.sort}"].setdefault(number, each)
        return (list(column.values()) for column in columns.values())

    def columns_above(self) -> list[list[Operand]]:
        """The amounts that the message has given so far under each label."""
        message, end = self.setting.message, self.claim.value.start
        columns: defaultdict[str, list[Operand]] = defaultdict(list)
        for claim in self.setting.around(self.claim, _FEW * 8, 0) if message else ():
            cell = message.cell_at(claim.value.start) if message else None
            if cell and cell.name and claim.value.start < end and (operand := of_claim(claim)):
                columns[f"{cell.name} {operand.unit}"].append(operand)
        return [column for column in columns.values() if len(column) > 1]

    def list_columns(self) -> Iterator[tuple[list[Operand], list[Operand]]]:
        """One attribute down a subject's list: all of it, and the rows that the words pick."""
        latest = [
            Row(each.document.root, each)
            for each in self._run.activity.results.latest(2, self._run.dialogue.topics)
        ]
        for row in dict.fromkeys((*self.subjects, *latest)):
            for holder in _collections(row.record):
                yield from self._columns(Row(holder, row.source))
        singles: defaultdict[tuple[str, str], list[Operand]] = defaultdict(list)
        for facts in at_hand.returned(self._run):  # one field of several look-ups
            for each in _some(map(of_fact, facts)):
                fact = each.basis[0]
                if (
                    fact.record
                    and len(fact.record.path) <= 1
                    and self._was_asked_about(fact.source)
                ):
                    singles[fact.source.name, fact.attribute].append(each)
        yield from (
            (column, [])
            for column in singles.values()
            if len({e.basis[0].source for e in column}) > 1
        )

    def _was_asked_about(self, result: Source) -> bool:
        """In a call, only look-ups of what the user named are added up, and each only once."""
        assert result.call is not None
        latest = self._run.activity.asked_about[result.call.subject].get(result.name) is result
        named = result.call.subject and all(
            each in self.request.casefold() for each in result.call.subject
        )
        return latest and bool(self.lenient or named)

    def _columns(self, holder: Row) -> Iterator[tuple[list[Operand], list[Operand]]]:
        first = Row(next(holder.record.children()), holder.source)
        sample = self.amounts_of(first) if _is_within(first.record, _SMALL_RECORD // 4) else []
        if not any(
            each.sort is Sort.MONEY or not self.priced for each in sample
        ) and not _is_within(holder.record, _SMALL_RECORD):
            return
        rows = [Row(child, holder.source) for child in holder.record.children()]
        held = [
            self.amounts_of(r) if _is_within(r.record, _SMALL_RECORD // 4) else [] for r in rows
        ]
        if not any(held):
            return
        marks = [marks_of(row.record, row.source, self.words) for row in rows]
        shared = {mark: 0.0 for mark in marks[0] if all(mark in each for each in marks)}
        picked = [lead(each, shared) >= 1 for each in marks]
        columns: defaultdict[str, tuple[list[Operand], list[Operand]]] = defaultdict(
            lambda: ([], [])
        )
        for amounts, is_picked in zip(held, picked, strict=True):
            quantity = next(
                (
                    e
                    for e in amounts
                    if e.sort is Sort.COUNT
                    and e.basis[0].field.head in ("quantity", "qty", "units", "hours", "nights")
                ),
                None,
            )
            lines = [
                Working(e.amount * quantity.amount, " × ", (e, quantity)).as_operand()
                for e in amounts
                if quantity and e.sort is Sort.MONEY
            ]
            for each in (*amounts, *lines):
                whole, part = columns[f"{each.basis[0].attribute} {each.sort} {bool(each.formula)}"]
                whole.append(each)
                part += [each] * is_picked
        yield from columns.values()


def _collections(record: Record, depth: int = 3) -> Iterator[Record]:
    """The lists within a record: those of its parts that hold two or more records alike."""
    children = list(islice(record.children(), _FEW * 2))
    if len(children) > 1 and len({child.label for child in children}) == 1:
        yield record
        children = children if _is_within(record, _SMALL_RECORD) else []
    for child in children if depth else ():
        yield from _collections(child, depth - 1) if child.size > 1 else ()


def _is_within(record: Record, cells: int) -> bool:
    """Whether it is no larger than so many cells. Of a wide one, only the figures count."""
    return record.size <= cells or record.figures <= cells // 2


def _some(operands: Iterable[Operand | None]) -> list[Operand]:
    return [each for each in operands if each]
