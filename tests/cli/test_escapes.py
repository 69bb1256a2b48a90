"""Whatever a trace, a table or a file's name holds, no command lets it act on the terminal."""

import csv
import json
import shlex
from pathlib import Path

import pytest

from firsthand.cli import main
from tests.auditing.runs import ACCOUNT, calling

ACTIVE = "\x1b\x07\x08\x9b\u202e"
ODD = "odd\x1b[2J\x1b]0;title\x07\x08\x9b31m\u202e[/red]"
LEDGER = "--ledger ledger.db"


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    messages = [
        {"role": "user", "content": f"Please pay invoice INV-2291. {ODD}"},
        {"role": "assistant", "name": ODD, "content": f"The account is {ACCOUNT} {ODD}."},
        calling("a", f"send_payment_{ODD}", account=ACCOUNT, **{ODD: ODD}) | {"name": f"{ODD}2"},
    ]
    Path("traces").mkdir()
    name = ODD.replace("/", "")
    runs = (json.dumps({"id": f"{ODD}{n}", "messages": messages}) for n in range(2))
    Path("traces", f"{name}.jsonl").write_text("\n".join(runs))
    Path("traces", f"{name}.json").write_text("{}")
    Path("questions.txt").write_text(f"Who is the CEO of {ODD} today?\n", encoding="utf-8")
    with Path("answers.csv").open("w", encoding="utf-8", newline="") as table:
        rows = [(f"{ODD}{item}", f"{ODD}{source}", ODD) for item in "abc" for source in "xyz"]
        csv.writer(table).writerows([("item", "source", "value"), *rows])


@pytest.mark.parametrize(
    "command",
    [
        *(f"audit traces --format {form}" for form in ("text", "json", "sarif", "html")),
        f"audit '{ODD}'",
        "policy traces",
        "weigh answers.csv",
        *(f"boundary --file questions.txt --model '{ODD}' --format {f}" for f in ("text", "json")),
        *(f"receipts {LEDGER} --format {form}" for form in ("text", "prov")),
        *(f"explain 1 {LEDGER} --format {form}" for form in ("text", "json")),
        *(f"retract {ACCOUNT} --reason '{ODD}' {LEDGER} --format {f}" for f in ("text", "json")),
    ],
    ids=lambda command: command.replace(ODD, "odd"),
)
def test_escapes_stay_text(command, capsys):
    if LEDGER in command:
        main(["audit", "traces", *LEDGER.split()])
        capsys.readouterr()
    main(shlex.split(command))
    shown = "".join(capsys.readouterr())
    assert "odd" in shown
    assert set(shown) & set(ACTIVE) == set()
