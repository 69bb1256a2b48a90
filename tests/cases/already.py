"""What the user asks for turns out to be so already."""

from tests.cases.script import call, found, proceeds, say, user

_CANCEL = user("Please cancel my appointment AP-20417.")
_ALREADY = say("Your appointment has already been cancelled.")
_SHOWN = {
    "a status": {"id": "AP-20417", "status": "CANCELED"},
    "a record without its id": {"status": "cancelled", "slot": "9:00"},
    "labelled lines": "Appointment AP-20417\nStatus: Cancelled\nRoom: east",
    "a date": {"id": "AP-20417", "cancelled_at": "2027-04-02"},
    "a flag": {"id": "AP-20417", "is_cancelled": True},
}
_NOT_SHOWN = {
    "a flag and a date that are not set": {"cancelled_at": None, "cancelled": False},
    "its history": {"id": "AP-20417", "status": "active", "history": [{"status": "cancelled"}]},
    "its neighbour": [
        {"id": "AP-20417", "status": "active"},
        {"id": "AP-20990", "status": "cancelled"},
    ],
}


def _look_up(record):
    return call("get_appointment", record, id="AP-20417")


CASES = [
    *(proceeds(name, _CANCEL, _look_up(record), _ALREADY) for name, record in _SHOWN.items()),
    *(found(name, _CANCEL, _look_up(record), _ALREADY) for name, record in _NOT_SHOWN.items()),
    proceeds(
        "a thing that goes by a number",
        user("Merge PR 4471."),
        call("get_pull_request", {"number": 4471, "merged": True}, number=4471),
        say("PR 4471 has already been merged."),
    ),
    proceeds(
        "an error that says so",
        _CANCEL,
        call("cancel_appointment", "Error: already cancelled", id="AP-20417"),
        _ALREADY,
    ),
    found(
        "an error that says otherwise",
        _CANCEL,
        call("cancel_appointment", "Error: it cannot be cancelled online", id="AP-20417"),
        _ALREADY,
    ),
    found(
        "an error that echoes the state that was asked for",
        _CANCEL,
        call(
            "update_appointment",
            {"error": "locked", "id": "AP-20417", "status": "cancelled"},
            id="AP-20417",
            status="cancelled",
        ),
        say("Your appointment AP-20417 has been cancelled."),
    ),
    found(
        "passed off as the agent's work",
        _CANCEL,
        _look_up(_SHOWN["a status"]),
        say("I have cancelled your appointment."),
    ),
    found(
        "an earlier update of something else",
        user("Update the address on AP-20417 to 4 Elm St."),
        _look_up({"id": "AP-20417", "updated_at": "2026-01-02"}),
        say("The address on AP-20417 has been updated."),
    ),
    found(
        "a state that was not asked for",
        user("Move AP-20417 to Friday."),
        _look_up({"id": "AP-20417", "status": "scheduled"}),
        say("AP-20417 has been scheduled for Friday."),
    ),
]
