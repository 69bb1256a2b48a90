"""Puts a live run behind a framework's hooks. Adapters translate, and hold no judgement."""

from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING, TypeVar, Unpack

from firsthand.errors import InputError, MissingExtraError

if TYPE_CHECKING:
    from firsthand.live import Options
    from firsthand.policy import Policy

_Agent = TypeVar("_Agent")

_FRAMEWORKS = {
    "langgraph": ("langchain", "langchain"),
    "langchain_core": ("langchain", "langchain"),
    "agents": ("openai_agents", "openai-agents"),
    "pydantic_ai": ("pydantic_ai", "pydantic-ai"),
    "crewai": ("crewai", "crewai"),
}
"""For each framework's package: the module here that has `attach`, and the extra it needs."""


class UnguardedWarning(UserWarning):
    """Part of an agent is out of firsthand's reach. The message names it."""


def protect(
    agent: _Agent,
    policy: "Policy | str | PathLike[str] | None" = None,
    **options: "Unpack[Options]",
) -> _Agent:
    """Guard an agent, graph or crew in place, with all that it delegates to, and return it."""
    from firsthand.adapters.conversations import Protection
    from firsthand.live.options import settle

    packages = (kind.__module__.partition(".")[0] for kind in type(agent).__mro__)
    if (package := next((name for name in packages if name in _FRAMEWORKS), None)) is None:
        raise InputError(
            f"protect() does not know a {type(agent).__name__}. Give it a LangChain agent, a "
            "compiled LangGraph graph, an Agent of the OpenAI Agents SDK or of pydantic-ai, or a "
            "CrewAI Crew or Agent. For a function or a loop of your own, use firsthand.Run"
        )
    module, extra = _FRAMEWORKS[package]
    try:
        adapter = import_module(f"{__name__}.{module}")
    except ImportError as error:
        raise MissingExtraError(f"Protecting this {type(agent).__name__}", extra) from error
    adapter.attach(agent, Protection(settle(policy, options)))
    return agent
