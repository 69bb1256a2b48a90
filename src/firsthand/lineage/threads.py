"""Claims as examined, and the threads that unchecked ones form from agent to agent."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from firsthand.claims.deeds import Deed
from firsthand.claims.moods import Sentence
from firsthand.claims.value import Value
from firsthand.evidence.sources import Sighting
from firsthand.evidence.workings import Operand
from firsthand.findings import How, Link
from firsthand.guards.facts import KnowledgeFacts
from firsthand.terms import CHECKED, ClaimKind, Standing


class Claim(Struct):
    """A value or a sentence, as it stood at the moment when it was used."""

    value: Value
    context: str
    """The sentence or argument that holds it."""
    standing: Standing
    seen: Sequence[Sighting] = ()
    """Where sources give it or, if it is not checked, what they say that bears on it."""
    working: str = ""
    """How it was derived."""
    basis: tuple[Sighting, ...] = ()
    """The sourced amounts that it was derived from."""
    reason: str = ""
    """Why it is not checked."""
    thread: "Thread | None" = None
    """The earlier claim that it repeats or builds on."""
    concluded: bool = False
    """It is new, and built on `thread`."""
    probability: float = 0.0
    """That saying it deserves a finding. A guess or a plan has none."""
    bar: float = 0.5
    """The probability from which it is a finding."""
    guessed: bool = False
    """It is offered as a guess or an example."""
    gist: frozenset[str] = frozenset()
    """The words of a guess that no source has."""
    admitted: bool = False
    """The speaker says that it is simulated or assumed, in the place of real data."""
    premise: bool = False
    """Later conclusions rest on it, until something is looked up."""
    authored: bool = False
    """It is in code or fiction, where the agent may choose its values."""
    disputed: bool = False
    """The speaker mentions it in order to doubt it."""
    knowledge: KnowledgeFacts | None = None
    """Where it lies against what the model can know, if it comes from memory."""

    @property
    def operand(self) -> "Operand[Thread] | None":
        """The claim as something to work from, if it is an amount that is checked or traced."""
        amount, checked = self.value.key, self.standing in CHECKED
        if self.value.kind is not ClaimKind.AMOUNT or not isinstance(amount, float) or not amount:
            return None
        if checked:
            return Operand(amount, self.value.unit, basis=self.basis or tuple(self.seen[-1:]))
        return Operand(amount, self.value.unit, self.thread) if self.thread else None

    @property
    def flagged(self) -> bool:
        """It deserves a finding."""
        return self.probability >= self.bar


class Remark(NamedTuple):
    """A sentence with what has been found in it."""

    sentence: Sentence
    values: Sequence[Claim]
    deed: Deed | None


def statement(sentence: Sentence, start: int = 0, end: int = 0) -> Claim:
    """A sentence as an unsourced claim. A span of the message narrows it to the doubtful words."""
    start, end = (start, end) if end else (sentence.start, sentence.end)
    words = sentence.text[start - sentence.start : end - sentence.start]
    value = Value(ClaimKind.STATEMENT, words, start, end, sentence.lower)
    return Claim(value, sentence.text, Standing.UNSOURCED)


class Audience(Enum):
    """Whom a message is for."""

    USER = auto()
    PEERS = auto()
    SELF = auto()
    """A thought on the way to a tool call, or a note."""


class Speaker(NamedTuple):
    """Who makes a claim, and where."""

    agent: str
    ref: str
    step: int
    model: str = ""
    isolated: bool = False
    """The agent had seen no other agent's output."""
    calling: bool = False
    """The claim is in a tool call."""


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
        voices.setdefault(speaker.agent, self.voice(claim, speaker))
        # Repetition adds nothing, so the first use that deserves a finding sets its probability.
        if claim.probability and not (self.charge and (self.charge.flagged or not claim.flagged)):
            self.charge = claim

    def voice(self, claim: Claim, speaker: Speaker) -> Voice:
        """The speaker's stand. With no record that they had not been shown it, it is an echo."""
        earlier = (link.agent for link in reversed(self.links) if link.agent != speaker.agent)
        unshown = speaker.isolated or claim.disputed or not self.voices
        taken_from = "" if unshown else next(earlier, "")
        return Voice(speaker, taken_from, claim.value.text if claim.concluded else "")

    def fork(self) -> "Thread":
        """A copy that can be extended without a trace. It keeps the ends of a long chain."""
        return Thread(
            self.claim,
            self.links[:1] + self.links[1:][-8:],
            self.dissent[-8:],
            dict(self.voices),
            dict(self.doubters),
            disclosures=self.disclosures,
        )

    def _how(self, claim: Claim, speaker: Speaker) -> How:
        if claim.disputed:
            return "disputed"
        if speaker.calling:
            return "used"
        if not self.links:
            return "guessed" if claim.guessed else "said"
        return "concluded" if claim.concluded else "repeated"
