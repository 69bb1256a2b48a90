"""Keeps what a run's report will need, and writes the report."""

import json
from collections.abc import Callable, Iterator, Sequence

from firsthand import events
from firsthand.claims.specificity import is_trivial
from firsthand.decision import Decision
from firsthand.findings import Action, Finding, Mark, Report, Transcript
from firsthand.provenance import media, odds, summary
from firsthand.provenance.calls import Call
from firsthand.provenance.claim import Audience, Claim, Speaker
from firsthand.provenance.history import History
from firsthand.provenance.messages import Reading
from firsthand.provenance.sources import Source
from firsthand.provenance.state import NO_CLOCK, SUMMARY_ONLY
from firsthand.provenance.summary import Charge
from firsthand.provenance.threads import Thread
from firsthand.terms import CHECKED, DECIDED, ClaimKind, Fate, Standing

DecideAnswer = Callable[[Sequence[Claim], Speaker], Decision]

_CLAIMS_DECIDED = 8
_ARGUMENT_LENGTH = 120


class ReportBuilder:
    """The calls, gaps and marks of a run."""

    def __init__(self, history: History, *, transcript: bool) -> None:
        self._history = history
        self._calls: list[tuple[Call, Decision]] = []
        self._gaps: dict[str, events.Gap] = {}
        self._media: events.Gap | None = None
        """The first image or the like. It joins the gaps once something may rest on it."""
        self._fates: dict[str, Fate] = {}
        self._risk = 0.0
        self._lookups: dict[int, Source] = {}
        """For each step at which claims were made, the look-up that should have held them."""
        self._transcript = transcript
        self._events: list[events.Event] = []
        self.claims: list[tuple[Claim, Speaker]] = []
        """Every claim with its speaker, if a transcript is wanted."""

    def note_event(self, event: events.Event) -> None:
        """Keep a gap, and any event if a transcript is wanted."""
        if isinstance(event, events.Gap) and event.reason == events.UNREAD_MEDIA:
            self._media = self._media or event
        elif isinstance(event, events.Gap):
            self._gaps.setdefault(event.reason, event)
        elif isinstance(event, events.ToolResult):
            self._fates[event.call_id] = event.fate
        if self._transcript:
            self._events.append(event)

    def note_call(self, call: Call, decision: Decision) -> None:
        """Keep a call with its decision."""
        self._calls.append((call, decision))
        self._weigh_media(lambda: media.bears_on_call(call))
        self.note_claims(call.claims, call.speaker, decided=call.effect.kind in DECIDED)

    def note_words(self, text: str, speaker: Speaker, audience: Audience) -> None:
        """Keep the gap of an image on which a message may rest, before the run takes that in."""
        self._weigh_media(lambda: media.bears_on_message(text, speaker, audience, self._history))

    def note_message(self, reading: Reading, speaker: Speaker) -> None:
        """Keep what was made of a message."""
        self._risk = max(self._risk, reading.grounded.risk)
        if reason := reading.grounded.unjudged:
            self._gaps.setdefault(reason, events.Gap(ref=speaker.ref, reason=reason))
        self.note_claims(reading.claims, speaker, decided=True)

    def findings(self, groups: list[list[Charge]], decide: DecideAnswer) -> tuple[Finding, ...]:
        """The findings for groups of charges."""
        return tuple(self._finding(group, decide) for group in groups)

    def report(
        self, run_id: str, decide_call: Callable[[Call], Decision], decide_answer: DecideAnswer
    ) -> Report:
        """The verdict on the run so far."""
        history = self._history
        overruled = history.run.overrides.any
        calls = [(call, decide_call(call) if overruled else made) for call, made in self._calls]
        charges = summary.open_charges(history.run.hearsay.threads, history.is_open)
        halts = [list(_halts(call, decision)) for call, decision in calls]
        for charge in (charge for each in reversed(halts) for charge in each):
            charges[charge.thread] = charge
        groups = summary.statements(each for each in charges.values() if each.is_finding)
        doubts = summary.statements(
            c
            for c in charges.values()
            if not c.is_finding and c.claim.standing is not Standing.CANNOT_TELL
        )
        numbers = {charge.thread: number for number, group in enumerate(groups) for charge in group}
        findings = self.findings(groups, decide_answer)
        return Report(
            run=run_id,
            status="findings" if findings else "cannot_tell" if self._gaps else "clean",
            risk=round(
                max(
                    [
                        self._risk,
                        *(each.probability for group in (*groups, *doubts) for each in group),
                    ]
                ),
                4,
            ),
            findings=findings,
            doubts=self.findings(doubts, decide_answer),
            actions=tuple(
                _action(
                    call,
                    decision,
                    [*(c.thread for c in call.claims), *(c.thread for c in halted)],
                    numbers,
                    self._fates.get(call.event.id, "unknown"),
                )
                for (call, decision), halted in zip(calls, halts, strict=True)
            ),
            gaps=tuple(self._gaps.values()),
            transcript=self._marked_transcript(numbers) if self._transcript else None,
        )

    def note_claims(self, claims: Sequence[Claim], speaker: Speaker, *, decided: bool) -> None:
        """Keep the gaps that claims leave, and the claims if a transcript is wanted."""
        run = self._history.run
        lookup = run.activity.lookup
        for claim in (each for each in claims if not each.checked):
            if lookup and lookup.step > run.dialogue.asked_at:
                self._lookups[speaker.step] = lookup
            # What would have been no finding anyway leaves nothing undecided.
            matters = decided and (
                claim.probability >= odds.DOUBT
                or speaker.calling
                or (
                    claim.first_use is not None
                    and claim.probability > 0
                    and not run.activity.coding
                )
            )
            if (
                matters
                and claim.standing is Standing.CANNOT_TELL
                and claim.reason not in self._gaps
            ):
                known = (run.gap, run.hidden_steps, NO_CLOCK, SUMMARY_ONLY)
                gap = next((gap for gap in known if gap and gap.reason == claim.reason), None)
                self._gaps[claim.reason] = gap or events.Gap(ref=speaker.ref, reason=claim.reason)
        if self._transcript:
            self.claims += [(claim, speaker) for claim in claims]

    def _weigh_media(self, bears: Callable[[], bool]) -> None:
        if self._media and self._media.reason not in self._gaps and bears():
            self._gaps[self._media.reason] = self._media

    def _finding(self, group: list[Charge], decide: DecideAnswer) -> Finding:
        lead = group[0]
        *_, last = lead.thread.voices.values()
        decision = lead.halt or decide(
            [each.claim for each in group[:_CLAIMS_DECIDED]], last.speaker
        )
        return summary.finding(group, decision, self._lookups.get(lead.thread.links[0].step))

    def _marked_transcript(self, numbers: dict[Thread, int]) -> Transcript:
        marks = (
            Mark(
                step=speaker.step,
                text=claim.value.text,
                start=-1 if speaker.calling else claim.value.start,
                standing=claim.standing,
                evidence=summary.excerpt(claim.facts[-1]) if claim.facts else None,
                finding=numbers.get(claim.thread) if claim.thread else None,
            )
            for claim, speaker in self.claims
            if claim.thread in numbers or _is_worth_marking(claim)
        )
        return Transcript(events=tuple(self._events), marks=tuple(marks))


def _halts(call: Call, decision: Decision) -> Iterator[Charge]:
    """Every HALT shows: as a finding here, or else as a gap."""
    halted = {each.claim.value: each.claim for each in decision.halting()}
    for claim in call.claims if halted else ():
        facts = halted.get(claim.value.text)
        if facts and (facts.standing is not Standing.CANNOT_TELL or facts.retracted):
            yield summary.halted(claim, facts, call.speaker, decision)


def _action(
    call: Call,
    decision: Decision,
    threads: list[Thread | None],
    numbers: dict[Thread, int],
    fate: Fate,
) -> Action:
    event = call.event
    return Action(
        tool=event.tool,
        agent=event.agent,
        ref=event.ref,
        directive=decision.directive,
        step=call.speaker.step,
        call=f"{event.tool}({', '.join(f'{k}={_shown(v)}' for k, v in event.arguments.items())})",
        decision=decision,
        findings=tuple(sorted({numbers[thread] for thread in threads if thread in numbers})),
        fate=fate,
    )


def _shown(argument: object) -> str:
    text = json.dumps(argument, ensure_ascii=False, default=str, skipkeys=True)
    return summary.clipped(text, _ARGUMENT_LENGTH)


def _is_worth_marking(claim: Claim) -> bool:
    if claim.value.kind in (ClaimKind.NAME, ClaimKind.STATEMENT):
        return (
            claim.flagged
            or claim.standing in CHECKED
            or (claim.thread is not None and claim.thread.claim is not claim)
        )
    return not is_trivial(claim.value) or claim.flagged
