"""Takes in what users, operators and documents say, less the agents' words that they repeat."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from firsthand.claims.cues import requests, speech
from firsthand.claims.dates import spoken_times
from firsthand.claims.sentences import split
from firsthand.claims.value import Value
from firsthand.claims.values import name
from firsthand.evidence.records import Contents
from firsthand.evidence.sources import Role, Sighting, Source
from firsthand.lineage import odds
from firsthand.lineage.examiner import Examiner
from firsthand.lineage.intake import Intake
from firsthand.lineage.threads import Claim
from firsthand.terms import ClaimKind

_CHOICES = frozenset({ClaimKind.AMOUNT, ClaimKind.DATE, ClaimKind.TIME})
_PLACES = {"first": 0, "second": 1, "third": 2, "last": -1, None: 0}
_COMPOUND = re.compile(r"\b[a-z]+(?:[-_./][a-z]+)+\b")
_LEAD_IN = 60
_REPLY_SENTENCES = 4
_MOST_CHANGES = 32


class Inputs:
    """Reads a user's approvals, withdrawals and corrections, besides their values."""

    def __init__(self, examiner: Examiner, intake: Intake) -> None:
        self._examiner = examiner
        self._intake = intake
        self._offer: Sequence[Claim] = ()
        """The claims in the last message that held a value to say yes to."""
        self._last_said: str | None = None
        self._given: list[Sighting] = []
        """The values in the user's last message that held any."""

    def note_offer(self, text: str, claims: Sequence[Claim]) -> None:
        """Keep an agent's claims for the user's reply. A value that it rules out is no offer."""
        offered = [
            claim
            for claim in claims
            if claim.value.kind in (*_CHOICES, ClaimKind.IDENTIFIER)
            and not speech.NEGATION.search(
                claim.context.lower(), 0, claim.context.find(claim.value.text)
            )
        ]
        self._offer, self._last_said = offered or self._offer, text.strip()

    def take(self, source: Source) -> None:
        """Add an input to the sources."""
        given, source.text = source.text, self._intake.without_agents_words(source.text)
        contents = Contents(source)
        # Where agents' output is pasted in, what is left may be theirs too, such as "Approved."
        pasted = source.text != given or given.strip() == self._last_said
        if source.role is Role.OPERATOR or (pasted and source.role is Role.USER):
            hearsay = self._examiner.hearsay
            contents.sightings = [
                s for s in contents.sightings if not hearsay.find(s.value, exact=True)
            ]
            self._intake.drop_examples(contents)
        if source.role is Role.USER:
            self._offer = () if pasted else self._offer
            self._take_request(contents)
        self._intake.admit(contents, source.text)

    def _take_request(self, contents: Contents) -> None:
        source = contents.source
        lower = source.text.lower()
        sentences = [(end, lower[start:end]) for start, end in split(source.text)]
        contents.sightings = [
            s for s in contents.sightings if not self._quotes(s, lower, sentences)
        ]
        contents.sightings += [
            Sighting(time, source, source.text) for time in spoken_times(source.text)
        ]
        own = [each for each in contents.sightings if each.within is source.text][-_MOST_CHANGES:]
        approved = self._approved(lower, [text for _, text in sentences], own)
        self._follow_changes_of_mind(own, source)
        self._follow_choice_of_source(lower, approved)
        contents.sightings += [
            _approval(claim.value, source) for claim in approved if _is_choice(claim)
        ]
        if approved or own or requests.OBJECTION.search(lower):
            self._offer = ()

    def _approved(self, lower: str, sentences: list[str], own: list[Sighting]) -> Sequence[Claim]:
        """What the user says yes to. Naming another amount is no yes to the one offered."""
        if not self._offer:
            return ()
        if pick := requests.PICK.match(lower):
            options = list(dict.fromkeys(c.context for c in self._offer if _is_choice(c)))
            return [c for c in self._offer if c.context in options[_PLACES[pick.lastgroup] :][:1]]
        if requests.OBJECTION.search(lower) or not any(
            map(requests.AFFIRMATION.match, sentences[:_REPLY_SENTENCES])
        ):
            return ()
        offered = {claim.value.key for claim in self._offer}
        countered = {_shape(each.value) for each in own if each.value.key not in offered}
        return [claim for claim in self._offer if _shape(claim.value) not in countered]

    def _quotes(self, sighting: Sighting, lower: str, sentences: list[tuple[int, str]]) -> bool:
        """Whether a value that an agent said first is still that agent's, and not the user's."""
        if not (filed := self._examiner.hearsay.find(sighting.value, exact=True)):
            return False
        sentence = next((text for end, text in sentences if end > sighting.value.start), lower)
        if requests.DOUBT.search(sentence) or speech.DISSENT.search(sentence):
            return True
        if requests.ATTESTATION.search(sentence):
            return False
        # An identifier that was put in front of the user may just have been copied back.
        shown = any(link.how != "used" for link in filed.thread.links)
        return bool(requests.RECAP.search(lower)) or (shown and sighting.value.kind not in _CHOICES)

    def _follow_choice_of_source(self, lower: str, approved: Sequence[Claim]) -> None:
        """The user settles a disagreement by naming a source, or by a yes to one's answer."""
        attributes = self._examiner.sources.attributes
        if not attributes.disputed or speech.NEGATION.search(lower):
            return
        offered = {claim.value.key for claim in approved}
        taken = [name for name, each in attributes.disputed.items() if each.value.key in offered]
        if chosen := attributes.named_in(lower) or (taken[0] if len(taken) == 1 else None):
            self._examiner.rulings.chosen.add(attributes.disputed[chosen])

    def _follow_changes_of_mind(self, own: list[Sighting], source: Source) -> None:
        lower, withdrawn = source.text.lower(), self._examiner.rulings.withdrawn
        compounds = [name(match[0], match.start()) for match in _COMPOUND.finditer(lower)]
        named = [
            *own,
            *(Sighting(value, source, source.text) for value in compounds[:_MOST_CHANGES]),
        ]
        dropped = [each for each in named if _is_withdrawn(each, named, lower)]
        for sighting in named:
            withdrawn.pop(sighting.value.key, None)
        withdrawn.update((sighting.value.key, sighting) for sighting in dropped)
        kept = [each for each in own if each not in dropped]
        if (
            not dropped
            and requests.CORRECTION.search(lower)
            and not requests.ADDITION.search(lower)
        ):
            restated = {sighting.value.key for sighting in kept}
            for new in kept:
                old = {s.value.key for s in self._given if _shape(s.value) == _shape(new.value)}
                if len(old - restated) == 1:
                    withdrawn[(old - restated).pop()] = new
        self._given = kept or self._given


def _is_choice(claim: Claim) -> bool:
    """A yes makes an offered amount or date the user's choice. It verifies no identifier."""
    asked = claim.context.endswith("?")
    return claim.value.kind in _CHOICES and (asked or not odds.is_trivial(claim.value))


def _approval(value: Value, source: Source) -> Sighting:
    text = f"approved {value.text}"
    return Sighting(replace(value, start=len(text) - len(value.text), end=len(text)), source, text)


def _is_withdrawn(sighting: Sighting, named: list[Sighting], lower: str) -> bool:
    """An order that "is wrong" is only complained of, if the user asks for it to be put right."""
    value = sighting.value
    if requests.BEFORE_WITHDRAWN.search(lower[max(value.start - _LEAD_IN, 0) : value.start]):
        return True
    if not (after := requests.AFTER_WITHDRAWN.match(lower, value.end)):
        return False
    others = (each.value for each in named if each.value.key != value.key)
    replaced = after["mistake"] or any(_shape(other) == _shape(value) for other in others)
    return bool(replaced) or not requests.REDRESS.search(lower, value.end)


def _shape(value: Value) -> object:
    """What a correction has in common with what it corrects."""
    if value.kind is ClaimKind.IDENTIFIER:
        return "@" in value.text or (value.text[0].isdigit(), len(value.text))
    return value.kind, value.unit or (len(value.text) if value.kind is ClaimKind.AMOUNT else 0)
