"""Keeps users' text from acting on a terminal."""

import re

# Control characters other than tab and newline, direction overrides, and lone surrogates.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with every character that a terminal would obey written as its escape."""
    return _ACTIVE.sub(lambda match: ascii(match[0])[1:-1], text)
