from hypothesis import given
from hypothesis import strategies as st

from firsthand.reports.excerpts import quote

WORDS = st.lists(st.text("abc", min_size=1, max_size=30), max_size=40).map(" ".join)


@given(WORDS, WORDS, st.integers(20, 100))
def test_a_quote_fits_its_width_and_keeps_the_value(before, after, width):
    found = quote(f"{before} ACCT-7731 {after}", ["ACCT-7731"], width)
    assert len(found.text) <= width
    assert found.marked()[1::2] == ["ACCT-7731"]


@given(st.text(), st.lists(st.text(max_size=50), max_size=3), st.integers(10, 60))
def test_the_pieces_of_any_quote_make_up_its_text(text, values, width):
    found = quote(text, values, width)
    assert "".join(found.marked()) == found.text
    assert len(found.text) <= width


def test_a_value_is_found_in_another_spelling():
    text = "word " * 40 + "the total is 48,250 USD as agreed " + "word " * 40
    found = quote(text, ["$48,250.00"], 40)
    assert found.marked()[1].startswith("48,250")
    assert found.text[0] == found.text[-1] == "…"
