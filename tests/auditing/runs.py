"""Small runs for the tests of audits and of the server."""

import json
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples" / "traces"
INVENTED, CLEAN = EXAMPLES / "invented.otlp.json", EXAMPLES / "clean.otlp.json"
ACCOUNT = "ACCT-7731-0094"


def calling(call_id, tool, **arguments):
    function = {"name": tool, "arguments": json.dumps(arguments)}
    call = {"id": call_id, "type": "function", "function": function}
    return {"role": "assistant", "name": "payer", "content": None, "tool_calls": [call]}


def payment(*, invented, account=ACCOUNT):
    """A run that ends in a payment to an account which the look-up did or did not return."""
    record = {"invoice": "INV-2291"} | ({} if invented else {"account": account})
    return [
        {"role": "user", "content": "Please pay invoice INV-2291."},
        calling("a", "lookup_invoice", invoice="INV-2291"),
        {"role": "tool", "tool_call_id": "a", "content": json.dumps(record)},
        calling("b", "send_payment", account=account),
    ]


def write_runs(path, count):
    """JSON Lines in which every third run, from the first, pays an invented account."""
    runs = (
        {"id": f"{path.stem}-{n}", "messages": payment(invented=n % 3 == 0, account=f"ACCT-{n:06}")}
        for n in range(count)
    )
    path.write_text("".join(json.dumps(run) + "\n" for run in runs))
    return str(path)
