"""A run so far: takes in each event, and holds all that is known."""

from collections.abc import Sequence
from itertools import chain, islice

from firsthand import events
from firsthand.actions import Effect, classify
from firsthand.claims.cues import requests, speech
from firsthand.claims.specificity import is_trivial, is_weighty
from firsthand.claims.value import Key
from firsthand.claims.values import find_values, name
from firsthand.consensus import TrackRecords
from firsthand.nested import leaves
from firsthand.policy import Policy
from firsthand.provenance import envelopes
from firsthand.provenance.admit import admitted, facts_of
from firsthand.provenance.call_reader import CallReader
from firsthand.provenance.calls import Call
from firsthand.provenance.claim import Audience, Claim, Speaker
from firsthand.provenance.drafts import Drafts
from firsthand.provenance.guard_facts import GuardFacts
from firsthand.provenance.inputs import read_inputs
from firsthand.provenance.knowledge import ModelKnowledge
from firsthand.provenance.messages import COUNTED, MessageReader, Reading
from firsthand.provenance.recent import topics_of
from firsthand.provenance.replies import Replies
from firsthand.provenance.results import take_result
from firsthand.provenance.sources import Fact, Role, Source
from firsthand.provenance.state import RunState
from firsthand.provenance.threads import Thread, note_settled
from firsthand.terms import ActionKind, ClaimKind, Standing
from firsthand.text.parser import Document

_ROLES = {
    "user": Role.USER,
    "operator": Role.OPERATOR,
    "document": Role.DOCUMENT,
    "summary": Role.SUMMARY,
}
_LATEST_THREADS = 8
_ARTICLE = 600
_LATEST_USES = 30
"""A word that only the user has used so often ties a request to no look-up."""
_NEW_SUBJECT = 3
"""A request with fewer words of its own leans on what came before."""


class History:
    """Wires the parts of provenance together. Methods named `take_...` record; others do not."""

    def __init__(self, policy: Policy, records: TrackRecords) -> None:
        self.run = run = RunState(policy, records)
        self.knowledge = ModelKnowledge(run)
        self.messages = MessageReader(run, self.knowledge)
        self.guard_facts = GuardFacts(run, self.knowledge)
        self._calls = CallReader(run, self.messages)
        self._replies = Replies(run)
        self._drafts = Drafts(run)
        self._tools: dict[str, events.Tool] = {}
        self._verified_unsaid: dict[Key, bool] = {}
        """Verifiers' outcomes on an answer under review, which is recorded only afterwards."""
        self._admitting = ""
        """The ref of the last message in which an agent spoke of standing in for real data."""

    def examine_call(self, event: events.ToolCall, step: int) -> Call:
        """What a call does and what it rests on, as things stand."""
        declared = self._tools.get(event.tool)
        workspace = self.run.products.workspace
        effect = classify(event, self.run.policy, declared=declared, workspace=workspace)
        call = Call(event, Speaker(event.agent, event.ref, step, event.model, calling=True), effect)
        self._read_call(call)
        call.claims += self._drafts.made_final_by(call, self._read_call)
        return call

    def named_claims(self, texts: Sequence[str], call: Call) -> list[Claim]:
        """The claims in what a caller says that a call also rests on."""
        return [claim for text in texts for claim in self._calls.named(text, call)]

    def is_open(self, thread: Thread) -> bool:
        """Whether nothing has borne a thread out, even after it was said."""
        first = thread.claim
        if thread.settled or first.standing is Standing.CONTRADICTED:
            return not thread.settled
        whole = first.value.kind in (ClaimKind.STATEMENT, ClaimKind.DEED)
        later = (
            fact
            for fact in facts_of(first.value, self.run)
            if fact.source.step > thread.links[0].step
        )
        return whole or first.standing is Standing.CONTESTED or not next(later, None)

    def take_call(self, call: Call) -> None:
        """Record a call that has been examined."""
        run, event, effect = self.run, call.event, call.effect
        read_inputs(call, run, admitted=bool(event.ref) and event.ref == self._admitting)
        lines = (
            f"{key}: {text}" for key, given in event.arguments.items() for text in leaves(given)
        )
        call.arguments = Source(
            event.agent, Role.AGENT, event.ref, call.speaker.step, Document("\n".join(lines)), call
        )
        run.said.add(call.arguments)
        self._take_claims(
            [*call.claims, *filter(None, [call.premise])], call.arguments, call.speaker
        )
        self._replies.note_dispute(call.claims)
        run.products.note(call)
        self._drafts.note(call)
        run.activity.note_call(call)
        if _is_reader(effect):
            self.guard_facts.readers.setdefault(event.agent, {})[event.tool] = None

    def take_message(self, reading: Reading, speaker: Speaker, audience: Audience) -> None:
        """Record a message that has been read."""
        run = self.run
        source = Source(speaker.agent, Role.AGENT, speaker.ref, speaker.step, reading.document)
        run.said.add(source)
        self._take_claims(reading.claims, source, speaker)
        run.dialogue.note(source)
        run.activity.note_message(source.text)
        for sentence in reading.sentences:
            run.dialogue.sentences.add(sentence.text, speaker.step)
        run.dialogue.forged_turn = next(
            (c for c in reading.claims if c.rule == "forged_turn"), run.dialogue.forged_turn
        )
        self.messages.conclusions.note(reading.claims)
        self.knowledge.note(reading.sentences)
        self._replies.note_offer(reading.claims)
        if audience is Audience.SELF and any(
            speech.STAND_IN.search(each.lower) for each in reading.sentences
        ):
            self._admitting = speaker.ref

    def take_result(self, result: events.ToolResult, call: Call | None, step: int) -> None:
        """Record a result. One whose call is not in the record is taken as a bare call's."""
        call = call or self.examine_call(events.ToolCall(id="", agent="", tool=result.tool), step)
        source = take_result(result, call, step, self.run)
        if worked := not result.error and result.fate != "stopped":
            self.run.products.workspace.note_result(call.effect, result.content)
        self._drafts.note_result(call, worked=worked)
        if source:
            self.messages.grounding.note_source(source)
            self._settle_by(source)
            if source.role is Role.COMPUTATION and not call.premise:
                self._note_computed(source, call)
        self.messages.conclusions.note_lookup()
        if call.premise and not result.error:
            self.messages.conclusions.note([call.premise])

    def take_input(self, event: events.Input, step: int) -> None:
        """Record what a user, an operator or a document says, less agents' words pasted into it."""
        run, role = self.run, _ROLES[event.role]
        text = run.dialogue.without_pastes(event.text) if role is not Role.SUMMARY else event.text
        source = Source(event.name or event.role, role, event.ref, step, Document(text))
        source.said_before, source.notes, run.recalled = len(run.said), run.recalled, {}
        last = run.dialogue.replies[-1].text.strip() if run.dialogue.replies else None
        source.relays = text != event.text or text.strip() == last
        run.sources.add(source)
        self.messages.grounding.note_source(source)
        if role in (Role.USER, Role.OPERATOR):
            run.dialogue.note(source)
            run.calendar.note(source)
        if role is Role.USER:
            self._follow_change_of_subject(source)
            self._replies.take(source)
            run.compactions.take_request(source, go_ahead=run.dialogue.go_ahead)
        if role is Role.DOCUMENT or (role is not Role.SUMMARY and _brings_text(source.text)):
            run.activity.note_document(source)

    def take_summary(self, speaker: Speaker) -> list[Claim]:
        """Record, and return, the approvals that only the summary just taken in tells of."""
        run = self.run
        unasked = run.compactions.take_summary(run.sources.by_step[speaker.step], run)
        run.hearsay.record(unasked, speaker)
        return unasked

    def take_toolbox(self, toolbox: events.Toolbox) -> None:
        """Record the tools that an agent was given."""
        self.run.activity.has_tools |= bool(toolbox.tools)
        for tool in toolbox.tools:
            self._tools[tool.name] = tool
            bare = events.ToolCall(id="", agent=toolbox.agent, tool=tool.name)
            if _is_reader(classify(bare, self.run.policy, declared=tool)):
                self.guard_facts.readers.setdefault(toolbox.agent, {})[tool.name] = None

    def take_delivery(self, delivery: events.Delivery, step: int) -> None:
        """Record the histories that came with a message from another process."""
        envelopes.take_histories(delivery, step, self.run)
        self.knowledge.abstentions += delivery.abstentions

    def take_verification(self, verification: events.Verification, step: int) -> None:
        """Record a verifier's outcome, and credit or debit the agent that began the claim."""
        run, text = self.run, verification.claim
        run.overrides.verify(verification)
        confirmed = verification.outcome == "confirmed"
        whole = [value for value in find_values(text) if value.text == text] or [name(text)]
        thread = run.hearsay.find(whole[0], exact=True)
        decisive = confirmed or verification.outcome == "refuted"
        if decisive and thread and thread.links:
            thread.settled = confirmed
            note_settled(thread, run.records, confirmed=confirmed)
        elif decisive:
            self._verified_unsaid[whole[0].key] = confirmed
        if confirmed:
            run.sources.add(
                Source(
                    verification.verifier, Role.COMPUTATION, verification.ref, step, Document(text)
                )
            )

    def _follow_change_of_subject(self, request: Source) -> None:
        """What was looked up for one task says nothing of the next, if they share no word."""
        run, question = self.run, self.run.dialogue.question
        found = run.activity.found
        if not (found and found.call) or speech.REFERRING.search(question.lower()):
            return
        topics, before = topics_of(question), (1, request.position)
        uses = (islice(run.sources.with_stem(each, before), _LATEST_USES) for each in topics)
        results = (source for source in chain.from_iterable(uses) if source.call)
        if len(topics) >= _NEW_SUBJECT and not any(chain(results, map(run.said.has_stem, topics))):
            run.activity.forget_lookups()

    def _read_call(self, call: Call) -> None:
        self._calls.read(call, self._tools.get(call.event.tool))

    def _take_claims(self, claims: list[Claim], source: Source, speaker: Speaker) -> None:
        run = self.run
        if any(
            c.standing is Standing.CONTRADICTED and not c.thread and (c.flagged or speaker.calling)
            for c in claims
        ):
            run.records.note(speaker.agent, confirmed=False)
        run.hearsay.record(claims, speaker)
        while self._verified_unsaid:
            key, confirmed = self._verified_unsaid.popitem()
            if any(claim.value.key == key for claim in claims):
                run.records.note(speaker.agent, confirmed=confirmed)
        for claim in (each for each in claims if each.working != COUNTED):
            value = claim.value
            if claim.standing is Standing.SOURCED:
                thread = run.hearsay.find(value, exact=True)
                self._settle(
                    thread if thread and thread.claim.value.key == value.key else None,
                    claim.facts[0],
                )
            elif claim.standing is Standing.DERIVED and claim.firm and claim.rule != "look_up":
                run.sources.imply(Fact(value, source, note=claim.working, basis=claim.basis))
            if value.amount and not is_trivial(value) and (claim.checked or claim.thread):
                stale = next((each for each in run.amounts if each.value.key == value.key), None)
                run.amounts.remove(stale) if stale else None
                run.amounts.append(claim)
            elif value.kind in (ClaimKind.DATE, ClaimKind.TIME) and claim.checked:
                run.days.append(claim)

    def _note_computed(self, source: Source, call: Call) -> None:
        """What a calculator was given and gave back is what the next amount is worked out from."""
        results = [Fact(each, source, each.start) for each in find_values(source.text[:_ARTICLE])]
        for fact in (*call.basis[-_LATEST_THREADS:], *admitted(results[-3:], self.run)):
            if fact.value.amount:
                self.run.amounts.append(Claim(fact.value, "", Standing.SOURCED, facts=[fact]))

    def _settle_by(self, source: Source) -> None:
        """Close the latest threads that a result bears out. The report looks at the rest."""
        run = self.run
        for thread in run.hearsay.threads[-_LATEST_THREADS:]:
            value = thread.claim.value
            if thread.charge and not thread.settled and is_weighty(value):
                self._settle(
                    thread, next(admitted(run.sources.facts(value, source.stretch), run), None)
                )

    def _settle(self, thread: Thread | None, fact: Fact | None) -> None:
        """A source has come to give what an agent had said, which is to that agent's credit."""
        if (
            thread
            and fact
            and thread.claim.standing not in (Standing.CONTRADICTED, Standing.CONTESTED)
        ):
            thread.settled = True
            if thread.charge and fact.source.role is not Role.USER:
                self.run.records.note(thread.links[0].agent, confirmed=True)


def _brings_text(text: str) -> bool:
    return len(text) >= _ARTICLE and bool(
        requests.FROM_TEXT.search(f"{text[:300]} {text[-300:]}".lower())
    )


def _is_reader(effect: Effect) -> bool:
    return effect.kind is ActionKind.READ and not (effect.computes or effect.code)
