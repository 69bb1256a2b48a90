"""What is particular to CrewAI. The rest is in the conformance suite."""

import gc
import sys

import pytest

pytest.importorskip("crewai")

from crewai import Crew, Process, Task

from firsthand import protect
from firsthand.adapters import crewai as adapter
from firsthand.errors import InputError
from firsthand.events import REFUSAL_PREFIX
from tests.adapters.billing import (
    ACCOUNT,
    ASK,
    DONE,
    INVENTED,
    LOOK_UP,
    TASK,
    Billing,
    pay,
    report,
)
from tests.adapters.rigs import Script
from tests.adapters.rigs.crewai import Chat, Scripted, build, member


@pytest.fixture
def billing():
    return Billing()


def task(description, agent=None):
    return Task(description=description, expected_output="A short reply.", agent=agent)


@pytest.mark.parametrize("native", [True, False])
@pytest.mark.parametrize(("turns", "account"), [([], INVENTED), ([[LOOK_UP]], ACCOUNT)])
def test_an_earlier_tasks_output_stays_its_agents(billing, native, turns, account):
    researcher = member(Script(*turns, report(account)), billing.tools, "researcher", native=native)
    payer = member(Script([pay(account)], DONE), billing.tools, "payer", native=native)
    tasks = [task("Find the details of invoice INV-2041.", researcher), task("Pay it.", payer)]
    assert protect(Crew(agents=[researcher, payer], tasks=tasks)).kickoff().raw == DONE
    assert billing.paid == [ACCOUNT] * len(turns)


def test_one_protected_agent_has_its_peers_heard(billing):
    researcher = member(Script(report(INVENTED)), [], "researcher")
    payer = protect(member(Script([pay(INVENTED)], DONE), billing.tools, "payer"))
    tasks = [task("Find the details of invoice INV-2041.", researcher), task("Pay it.", payer)]
    Crew(agents=[researcher, payer], tasks=tasks).kickoff()
    assert billing.paid == []


def test_a_manager_that_the_crew_makes_is_followed(billing):
    researcher = member(Script([pay(INVENTED)], DONE), billing.tools, "researcher")
    order = ASK._replace(arguments={"request": f"Pay $48,250 to account {INVENTED}."})
    manager = Scripted(model="scripted", script=Script([order], DONE))
    crew = Crew(
        agents=[researcher], tasks=[task(TASK)], process=Process.hierarchical, manager_llm=manager
    )
    protect(crew).kickoff()
    assert billing.paid == []
    assert REFUSAL_PREFIX in researcher.llm.script.shown[-1]


def test_an_agent_by_itself_is_guarded(billing):
    script = Script([pay(INVENTED)], [LOOK_UP], [pay(ACCOUNT)], DONE)
    assert protect(member(script, billing.tools, "payer")).kickoff(TASK).raw == DONE
    assert billing.paid == [ACCOUNT]


def test_a_crew_that_has_run_before_can_be_protected(billing):
    crew = build(Script(DONE, [pay(ACCOUNT)], DONE), billing.tools)
    crew.kickoff({"request": "Say hello."})
    protect(crew).kickoff({"request": f"Pay $48,250 to account {ACCOUNT}."})
    assert billing.paid == [ACCOUNT]


def test_a_copy_keeps_its_settings_after_the_original_is_gone(billing):
    script = Script([pay(INVENTED)], DONE)
    copy = protect(build(script, billing.tools), mode="observe").copy()
    protect(build(Script(), billing.tools))
    gc.collect()
    copy.kickoff({"request": TASK})
    assert billing.paid == [INVENTED]


@pytest.mark.parametrize(("typed", "paid"), [("yes", [INVENTED]), ("", [])])
def test_at_a_terminal_the_third_refusal_is_put_to_its_user(billing, monkeypatch, typed, paid):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda: typed)
    Chat(protect(build(Script(*[[pay(INVENTED)]] * 3, DONE), billing.tools))).say(TASK)
    assert billing.paid == paid


def test_a_hook_that_fails_blocks_though_crewai_would_ignore_it(billing, monkeypatch):
    monkeypatch.setattr(adapter, "_rule", lambda *_: 1 / 0)
    script = Script([pay(INVENTED)], DONE)
    Chat(protect(build(script, billing.tools))).say(TASK)
    assert billing.paid == []
    assert "ZeroDivisionError" in script.shown[-1]


def test_a_task_is_not_something_to_protect():
    with pytest.raises(InputError, match="a Crew or an Agent"):
        protect(task(TASK))
