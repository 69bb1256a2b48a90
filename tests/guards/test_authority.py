from datetime import date

import pytest
from msgspec.structs import replace

from firsthand.decision import decide
from firsthand.guards import ActionFacts, ClaimFacts, Mandate, SourceAnswer
from firsthand.guards.authority import choose, verified_by
from firsthand.policy import Authority, Policy
from firsthand.terms import ActionKind, Directive, Standing

ERP = SourceAnswer(
    source="erp", answer="90", supports=True, given=True, dated=date(2026, 1, 1), track_record=0.9
)
CRM = SourceAnswer(
    source="crm", answer="95", supports=False, given=True, dated=date(2026, 6, 1), track_record=0.6
)
RANKS = (
    Authority(source="erp", jurisdiction=("*price*",), precedence=2),
    Authority(source="crm", precedence=1),
)
PAY = ActionFacts(name="pay")


def price(*sources):
    return ClaimFacts(
        value="90", standing=Standing.CONTESTED, attribute="unit_price", sources=sources
    )


@pytest.mark.parametrize(
    ("rules", "winner"),
    [
        (["jurisdiction", "precedence"], "erp"),
        (["precedence", "jurisdiction"], "crm"),
        (["recency"], "crm"),
        (["track_record"], "erp"),
    ],
)
def test_the_first_rule_that_settles_it_chooses_in_any_order_of_arrival(rules, winner):
    policy = Policy(authorities=RANKS, choose_by=rules)
    assert choose(price(ERP, CRM), policy) == choose(price(CRM, ERP), policy)
    assert choose(price(ERP, CRM), policy).source == winner


def test_with_no_policy_there_is_no_choice():
    assert choose(price(ERP, CRM), Policy()) is None


def test_a_tie_passes_to_the_next_rule():
    tied = price(ERP, replace(CRM, dated=ERP.dated))
    assert choose(tied, Policy(choose_by=["recency"])) is None
    assert choose(tied, Policy(choose_by=["recency", "track_record"])).source == "erp"


def test_an_undated_record_is_not_taken_for_an_old_one():
    assert choose(price(ERP, replace(CRM, dated=None)), Policy(choose_by=["recency"])) is None


@pytest.mark.parametrize(
    ("jurisdiction", "verified", "expected"),
    [("*price", True, "delegation"), ("*price", False, None), ("address", True, None)],
)
def test_a_mandate_counts_only_if_verified_and_on_its_subject(jurisdiction, verified, expected):
    mandate = Mandate(delegators=("cfo",), jurisdiction=(jurisdiction,), verified=verified)
    source = replace(ERP, given=False, mandate=mandate)
    assert verified_by(source, "unit_price", Policy()) == expected


def test_a_principled_choice_counts_as_checked_and_keeps_its_disclosure():
    decision = decide(PAY, [price(ERP, CRM)], Policy(authorities=RANKS))
    assert decision.directive == Directive.PROCEED_WITH_DISCLOSURE
    assert decision.disclosures == (
        '"90" is contested: crm says "95" and erp says "90". erp is followed because it has '
        "jurisdiction, unless another source with jurisdiction disagrees.",
    )


def test_the_remedy_gives_the_chosen_sources_answer():
    decision = decide(PAY, [price(ERP, CRM)], Policy(choose_by=["recency"]))
    assert decision.remedy.startswith('Use "95" from crm.')


def test_a_newer_record_overturns_a_choice_by_recency():
    policy, old = Policy(choose_by=["recency"]), replace(CRM, dated=date(2025, 1, 1))
    before = decide(PAY, [price(ERP, old)], policy)
    assert before.revoked_by(before) == []
    (revocation,) = before.revoked_by(decide(PAY, [price(ERP, CRM)], policy))
    assert (revocation.value, revocation.term) == ("90", "choice_overturned")


@pytest.mark.parametrize(
    ("before", "refuter", "terms", "expected"),
    [
        ("unsourced", "", ["source_contradicts"], ["source_contradicts"]),
        ("unsourced", "bank", ["verifier_refutes"], ["verifier_refutes"]),
        ("unsourced", "bank", ["source_contradicts"], []),
        ("sourced", "", ["source_contradicts"], []),
        ("contradicted", "", ["source_contradicts"], []),
    ],
)
def test_only_a_recorded_term_revokes(before, refuter, terms, expected):
    draft, policy = ActionFacts(name="draft", kind=ActionKind.REVERSIBLE), Policy(revoke_when=terms)
    then = decide(draft, [ClaimFacts(value="90", standing=Standing(before))], policy)
    refuted = ClaimFacts(value="90", standing=Standing.CONTRADICTED, refuted_by=refuter)
    assert [each.term for each in then.revoked_by(decide(draft, [refuted], policy))] == expected
