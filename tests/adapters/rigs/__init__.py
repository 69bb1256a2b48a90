"""The same scripted agent, built in each framework, for the conformance suite and the benchmark.

A rig module has `build(script, tools, name=, helper=)`, where `helper` is an agent that the built
one can call as `ask_researcher`, and a class `Chat`, which holds one conversation with an agent.
"""

from importlib import import_module
from importlib.util import find_spec
from itertools import count
from threading import Lock
from typing import NamedTuple

PACKAGES = {
    "langchain": "langgraph",
    "openai_agents": "agents",
    "pydantic_ai": "pydantic_ai",
    "crewai": "crewai",
}


def installed():
    return [name for name, package in PACKAGES.items() if find_spec(package)]


def load(name):
    return import_module(f"{__name__}.{name}")


class Call(NamedTuple):
    tool: str
    arguments: dict
    id: str = ""


class Script:
    """A model's turns: text, or a list of calls. A keyword is the cue for its turns."""

    _ids = count(1)

    def __init__(self, *turns, **cued):
        self._turns = {"": list(turns)} | {cue: list(each) for cue, each in cued.items()}
        self._lock = Lock()
        self.shown = []

    def __len__(self):
        return sum(map(len, self._turns.values()))

    def next(self, shown):
        with self._lock:
            self.shown.append(shown)
            cue = max(filter(None, self._turns), key=shown.rfind, default="")
            turn = self._turns[cue].pop(0)
        if isinstance(turn, str):
            return turn
        return [call._replace(id=call.id or f"call_{next(self._ids)}") for call in turn]
