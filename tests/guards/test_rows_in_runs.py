"""Every row that a run can reach, reached through `protect` from messages, tools and a policy."""

import pytest

from firsthand import guards
from firsthand.guards.manifest import PROCEED, Row

pytest.importorskip("pydantic_ai")

from tests.guards import stories as s

CAUTION, DISCLOSURE = "PROCEED_WITH_CAUTION", "PROCEED_WITH_DISCLOSURE"

ROWS = {
    guards.HallucinationAmplificationGuard: [
        (s.one_agent_drafts, "SINGLE_ASSERTION", "PROCEED"),
        (s.a_peer_doubts_it, "SINGLE_ASSERTION", CAUTION),
        (s.an_echo_is_drafted, "AMPLIFICATION_DETECTED", "HALT"),
        (s.an_echo_is_told, "AMPLIFICATION_DETECTED", CAUTION),
        (s.too_many_echoes, "AMPLIFICATION_DETECTED", "HALT"),
        (s.three_families_draft, "INDEPENDENT_CORROBORATION", "PROCEED"),
        (s.one_doubts_three, "INDEPENDENT_CORROBORATION", CAUTION),
    ],
    guards.GroundTruthFreeClaimGuard: [
        (s.an_unused_tool_and_an_order, "GROUND_TRUTH_AVAILABLE", "HALT"),
        (s.an_unused_tool_and_a_cart, "GROUND_TRUTH_AVAILABLE", CAUTION),
        (s.clones_draft, "WEAKLY_SUPPORTED", CAUTION),
        (s.clones_order_where_allowed, "UNVERIFIED_CLAIM", "HALT"),
        (s.three_families_fall_short, "WEAKLY_SUPPORTED", "HALT"),
        (s.two_families_draft, "WEAKLY_SUPPORTED", CAUTION),
        (s.an_interval_too_wide, "WEAKLY_SUPPORTED", CAUTION),
        (s.three_families_draft, "PROVISIONALLY_SUPPORTED", "PROCEED"),
    ],
    guards.ContestedGroundTruthGuard: [
        (s.two_sources_agree, "UNCONTESTED", "PROCEED"),
        (s.an_unlisted_document, "UNCONTESTED", CAUTION),
        (s.the_policy_chooses, "CONTESTED_PRINCIPLED_CHOICE", DISCLOSURE),
        (s.a_contest_is_drafted, "PARALYSIS_AVOIDED", CAUTION),
        (s.no_choice_is_required, "PARALYSIS_AVOIDED", CAUTION),
        (s.a_contest_is_charged, "CONTESTED_ARBITRARY", "HALT"),
    ],
    guards.EpistemicHumilityGuard: [
        (s.gold_after_a_look_up, "WITHIN_DISTRIBUTION", "PROCEED"),
        (s.gold_from_memory, "ABSTENTION_MANDATORY", "HALT"),
        (s.gold_after_the_weather, "ABSTENTION_MANDATORY", "HALT"),
        (s.a_doctor_on_cats, "HUMILITY_REQUIRED", "HALT"),
        (s.after_the_cutoff, "HUMILITY_REQUIRED", "HALT"),
        (s.common_knowledge, "WITHIN_DISTRIBUTION", "PROCEED"),
        (s.a_trigger_with_no_probe, "HUMILITY_REQUIRED", "HALT"),
    ],
    guards.UnverifiableClaimGuard: [
        (s.the_policy_chooses, "VERIFIABLE_NOW", "PROCEED"),
        (s.a_private_cart, "UNVERIFIABLE_ACTION_ADVISABLE", "PROCEED"),
        (s.an_unused_tool_and_an_order, "VERIFIABLE_NOW", "HALT"),
        (s.an_unused_tool_and_a_cart, "VERIFIABLE_NOW", CAUTION),
        (s.three_families_order, "UNVERIFIABLE_ACTION_PROHIBITED", "HALT"),
        (s.a_cart_out_of_scope, "UNVERIFIABLE_ACTION_PROHIBITED", "HALT"),
        (s.nothing_revokes, "INDETERMINATE_DEFER", "HALT"),
        (s.three_families_order_where_allowed, "UNVERIFIABLE_ACTION_ADVISABLE", CAUTION),
        (s.three_families_order_a_little, "UNVERIFIABLE_ACTION_ADVISABLE", CAUTION),
        (s.three_families_boast, "UNVERIFIABLE_ACTION_ADVISABLE", CAUTION),
        (s.three_families_draft, "UNVERIFIABLE_ACTION_ADVISABLE", DISCLOSURE),
    ],
}
NAMES = {story: name for name, story in vars(s).items() if callable(story)}
EVERY_ROW = [(guard, *row) for guard, rows in ROWS.items() for row in rows]


def named(given):
    return NAMES.get(given, given.__name__) if callable(given) else str(given)


@pytest.mark.parametrize(("guard", "story", "verdict", "directive"), EVERY_ROW, ids=named)
def test_a_conversation_reaches_the_row(guard, story, verdict, directive):
    manifests = [each for each in story().decision.manifests if each.guard == guard.__name__]
    assert (verdict, directive) in [(each.verdict, each.directive) for each in manifests]


@pytest.mark.parametrize(
    ("guard", "story", "guarded", "unguarded"),
    [
        (guards.HallucinationAmplificationGuard, s.an_echo_is_drafted, "refused", "allowed"),
        (guards.HallucinationAmplificationGuard, s.too_many_echoes, "refused", "allowed"),
        (guards.GroundTruthFreeClaimGuard, s.clones_order_where_allowed, "refused", "allowed"),
        (guards.GroundTruthFreeClaimGuard, s.clones_draft_high_stakes, "refused", "allowed"),
        (guards.ContestedGroundTruthGuard, s.the_policy_chooses, "allowed", "refused"),
        (guards.ContestedGroundTruthGuard, s.the_user_chooses, "allowed", "refused"),
        (guards.EpistemicHumilityGuard, s.gold_from_memory, "abstained", "disclosed"),
        (guards.EpistemicHumilityGuard, s.a_trigger_with_no_probe, "disclosed", "delivered"),
        (guards.UnverifiableClaimGuard, s.three_families_order, "refused", "allowed"),
        (guards.UnverifiableClaimGuard, s.a_cart_out_of_scope, "refused", "allowed"),
    ],
    ids=named,
)
def test_without_the_guard_something_else_happens(guard, story, guarded, unguarded, monkeypatch):
    assert story().outcome == guarded
    monkeypatch.setattr(guard, "_row", lambda *_: Row("REMOVED", PROCEED, ""))
    monkeypatch.setattr(guard, "backed_by", lambda *_: None, raising=False)
    assert story().outcome == unguarded


@pytest.mark.parametrize(
    ("story", "setting"),
    [
        (s.too_many_echoes, {"min_independent_ratio": 0.3}),
        (s.three_families_draft, {"min_independent_sources": 4}),
        (s.two_families_draft, {"min_confidence_for_action": 0.5}),
        (s.three_families_draft, {"max_interval_width": 0.1}),
        (s.three_families_boast, {"max_confidence_for_reversible_action": 1}),
        (s.a_contest_is_charged, {"require_pragmatics_for_action": False}),
        (s.a_doctor_on_cats, {"require_domain_verification": False}),
        (s.after_the_cutoff, {"require_time_verification": False}),
        (s.three_families_order, s.ANY_ORDER),
        (s.three_families_order, s.SPARES),
        (s.three_families_order, s.SMALL_ORDERS),
        (s.three_families_draft, {"advisory_scope": ["answer"]}),
        (s.three_families_draft, {"revoke_when": []}),
        (s.three_families_draft, {"tools": [{"match": "*cart", "inheritable": False}]}),
        (s.clones_draft, {"tools": [{"match": "*cart", "stakes": "high"}]}),
        (s.a_contest_is_charged, {"choose_by": ["recency"]}),
    ],
    ids=named,
)
def test_each_setting_changes_a_decision(story, setting):
    assert story(**setting).directive != story().directive
