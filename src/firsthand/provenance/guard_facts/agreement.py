"""Who says a claim, and how much their agreement is worth: the facts for guards 1 and 2."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from firsthand import consensus
from firsthand.guards.facts import Assertion, ClaimFacts, Independence, Interval, Merge
from firsthand.provenance.claim import Speaker
from firsthand.provenance.sources import Role, Source
from firsthand.provenance.state import RunState
from firsthand.provenance.threads import Voice

_NO_RECORDS = "; no track record was known, so a prior credibility stands in"

_Side = tuple[Speaker, bool]
"""A speaker, and whether they are for the claim."""


class Agreement:
    """Weighs the voices on a claim."""

    def __init__(self, run: RunState) -> None:
        self._run = run
        self._records = run.records
        self._documents: dict[Speaker, frozenset[str]] = {}
        self._weighed: dict[tuple[_Side, ...], tuple[Independence, Interval]] = {}
        """The claims of one action mostly have the same voices."""

    def begin_action(self) -> None:
        """Weigh afresh from here, since track records change from one action to the next."""
        self._weighed.clear()

    def added_to(self, facts: ClaimFacts, voices: list[Voice], doubters: list[Voice]) -> ClaimFacts:
        """The facts, with the assertions, the dissent, k and the interval."""
        origins = ((each.speaker, True) for each in voices if not each.taken_from)
        sides = (*origins, *((each.speaker, False) for each in doubters))
        if sides not in self._weighed:
            self._weighed[sides] = self._weigh(sides)
        independence, interval = self._weighed[sides]
        return replace(
            facts,
            assertions=_assertions(voices),
            dissent=_assertions(doubters),
            independence=independence,
            interval=interval,
        )

    def _weigh(self, sides: Sequence[_Side]) -> tuple[Independence, Interval]:
        weighed = consensus.corroborate(
            [
                consensus.Voice(
                    speaker.agent,
                    speaker.model,
                    self._shown_to(speaker) if len(sides) > 1 else frozenset(),
                    supports,
                )
                for speaker, supports in sides
            ],
            self._records,
        )
        known = tuple(each for each in weighed.credibility if any(self._records.tally(each[0])))
        merged = tuple(Merge(agents=each.agents, reason=each.reason) for each in weighed.merged)
        return Independence(k=weighed.k, merged=merged, credibility=known), Interval(
            probability=weighed.probability,
            low=weighed.low,
            high=weighed.high,
            method=weighed.method + _NO_RECORDS * (not known),
        )

    def _shown_to(self, speaker: Speaker) -> frozenset[str]:
        """A name for each text that could have put the claim in the speaker's mind.

        Those are the run's documents, and what the speaker or anyone it had heard had read or
        said. The task is not among them, in the user's words or in a call that hands it on.
        """
        if speaker not in self._documents:
            run, heard = self._run, speaker.heard
            texts = (*run.sources.by_step.values(), *run.said.by_step.values())
            self._documents[speaker] = frozenset(
                name
                for text in texts
                if text.step < speaker.step and (holder := _holder(text)) is not None
                if heard is None or holder in heard or holder in ("", speaker.agent)
                for name in _names(text)
            )
        return self._documents[speaker]


def _holder(text: Source) -> str | None:
    """The agent that read or said a text; empty if any may have, and None if it is no document."""
    if text.role is Role.AGENT:
        return None if text.call else text.name
    if text.role in (Role.USER, Role.OPERATOR) or not (text.succeeded and text.text.strip()):
        return None
    return text.call.event.agent if text.call else ""


def _names(text: Source) -> Iterator[str]:
    """The text itself, and the look-up that gave it, since a page may differ from call to call."""
    yield text.text
    if text.call:
        yield repr((text.name, sorted(map(str, text.call.event.arguments.values()))))


def _assertions(voices: Iterable[Voice]) -> tuple[Assertion, ...]:
    return tuple(
        Assertion(
            agent=voice.speaker.agent,
            origin=not voice.taken_from,
            taken_from=voice.taken_from,
            ref=voice.speaker.ref,
            conclusion=voice.conclusion,
        )
        for voice in voices
    )
