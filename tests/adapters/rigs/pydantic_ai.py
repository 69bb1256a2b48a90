import asyncio
import json

from pydantic_ai import Agent, DeferredToolRequests, DeferredToolResults, UsageLimits
from pydantic_ai.messages import ModelMessagesTypeAdapter, ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import DeltaToolCall, FunctionModel


def scripted(script):
    def turn_for(messages):
        shown = (getattr(part, "content", "") for message in messages for part in message.parts)
        return script.next("\n".join(map(str, shown)))

    async def respond(messages, _):
        if isinstance(turn := turn_for(messages), str):
            return ModelResponse([TextPart(turn)])
        return ModelResponse([ToolCallPart(c.tool, c.arguments, c.id) for c in turn])

    async def stream(messages, _):
        if isinstance(turn := turn_for(messages), str):
            yield turn
        else:
            yield {
                place: DeltaToolCall(c.tool, json.dumps(c.arguments), tool_call_id=c.id)
                for place, c in enumerate(turn)
            }

    return FunctionModel(respond, stream_function=stream)


def build(script, tools, *, name="payer", helper=None, instructions="Be brief.", person=False):
    async def ask_researcher(request: str) -> str:
        """Ask the researcher."""
        return (await helper.run(request)).output

    return Agent(
        scripted(script),
        name=name,
        instructions=instructions,
        tools=[*tools, ask_researcher] if helper else tools,
        output_type=[str, DeferredToolRequests] if person else str,
    )


class Chat:
    def __init__(self, agent):
        self.agent = agent
        self._history = []
        self._output = None

    def say(self, text, how="sync"):
        return self._run(how, user_prompt=text)

    @property
    def paused(self):
        return isinstance(self._output, DeferredToolRequests)

    def resume(self, approve):
        self._history = ModelMessagesTypeAdapter.validate_python(self.trace())
        approvals = {call.tool_call_id: approve for call in self._output.approvals}
        return self._run("sync", deferred_tool_results=DeferredToolResults(approvals=approvals))

    def trace(self):
        return ModelMessagesTypeAdapter.dump_python(self._history, mode="json")

    def _run(self, how, **given):
        given |= {"message_history": self._history, "usage_limits": UsageLimits(request_limit=None)}

        async def stream():
            async with self.agent.run_stream(**given) as result:
                return await result.get_output(), result.all_messages()

        if how == "stream":
            self._output, self._history = asyncio.run(stream())
        else:
            agent = self.agent
            result = agent.run_sync(**given) if how == "sync" else asyncio.run(agent.run(**given))
            self._output, self._history = result.output, result.all_messages()
        return self._output
