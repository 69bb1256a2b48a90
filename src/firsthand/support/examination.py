"""Gathers all that the network is told about a message. Fitting and use share this."""

import re
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from firsthand.support import changes, codes
from firsthand.support.alignment import Alignment
from firsthand.support.bearing import Bearing
from firsthand.support.features import Overlap, describe
from firsthand.support.message import Sentence, overlaps
from firsthand.support.passages import Passage
from firsthand.support.reading import Reading
from firsthand.support.vocabulary import Vocabulary
from firsthand.text.lexicon import Floats, Ints

_OWN_LENGTH = re.compile(r"\b\d+ words\b")
_MAY_BE_NEW = codes.UNSTATED | codes.SOURCE | codes.NUMBER
_BRIEF, _LONG = 30, 55
"""Content words in a message."""


class Examination(Struct, frozen=True):
    """A message laid beside the evidence. Arrays have a row for each word that is examined."""

    sentences: Sequence[Sentence]
    """Those that have such a word."""
    features: Floats
    rows: Ints
    """The word's row in the lexicon."""
    missing: Floats
    """How far the evidence lacks the word, from 0 to 1."""
    sentence: Ints
    """The index of its sentence in `sentences`."""
    place: Ints
    """Its index among the tokens of its sentence."""
    phrase: Ints
    """The number of its phrase, from 0."""
    nearest: Sequence[Passage | None]
    """The passage that bears most on it."""


def examine(parts: Sequence[Bearing]) -> Examination | None:
    """Examines the parts of one message; None if they assert nothing."""
    asserting = [(part, kept) for part in parts if part.passages and (kept := _assertions(part))]
    claims = [Reading([encoded for _, encoded in kept]) for _, kept in asserting]
    brief = brevity(sum(map(len, claims))) > 0
    sentences: list[Sentence] = []
    features, words, nearest = [], [], []
    for (part, kept), claim in zip(asserting, claims, strict=True):
        own = [sentence for sentence, _ in kept]
        setting = _setting(part, own, len(sentences))
        table, missing, passages = _described(part, claim, setting, brief=brief)
        features.append(table)
        numbers = claim.sentence + len(sentences)
        words.append((claim.rows, missing, numbers, claim.place, claim.phrase))
        nearest += passages
        sentences += own
    if not sentences:
        return None
    rows, missing, sentence, place, phrase = map(np.concatenate, zip(*words, strict=True))
    breaks = (phrase[1:] != phrase[:-1]) | (sentence[1:] != sentence[:-1])
    phrase = np.append(0, breaks.cumsum())
    table = np.concatenate(features)
    return Examination(sentences, table, rows, missing, sentence, place, phrase, nearest)


def _described(
    part: Bearing, claim: Reading, setting: Floats, *, brief: bool
) -> tuple[Floats, Floats, list[Passage | None]]:
    """For each word: its features, how far the evidence lacks it, and its nearest passage."""
    evidence = Reading([passage.codes for passage in part.passages])
    overlap = Overlap(claim, Vocabulary(evidence))
    closely = np.zeros((changes.WIDTH + 1, len(claim)), np.float32)
    if brief:
        closely[:] = np.ones(len(claim)), *changes.compare(Alignment(claim, evidence)).values()
    columns = *describe(overlap).values(), setting[claim.sentence].T, closely
    table = np.concatenate(columns, axis=None, dtype=np.float32).reshape(-1, len(claim)).T
    nearest = [part.passages[at] if at >= 0 else None for at in overlap.nearest().tolist()]
    return table, 1 - overlap.backed, nearest


def brevity(words: int) -> float:
    """From 1 for a message that is read for changed words, to 0 for one read for additions."""
    return min(max((_LONG - words) / (_LONG - _BRIEF), 0.0), 1.0)


def _assertions(part: Bearing) -> list[tuple[Sentence, list[int]]]:
    asserted = ((sentence, _asserted(part, sentence)) for sentence in part.sentences)
    return [pair for pair in asserted if codes.says_anything(pair[1])]


def _asserted(part: Bearing, sentence: Sentence) -> list[int]:
    """The sentence's codes, with only those left as content that the network is to judge.

    A new word in a label is no claim, nor is one of which the sources are said to be silent. Days
    and hours that have a timetable are the rule's to judge.
    """
    if sentence.label == len(sentence.codes) and not sentence.marks & codes.NUMBER:
        return []
    encoded, holds = list(sentence.codes), part.library.holds
    for place, code in enumerate(encoded):
        if (place < sentence.label or code & _MAY_BE_NEW) and not holds(code >> codes.MARK_BITS):
            encoded[place] = _as_new(part, sentence, place)
    settled = [(one.start, one.end) for one in part.times_in(sentence) if one.kind != "but"]
    if any(code & codes.CAPITAL and not holds(code >> codes.MARK_BITS) for code in encoded[1:]):
        settled += part.abbreviations.find(part.text_of(sentence))
    if sentence is part.message.sentences[0]:
        settled += (length.span() for length in _OWN_LENGTH.finditer(part.text_of(sentence)))
    if settled:
        for place, token in enumerate(codes.TOKEN.finditer(part.text_of(sentence))):
            if overlaps(token.span(), settled):
                encoded[place] &= ~codes.CONTENT
    return encoded


def _as_new(part: Bearing, sentence: Sentence, place: int) -> int:
    """The code of a label's word, or of a figure, that no source has."""
    code = sentence.codes[place]
    if code & codes.UNSTATED or not code & codes.NUMBER:
        return code & ~codes.CONTENT
    if not part.follows(sentence, place):
        return code
    # A figure of one or two digits may follow by chance, so the network has the last word on it.
    digits = re.sub(r"\D", "", part.word_at(sentence, place)).strip("0")
    return code & ~codes.CONTENT if len(digits) > 2 else code | codes.WORKED_OUT


def _setting(part: Bearing, sentences: Sequence[Sentence], before: int) -> Floats:
    """For each sentence: its place in the message, and its form."""
    total = len(part.message.sentences)
    last = part.message.sentences[-1]
    table = []
    for number, sentence in enumerate(sentences, before):
        text = part.text_of(sentence)
        form = text.endswith(":"), text.endswith("?"), text[0] == " ", '"' in text or "“" in text
        place = 1 / total, number / total, number == 0, sentence is last
        table.append((*place, *form, bool(part.times_in(sentence))))
    return np.array(table, np.float32)
