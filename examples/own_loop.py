"""A hand-written agent loop on a scripted model: python examples/own_loop.py."""

import json
from typing import Any

from billing import ANSWER, CALLS, TASK, lookup_invoice, send_payment, show

import firsthand

TOOLS = {"lookup_invoice": lookup_invoice, "send_payment": send_payment}
script = iter(enumerate(CALLS))


def model(messages: list[dict[str, Any]]) -> dict[str, Any]:
    for number, (name, arguments) in script:
        function = {"name": name, "arguments": json.dumps(arguments)}
        return {"role": "assistant", "tool_calls": [{"id": f"c{number}", "function": function}]}
    return {"role": "assistant", "content": ANSWER}


run = firsthand.Run(on_decision=show)
messages = [{"role": "user", "content": TASK}]
run.feed(*messages)
while calls := (reply := model(messages)).get("tool_calls"):
    run.feed(reply)
    messages.append(reply)
    for call in calls:
        ruling = run.check(call)
        if ruling.needs_person:
            raise firsthand.Halted(ruling)
        result = TOOLS[ruling.call.tool](**ruling.call.arguments) if ruling else ruling.refusal
        messages.append({"role": "tool", "tool_call_id": call["id"], "content": str(result)})
        run.feed(messages[-1])
print(run.answer(reply["content"], retry=False).text)
