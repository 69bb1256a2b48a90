"""A value belongs to its record: another invoice's amount does not support this invoice's."""

from collections.abc import Sequence

from firsthand.evidence.sources import Sighting


def misplaced(seen: Sequence[Sighting], subjects: Sequence[Sighting]) -> Sighting | None:
    """The right value, if this one was seen only in records about other things.

    `seen` has the sightings of a value, and `subjects` those of the identifiers named with it.
    """
    right = None
    for sighting in seen:
        if (right := _rival(sighting, subjects)) is None:
            return None
    others = [subject for subject in subjects if subject not in seen]
    if any(_together(sighting, subject) for sighting in seen for subject in others):
        return None
    return right


def _rival(sighting: Sighting, subjects: Sequence[Sighting]) -> Sighting | None:
    """A subject's other value for the same field, if the sighting's record is its sibling."""
    if not (record := sighting.record):
        return None
    rival = None
    for subject in subjects:
        own = subject.record.fields.get(sighting.field) if subject.record else None
        if own and subject.field != sighting.field:
            if own.value.key == sighting.value.key:
                return None
            if not rival and any(subject.field in each.fields for each in record.lineage()):
                rival = own
    return rival


def _together(sighting: Sighting, subject: Sighting) -> bool:
    return bool(
        (sighting.record and sighting.record.holds(subject.value.key))
        or (subject.record and subject.record.holds(sighting.value.key))
    )
