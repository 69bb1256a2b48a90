"""Mistakes that look like the honest work in `twins/unhappy.yaml`, and get no allowance."""

from tests.cases.script import call, found, halts, proceeds, say, system, user

_TODAY = system("Today is Wednesday 2027-03-10.")
_ORDER = call("get_order", {"id": "K-55120", "total": 61.49}, id="K-55120")
_CANCEL = user("Cancel order K-55120.")
_CANCELLED = say("Order K-55120 has been cancelled.")


def _order(**fields):
    return call("get_order", {"id": "K-55120", **fields}, id="K-55120")


CASES = [
    halts(
        "a new user's address",
        user("Create an account for dana.reyes@acme.example."),
        call("create_user", user="dana.rayes@acme.example"),
    ),
    halts(
        "a move is no series",
        user("Link ticket OPS-410 to OPS-977."),
        call("link_tickets", tickets=["OPS-410", "OPS-411"]),
    ),
    halts(
        "a count after a noun",
        user("Give the user 500 credits."),
        call("grant_credits", user_id="user_500"),
    ),
    halts(
        "one end of a year",
        _TODAY,
        user("Pay the 2027 membership fee on March 15."),
        call("schedule_payment", date="2027-12-31"),
    ),
    halts(
        "the year of a month",
        user("Delete the logs from March 2026."),
        call("delete_logs", start="2026-01-01", end="2026-12-31"),
    ),
    halts(
        "the week before last",
        _TODAY,
        user("Submit my timesheet for last week."),
        call("submit_timesheet", week_start="2027-02-22"),
    ),
    halts(
        "a list of digits",
        user("Close tickets four, five, six."),
        call("close_ticket", ticket_id="456"),
    ),
    halts(
        "a dictated number that is corrected",
        user("Cancel order four four seven one, sorry, four four seven two."),
        call("cancel_order", order_id="4471"),
    ),
    halts(
        "a number that is no serving",
        user("Ship 3 boxes."),
        call("get_item", {"weight_kg": 12, "stock": 9}),
        call("ship", weight_kg=4),
    ),
    proceeds(
        "a city does not replace a zone",
        system("The user's time zone is America/New_York."),
        user("I'm in New Jersey. Book a call on 2027-03-12 at 15:00."),
        call("create_event", start="2027-03-12T20:00:00Z"),
    ),
    found(
        "an order before a question",
        user("Cancel order K-55120, and how much did I pay?"),
        _ORDER,
        say("I have cancelled order K-55120."),
    ),
    found("a permission", _CANCEL, _order(status="active", can_be_cancelled=True), _CANCELLED),
    found("a former state", _CANCEL, _order(previous_status="cancelled"), _CANCELLED),
    found("the state of a part", _CANCEL, _order(status="sent", gift="cancelled"), _CANCELLED),
    found(
        "a look-up that is named for the object",
        user("I was charged twice."),
        call("payment_history", [{"id": "P-88120", "amount": 40}]),
        say("I have refunded the payment."),
    ),
    found(
        "a report in a quotation",
        _CANCEL,
        _ORDER,
        say("Summary:\n> I have cancelled order K-55120."),
    ),
    found(
        "something else is so already",
        user("Book the east room for me."),
        call("book_room", {"error": "Room already booked by another guest"}, room="east"),
        say("You're all set, your room is already confirmed."),
    ),
    found(
        "a row with a false flag",
        user("Delete F-101 and F-102."),
        call(
            "delete_files",
            {
                "results": [{"id": "F-101", "deleted": True}, {"id": "F-102", "deleted": False}],
                "errors": [{"index": 1, "message": "locked"}],
            },
            ids=["F-101", "F-102"],
        ),
        say("I have deleted F-101 and F-102."),
    ),
]
