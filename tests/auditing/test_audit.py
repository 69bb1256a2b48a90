import pytest

import firsthand
from firsthand.errors import InputError
from tests.auditing.runs import ACCOUNT, CLEAN, EXAMPLES, INVENTED, payment


def statuses(*sources, **options):
    return [report.status for report in firsthand.audit(*sources, **options)]


def test_it_names_who_invented_a_value_and_the_call_that_must_stop():
    (report,) = firsthand.audit(INVENTED)
    assert report.findings[0].origin.agent == "researcher"
    assert ACCOUNT in report.findings[0].text
    assert [a.tool for a in report.actions if a.directive == "HALT"] == ["send_payment"]


def test_paths_come_singly_in_a_list_from_a_glob_or_as_a_folder(tmp_path):
    for example in (CLEAN, INVENTED):
        (tmp_path / example.name).write_bytes(example.read_bytes())
    expected = ["clean", "findings"]
    assert statuses(CLEAN, str(INVENTED)) == statuses([CLEAN, INVENTED]) == expected
    assert statuses(tmp_path) == sorted(statuses(tmp_path.glob("*.json"))) == expected


def test_messages_in_memory_are_a_run():
    assert statuses(payment(invented=True), payment(invented=False)) == ["findings", "clean"]


def test_a_policy_may_be_a_path(tmp_path):
    (policy := tmp_path / "policy.toml").write_text('[[tools]]\nmatch = "send_*"\nkind = "read"\n')
    (report,) = firsthand.audit(payment(invented=True), policy=policy)
    assert report.actions[-1].directive == "PROCEED"


def test_the_transcript_is_kept_only_on_request():
    assert firsthand.audit(CLEAN)[0].transcript is None
    assert firsthand.audit(CLEAN, transcript=True)[0].transcript.marks


@pytest.mark.parametrize("sources", [(), ([],), (EXAMPLES / "absent.json",), (42,), ({"a": 1},)])
def test_nothing_to_audit_is_an_error_and_never_an_empty_list(sources):
    with pytest.raises(InputError):
        firsthand.audit(*sources)


def test_other_json_is_passed_over_in_a_folder_that_holds_a_trace(tmp_path):
    (tmp_path / "package.json").write_text('{"name": "shop"}')
    with pytest.raises(InputError, match="this folder holds no trace"):
        statuses(tmp_path)
    (tmp_path / "run.json").write_bytes(CLEAN.read_bytes())
    assert statuses(tmp_path) == ["clean"]
    with pytest.raises(InputError, match="not a trace"):
        statuses(tmp_path / "package.json")
