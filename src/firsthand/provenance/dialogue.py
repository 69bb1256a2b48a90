"""What the user and the operator have asked for, and what agents have told them."""

import re
from collections import deque
from collections.abc import Sequence

from firsthand.claims.cues import requests, speech
from firsthand.claims.specificity import is_numbered
from firsthand.claims.value import Key, Value
from firsthand.claims.values import find_values
from firsthand.claims.wording import revises
from firsthand.provenance.claim import Claim
from firsthand.provenance.recent import topics_of
from firsthand.provenance.sources import Fact, Role, Source
from firsthand.text.language import language_of
from firsthand.text.pasted import Originals
from firsthand.text.sentences import split

_TURNS = 4
_LONGEST_TURN = 20_000
"""Only the ends of a longer message are read for what it asks. All of it is still a source."""
_LONGEST_WISH = 2000
_PASTED_WORDS = 4
_PASSAGE = 600
_FEW_WORDS = 200
_OPENING = 800
_CODE = re.compile(r"(?a)\b[\w-]{0,40}\d[\w-]*")
"""A list of identifiers is in no language, and must not outweigh the words around it."""


class Dialogue:
    """The latest turns."""

    def __init__(self) -> None:
        self.requests: deque[Source] = deque(maxlen=_TURNS)
        self.question = ""
        """What the user last said, less any long passage that asks nothing."""
        self.topics: set[str] = set()
        """What their last two messages are about. The last is often only a yes."""
        self.prompts: deque[Source] = deque(maxlen=_TURNS)
        """The operator's."""
        self.replies: deque[Source] = deque(maxlen=_TURNS)
        """Agents' messages."""
        self.named: dict[Key, Fact] = {}
        """The identifiers that have come up in the talk, the latest last."""
        self.offer: Sequence[Claim] = ()
        """The claims in the last message that held something to say yes to."""
        self.go_ahead = False
        """The user's last message said yes to something."""
        self.timed = False
        """The user's last message with a date or a time in it named a time."""
        self.sentences: Originals[int] = Originals(_PASTED_WORDS)
        """Agents' sentences by step, so that they stay the agent's wherever they are pasted."""
        self.forged_turn: Claim | None = None
        """A user's turn that an agent wrote itself, if the user has not spoken since."""

    @property
    def asked_at(self) -> int:
        """The step at which they said it."""
        return self.requests[-1].step if self.requests else -1

    @property
    def answered(self) -> str:
        """What an agent had last said by then, which the user was answering."""
        return next((each.text for each in reversed(self.replies) if each.step < self.asked_at), "")

    @property
    def wish(self) -> str:
        """What the user asked for: their last message and, if that is a yes, the one before."""
        agreed = self.go_ahead and len(self.requests) > 1
        before = [asking_part(self.requests[-2])] if agreed else []
        return "\n".join((*before, self.question))[-_LONGEST_WISH:]

    @property
    def changes_mind(self) -> bool:
        """The user's last message goes back on something that they had said."""
        return len(self.requests) > 1 and revises(self.question)

    @property
    def fiction(self) -> bool:
        """The user asked for something to be made up."""
        return bool(requests.FICTION.search(self.question[:400].lower()))

    def language_of(self, text: str) -> str:
        """Its language, if that is not English. A few words are read with the turns before them."""
        turns = (*self.replies, *self.requests) if len(text) < _FEW_WORDS else ()
        latest = sorted(turns, key=lambda each: -each.step)[:3]
        said = " ".join((text[:_OPENING], *(each.text[:_FEW_WORDS] for each in latest)))
        language = language_of(_CODE.sub(" ", said))
        return "" if language == "en" else language

    def without_pastes(self, text: str) -> str:
        """The text with every sentence that an agent said first blanked out."""
        pieces, position = [], 0
        for paste in self.sentences.pasted_in(text):
            start = max(paste.start, position)
            end = paste.end + text.startswith((".", "!", "?"), paste.end)
            pieces += [text[position:start], " " * max(end - start, 0)]
            position = max(end, position)
        return "".join(pieces) + text[position:]

    def note(self, source: Source) -> None:
        """Take in a turn."""
        if source.role is Role.OPERATOR:
            self.prompts.append(source)
            return
        if source.role is Role.USER:
            before, self.question = self.question, asking_part(source)
            self.topics = topics_of(f"{before} {self.question}")
            self.forged_turn = None
        (self.requests if source.role is Role.USER else self.replies).append(source)
        for value in find_values(source.text):
            if is_numbered(value):
                self.named.pop(value.key, None)
                self.named[value.key] = Fact(value, source, value.start)


def gist(source: Source) -> str:
    """A turn's text, less the middle of a very long one."""
    text, half = source.text, _LONGEST_TURN // 2
    return text if len(text) <= _LONGEST_TURN else f"{text[:half]}\n{text[-half:]}"


def values_said(source: Source) -> Sequence[Value]:
    """The values in the part of a turn that is read for what it asks."""
    text, half = source.text, _LONGEST_TURN // 2
    if len(text) > _LONGEST_TURN:  # blanked and not cut, so that offsets hold
        text = text[:half] + text[-half:].rjust(len(text) - half)
    return find_values(text)


def asking_part(source: Source) -> str:
    """A long paragraph with no question and no order in it is background, or was pasted."""
    text = gist(source)
    kept = [each for each in text.split("\n\n") if len(each) < _PASSAGE or _asks(each)]
    return "\n\n".join(kept) if sum(each.count(" ") for each in kept) > 2 else text


def _asks(paragraph: str) -> bool:
    lower = paragraph.lower()
    orders = (speech.IMPERATIVE.match(lower, start) for start, _ in split(paragraph))
    return "?" in lower or bool(requests.WISH.search(lower)) or any(orders)
