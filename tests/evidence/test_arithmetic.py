import json
import random

from hypothesis import given
from hypothesis import strategies as st

from firsthand.claims.arguments import value_of_number
from firsthand.evidence.arithmetic import Arithmetic
from firsthand.evidence.records import Contents
from firsthand.evidence.sources import Role, Source
from firsthand.evidence.workings import Operand

LUCK = 0.1


def over(prices):
    arithmetic = Arithmetic()
    text = json.dumps([{"price": price} for price in prices])
    arithmetic.note(Contents(Source("list_items", Role.READING, "1", 1, text)))
    return arithmetic


def derive(arithmetic, amount, beside=()):
    return arithmetic.derive(value_of_number(amount, "amount"), beside, LUCK)


@given(st.lists(st.integers(1000, 99999), min_size=2, max_size=40))
def test_the_total_of_a_list_is_derived(cents):
    working = derive(over([each / 100 for each in cents]), sum(cents) / 100)
    assert round(working.result * 100) == sum(cents)


def test_the_working_is_shown():
    assert str(derive(over([64.5, 18.25, 120]), 82.75)) == "64.5 + 18.25"


def test_random_amounts_are_seldom_derived_however_long_the_list():
    rng = random.Random(0)
    for length in (3, 8, 200):
        arithmetic = over([rng.randrange(20, 900) for _ in range(length)])
        lucky = sum(derive(arithmetic, rng.randrange(50, 2000)) is not None for _ in range(300))
        assert lucky <= 300 * LUCK


def test_working_keeps_the_premise_that_it_rests_on():
    working = derive(Arithmetic(), 690, [Operand(17.25, premise="hearsay"), Operand(40.0)])
    assert [operand.premise for operand in working.operands] == ["hearsay", None]
