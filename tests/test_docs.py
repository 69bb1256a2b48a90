"""Every example in the manual runs, page by page and top to bottom."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from firsthand import Policy

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|console|toml)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ firsthand (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
CODE = re.compile(r"^```.*?^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#]+)(?:#[^)]*)?\)")


def run_commands(block):
    """Each command must work, and print the lines that the page shows beneath it."""
    for command, shown in COMMAND.findall(block):
        words = [sys.executable, "-m", "firsthand", *shlex.split(command, comments=True)]
        done = subprocess.run(words, capture_output=True, text=True, check=False)
        assert done.returncode in (0, 1, 3), f"{command}: {done.stderr}"
        assert "Traceback" not in done.stderr, done.stderr
        printed = " ".join(f"{done.stdout} {done.stderr}".split())
        lines = [" ".join(line.split()) for line in shown.splitlines() if line.strip() != "…"]
        assert [line for line in lines if line not in printed] == [], done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "manual"}
    for language, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "console":
            run_commands(block)
        elif language == "toml":
            Path("policy.toml").write_text(block, encoding="utf-8")
            Policy.load("policy.toml")
        else:
            exec(compile(block, page.name, "exec"), namespace)
    for name, test in namespace.items():
        if name.startswith("test_"):
            test()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    targets = LINK.findall(CODE.sub("", page.read_text(encoding="utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []
