"""A LangChain agent on a scripted model: python examples/langchain_agent.py."""

from typing import Self

from billing import ANSWER, CALLS, TASK, lookup_invoice, send_payment, show
from langchain.agents import create_agent
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage

import firsthand


class Scripted(GenericFakeChatModel):
    def bind_tools(self, tools: object, **settings: object) -> Self:
        return self


turns = [
    AIMessage("", tool_calls=[{"id": f"call_{number}", "name": name, "args": arguments}])
    for number, (name, arguments) in enumerate(CALLS)
]
agent = create_agent(Scripted(messages=iter([*turns, ANSWER])), [lookup_invoice, send_payment])

firsthand.protect(agent, on_decision=show)

print(agent.invoke({"messages": [("user", TASK)]})["messages"][-1].text)
