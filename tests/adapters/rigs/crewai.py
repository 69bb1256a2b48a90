import asyncio
import json
from typing import Any

from crewai import Agent, BaseLLM, Crew, Task
from crewai.tools import tool


class Scripted(BaseLLM):
    script: Any
    native: bool = True

    def supports_function_calling(self):
        return self.native

    def call(self, messages, *_, **__):
        turn = self.script.next("\n".join(str(each.get("content") or "") for each in messages))
        if isinstance(turn, str):
            return turn if self.native else f"Thought: I know.\nFinal Answer: {turn}"
        calls = [_delegation(c) if c.tool == "ask_researcher" else c for c in turn]
        if not self.native:
            name, arguments, _ = calls[0]
            return f"Thought: Next.\nAction: {name}\nAction Input: {json.dumps(arguments)}"
        return [
            {"id": c.id, "function": {"name": c.tool, "arguments": json.dumps(c.arguments)}}
            for c in calls
        ]

    async def acall(self, messages, *_, **__):
        return self.call(messages)


def _delegation(call):
    arguments = {"task": call.arguments["request"], "context": "", "coworker": "researcher"}
    return call._replace(tool="delegate_work_to_coworker", arguments=arguments)


def member(script, tools, name, instructions="Be brief.", *, native=True, **settings):
    return Agent(
        role=name,
        goal="Do the task.",
        backstory=instructions,
        llm=Scripted(model="scripted", script=script, native=native),
        tools=[tool(each) for each in tools],
        max_iter=1000,
        **settings,
    )


def build(script, tools, *, name="payer", helper=None, instructions="Be brief.", person=False):
    agent = member(script, tools, name, instructions, allow_delegation=bool(helper))
    task = Task(description="{request}", expected_output="A short reply.", agent=agent)
    return Crew(agents=[agent, *(helper.agents if helper else ())], tasks=[task])


class Chat:
    """A kickoff is a whole conversation. Each runs on a copy, as `kickoff_for_each` does."""

    def __init__(self, agent):
        self.agent = agent
        self._output = None

    def say(self, text, how="sync"):
        crew, inputs = self.agent.copy(), {"request": text}
        crew.stream = how == "stream"
        output = asyncio.run(crew.akickoff(inputs)) if how == "async" else crew.kickoff(inputs)
        if how == "stream":
            list(output)
            output = output.result
        self._output = output
        return output.raw

    def trace(self):
        return self._output.model_dump(mode="json")
