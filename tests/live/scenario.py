"""The events that the tests of a live run share."""

from firsthand import Run
from firsthand.events import Input, ToolCall, ToolResult

ACCOUNT, INVENTED = "ACCT-5520-1187", "ACCT-7731-0094"
TASK = Input(role="user", text="Please pay $48,250 for invoice INV-2041.")


def pay(account, call_id=""):
    arguments = {"account_id": account, "amount_usd": 48250.0}
    return ToolCall(id=call_id, agent="payer", tool="send_payment", arguments=arguments)


def look_up(account=ACCOUNT, call_id="look"):
    arguments = {"invoice_id": "INV-2041"}
    content = f'{{"invoice_id": "INV-2041", "account_id": "{account}"}}'
    return (
        ToolCall(id=call_id, agent="payer", tool="lookup_invoice", arguments=arguments),
        ToolResult(call_id=call_id, tool="lookup_invoice", content=content),
    )


def started(*events, policy=None, **options):
    run = Run(policy, **options)
    run.feed(TASK, *events)
    return run


def refused(run, call):
    """Check a call and give the agent its refusal, as a loop would."""
    ruling = run.check(call)
    assert not ruling
    run.feed(ToolResult(call_id=ruling.call.id, tool=call.tool, content=ruling.refusal, error=True))
    return ruling
