"""Turns each token into one integer, so that all later work is done on arrays.

A code's high bits are its term, which all forms of a word share: the word's row in the lexicon,
or a checksum past the last row. Its low bits are the marks below.
"""

import re
from collections.abc import Iterable
from functools import reduce
from itertools import chain
from operator import or_
from zlib import crc32

from firsthand.memo import remembered
from firsthand.support import grammar
from firsthand.text import english
from firsthand.text.lexicon import lexicon
from firsthand.text.tokens import fold, stem

TOKEN = re.compile(
    r"[A-Za-z]\.(?:[A-Za-z]\.)+"  # U.S.
    r"|[^\W\d_]+(?:['’][^\W\d_]{1,2}\b|)"
    r"|[$€£¥]?\d+(?:[.:]\d+|,\d{3}(?!\d))*(?:%|(?:st|nd|rd|th)\b|)"
    r"|[,;:()—|]|[-–](?<!\S.)(?!\S)"
)
"""A word, a number with its sign or ending, or a mark that ends a phrase.

`re` is slow to enter a repeated group, so an optional part is written `(?:part|)`.
"""
_JOINTS = '"\\/=-'
"""They hold JSON, paths and links together, and are no part of any word or number."""

CONTENT = 1 << 0
"""It says something, as against a function word, a negation or punctuation."""
CAPITAL = 1 << 1
NUMBER = 1 << 2
NEGATION = 1 << 3
HEDGE = 1 << 4
PAUSE = 1 << 5
"""A comma or the like, which ends a phrase."""
TURN = 1 << 6
"""A "but" or the like, which ends the reach of a negation."""
SPEAKER = 1 << 7
PRONOUN = 1 << 8
"""A "he" or a "she", which says something only by its gender."""
FIELD = 1 << 9
"""Part of the name of a record's field."""
OWNER = 1 << 10
"""Part of the name of the field that holds that field."""
TRUE = 1 << 11
FALSE = 1 << 12
NULL = 1 << 13
COPULA = 1 << 14
TELLING = 1 << 15
"""A word such as "mention", which is about what a source says."""
CONTRARY = 1 << 16
ASKED = 1 << 17
"""Part of a question, which raises a matter and settles nothing."""
FINITE = 1 << 18
"""A verb that can head a clause: "is", "offers"."""
OPENER = 1 << 19
"""After a comma or an "and", it starts a new clause: "it", "which"."""
SOURCE = 1 << 20
"""A word such as "passage", which names a source."""
MONEY = 1 << 21
PERCENT = 1 << 22
DENIED = 1 << 23
"""A negation surely governs it: "sells no *tea* or *milk*"."""
SHADOWED = 1 << 24
"""A negation comes before it in its clause: "sells no *tea*, and *milk*"."""
DENIED_LATER = 1 << 25
"""A negation that follows denies it: "*tea* is not sold"."""
UNSTATED = 1 << 26
"""Its clause says that a source is silent: "there is no mention of *tea*"."""
PRESENCE = 1 << 27
VERB = 1 << 28
"""It is mostly a verb, and is no noun that is made from one."""
COMPOUND = MONEY
"""In a field's name, which has no money: two of its words as one, such as "takeout"."""
WORKED_OUT = TRUE
"""In a message, which has no fields: a new figure that follows from those of the sources."""
YEAR = 1 << 29
MARK_BITS = 30

NEGATIVE = SHADOWED | DENIED_LATER | FALSE
STATE = TRUE | FALSE | NULL

_CLASSES = {
    HEDGE: english.HEDGES,
    SPEAKER: english.SPEAKERS,
    COPULA: english.COPULAS,
    TELLING: grammar.TELLING,
    CONTRARY: grammar.CONTRARIES,
    FINITE: grammar.AUXILIARIES,
    OPENER: grammar.OPENERS,
    SOURCE: grammar.SOURCES,
    PRESENCE: grammar.PRESENCE,
}
_CLASS_MARKS = {
    word: sum(mark for mark, members in _CLASSES.items() if word in members)
    for word in chain(*_CLASSES.values())
}
_GENDERS = {"he": "he", "him": "he", "his": "he", "she": "she", "her": "she", "hers": "she"}
_MONTHS = {name[:cut]: n for name, n in english.MONTHS.items() for cut in (3, None)} | {"Sept": 9}
_UNDOING = re.compile("(?:un|in|ir|im|dis)([a-z]{4,})")
_CLOCK = re.compile(r"(\d\d?):(\d\d?)(?::\d\d)?")
_SIGNS = "$€£¥"
_MOSTLY = 0.6
_FIRST_UNKNOWN = 1 << 16
_REMEMBERED, _LONGEST_REMEMBERED = 100_000, 40


def _numeral(token: str) -> str:
    """One spelling for "5", "5.0", "5:00" and "17:00": enough to align, not to judge, a value."""
    if clock := _CLOCK.fullmatch(token):
        hour, minute = int(clock[1]) % 12 or 12, int(clock[2])
        return f"{hour}:{minute}" if minute else str(hour)
    token = token.replace(",", "")
    return token.rstrip("0").rstrip(".") if "." in token else token.lstrip("0") or "0"


def _classify(word: str) -> tuple[str, int]:
    """The word's plain form, and its marks."""
    if "⁄" in word:  # "¾" cannot be lined up with "3/4", which is two numbers
        return word, 0
    if word[0].isdigit() or word[0] in _SIGNS:
        unit = MONEY * (word[0] in _SIGNS) | PERCENT * (word[-1] == "%")
        unit |= YEAR * (len(word) == 4 and word.startswith(("19", "20")))
        return _numeral(word.strip(f"{_SIGNS}%stndrh")), CONTENT | NUMBER | unit
    if not word[0].isalpha():
        return word if word in "();:" else ",", PAUSE | TURN * (word in ";|")
    marks = _CLASS_MARKS.get(word, 0)
    if word in grammar.SILENCES:
        return "not", NEGATION | TELLING | COPULA
    if word.endswith("n't"):
        return "not", NEGATION | FINITE | marks
    if word in grammar.NEGATIONS:
        plain = word if word in ("no", "non", "without") else "not"
        return plain, NEGATION | COPULA * (word in grammar.ABSENCES) | FINITE * (word == "lacks")
    return _classify_plain(word.partition("'")[0], marks)


def _classify_plain(word: str, marks: int) -> tuple[str, int]:
    if word in english.NUMBER_WORDS:
        return str(english.NUMBER_WORDS[word]), CONTENT | NUMBER
    if word in _GENDERS:
        return _GENDERS[word], CONTENT | PRONOUN | marks
    if word in english.CONTRASTS:
        return word, PAUSE | TURN | marks
    if word in english.FUNCTION_WORDS:
        return word, marks
    words = lexicon()
    if (undone := _UNDOING.fullmatch(word)) and words.opposes(word, undone[1]):
        return word, CONTENT | CONTRARY
    verbal = words.parts[words.row(word), 1] > _MOSTLY
    if word.endswith("ed") or (verbal and len(word) - len(stem(word)) <= 2):
        marks |= VERB | FINITE * (word[-1] == "s")
    return word.replace(".", ""), marks | CONTENT


@remembered(_REMEMBERED // 2)
def code_of(token: str) -> int:
    """The code of one token."""
    if token in _MONTHS:  # so that "June" aligns with 2028-06-30
        return code_of(str(_MONTHS[token]))
    word, marks = _classify(grammar.SHORT_FORMS.get(token) or fold(token) or token)
    term = lexicon().row(word) or _FIRST_UNKNOWN + crc32(stem(word).encode())
    return term << MARK_BITS | marks | CAPITAL * token[0].isupper()


def term_of(word: str) -> int:
    """The term of one word."""
    return _codes_of(word)[0] >> MARK_BITS


class _Spellings(dict[str, tuple[int, ...]]):
    """The codes of what lies between two spaces. Looking it up beats scanning it threefold."""

    def __missing__(self, spelling: str) -> tuple[int, ...]:
        encoded = tuple(map(code_of, TOKEN.findall(spelling)))
        if len(self) > _REMEMBERED:
            self.clear()
        if len(spelling) <= _LONGEST_REMEMBERED:
            self[spelling] = encoded
        return encoded


_codes_of = _Spellings().__getitem__


def encode(text: str) -> list[int]:
    """The code of each token of the text."""
    for idiom, plain in grammar.IDIOMS:
        text = text.replace(idiom, plain)
    return list(chain.from_iterable(map(_codes_of, text.split())))


def terms(codes: Iterable[int]) -> set[int]:
    """The terms of the tokens that say something."""
    return {code >> MARK_BITS for code in codes if code & CONTENT}


def terms_in_order(codes: Iterable[int]) -> list[int]:
    """The same, as they come."""
    return [code >> MARK_BITS for code in codes if code & CONTENT]


def terms_in(text: str) -> set[int]:
    """The terms of a text, for less work than encoding it takes."""
    for joint in _JOINTS:
        text = text.replace(joint, " ")
    return terms(chain.from_iterable(map(_codes_of, set(text.split()))))


def marks(codes: Iterable[int]) -> int:
    """Every mark that any of the tokens bears."""
    return reduce(or_, codes, 0)


def says_anything(codes: list[int]) -> bool:
    """Whether there is a content word among them."""
    return any(map(CONTENT.__and__, codes))
