"""What can go wrong with a ledger."""

from firsthand.errors import FirsthandError


class LedgerError(FirsthandError):
    """The ledger or its key cannot be read or written."""


class NotAuthenticError(LedgerError):
    """Something is not as a trusted key signed it."""
