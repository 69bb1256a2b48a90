"""Whether a value that a source gives is the one that is claimed."""

import re

from firsthand.claims.identifiers import national_forms
from firsthand.claims.units import clash
from firsthand.claims.value import Value
from firsthand.claims.values import words_of
from firsthand.memo import remembered
from firsthand.terms import ClaimKind
from firsthand.text.patterns import word_set

_CODE = re.compile(r"(?=.*[A-Z])[A-Z\d]{6,34}")
"""People type such a code with gaps of their own, as in SW1A 1AA or an IBAN."""
_NUMBERED = re.compile(r"[A-Za-z]{2,}[-_]\d+")
"""People say "dock 2" for `dock-2`."""
_NAMING = r"(?<!the )(?<!my )(?<!this )(?<!\ba ){}(?=[.,;?!)](?!\d)|\Z| (?:for|and|is|please)\b)"
"""In "give the user 500 credits", the number names nobody."""
_JOINERS = word_set("- _")


def is_same(claimed: Value, given: Value) -> bool:
    """Whether both are one value, apart from spelling."""
    keys = (given.key, *given.also, *given.forms)
    if claimed.kind is ClaimKind.IDENTIFIER:
        if claimed.text[0] == "+" and given.key in national_forms(claimed.text):
            return True
        return claimed.key in keys and not given.unit
    if claimed.key not in keys and not any(key in keys for key in claimed.also):
        return False
    return not clash(claimed.unit, given.unit)


def is_rounding_of(claimed: Value, given: Value) -> bool:
    """Whether an amount rounds to the claimed one, at the precision with which that is written."""
    if not claimed.amount or given.amount is None or clash(claimed.unit, given.unit):
        return False
    return abs(given.amount - claimed.amount) <= min(claimed.slack, claimed.amount / 8) * (1 + 1e-9)


def is_part_of(claimed: Value, given: Value) -> bool:
    """Whether the claimed value is a coarser form: a date's year, or a card's last four digits."""
    return claimed.key in given.parts


def spelled_at(claimed: Value, text: str, offset: int) -> tuple[int, int] | None:
    """Where the text around an offset spells a name or an identifier, and nothing longer."""
    words = _words(claimed.text)
    reach = 2 * len(claimed.text) + 16
    start = max(offset - reach, 0)
    around = text[start : offset + reach].lower()
    exact = claimed.text.lower()
    if claimed.kind is not ClaimKind.IDENTIFIER and len(words) > 1 and exact not in around:
        if not all(word in around for word in words):
            return None
        spans = [found.span() for found in _loosely(words).finditer(around)]
        if " " not in claimed.text:  # "my last email" is no id, though `last_email` has its words
            written = ((span, text[start + span[0] : start + span[1]]) for span in spans)
            spans = [span for span, each in written if " " not in each or each[0].isupper()]
    elif claimed.kind is ClaimKind.IDENTIFIER and exact not in around:
        retyped = _retyped(claimed.text)
        spans = [found.span() for found in retyped.finditer(around)] if retyped else []
    else:
        spans, at = [], -1
        while (at := around.find(exact, at + 1)) >= 0:
            spans.append((at, at + len(exact)))
    folder = claimed.text.startswith("/")
    for left, right in spans:
        if left <= offset - start < right and _stands_alone(around, left, right, folder=folder):
            return start + left, start + right
    return None


def _stands_alone(text: str, left: int, right: int, *, folder: bool) -> bool:
    before, after = text[max(left - 2, 0) : left].rjust(2), text[right : right + 2].ljust(2)
    if (_is_letter(before[1]) and text[left].isalnum()) or _is_letter(after[0]):
        return False
    dotted = text[left].isdigit() and before[1] == "." and before[0].isdigit()
    if dotted or (before[1] in _JOINERS and before[0].isalnum() and text[left].isalnum()):
        return False
    continues = after[0] in _JOINERS or (folder and after[0] == "/")  # a folder is not its contents
    continues |= after[0] == "." and after[1].isdigit() and text[right - 1].isdigit()
    return not (continues and after[1].isalnum())


def _is_letter(character: str) -> bool:
    """Scripts without spaces set no word apart, so their characters continue none."""
    return character.isalnum() and character < "\u2e80"


@remembered(1024)
def _words(text: str) -> tuple[str, ...]:
    return tuple(words_of(text))


@remembered(512)
def _loosely(words: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(r"[\W_]{1,6}".join(map(re.escape, words)))


@remembered(512)
def _retyped(identifier: str) -> re.Pattern[str] | None:
    """How people write it with gaps of their own."""
    if _CODE.fullmatch(identifier):
        return re.compile(" ?".join(identifier.lower()))
    named = _NAMING.format(" ".join(_words(identifier)))
    return re.compile(named) if _NUMBERED.fullmatch(identifier) else None
