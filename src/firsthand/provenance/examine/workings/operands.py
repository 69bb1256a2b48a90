"""The amounts that a working may start from: those that belong to the claim's subject."""

import re
from functools import cached_property
from itertools import islice

from firsthand.claims.arguments import Use
from firsthand.claims.cues import fields as senses
from firsthand.claims.cues import requests, speech
from firsthand.claims.specificity import is_distinctive
from firsthand.claims.units import MONEY
from firsthand.claims.value import Value
from firsthand.claims.values import find_values, words_of
from firsthand.provenance.claim import Claim
from firsthand.provenance.dialogue import gist
from firsthand.provenance.examine import at_hand
from firsthand.provenance.examine.marks import Words, lead, marks_of, words_in
from firsthand.provenance.examine.setting import Setting, field_of_claim, use_of
from firsthand.provenance.examine.workings.amounts import (
    Operand,
    Sort,
    of_claims,
    of_fact,
    of_facts,
)
from firsthand.provenance.examine.workings.rows import SMALL_RECORD, Row
from firsthand.terms import ClaimKind

_FEW = 8
_PARAGRAPH = 500
_IN_CENTS = re.compile(r"in cents\b(?<!\win cents)|minor units")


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
        return words_in(f"{around}\n{self.request}")

    @cached_property
    def request(self) -> str:
        """The user's last message that was more than a yes."""
        turns = [gist(each) for each in self._run.dialogue.requests]
        return "\n".join(turns[-2:] if self._run.dialogue.go_ahead else turns[-1:])[-2000:]

    @cached_property
    def beside(self) -> list[Operand]:
        """The other amounts of the call, or those around it in the message."""
        return of_claims(self.setting.around(self.claim, _FEW, _FEW // 2 if self.lenient else _FEW))

    @cached_property
    def said(self) -> list[Operand]:
        """What agents lately said or computed, the latest first."""
        return of_claims(reversed(self._run.amounts))

    @cached_property
    def asked(self) -> list[Operand]:
        """What the user lately gave, the latest first."""
        return list(islice(filter(None, map(of_fact, at_hand.asked(self._run))), _FEW + _FEW // 2))

    @cached_property
    def tariffs(self) -> list[Operand]:
        """The operator's fees and rates."""
        facts = (fact for fact in at_hand.briefed(self._run) if fact.value.unit or fact.value.per)
        return of_facts(facts)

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
        rows = [row for rows in self.named for row in rows[:2] if row.is_within(SMALL_RECORD)]
        named = {row.source for rows in self.named for row in rows}
        attempts = self._run.activity.attempts.values() if self.lenient else ()
        refusals = (each.result for each in islice(reversed(attempts), 2))  # one may give a limit
        refusals = (each for each in refusals if not each.succeeded and each.document.is_data)
        for source in (*reversed(self._run.activity.short_results), *refusals):
            root = Row(source.document.root, source)
            if source not in named and root.is_within(SMALL_RECORD if not rows else _FEW * 2):
                rows.append(root)
        return rows

    @cached_property
    def fields(self) -> list[Operand]:
        """The amounts of those records."""
        return [each for row in self.subjects for each in row.amounts(self._run)]

    @cached_property
    def lists(self) -> list[Row]:
        """The lists in those records."""
        return [each for row in self.subjects for each in row.lists()]

    @cached_property
    def convertible(self) -> bool:
        """The claim is a price, and those records have a rate that turns any currency into it."""
        return self.priced and any(each.sort is Sort.FACTOR for each in self.fields)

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
        for holder in (each.record for each in self.lists):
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
        return of_claims(each for each in others if each.argument and each.argument.name == name)

    def _tariffs_on(self, text: str) -> list[Operand]:
        topics = {word.removesuffix("s") for word in words_of(text) if len(word) > 3} - senses.MONEY
        return [each for each in self.tariffs if each.words & topics or len(self.tariffs) <= 2]

    @cached_property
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
