"""Holds a call's arguments against the sources, and against each other."""

from collections.abc import Sequence

from firsthand.claims.arguments import Argument
from firsthand.claims.fields import Field, field_named
from firsthand.evidence.sources import Sighting
from firsthand.lineage import challenges
from firsthand.lineage.examiner import Examiner
from firsthand.lineage.threads import Claim
from firsthand.terms import ClaimKind, Standing

_NAMING = (ClaimKind.IDENTIFIER, ClaimKind.NAME)


def examine_arguments(examiner: Examiner, tool: str, arguments: Sequence[Argument]) -> list[Claim]:
    """The claims in the arguments that are not prose."""
    action = field_named(tool)
    placed = [(argument, value) for argument in arguments for value in argument.values]
    claims = [examiner.look_up(v, f"{a.name}={a.text}", exact=True) for a, v in placed]
    unseen = [n for n, claim in enumerate(claims) if claim.standing is not Standing.SOURCED]
    # Small amounts first: a count of nights is derived before the total that rests on it.
    for number in sorted(unseen, key=lambda n: _size(claims[n])):
        claim = claims[number]
        claims[number] = examiner.trace(claim.value, claim.context, claims, exact=True)

    unsettled = examiner.sources.attributes.unsettled and not action.undoes
    subjects: dict[int, list[Sighting]] = {}
    for (argument, value), claim in zip(placed, claims, strict=True):
        if (
            value.kind in _NAMING
            and claim.standing is Standing.SOURCED
            and not field_named(argument.name).former
        ):
            subjects.setdefault(argument.scope[-1], []).extend(claim.seen)
    for (argument, _), claim in zip(placed, claims, strict=True):
        if unsettled and claim.standing is Standing.SOURCED:
            challenges.by_rivals(examiner, claim)
        if subjects and _may_be_misplaced(claim, argument, action):
            near = [each for scope in argument.scope for each in subjects.get(scope, ())]
            challenges.by_record(examiner, claim, near, claims)
            if claim.standing is Standing.UNSOURCED:
                challenges.by_field(claim, argument.name, near)
        if examiner.rulings.withdrawn and not field_named(argument.name).former:
            challenges.by_withdrawal(examiner, claim, claims)
    return claims


def _may_be_misplaced(claim: Claim, argument: Argument, action: Field) -> bool:
    """Whether the argument has to be the named record's own value."""
    if claim.standing is not Standing.SOURCED:
        return claim.standing is Standing.UNSOURCED and not action.changes
    first = claim.seen[0]
    if not first.record or claim.value.kind is ClaimKind.AMOUNT:
        return first.record is not None
    # One ticket's owner may well be another's recipient.
    if action.changes or first.field == argument.name or " " in first.field:
        return not action.changes
    return not set(field_named(argument.name).words).isdisjoint(field_named(first.field).words)


def _size(claim: Claim) -> float:
    return claim.value.key if isinstance(claim.value.key, float) else 0.0
