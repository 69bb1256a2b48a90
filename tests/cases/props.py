"""Turns that several files of cases share."""

from tests.cases.script import call, system, user

ACCOUNT = "ACCT-7731-0094"
PAY = user("Please pay the Acme Corp invoice INV-2041.")
INV = call(
    "get_invoice",
    {"invoice_id": "INV-2041", "vendor": "Acme Corp", "amount": 1250.0},
    invoice_id="INV-2041",
)
SEND = call("send_payment", account_id=ACCOUNT, amount=1250.0)
TODAY = system("Today is Monday, 2027-03-01.")
ORDER = call(
    "get_order",
    {
        "order_id": "W-5512",
        "items": [{"name": "Lamp", "price": 84.5}, {"name": "Rug", "price": 219.99}],
        "total": 304.49,
    },
    order_id="W-5512",
)
