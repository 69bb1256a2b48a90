"""Remembers what was made of texts, since prompts and results recur from run to run."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple

_Function = TypeVar("_Function", bound=Callable[..., Any])

_PLACE = 64
"""A call takes one place, and one more for each so many characters of its arguments."""


def remembered(places: int) -> Callable[[_Function], _Function]:
    """Cache a function's results. When its places are full, the cache starts again.

    `lru_cache` counts calls, so a server that is sent long texts would hold thousands of them.
    """

    def decorate(function: _Function) -> _Function:
        room = places

        @cache
        @wraps(function)
        def recall(*arguments: object, **named: object) -> object:
            nonlocal room
            result = function(*arguments, **named)
            taken = 1 + _length((*arguments, *named.values())) // _PLACE
            if taken > room:
                recall.cache_clear()
                room = places
            room -= taken
            return result

        return cast(_Function, recall)

    return decorate


def _length(arguments: tuple[object, ...]) -> int:
    length = 0
    for each in arguments:
        if isinstance(each, str):
            length += len(each)
        elif isinstance(each, tuple | Struct):
            length += _length(each if isinstance(each, tuple) else astuple(each))
    return length
