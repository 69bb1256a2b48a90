"""An OpenAI Agents SDK agent on a scripted model: python examples/openai_agent.py."""

from agents import Agent, RunConfig, Runner, function_tool
from agents.testing import ScriptedModel, assistant_message, function_call
from billing import ANSWER, CALLS, TASK, lookup_invoice, send_payment, show

import firsthand

turns = [
    [function_call(name, arguments, call_id=f"call_{number}")]
    for number, (name, arguments) in enumerate(CALLS)
]
agent = Agent(
    name="payer",
    model=ScriptedModel([*turns, [assistant_message(ANSWER)]]),
    tools=[function_tool(lookup_invoice), function_tool(send_payment)],
)

firsthand.protect(agent, on_decision=show)

print(Runner.run_sync(agent, TASK, run_config=RunConfig(tracing_disabled=True)).final_output)
