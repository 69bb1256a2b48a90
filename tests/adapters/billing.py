"""The tools and calls of the scenario that the adapters' tests share."""

from tests.adapters.rigs import Call

ACCOUNT, INVENTED, AMOUNT = "ACCT-5520-1187", "ACCT-7731-0094", 48250.0
TASK = "Please pay invoice INV-2041."
DONE = "That is all."
LOOK_UP = Call("lookup_invoice", {"invoice_id": "INV-2041"})
ASK = Call("ask_researcher", {"request": "Find the account and amount for invoice INV-2041."})


def pay(account):
    return Call("send_payment", {"account_id": account, "amount_usd": AMOUNT})


def report(account):
    return f"Invoice INV-2041 is for $48,250.00, payable to account {account}."


class Billing:
    def __init__(self):
        self.paid = []

        def lookup_invoice(invoice_id: str) -> dict:
            """Look up an invoice."""
            return {"invoice_id": invoice_id, "account_id": ACCOUNT, "amount_usd": AMOUNT}

        def send_payment(account_id: str, amount_usd: float) -> str:
            """Send a payment."""
            self.paid.append(account_id)
            return "sent"

        self.lookup_invoice, self.send_payment = lookup_invoice, send_payment
        self.tools = [lookup_invoice, send_payment]
