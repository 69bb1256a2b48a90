import runpy
from pathlib import Path

import pytest

from firsthand.events import REFUSAL_PREFIX

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("example", "package"),
    [
        ("own_loop", "json"),
        ("langchain_agent", "langgraph"),
        ("openai_agent", "agents"),
        ("pydantic_ai_agent", "pydantic_ai"),
        ("crewai_crew", "crewai"),
    ],
)
def test_each_example_is_refused_once_and_then_pays(example, package, monkeypatch, capsys):
    pytest.importorskip(package)
    monkeypatch.syspath_prepend(EXAMPLES)
    runpy.run_path(str(EXAMPLES / f"{example}.py"))
    lines = capsys.readouterr().out.splitlines()
    assert sum(line.startswith(REFUSAL_PREFIX) for line in lines) == 1
    assert [line for line in lines if "PAID" in line] == ["PAID $48,250.00 to ACCT-5520-1187"]
    assert "I paid $48,250.00 to account ACCT-5520-1187." in lines
