"""Reads what an agent wrote: its sentences without their markup, and what each one cites."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence

from msgspec import Struct

from firsthand.support import codes
from firsthand.support.citing import Citation, citations, references
from firsthand.support.passages import stretches

Span = tuple[int, int]

_BULLET = r"[ \t>#]*(?:[-*•–+] +)?\**(?:(?:(?:Step|Method) )?\(?\d{1,2}[.):](?!\d))?"
_MARKUP = re.compile(rf"^{_BULLET}|`[^`\n]{{1,200}}`|&[a-z]{{2,6}};", re.MULTILINE)
_GROUPED = re.compile(r"\b\d{1,3}(?: \d{3})+\b")  # 100 000
_LABEL = re.compile(
    rf"{_BULLET}(?:(?<=\*\*)|\s*\*\*)[^*\n]{{1,80}}(?::\*\*|\*\*\s*(?:[:–—-]|$))"  # **In bold:**
    r"|#.*|(?:Step|Method|Option) \d+ [–—-] [^.]{1,40}$"
    rf"|{_BULLET}\s*(?:[^\s:]+ ){{0,4}}[^\s:]+:(?!\S)"  # A few words and a colon
)


class Sentence(Struct, gc=False):
    """A sentence of a message, or a stretch of a very long one."""

    number: int
    """The index of the caller's span."""
    start: int
    end: int
    codes: list[int]
    terms: set[int]
    marks: int
    """Every mark that any of its tokens bears."""
    label: int
    """How many of its tokens are a heading or a label, which names a topic and asserts nothing."""
    citations: list[Citation]
    topic: set[int]
    """The terms of the heading or the lead-in that it stands under."""


class Message(Struct, frozen=True):
    """What an agent said."""

    text: str
    """With spaces in the place of list marks, citations and code, so that offsets hold."""
    sentences: Sequence[Sentence]
    """Each holds a content word."""
    references: dict[str, str]
    """What its own list of sources says that each number stands for."""

    def token_spans(self, sentence: Sentence) -> list[Span]:
        """Where each token of the sentence is in the text."""
        tokens = codes.TOKEN.finditer(self.text[sentence.start : sentence.end])
        return [(sentence.start + one.start(), sentence.start + one.end()) for one in tokens]

    def span_of(self, sentence: Sentence, places: Sequence[int]) -> Span:
        """From the first to the last of these tokens."""
        spans = self.token_spans(sentence)
        return spans[min(places)][0], spans[max(places)][1]


def read(text: str, spans: Sequence[Span], settled: Iterable[Span] = ()) -> Message:
    """The message with these sentences. What lies in `settled` is left out of them."""
    listed = references(text)
    cited = [one for one in citations(text) if not overlaps(one[:2], listed.spans)]
    markup = (match.span() for match in _MARKUP.finditer(text) if match[0])
    marks = (one[:2] for one in cited if not one.name)
    plain = _blanked(text, [*markup, *marks, *listed.spans, *settled])
    plain = _GROUPED.sub(lambda figure: figure[0].replace(" ", ","), plain)
    sentences: list[Sentence] = []
    lead_in: Sentence | None = None
    for number, span in enumerate(spans):
        for start, end, encoded in stretches(plain, *span):
            if not (terms := codes.terms(encoded)):
                continue
            label = _LABEL.match(text, start, end) if _opens_line(text, start) else None
            labelled = len(codes.encode(plain[start : label.end()])) if label else 0
            sentence = Sentence(
                number, start, end, encoded, terms, codes.marks(encoded), labelled, [], set()
            )
            if labelled == len(encoded) or text[start:end].rstrip("*").endswith(":"):
                lead_in = sentence
            elif lead_in:
                _continue(lead_in, sentence, listed=plain[start] != text[start])
            sentences.append(sentence)
    _attach(text, cited, sentences)
    return Message(plain, sentences, listed.entries)


def _opens_line(text: str, start: int) -> bool:
    return not text[max(start - 12, 0) : start].rpartition("\n")[2].strip()


def _continue(lead_in: Sentence, sentence: Sentence, *, listed: bool) -> None:
    """Passes a heading's topic on, and to a list's items the denial of "It does not offer:"."""
    sentence.topic = lead_in.terms
    inherited = lead_in.codes[-1] & (codes.SHADOWED | codes.UNSTATED)
    if listed and inherited:
        sentence.codes = [code | inherited for code in sentence.codes]
        sentence.marks |= inherited


def _attach(text: str, cited: Sequence[Citation], sentences: Sequence[Sentence]) -> None:
    """Gives each citation to its sentence. One that follows a full stop belongs before it."""
    starts = [sentence.start for sentence in sentences]
    for citation in cited:
        at = bisect_right(starts, citation.start) - 1
        if at > 0 and citation.trailing and not _opens_line(text, starts[at]):
            at -= not text[starts[at] : citation.start].strip("([ ")
        if at >= 0 and "\n" not in text[sentences[at].end : citation.start]:
            sentences[at].citations.append(citation)


def _blanked(text: str, spans: list[Span]) -> str:
    pieces, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            start = max(start, done)
            pieces += [text[done:start], " " * (end - start)]
            done = end
    return "".join((*pieces, text[done:]))


def overlaps(span: Span, others: Sequence[Span]) -> bool:
    """Whether the span shares a character with any of the others."""
    return any(start < span[1] and span[0] < end for start, end in others)
