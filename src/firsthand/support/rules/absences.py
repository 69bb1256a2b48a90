"""Finds a sentence that says that something is not there, when a source shows it."""

import re

from firsthand.support import codes, grammar
from firsthand.support.bearing import Bearing, weight
from firsthand.support.codes import CONTENT, MARK_BITS
from firsthand.support.message import Sentence
from firsthand.support.passages import Passage
from firsthand.support.rules.fault import SURE, UNSURE, Fault
from firsthand.text.patterns import anywhere, one_of

NO_SUCH = re.compile(
    r"(?P<before>[^,;:]{1,80}?) do(?:es)?(?: not|n['’]t) (?:\w+ly )?exist\W*(?:$|[,;]|and\b)"
    r"|\b[Tt]here is no such (?:\w+ as )?(?P<after>[^,;:]{1,80})"
)
_ABSENT = codes.NEGATION | codes.NEGATIVE | codes.NULL | codes.ASKED | codes.HEDGE
_FAILING = anywhere(r"\w*error\w*", r"fail\w*", "missing", "invalid", r"delet\w+", r"remov\w+")
_NARROWING = anywhere(
    "further", "more", "other", "additional", r"specific\w*", r"exact\w*", r"detail\w*", "beyond",
    r"explicit\w*", r"direct\w*", r"precise\w*", "full", "complete", "how", "why", "which", "when",
)  # fmt: skip
_SOURCES = one_of(" ".join(sorted(grammar.SOURCES)))
_SILENCE = anywhere(
    "information",
    r"(?:no|not|never|\w+n.t) (?:\w+ )?mention\w*",
    rf"{_SOURCES} (?:\w+ ){{0,2}}(?:no|not|nothing|\w+n.t)",
    rf"(?:in|of) the (?:\w+ )?{_SOURCES}",
)
_SAYING = codes.TELLING | codes.SOURCE
_ENOUGH = 0.5


def denied_existence(bearing: Bearing, sentence: Sentence) -> Fault | None:
    """A claim that X does not exist, when all that the sources say of X shows that it does."""
    text = bearing.text_of(sentence)
    if not (("exist" in text or "no such" in text) and (match := NO_SUCH.search(text))):
        return None
    thing = codes.encode(match["before"] or match["after"])
    wanted = codes.terms(thing)
    if weight(wanted) < 2 * _ENOUGH or any(code & codes.HEDGE for code in sentence.codes):
        return None
    naming = [passage for passage in bearing.passages if wanted <= passage.terms]
    if any(_doubts(one, wanted) or _FAILING.search(one.text.lower()) for one in naming):
        return None
    # To ask for a thing is not to show it. A line that was pasted into the request does.
    shown = [one for one in naming if not _is_asked_for(one, bearing.request)]
    if not shown:
        return None
    span = sentence.start + match.start(), sentence.start + len(text[: match.end()].rstrip(".,; "))
    return Fault("absence", SURE, span, "A source shows that it exists.", shown[-1])


def _is_asked_for(passage: Passage, request: str) -> bool:
    pasted = "\n" in request and passage.text[-1] not in ".?!:"
    spoken = any(code & codes.SPEAKER for code in passage.codes)
    return passage.text in request and (spoken or not pasted)


def denied_mention(bearing: Bearing, sentence: Sentence) -> Fault | None:
    """A claim that the sources say nothing of X, when one passage or field is about X."""
    if not sentence.marks & codes.UNSTATED:
        return None
    lower = bearing.text_of(sentence).lower()
    if not _SILENCE.search(lower):
        return None
    narrowed = _NARROWING.search(lower)
    faults = []
    for places in _topics(bearing, sentence):
        wanted = {sentence.codes[at] >> MARK_BITS for at in places}
        naming = [one for one in bearing.passages if wanted <= one.terms]
        shown = [one for one in naming if one.text not in bearing.request]
        if (
            weight(wanted) >= _ENOUGH
            and shown
            and not any(_is_silent(one, wanted) for one in shown)
        ):
            plain = not narrowed and (len(wanted) > 1 or bool(shown[0].field))
            span = bearing.message.span_of(sentence, places)
            chance = SURE if plain else UNSURE
            faults.append(Fault("absence", chance, span, "A source does speak of this.", shown[0]))
    return max(faults, key=lambda fault: fault.probability, default=None)


def _topics(bearing: Bearing, sentence: Sentence) -> list[list[int]]:
    """The places of the words of each thing that the sources are said to be silent on."""
    breaks = {codes.term_of("and"), codes.term_of("or")}
    verbs = {codes.term_of(word) for word in ("say", "provide", "give", "contain", "include")}
    fillers = verbs | codes.terms_in("any anything regarding available about")
    topics: list[list[int]] = [[]]
    for at, code in enumerate(sentence.codes):
        term = code >> MARK_BITS
        if code & codes.PAUSE or term in breaks:
            topics.append([])
        elif code & codes.UNSTATED and code & CONTENT and not (code & _SAYING or term in fillers):
            topics[-1].append(at)
    return [places for places in topics if places]


def _doubts(passage: Passage, wanted: set[int]) -> bool:
    return any(code & _ABSENT for code in passage.codes if code >> MARK_BITS in wanted)


def _is_silent(passage: Passage, wanted: set[int]) -> bool:
    marks = codes.NULL | codes.FALSE | codes.UNSTATED | codes.ASKED
    return any(code & marks for code in passage.codes if code >> MARK_BITS in wanted)
