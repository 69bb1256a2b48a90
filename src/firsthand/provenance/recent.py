"""The few results that an agent is taken to have in view."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import overload

from firsthand.claims.fields import field_named
from firsthand.claims.values import words_of
from firsthand.provenance.sources import Source
from firsthand.text.english import FUNCTION_WORDS
from firsthand.text.tokens import stem

_IN_VIEW = 6
_OPENING = 400
_SHORT_WORD = 2


def topics_of(text: str) -> set[str]:
    """The stems by which two texts are seen to be about the same thing."""
    words = set(words_of(text)) - FUNCTION_WORDS
    return {stem(word) for word in words if len(word) > _SHORT_WORD}


def bears_on(result: Source, topics: set[str]) -> bool:
    """Whether a result's tool, what it was asked for or its opening is about any of the topics."""
    if result.topics is None:
        asked = result.call.arguments.text if result.call and result.call.arguments else ""
        things = " ".join(field_named(result.name).words[1:])
        result.topics = topics_of(f"{things} {asked[:_OPENING]} {result.text[:_OPENING]}")
    return not topics.isdisjoint(result.topics)


def _repeats(result: Source, earlier: Source) -> bool:
    """Whether the same call has given the same answer again."""
    same = result.name == earlier.name and result.text == earlier.text
    return same and bool(
        result.call and earlier.call and result.call.subject == earlier.call.subject
    )


class Recent(Sequence[Source]):
    """The latest results, in order. One that bears on the request outlasts those that do not."""

    def __init__(self) -> None:
        self._results: list[Source] = []
        self.dropped: set[str] = set()
        """The tools of which a result has passed out of view."""

    @overload
    def __getitem__(self, index: int) -> Source: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Source]: ...
    def __getitem__(self, index: int | slice) -> Source | Sequence[Source]:
        return self._results[index]

    def __len__(self) -> int:
        return len(self._results)

    def __iter__(self) -> Iterator[Source]:
        return iter(self._results)

    def __reversed__(self) -> Iterator[Source]:
        return reversed(self._results)

    def latest(self, count: int, topics: set[str]) -> list[Source]:
        """The last few, and the last few that are not idle. The latest is first."""
        newest = self._results[::-1]
        needed = [each for each in newest if not self._is_idle(each, topics)]
        return list(dict.fromkeys((*newest[:count], *needed[: count + 1])))

    def add(self, result: Source, topics: set[str]) -> None:
        """Take in a result. The last two stay whatever they are about."""
        self._results = [each for each in self._results if not _repeats(result, each)] + [result]
        if len(self._results) > _IN_VIEW:
            older = self._results[:-2]
            idle = (each for each in older if self._is_idle(each, topics))
            aside = (each for each in older if not bears_on(each, topics))
            oldest = next(chain(idle, aside, older))
            self._results.remove(oldest)
            self.dropped.add(oldest.name)

    def _is_idle(self, result: Source, topics: set[str]) -> bool:
        """Whether its tool has been used again, and it has nothing to do with the request."""
        again = any(each.name == result.name and each.step > result.step for each in self._results)
        return again and not bears_on(result, topics)
