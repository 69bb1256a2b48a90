from datetime import UTC, datetime, timedelta

import pytest

from firsthand.errors import InputError, LimitError
from firsthand.ledger import NotAuthenticError
from firsthand.ledger.delegation import delegate, verify
from firsthand.ledger.keys import Signer

BOARD, CFO = Signer(), Signer()
NOW = datetime(2027, 1, 1, tzinfo=UTC)
SOON, LATER = NOW + timedelta(days=1), NOW + timedelta(days=9)


def to_cfo(**changes):
    link = {"jurisdiction": ["*price*"], "key": CFO.public_pem, "expires": SOON, "signer": BOARD}
    return delegate(by="board", to="cfo", **link | changes)


def to_erp(chain, **changes):
    link = {"by": "cfo", "jurisdiction": ["unit_price*"], "expires": LATER, "signer": CFO}
    return delegate(to="erp", chain=chain, **link | changes)


def check(chain, now=NOW):
    return verify(chain, trusted_keys=[BOARD.public_pem], now=now)


def test_a_chain_to_a_trusted_key_holds_until_its_first_link_expires():
    source, mandate = check(to_erp(to_cfo()))
    assert (source, mandate.delegators, mandate.verified) == ("erp", ("board", "cfo"), True)
    assert (mandate.jurisdiction, mandate.expires) == (("unit_price*",), SOON.isoformat())
    assert not check(to_erp(to_cfo()), now=SOON)[1].verified


@pytest.mark.parametrize(
    ("chain", "problem"),
    [
        (to_cfo(signer=CFO), "link 1 .* untrusted key"),
        (to_erp(to_cfo(key="")), "link 2 .* untrusted key"),
        (to_erp(to_cfo(), signer=Signer()), "link 2 .* untrusted key"),
        (to_erp(to_cfo(), jurisdiction=["*"]), "grants more"),
        (to_erp(to_cfo(jurisdiction=["?"]), jurisdiction=["*"]), "grants more"),
        (to_erp(to_cfo(), by="ceo"), "does not follow"),
        (to_cfo(expires=LATER) + "\n" + to_erp(to_cfo()).split()[1], "does not follow"),
        ("nonsense", "not a signed envelope"),
    ],
    ids=range(8),
)
def test_a_broken_chain_is_refused(chain, problem):
    with pytest.raises(NotAuthenticError, match=problem):
        check(chain)


def test_bad_input_is_named():
    with pytest.raises(InputError, match="time zone"):
        to_cfo(expires=SOON.replace(tzinfo=None))
    with pytest.raises(InputError, match="list of patterns"):
        to_cfo(jurisdiction="*price*")
    with pytest.raises(LimitError):
        check("x " * 100)
