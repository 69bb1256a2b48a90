import pytest

import firsthand
from firsthand.cli import main
from firsthand.errors import InputError
from firsthand.testing import assert_firsthand
from tests.auditing.runs import CLEAN, INVENTED, payment
from tests.reports.samples import remark, untold


def test_it_fails_with_the_chain():
    with pytest.raises(AssertionError, match=r"(?s)HALT  payer.*researcher +first said it"):
        assert_firsthand(CLEAN, INVENTED)


def test_it_passes_a_clean_run_and_returns_its_report():
    messages = payment(invented=False)
    assert assert_firsthand(messages) == firsthand.audit(messages)


def test_a_run_that_cannot_be_told_does_not_pass():
    with pytest.raises(AssertionError, match="CANNOT TELL"):
        assert_firsthand(untold())


def test_it_can_be_told_to_fail_only_on_halts():
    assert assert_firsthand(remark(), fail_on="halt") == [remark()]
    with pytest.raises(InputError, match="fail_on must be one of"):
        assert_firsthand(remark(), fail_on="halts")


def test_it_takes_the_command_lines_baseline(tmp_path):
    main(["audit", str(INVENTED), "--write-baseline", str(tmp_path / "accepted.json")])
    (report,) = assert_firsthand(INVENTED, baseline=tmp_path / "accepted.json")
    assert report.findings == ()
