"""Saves reading a conversation again at each turn.

A verdict must not depend on which replica gives it. So a run is kept only if it has seen just what
the client has, and it goes on only with a request that repeats all of that.
"""

from collections.abc import Hashable
from hashlib import sha256
from operator import attrgetter

from cachetools import LRUCache
from msgspec import Raw
from msgspec.structs import replace

from firsthand.events import Input
from firsthand.gateway.apis.request import decoded
from firsthand.gateway.conversation import Conversation, drafts_in
from firsthand.gateway.handovers import BytesByKey
from firsthand.gateway.history import History
from firsthand.live import Run
from firsthand.live.options import Settings
from firsthand.readers.content import fingerprint, mapping

_SESSION_FIELDS = ("user", "safety_identifier", "prompt_cache_key")


class Conversations:
    """The runs that were used last, up to a number of bytes.

    Only the event loop calls `take` and `keep`.
    """

    def __init__(self, settings: Settings, handovers: BytesByKey, max_bytes: int) -> None:
        self._settings = settings
        self._handovers = handovers
        self._held = LRUCache[Hashable, Conversation](max_bytes, attrgetter("run.size"))

    def take(self, history: History) -> Conversation | None:
        """Take out the run that a history goes on with, so that no other request shares it."""
        for count, prefix in reversed(history.prefixes.items()):
            key = history.context, prefix
            if key in self._held and self._held[key].resume(history, count):
                return self._held.pop(key)
        return None

    def begin(self, history: History) -> Conversation:
        """A new run. If the ledger cannot be read, it is one that refuses irreversible calls."""
        name = history.request.caller.run
        try:
            run = Run(self._settings, id=name or _name_of(history))
        except Exception as error:
            run = Run(replace(self._settings, ledger=None), id=name)
            failed = Conversation(run, history, self._handovers)
            failed.fail(error)
            return failed
        return Conversation(run, history, self._handovers)

    def keep(self, conversation: Conversation, history: History) -> None:
        """Keep a run for its next turn, unless it would push out most of the others."""
        if conversation.reusable and conversation.run.size <= self._held.maxsize / 2:
            self._held[history.context, history.prefixes[history.settled]] = conversation


def _name_of(history: History) -> str:
    """A name that every turn of a conversation gives: a digest of who opened it, and how."""
    request = history.request
    user = mapping(request.get("metadata")).get("user_id")
    opening = next(filter(None, map(_users_words, history.messages)), "")
    return sha256(fingerprint([user, opening, *map(request.get, _SESSION_FIELDS)])).hexdigest()[:16]


def _users_words(raw: Raw) -> str:
    inputs = (draft for draft in drafts_in(decoded(raw)) if isinstance(draft, Input))
    return "".join(each.text for each in inputs if each.role == "user")
