import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firsthand.claims.values import canonical, find_names, find_quotations, find_values


def keys(text):
    return [(value.kind, value.key) for value in find_values(text)]


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    [
        ("$48,250.00", 48250, "dollar"),
        ("48,250 USD", 48250, "usd"),
        ("$48.25k", 48250, "dollar"),
        ("1.234,50 €", 1234.5, "eur"),
        ("1\u202f234,56 €", 1234.56, "eur"),
        ("CHF 1'250.50", 1250.5, "chf"),
        ("₹1,00,000", 100000, "inr"),
        ("twelve hundred dollars", 1200, "dollar"),
        ("two and a half hours", 2.5, "hour"),
        ("$5m", 5e6, "dollar"),
        ("5m", 5, "m"),
        ("12,5%", 12.5, "%"),
        ("a 24-hour window", 24, "hour"),
        ("0.125 mg", 0.125, "mg"),
    ],
)
def test_an_amount_is_read_by_value(text, amount, unit):
    (value,) = find_values(text)
    assert (value.kind, value.key, value.unit) == ("amount", amount, unit)


def test_one_mark_before_three_digits_follows_the_language():
    assert keys("The dose is 1.250 mg.") == [("amount", 1.25)]
    assert keys("Die Dosis ist 1.250 mg und nicht mehr.") == [("amount", 1250)]


@pytest.mark.parametrize(
    "text",
    ["ACCT-7731-0094", "5512-08841", "4OG6T3", "m.voss@example.org", "10.0.0.1", "88-K", "0094",
     "DE02 1203 0000 0000 2020 51", "+1 (415) 555-0132", "3f2b8c1e-7a44-4d0b-9c52-e1a9d3b7f608"],
)  # fmt: skip
def test_an_identifier_is_found_whole(text):
    (value,) = find_values(f"It is {text}, I believe.")
    assert (value.kind, value.text) == ("identifier", text)


@pytest.mark.parametrize("abbreviation", ["AoE", "DoE", "PhD", "NASA", "U.S.A."])
def test_an_abbreviation_is_no_identifier(abbreviation):
    assert keys(f"The call from {abbreviation} closes soon.") == []


def test_an_abbreviation_after_a_time_is_its_zone():
    (time,) = find_values("Papers are due at 23:59 AoE.")
    assert (time.kind, time.key, time.zone) == ("time", (23, 59), "AoE")


@pytest.mark.parametrize("text", ["5-7 days", "2010-2015", "$20-$30"])
def test_a_range_is_two_amounts(text):
    assert [kind for kind, _ in keys(text)] == ["amount", "amount"]


def test_a_link_is_the_same_without_its_scheme_or_closing_stop():
    assert keys("See https://www.example.org/a/b/.") == keys("(http://example.org/a/b)")


def test_a_timestamp_is_a_date_and_a_time():
    assert keys("2027-03-10T14:30:00Z") == [("date", (2027, 3, 10)), ("time", (14, 30))]
    assert keys("4:05 PM") == [("time", (16, 5))]


def test_a_slashed_date_keeps_both_readings_only_where_it_is_ambiguous():
    (either,), (one,) = find_values("03/04/2027"), find_values("25/04/2027")
    assert {either.key, *either.also} == {(2027, 3, 4), (2027, 4, 3)}
    assert (one.key, one.also) == ((2027, 4, 25), ())


def test_names_and_quotations_are_found():
    text = 'Yesterday, Ludwig van Beethoven said "the piano is out of tune again".'
    assert "Ludwig van Beethoven" in [name.text for name in find_names(text)]
    assert [each.text for each in find_quotations(text)] == ["the piano is out of tune again"]


def test_cells_that_mean_the_same_are_equal():
    assert canonical("$1,200") == canonical("1200 USD") == canonical(" 1200.0 ")
    assert canonical("Paris") == canonical("paris")
    assert len({canonical(cell) for cell in ("3", "-3", "3 kg", "3 g", "€3", "3 cats")}) == 6


@given(st.integers(0, 10**11), st.sampled_from([",.", ".,", " ,", "'."]))
def test_any_amount_survives_any_grouping(cents, marks):
    spelled = f"{cents // 100:,}".replace(",", marks[0]) + f"{marks[1]}{cents % 100:02}"
    assert keys(f"Pay €{spelled} now") == [("amount", pytest.approx(cents / 100))]


@given(
    st.dates(datetime.date(1900, 1, 1), datetime.date(2099, 12, 31)),
    st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%B %d, %Y", "%d.%m.%Y", "%b %d %Y", "%d-%b-%Y"]),
)
def test_any_date_survives_any_spelling(day, spelling):
    assert keys(f"Due {day:{spelling}}.") == [("date", (day.year, day.month, day.day))]


@given(st.text(st.sampled_from("0123456789 .,:-/$€%@+()kMTe\nMay"), max_size=60) | st.text())
def test_each_value_stands_where_it_says(text):
    for value in find_values(text):
        assert value.start == value.end or text[value.start : value.end] == value.text
