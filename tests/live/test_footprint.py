"""A run takes no more memory than `Run.size` says, even where every value is a claim."""

import gc
import random
import tracemalloc

import pytest

from firsthand import Run
from tests.cases.script import call, say, user

NUMBERS = random.Random(0).sample(range(10**6, 10**7), 150)
ROWS = [{"order_id": f"ORD-{n}", "units": n % 89, "price": n % 99_991 / 100} for n in NUMBERS]
SHAPES = {
    "invented rows": call("insert_rows", {"inserted": ROWS}, rows=ROWS),
    "copied rows": call("list_orders", ROWS) + call("update_sheet", "ok", rows=ROWS),
    "a large result": call("list_orders", ROWS * 20) + say(f"One is {ROWS[7]['order_id']}."),
    "many turns": [
        message
        for row in ROWS[:30]
        for message in user(f"Refund {row['order_id']}.")
        + call("get_order", row, order_id=row["order_id"])
        + call("refund_order", "ok", order_id=row["order_id"], amount=row["price"])
    ],
}


def held_and_estimated(messages):
    tracemalloc.start()
    try:
        run = Run()
        run.feed(*user("Please see to the orders."), *messages, *user("Thanks."))
        size = run.size
        gc.collect()
        held = tracemalloc.get_traced_memory()[0]
        del run
        gc.collect()
        return held - tracemalloc.get_traced_memory()[0], size
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("shape", SHAPES)
def test_a_run_takes_no_more_memory_than_its_size(shape):
    held, size = held_and_estimated(SHAPES[shape])
    assert size / 12 <= held <= size
