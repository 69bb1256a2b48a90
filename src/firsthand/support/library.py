"""Holds a run's sources, and chooses the passages to read for some sentences."""

from collections.abc import Sequence

from msgspec.structs import replace

from firsthand.support import codes
from firsthand.support.chunks import Chunk, Document, chunks
from firsthand.support.index import Index
from firsthand.support.passages import Passage, heading_terms, passages, terms_of
from firsthand.text.language import is_english

WHOLE = 7000
"""Evidence of more characters than this is never read whole: an index picks what is read."""
_CHUNKS, _NEAREST, _BESIDE = 3, 4, 3
_KEPT = 128
"""How many chunks stay read."""
_FOCUS = 0.3
"""How much a word of the request counts, beside one of the sentence."""


class Library:
    """Every chunk of a run's sources. Work is put off until something is asked of it."""

    def __init__(self) -> None:
        self._uncut: list[tuple[str, Document]] = []
        self._chunks: list[Chunk] = []
        self.documents: dict[Document, bool] = {}
        """All that can be cited, in order, each with whether more than its title is known."""
        self._size = self._foreign = 0
        self._index = Index()
        self._kept: dict[int, list[Passage]] = {}
        self._whole: list[Passage] = []
        self._vocabulary: set[int] = set()

    def add(self, text: str, document: Document) -> None:
        """Takes in a source."""
        self._uncut.append((text, document))

    def open(self) -> None:
        """Cuts up what has come in. Call it before asking anything."""
        known = len(self._chunks)
        for text, document in self._uncut:
            self._size += len(text)
            self._foreign += 0 if is_english(text) else len(text)
            self._chunks += chunks(text, document)
        self._uncut.clear()
        for chunk in self._chunks[known:]:
            self.documents[chunk.document] = self.documents.get(chunk.document) or chunk.has_text
            if self.is_whole:
                self._whole += (read := passages(chunk))
                self._vocabulary.update(*[passage.terms for passage in read])
        if not self.is_whole:
            self._whole, self._vocabulary = [], set()

    @property
    def is_empty(self) -> bool:
        """No source says anything."""
        return not (self._whole if self.is_whole else self._chunks)

    @property
    def is_whole(self) -> bool:
        """It is so short that all of it is read for every sentence."""
        return self._size <= WHOLE

    @property
    def is_foreign(self) -> bool:
        """Most of the evidence is not in English."""
        return 2 * self._foreign > self._size

    @property
    def _indexed(self) -> Index:
        for chunk in self._chunks[self._index.size :]:
            self._index.add(terms_of(chunk))
        return self._index

    def _read(self, entry: int) -> list[Passage]:
        read = self._kept[entry] = self._kept.pop(entry, []) or passages(self._chunks[entry])
        if len(self._kept) > _KEPT:
            del self._kept[next(iter(self._kept))]
        return read

    def holds(self, term: int) -> bool:
        """Whether any source has the term."""
        return term in self._vocabulary if self._whole else len(self._indexed.entries(term)) > 0

    def documents_with(self, term: int) -> set[Document]:
        """The documents that have the term."""
        return {self._chunks[entry].document for entry in self._indexed.entries(term).tolist()}

    def bearing_on(self, sentences: Sequence[set[int]], focus: set[int]) -> list[Passage]:
        """The passages that could back sentences with these terms, in order.

        Among passages that fit alike, those that have the terms of `focus` come first.
        """
        if self._whole:
            return self._whole
        index = self._indexed
        hints = {term: _FOCUS * weight for term, weight in index.weights(focus).items()}
        chosen: dict[tuple[int, int], Passage] = {}
        for wanted in sentences:
            weights = index.weights(wanted)
            entries = index.nearest(weights, _CHUNKS)
            if hints:
                weights = hints | weights
                entries += index.nearest(weights, _CHUNKS)
            chosen |= self._best(sorted(set(entries)), weights)
        stray = set[int]().union(*sentences).difference(*(one.terms for one in chosen.values()))
        found = [chosen[place] for place in sorted(chosen)]
        found += filter(None, map(self._glimpse, sorted(stray)))
        return found or self._read(len(self._chunks) - 1)[-1:]

    def _best(
        self, entries: list[int], weights: dict[int, float]
    ) -> dict[tuple[int, int], Passage]:
        """Of these chunks' passages, the best, and those that hold what the best lack."""
        read, wanted = {entry: self._read(entry) for entry in entries}, set(weights)
        shared, scores = {}, {}
        for entry in entries:
            headed = wanted & heading_terms(self._chunks[entry].heading)
            for at, passage in enumerate(read[entry]):
                if terms := wanted & passage.terms:
                    shared[entry, at] = terms
                    scores[entry, at] = sum(map(weights.__getitem__, terms | headed))
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        chosen, covered = ranked[:_NEAREST], set[int]()
        for place in ranked:
            if not shared[place] <= covered:
                chosen.append(place)
                covered |= shared[place]
        for entry, best in ranked[:1]:
            # A pronoun's name, or a field's record, is in the passages next to the best one.
            # A record is read whole, since its fields bear on each other.
            fellows = enumerate(read[entry])
            chosen += [(entry, at) for at, one in fellows if one.field or abs(at - best) == 1]
        return {(entry, at): read[entry][at] for entry, at in chosen}

    def _glimpse(self, term: int) -> Passage | None:
        """The term with the tokens beside it. No word that a source holds may look new."""
        for entry in self._index.entries(term)[-1:].tolist():
            for passage in self._read(entry):
                if term in passage.terms:
                    at = [code >> codes.MARK_BITS for code in passage.codes].index(term)
                    near = passage.codes[max(at - _BESIDE, 0) : at + _BESIDE]
                    if not codes.says_anything(near):
                        return passage
                    return replace(passage, codes=near, marks=codes.marks(near))
        return None
