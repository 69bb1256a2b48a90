"""The one door through which text becomes a source, or hearsay."""

import re
from collections.abc import Iterable

from firsthand.claims.cues import speech
from firsthand.claims.sentences import split
from firsthand.claims.value import Value
from firsthand.claims.values import words_of
from firsthand.consensus import TrackRecords
from firsthand.events import Verification
from firsthand.evidence.records import Contents, values_of_field
from firsthand.evidence.sources import Role, Sighting, Source
from firsthand.lineage import odds
from firsthand.lineage.examiner import Examiner
from firsthand.lineage.threads import Claim, Speaker
from firsthand.policy import Policy
from firsthand.terms import CHECKED, ClaimKind, Standing

_QUOTED_WORDS = 4
_LEAD_IN = 24
_TAG = re.compile(r"</?[A-Za-z][\w-]{0,40}(?: [^<>]{0,200})?>")


class Intake:
    """Admits sources, and settles the threads that they bear out."""

    def __init__(self, examiner: Examiner, policy: Policy, records: TrackRecords) -> None:
        self._examiner = examiner
        self._policy = policy
        self._records = records

    def admit(self, contents: Contents, text: str) -> None:
        """Add a source, unless the policy calls it untrusted."""
        source = contents.source
        if not self._policy.trusts(source.name):
            speaker = Speaker(source.name, source.ref, source.step)
            reason = f"It comes from {source.name}, which the policy does not trust."
            self.as_hearsay(contents.sightings, speaker, Standing.UNSOURCED, reason)
            return
        self._examiner.sources.add(contents, text)
        if self._examiner.hearsay.threads:
            for sighting in contents.sightings:
                self._settle(sighting.value, witnessed=source.role is not Role.USER)

    def settle_by_verifier(self, verification: Verification, step: int, *, confirmed: bool) -> None:
        """Close the thread of a claim that a verifier confirmed, and score whoever began it."""
        for value in values_of_field(verification.claim):
            filed = self._examiner.hearsay.find(value, exact=True)
            if filed and value.text == verification.claim and filed.thread.links:
                filed.thread.settled = confirmed
                self._records.note(filed.thread.links[0].agent, confirmed=confirmed)
        if confirmed:
            source = Source(
                verification.verifier, Role.COMPUTATION, verification.ref, step, verification.claim
            )
            self._examiner.sources.add(Contents(source), source.text)

    def as_hearsay(
        self, sightings: Iterable[Sighting], speaker: Speaker, standing: Standing, reason: str
    ) -> None:
        """Start threads for values that came from something that is no source."""
        claims = []
        for sighting in sightings:
            if not odds.is_trivial(sighting.value):
                claim = self._examiner.examine(sighting.value, sighting.excerpt, exact=False)
                if claim.standing is Standing.UNSOURCED and not claim.thread:
                    claim.standing, claim.reason = standing, reason
                claims.append(claim)
        self._examiner.hearsay.record(claims, speaker)
        self.mention(claims)

    def mention(self, claims: Iterable[Claim]) -> None:
        """Bring values into focus, for what may be worked out from them next."""
        sources = self._examiner.sources
        for claim in claims:
            if not odds.is_trivial(claim.value) and (operand := claim.operand):
                sources.arithmetic.mention(operand)
            if claim.standing in CHECKED:
                sources.calendar.mention(claim.value)

    def without_agents_words(self, text: str) -> str:
        """The text with every sentence that an agent said first blanked out."""
        hearsay = self._examiner.hearsay
        if hearsay.silent or text.lstrip()[:1] in ("{", "["):
            return text
        pieces, position = [], 0
        untagged = _TAG.sub(lambda tag: "\n" * len(tag[0]), text) if "<" in text else text
        for start, end in split(untagged):
            if hearsay.was_spoken(text[start:end]):
                pieces.append(text[position:start])
                position = end
        return "".join(pieces) + text[position:]

    def drop_agents_values(self, contents: Contents) -> None:
        """Leave out the values that a result gives only by quoting the agent who said them."""
        hearsay = self._examiner.hearsay

        def is_quoted(sighting: Sighting) -> bool:
            filed = hearsay.find(sighting.value, exact=True)
            said = " ".join(words_of(filed.thread.claim.context)) if filed else ""
            if said.count(" ") < _QUOTED_WORDS:
                return False
            start = sighting.value.start
            around = sighting.within[max(start - 2 * len(said), 0) : start + 2 * len(said)]
            return said in " ".join(words_of(around))

        if hearsay.threads:
            contents.sightings = [each for each in contents.sightings if not is_quoted(each)]

    def drop_examples(self, contents: Contents) -> None:
        """Leave out identifiers that a prompt or an error gives only to show their format."""

        def is_example(sighting: Sighting) -> bool:
            start = sighting.value.start
            lead_in = sighting.within[max(start - _LEAD_IN, 0) : start].lower()
            return sighting.value.kind is ClaimKind.IDENTIFIER and bool(
                speech.EXAMPLE.search(lead_in)
            )

        contents.sightings = [each for each in contents.sightings if not is_example(each)]

    def _settle(self, value: Value, *, witnessed: bool) -> None:
        filed = self._examiner.hearsay.find(value, exact=True)
        if (
            filed
            and not filed.concluded
            and filed.thread.claim.standing is not Standing.CONTRADICTED
        ):
            filed.thread.settled = True
            if witnessed and filed.thread.charge:
                self._records.note(filed.thread.links[0].agent, confirmed=True)
