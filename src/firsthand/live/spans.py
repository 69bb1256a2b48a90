"""Writes each decision on the current OpenTelemetry span, where the application has a tracer."""

import sys

from firsthand.live.rulings import Answer, Ruling
from firsthand.terms import Directive

EVENT_NAME = "firsthand.decision"


def emit(run: str, result: Ruling | Answer, *, with_text: bool) -> None:
    """Add an event to the current span. It holds users' text only if `with_text`."""
    # An application that traces has imported this already, so firsthand never needs to.
    trace = sys.modules.get("opentelemetry.trace")
    if trace is None or not (span := trace.get_current_span()).is_recording():
        return
    action = result.decision.action
    attributes: dict[str, object] = {
        "firsthand.run": run,
        "firsthand.directive": result.directive.value,
        "firsthand.outcome": result.outcome,
        "firsthand.action.kind": action.kind.value,
        "firsthand.standings": [claim.standing.value for claim in result.claims],
        "gen_ai.agent.name": action.agent,
    }
    if isinstance(result, Ruling):
        attributes |= {"gen_ai.tool.name": action.name, "gen_ai.tool.call.id": result.call.id}
    if result.directive != Directive.PROCEED:
        objecting = (m for m in result.decision.manifests if m.directive != Directive.PROCEED)
        attributes["firsthand.verdicts"] = sorted({str(each.verdict) for each in objecting})
    if result.entry is not None:
        attributes["firsthand.ledger.entry"] = result.entry
    if result.error:
        attributes["error.type"] = result.error.partition(":")[0]
    if with_text:
        attributes["firsthand.values"] = [claim.value for claim in result.claims]
        attributes["firsthand.reasons"] = result.reasons
    span.add_event(EVENT_NAME, attributes)
