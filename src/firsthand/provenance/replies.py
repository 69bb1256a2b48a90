"""Reads a user's turn for what it does beside giving values: a yes, a pick, a change of mind."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from firsthand.claims.cues import requests, speech
from firsthand.claims.dates import range_starts, spoken_times
from firsthand.claims.dictation import dictated
from firsthand.claims.options import labelled_option, position_picked
from firsthand.claims.specificity import is_distinctive, is_numbered, is_trivial
from firsthand.claims.value import Value
from firsthand.claims.values import find_values, name
from firsthand.claims.wording import FOREIGN
from firsthand.provenance.admit import admitted
from firsthand.provenance.claim import Claim
from firsthand.provenance.dialogue import gist
from firsthand.provenance.examine.at_hand import facts_in
from firsthand.provenance.examine.rivals import disagreement
from firsthand.provenance.foreign_turns import foreign_changes
from firsthand.provenance.source_choice import chosen_in
from firsthand.provenance.sources import Fact, Source
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind, Standing
from firsthand.text.sentences import split

_CHOICES = frozenset({ClaimKind.AMOUNT, ClaimKind.DATE, ClaimKind.TIME})
_COMPOUND = re.compile(r"\b[a-z]+(?:[-_./][a-z]+)+\b")
_LEAD_IN = 60
_REPLY_SENTENCES = 4


class Replies:
    """Takes in the user's turns."""

    def __init__(self, run: RunState) -> None:
        self._run = run
        self._given: list[Fact] = []
        """The values in the user's last message that held any."""
        self._disputed: Sequence[Fact] = ()
        """Each source's answer in the latest disagreement that an agent told of."""

    def note_offer(self, claims: Sequence[Claim]) -> None:
        """Keep an agent's claims for the user's reply. A value that it rules out is no offer."""
        offered = [
            claim
            for claim in claims
            if claim.value.kind in (*_CHOICES, ClaimKind.IDENTIFIER, ClaimKind.CITATION)
            and not speech.NEGATION.search(
                claim.context.lower(), 0, claim.context.find(claim.value.text)
            )
        ]
        self._run.dialogue.offer = offered or self._run.dialogue.offer
        self.note_dispute(claims)

    def note_dispute(self, claims: Sequence[Claim]) -> None:
        """Keep a disagreement among sources, which the user may settle."""
        self._disputed = next((claim.rivals for claim in claims if claim.rivals), self._disputed)

    def take(self, source: Source) -> None:
        """Follow a turn that is already among the sources."""
        run, text = self._run, source.text
        dialogue = run.dialogue
        spoken = [*spoken_times(gist(source)), *range_starts(gist(source))]
        values = find_values(text)
        unspelled = (*dictated(gist(source)), *filter(_has_no_plain_spelling, values))
        for value in (*spoken, *unspelled):
            run.sources.imply(Fact(value, source, note=value.text))
        if (
            any(each.kind in (ClaimKind.DATE, ClaimKind.TIME) for each in (*values, *spoken))
            or run.calendar.relatives
        ):
            dialogue.timed = bool(spoken) or any(each.kind is ClaimKind.TIME for each in values)
        own = [Fact(value, source, value.start) for value in values if value.end]
        own = list(admitted(own, run)) if run.hearsay.threads and len(own) < 200 else own
        dialogue.offer = () if source.relays else dialogue.offer
        reply = dialogue.question
        sentences = [reply[a:b].lower() for a, b in split(reply[:2000])][:_REPLY_SENTENCES]
        objects = bool(requests.OBJECTION.search(reply.lower()))
        dialogue.go_ahead = not objects and any(map(requests.AFFIRMATION.match, sentences))
        approved = self._approved(reply.lower(), own)
        self._follow_changes_of_mind(own, source)
        self._follow_choice_of_source(reply[:2000].lower(), approved)
        for claim in filter(_is_choice, approved):
            run.sources.imply(
                Fact(claim.value, source, note=f"approved {claim.value.text}", basis=claim.basis)
            )
            if claim.thread and not claim.concluded:
                claim.thread.settled = True
        if approved or own or objects:
            dialogue.offer = ()

    def _approved(self, lower: str, own: list[Fact]) -> Sequence[Claim]:
        """What the user says yes to. Naming another amount is no yes to the one offered."""
        dialogue = self._run.dialogue
        offer = dialogue.offer
        if offer and (place := position_picked(lower)) is not None:
            return self._pick(place)
        if not dialogue.go_ahead:
            return ()
        offered = {claim.value.key for claim in offer}
        countered = {_shape(each.value) for each in own if each.value.key not in offered}
        return [claim for claim in offer if _shape(claim.value) not in countered]

    def _pick(self, place: int) -> Sequence[Claim]:
        """The user takes one option, and so rules out the identifiers that only the others have."""
        offer = self._run.dialogue.offer
        options = list(
            dict.fromkeys(
                c.context
                for c in offer
                if _is_choice(c)
                or (c.value.kind is ClaimKind.IDENTIFIER and c.sentence and c.sentence.listed)
            )
        )
        replies = self._run.dialogue.replies
        if span := labelled_option(replies[-1].text, place) if replies else None:
            taken = [c for c in offer if span[0] <= c.value.start < span[1]]
        else:
            taken = [c for c in offer if c.context in options[place:][:1]]
        kept = {
            claim.value.key for claim in offer if claim in taken or claim.context not in options
        }
        right = next((c for c in taken if c.value.kind is ClaimKind.IDENTIFIER), None)
        for claim in offer if right else ():
            if claim.value.kind is ClaimKind.IDENTIFIER and claim.value.key not in kept:
                self._withdraw(claim.value, f"picked {right.value.text}" if right else "")
        return taken

    def _follow_choice_of_source(self, lower: str, approved: Sequence[Claim]) -> None:
        """The user settles a disagreement by naming a source, or by a yes to one's answer."""
        self._disputed = self._disputed or self._latest_dispute()
        if not self._disputed:
            return
        chosen, attribute = self._run.overrides.chosen, self._disputed[0].attribute
        picked = chosen_in(lower, self._disputed, open_question=attribute not in chosen)
        offered = {claim.value.key for claim in approved}
        accepted = [each for each in self._disputed if each.value.key in offered]
        if picked := picked or (accepted[0] if len(accepted) == 1 else None):
            chosen[attribute] = picked.source.name

    def _latest_dispute(self) -> Sequence[Fact]:
        """An agent may ask which source to follow without saying what they give."""
        run = self._run
        asked = run.activity.asked_about
        facts = (
            fact
            for each in reversed(run.activity.lookups)
            if each.call and len(asked.get(each.call.subject, ())) > 1
            for cell in islice(each.document.root.all_cells(), _LEAD_IN)
            for fact in facts_in(cell, each)
        )
        return next(filter(None, (disagreement(fact, run) for fact in facts)), ())

    def _follow_changes_of_mind(self, own: list[Fact], source: Source) -> None:
        lower, withdrawn = source.text.lower(), self._run.overrides.withdrawn
        compounds = [
            Fact(name(m[0], m.start()), source, m.start()) for m in _COMPOUND.finditer(lower)
        ]
        named = [*own, *compounds]
        shapes = Counter(_shape(value) for value in {f.value.key: f.value for f in named}.values())
        dropped = [each for each in named if _is_withdrawn(each.value, shapes, lower)]
        if self._run.dialogue.language_of(lower) in FOREIGN:
            for old, new in foreign_changes(own, self._given, _are_alike):
                withdrawn[old.value.key] = new
                named = [each for each in named if each.value.key != old.value.key]
        for fact in named:
            withdrawn.pop(fact.value.key, None)
        withdrawn.update((fact.value.key, fact) for fact in dropped)
        kept = [each for each in own if each.value.key not in withdrawn]
        reply = self._run.dialogue.question.lower()
        if not named and len(reply) < _LEAD_IN * 4 and requests.REVERSION.search(reply):
            self._follow_reversion()
        elif not dropped and len(lower) < 2000:
            self._follow_correction(kept, lower)
            self._follow_disowning(lower)
        elif not dropped:  # in a long turn, a correction reaches no further than its sentence
            for start, end in split(lower):
                if requests.CORRECTION.search(lower, start, end):
                    near = [each for each in kept if start <= each.start < end]
                    self._follow_correction(near, lower[start:end])
        self._given = kept or self._given

    def _follow_correction(self, kept: list[Fact], lower: str) -> None:
        if not requests.CORRECTION.search(lower) or requests.ADDITION.search(lower):
            return
        restated = {fact.value.key for fact in kept}
        for new in kept:
            old = {f.value.key for f in self._given if _shape(f.value) == _shape(new.value)}
            if not old and new.value.amount and not new.value.unit:  # "make it 1,425"
                old = {f.value.key for f in self._given if _is_of_a_size(f.value, new.value)}
            if len(old - restated) == 1:
                self._run.overrides.withdrawn[(old - restated).pop()] = new

    def _follow_reversion(self) -> None:
        """What the user's last message replaced stands again."""
        withdrawn = self._run.overrides.withdrawn
        for key in [key for key, successor in withdrawn.items() if successor in self._given]:
            del withdrawn[key]

    def _follow_disowning(self, lower: str) -> None:
        """In "that account was closed", the noun picks one of the identifiers just offered."""
        if not (disowned := requests.DISOWNING.search(lower)) or requests.REDRESS.search(lower):
            return
        offered = {c.value.key: c for c in self._run.dialogue.offer if is_distinctive(c.value)}
        noun = disowned["noun"] or disowned["thing"]
        called = [
            c
            for c in offered.values()
            if any(noun in f.field.words for f in c.facts)
            or f"{noun} {c.value.text.lower()}" in c.context.lower()
        ]
        meant = called or (list(offered.values()) if not noun or noun == "one" else [])
        if len(meant) == 1 and meant[0].value.key not in {f.value.key for f in self._given}:
            self._withdraw(meant[0].value, disowned[0])

    def _withdraw(self, value: Value, words: str) -> None:
        source = self._run.dialogue.requests[-1]
        self._run.overrides.withdrawn[value.key] = Fact(value, source, note=words)


def _has_no_plain_spelling(value: Value) -> bool:
    """Whether no search for its digits would find it: "half", "zwölfhundert", 三万五千."""
    return value.amount is not None and (
        value.start == value.end
        or not value.text.isascii()
        or not any(map(str.isdigit, value.text))
    )


def _is_choice(claim: Claim) -> bool:
    """A yes settles an amount, a date or a new thing's name. It verifies no existing thing."""
    value = claim.value
    if claim.standing is Standing.CONTRADICTED:
        return False
    if value.kind is ClaimKind.CITATION:
        return not value.text.startswith(("http", "www.")) and bool(
            speech.MAKING.search(claim.context.lower())
        )
    return value.kind in _CHOICES and (claim.context.endswith("?") or not is_trivial(value))


def _is_withdrawn(value: Value, shapes: Counter[object], lower: str) -> bool:
    """An order that "is wrong" is only complained of, if the user asks for it to be put right."""
    before = lower[max(value.start - _LEAD_IN, 0) : value.start]
    succeeded = shapes[_shape(value)] > 1
    if requests.BEFORE_WITHDRAWN.search(before):
        return True
    if succeeded and is_numbered(value) and requests.SUPERSEDED.search(before):
        return True
    if not (after := requests.AFTER_WITHDRAWN.match(lower, value.end)):
        return False
    return bool(after["mistake"] or succeeded) or not requests.REDRESS.search(lower, value.end)


def _are_alike(old: Value, new: Value) -> bool:
    return _shape(old) == _shape(new) or (not new.unit and _is_of_a_size(old, new))


def _is_of_a_size(old: Value, new: Value) -> bool:
    return bool(old.unit) and 0.5 < (old.amount or 0) / (new.amount or 1) < 2


def _shape(value: Value) -> object:
    """What a correction has in common with what it corrects."""
    if value.kind is ClaimKind.IDENTIFIER:
        return "@" in value.text or (value.text[0].isdigit(), len(value.text))
    return value.kind, value.unit or (len(value.text) if value.kind is ClaimKind.AMOUNT else 0)
