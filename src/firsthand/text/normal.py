"""Brings text to one spelling. Every character keeps its offset, so a match points into both."""

import re

_PLAIN = {
    **dict.fromkeys("\u2010\u2011\u2012\u2212", "-"),
    **dict.fromkeys("\u00a0\u2002\u2003\u2007\u2008\u2009\u200a\u202f\u3000", " "),
    **{chr(zero + n): str(n) for zero in (0x660, 0x6F0, 0x966, 0xFF10) for n in range(10)},
    **{chr(0xFF21 + n): chr(0x41 + n) for n in range(26)},
    **{chr(0xFF41 + n): chr(0x61 + n) for n in range(26)},
    "％": "%",
    "＄": "$",
    "￥": "¥",
}
_UNUSUAL = re.compile(f"[{''.join(_PLAIN)}]")
_ESCAPES = {"\\n": " \n", '\\"': ' "', "\\t": " \t", "\\r": "  ", "\\/": " /", "\\'": " '"}
"""The commonest first."""
_ESCAPED_AGAIN = re.compile(r"""(\\\\(?:\\\\)*+)(\\["'])?""")
_CODE_POINTS = re.compile(r"(?:\\{1,2}u(?!00[0-7])[0-9a-fA-F]{4})+")


def normal(text: str) -> str:
    """The text with plain hyphens, spaces, digits and Latin letters."""
    return text if text.isascii() else _UNUSUAL.sub(lambda match: _PLAIN[match[0]], text)


def unescaped(text: str) -> str:
    """The inside of a quoted string, with each escape as a space and the character it means."""
    if "\\" not in text:
        return text
    if "\\\\" in text:
        text = _ESCAPED_AGAIN.sub(_once_less, text)
    for escape, meaning in _ESCAPES.items():
        if "\\" in text:  # one character is found many times faster than two
            text = text.replace(escape, meaning)
    return text.replace("\0", "\\")


def with_letters_restored(text: str) -> str:
    """The text with the letters that JSON wrote as escapes. This alone moves offsets."""
    return _CODE_POINTS.sub(_letters, text) if "\\u" in text else text


def _once_less(match: re.Match[str]) -> str:
    """The backslashes that are left stay together, and next to the quote that they escape."""
    return ("\0" * (len(match[1]) // 2) + (match[2] or "")[1:]).rjust(len(match[0]))


def _letters(match: re.Match[str]) -> str:
    units = bytes.fromhex(match[0].replace("\\", "").replace("u", ""))
    return units.decode("utf-16-be", "replace")
