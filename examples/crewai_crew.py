"""A CrewAI crew on a scripted model.

CREWAI_DISABLE_TELEMETRY=true CREWAI_TRACING_ENABLED=false python examples/crewai_crew.py
"""

import json

from billing import ANSWER, CALLS, TASK, lookup_invoice, send_payment, show
from crewai import Agent, BaseLLM, Crew, Task
from crewai.tools import tool

import firsthand

steps = [f"Action: {name}\nAction Input: {json.dumps(arguments)}" for name, arguments in CALLS]
turns = iter([*steps, f"Final Answer: {ANSWER}"])


class Scripted(BaseLLM):
    def call(self, *messages: object, **settings: object) -> str:
        return next(turns)


payer = Agent(
    role="payer",
    goal="Pay invoices.",
    backstory="You work in accounts payable.",
    llm=Scripted(model="scripted"),
    tools=[tool(lookup_invoice), tool(send_payment)],
)
crew = Crew(agents=[payer], tasks=[Task(description=TASK, expected_output="A note.", agent=payer)])

firsthand.protect(crew, on_decision=show)

print(crew.kickoff().raw)
