"""Feeds a run from a history, and goes on from where the last request left it."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from time import monotonic

from firsthand.errors import InputError
from firsthand.events import Clock, Event, Gap, Statement, ToolCall
from firsthand.gateway.apis.request import decoded
from firsthand.gateway.approvals import References
from firsthand.gateway.handovers import BytesByKey, Handovers
from firsthand.gateway.history import History
from firsthand.live import Run
from firsthand.readers.chats import chat_of, plain
from firsthand.readers.content import Item, fingerprint, mapping, objects, string
from firsthand.readers.translator import Translator, drafts_of

UNKNOWN_MESSAGE = Gap(reason="a message is in a form that firsthand does not know")

_LIGHT_BYTES, _LIGHT_SIZE = 4 * 2**10, 32 * 2**20


class Conversation:
    """A run, and how much of its conversation it has been fed. One request uses it at a time."""

    def __init__(self, run: Run, history: History, store: BytesByKey) -> None:
        self.run = run
        self.handovers = Handovers(run, store, history.request.caller.credential)
        self.references = References()
        self.model = string(history.request.get("model"))
        self.reusable = True
        """It has seen nothing but what the client's next request will hold."""
        self.writes_actions = False
        """Its agent writes its actions as text, which the client's own code then runs."""
        self.unsettled: list[Hashable] = []
        """The marks of what it has been fed since the history's settled messages."""
        self._unread_bytes = len(history.request.body)
        self._translator = Translator()
        self._speaker = ""
        """The name on the model's latest message, where the client names its agents."""
        self._steps = self._read_whole(history)

    def resume(self, history: History, settled: int) -> bool:
        """Go on with a history, if what follows its settled messages is what was fed here."""
        marks: list[Hashable] = []
        ends = {settled: 0}
        """By a number of messages, how many marks they come to."""
        try:
            latest = list(map(decoded, history.messages[settled:]))
            for count, message in enumerate(latest, settled + 1):
                if len(marks) >= len(self.unsettled):
                    break
                marks += _marks(message)
                ends[count] = len(marks)
            is_plain = chat_of(objects(latest)) in (plain, None)
        except Exception:
            return False  # A new run meets the same fault, and records it.
        if marks != self.unsettled or history.settled < settled or not is_plain:
            return False
        count = max(ends)
        self._unread_bytes = sum(map(len, history.messages[count:]))
        self.unsettled = marks[ends.get(history.settled, len(marks)) :]
        self._steps = self._read(latest[count - settled :], history.settled - count)
        return True

    @property
    def is_light(self) -> bool:
        """Whether this turn is too little work to be worth a thread, and waits on no database."""
        settings = self.run.settings
        is_small = self._unread_bytes <= _LIGHT_BYTES and self.run.size <= _LIGHT_SIZE
        return is_small and not (settings.blocking or settings.console)

    def catch_up(self, seconds: float) -> bool:
        """Feed the history for about so long, and say whether all of it is in."""
        deadline = monotonic() + seconds
        try:
            return all(monotonic() < deadline for _ in self._steps)
        except Exception as error:
            self.fail(error)
            return True

    def fail(self, error: Exception) -> None:
        """Note that something could not be read. From here on, irreversible calls are refused."""
        self.reusable = False
        self.run.mark_failed(error)

    def hear(self, messages: Iterable[Item]) -> list[Event]:
        """Feed messages that come after the history, and return their events."""
        events: list[Event] = []
        for message in messages:
            self.unsettled += _marks(message, self._speaker)
            self.writes_actions |= chat_of([message]) not in (plain, None)
            events += self._take(message, self._speaker)
        return events

    def _read_whole(self, history: History) -> Iterator[None]:
        self._feed(self._translator.complete(history.preamble(), ref="0"))
        messages: list[object] = []
        for raw in history.messages:
            messages.append(decoded(raw))
            yield
        known = objects(messages)
        if (chat := chat_of(known) or plain) is plain:
            yield from self._read(messages, history.settled)
            return
        # In this format a later message can change what an earlier one meant.
        self.reusable = False
        as_text = not any(message.get("tool_calls") for message in known)
        for event in chat.translate(known, self._translator):
            self.writes_actions |= as_text and isinstance(event, ToolCall)
            self._feed([event])
            yield

    def _read(self, messages: Sequence[object], settled: int) -> Iterator[None]:
        for number, message in enumerate(messages):
            if number >= settled:
                self.unsettled += _marks(message)
            self._take(message, "")
            yield

    def _take(self, message: object, agent: str) -> list[Event]:
        fields = mapping(message)
        if fields.get("role") == "assistant" and not agent:
            self._speaker = string(fields.get("name"))
        try:
            events = self._translator.feed(
                fields, agent=agent or self.handovers.agent, model=self.model
            )
        except InputError:
            if drafts_in(message) != [UNKNOWN_MESSAGE]:
                raise
            events = [UNKNOWN_MESSAGE]
        return self._feed(self.handovers.received(message, events))

    def _feed(self, events: list[Event]) -> list[Event]:
        self.references.note(events)
        # A live run has a clock of its own.
        return self.run.feed(*(each for each in events if not isinstance(each, Clock)))


def drafts_in(message: object) -> list[Event]:
    """What a message says. It is for the upstream to refuse one that has no known form."""
    try:
        return drafts_of(message)
    except InputError:
        return [UNKNOWN_MESSAGE]


def _marks(message: object, agent: str = "") -> Iterator[Hashable]:
    """What a message says, however the client writes it out when it sends it back."""
    for draft in drafts_in(message):
        match draft:
            case Statement() if text := draft.text.strip():
                yield draft.agent or agent, text
            case ToolCall():
                yield draft.agent or agent, draft.id, draft.tool, fingerprint(draft.arguments)
            case Statement() | Clock():
                pass
            case _:
                yield fingerprint(draft)
