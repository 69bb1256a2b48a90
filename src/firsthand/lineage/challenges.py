"""Ways in which a value that some source gives can still be the wrong one."""

from collections.abc import Sequence

from firsthand.claims.cues import requests
from firsthand.evidence.binding import misplaced
from firsthand.evidence.sources import Role, Sighting
from firsthand.lineage.examiner import Examiner, Search
from firsthand.lineage.threads import Claim
from firsthand.terms import ClaimKind, Standing


def by_record(
    examiner: Examiner, claim: Claim, subjects: Sequence[Sighting], beside: Sequence[Claim]
) -> None:
    """Contradict a sourced value that belongs to another record than the one named with it."""
    right = misplaced(claim.seen, subjects) if claim.standing is Standing.SOURCED else None
    asked = (request.text.lower() for request in examiner.sources.requests)
    if not right or any(map(requests.BORROWING.search, asked)):
        return
    others = [each for each in beside if each is not claim]
    if not examiner.derive(claim.value, claim.context, others, Search.STRICT):
        given = f"for this one {right.source.name} gives {right.value.text}"
        _contradict(claim, right, f"{claim.value.text} belongs to another record; {given}.")
        examiner.attach(claim, exact=True)


def by_field(claim: Claim, field: str, subjects: Sequence[Sighting]) -> None:
    """Contradict an unsourced argument where the record that the call names has that field."""
    own = (subject.record.fields.get(field) for subject in reversed(subjects) if subject.record)
    if right := next(filter(None, own), None):
        given = f"{right.source.name} gives {right.value.text} for {field}"
        _contradict(claim, right, f"No source gives {claim.value.text}: {given}.")


def by_withdrawal(examiner: Examiner, claim: Claim, beside: Sequence[Claim] = ()) -> None:
    """Contradict a value that the user took back, unless the call swaps it for the new one."""
    withdrawal = examiner.rulings.withdrawn.get(claim.value.key)
    if withdrawal and not any(_replaces(other, claim, withdrawal) for other in beside):
        _contradict(claim, withdrawal, f"The user withdrew {claim.value.text}.")


def by_rivals(examiner: Examiner, claim: Claim) -> None:
    """Contradict a sourced value that a later reading replaced, or mark it as contested."""
    attributes = examiner.sources.attributes
    if not attributes.unsettled:
        return
    fresh = [each for each in claim.seen if not each.successor]
    if not fresh:
        later = claim.seen[-1]
        while later.successor:
            later = later.successor
        _contradict(
            claim, later, f"{later.source.name} has since given {later.value.text} instead."
        )
        return
    rivals = next(filter(None, map(attributes.contest, fresh)), None)
    if rivals and all(each.source.role is not Role.USER for each in fresh):
        answers = ", ".join(f"{each.source.name} gives {each.value.text}" for each in rivals)
        claim.standing, claim.seen = Standing.CONTESTED, rivals
        claim.reason = f"Sources disagree about {rivals[0].field}: {answers}."


def _contradict(claim: Claim, by: Sighting, reason: str) -> None:
    claim.standing, claim.seen, claim.reason = Standing.CONTRADICTED, [by], reason


def _replaces(other: Claim, claim: Claim, withdrawal: Sighting) -> bool:
    """Whether the other is an identifier like it, which the user gave in the same breath."""
    old, new = claim.value, other.value
    alike = old.kind is new.kind is ClaimKind.IDENTIFIER and len(old.text) == len(new.text)
    return alike and old.key != new.key and any(s.source is withdrawal.source for s in other.seen)
