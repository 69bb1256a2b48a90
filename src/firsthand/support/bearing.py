"""A few sentences with the passages that bear on them: what the rules and the network work on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from firsthand.support import codes, figures
from firsthand.support.abbreviations import Abbreviations
from firsthand.support.library import Library
from firsthand.support.message import Message, Sentence
from firsthand.support.passages import Passage
from firsthand.support.timetables import Mention, Timetable, day_terms, mentions, timetables
from firsthand.text.lexicon import lexicon

_TOKENS_AT_ONCE = 600
_NEAR = 2
_MANY = 3
_RARE = 0.85


class Bearing:
    """Sentences of one message, beside their evidence."""

    def __init__(
        self, message: Message, sentences: Sequence[Sentence], library: Library, request: str
    ) -> None:
        self.message, self.sentences, self.library = message, sentences, library
        self.request = request
        self.focus = codes.terms_in(request[:400])
        """The terms of what the user asked."""
        wanted = [sentence.terms for sentence in sentences]
        if any("day" in self.text_of(one) or "daily" in self.text_of(one) for one in sentences):
            wanted.append(day_terms())
        self.passages = library.bearing_on(wanted, self.focus)
        self.abbreviations = Abbreviations(self.passages)
        self._nearest: dict[int, list[Passage]] = {}
        self._statements_near: dict[int, list[Passage]] = {}
        self._mentions: dict[int, list[Mention]] = {}

    def text_of(self, sentence: Sentence) -> str:
        """The sentence without its markup."""
        return self.message.text[sentence.start : sentence.end]

    def word_at(self, sentence: Sentence, place: int) -> str:
        """One token of the sentence, as it was written."""
        return self.message.text[slice(*self.message.span_of(sentence, [place]))]

    def states(self, sentence: Sentence) -> bool:
        """Whether it is a statement, and not a question or a heading."""
        asks = self.text_of(sentence).rstrip("* ").endswith("?")
        return not asks and sentence.label < len(sentence.codes)

    @cached_property
    def names(self) -> set[int]:
        """The terms that the passages capitalise, and not merely to open a sentence."""
        prose = [passage.codes for passage in self.passages if not passage.field]
        inner = set(chain.from_iterable(encoded[1:] for encoded in prose))
        first = (one[0] for one in prose if weight(codes.terms(one[:1])) > _RARE)
        titled = (codes.encode(heading) for heading in {one.heading for one in self.passages})
        capital = codes.terms(code for code in chain(inner, first, *titled) if code & codes.CAPITAL)
        return capital - codes.terms(code for code in inner if not code & codes.CAPITAL)

    @cached_property
    def switches(self) -> dict[Passage, set[int]]:
        """The fields that are true or false, each with the terms that tell it from the others.

        An empty field among several such is one too. Alone, "null" may well stand for "none".
        """
        fields = {
            passage: [code for code in passage.codes if code & codes.FIELD]
            for passage in self.passages
            if passage.field and passage.codes[-1] & codes.STATE
        }
        # A word that opens several names, as in `can_edit` and `can_share`, names none of them.
        labels = {tuple(code >> codes.MARK_BITS for code in label) for label in fields.values()}
        openings = Counter(label[0] for label in labels if len(label) > 1)
        shared = {term for term, count in openings.items() if count > 1}
        owners = Counter(passage.field.rpartition(".")[0] for passage in fields)
        return {
            passage: codes.terms(label) - shared
            for passage, label in fields.items()
            if not passage.codes[-1] & codes.NULL
            or owners[passage.field.rpartition(".")[0]] >= _MANY
        }

    @cached_property
    def timetables(self) -> list[Timetable]:
        """Those among the passages."""
        return timetables(self.passages)

    def times_in(self, sentence: Sentence) -> list[Mention]:
        """The days and hours that the sentence names, if there is a timetable to hold them to."""
        if not self.timetables:
            return []
        if sentence.start not in self._mentions:
            self._mentions[sentence.start] = mentions(self.text_of(sentence))
        return self._mentions[sentence.start]

    def nearest(self, sentence: Sentence) -> list[Passage]:
        """The passages that share anything with the sentence, best first."""
        if sentence.start not in self._nearest:
            self._nearest[sentence.start] = _ranked(self.passages, sentence.terms)
        return self._nearest[sentence.start]

    def statements_near(self, sentence: Sentence) -> list[Passage]:
        """The same, of those that state something."""
        if sentence.start not in self._statements_near:
            self._statements_near[sentence.start] = _ranked(self.statements, sentence.terms)
        return self._statements_near[sentence.start]

    @cached_property
    def statements(self) -> list[Passage]:
        """The passages that state something."""
        return [passage for passage in self.passages if passage.states]

    @cached_property
    def denied(self) -> set[int]:
        """The terms that a negation governs in any passage."""
        denying = (one.codes for one in self.passages if one.marks & codes.DENIED)
        return codes.terms(filter(codes.DENIED.__and__, chain.from_iterable(denying)))

    def follows(self, sentence: Sentence, place: int) -> bool:
        """Whether the figure at this place is a rounding of the sources' figures, or their sum."""
        figure = self.word_at(sentence, place)
        unit = sentence.codes[place] & (codes.MONEY | codes.PERCENT)
        counted = codes.terms(sentence.codes[place + 1 : place + 3])
        numbered = [one for one in self.passages if one.marks & codes.NUMBER]
        alike = [one.text for one in numbered if one.marks & unit]
        near = [one.text for one in self.nearest(sentence)[:_NEAR]]
        counting = [one.text for one in numbered if counted & one.terms and not one.field]
        return figures.rounds(figure, near + alike + counting) or any(
            figures.is_worked_out(figure, self.text_of(sentence), some[:_NEAR])
            for some in (near, alike)
        )


def bearings(message: Message, library: Library, request: str = "") -> Iterator[Bearing]:
    """The message in parts: large enough to share the overhead, yet with few passages each."""
    part: list[Sentence] = []
    tokens = 0
    for sentence in message.sentences:
        if tokens > _TOKENS_AT_ONCE:
            yield Bearing(message, part, library, request)
            part, tokens = [], 0
        part.append(sentence)
        tokens += len(sentence.codes)
    if part:
        yield Bearing(message, part, library, request)


def _ranked(passages: Sequence[Passage], terms: set[int]) -> list[Passage]:
    scores = {one: weight(both) for one in passages if (both := terms & one.terms)}
    return sorted(scores, key=scores.__getitem__, reverse=True)


def weight(terms: Iterable[int]) -> float:
    """How much it says to find these terms: up to 1 for each, by how rare it is."""
    return sum(map(_rarity.__getitem__, terms))


class _Rarity(dict[int, float]):
    def __missing__(self, term: int) -> float:
        if term >= len(lexicon()):
            return 1.0
        self[term] = float(lexicon().rarity[term])
        return self[term]


_rarity = _Rarity()
