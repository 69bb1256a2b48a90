"""Alembic's entry point, run by `tables.migrate`."""

from alembic import context

from firsthand.ledger.tables import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
