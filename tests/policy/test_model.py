import math

import pytest

from firsthand.errors import InputError
from firsthand.guards import ActionFacts
from firsthand.policy import Policy, ToolRule, VerifierBudget
from firsthand.terms import ActionKind


def test_the_first_rule_that_fits_applies_in_any_letter_case():
    policy = Policy(tools=[ToolRule(match="send_draft"), ToolRule(match="send_*", stakes="high")])
    assert policy.rule_for("Send_Draft").stakes == "normal"
    assert policy.rule_for("send_payment").stakes == "high"
    assert policy.rule_for("resend_payment") is None


def test_a_longer_trusted_pattern_makes_an_exception():
    policy = Policy(untrusted=["web_*", "wiki"], trusted=["web_intranet*", "*", "wiki"])
    trusted = [
        each for each in ("web_search", "web_intranet", "erp", "wiki") if policy.trusts(each)
    ]
    assert trusted == ["web_intranet", "erp"]


@pytest.mark.parametrize(
    ("kind", "rule", "tolerable"),
    [
        ("irreversible", {}, False),
        ("irreversible", {"stakes": "low"}, True),
        ("irreversible", {"tolerable": True}, True),
        ("reversible", {}, True),
        ("reversible", {"stakes": "high"}, False),
    ],
)
def test_the_policy_says_what_is_tolerable(kind, rule, tolerable):
    policy = Policy(tools=[ToolRule(match="act", **rule)])
    assert ActionFacts.under(policy, "act", ActionKind(kind)).tolerable is tolerable


def test_python_may_spell_things_as_toml_does():
    policy = Policy(tools=[ToolRule(match="a", kind="read")], min_independent_sources=2)
    loaded = Policy.from_dict({"tools": [{"match": "a", "kind": "read"}]})
    assert policy.tools[0].kind is ActionKind.READ
    assert (policy, policy.digest) == (loaded, loaded.digest)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ToolRule(match="a", kind="reversable"), "Did you mean 'reversible'"),
        (lambda: ToolRule(match="a", stakes="huge"), "low, normal, high"),
        (lambda: Policy(untrusted="web_*"), "must be a list"),
        (lambda: Policy(choose_by=["recent"]), "Did you mean 'recency'"),
        (lambda: Policy(advisory_scope=["drafts"]), "advisory_scope cannot be 'drafts'"),
        (lambda: Policy(verification_lifted_for=[""]), "no tool's action_class"),
        (lambda: Policy(min_independent_ratio=math.nan), "between 0 and 1"),
        (lambda: Policy(min_independent_sources=0), "at least 1"),
        (lambda: VerifierBudget(seconds=-1), "at least 0"),
    ],
)
def test_mistakes_in_python_are_caught_too(make, message):
    with pytest.raises(InputError, match=message):
        make()
