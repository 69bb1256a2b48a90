import asyncio

from agents import Agent, Runner, RunState, function_tool
from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call


class Scripted(ScriptedModel):
    def __init__(self, script):
        def respond(call):
            shown = (item.get("content") or item.get("output") or "" for item in call.input)
            turn = script.next("\n".join(map(str, shown)))
            if isinstance(turn, str):
                return [assistant_message(turn)]
            return [function_call(c.tool, c.arguments, call_id=c.id) for c in turn]

        super().__init__([ModelStep(responder=respond)] * len(script))


def build(script, tools, *, name="payer", helper=None, instructions="Be brief.", person=False):
    tools = [function_tool(tool) for tool in tools]
    if helper:

        @function_tool
        async def ask_researcher(request: str) -> str:
            """Ask the researcher."""
            return (await Runner.run(helper, request)).final_output

        tools.append(ask_researcher)
    return Agent(name=name, instructions=instructions, model=Scripted(script), tools=tools)


class Chat:
    def __init__(self, agent):
        self.agent = agent
        self._result = None

    def say(self, text, how="sync"):
        history = self._result.to_input_list() if self._result else []
        return self._run([*history, {"role": "user", "content": text}], how)

    @property
    def paused(self):
        return bool(self._result.interruptions)

    def resume(self, approve):
        saved = self._result.to_state().to_string()
        state = asyncio.run(RunState.from_string(self.agent, saved))
        for item in state.get_interruptions():
            (state.approve if approve else state.reject)(item)
        return self._run(state, "async")

    def trace(self):
        return self._result.to_input_list()

    def _run(self, given, how):
        async def stream():
            result = Runner.run_streamed(self.agent, given, max_turns=1000)
            async for _ in result.stream_events():
                pass
            return result

        if how == "sync":
            self._result = Runner.run_sync(self.agent, given, max_turns=1000)
        elif how == "async":
            self._result = asyncio.run(Runner.run(self.agent, given, max_turns=1000))
        else:
            self._result = asyncio.run(stream())
        return self._result.final_output
