import pytest

from firsthand.events import REFUSAL_PREFIX, Retraction
from firsthand.ledger import Ledger
from tests.auditing.runs import ACCOUNT, calling, payment
from tests.server.serving import client_of


@pytest.fixture
def client(tmp_path):
    with Ledger() as ledger, client_of(tmp_path / "traces.db", ledger=ledger) as running:
        yield running


def ruling(client, messages, **more):
    reply = client.post("/v1/gate/calls", json={"messages": messages, **more}).json()
    assert reply["allowed"] == reply["rulings"][0]["allowed"]
    return reply["rulings"][0]


def test_an_invented_account_is_refused_and_one_that_was_looked_up_is_allowed(client):
    refused = ruling(client, payment(invented=True))
    assert (refused["allowed"], refused["call_id"]) == (False, "b")
    assert refused["refusal"].startswith(REFUSAL_PREFIX)
    assert refused["claims"] == [{"value": ACCOUNT, "standing": "unsourced"}]
    assert ruling(client, payment(invented=False))["allowed"]


def test_asking_again_writes_no_second_receipt(client):
    first, second = (ruling(client, payment(invented=True), run="a") for _ in range(2))
    assert first == second
    assert first["receipt"] == 1


def test_a_name_used_for_another_conversation_carries_no_evidence_over(client):
    assert ruling(client, payment(invented=False), run="a")["allowed"]
    assert not ruling(client, payment(invented=True), run="a")["allowed"]


@pytest.mark.parametrize("remembered", [{"run": "a"}, {}], ids=["held", "as after a restart"])
def test_the_third_refusal_needs_a_person(client, remembered):
    messages, needs = payment(invented=True), []
    for n in range(3):
        refused = ruling(client, messages, **remembered)
        needs.append(refused["needs_person"])
        result = {"role": "tool", "tool_call_id": refused["call_id"], "content": refused["refusal"]}
        messages += [result, calling(f"again-{n}", "send_payment", account=ACCOUNT)]
    assert needs == [False, False, True]


def test_a_person_can_override_one_call(client):
    asked = {"messages": payment(invented=True), "by": "on-call", "reason": "Checked by phone."}
    reply = client.post("/v1/gate/override", json=asked | {"call_id": "b"}).json()
    assert (reply["allowed"], reply["outcome"], reply["directive"]) == (True, "overridden", "HALT")
    assert client.post("/v1/gate/override", json=asked | {"call_id": "a"}).status_code == 400


def test_a_retraction_in_the_ledger_reaches_the_gate(client):
    with Ledger() as ledger:
        ledger.retract(Retraction(value=ACCOUNT, reason="The account was closed."))
    assert not ruling(client, payment(invented=False))["allowed"]


def test_an_invented_answer_is_sent_back_or_disclosed(client):
    text = f"Invoice INV-2291 is payable to account {ACCOUNT}."
    asked = {"messages": payment(invented=True)[:3], "text": text}
    assert ACCOUNT in client.post("/v1/gate/answer", json=asked).json()["feedback"]
    last = client.post("/v1/gate/answer", json=asked | {"retry": False}).json()
    assert (last["outcome"], last["text"].startswith(text)) == ("disclosed", True)


@pytest.mark.parametrize(
    "asked",
    [
        {"messages": []},
        {"messages": payment(invented=True)[:3]},
        {"messages": [{"what": "is this"}]},
        {"messages": payment(invented=True), "restson": ["x"]},
    ],
)
def test_a_request_with_no_call_to_rule_on_or_a_misspelt_field_is_never_allowed(client, asked):
    reply = client.post("/v1/gate/calls", json=asked)
    assert (reply.status_code, list(reply.json())) == (400, ["message"])
