"""What supports a claim. The rules run in order, and a claim names the last one that applied."""

from firsthand.provenance.examine import (
    attributes,
    calendars,
    choices,
    intent,
    joined,
    lookup,
    picks,
    receipts,
    repeats,
    revisions,
    rivals,
    scales,
    standards,
    strays,
    subjects,
    times,
    workings,
)
from firsthand.provenance.examine.setting import Rule, Setting

__all__ = ["RULES", "Setting", "examine"]

RULES: tuple[Rule, ...] = (
    lookup.look_up,
    # What no source gives may still follow from them.
    joined.assembled,
    joined.own_name,
    standards.romanised,
    standards.next_number,
    standards.within_range,
    standards.standard_code,
    standards.frequency,
    workings.shown_working,
    calendars.calendar,
    times.time_zone,
    workings.unshown_working,
    scales.rescaled,
    # What a source gives may still be the wrong thing.
    calendars.day_asked_for,
    times.free_slot,
    rivals.replaced,
    receipts.changed_since,
    revisions.superseded,
    rivals.contested,
    subjects.own_record,
    attributes.own_field,
    strays.same_row,
    intent.said_and_done,
    intent.misread,
    intent.as_announced,
    picks.asked_for,
    picks.ruled_out,
    picks.by_position,
    picks.swapped,
    choices.within_request,
    choices.direction,
    choices.policy,
    rivals.withdrawn,
    # What is left has a history, or may have a source that the record lacks.
    repeats.repeated,
    repeats.unrecorded,
)


def examine(setting: Setting) -> None:
    """Give each claim of a call or a message its standing. The run is left as it is."""
    first, *others = RULES
    claims = [claim for claim in setting.claims if not claim.checked]
    for claim in claims:
        if first(claim, setting):
            claim.rule = first.__name__
    # In a call, small amounts come first: a count of nights before the total that rests on it.
    by_size = sorted(claims, key=lambda claim: claim.value.amount or 0.0)
    for claim in by_size if setting.exact else claims:
        for rule in others:
            if rule(claim, setting):
                claim.rule = rule.__name__
    # But a tax rests on a larger amount, which has only now been settled.
    if setting.exact and any(claim.working for claim in claims):
        setting.unexplained.clear()
        for claim in reversed(by_size):
            if workings.unshown_working(claim, setting):
                claim.rule = workings.unshown_working.__name__
