"""A list of messages that each speak for themselves, in any of the dialects."""

from collections.abc import Iterator, Sequence

from firsthand.events import Event
from firsthand.readers.content import Item
from firsthand.readers.dialects import dialect_of
from firsthand.readers.translator import Translator


def recognises(messages: Sequence[Item]) -> bool:
    """Whether any is a message. The rest are then errors, never passed over."""
    return any(map(dialect_of, messages))


def translate(messages: Sequence[Item], translator: Translator) -> Iterator[Event]:
    """Each message in turn."""
    for message in messages:
        yield from translator.feed(message)
