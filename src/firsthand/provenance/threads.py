"""The threads that unchecked claims form from agent to agent."""

from dataclasses import dataclass, field
from typing import NamedTuple

from firsthand.consensus import TrackRecords
from firsthand.findings import How, Link
from firsthand.provenance.claim import Claim, Speaker
from firsthand.provenance.stated import NOTHING, Stated
from firsthand.terms import Standing

PASSED_AS_VERIFIED = "passed_as_verified"
"""The rule against calling verified what another agent only believed."""

_TAIL = 8


class Voice(NamedTuple):
    """An agent's first stand on a claim."""

    speaker: Speaker
    taken_from: str = ""
    """Empty for an origin."""
    conclusion: str = ""


@dataclass(slots=True, eq=False)
class Thread:
    """An unchecked claim with all who took it up."""

    claim: Claim
    """As first made."""
    links: list[Link] = field(default_factory=list)
    dissent: list[Link] = field(default_factory=list)
    voices: dict[str, Voice] = field(default_factory=dict)
    doubters: dict[str, Voice] = field(default_factory=dict)
    charge: Claim | None = None
    """The use of it by which it is judged."""
    settled: bool = False
    """A source or the user has since backed it."""
    disclosures: tuple[str, ...] = ()
    """Those that came with it from another process."""
    stated: Stated = NOTHING
    """All that agents have said for it."""
    passed_as_verified: str = ""
    """How an agent came to call it verified, if one has."""

    def extend(self, claim: Claim, speaker: Speaker) -> None:
        """Add one more use."""
        link = Link(
            agent=speaker.agent,
            ref=speaker.ref,
            how=self._how(claim, speaker),
            text=claim.context,
            step=speaker.step,
        )
        links, voices = (
            (self.dissent, self.doubters) if claim.disputed else (self.links, self.voices)
        )
        if not links or links[-1].step != link.step:
            links.append(link)
        voice = voices.get(speaker.agent) or self.voice(claim, speaker)
        if voice.speaker.calling and not speaker.calling:
            voice = voice._replace(speaker=voice.speaker._replace(calling=False))
        voices[speaker.agent] = voice
        if not (claim.disputed or claim.concluded):
            self.stated = self.stated.joined(claim.stated)
        # Repetition adds nothing, so the first use that deserves a finding sets its probability.
        if claim.probability and not (self.charge and (self.charge.flagged or not claim.flagged)):
            self.charge = claim
        if claim.weighed_as == PASSED_AS_VERIFIED and claim.flagged and not self.passed_as_verified:
            self.charge, self.passed_as_verified = claim, claim.reason

    def stated_of(self, claim: Claim) -> Stated:
        """What has been said for one use. A conclusion has only its premise's reservations."""
        said = self.stated
        if claim.concluded:
            said = Stated(conditions=said.conditions, nature=said.nature)
        return said.joined(claim.stated)

    def has_reached(self, speaker: Speaker) -> bool:
        """Whether the speaker has said it, or may have heard someone who has."""
        heard = speaker.heard
        return heard is None or speaker.agent in self.voices or not heard.isdisjoint(self.voices)

    def voices_with(self, claim: Claim, speaker: Speaker) -> list[Voice]:
        """Every voice in order, with that of one more use."""
        own = [] if speaker.agent in self.voices else [self.voice(claim, speaker)]
        return [*self.voices.values(), *own]

    def voice(self, claim: Claim, speaker: Speaker) -> Voice:
        """The speaker's stand. With no record that they had not been shown it, it is an echo."""
        heard = speaker.heard
        earlier = (
            link.agent
            for link in reversed(self.links)
            if link.agent != speaker.agent and (heard is None or link.agent in heard)
        )
        # A page that is not trusted, or a file, shows a claim to its reader as a peer would.
        written = claim.first_use.source.name if claim.first_use and self.links else ""
        taken_from = "" if claim.disputed else next(earlier, written * (written != speaker.agent))
        return Voice(speaker, taken_from, claim.value.text if claim.concluded else "")

    def fork(self) -> "Thread":
        """A copy that can be extended without a trace. It keeps the ends of a long chain."""
        return Thread(
            self.claim,
            self.links[:1] + self.links[1:][-_TAIL:],
            self.dissent[-_TAIL:],
            dict(self.voices),
            dict(self.doubters),
            disclosures=self.disclosures,
            stated=self.stated,
        )

    def _how(self, claim: Claim, speaker: Speaker) -> How:
        if claim.disputed:
            return "disputed"
        if speaker.calling:
            return "used"
        if not self.links:
            return "guessed" if claim.guessed else "said"
        return "concluded" if claim.concluded else "repeated"


def thread_of(claim: Claim) -> Thread:
    """The claim's thread. A new one begins where an agent first put the value, if one did."""
    if claim.thread:
        return claim.thread
    if not (first := claim.first_use):
        return Thread(claim)
    source = first.source
    origin = Claim(claim.value, first.excerpt, claim.standing, reason=claim.reason)
    origin.admitted, origin.authored = claim.admitted, claim.authored
    thread = Thread(origin)
    calling = source.call is not None and source is source.call.arguments
    thread.extend(origin, Speaker(source.name, source.ref, source.step, calling=calling))
    return thread


def note_settled(thread: Thread, records: TrackRecords, *, confirmed: bool) -> None:
    """Count a verifier's outcome for or against the origin or, in a contest, the sources."""
    claim = thread.claim
    if claim.standing is not Standing.CONTESTED:
        records.note(thread.links[0].agent, confirmed=confirmed)
    for rival in claim.rivals:
        if rival.value.key == claim.value.key:
            records.note(rival.source.name, confirmed=confirmed)
        elif confirmed:
            records.note(rival.source.name, confirmed=False)
