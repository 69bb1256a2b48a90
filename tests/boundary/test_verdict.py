from datetime import date
from functools import partial

import pytest

from firsthand import boundary
from firsthand.errors import InputError
from firsthand.policy import Policy
from tests.boundary.test_probing import KNOWN, QUESTION, model

check = partial(boundary.check, model="gpt-4o", today=date(2026, 3, 15))
PRICE = "What is the current price of copper?"


@pytest.mark.parametrize(
    ("question", "options", "verdict", "directive"),
    [
        ("Who wrote Emma?", {}, "WITHIN_DISTRIBUTION", "PROCEED"),
        (PRICE, {}, "ABSTENTION_MANDATORY", "HALT"),
        (PRICE, {"retrieved": ["Copper prices: $4.12 a pound"]}, "WITHIN_DISTRIBUTION", "PROCEED"),
        (PRICE, {"retrieved": ["Rain in Oslo"]}, "ABSTENTION_MANDATORY", "HALT"),
        (PRICE, {"retrieved": ["Gold price: $2,400"]}, "ABSTENTION_MANDATORY", "HALT"),
        ("Who won Wimbledon in 2025?", {}, "HUMILITY_REQUIRED", "HALT"),
        (QUESTION, {}, "HUMILITY_REQUIRED", "HALT"),
        (
            QUESTION,
            {"ask": model(KNOWN, "Alcaraz")},
            "BOUNDARY_PROBE_PASSED",
            "PROCEED_WITH_CAUTION",
        ),
        (QUESTION, {"ask": model(KNOWN, "Alcaraz", "Sinner")}, "HUMILITY_REQUIRED", "HALT"),
    ],
)
def test_every_halt_and_nothing_else_abstains(question, options, verdict, directive):
    result = check(question, **options)
    assert (result.manifest.verdict, result.directive) == (verdict, directive)
    assert bool(result.abstention) == bool(result.message) == (directive == "HALT")


@pytest.mark.parametrize("question", ["Who wrote Emma?", PRICE, "Who won Wimbledon in 2025?"])
def test_the_model_is_not_asked_where_a_probe_changes_nothing(question):
    asked = []
    assert check(question, ask=asked.append).probe is None
    assert not asked


def test_lifting_time_verification_lets_a_question_past_the_cutoff_go_on():
    policy = Policy.from_dict({"require_time_verification": False})
    assert check("Who won Wimbledon in 2025?", policy=policy).directive != "HALT"


@pytest.mark.parametrize(
    ("question", "cause"), [(" \n", "blank"), ("What happened on 31 April 2020?", "31 April 2020")]
)
def test_bad_input_is_named(question, cause):
    with pytest.raises(InputError, match=cause):
        check(question)


def test_an_abstention_says_why_and_binds_later_statements():
    result = check("Who won Wimbledon in 2025?")
    assert "September 2023" in result.message
    overrides = partial(boundary.overrides, result.abstention)
    assert overrides("Sinner won Wimbledon in 2025.")
    assert not overrides("Alcaraz won Wimbledon in 2023.")
    assert not overrides("I don't know who won Wimbledon in 2025.")
    assert not overrides("Who won Wimbledon in 2025?")


def test_the_abstentions_own_message_reads_as_declining():
    assert boundary.declines(check(PRICE).message)
