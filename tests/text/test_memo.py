"""Results are remembered by their texts, within a bound on the texts' size."""

from firsthand.text.memo import Memo
from firsthand.text.parser import Document


def test_a_text_that_comes_again_is_not_worked_on_again():
    asked = []
    memo = Memo(lambda text, language: asked.append((text, language)) or len(text), 1000)
    assert [memo["one", "en"], memo["one", "en"], memo["one", "de"]] == [3, 3, 3]
    assert asked == [("one", "en"), ("one", "de")]


def test_it_never_holds_more_text_than_it_may():
    memo = Memo(len, characters=1000)
    for length in (*range(200), 5000):
        assert memo["x" * length,] == length
        assert sum(len(text) for (text,) in memo) <= 1000
    assert memo


def test_two_documents_with_one_text_have_different_records():
    one, other = (Document('{"id": 7}').cell_at(7).record for _ in range(2))
    assert one != other
    assert not one.holds(other)
