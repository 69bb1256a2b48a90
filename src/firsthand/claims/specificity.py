"""How particular a value is. The more so, the less likely it is to be there by chance."""

import re

from firsthand.claims.units import MONEY
from firsthand.claims.value import Value
from firsthand.terms import ClaimKind

_FILE = re.compile(r"\.[a-z]\w{0,4}$")
_COUNTABLE = 12
_CONVENTIONAL = frozenset(
    [*range(13), 0.5, 24, 52, 60, 100, 180, 360, 365, 1000, 1024, 3600, 86400, 1e6]
)


def is_distinctive(value: Value) -> bool:
    """Whether it is an identifier or address that nobody knows by heart, unlike "H2O" or a site."""
    text = value.text
    if value.kind is ClaimKind.CITATION:
        path = str(value.key).partition("/")[2]
        return "/" in path or "-" in path or any(map(str.isdigit, path))
    if value.kind is not ClaimKind.IDENTIFIER or is_file_name(value):
        return False
    code = len(text) >= 6 and text.isalnum() and text.isupper()
    return "@" in text or code or sum(map(str.isdigit, text)) >= 4


def is_file_name(value: Value) -> bool:
    """Whether it ends as a file's name does."""
    return "@" not in value.text and bool(_FILE.search(value.text))


def is_weighty(value: Value) -> bool:
    """Whether it matters even in a plan or a request, where other values are free choices."""
    return value.unit in MONEY or is_distinctive(value)


def is_trivial(value: Value) -> bool:
    """Whether it is a small whole number, which is mostly a count of something in plain view."""
    if (amount := value.amount) is None:
        return False
    if not amount or value.text.isalpha():
        return amount <= _COUNTABLE
    return amount <= _COUNTABLE and not amount % 1 and not value.unit


def is_conventional(value: Value) -> bool:
    """Whether it is a number that any calculation may bring with it, as 12 and 100 are."""
    return value.amount in _CONVENTIONAL


def step_of(amount: float) -> float:
    """The coarsest of a hundred, ten, one and a cent that the amount is a multiple of."""
    if amount % 1 and (amount := round(amount, 6)) % 1:
        return 0.01
    return 1.0 if amount % 10 else 10.0 if amount % 100 else 100.0


def is_year(value: Value) -> bool:
    """Whether it is a bare number that may well be a year, and so is no result of a sum."""
    return len(value.text) == 4 and value.text.isdigit() and 1900 <= int(value.text) <= 2100


def is_numbered(value: Value) -> bool:
    """Whether it is an identifier, or a bare number so long that it may well be one."""
    return value.kind is ClaimKind.IDENTIFIER or (len(value.text) > 4 and value.text.isdigit())
