"""Identifiers and addresses, which match exactly apart from spelling that carries no meaning."""

import re
from urllib.parse import unquote

from firsthand.claims.value import Key, Value
from firsthand.memo import remembered
from firsthand.terms import ClaimKind

HARDWARE_ADDRESS = r"[0-9A-Fa-f]{2}(?:(?::[0-9A-Fa-f]{2}){5}|(?:-[0-9A-Fa-f]{2}){5})(?![\w:-])"
CITATION = r"""
    (?:[a-z][a-z0-9+]{1,15}+://|www\.|(?i:doi:\s?)?10\.\d{4,9}/)
    (?:[^\s<>"'`()\[\]{}|\\。、，]|\([^\s()]{0,200}\)){1,2000}
"""
IDENTIFIER = r"""
    [0-9A-Za-z_À-ɏͰ-ӿ.+%-]{1,64}+@[0-9A-Za-z_À-ɏͰ-ӿ-]{1,63}               # an e-mail address, in
        (?:\.[0-9A-Za-z_À-ɏͰ-ӿ-]{1,63}){1,8}                              # a script with spaces
  | [A-Z]{2}\d\d(?:\ [A-Z0-9]{4}){2,7}(?:\ [A-Z0-9]{1,3}\b(?<=\d))?       # an IBAN in groups
  | \+\d{1,3}(?:[ .-]?\(\d{1,4}\)|[ .-]?\d){7,14}(?!\d)                   # phone numbers
  | \(\d{2,5}\)[ ]?\d{3,4}[ .-]?\d{3,4}(?!\d)
  | (?:0\d{1,4}(?:[ ]\d{2,8}){1,4}|\d{3}[ ]\d{3}[ ]\d{4}|\d{4}(?:[ ]\d{4}){2,4})(?![.,:]?\d)
  | (?!\d{1,3}(?:\.\d{3})+(?!\.?\d))\d+(?:\.\d+){2,}(?:-\w+)?(?!\w)       # versions, IPv4
  | (?!(?:\d\d?-\d{1,4}|\d{3}-\d{1,3})(?![-\d])|(?:1\d|20)\d\d-(?:1\d|20)?\d\d(?![-\d])
      | \d+00-\d+00(?![-\d]))
    \d+(?:-\d+)+(?![\w]|[.,:]\d|-\w)                                      # digits, not a range
  | (?:0\d{2,}|(?<![.,])\d{16,})(?![A-Za-z0-9_]|[-.,:]\d)                  # 007, or very long
  | (?!\d[\d.,]{0,40}(?:[-–/x]\d[\d.,]{0,40})?                            # not "5kg" or "3-day"
        (?:(?:-[A-Za-z][a-z]+)+|[a-z]{1,7}|[kKMGTm][BLbWg]?|mEq|IU|(?<=\.\d)B|(?<=\.\d\d)B
          | [eE][-+]?\d)?
        (?![A-Za-z0-9_]|-\d|-[A-Z](?![a-z]))
      | (?:USD|EUR|GBP|CHF|Rs\.?|(?i:pre|post|mid|top|early|late|under|over)-)\d)
    (?=[A-Za-z_./-]{0,80}+\d)[A-Za-z0-9_]{1,256}(?:[-./][A-Za-z0-9_]{1,256}){0,24}
"""
_SEPARATORS = re.compile(r"[\s#()+_/-]")
_BETWEEN_WORDS = re.compile(r"(?<!\d)[\s#_-]|[\s_-](?!\d)")
_PHONE = re.compile(r"\+[\d ().-]+|\(?\d{3}\)?[ .-]?\d{3}[ .-]\d{4}")
_HARDWARE_ADDRESS = re.compile(HARDWARE_ADDRESS)
_PIECES = re.compile(r"[^\W_]+")
_DIGIT_RUNS = re.compile(r"\d+")
_URL_NOISE = re.compile(r"^(?:https?://)?(?:www\.)?(?:(?:dx\.)?doi\.org/|doi:\s?)?|#.*$")
_HASH = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_SORT_CODE = re.compile(r"\d\d-\d\d-\d\d")
_VERSION = re.compile(r"[vV]\d+(?:\.\d+)+")
_SHORT_HASHES = range(7, 13)
_LEGIBLE_DIGITS = 7
_RELEASE = re.compile(r"(?<=[-_@:=])v?(\d++(?:\.\d++){2,3})")
_EXACT_DIGITS = 15


def identifier(text: str, start: int = 0) -> Value:
    """The text as an identifier."""
    key, parts, forms = _read(text)
    return Value(
        ClaimKind.IDENTIFIER, text, start, start + len(text), key, parts=parts, forms=forms
    )


def citation(text: str, start: int = 0) -> Value:
    """The text as a link or a DOI."""
    text = text.rstrip(".,;:!?*_’”")
    key = _URL_NOISE.sub("", unquote(text).lower()).rstrip("/")
    page = key.partition("?")[0]
    parts = (page, page.partition("/")[0])
    return Value(
        ClaimKind.CITATION, text, start, start + len(text), key, parts=parts, forms=_steps(key)
    )


def key_of(text: str) -> Key:
    """What two spellings of one identifier share."""
    text = text.casefold()
    if "@" in text:
        return text
    if not text.isalnum():
        text = _without_gaps(text)
    if text.isdecimal() and text[0] != "0" and len(text) <= _EXACT_DIGITS:
        return float(text)
    return text


def national_forms(number: str) -> tuple[Key, ...]:
    """How an international phone number might be written at home, for any country code."""
    digits = "".join(_DIGIT_RUNS.findall(number.replace("(0)", "")))
    return tuple(key_of(trunk + digits[cut:]) for cut in (1, 2, 3) for trunk in ("", "0"))


def _without_gaps(text: str) -> str:
    if _HARDWARE_ADDRESS.fullmatch(text):
        return text.replace("-", ":")
    if _PHONE.fullmatch(text):
        text = text.replace("(0)", "").replace(".", "")
    # Long numbers are grouped to be legible. In short ones, such as bay 1-23, the gap means much.
    legible = sum(map(str.isdecimal, text)) >= _LEGIBLE_DIGITS
    return (_SEPARATORS if legible else _BETWEEN_WORDS).sub("", text)


@remembered(4096)
def _read(text: str) -> tuple[Key, tuple[Key, ...], tuple[Key, ...]]:
    return key_of(text), _parts(text), _forms(text)


def _forms(text: str) -> tuple[Key, ...]:
    if text[0] == "+":
        return national_forms(text)
    if _HASH.fullmatch(text):
        return tuple(key_of(text[:length]) for length in _SHORT_HASHES)
    if _SORT_CODE.fullmatch(text):
        return (key_of(text.replace("-", "")),)
    if _VERSION.fullmatch(text):
        return (float(text[1:]) if text.count(".") == 1 else text[1:],)
    return _steps(text) if "/" in text else ()


def _steps(path: str) -> tuple[Key, ...]:
    """The identifiers along a path or in a query."""
    return tuple(key_of(step) for step in re.split(r"[/?=&]", path) if _DIGIT_RUNS.search(step))


def _parts(text: str) -> tuple[Key, ...]:
    if "@" in text:
        return tuple(text.casefold().split("@"))
    runs = _DIGIT_RUNS.findall(text)
    release = _RELEASE.findall(text)
    pieces = dict.fromkeys((*runs, *_PIECES.findall(text), *release, "".join(runs)[-4:]))
    return tuple(key_of(piece) for piece in pieces if piece != text and _DIGIT_RUNS.search(piece))
