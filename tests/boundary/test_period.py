from datetime import date

import pytest

from firsthand.boundary.period import latest_period, relative_period, require_possible_dates
from firsthand.errors import InputError

TODAY = date(2026, 3, 15)


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("Who won the 2024 election?", "2024-01-01", "2024-12-31"),
        ("Euro 2024 winner", "2024-01-01", "2024-12-31"),
        ("from 1990 to 2001", "2001-01-01", "2001-12-31"),
        ("in February 2024", "2024-02-01", "2024-02-29"),
        ("on March 3rd, 2025", "2025-03-03", "2025-03-03"),
        ("on 3 March 2025", "2025-03-03", "2025-03-03"),
        ("as of 2025-03-03", "2025-03-03", "2025-03-03"),
        ("on 03/04/2025", "2025-04-03", "2025-04-03"),
        ("on 12/25/2025", "2025-12-25", "2025-12-25"),
        ("sales in Q2 2025", "2025-04-01", "2025-06-30"),
        ("music of the 1980s", "1980-01-01", "1989-12-31"),
        ("sea level in 2100", "2100-01-01", "2100-12-31"),
    ],
)
def test_the_latest_named_time_is_found(text, start, end):
    period = latest_period(text, TODAY)
    assert (str(period.start), str(period.end)) == (start, end)


@pytest.mark.parametrize(
    "text",
    [
        "Cyberpunk 2077",
        "RFC 2026",
        "$2025",
        "2025 + 17",
        "17 * 2025",
        "a 2000 calorie diet",
        "in 2025 BC",
        "1920x1080",
        "3.2025",
    ],
)
def test_a_number_that_is_no_year_names_no_time(text):
    assert latest_period(text, TODAY) is None


def test_relative_times_count_from_today():
    assert relative_period("who won yesterday", TODAY).end == date(2026, 3, 14)
    assert relative_period("what happened 2 years ago", TODAY).end.year == 2024
    assert relative_period("what happened in the last year of the war", TODAY) is None


@pytest.mark.parametrize(
    "spelled", ["February 30, 2024", "29 February 2023", "2024-13-01", "31/31/2024"]
)
def test_an_impossible_date_is_named(spelled):
    with pytest.raises(InputError, match=spelled):
        require_possible_dates(f"What happened on {spelled}?")
    assert latest_period(spelled, TODAY) is None


@pytest.mark.parametrize(
    "text", ["29 February 2024", "Where is order 2024-55-90?", "Apollo 11 July 1969"]
)
def test_a_possible_date_or_an_identifier_is_no_error(text):
    assert require_possible_dates(text) is None
