import io
import json
import os
from pathlib import Path

import pytest
from msgspec.structs import replace

from firsthand.reports import sarif
from tests.reports.browser import need
from tests.reports.samples import clean, halted, remark, untold


def log_of(*reports):
    sarif.write(reports, out := io.StringIO())
    return json.loads(out.getvalue())


def results_of(*reports):
    return log_of(*reports)["runs"][0]["results"]


@pytest.fixture
def trace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "my runs.jsonl").touch()
    return str(path)


def test_logs_validate_against_the_schema(trace):
    schema = os.environ.get("FIRSTHAND_TEST_SARIF_SCHEMA") or need("the SARIF 2.1.0 schema")
    validate = pytest.importorskip("jsonschema").validate
    for log in (log_of(clean()), log_of(halted(path=trace), remark(path="-"), untold())):
        validate(log, json.loads(Path(schema).read_text(encoding="utf-8")))


def test_levels_follow_what_is_at_stake():
    found = [(r["ruleId"], r["level"]) for r in results_of(halted(), remark(), untold(), clean())]
    assert found == [("unsourced", "error"), ("unsourced", "warning"), ("cannot_tell", "warning")]


def test_a_result_points_at_its_runs_line_and_carries_the_chain(trace):
    (result,) = results_of(replace(halted(path=trace), line=7))
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20runs.jsonl"},
        "region": {"startLine": 7},
    }
    steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
    agents = [step["location"]["message"]["text"].split()[0] for step in steps]
    assert agents == ["researcher", "analyst", "sceptic", "payer"]


def test_a_traces_text_is_neither_a_link_nor_a_placeholder():
    (result,) = results_of(halted(value="[a](b){0}"))
    assert r"\[a\](b){{0}}" in result["message"]["text"]
