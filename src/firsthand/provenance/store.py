"""A run's texts, searched by value. Nothing is parsed until a search hits it."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice, tee

from msgspec.structs import replace

from firsthand.claims import matching, spellings
from firsthand.claims.cells import values_in
from firsthand.claims.value import Key, Value
from firsthand.claims.values import words_of
from firsthand.provenance.sources import Fact, Source
from firsthand.terms import ClaimKind
from firsthand.text.corpus import Corpus, Probe, fold
from firsthand.text.english import FUNCTION_WORDS
from firsthand.text.parser import Record

Match = Callable[[Value, Value], bool]
Stretch = tuple[int, int]

EVERYWHERE = (1, 0)
_COMMON = 24
_REMEMBERED = 512
_PLURAL_END = re.compile(r"[sS]?(?![A-Za-z0-9])")
_SPELLED = (ClaimKind.IDENTIFIER, ClaimKind.NAME, ClaimKind.CITATION, ClaimKind.QUOTATION)


class Store:
    """Texts in the order in which they came, and what they imply without spelling it."""

    def __init__(self) -> None:
        self.by_step: dict[int, Source] = {}
        self._corpus: Corpus[Source] = Corpus()
        self._implied: defaultdict[Key, list[Fact]] = defaultdict(list)
        self._words: set[str] = set()
        """Words that have been searched for and found."""
        self._searches: dict[Hashable, Iterator[Fact]] = {}
        """Rule after rule asks for the same values. Until a text is added, they share a search."""

    def __len__(self) -> int:
        return len(self._corpus)

    def add(self, source: Source) -> None:
        """Take in a text."""
        source.position = self._corpus.add(source.text, source)
        self.by_step[source.step] = source
        self._searches.clear()

    def imply(self, fact: Fact) -> None:
        """Take in a value that no search would find, such as one that the user said yes to."""
        for key in (fact.value.key, *fact.value.also):
            self._implied[key].append(fact)

    def facts(
        self,
        value: Value,
        within: Stretch = EVERYWHERE,
        match: Match = matching.is_same,
        probes: Iterable[Probe] | None = None,
    ) -> Iterator[Fact]:
        """Every place that gives the value, the latest of each spelling first."""
        if within != EVERYWHERE:
            return self._search(value, within, match, probes)
        probes = None if probes is None else tuple(probes)
        asked = (replace(value, start=0, end=0), match, probes)
        if (search := self._searches.get(asked)) is None:
            if len(self._searches) >= _REMEMBERED:
                self._searches.clear()
            search = self._searches[asked] = tee(self._search(value, within, match, probes), 1)[0]
        found = tee(search)[1]
        return chain(found, self._implying(value, match)) if self._implied else found

    def _implying(self, value: Value, match: Match) -> Iterator[Fact]:
        for key in (value.key, *value.also):
            implied = reversed(self._implied.get(key, ()))
            yield from (each for each in implied if match(value, each.value))

    def _search(
        self,
        value: Value,
        within: Stretch,
        match: Match,
        probes: Iterable[Probe] | None,
    ) -> Iterator[Fact]:
        found: set[Fact] = set()
        for probe in spellings.probes(value) if probes is None else probes:
            for source, offset in self.hits(probe, within):
                fact = _read(source, offset, value, match)
                if fact and fact not in found:
                    found.add(fact)
                    yield fact

    def hits(self, probe: Probe, within: Stretch = EVERYWHERE) -> Iterator[tuple[Source, int]]:
        """Where a probe is found, latest first. A word in another script is searched as it is."""
        if probe.needle.isascii():
            return self._corpus.find(probe, *within)
        return self._in_other_scripts(probe.needle.decode(), within)

    def _in_other_scripts(self, word: str, within: Stretch) -> Iterator[tuple[Source, int]]:
        for source in reversed(self.by_step.values()):
            if not source.text.isascii() and within[0] <= source.position < (
                within[1] or len(self)
            ):
                lower, at = source.text.lower(), len(source.text)
                while (at := lower.rfind(word, 0, at)) >= 0:
                    yield source, at

    def has_word(self, word: str) -> bool:
        """Whether any text holds a word, given in lower case."""
        if word not in self._words and next(self.hits(spellings.word_probe(word)), None):
            self._words.add(word)
        return word in self._words

    def records_with(self, word: str, source: Source) -> Sequence[Record]:
        """The records of a text that hold a word or its plural, unless it is too common to tell."""
        if (records := source.records.get(word)) is None:
            probe = Probe(b" " + fold(word))
            hits = islice(self.hits(probe, source.stretch), 2 * _COMMON)
            whole = (at for _, at in hits if _PLURAL_END.match(source.text, at + len(word)))
            cells = map(source.document.cell_at, islice(whole, _COMMON))
            records = source.records[word] = tuple(cell.record for cell in cells if cell)
        return records

    def unheard(self, text: str) -> set[str]:
        """The text's content words that no text here holds."""
        return {w for w in words_of(text) if w not in FUNCTION_WORDS and not self.has_word(w)}

    def has_stem(self, stem: str, within: Stretch = EVERYWHERE) -> bool:
        """Whether any word there begins so."""
        return any(self.with_stem(stem, within))

    def with_stem(self, stem: str, within: Stretch = EVERYWHERE) -> Iterator[Source]:
        """The text of each word there that begins so."""
        return (source for source, _ in self._corpus.find(Probe(b" " + fold(stem)), *within))


def _read(source: Source, offset: int, value: Value, match: Match) -> Fact | None:
    """The fact at a hit, if what stands there really is the value."""
    numeric = value.text.lstrip("#").isdigit()
    if value.kind in _SPELLED and not numeric:
        if known := source.facts.get((offset, value.key)):
            return known
        if span := matching.spelled_at(value, source.text, offset):
            return source.fact(value, span[0])
        if value.kind in (ClaimKind.NAME, ClaimKind.QUOTATION):
            return None
    document = source.document
    if not (cell := document.cell_at(offset)):
        return None
    at = offset - cell.start
    for given in values_in(cell.name, cell.text, document.language):
        if given.start <= at < given.end and match(value, given):
            return source.fact(given, cell.start + given.start, cell)
    return None
