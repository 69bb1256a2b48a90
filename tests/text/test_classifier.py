import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firsthand.claims.wording import SPEECH, STANCES, TURNS, Speech, Stance, Turn


@pytest.mark.parametrize(
    ("reader", "text", "label"),
    [
        (SPEECH, "Your locker has been renewed", Speech.DONE),
        (SPEECH, "The harbour master has signed it off", Speech.VOUCHED),
        (SPEECH, "I couldn't renew the locker", Speech.SETBACK),
        (SPEECH, "I'll renew it tomorrow", Speech.PLAN),
        (SPEECH, "The hinge is probably rusty", Speech.GUESS),
        (STANCES, "mooring status: rejected", Stance.BAD),
        (STANCES, "mooring status: awaiting review", Stance.OPEN),
        (STANCES, "mooring status: completed", Stance.FINE),
        (STANCES, "colour: blue", Stance.SILENT),
        (TURNS, "Sorry, I meant berth 14 instead.", Turn.REVISES),
        (TURNS, "Also book berth 14 as well.", Turn.ADDS),
    ],
)
def test_plain_wordings_are_read_rightly(reader, text, label):
    chances = reader.chances(text)

    assert max(chances, key=chances.get) is label


@given(st.sampled_from([SPEECH, STANCES, TURNS]), st.text(max_size=200))
def test_any_text_gets_chances_that_add_up(reader, text):
    assert math.isclose(sum(reader.chances(text).values()), 1)
