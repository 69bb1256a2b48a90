"""A value as it was written, with a key that compares by meaning."""

from msgspec import Struct

from firsthand.terms import ClaimKind

Key = float | str | tuple[int, ...]
"""A number; normalised text; (year, month, day) with 0 for what is unstated; or (hour, minute)."""


class Value(Struct, frozen=True, gc=False):
    """An identifier, amount, date, time, name, quotation or citation."""

    kind: ClaimKind
    text: str
    start: int
    end: int
    key: Key
    also: tuple[Key, ...] = ()
    """Other readings of an ambiguous spelling, such as 03/04/2027."""
    parts: tuple[Key, ...] = ()
    """Coarser facts that it implies: a date's year, an account's last four digits."""
    forms: tuple[Key, ...] = ()
    """Shorter exact names for it, which it vouches for: a phone number's national form."""
    unit: str = ""
    """A name from `units.UNITS`."""
    slack: float = 0.0
    """How far off an amount may be and still round to what is written."""
