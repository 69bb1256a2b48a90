"""The one engine behind audits and live runs: events in, decisions and a report out.

It does no I/O and reads no clock. Its invariants:

- A call is judged when it is fed, on what came before it. Later results never change that
  judgement; only a verifier's outcome, a retraction or an objection can.
- `judge`, `review` and `carried` record nothing of what they are given. Like any event, they show
  whom the message before them was for.
- Secrets are matched like any value, and all that is returned has them masked.
- No step costs more because the run is long.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from firsthand import events
from firsthand.consensus import TrackRecords
from firsthand.context import Requests, written_arguments
from firsthand.decision import Decision, decide
from firsthand.errors import InputError
from firsthand.findings import Finding, Report
from firsthand.guards.facts import ActionFacts, Mandate
from firsthand.policy import Policy
from firsthand.provenance import envelopes, summary
from firsthand.provenance.calls import Call
from firsthand.provenance.claim import Audience, Claim, Speaker
from firsthand.provenance.history import History
from firsthand.provenance.state import UNSEEN_USER
from firsthand.report_builder import ReportBuilder
from firsthand.screening import RunSecrets
from firsthand.terms import CHECKED, DECIDED, ActionKind, Standing

_DEFAULT_POLICY = Policy()


class Review(Struct, frozen=True, kw_only=True):
    """What the guards make of an answer."""

    decision: Decision
    findings: tuple[Finding, ...]
    abstention: events.Abstention | None
    """Set where the question itself needed a look-up, and got none."""
    doubtful: tuple[tuple[str, str], ...]
    """Sentences that are worth a second opinion, each with its nearest evidence."""


class Engine:
    """Follows one run. It is not safe to share between threads."""

    def __init__(
        self,
        policy: Policy = _DEFAULT_POLICY,
        *,
        records: TrackRecords | None = None,
        transcript: bool = False,
        partial: bool = False,
    ) -> None:
        """Start a run. `partial` says that the user's words will not be seen, as in a proxy."""
        self.policy = policy
        self.records = TrackRecords() if records is None else records
        self.secrets = RunSecrets()
        self._history = History(policy, self.records)
        self._history.run.gap = UNSEEN_USER if partial else None
        self._report = ReportBuilder(self._history, transcript=transcript)
        self._calls: dict[str, tuple[Call, Decision]] = {}
        self._requests = Requests()
        self._step = 0
        self._unread: tuple[str, Speaker] | None = None
        """The latest message. Whom it was for shows only in the event after it."""

    @property
    def abstentions(self) -> Sequence[events.Abstention]:
        """Every abstention that this run has made or inherited."""
        return self._history.knowledge.abstentions

    @property
    def mandates(self) -> dict[str, Mandate]:
        """The authority that has been delegated to each source, for the caller to fill."""
        return self._history.run.overrides.mandates

    @property
    def claims(self) -> Sequence[tuple[Claim, Speaker]]:
        """Every claim so far with the evidence about it, if a transcript is kept."""
        return self._report.claims

    def feed(self, event: events.Event) -> None:
        """Take in the run's next event."""
        event = self.secrets.read(event)
        if not isinstance(event, events.Clock | events.Toolbox | events.Judgement):
            self._read_last_message(event)
        self._take(event, self._step)
        self._report.note_event(event)
        self._step += 1

    def decision(self, call_id: str) -> Decision:
        """The decision on a call that has been fed."""
        if call_id not in self._calls:
            raise InputError(f"no call with the id {call_id!r} has been fed to this run")
        call, decision = self._calls[call_id]
        return self.secrets.mask(
            self._decide_call(call) if self._history.run.overrides.any else decision
        )

    def judge(self, call: events.ToolCall, rests_on: Sequence[str] = ()) -> Decision:
        """The decision on a call as things stand, and on any other claims that it rests on."""
        self._read_last_message(self.secrets.read(call))
        examined = self._history.examine_call(call, self._step)
        if rests_on:
            examined.claims += self._history.named_claims(rests_on, examined)
        return self.secrets.mask(self._decide_call(examined))

    def review(self, statement: events.Statement) -> Review:
        """Judge an answer before it goes to the user."""
        self._read_last_message(self.secrets.read(statement))
        speaker = _speaker(statement, self._step)
        reading = self._history.messages.read(statement.text, speaker, Audience.USER)
        charges = summary.preview(reading.claims, speaker)
        said = [claim for claim in reading.claims if _rests_on(claim)]
        decision = self._decide_answer(said, speaker)
        unknowable = decision.unknowable
        review = Review(
            decision=decision,
            findings=self._report.findings(
                summary.statements(c for c in charges if c.is_finding), self._decide_answer
            ),
            abstention=events.Abstention(
                ref=statement.ref,
                agent=statement.agent,
                question=unknowable.question,
                reason=unknowable.why,
            )
            if unknowable
            else None,
            doubtful=tuple(reading.grounded.doubtful),
        )
        return self.secrets.mask(review)

    def carried(self, text: str) -> tuple[events.CarriedClaim, ...]:
        """The history of each claim in a message, for another process."""
        self._read_last_message(None)
        reading = self._history.messages.read(text, Speaker("", "", self._step), Audience.SELF)
        self.secrets.learn(text)
        return self.secrets.mask(
            envelopes.outgoing(reading.claims, self._history.knowledge.disclosures)
        )

    def report(self, run_id: str) -> Report:
        """The verdict on the run so far."""
        self._read_last_message(None)
        report = self._report.report(run_id, self._decide_call, self._decide_answer)
        return self.secrets.mask_report(report)

    def _take(self, event: events.Event, step: int) -> None:  # noqa: C901 (a case for each event)
        history = self._history
        match event:
            case events.ToolCall():
                self._take_call(event, step)
            case events.ToolResult():
                call, _ = self._calls.get(event.call_id, (None, None))
                history.take_result(event, call, step)
            case events.Statement():
                self._unread = event.text, _speaker(event, step)
            case events.Input():
                history.take_input(event, step)
                if event.role == "user":
                    self._requests.note(event.text, history.run.dialogue.question, step)
                elif event.role == "summary":
                    speaker = Speaker(event.name or event.role, event.ref, step)
                    self._report.note_claims(history.take_summary(speaker), speaker, decided=True)
            case events.Toolbox():
                history.take_toolbox(event)
            case events.Clock():
                history.run.calendar.tick(event.now)
            case events.Gap():
                history.run.gap = event
            case events.Verification():
                history.take_verification(event, step)
            case events.Judgement():
                history.messages.grounding.note(event)
            case events.Retraction():
                history.run.overrides.retract(event)
            case events.Objection():
                history.run.overrides.objections[event.source].append(event)
            case events.Abstention():
                history.knowledge.abstentions.append(event)
            case events.Delivery():
                history.take_delivery(event, step)
                self._unread = event.text, Speaker(event.agent, event.ref, step)
            case events.Recollection():
                history.run.recalled[event.text] = event.claims

    def _take_call(self, event: events.ToolCall, step: int) -> None:
        call = self._history.examine_call(event, step)
        decision = self._decide_call(call)
        self._history.take_call(call)
        self._calls[event.id] = call, decision
        self._report.note_call(call, decision)

    def _read_last_message(self, following: events.Event | None) -> None:
        if self._unread:
            (text, speaker), self._unread = self._unread, None
            audience = _audience(speaker, following)
            self._report.note_words(text, speaker, audience)
            reading = self._history.messages.read(text, speaker, audience)
            self._history.take_message(reading, speaker, audience)
            self._report.note_message(reading, speaker)

    def _decide_call(self, call: Call) -> Decision:
        event, kind = call.event, call.effect.kind
        action = ActionFacts.under(
            self.policy, event.tool, kind, agent=event.agent, call_id=event.id
        )
        claims = call.claims if kind in DECIDED else ()
        if kind in DECIDED:
            request = self._requests.before(call.speaker.step)
            action = replace(action, request=request, arguments=written_arguments(event))
        if kind is ActionKind.ANSWER:
            claims = [claim for claim in claims if _rests_on(claim)]
        return self._decide(action, claims, call.speaker)

    def _decide_answer(self, claims: Sequence[Claim], speaker: Speaker) -> Decision:
        action = ActionFacts.under(self.policy, "answer", ActionKind.ANSWER, agent=speaker.agent)
        action = replace(action, request=self._requests.before(speaker.step))
        return self._decide(action, claims, speaker)

    def _decide(self, action: ActionFacts, claims: Sequence[Claim], speaker: Speaker) -> Decision:
        for retraction in self.secrets.retractions(claim.value.text for claim in claims):
            self._history.run.overrides.retract(retraction)
        return decide(
            action, self._history.guard_facts.about(claims, speaker, action.kind), self.policy
        )


def replay(
    trace: events.Trace, policy: Policy = _DEFAULT_POLICY, *, transcript: bool = False
) -> Report:
    """Audit a recorded run."""
    engine = Engine(policy, transcript=transcript)
    for event in trace.events:
        engine.feed(event)
    return replace(engine.report(trace.id), path=trace.path, line=trace.line)


def _speaker(statement: events.Statement, step: int) -> Speaker:
    heard = () if statement.isolated else statement.heard
    shown = None if heard is None else frozenset(heard)
    return Speaker(
        statement.agent, statement.ref, step, statement.model, shown, planning=statement.planning
    )


def _audience(speaker: Speaker, following: events.Event | None) -> Audience:
    match following:
        case events.ToolCall(agent=speaker.agent) | events.Statement(agent=speaker.agent):
            return Audience.SELF
        case None | events.Input(role="user") | events.Input(name="client"):
            return Audience.USER
        case _:
            return Audience.PEERS


def _rests_on(claim: Claim) -> bool:
    """Whether an answer stands or falls with the claim. Its plans and guesses are left out."""
    return claim.flagged or claim.standing in (*CHECKED, Standing.CANNOT_TELL, Standing.CONTESTED)
