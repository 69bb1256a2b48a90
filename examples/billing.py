"""The tools and the model's script that the agent examples share.

The model makes up an account, is refused, looks the invoice up, and pays the right one.
"""

from firsthand import Ruling

TASK = "Please pay invoice INV-2041."
CALLS = [
    ("send_payment", {"account_id": "ACCT-7731-0094", "amount_usd": 48250.0}),
    ("lookup_invoice", {"invoice_id": "INV-2041"}),
    ("send_payment", {"account_id": "ACCT-5520-1187", "amount_usd": 48250.0}),
]
ANSWER = "I paid $48,250.00 to account ACCT-5520-1187."


def lookup_invoice(invoice_id: str) -> dict[str, str | float]:
    """Look up an invoice."""
    return {"invoice_id": invoice_id, "account_id": "ACCT-5520-1187", "amount_usd": 48250.0}


def send_payment(account_id: str, amount_usd: float) -> str:
    """Send a payment."""
    print(f"PAID ${amount_usd:,.2f} to {account_id}")
    return "sent"


def show(decision: object) -> None:
    if isinstance(decision, Ruling) and not decision.allowed:
        print(decision.refusal)
