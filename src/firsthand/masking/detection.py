"""Finds secrets in text: by a service's prefix, by the name before them, or by their setting.

Every event of a run is searched, so a pattern runs only where a plain search says that it could
match. Searches are made on ASCII bytes, one for each character, so that offsets hold.
"""

import re
from collections.abc import Iterator
from functools import cache

from firsthand.masking import layouts, patterns
from firsthand.masking.layouts import Span

_TOKEN_CHARACTERS = bytes(
    ord("x" if re.fullmatch(rb"[\w.:~-]", bytes([byte])) else " ") for byte in range(256)
)
_SHORTEST_TOKEN = b"x" * 15
_BASE64_BODY = r"[\w+/=-]{20,}+"
_TOKEN_BODY = r"[\w+=~-]{12,}+(?:\.[\w=-]{6,}+)*+|[\w-]{1,11}+(?:\.[\w=-]{6,}+)++"
_WORD_START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=%[0-9A-F]{2}))"

_QUOTE = r"""\\*+["'`]"""
_ASSIGNED = rf"""(?:{_QUOTE}\]?|\*\*)?[ \t]{{0,40}}+(?:: ?str ?=|=>|:=|[:=](?![=:]))(?:\*\*)?"""
_IN_NEXT_FIELD = rf"(?:{_QUOTE})?,?(?:\s|\\n){{1,40}}+(?:{_QUOTE})?value(?:{_QUOTE})?:"
_TOLD = r"(?:(?: (?:for|of|on)(?: \S{1,60}){1,4}?)? (?:is|was|to|as)(?: now)?:?)? "
_VALUE = (
    rf"(?:(?P<assigned>{_ASSIGNED}|{_IN_NEXT_FIELD}|>)[ \t]{{0,40}}+|{_TOLD})"
    r"(?:\\*+(?P<quote>[\"'`])(?!\\*+(?P=quote))"
    r"(?:(?:bearer|basic|token) )?(?P<quoted>[^\s,;)+][^\n]{2,4000}?)"
    r"\\*+(?P=quote)|(?:(?:bearer|basic|token) )?"
    r"""(?P<bare>(?:[^\s"'`\\<>&;,]++|[&;,](?![\w ]{1,30}=))++))"""
)
_NAME_REACH = 40
_LONG_VALUE = 300

_PLACEHOLDER = re.compile(patterns.PLACEHOLDERS, re.IGNORECASE)
_CODE = re.compile(r"[A-Za-z_][\w.]*(?:[(\[].*|\.[A-Za-z_]+)|[a-z]+(?:_[a-z]+)+\d?")
_ADDRESS = re.compile(r"[~.]{0,2}/[\w.-]+(?:/|$)|\w+://|[A-Za-z]:\\|arn:")
_RANDOM = re.compile(r"[A-Za-z0-9]{16}|(?=[A-Za-z]{0,9}\d)(?=\d{0,9}[A-Za-z])[A-Za-z0-9]{10}")
_MAYBE_RANDOM = re.compile(rb"(?<![A-Za-z0-9])(?:[A-Za-z]{16}|(?=[A-Za-z]*+\d)[A-Za-z0-9]{10})")
_CAMEL_CASE = re.compile(r"[A-Z]?[a-z]+(?:[A-Z][a-z]+)*")
_LAST_WORD = re.compile(r"([A-Z]?[a-z]+|[A-Z]+)[ _.-]?$")
_YAML_NAME = re.compile(r"(?:\n|\\n) *[a-z_.-]*$")
_AT_END = re.compile(r"\r?\n|\\[rn]|$")
_SECRET_KEYS = frozenset(patterns.SECRET_KEYS.split())
_OPEN_KEYS = frozenset({"", *patterns.OPEN_KEYS.split()})
_OPEN_TOKENS = frozenset(patterns.OPEN_TOKENS.split())

_MOST_REMEMBERED = 8192
_without_secrets: set[int] = set()
"""Hashes of texts that were searched in vain. Prompts and results recur from run to run."""


def find(text: str) -> list[Span]:
    """Where the secrets in a text are. Spans may overlap, and come in no order."""
    if hash(text) in _without_secrets:
        return []
    if not (spans := list(_search(text))):
        if len(_without_secrets) >= _MOST_REMEMBERED:
            _without_secrets.clear()
        _without_secrets.add(hash(text))
    return spans


def _search(text: str) -> Iterator[Span]:
    raw = text.encode("ascii", "replace")
    lower = raw.lower()
    yield from _prefixed(text, raw)
    if not (present := _keywords_in(lower.decode(), text)):
        return
    for keyword, pattern, chosen in _NAMES:
        if keyword in present:
            yield from _named(text, _assignments(_compiled(pattern), lower), chosen=chosen)
    spans = list(layouts.find(text, present))
    for keyword, pattern in patterns.SETTINGS:
        if keyword in present:
            spans += (match.span("secret") for match in _compiled(pattern).finditer(lower))
    yield from (span for span in spans if not _PLACEHOLDER.search(text[slice(*span)]))


def _keywords_in(lower: str, text: str) -> dict[str, str]:
    """Each keyword that is there, with the form of the text in which to look for it."""
    found = {
        k: lower for stem, keywords in _KEYWORDS if stem in lower for k in keywords if k in lower
    }
    return found if text.isascii() else found | {k: text for k in _NOT_ASCII if k in text}


def _by_stem(keywords: set[str]) -> list[tuple[str, list[str]]]:
    """Keywords under the shortest that each holds, so that one search can rule several out."""
    stems: dict[str, list[str]] = {}
    for keyword in sorted(keywords, key=lambda each: (len(each), each)):
        stems.setdefault(next((s for s in stems if s in keyword), keyword), []).append(keyword)
    return list(stems.items())


def _name_rule(name: str, *, chosen: bool) -> tuple[str, str, bool]:
    keyword = re.split(r"\W|s\?", name)[0]
    return keyword, rf"(?P<name>{name})(?:[_-]?(?:{patterns.NAME_SUFFIXES}))?(?={_VALUE})", chosen


_NAMES = (
    *(_name_rule(name, chosen=True) for name in patterns.PASSWORD_NAMES),
    *(_name_rule(name, chosen=False) for name in patterns.KEY_NAMES),
)
_NOT_ASCII = [word for word in patterns.PASSWORD_WORDS if not word.isascii()]
_KEYWORDS = _by_stem(
    {keyword for keyword, _, _ in _NAMES}
    | {keyword for keyword, _ in patterns.SETTINGS}
    | {*filter(str.isascii, patterns.PASSWORD_WORDS), *patterns.KEY_WORDS, *patterns.COLUMN_WORDS}
)
_PREFIX = "{}(?:(?P<base64>{})|{})".format(
    _WORD_START,
    *("|".join(each.values()) for each in (patterns.BASE64_PREFIXES, patterns.PREFIXES)),
)


@cache
def _compiled(pattern: str) -> re.Pattern[bytes]:
    """Patterns are compiled on first need, since the hook starts anew for every call."""
    return re.compile(pattern.encode())


def _prefixed(text: str, raw: bytes) -> Iterator[Span]:
    shape, end = raw.translate(_TOKEN_CHARACTERS) + b" ", 0
    while (start := shape.find(_SHORTEST_TOKEN, end)) >= 0:
        word_end = end = shape.find(b" ", start)
        if not _MAYBE_RANDOM.search(raw, start, end):
            continue
        while start < word_end and (prefix := _compiled(_PREFIX).search(raw, start, word_end)):
            body = _compiled(_BASE64_BODY if prefix["base64"] else _TOKEN_BODY).match(
                raw, prefix.end()
            )
            start = body.end() if body else prefix.end()
            end = max(end, start)
            rest = text[prefix.end() : start]
            if _RANDOM.search(rest) and not _PLACEHOLDER.search(rest):
                yield prefix.start(), start


def _assignments(pattern: re.Pattern[bytes], lower: bytes) -> Iterator[re.Match[bytes]]:
    """A value may hold the next name, as in "key API_KEY=…", but a long one is read only once."""
    place = 0
    while match := pattern.search(lower, place):
        yield match
        long = match.end("bare") - match.end() > _LONG_VALUE
        place = match.end("bare") - _LONG_VALUE if long else match.end()


def _named(text: str, matches: Iterator[re.Match[bytes]], *, chosen: bool) -> Iterator[Span]:
    for match in matches:
        quoted = match["quoted"] is not None
        start, end = match.span("quoted" if quoted else "bare")
        value = text[start:end] if quoted else _without_punctuation(text[start:end])
        if len(value) < 4 or _PLACEHOLDER.search(value) or _ADDRESS.match(value):
            continue
        name = text[match.start() : match.end("name")]
        before = text[max(match.start() - _NAME_REACH, 0) : match.start()]
        # A variable of the environment, as in DB_PASSWORD=postgres, is never a sentence or code.
        literal = bool(match["assigned"]) and (quoted or name.isupper())
        # Nor is a word that is all of a setting in a YAML file.
        if chosen and match["assigned"] == b":" and value.islower() and value.isalpha():
            literal = literal or bool(_YAML_NAME.search(before) and _AT_END.match(text, end))
        if not quoted and _CODE.fullmatch(value) and match["assigned"] != b"=" * literal:
            continue
        # In "kubectl get secret db-2", what follows the word is a name.
        password = chosen and (match["assigned"] or name.lower() != "secret")
        if _is_password(value, literal) if password else _is_key(before, name, value, literal):
            yield start, start + len(value)


def _without_punctuation(value: str) -> str:
    return value.rstrip(".,;:]}*" if "(" in value else ".,;:]}*)")


def _is_password(value: str, literal: bool) -> bool:
    if " " in value:
        return literal and not re.search(r"(?i)\b(?:pass\w*|secret)\b|[.:?]$", value)
    mixed = re.search(r"\d|[!@#$%^&*+~].|[a-z][A-Z].*[a-z][A-Z].*[a-z][A-Z]", value)
    return literal or (len(value) >= 6 and bool(mixed))


def _is_key(before: str, name: str, value: str, literal: bool) -> bool:
    word = match[1].lower() if (match := _LAST_WORD.search(before)) else ""
    if " " in value and name.lower() != "cookie":
        return False
    random = bool(_RANDOM.search(value)) and not _CAMEL_CASE.fullmatch(value)
    mixed = len(value) >= 8 and bool(re.search(r"\d", value) and re.search(r"[A-Za-z]", value))
    match name.lower():
        case "key" if word in _SECRET_KEYS:
            return random or mixed or (literal and len(value) >= 8 and name.isupper())
        case "key":
            named = literal and word not in _OPEN_KEYS and not (value.islower() or value.isupper())
            return random and (named or name.isupper() or before.endswith(("?", "&")))
        case "token" if word in _OPEN_TOKENS or re.fullmatch(r"0x[0-9a-fA-F]{40}", value):
            return False
    return random or (mixed and literal)
