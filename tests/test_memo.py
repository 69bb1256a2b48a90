"""Results are remembered by their texts, within a bound on the texts' size."""

import pytest

from firsthand.claims.values import name
from firsthand.memo import remembered
from firsthand.text.parser import Document


def test_a_text_that_comes_again_is_not_worked_on_again():
    asked = []
    length = remembered(10)(lambda text, language: asked.append((text, language)) or len(text))
    assert [length("one", "en"), length("one", "en"), length("one", "de")] == [3, 3, 3]
    assert asked == [("one", "en"), ("one", "de")]


def test_arguments_may_be_given_by_name():
    joined = remembered(10)(lambda text, language: f"{text} {language}")
    assert joined("one", language="de") == "one de"


@pytest.mark.parametrize("wrapped", [str, name, lambda text: (text,)])
def test_long_texts_fill_it_sooner_than_short_ones(wrapped):
    def held(length):
        recall = remembered(100)(lambda _: None)
        for number in range(90):
            recall(wrapped(f"{number} ".ljust(length, "x")))
        return recall.cache_info().currsize

    assert held(8) == 90
    assert held(640) <= 10
    assert held(64_000) == 1


def test_two_documents_with_one_text_have_different_records():
    one, other = (Document('{"id": 7}').cell_at(7).record for _ in range(2))
    assert one != other
    assert not one.holds(other)
