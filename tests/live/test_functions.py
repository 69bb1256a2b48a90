import asyncio
from dataclasses import dataclass

import pytest

from firsthand import Halted
from tests.live.scenario import ACCOUNT, INVENTED, look_up, pay, started


@dataclass
class Invoice:
    invoice_id: str
    account_id: str


def test_a_guarded_function_runs_only_on_what_another_returned():
    run, paid = started(), []

    @run.guard
    def lookup_invoice(invoice_id):
        return Invoice(invoice_id, ACCOUNT)

    @run.guard
    def send_payment(account_id, reference="REF-9000-17"):
        paid.append(account_id)

    with pytest.raises(Halted, match=ACCOUNT):
        send_payment(ACCOUNT)
    assert lookup_invoice("INV-2041") == Invoice("INV-2041", ACCOUNT)
    send_payment(ACCOUNT)
    assert paid == [ACCOUNT]


def test_an_async_method_is_guarded_under_the_name_given():
    run = started(*look_up())

    class Bank:
        @run.guard(name="send_payment", agent="payer")
        async def get(self, **order):
            return "sent"

    assert asyncio.run(Bank().get(account_id=ACCOUNT)) == "sent"
    with pytest.raises(Halted) as stopped:
        asyncio.run(Bank().get(account_id=INVENTED))
    call = stopped.value.ruling.call
    assert (call.agent, call.arguments) == ("payer", {"account_id": INVENTED})


def test_an_error_passes_through_and_launders_nothing():
    run = started()

    @run.guard
    def get_account(account_id):
        raise KeyError(account_id)

    with pytest.raises(KeyError):
        get_account(INVENTED)
    assert not run.check(pay(INVENTED))


def test_a_function_takes_up_the_call_that_its_model_made():
    asking, result = look_up()
    run = started(asking, pay(ACCOUNT, "c"), result)
    send_payment = run.guard(name="send_payment")(lambda account_id, amount_usd: "sent")
    with pytest.raises(Halted) as stopped:
        send_payment(ACCOUNT, 48250.0)
    assert stopped.value.ruling.call.id == "c"
    assert run.feed({"role": "tool", "tool_call_id": "c", "content": f"Error: {ACCOUNT}"}) == []
