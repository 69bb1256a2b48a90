"""Claims' histories on their way to and from other processes."""

from collections.abc import Iterable

from firsthand.claims.value import Value
from firsthand.claims.values import find_values, name
from firsthand.events import CarriedClaim, Delivery
from firsthand.evidence.records import Contents
from firsthand.evidence.sources import Role, Sighting, Source
from firsthand.guards.facts import Basis
from firsthand.lineage import odds
from firsthand.lineage.examiner import Examiner
from firsthand.lineage.intake import Intake
from firsthand.lineage.threads import Claim, Speaker
from firsthand.terms import CHECKED, Standing


def outgoing(claims: Iterable[Claim], disclosures: tuple[str, ...]) -> tuple[CarriedClaim, ...]:
    """The histories of a message's claims. An empty origin stands for the sender."""
    return tuple(
        dict.fromkeys(_carried(c, disclosures) for c in claims if not odds.is_trivial(c.value))
    )


def take_histories(delivery: Delivery, step: int, examiner: Examiner, intake: Intake) -> None:
    """Rebuild what a trusted sender vouches for: its sources, and who said the rest before it."""
    for carried in delivery.claims:
        value = _value_of(carried)
        if carried.standing in CHECKED:
            source = Source(carried.origin, Role.COMPUTATION, delivery.ref, step, "")
            contents = Contents(source)
            contents.sightings.append(Sighting(value, source, value.text))
            intake.admit(contents, value.text)
            continue
        claim = examiner.examine(value, carried.value, exact=True)
        if claim.standing in CHECKED:
            continue
        if not claim.thread:
            claim.standing = carried.standing
        origin = carried.origin or delivery.agent
        for agent in (origin, *carried.repeaters):
            if not (claim.thread and agent in claim.thread.voices):
                speaker = Speaker(agent, delivery.ref, step, isolated=agent == origin)
                examiner.hearsay.record([claim], speaker)
        if claim.thread:
            claim.thread.disclosures = tuple(
                dict.fromkeys(claim.thread.disclosures + carried.disclosures)
            )


def _carried(claim: Claim, disclosures: tuple[str, ...]) -> CarriedClaim:
    text, kind = claim.value.text, claim.value.kind
    if claim.standing in CHECKED:
        origin = claim.seen[-1].source.name if claim.seen else "derivation"
        return CarriedClaim(value=text, kind=kind, standing=claim.standing, origin=origin)
    origin, *repeaters = claim.thread.voices if claim.thread and claim.thread.voices else ("",)
    return CarriedClaim(
        value=text,
        kind=kind,
        standing=claim.standing,
        origin=origin,
        repeaters=tuple(repeaters),
        basis=Basis.PRIOR_EVIDENCE if claim.standing is Standing.RECALLED else Basis.SPECULATION,
        disclosures=(*(claim.thread.disclosures if claim.thread else ()), *disclosures),
    )


def _value_of(carried: CarriedClaim) -> Value:
    spelled = (value for value in find_values(carried.value) if value.text == carried.value)
    return next(spelled, None) or name(carried.value)
