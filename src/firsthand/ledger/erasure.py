"""Erases entries' words, and leaves their signatures standing."""

import re
from collections.abc import Collection, Iterator
from datetime import datetime

from msgspec import Struct
from sqlalchemy import bindparam

from firsthand.errors import InputError
from firsthand.ledger import drafts, mentions, tables
from firsthand.ledger.entries import Entry, Retracted, Tallied
from firsthand.ledger.keys import Signer
from firsthand.ledger.log import Log


class Selection(Struct, frozen=True, kw_only=True):
    """Which entries to erase: those that meet every condition that is given."""

    text: str | None = None
    """It holds these words, in any letter case, or this value, in any spelling."""
    run: str | None = None
    """It is of this run."""
    before: datetime | None = None
    """It was recorded before this time."""
    entries: Collection[int] = ()
    """It has one of these numbers."""

    def __post_init__(self) -> None:
        if self.text is not None and not self.text.strip():
            raise InputError("the text to forget is blank")
        if self.text is None and self.run is None and not (self.before or self.entries):
            raise InputError("say what to forget: some text, a run, a time or entries")

    def fits(self, entry: Entry) -> bool:
        """Whether an entry that still has its words meets the conditions."""
        words = entry.words
        if words is None or (self.entries and entry.number not in self.entries):
            return False
        if self.before and entry.signed.time >= self.before.astimezone():
            return False
        if self.run is not None and mentions.of_run(self.run) not in words.mentions:
            return False
        if self.text is None or not mentions.of_value(self.text).isdisjoint(words.mentions):
            return True
        # "Ann" is not in "cannot", but scripts that are written without spaces have no such edges.
        wanted = re.compile(rf"(?<![a-z0-9]){re.escape(self.text.strip().casefold())}(?![a-z0-9])")
        return any(wanted.search(text.casefold()) for text in _strings(words.content, entry))


class Forgotten(Struct, frozen=True, kw_only=True):
    """What came of forgetting."""

    erased: list[int]
    """The entries whose words are gone."""
    kept: list[int]
    """Retractions and track records that fit but are in force. Only their number erases them."""


def select(log: Log, selection: Selection) -> Forgotten:
    """What a selection would erase: the entries that fit, and what was later said about them."""
    for number in selection.entries:
        log.entry(number)
    current_records = log.head.checkpoint.latest.get(Tallied.kind())
    erased: set[int] = set()
    kept = []
    for entry in log.entries():
        if not (entry.words and entry.words.content):
            continue
        if entry.signed.about in erased or selection.fits(entry):
            in_force = isinstance(entry.signed.body, Retracted) or entry.number == current_records
            if in_force and entry.number not in selection.entries:
                kept.append(entry.number)
            else:
                erased.add(entry.number)
    return Forgotten(erased=sorted(erased), kept=kept)


def erase(log: Log, numbers: list[int], signer: Signer) -> list[int]:
    """Sign a notice, then drop the words and index rows. Returns those that were still there."""
    numbers = [number for number in numbers if log.entry(number).words]
    if numbers:
        (notice,) = log.append([drafts.erasure(numbers)], signer)
        rows, number = (
            [{"number": each} for each in numbers],
            bindparam("number", type_=tables.NUMBER),
        )
        texts, index = tables.texts, tables.mentions
        blank = texts.update().where(texts.c.entry == number).values(text=None, erased_by=notice)
        log.connection.execute(blank, rows)
        log.connection.execute(index.delete().where(index.c.entry == number), rows)
    return numbers


def _strings(content: object, entry: Entry) -> Iterator[str]:
    match content:
        case str():
            yield content
        case list():
            for item in content:
                yield from _strings(item, entry)
        case dict():
            # Track records alone have text, agents' names, for keys.
            if isinstance(entry.signed.body, Tallied):
                yield from content
            yield from _strings(list(content.values()), entry)
