"""A value belongs to its record: another invoice's amount does not support this invoice's."""

from collections.abc import Sequence

from firsthand.evidence.sources import Sighting

Sightings = Sequence[Sighting]


def misplaced(seen: Sightings, anchors: Sequence[Sightings]) -> Sighting | None:
    """The right value, if this one was seen only in records about other things.

    `seen` has the sightings of a value, and `anchors` those of each identifier named with it.
    """
    right = None
    subjects = [subject for anchor in anchors for subject in anchor if subject.record]
    for sighting in seen:
        right = next(filter(None, (_rival(sighting, subject) for subject in subjects)), None)
        if right is None:
            return None
    if any(_together(sighting, subject) for sighting in seen for subject in subjects):
        return None
    return right


def _together(sighting: Sighting, subject: Sighting) -> bool:
    return bool(
        (sighting.record and sighting.record.holds(subject.value.key))
        or (subject.record and subject.record.holds(sighting.value.key))
    )


def _rival(sighting: Sighting, subject: Sighting) -> Sighting | None:
    """The subject's own value for the same field, if the sighting's record is its sibling."""
    if not (sighting.record and subject.record) or sighting.field == subject.field:
        return None
    own = subject.record.fields.get(sighting.field)
    if own and any(subject.field in record.fields for record in sighting.record.lineage()):
        return own
    return None
