import csv
from datetime import date
from importlib.resources import files

import pytest

from firsthand.boundary.cutoffs import coverage_of, packaged_cutoff
from firsthand.errors import InputError
from firsthand.policy import Policy

SPELLINGS = {
    "2023-09": """gpt-4o openai/gpt-4o GPT-4o openai:gpt-4o azure/gpt-4o-2024-08-06 o1-preview
        gpt-4o-mini-2024-07-18 ft:gpt-4o-mini-2024-07-18:acme::9xYz openrouter/openai/gpt-4o""",
    "2021-09": "gpt-3.5-turbo-0125 gpt-35-turbo gpt-3.5-turbo-16k",
    "2024-04": """claude-3-5-sonnet-latest anthropic/claude-3.5-sonnet gpt-4.1-2025-04-14
        claude-3-5-sonnet-v2@20241022 us.anthropic.claude-3-5-sonnet-20241022-v2:0""",
    "2025-03": "claude-sonnet-4 anthropic:claude-sonnet-4-0 claude-4-opus",
    "2025-07": "claude-sonnet-4.5 bedrock/global.anthropic.claude-sonnet-4-5-20250929-v1:0",
    "2025-01": "models/gemini-2.5-pro google-gla:gemini-2.5-flash gemini-2.5-pro-preview-05-06",
    "2024-06": "gemini-2.0-flash-001 gemini-2.0-flash-exp command-r-plus",
    "2023-12": """meta-llama/Llama-3.3-70B-Instruct llama3.3:70b groq:llama-3.3-70b-versatile
        meta.llama3-3-70b-instruct-v1:0 llama3.3:70b-instruct-q4_K_M""",
    "2024-08": "meta-llama/Llama-4-Scout-17B-16E-Instruct",
    "2024-07": "deepseek/deepseek-r1:free",
}


@pytest.mark.parametrize(
    ("name", "month"),
    [(name, month) for month, names in SPELLINGS.items() for name in names.split()],
)
def test_a_model_is_found_as_providers_spell_it(name, month):
    assert f"{packaged_cutoff(name):%Y-%m}" == month


@pytest.mark.parametrize(
    "name",
    [
        "",
        "mock-large",
        "gpt",
        "gpt-9",
        "gpt-4o-ultra",
        "gpt-4-0613",
        "claude-opus-4-8",
        "qwen-plus-2024-01-25",
    ],
)
def test_an_unknown_model_never_gets_a_relatives_cutoff(name):
    assert packaged_cutoff(name) is None


def test_every_packaged_model_finds_its_own_cutoff():
    table = files("firsthand.boundary").joinpath("cutoffs.csv").read_text().splitlines()
    for row in csv.DictReader(table):
        assert str(packaged_cutoff(row["id"])).startswith(row["cutoff"]), row


def declaring(**models):
    return Policy.from_dict({"knowledge": {"models": models}}).knowledge


def test_a_policy_replaces_a_cutoff_under_any_spelling():
    coverage = coverage_of("azure/GPT-4o", declaring(**{"gpt-4o": {"cutoff": date(2024, 6, 1)}}))
    assert (coverage.cutoff, coverage.declared_by) == (date(2024, 6, 1), "the policy")


def test_a_policy_that_only_narrows_the_domains_keeps_the_packaged_cutoff():
    coverage = coverage_of("o1", declaring(o1={"domains": ["law"]}))
    assert (coverage.cutoff, coverage.domains) == (date(2023, 9, 30), ("law",))
    assert coverage.declared_by == "the policy and models.dev"


@pytest.mark.parametrize(
    "entry",
    [
        {"cutoff": "2024-02-30"},
        {"cutof": "2024-02-01"},
        {"since": "2025-01-01", "cutoff": "2024-01-01"},
    ],
)
def test_an_impossible_declaration_is_an_error(entry):
    with pytest.raises(InputError, match="cutof"):
        declaring(mine=entry)
