"""The receiver's tables. Spans are the record; all else can be worked out again from them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

spans = Table(
    "firsthand_spans",
    metadata,
    Column("trace", Text, primary_key=True),
    Column("span", Text, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)
"""Each span once, however often it was sent."""

runs = Table(
    "firsthand_runs",
    metadata,
    Column("trace", Text, primary_key=True),
    Column("bundle", Text, nullable=False, index=True),
    Column("spans", Integer, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("received", Double, nullable=False, index=True),
    Column("due", Double, index=True),
    Column("judge", Text),
    Column("state", Text),
    Column("severity", Double),
    Column("findings", Integer),
    Column("calls", Integer),
    Column("halts", Integer),
    Column("words", Text),
    Column("entry", Text),
    Index("ix_firsthand_runs_worst", "severity", "received"),
)
"""A row for each trace. `due` is when it next needs an audit, and NULL while it is up to date.

Traces with one `bundle` are read together. `judge` names the version and policy of the last audit.
`state` is NULL until then, and for a trace that does not begin an agent's run.
"""

handoffs = Table(
    "firsthand_handoffs",
    metadata,
    Column("trace", Text, primary_key=True),
    Column("key", BigInteger, primary_key=True, autoincrement=False),
    Column("gave", Boolean, primary_key=True),
    Column("started", Double, nullable=False),
    Index("ix_firsthand_handoffs_key", "key", "gave", "started"),
)
"""Hashes of the messages that pass between traces."""

habits = Table(
    "firsthand_habits",
    metadata,
    Column("trace", Text, nullable=False, index=True),
    Column("agent", Text, nullable=False),
    *(Column(name, Integer, nullable=False) for name in ("began", "repeated", "acted", "disputed")),
)
"""Each agent's part in each run's findings."""
