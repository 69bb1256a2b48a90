"""Calls the operator's functions, plain or async, from code that is neither."""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import TYPE_CHECKING, ParamSpec, TypeVar

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

_P = ParamSpec("_P")
_T = TypeVar("_T")

_callers_loop: ContextVar["AbstractEventLoop | None"] = ContextVar("callers_loop", default=None)


async def off_loop(work: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """Do blocking work in a thread. What it passes to `finished` runs on this loop."""
    import asyncio

    token = _callers_loop.set(asyncio.get_running_loop())
    try:
        return await asyncio.to_thread(work, *args, **kwargs)
    finally:
        _callers_loop.reset(token)


def finished(result: _T | Awaitable[_T], seconds: float | None = None) -> _T:
    """What a function returned, awaited for at most `seconds` if the function was async."""
    if not isinstance(result, Awaitable):
        return result
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    waited = asyncio.wait_for(result, seconds)
    # Async clients belong to the loop that made them.
    if loop := _callers_loop.get():
        return asyncio.run_coroutine_threadsafe(waited, loop).result()
    # This thread may be running a loop already, and `asyncio.run` refuses to nest.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, waited).result()
