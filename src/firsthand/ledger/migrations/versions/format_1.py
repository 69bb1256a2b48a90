"""Format 1: the log, its tree and head, and the text, index and policies beside it."""

from alembic import op
from sqlalchemy import Column, Integer, Text

from firsthand.ledger.tables import NUMBER

revision = "1"
down_revision = None


def upgrade() -> None:
    """Create the tables."""
    op.create_table(
        "firsthand_head",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("checkpoint", Text, nullable=False),
    )
    op.create_table(
        "firsthand_entries",
        Column("number", NUMBER, primary_key=True, autoincrement=False),
        Column("envelope", Text, nullable=False),
        Column("about", NUMBER, index=True),
    )
    op.create_table(
        "firsthand_tree",
        Column("entry", NUMBER, primary_key=True, autoincrement=False),
        Column("hashes", Text, nullable=False),
    )
    op.create_table(
        "firsthand_texts",
        Column("entry", NUMBER, primary_key=True, autoincrement=False),
        Column("text", Text),
        Column("erased_by", NUMBER),
    )
    op.create_table(
        "firsthand_mentions",
        Column("token", Text, primary_key=True),
        Column("entry", NUMBER, primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "firsthand_policies",
        Column("digest", Text, primary_key=True),
        Column("text", Text, nullable=False),
    )
