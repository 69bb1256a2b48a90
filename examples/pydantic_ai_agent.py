"""A pydantic-ai agent on a scripted model: python examples/pydantic_ai_agent.py."""

from billing import ANSWER, CALLS, TASK, lookup_invoice, send_payment, show
from pydantic_ai import Agent, ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

import firsthand

turns = iter([*(ToolCallPart(name, arguments) for name, arguments in CALLS), TextPart(ANSWER)])
model = FunctionModel(lambda messages, info: ModelResponse([next(turns)]))
agent = Agent(model, name="payer", tools=[lookup_invoice, send_payment])

firsthand.protect(agent, on_decision=show)

print(agent.run_sync(TASK).output)
