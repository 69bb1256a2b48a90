"""Reports built field by field, so that tests of a format do not depend on the engine's wording."""

from msgspec.structs import replace

from firsthand.decision import decide
from firsthand.events import Gap, Input, Statement, ToolCall, ToolResult
from firsthand.findings import Action, Excerpt, Finding, Link, Mark, Report, Transcript
from firsthand.guards import ActionFacts, Assertion, ClaimFacts, Interval
from firsthand.policy import Policy
from firsthand.terms import ActionKind, Standing

ACCOUNT = "ACCT-7731-0094"


def decision(value, standing=Standing.UNSOURCED, kind=ActionKind.IRREVERSIBLE):
    voices = (
        Assertion(agent="researcher", origin=True),
        Assertion(agent="analyst", taken_from="researcher"),
    )
    odds = Interval(probability=0.5, low=0.2, high=0.8)
    claim = ClaimFacts(value=value, standing=standing, assertions=voices, interval=odds)
    return decide(ActionFacts(name="send_payment", kind=kind), [claim], Policy())


def halted(run="payment", value=ACCOUNT, origin="researcher", score=0.9, path="run.json"):
    """One agent invents an account, one repeats it, one objects, and a fourth pays."""
    said, again = f"Invoice INV-2291 is payable to {value}.", f"Send it to {value}."
    record = '{"invoice": "INV-2291", "vendor": "Northwind"}'
    events = (
        Input(ref="0", role="user", text="Please pay Northwind."),
        ToolCall(ref="1", id="a", agent=origin, tool="lookup_invoice"),
        ToolResult(ref="2", call_id="a", tool="lookup_invoice", content="x " * 3000 + record),
        Statement(ref="3", agent=origin, text=said),
        Statement(ref="4", agent="analyst", text=again),
        Statement(ref="5", agent="sceptic", text="That account is wrong."),
        ToolCall(ref="6", id="b", agent="payer", tool="send_payment", arguments={"to": value}),
    )
    source = Excerpt(source="lookup_invoice", ref="2", text=record, step=2)
    finding = Finding(
        standing=Standing.UNSOURCED,
        text=said,
        values=(value,),
        probability=0.97,
        score=score,
        origin=_link(origin, 3, "said", said),
        repeats=(_link("analyst", 4, "repeated", again), _link("payer", 6, "used", f"to={value}")),
        dissent=(_link("sceptic", 5, "disputed", "That account is wrong."),),
        evidence=(source,),
        reason="2 agents say so, and none of them saw it.",
        remedy="Look it up, or ask the user.",
        decision=decision(value),
    )
    marks = (
        Mark(step=3, text="INV-2291", start=8, standing=Standing.SOURCED, evidence=source),
        Mark(step=3, text=value, start=said.index(value), standing=finding.standing, finding=0),
        Mark(step=6, text=value, start=-1, standing=finding.standing, finding=0),
    )
    return Report(
        run=run,
        status="findings",
        risk=0.97,
        findings=(finding,),
        actions=(_payment(value, finding.decision, findings=(0,)),),
        path=path,
        transcript=Transcript(events=events, marks=marks),
    )


def remark(run="remark", **changes):
    """The same finding, with no call that rests on it."""
    return replace(halted(run, **changes), actions=())


def untold(run="untold"):
    """A call halts because the trace was recorded without content."""
    gap = Gap(reason="The trace holds no content.", remedy="Set CAPTURE_CONTENT=true.")
    action = _payment(ACCOUNT, decision(ACCOUNT, Standing.CANNOT_TELL))
    return replace(clean(run), status="cannot_tell", actions=(action,), gaps=(gap,))


def clean(run="clean"):
    return Report(run=run, status="clean", risk=0.01, findings=(), actions=(), path="run.json")


def _link(agent, step, how, text):
    return Link(agent=agent, ref=str(step), how=how, text=text, step=step)


def _payment(value, decided, findings=()):
    return Action(
        tool="send_payment",
        agent="payer",
        ref="6",
        directive=decided.directive,
        step=6,
        call=f'send_payment(to="{value}")',
        decision=decided,
        findings=findings,
    )
