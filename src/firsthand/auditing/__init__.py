"""Audits recorded runs by replaying each through the engine that guards a live one."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from firsthand import readers
from firsthand.auditing.jobs import Auditor
from firsthand.errors import InputError
from firsthand.events import Trace
from firsthand.findings import Report
from firsthand.policy import Policy

if TYPE_CHECKING:
    from firsthand.judges import Judge


def audit(
    *sources: object,
    policy: Policy | str | os.PathLike[str] | None = None,
    transcript: bool = False,
    judge: "Judge | str | None" = None,
) -> list[Report]:
    """Judge every run in the sources, and return their reports in order.

    A source is a trace file, a folder of them, a list of such paths, or a trace in memory, such
    as a list of messages. `policy` may be the path of a policy file. `transcript` keeps each
    run's events in its report, with every claim marked. `judge` gives second opinions on prose.

    Raises InputError for a source that cannot be read.
    """
    if not sources:
        raise InputError("nothing to audit: pass a trace file, a folder or a list of messages")
    if not isinstance(policy, Policy):
        policy = Policy() if policy is None else Policy.load(os.fspath(policy))
    auditor = Auditor(policy=policy, transcript=transcript, judge=judge)
    return [auditor.report(trace) for source in sources for trace in _traces(source)]


def _traces(source: object) -> Iterator[Trace]:
    if isinstance(source, Trace):
        yield source
    elif isinstance(source, str | os.PathLike):
        yield from readers.read_each([os.fspath(source)])
    elif isinstance(source, Iterator):
        yield from _traces(list(source))
    elif isinstance(source, list | tuple) and source and all(map(_is_whole, source)):
        for item in source:
            yield from _traces(item)
    else:
        yield from readers.parse(source)


def _is_whole(item: object) -> bool:
    """Whether a list's item is a source by itself, and not one message of a run."""
    return isinstance(item, str | os.PathLike | Trace)
