"""Takes in what users, operators and documents say, less the agents' words that they repeat."""

from collections.abc import Sequence

from msgspec.structs import replace

from firsthand.claims.cues import requests, speech
from firsthand.claims.dates import spoken_times
from firsthand.claims.value import Value
from firsthand.evidence.records import Contents
from firsthand.evidence.sources import Role, Sighting, Source
from firsthand.lineage import odds
from firsthand.lineage.examiner import Examiner
from firsthand.lineage.intake import Intake
from firsthand.lineage.threads import Claim
from firsthand.terms import ClaimKind

_CHOICES = frozenset({ClaimKind.AMOUNT, ClaimKind.DATE, ClaimKind.TIME})
_PLACES = {"first": 0, "second": 1, "third": 2, "last": -1, None: 0}
_SHORT_REPLY = 300
_LEAD_IN = 60


class Inputs:
    """Reads a user's approvals, withdrawals and corrections, besides their values."""

    def __init__(self, examiner: Examiner, intake: Intake) -> None:
        self._examiner = examiner
        self._intake = intake
        self.offer: Sequence[Claim] = ()
        """The claims in what the user is replying to."""
        self._given: list[Sighting] = []
        """The values in the user's last message that held any."""

    def take(self, source: Source) -> None:
        """Add an input to the sources."""
        source.text = self._intake.without_agents_words(source.text)
        contents = Contents(source)
        lower = source.text.lower()
        approved = self._approved(lower) if source.role is Role.USER else None
        if source.role is not Role.DOCUMENT:
            contents.sightings = [
                each
                for each in contents.sightings
                if not self._quotes(each, lower, approves=approved is not None)
            ]
        if source.role is Role.USER:
            times = spoken_times(source.text)
            contents.sightings += [Sighting(time, source, source.text) for time in times]
            self._follow_changes_of_mind(contents, lower)
            self._follow_choice_of_source(lower, approved or ())
            contents.sightings += [
                _approval(claim.value, source) for claim in approved or () if _is_choice(claim)
            ]
            self.offer = ()
        self._intake.admit(contents, source.text)

    def _approved(self, lower: str) -> Sequence[Claim] | None:
        """What the user says yes to, if they say yes."""
        if pick := requests.PICK.match(lower):
            options = list(
                dict.fromkeys(claim.context for claim in self.offer if _is_choice(claim))
            )
            place = _PLACES[pick.lastgroup]
            return [claim for claim in self.offer if claim.context in options[place:][:1]]
        return self.offer if requests.AFFIRMATION.match(lower) else None

    def _quotes(self, sighting: Sighting, lower: str, *, approves: bool) -> bool:
        """Whether a value that an agent said first is still that agent's, and not the user's."""
        filed = self._examiner.hearsay.find(sighting.value, exact=True)
        if not filed or sighting.source.role is not Role.USER:
            return filed is not None
        if requests.ATTESTATION.search(lower):
            return False
        passed_on = len(lower) > _SHORT_REPLY or requests.RECAP.search(lower)
        if approves or passed_on or "?" in lower or speech.DISSENT.search(lower):
            return True
        # An identifier that was put in front of the user may just have been copied back.
        shown = any(link.how != "used" for link in filed.thread.links)
        return shown and sighting.value.kind not in _CHOICES

    def _follow_choice_of_source(self, lower: str, approved: Sequence[Claim]) -> None:
        """The user settles a disagreement by naming a source, or by a yes to one's answer."""
        attributes = self._examiner.sources.attributes
        if not attributes.disputed or speech.NEGATION.search(lower):
            return
        offered = {claim.value.key for claim in approved}
        taken = [name for name, each in attributes.disputed.items() if each.value.key in offered]
        if chosen := attributes.named_in(lower) or (taken[0] if len(taken) == 1 else None):
            self._examiner.rulings.chosen.add(attributes.disputed[chosen])

    def _follow_changes_of_mind(self, contents: Contents, lower: str) -> None:
        withdrawn = self._examiner.rulings.withdrawn
        placed = [each for each in contents.sightings if each.within is contents.source.text]
        dropped = [each for each in placed if _is_withdrawn(each.value, lower)]
        kept = [each for each in placed if each not in dropped]
        for sighting in kept:
            withdrawn.pop(sighting.value.key, None)
        withdrawn.update((sighting.value.key, sighting) for sighting in dropped)
        if (
            not dropped
            and requests.CORRECTION.search(lower)
            and not requests.ADDITION.search(lower)
        ):
            restated = {sighting.value.key for sighting in kept}
            for new in kept:
                old = [
                    s
                    for s in self._given
                    if _shape(s.value) == _shape(new.value) and s.value.key not in restated
                ]
                if len({sighting.value.key for sighting in old}) == 1:
                    withdrawn[old[0].value.key] = new
        self._given = kept or self._given


def _is_choice(claim: Claim) -> bool:
    """A yes makes an offered amount or date the user's choice. It verifies no identifier."""
    return claim.value.kind in _CHOICES and not odds.is_trivial(claim.value)


def _approval(value: Value, source: Source) -> Sighting:
    text = f"approved {value.text}"
    return Sighting(replace(value, start=len(text) - len(value.text), end=len(text)), source, text)


def _is_withdrawn(value: Value, lower: str) -> bool:
    before = lower[max(value.start - _LEAD_IN, 0) : value.start]
    return bool(
        requests.BEFORE_WITHDRAWN.search(before) or requests.AFTER_WITHDRAWN.match(lower, value.end)
    )


def _shape(value: Value) -> object:
    """What a correction has in common with what it corrects."""
    if value.kind is ClaimKind.IDENTIFIER:
        return "@" in value.text or (value.text[0].isdigit(), len(value.text))
    return value.kind, value.unit or (len(value.text) if value.kind is ClaimKind.AMOUNT else 0)
