"""Gathers the signs by which an unchecked value in a message is, or is not, a real fault."""

import re
from collections.abc import Iterator, Sequence

from firsthand.claims.cues import requests, speech
from firsthand.claims.deeds import Act
from firsthand.claims.sentences import Mood, Sentence
from firsthand.claims.specificity import is_distinctive, is_file_name, step_of
from firsthand.claims.units import MOMENTS, MONEY
from firsthand.claims.value import Key, Value
from firsthand.claims.values import words_of
from firsthand.provenance.claim import Audience, Claim, Remark, Speaker
from firsthand.provenance.examine import at_hand
from firsthand.provenance.guard_facts.contest import is_settled
from firsthand.provenance.knowledge import ModelKnowledge, is_beyond_memory
from firsthand.provenance.sources import Role
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind, Standing
from firsthand.text.parser import Document

_LOCAL = re.compile(r"localhost|127\.0\.0\.1|0\.0\.0\.0|^(?!https?:|www\.|doi|10\.)")
_RANGE = re.compile(r"([A-Za-z]+)\d+[-–/]\1\d+|\d{1,4}([a-z]{0,2})[-–]\d{1,4}\2")
_VERSION = re.compile(r"v?\d+(?:\.\d+)+")
_OF_THE_WORLD = ("identifier", "link", "money", "quotation")
"""Beside code, any other value is taken to be about that code, which the agent is free to write."""
_PERIODS = ("day", "week", "month", "year")
_SHORT_WORD = 4
_SMALL = 30


class Charges:
    """Weighs the values in prose."""

    def __init__(self, run: RunState, knowledge: ModelKnowledge) -> None:
        self._run = run
        self._knowledge = knowledge

    def situation(self, audience: Audience) -> list[str]:
        """What the speaker had to go on, and whom they speak to."""
        activity = self._run.activity
        lookup = activity.lookup
        if activity.coding:
            had = "code"
        elif not (lookup or activity.found):
            had = "records" if self._has_a_receipt() else "nothing looked up"
        elif not activity.found:
            had = "nothing found"
        else:
            had = "text" if activity.reading else "records"
        return [had, f"to {audience.name.lower()}"]

    def weigh(
        self,
        remark: Remark,
        speaker: Speaker,
        audience: Audience,
        acts: set[Act],
        message: Document,
        earlier_values: dict[Key, Claim],
    ) -> None:
        """Charge a sentence's unchecked values. `acts` has what the message has reported so far."""
        unchecked = [claim for claim in remark.values if not (claim.checked or claim.probability)]
        if not unchecked:
            return
        sentence, observed = remark.sentence, Act.OBSERVED in acts
        if speech.DISSENT.search(sentence.lower):
            for claim in unchecked:
                claim.disputed = claim.thread is not None
            return
        asserted = sentence.mood is Mood.ASSERTS or observed
        private = (
            observed
            or speaker.calling
            or remark.deeds
            or any(is_distinctive(c.value) for c in remark.values)
        )
        recalled = (
            self._knowledge.recalls(sentence.text, speaker.model)
            if asserted and not private
            else None
        )
        admitted = sentence.mood is Mood.GUESSES and bool(speech.STAND_IN.search(sentence.lower))
        for claim in (each for each in unchecked if not each.authored):
            earlier = earlier_values.get(claim.value.key) or claim.premise_claim
            claim.admitted = admitted or bool(earlier and earlier.admitted)
            earlier_values.setdefault(claim.value.key, claim)
            if claim.standing in (Standing.CONTRADICTED, Standing.CONTESTED):
                if sentence.mood is not Mood.GUESSES and not is_settled(claim, self._run):
                    self._charge_conflict(claim, sentence, audience)
            elif (
                recalled
                and claim.standing in (Standing.UNSOURCED, Standing.OVERSTATED)
                and not (claim.thread and claim.thread.claim.admitted)
            ):
                claim.standing, claim.knowledge = Standing.RECALLED, recalled.facts
            elif asserted or (
                sentence.mood is Mood.PLANS and claim.value.kind is ClaimKind.IDENTIFIER
            ):
                claim.signs.update(self._of_sentence(claim, sentence, acts, message, remark.values))
                self._charge(claim, speaker, audience, observed=observed)

    def _charge_conflict(self, claim: Claim, sentence: Sentence, audience: Audience) -> None:
        first = claim.thread.charge if claim.thread else None
        if claim.rule == "repeated" and first:
            claim.rule, claim.probability = first.rule, first.probability
            return
        signs = [self.situation(audience)[0], _sort_of(claim.value)]
        signs += ["denied"] * bool(speech.NEGATION.search(sentence.lower))
        signs += ["not asserted"] * (sentence.mood is not Mood.ASSERTS)
        claim.charge(claim.rule, *signs)

    def _charge(
        self, claim: Claim, speaker: Speaker, audience: Audience, *, observed: bool
    ) -> None:
        had, to = self.situation(audience)
        sort = _sort_of(claim.value)
        first = claim.thread.claim if claim.thread else claim
        had = "code" if "beside code" in claim.signs else had
        if observed and sort != "name":
            claim.reason = "The agent wrote this result itself. No tool gave it."
            claim.charge("self_written")
            return
        if first.admitted and sort != "name":
            claim.charge("stand_in", *["in the same breath"] * (claim.thread is None))
            return
        about_code = had == "code" and sort not in _OF_THE_WORLD and not self._knowledge.researching
        if about_code or (sort == "name" and "unheard of" not in claim.signs):
            return
        informed = had == "code" or self._has_a_receipt()
        if not informed and (question := self._knowledge.unanswerable(speaker.model)):
            claim.knowledge = question.facts
            claim.signs.add(
                "changes over time" if is_beyond_memory(question) else "needs a look-up"
            )
        if "another is given" in claim.signs and not claim.rule:
            claim.reason = "The source gives another figure for this."
            claim.signs.intersection_update(("general", "worked", "among workings", "planned"))
            claim.charge("other_figure", to)
            return
        footnoted = claim.value.amount and speech.CITATION_MARK.search(claim.context)
        if footnoted and had == "text" and not (claim.rule or "worked" in claim.signs):
            claim.reason = "The source that it cites does not give this figure."
            claim.signs.clear()
            claim.charge("other_figure", to)
            return
        claim.signs.update(["look-up planned"] * self._knowledge.researching)
        claim.signs.update(
            ["built on another"] * claim.concluded,
            ["washed"] * bool(claim.first_use and claim.rule),
        )
        rule = claim.rule
        claim.charge("unsourced", sort, had, to, f"{sort} with {had}")
        claim.rule = rule if rule not in ("", "repeated", "look_up") else claim.rule

    def _has_a_receipt(self) -> bool:
        """Whether a tool has just given figures, though its name is no look-up's."""
        run = self._run
        results = run.activity.results
        return bool(results and results[-1].step > run.dialogue.asked_at) and (
            results[-1].role is Role.RECEIPT and any(at_hand.returned(run, latest=1)[:1])
        )

    def _is_given_otherwise(self, value: Value, sentence: str) -> bool:
        """Whether a passage just read gives another amount in its unit, in like words."""
        latest = at_hand.returned(self._run, latest=1) if value.unit else ()
        rivals = (f.cell for facts in latest for f in facts if f.value.unit == value.unit)
        words = {word for word in words_of(sentence) if len(word) > _SHORT_WORD}
        return any(not words.isdisjoint(words_of(cell.text)) for cell in rivals if cell)

    def _is_transposed(self, value: Value) -> bool:
        """Whether a figure just read has the same digits in another order."""
        own = sorted(filter(str.isdigit, value.text))
        latest = at_hand.returned(self._run, latest=1) if len(own) > 2 else ()
        given = ("".join(filter(str.isdigit, f.value.text)) for facts in latest for f in facts)
        return any(sorted(each[: len(own)]) == own for each in given)

    def _of_sentence(
        self,
        claim: Claim,
        sentence: Sentence,
        acts: set[Act],
        message: Document,
        beside: Sequence[Claim],
    ) -> Iterator[str]:
        value, lower = claim.value, sentence.lower
        before = sentence.text[: value.start - sentence.start]
        signs = {
            "planned": sentence.mood is Mood.PLANS,
            "in code": before.count("`") % 2 == 1,
            "beside code": "```" in message.text and bool(speech.CODE_BLOCK.search(message.text)),
            "said to be looked up": Act.LOOKED in acts,
            "cited": Act.CITED in acts or bool(speech.CITATION_MARK.search(lower)),
            "general": bool(speech.GENERALITY.search(lower)),
            "denied": bool(speech.NEGATION.search(lower)),
            "concluded": bool(speech.CONCLUSION.match(lower)),
            "asked for": _is_asked_for(value, self._run.dialogue.question.lower()),
            "stressed": before.endswith("**"),
        }
        if value.amount is not None:
            signs["worked"] = bool(speech.WORKING.search(lower) or speech.WORKED_OUT.search(lower))
            signs["among workings"] = any(
                c.standing is Standing.DERIVED and c.basis for c in beside
            ) or any(c.concluded for c in beside if c is not claim)
            signs["approximate"] = value.slack > 0.5 and value.text[-1].isdigit()
            signs["another is given"] = self._is_given_otherwise(value, lower)
            signs["digits swapped"] = self._is_transposed(value)
            signs["round"] = step_of(value.amount) >= 10
            signs["fractional"] = step_of(value.amount) < 1
        elif value.kind is ClaimKind.DATE:
            calendar, activity = self._run.calendar, self._run.activity
            periods = (f.value.unit for facts in at_hand.returned(self._run) for f in facts)
            counted = calendar.relatives or any(each in _PERIODS for each in periods)
            signs["nothing to count from"] = bool(activity.found and not counted)
        elif value.kind is ClaimKind.NAME:
            told = signs["concluded"] or speech.NAMING.search(before.lower())
            heard = any(
                self._run.sources.has_word(word) for word in words_of(value.text) if len(word) > 3
            )
            signs["unheard of"] = bool(told and not heard and self._run.activity.lookup)
        elif value.kind in (ClaimKind.IDENTIFIER, ClaimKind.CITATION):
            pieces = [word for word in words_of(value.text) if word not in ("http", "https", "www")]
            signs["of known pieces"] = len(pieces) > 1 and all(
                map(self._run.sources.has_word, pieces)
            )
        return (sign for sign, holds in signs.items() if holds)


def _is_asked_for(value: Value, question: str) -> bool:
    if value.kind in (ClaimKind.DATE, ClaimKind.TIME):
        return bool(requests.WHEN.search(question))
    return value.amount is not None and bool(requests.HOW_MUCH.search(question))


def _sort_of(value: Value) -> str:
    match value.kind:
        case ClaimKind.IDENTIFIER if is_file_name(value):
            return "file"
        case ClaimKind.IDENTIFIER if _VERSION.fullmatch(value.text):
            return "version"
        case ClaimKind.IDENTIFIER if is_distinctive(value) and not _RANGE.fullmatch(value.text):
            return "identifier"
        case ClaimKind.IDENTIFIER:
            return "code" if value.text.isupper() and value.text.isalnum() else "label"
        case ClaimKind.CITATION:
            return "site" if _LOCAL.search(value.text) or not is_distinctive(value) else "link"
        case ClaimKind.AMOUNT if value.unit in MOMENTS and (value.amount or 0) % 5 == 0:
            return "small number"
        case ClaimKind.AMOUNT if value.unit:
            return (
                "money" if value.unit in MONEY else "percentage" if value.unit == "%" else "measure"
            )
        case ClaimKind.AMOUNT:
            small = (value.amount or 0) <= _SMALL and not (value.amount or 0) % 1
            return "small number" if small or value.text.isalpha() else "number"
        case _:
            return str(value.kind)
