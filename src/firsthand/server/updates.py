"""Puts a live run together again from the updates that it sent."""

import json
import zlib
from collections.abc import Mapping, Sequence

from msgspec import Struct, convert, field
from msgspec.structs import replace

from firsthand.events import Clock, Event, Gap, ToolCall, Trace
from firsthand.findings import Action, Report
from firsthand.live.journal import Update
from firsthand.terms import Fate
from firsthand.triage.cases import with_stand_ins

_LOST = Gap(
    reason="Part of the run never reached the server.",
    remedy="Keep the server within the agent's reach while it runs.",
)
_UNSEEN_USER = Gap(reason="This guard does not see the user's words.")


class StoredRun(Struct, frozen=True):
    """A run's events, with what is known about it beside them."""

    trace: Trace
    service: str = ""
    fates: Mapping[str, Fate] = field(default_factory=dict)
    """What a live guard did with calls, by their ids."""
    unfinished: bool = False
    """Some of its spans have yet to come."""

    def with_fates(self, report: Report) -> Report:
        """The report, told of refusals and overrides that no result shows."""

        def told(action: Action) -> Action:
            call = self.trace.events[action.step]
            fate = self.fates.get(call.id) if isinstance(call, ToolCall) else None
            known = fate == "overridden" or (fate == "stopped" and action.fate != "ran")
            return replace(action, fate=fate) if known else action

        return replace(report, actions=tuple(map(told, report.actions)))


def assemble(bodies: Sequence[bytes]) -> StoredRun:
    """The run as its latest journal tells it. `bodies` are in the order in which they came."""
    texts = (with_stand_ins(zlib.decompress(body).decode()) for body in bodies)
    updates = [convert(json.loads(text), Update) for text in texts]
    last = updates[-1]
    events: list[Event] = [_UNSEEN_USER] * last.partial
    place = 0
    for update in sorted(updates, key=lambda update: update.start):
        if update.journal == last.journal and (
            new := update.events[max(place - update.start, 0) :]
        ):
            events += [_LOST] * (update.start > place)
            events += [Clock(now=update.now), *new] if update.now else new
            place = update.start + len(update.events)
    fates: dict[str, Fate] = {}
    for update in updates:
        # A server that is given the conversation afresh refuses a call before it learns better.
        fates |= {call: f for call, f in update.fates.items() if fates.get(call) != "overridden"}
    return StoredRun(Trace(id=last.run, events=events), last.service, fates)
