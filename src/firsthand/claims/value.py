"""A value as it was written, with a key that compares by meaning."""

from msgspec import Struct

from firsthand.terms import ClaimKind

Key = float | str | tuple[int, ...]
"""A number; normalised text; (year, month, day) with 0 for what is unstated; or (hour, minute).

A whole number too long for a float to hold exactly is an identifier, and its key is its digits.
"""

_AMOUNT = ClaimKind.AMOUNT  # Every rule asks for `amount`, and an enum is slow to give its members.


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
    negative: bool = False
    """An amount is written with a minus. Its key is its size."""
    per: tuple[str, ...] = ()
    """What a rate is for: ("kg", "day") in "50 mg/kg/day". Each is a unit, or else a noun."""
    zone: str = ""
    """The offset or the zone that is written with a time: "Z", "-05:00", "PST"."""

    @property
    def amount(self) -> float | None:
        """The size of an amount. Any other value has none, even a numbered identifier."""
        return self.key if self.kind is _AMOUNT and isinstance(self.key, float) else None
