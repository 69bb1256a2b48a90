"""What each source last said about an attribute of a thing, and where sources disagree."""

from collections import defaultdict
from datetime import date

from firsthand.claims.fields import field_named
from firsthand.claims.value import Key
from firsthand.claims.values import words_of
from firsthand.evidence.records import Contents
from firsthand.evidence.sources import Record, Role, Sighting
from firsthand.terms import ClaimKind

# An order's amount and its refund's amount share a name and a key, and are no contest.
_GENERIC = frozenset(
    [
        "id",
        "key",
        "name",
        "title",
        "type",
        "status",
        "state",
        "amount",
        "total",
        "price",
        "value",
        "number",
        "date",
        "time",
        "created",
        "updated",
        "modified",
        "at",
        "on",
        "count",
        "url",
        "code",
        "description",
        "source",
        "version",
        "timestamp",
    ]
)
_VERBS = frozenset(
    [
        "get",
        "fetch",
        "read",
        "lookup",
        "look",
        "up",
        "find",
        "search",
        "query",
        "list",
        "by",
        "from",
        "in",
        "of",
    ]
)
_DATING = frozenset(
    ["updated", "modified", "dated", "effective", "of", "verified", "issued", "revised", "date"]
)

Attribute = tuple[Key, str]
"""The thing's identifier, and the field's name."""


class Attributes:
    """The latest reading of each attribute from each source."""

    def __init__(self) -> None:
        self._readings: defaultdict[Attribute, dict[str, Sighting]] = defaultdict(dict)
        self._rivals: dict[Sighting, dict[str, Sighting]] = {}
        self.unsettled = False
        """Some reading has been replaced or contradicted by another."""
        self.disputed: dict[str, Sighting] = {}
        """Each source's reading in the latest disagreement."""

    def note(self, contents: Contents) -> None:
        """Take in a result that is about the one thing that its call named."""
        if len(contents.subjects) != 1 or (subject := _subject(contents.subjects[0])) is None:
            return
        source = contents.source
        for field, sighting in contents.subjects[0].fields.items():
            readings = self._readings[subject, field]
            if source.role is Role.RECEIPT:  # a change is no contest
                readings.clear()
                continue
            earlier = readings.get(source.name)
            if earlier and earlier.value.key != sighting.value.key:
                earlier.successor, self.unsettled = sighting, True
            readings[source.name] = sighting
            self._rivals[sighting] = readings
            if len(readings) > 1 and self.contest(sighting):
                self.disputed, self.unsettled = readings, True

    def named_in(self, request: str) -> str | None:
        """The one source that a user's words pick out of the latest disagreement."""
        names = {name: set(field_named(name).words) for name in self.disputed}
        shared = set.intersection(*names.values()) if names else set()
        said = set(words_of(request)) - shared - _VERBS
        picked = [name for name, words in names.items() if words & said]
        return picked[0] if len(picked) == 1 else None

    def contest(self, sighting: Sighting) -> list[Sighting]:
        """Every source's reading of the sighting's attribute, if they differ."""
        readings = self._rivals.get(sighting)
        if not readings or len(readings) == 1:
            return []
        alike = [other for other in readings.values() if _comparable(sighting, other)]
        return alike if any(other.value.key != sighting.value.key for other in alike) else []


def date_of(sighting: Sighting) -> date | None:
    """The date that the sighting's record gives for itself."""
    for field, other in sighting.record.fields.items() if sighting.record else ():
        key = other.value.key
        if isinstance(key, tuple) and _DATING.intersection(field_named(field).words):
            try:
                return date(*key)
            except (TypeError, ValueError):
                continue
    return None


def _subject(record: Record) -> Key | None:
    """What the look-up asked about or, if it took no arguments, the record's first identifier."""
    asked = list(record.parent.fields.values()) if record.parent else []
    if not asked:
        asked = [
            each for each in record.fields.values() if each.value.kind is ClaimKind.IDENTIFIER
        ][:1]
    identifiers = [each for each in asked if each.value.kind is ClaimKind.IDENTIFIER]
    if len(asked) == 1 or (len(identifiers) == 1 and _only_options_besides(asked)):
        return (identifiers or asked)[0].value.key
    return tuple(sorted(hash(each.value.key) for each in asked)) or None


def _only_options_besides(asked: list[Sighting]) -> bool:
    return sum(not field_named(each.field).option for each in asked) == 1


def _comparable(one: Sighting, other: Sighting) -> bool:
    if one.source.name == other.source.name or not _GENERIC.issuperset(
        field_named(one.field).words
    ):
        return True
    topics = [set(field_named(each.source.name).words) - _VERBS for each in (one, other)]
    return bool(topics[0] & topics[1]) and not (topics[0] < topics[1] or topics[1] < topics[0])
