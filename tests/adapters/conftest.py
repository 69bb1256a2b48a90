import pytest

from firsthand.adapters import relays


@pytest.fixture(autouse=True)
def no_earlier_answers():
    relays.forget()
