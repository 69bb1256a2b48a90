"""A long conversation is judged by a process that outlives its hooks, with the same verdicts."""

import os
import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from firsthand.adapters import claude_code
from firsthand.adapters.claude_code import conversation, link
from firsthand.adapters.claude_code.cases import Case
from firsthand.adapters.claude_code.record import path_of
from firsthand.cli import main
from firsthand.events import Retraction, Statement
from firsthand.ledger import Ledger
from tests.adapters.claude_code.player import Claude, verdict
from tests.adapters.claude_code.test_conversation import DELETE, VOLUME, look_up, withdraw
from tests.adapters.claude_code.test_parity import Shadowed, steps

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it needs Unix sockets")

PATIENCE = 60


@pytest.fixture(autouse=True)
def started(monkeypatch):
    """The background processes that the test's hooks start. Every record counts as long."""
    processes, popen = [], subprocess.Popen

    def start(*arguments, **options):
        processes.append(popen(*arguments, **options))
        return processes[-1]

    monkeypatch.setattr(conversation, "LONG_RECORD", 1)
    monkeypatch.setattr(subprocess, "Popen", start)
    yield processes
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def replays(monkeypatch):
    """The cases that a hook had to judge by itself."""
    cases, replay = [], conversation._from_replay
    monkeypatch.setattr(
        conversation, "_from_replay", lambda case, *rest: cases.append(case) or replay(case, *rest)
    )
    return cases


def begun(claude=None):
    claude = claude or Claude()
    claude.background = True
    claude.user("Delete the unattached volume.")
    return claude


@pytest.mark.parametrize("seed", range(4))
def test_one_process_gives_every_reply_of_a_run_that_saw_it_all(seed, started, replays):
    rng, claude = random.Random(100 + seed), begun(Shadowed())
    for _ in range(80):
        rng.choice(steps(rng))(claude)
    assert claude.replies
    assert (len(started), replays) == (1, [])


def test_the_third_refusal_goes_to_the_user():
    claude = begun()
    look_up(claude)
    withdraw(claude)
    assert [claude.bash(DELETE) for _ in range(3)] == ["deny", "deny", "ask"]


def test_each_sub_agents_answer_goes_back_once():
    claude = begun()
    claude.bash("pytest", error="2 failed")
    assert [claude.delegate("Test it.", list, "All the tests pass.") for _ in "ab"] == ["block"] * 2


def test_a_process_that_was_killed_is_replaced_and_nothing_is_lost(started):
    claude = begun()
    look_up(claude)
    withdraw(claude)
    assert claude.bash(DELETE) == "deny"
    started[0].kill()
    started[0].wait()
    assert [claude.bash(DELETE) for _ in range(2)] == ["deny", "ask"]
    assert len(started) == 2


def test_the_hook_judges_by_itself_if_no_process_can_start(monkeypatch, replays):
    monkeypatch.setattr(link.sys, "executable", "false")
    assert (begun().bash(DELETE), len(replays)) == ("ask", 1)


def test_forget_reaches_what_the_process_holds(started, capsys):
    claude = begun()
    look_up(claude)
    assert claude.bash(DELETE) == "silent"
    assert main(["forget", "--run", claude.session]) == 0
    assert claude.bash(DELETE) == "ask"
    assert started[0].wait(PATIENCE) == 0


@pytest.mark.parametrize("end", ["SessionEnd", "deletion"])
def test_it_ends_with_its_conversation(end, started, home):
    claude = begun()
    claude.bash(DELETE)
    if end == "SessionEnd":
        claude.send(end)
    else:
        path_of(claude.session, home / "claude-code").unlink()
    assert started[0].wait(PATIENCE) == 0
    assert not list(home.rglob("*.socket"))


def test_an_edit_of_the_policy_holds_from_the_next_call(tmp_path, replays):
    (policy := tmp_path / "policy.toml").write_text('partial_view = "allow"')
    claude = begun(Claude(policy=str(policy)))
    assert claude.bash(DELETE) == "silent"
    policy.write_text('partial_view = "refuse"')
    assert (claude.bash(DELETE.replace("04c1", "77c1")), replays) == ("deny", [])


def test_a_retraction_in_the_ledger_reaches_it(tmp_path, replays):
    claude = begun(Claude(ledger=str(tmp_path / "ledger.db")))
    look_up(claude)
    assert claude.bash(DELETE) == "silent"
    with Ledger(claude.ledger) as ledger:
        ledger.retract(Retraction(value=VOLUME, reason="It is in use."))
    assert (claude.bash(DELETE), replays) == ("deny", [])


@pytest.mark.parametrize("change", ["ledger", "key"])
def test_it_ends_when_the_ledger_or_its_key_is_replaced(change, tmp_path, started, capsys):
    (folder := tmp_path / "receipts").mkdir()
    claude = begun(Claude(ledger=str(folder / "ledger.db")))
    assert claude.bash(DELETE) == "ask"
    if change == "key":
        assert main(["key", "--rotate"]) == 0
    else:
        folder.rename(tmp_path / "archive")
    assert started[0].wait(PATIENCE) == 0


def test_parallel_hooks_start_one_process(home, started, monkeypatch):
    claude = Claude()
    claude.user("Delete the unattached volume.")
    path = path_of(claude.session, home / "claude-code")
    setup = link.Setup(record=str(path), session=claude.session, policy=None, ledger=None)
    start = link._start
    monkeypatch.setattr(link, "_start", lambda address: time.sleep(0.1) or start(address))
    with ThreadPoolExecutor() as pool:
        list(pool.map(link.send, [link.Request(setup, 1, None)] * 4))
    assert len(started) == 1


def test_an_answer_is_judged_as_of_its_row_though_a_parallel_hook_came_first(home):
    claude, said = begun(), "All the tests pass."
    claude.bash("pytest", error="2 failed")
    claude.background = False
    claude.stop(said)
    path = path_of(claude.session, home / "claude-code")
    record = claude_code.record.Record(path)
    row = record.last_row()
    record.close()
    claude.background = True
    claude.bash("pytest", "9 passed")
    setup = link.Setup(record=str(path), session=claude.session, policy=None, ledger=None)
    late = Case(Statement(agent="claude", text=said), row, retry=True)
    assert verdict(link.send(link.Request(setup, row, late)).reply) == "block"


def test_a_home_may_have_a_longer_path_than_a_socket_can(tmp_path, monkeypatch, replays):
    monkeypatch.setenv("FIRSTHAND_HOME", str(tmp_path / ("long" * 40)))
    assert (begun().bash(DELETE), replays) == ("ask", [])


def test_no_socket_is_used_in_a_folder_that_others_can_open(home, started):
    (home / "claude-code").mkdir(parents=True)
    (home / "claude-code").chmod(0o755)
    assert (begun().bash(DELETE), started) == ("ask", [])
