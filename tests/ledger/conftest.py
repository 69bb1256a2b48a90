import pytest

from firsthand.ledger import Ledger
from tests.ledger.databases import database_url
from tests.ledger.samples import fill

__all__ = ["database_url"]


@pytest.fixture
def ledger(database_url):
    """An empty ledger, on each database."""
    with Ledger(database_url) as opened:
        yield opened


@pytest.fixture
def filled(tmp_path):
    """The sample ledger, on SQLite."""
    with Ledger(tmp_path / "filled.db") as opened:
        yield fill(opened)
