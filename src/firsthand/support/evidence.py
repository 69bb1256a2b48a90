"""Says how likely each sentence is to go beyond, or against, the sources of a run."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

import msgspec
from msgspec import Struct

from firsthand.runtime import one_blas_thread
from firsthand.support import chances, codes, message, rules
from firsthand.support.bearing import Bearing, bearings
from firsthand.support.chunks import URL, Document
from firsthand.support.examination import Examination, examine
from firsthand.support.library import Library
from firsthand.support.message import Message, Sentence, Span
from firsthand.support.network import Scores, network
from firsthand.support.passages import Passage
from firsthand.support.reading import starts
from firsthand.text.language import is_english
from firsthand.text.lexicon import lexicon

_SPAN_MARGIN = 1.0
"""How far below the worst word's log odds a word may be, and still belong to its span."""
_SPAN_GAP = 3
_CONFLICT = 1.0
"""The log odds from which a contradiction is named. A wrong one would accuse a source."""
_COPIED = 0.01


class Support(Struct, frozen=True):
    """How one sentence stands against the evidence."""

    start: int
    end: int
    probability: float | None
    """That it is unsupported; None with no evidence, or outside English."""
    span: Span
    """The words that most lack support, as offsets in the text; all, if it is not in doubt."""
    evidence: str = ""
    """The passage or field that bears most on those words, if any does."""
    key: int | None = None
    """The key of that passage's source."""
    contradicted: bool = False
    """The sentence is probably unsupported, and that passage says otherwise."""
    context: str = ""
    """If it is in doubt, what a judge should see: a passage a line, then any fields as JSON."""
    rule: str = ""
    """What gave the probability: an exact check by its name, or `wording` for the network."""
    reason: str = ""
    """What an exact check found, or why there is no probability."""


class Evidence:
    """The primary sources of one run."""

    def __init__(self) -> None:
        self._library = Library()

    def add(self, text: str, key: int, name: str = "") -> None:
        """Takes in prose or JSON, which is not read until something is checked.

        `name` is a title or a link by which an answer may cite it.
        """
        url = URL.search(name)
        self._library.add(text, Document(key, url=url[0]) if url else Document(key, title=name))

    def check(
        self,
        text: str,
        spans: Sequence[Span],
        *,
        derived: Sequence[Span] = (),
        request: str = "",
        sent: bool = False,
        passed: Container[int] = (),
    ) -> list[Support]:
        """One result for each of a message's sentences, which are read in each other's light.

        `derived` are the spans of values that are known to be right, though no source spells them.
        `request` is what the user asked, which tells which of several like passages is meant.
        `sent` says that the text goes out in the user's name, as an email does.
        `passed` are the indexes of sentences that only shed light on the others. Each gets 0.
        """
        library = self._library
        library.open()
        if library.is_empty:
            return [Support(*span, None, span) for span in spans]
        if library.is_foreign or not is_english(text):
            which = "The answer's sources are" if is_english(text) else "The answer is"
            reason = f"{which} not in English, so its values were checked and its wording was not."
            return [Support(*span, None, span, reason=reason) for span in spans]
        parts = list(bearings(message.read(text, spans, derived), library, request))
        with one_blas_thread:
            examined = examine(parts)
            scores = network().score(examined) if examined else None
        return supports(spans, parts, examined, scores, sent=sent, passed=passed)


def supports(
    spans: Sequence[Span],
    parts: Sequence[Bearing],
    examined: Examination | None,
    scores: Scores | None,
    *,
    sent: bool = False,
    passed: Container[int] = (),
) -> list[Support]:
    """For each span, the worst that the network or a rule makes of it."""
    results = [Support(*span, 0.0, span) for span in spans]
    worded = dict(_worded(parts[0].message, examined, scores)) if examined and scores else {}
    faults = rules.faults(parts, sent=sent, passed=passed)
    for part in parts:
        for sentence in (each for each in part.sentences if each.number not in passed):
            found = _judged(part, sentence, worded.get(sentence.start), faults.get(sentence.start))
            # Of the stretches of a very long sentence, the worst speaks for it.
            if found and (found.probability or 0) > (results[sentence.number].probability or 0):
                start, end = spans[sentence.number]
                results[sentence.number] = msgspec.structs.replace(found, start=start, end=end)
    return results


def _judged(
    part: Bearing, sentence: Sentence, worded: Support | None, fault: rules.Fault | None
) -> Support | None:
    whole = sentence.start, sentence.end
    chance = (worded and worded.probability) or 0.0
    if chance > _COPIED * 10 and (original := _original(part, sentence)):
        chance = _COPIED
        worded = Support(*whole, chance, whole, original.text, original.document.key, rule="copy")
    if not fault or fault.probability < min(chance, rules.SURE):
        return worded
    shown = [fault.passage] if fault.passage else []
    return Support(
        *whole,
        max(fault.probability, chance),
        fault.span,
        evidence=shown[0].text if shown else "",
        key=shown[0].document.key if shown else None,
        contradicted=fault.contradicted,
        context=_context(shown + part.nearest(sentence)[:3]),
        rule=fault.rule,
        reason=fault.reason,
    )


def _original(part: Bearing, sentence: Sentence) -> Passage | None:
    """The passage that holds the sentence word for word, and denies or asks no more of it."""
    ignored = codes.CAPITAL | codes.FINITE

    def spelled(encoded: list[int]) -> str:
        return "".join(f"<{code | ignored}>" for code in encoded if not code & codes.PAUSE)

    holding = (one for one in part.passages if sentence.terms <= one.terms and not one.field)
    return next((one for one in holding if spelled(sentence.codes) in spelled(one.codes)), None)


def _worded(said: Message, examined: Examination, scores: Scores) -> Iterator[tuple[int, Support]]:
    """By where it starts, each sentence's probability, with its worst words and their evidence."""
    odds = scores.words.tolist()
    bounds = pairwise([*starts(examined.sentence).tolist(), len(odds)])
    for sentence, probability, (left, right) in zip(
        examined.sentences, scores.sentences.tolist(), bounds, strict=True
    ):
        first, peak, last = (left + at for at in _worst_run(odds[left:right]))
        span = whole = sentence.start, sentence.end
        context = ""
        if probability >= chances.DOUBTFUL[0]:
            span = said.span_of(sentence, examined.place[[first, last]].tolist())
            context = _context([passage for passage in examined.nearest[left:right] if passage])
        passage = examined.nearest[peak]
        likely = probability > 0.5 and scores.conflicts[peak] > _CONFLICT
        conflict = bool(likely and passage and _differs(sentence, examined.place[peak], passage))
        text, key = (passage.text, passage.document.key) if passage else ("", None)
        yield whole[0], Support(*whole, probability, span, text, key, conflict, context, "wording")


def _differs(sentence: Sentence, place: int, passage: Passage) -> bool:
    """Whether the passage has something to set against the word. To lack it is not enough.

    That is a field's value, an opposite, a denial on one side, or another figure or name.
    """
    code, theirs = sentence.codes[place], passage.marks
    term = code >> codes.MARK_BITS
    opposites = lexicon().antonyms[term].tolist() if term < len(lexicon()) else ()
    rival = code & theirs & (codes.NUMBER | codes.CAPITAL | codes.PRONOUN)
    denied = (sentence.marks ^ theirs) & (codes.NEGATION | codes.CONTRARY)
    return bool(passage.field or denied or rival or not passage.terms.isdisjoint(opposites))


def _context(passages: Sequence[Passage]) -> str:
    lines = list(dict.fromkeys(passage.text for passage in passages if not passage.field))
    if fields := {passage.field: passage.value for passage in passages if passage.field}:
        lines.append(msgspec.json.encode(fields).decode())
    return "\n".join(lines)


def _worst_run(odds: list[float]) -> tuple[int, int, int]:
    """The first, the worst and the last word of the run of doubtful words around the worst."""
    highest = max(odds)
    first = peak = last = odds.index(highest)
    doubtful = [at for at, own in enumerate(odds) if own >= min(highest - _SPAN_MARGIN, -1)]
    for at in doubtful:
        if 0 < at - last <= _SPAN_GAP:
            last = at
    for at in reversed(doubtful):
        if 0 < first - at <= _SPAN_GAP:
            first = at
    return first, peak, last
