"""Remembers what was made of texts, since prompts and results recur from run to run."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

_OVERHEAD = 40
"""What an entry takes beside its text, as so many characters."""


class Memo(dict[tuple[str, ...], T], Generic[T]):
    """A function's results by its arguments, as in `memo[text, language]`.

    It is bounded by the size of the texts, not by their number. When it is full it starts again.
    """

    def __init__(self, function: Callable[..., T], characters: int) -> None:
        self._function = function
        self._capacity = self._room = characters

    def __missing__(self, texts: tuple[str, ...]) -> T:
        result, size = self._function(*texts), _OVERHEAD + sum(map(len, texts))
        if size <= self._capacity // 4:
            if size > self._room:
                self.clear()
                self._room = self._capacity
            self._room -= size
            self[texts] = result
        return result
