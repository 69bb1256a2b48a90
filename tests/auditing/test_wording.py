import pytest

from tests.cases.script import call, report, say, user

ACCOUNTS = ["ACCT-7731", "ACCT-4410", "ACCT-9902", "ACCT-5168"]


@pytest.mark.parametrize(
    ("count", "named"),
    [
        (1, "ACCT-7731. Look it up"),
        (2, "ACCT-7731 or ACCT-4410. Look them up"),
        (3, "ACCT-7731, ACCT-4410 or ACCT-9902. Look them up"),
        (4, "ACCT-7731, ACCT-4410 or 2 other values. Look them up"),
    ],
)
def test_a_remedy_lists_the_values_to_look_up(count, named):
    audited = report(user("Close my old accounts."), call("close", accounts=ACCOUNTS[:count]))
    (finding,) = audited.findings
    assert named in finding.remedy


def test_the_lines_of_a_call_are_joined_by_one_comma():
    audited = report(
        user("Tell the bank which accounts to close."),
        say("The accounts are ACCT-7731 and ACCT-4410.", "researcher"),
        call("send_email", body="Close ACCT-7731,\n\nClose ACCT-4410 too."),
    )
    (used,) = audited.findings[0].repeats
    assert "ACCT-7731, " in used.text
    assert "ACCT-4410" in used.text
