import json
import os
import subprocess
import sys
from datetime import timedelta

import pytest

from firsthand.events import Abstention, CarriedClaim, Delivery
from firsthand.ledger import NotAuthenticError
from firsthand.ledger.keys import KeyFolder, Signer
from firsthand.ledger.provenance import Inbox, seal
from firsthand.terms import ClaimKind, Standing

TEXT = "Pay ACCT-7731-0094."
SENT = Delivery(
    agent="analyst",
    text=TEXT,
    claims=(
        CarriedClaim(
            value="ACCT-7731-0094",
            kind=ClaimKind.IDENTIFIER,
            standing=Standing.UNSOURCED,
            origin="researcher",
            basis="speculation",
            disclosures=("It is a guess.",),
        ),
    ),
    abstentions=(Abstention(agent="analyst", question="Is it open?", reason="It is private."),),
)


def test_a_trusted_envelope_carries_everything():
    peer = Signer()
    assert Inbox([peer.public_pem], "payer").open(TEXT, seal(SENT, "payer", signer=peer)) == SENT


@pytest.mark.parametrize(
    ("text", "envelope", "problem"),
    [
        ("Pay ACCT-7731-0095.", lambda: seal(SENT), "another text"),
        (TEXT, lambda: seal(SENT, signer=Signer()), "untrusted key"),
        (TEXT, lambda: seal(SENT, to="auditor"), "addressed to 'auditor'"),
        (TEXT, lambda: seal(SENT, lifetime=timedelta(0)), "expired"),
        (TEXT, lambda: seal(SENT).replace('"payload":"ey', '"payload":"ex'), "signature"),
        (TEXT, lambda: seal(SENT).replace("provenance", "delegation"), "another type"),
        (TEXT, lambda: '{"x":' + "[" * 100_000, "not a signed envelope"),
    ],
)
def test_anything_else_is_hearsay(text, envelope, problem, caplog):
    inbox = Inbox(name="payer")
    assert inbox.open(text, envelope(), agent="a") == Delivery(agent="a", text=text)
    assert problem in caplog.text


def test_a_missing_envelope_is_hearsay():
    assert Inbox().open(TEXT, None, agent="a") == Delivery(agent="a", text=TEXT)


def test_a_replay_is_refused_even_after_a_restart():
    envelope = seal(SENT)
    assert Inbox(name="payer").accept(TEXT, envelope) == SENT
    assert Inbox(name="auditor").accept(TEXT, envelope) == SENT
    with pytest.raises(NotAuthenticError, match="replayed"):
        Inbox(name="payer").accept(TEXT, envelope)


def test_expired_nonces_are_cleared_away(home):
    (stale := home / "inbox" / "2020-01-01").mkdir(parents=True)
    Inbox().accept(TEXT, seal(SENT))
    assert not stale.exists()


AGENT = """
import json, sys
from firsthand import Policy, Run
from firsthand.events import ToolCall

name, keys = sys.argv[1:]
run = Run(Policy(trusted_keys=[keys]))
for line in sys.stdin:
    order = json.loads(line)
    if "envelope" in order:
        run.receive(order["text"], order["envelope"], to=name)
    if "say" in order:
        envelope = run.send(order["say"], agent=name, to=order["to"])
        reply = {"text": order["say"], "envelope": envelope}
    else:
        pay = ToolCall(id="1", agent=name, tool="send_payment", arguments={"account": order["pay"]})
        ruling = run.check(pay)
        (claim,) = ruling.claims
        reply = {"allowed": ruling.allowed, "origins": claim.origins, "agents": claim.asserters}
    print(json.dumps(reply), flush=True)
"""


def test_a_claim_that_goes_round_three_processes_still_has_one_origin(tmp_path, monkeypatch):
    homes, keys = {name: str(tmp_path / name) for name in "abc"}, ""
    for folder in homes.values():
        monkeypatch.setenv("FIRSTHAND_HOME", folder)
        keys += KeyFolder().signer().public_pem

    def start(name):
        command = [sys.executable, "-c", AGENT, name, keys]
        environment = os.environ | {"FIRSTHAND_HOME": homes[name]}
        pipe = subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment)

    def tell(process, **order):
        print(json.dumps(order), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    with start("a") as a, start("b") as b, start("c") as c:
        message = tell(a, say="The account is ACCT-7731-0094.", to="b")
        message = tell(b, **message, say="Funds go to ACCT-7731-0094.", to="c")
        message = tell(c, **message, say="Confirmed: it is ACCT-7731-0094.", to="a")
        verdict = tell(a, **message, pay="ACCT-7731-0094")
    assert verdict == {"allowed": False, "origins": ["a"], "agents": ["a", "b", "c"]}
