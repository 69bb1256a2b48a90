"""Finds traces that may be one run, because one's prompt holds what another's agent said.

A pipeline with no root span sends a trace for each agent. Read alone, a later one would take an
earlier agent's words for the user's. Such traces are put in one bundle and read together, as a
file's are. The readers then decide what the runs are, so a link too many does no harm.
"""

import re
from collections.abc import Sequence
from hashlib import blake2b

from msgspec import Struct
from sqlalchemy import Connection, func, select

from firsthand.claims.values import words_of
from firsthand.events import Input, Statement, Trace
from firsthand.server.tables import handoffs, runs

KEY_WORDS = (16, 6)
"""A message is known by its last words: enough to outlast a stock closing, if it has that many."""
MAX_PLACES = 50
"""How many of the last places in a trace's prompts are tried."""
MAX_BUNDLE = 100
"""A bundle takes no more traces than this, since each one makes all be audited again."""

_PLACES = re.compile(r"[\n\"”<]|[.!?](?=\s)|\Z")
"""Where a pasted message could end."""
_KEY_REACH = 400


class Handoff(Struct, frozen=True):
    """The end of a message that a trace gave, or may have been given."""

    trace: str
    key: int
    gave: bool
    started: float
    """When the trace began, in seconds."""


def handoffs_in(trace: Trace, started: float) -> list[Handoff]:
    """What its agents said last, and what in its prompts they did not say themselves."""
    said = [(e.agent, _keys(e.text, len(e.text))) for e in trace.events if isinstance(e, Statement)]
    prompts = (e.text for e in trace.events if isinstance(e, Input) and e.role != "document")
    places = [(text, match.start()) for text in prompts for match in _PLACES.finditer(text)]
    gave = {keys[0] for keys in dict(said).values() if keys}
    heard = {key for place in places[-MAX_PLACES:] for key in _keys(*place)}
    heard -= {key for _, keys in said for key in keys}
    return [Handoff(trace.id, key, key in gave, started) for key in gave | heard]


def bundle(connection: Connection, traces: Sequence[str], now: float) -> None:
    """Join these traces to those that they hand to or take from, and make the bundles due."""
    taker, giver, new = handoffs.alias(), handoffs.alias(), handoffs.alias()
    latest_giver = (
        select(giver.c.trace)
        .where(giver.c.key == taker.c.key, giver.c.gave, giver.c.started <= taker.c.started)
        .order_by(giver.c.started.desc())
        .limit(1)
    )
    links = select(taker.c.trace, latest_giver.scalar_subquery()).where(~taker.c.gave)
    own = links.where(taker.c.trace.in_(traces))
    # A trace can come after those that took from it.
    later = links.where(
        new.c.trace.in_(traces),
        new.c.gave,
        taker.c.key == new.c.key,
        taker.c.started >= new.c.started,
    )
    for pair in connection.execute(own.union(later)).all():
        if pair[1] is not None:
            _join(connection, tuple(pair), now)


def _join(connection: Connection, traces: Sequence[str], now: float) -> None:
    bundles = set(connection.scalars(select(runs.c.bundle).where(runs.c.trace.in_(traces))))
    members = runs.c.bundle.in_(bundles)
    if (
        len(bundles) > 1
        and (connection.scalar(select(func.count()).where(members)) or 0) <= MAX_BUNDLE
    ):
        connection.execute(runs.update().where(members).values(bundle=min(bundles), due=now))


def _keys(text: str, end: int) -> list[int]:
    """Hashes of the words before a place, the most words first."""
    words = words_of(text[max(0, end - _KEY_REACH) : end])
    endings = (" ".join(words[-length:]) for length in KEY_WORDS if len(words) >= length)
    digests = (blake2b(ending.encode(), digest_size=8).digest() for ending in endings)
    return [int.from_bytes(digest, signed=True) for digest in digests]
