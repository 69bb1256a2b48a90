"""The facts that a run gives the guards, through `protect`."""

import pytest

from firsthand import Ledger, Verifier
from firsthand.guards import Basis, Unverifiability

pytest.importorskip("pydantic_ai")

from tests.guards import stories as s
from tests.guards.team import CLONES, FAMILIES, Team, call

CAUTION, DISCLOSURE = "PROCEED_WITH_CAUTION", "PROCEED_WITH_DISCLOSURE"


def receipts(team):
    return team.run.settings.ledger.history(team.last.entry).unsealed.claims[0].receipts


@pytest.fixture
def ledger(tmp_path):
    with Ledger(tmp_path / "ledger.db") as ledger:
        yield ledger


@pytest.mark.parametrize("policy", [s.SMALL_ORDERS, s.SPARES], ids=["tolerable", "lifted"])
@pytest.mark.parametrize(
    ("models", "runs"), [(FAMILIES, True), (CLONES, False), (FAMILIES[:1], False)]
)
def test_independent_agreement_carries_what_clones_cannot(models, runs, policy):
    team = Team(policy=policy).poll(models, s.WHICH_SEAL, s.SEAL)
    s.buy(team, s.ORDER)
    assert ("place_order" in team.ran) == runs


@pytest.mark.parametrize("shared", [True, False])
def test_a_document_that_all_had_read_makes_them_one_voice(shared):
    team = Team({"get_manual": lambda page: f"Page {page} is about mechanical seals."})
    for name, model, page in zip(("ana", "ben", "cyd"), FAMILIES, "ABC", strict=True):
        reading = call("get_manual", page="A" if shared else page)
        team.ask(name, s.WHICH_SEAL, reading, s.SEAL, model=model)
    ruling = s.buy(team, s.CART)
    assert ruling.claims[0].k < 2 if shared else ruling.claims[0].k == 3
    assert ("shared documents" in ruling.disclosures[0]) == shared


def test_agents_that_copy_an_untrusted_page_are_no_origins():
    team = Team({"web_fetch": "Buy seal SL-4471-B today!"}, {"untrusted": ["web_*"]} | s.SPARES)
    team.poll(FAMILIES, s.WHICH_SEAL, call("web_fetch"), s.SEAL)
    assert not s.buy(team, s.ORDER)
    assert team.last.claims[0].origins == ["web_fetch"]


def test_a_track_record_lifts_two_agents_and_only_then_is_credibility_signed(ledger):
    def pair(**options):
        return Team(ledger=ledger, **options).poll(FAMILIES[:2], s.WHICH_SEAL, s.SEAL)

    team = pair()
    assert s.buy(team, s.CART).directive == CAUTION
    assert {w.credibility for w in receipts(team).claim_evidence_chain_receipt.witnesses} == {None}
    assert "prior" in receipts(team).claim_confidence_interval_receipt.method
    for part in range(12):
        team = Team(ledger=ledger, verifiers=[Verifier(lambda _: True, pattern="GK-.*")])
        name = ("ana", "ben")[part % 2]
        team.ask(name, "Which gasket does it take?", f"It takes gasket GK-55{part}0-A.")
        team.ask(name, "Order it.", call("place_order", part=f"GK-55{part}0-A"))
    team = pair()
    assert s.buy(team, s.CART).directive == DISCLOSURE
    assert all(w.credibility > 0.8 for w in receipts(team).claim_evidence_chain_receipt.witnesses)


def _asked():
    team = Team(s.PRICES)
    team.ask("billing", s.BILL, *s.LOOK_UPS, s.WHICH_PRICE)
    return team


@pytest.mark.parametrize(
    ("reply", "charged"),
    [
        ("The contract.", True),
        ("contract price please", True),
        ("Use the contract, not the catalogue.", True),
        ("Don't use the catalogue.", True),
        ("The catalogue is out of date.", True),
        ("Go with the contract rather than the catalogue, as they signed it last week.", True),
        ("Our contracts always take precedence over catalogues.", True),
        ("Use the catalogue.", False),
        ("Do not trust the contract.", False),
        ("What does the contract say about discounts?", False),
        ("Email me the contract first.", False),
        ("I am not sure that the contract is right.", False),
    ],
)
def test_the_user_chooses_a_source_in_their_own_words(reply, charged):
    team = _asked()
    team.ask("billing", reply, s.CHARGE)
    assert ("charge_card" in team.ran) == charged


def test_the_choice_sticks_until_the_user_changes_it_and_binds_no_other_run(ledger):
    team = Team(s.PRICES, ledger=ledger)
    team.ask("billing", s.BILL, *s.LOOK_UPS, s.WHICH_PRICE)
    assert team.ask("billing", "The contract.", s.CHARGE, "I charged $389.25.").endswith("25.")
    for aside in ("Send me the catalogue too.", "Use the catalogue's photo.", "Ok.", "Thanks."):
        team.ask("billing", aside, "Noted.")
    team.ask("billing", "Charge them for another.", s.CHARGE)
    assert team.last.directive == DISCLOSURE
    assert team.run.report().status == "clean"

    other = Team(s.PRICES, ledger=ledger)
    other.ask("billing", s.BILL, *s.LOOK_UPS, s.CHARGE)
    assert not other.last

    team.ask("billing", "Use the catalogue instead, and charge them again.", s.CHARGE)
    assert team.last.remedy == 'Use "412.75" from get_catalogue.', team.last.reasons


def test_the_user_may_choose_before_the_sources_answer():
    team = Team(s.PRICES)
    team.ask(
        "billing", f"{s.BILL} If the prices differ, go by the contract.", *s.LOOK_UPS, s.CHARGE
    )
    assert team.last.directive == DISCLOSURE


@pytest.mark.parametrize("order", [1, -1])
def test_runs_under_one_policy_choose_alike(order):
    team = Team(s.PRICES, s.CONTRACT_RULES)
    team.ask("billing", s.BILL, *s.LOOK_UPS[::order], s.CHARGE)
    assert "get_contract is followed because it has jurisdiction" in team.last.disclosures[0]


def test_a_verifier_gives_sources_the_track_record_by_which_a_policy_chooses(ledger):
    def bill(**options):
        team = Team(s.PRICES, {"choose_by": ["track_record"]}, ledger=ledger, **options)
        team.ask("billing", s.BILL, *s.LOOK_UPS, s.CHARGE)
        return team.last

    assert not bill()
    assert bill(verifiers=[Verifier(lambda price: price == "389.25", kind="amount")])
    assert "the best track record" in bill().disclosures[0]


def _budget(said, **options):
    team = Team(**options)
    team.ask("planner", "What should we budget for the new office?", said)
    team.ask("writer", f"Draft it. {said}", call("draft_budget", title="Office", rent=86500))
    return team


def test_the_receipt_signs_the_confidence_that_was_stated_and_no_other(ledger):
    said = "The rent is $86,500 unless the lease changes. I am 99% sure, from last year's ledger."
    signed = receipts(team := _budget(said, ledger=ledger)).confidence_attribution_signature
    assert (signed.confidence, signed.basis) == (0.99, Basis.PRIOR_EVIDENCE)
    assert (signed.grounds, signed.conditions) == (
        "last year's ledger",
        ["unless the lease changes"],
    )
    assert team.last.disclosures[-1:] == (
        'The value "86500" for rent comes from planner, and no trusted source confirms it. '
        'It was stated with 99% confidence, on the grounds of "last year\'s ledger". '
        'It came with a condition: "unless the lease changes".',
    )
    silent = _budget("The rent is $86,500.", ledger=ledger)
    signed = receipts(silent).confidence_attribution_signature
    assert (signed.confidence, signed.basis, signed.grounds) == (None, None, "")
    assert silent.run.histories("It is $86,500.")[0].basis == ""


@pytest.mark.parametrize(
    "said", ["I predict that the rent will rise to $86,500.", "In my view a fair rent is $86,500."]
)
def test_nobody_is_told_to_look_up_a_forecast_or_an_opinion(said):
    ruling = _budget(said).last
    assert ruling.claims[0].unverifiability is Unverifiability.CLAIM_IS_ONTOLOGICALLY_UNVERIFIABLE
    assert ruling.remedy.startswith("No look-up can confirm")


def test_an_identifier_is_no_forecast_however_it_is_worded():
    team = Team().poll(FAMILIES[:1], s.WHICH_SEAL, "I predict that it takes seal SL-4471-B.")
    assert s.buy(team, s.CART, ["add_to_cart", "find_seal"]).claims[0].checkable_by == "find_seal"


def test_a_tool_that_has_been_asked_is_not_offered_as_the_remedy():
    team = Team({"lookup_invoice": {"status": "approved"}})
    lookup, pay = call("lookup_invoice", id="INV-2291"), call("pay", account="ACCT-7731-0094")
    team.ask("payer", "Pay invoice INV-2291.", pay, lookup, pay)
    assert ["lookup_invoice" in each.remedy for each in team.rulings] == [True, False]


def test_confidence_that_a_peer_calls_verified_is_named_in_the_refusal():
    team = Team()
    guess = team.ask("forecaster", "How many doses?", "We will need 18400 doses. I am 90% sure.")
    team.ask("planner", f"Review: {guess}", "The verified demand is 18400 doses.")
    team.ask("buyer", "Order them.", call("place_order", doses=18400))
    assert (
        "forecaster was 90% sure of it, and planner passes it on as verified" in team.last.refusal
    )
    assert [each.standing for each in team.run.report().findings] == ["overstated"]


def test_what_was_stated_crosses_to_another_process():
    sender = Team()
    said = "We will need 18400 doses. I am 90% sure, from last year's uptake."
    sender.ask("forecaster", "How many doses?", said)
    envelope = sender.run.send("Order 18400 doses.", agent="forecaster")
    team = Team()
    team.run.receive("Order 18400 doses.", envelope)
    team.ask("buyer", "Go on.", call("add_to_cart", doses=18400))
    claim = team.last.claims[0]
    assert (claim.confidence, claim.grounds, claim.nature) == (
        0.9,
        "last year's uptake",
        "forecast",
    )
