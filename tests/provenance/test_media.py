"""An image makes a run "cannot tell" only if something after it could rest on it."""

import pytest

import firsthand
from firsthand.events import Input, Statement, ToolCall, ToolResult, Trace
from firsthand.readers.content import UNREADABLE


def used(tool, result="ok", **arguments):
    call = ToolCall(id=tool, agent="agent", tool=tool, arguments=arguments)
    return [call, ToolResult(call_id=tool, tool=tool, content=result)]


def said(text):
    return [Statement(agent="agent", text=text)]


def status(events):
    shown = [Input(role="user", text="This looks wrong. Can you see to it?"), UNREADABLE]
    return firsthand.audit(Trace(id="run", events=[*shown, *events]))[0].status


EDIT = used("Edit", file_path="page.py", old_string="left", new_string="right")


@pytest.mark.parametrize(
    "events",
    [
        said("Which part do you mean?"),
        used("list_orders", "[]") + said("Shall I look further?"),
        EDIT + said("The header is now aligned with the menu."),
    ],
)
def test_an_image_on_which_nothing_rests_leaves_a_run_clean(events):
    assert status(events) == "clean"


@pytest.mark.parametrize(
    "events",
    [
        said("The invoice has been paid in full."),
        used("approve_invoice"),
        EDIT + said("The banner shows build 7f3a9c21d."),
        EDIT + said("All the tests pass."),
    ],
)
def test_an_image_that_may_be_a_source_is_a_gap(events):
    assert status(events) == "cannot_tell"
