"""Settings of the interpreter that suit the checks. Each is put back when its block ends."""

import gc
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cache
from threading import Lock
from typing import Any

ALLOCATIONS_BETWEEN_COLLECTIONS = 1_000_000


class _SharedSetting:
    """A setting of the whole process, held from the first thread's entry to the last one's exit."""

    def __init__(self, apply: Callable[[], AbstractContextManager[object]]) -> None:
        self._apply = apply
        self._lock = Lock()
        self._holders = 0
        self._applied = ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if not self._holders:
                self._applied.enter_context(self._apply())
            self._holders += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._holders -= 1
            if not self._holders:
                self._applied.close()


@contextmanager
def _rare_collections() -> Iterator[None]:
    before = gc.get_threshold()
    # A threshold of 0 means that the program has turned collection off.
    gc.set_threshold(before[0] and max(before[0], ALLOCATIONS_BETWEEN_COLLECTIONS))
    try:
        yield
    finally:
        gc.set_threshold(*before)


@cache
def _blas() -> Any:
    import numpy  # noqa: F401 (the controller finds only the libraries that are loaded)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


rare_collections = _SharedSetting(_rare_collections)
"""Nearly all that a run's audit makes lives until its end, so a collection before then is waste."""

one_blas_thread = _SharedSetting(lambda: _blas().limit(limits=1))
"""The matrices are small, so NumPy's other threads would only spin."""
