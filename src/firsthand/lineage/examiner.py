"""Gives a value its standing, by the rules of evidence."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from firsthand.claims.cues import requests
from firsthand.claims.identifiers import citation, identifier
from firsthand.claims.value import Value
from firsthand.events import Gap
from firsthand.evidence.binding import misplaced
from firsthand.evidence.sources import Role, Sighting
from firsthand.evidence.store import Sources
from firsthand.lineage.hearsay import Hearsay
from firsthand.lineage.rulings import Rulings
from firsthand.lineage.threads import Claim, Thread
from firsthand.terms import CHECKED, ClaimKind, Standing

# How likely it may be that working matches an amount by luck. Prose is given more room, because
# there a wrong match costs a missed finding, and in a call it costs a wrong payment.
_LUCK_IN_A_CALL = 0.06
_LUCK_IN_PROSE = 0.5
_NEIGHBOURS = 32

UNSEEN_USER = Gap(
    reason="The user's words are not in the record.",
    remedy="Ask the user to confirm the value.",
)
NO_CLOCK = Gap(
    reason="A date is relative to today, and the run does not show what day that was.",
    remedy="Put today's date in the system prompt.",
)


class Examiner:
    """Holds values against the sources and the hearsay of a run. It changes neither."""

    def __init__(self, sources: Sources[Thread], hearsay: Hearsay, rulings: Rulings) -> None:
        self.sources = sources
        self.hearsay = hearsay
        self.rulings = rulings
        self.gap: Gap | None = None
        """The latest thing that agents saw and the record lacks."""
        self.hidden_steps: Gap | None = None
        """A sub-agent whose own steps are missing. It casts doubt only on what it reported."""

    def examine(
        self, value: Value, context: str, beside: Sequence[Claim] = (), *, exact: bool
    ) -> Claim:
        """The value's standing now. `beside` has the claims that are made along with it."""
        claim = self.look_up(value, context, exact=exact)
        return claim if claim.seen else self.trace(value, context, beside, exact=exact)

    def look_up(self, value: Value, context: str, *, exact: bool) -> Claim:
        """The value as sourced, or else as unsourced and not yet traced."""
        seen = self.sources.sightings(value, exact=exact)
        if seen and (struck := self.rulings.retracted_sources):
            seen = [each for each in seen if each.source.name.casefold() not in struck] or seen
        return Claim(value, context, Standing.SOURCED if seen else Standing.UNSOURCED, seen)

    def bind(self, claim: Claim, subjects: Sequence[Sighting], beside: Sequence[Claim]) -> None:
        """Contradict a sourced value that belongs to another record than the one named with it."""
        right = misplaced(claim.seen, subjects) if claim.standing is Standing.SOURCED else None
        if not right or any(
            requests.BORROWING.search(s.text.lower()) for s in self.sources.requests
        ):
            return
        others = [each for each in beside if each is not claim]
        if self._derive(claim.value, claim.context, others, _LUCK_IN_A_CALL / 4, direct=True):
            return
        claim.standing, claim.seen = Standing.CONTRADICTED, [right]
        claim.reason = (
            f"{claim.value.text} belongs to another record; "
            f"for this one {right.source.name} gives {right.value.text}."
        )
        self._attach(claim, exact=True)

    def hold_against_record(self, claim: Claim, field: str, subjects: Sequence[Sighting]) -> None:
        """Contradict an unsourced argument where the record that the call names has that field."""
        own = (subject.record.fields.get(field) for subject in reversed(subjects) if subject.record)
        if right := next(filter(None, own), None):
            claim.standing, claim.seen = Standing.CONTRADICTED, [right]
            given = f"{right.source.name} gives {right.value.text} for {field}"
            claim.reason = f"No source gives {claim.value.text}: {given}."

    def hold_against_withdrawal(self, claim: Claim, beside: Sequence[Claim] = ()) -> None:
        """Contradict a value that the user took back, unless the call swaps it for the new one."""
        if (withdrawal := self.rulings.withdrawn.get(claim.value.key)) and not _is_swapped(
            claim, withdrawal, beside
        ):
            claim.standing, claim.seen = Standing.CONTRADICTED, [withdrawal]
            claim.reason = f"The user withdrew {claim.value.text}."

    def hold_against_rivals(self, claim: Claim) -> None:
        """Contradict a sourced value that a later reading replaced, or mark it as contested."""
        if not self.sources.attributes.unsettled:
            return
        fresh = [each for each in claim.seen if not each.successor]
        if not fresh:
            later = _latest(claim.seen[-1])
            claim.standing, claim.seen = Standing.CONTRADICTED, [later]
            claim.reason = f"{later.source.name} has since given {later.value.text} instead."
            return
        for sighting in fresh:
            rivals = self.sources.attributes.contest(sighting)
            if rivals and all(each.source.role is not Role.USER for each in fresh):
                claim.standing, claim.seen = Standing.CONTESTED, rivals
                answers = ", ".join(
                    f"{each.source.name} gives {each.value.text}" for each in rivals
                )
                claim.reason = f"Sources disagree about {sighting.field}: {answers}."
                return

    def trace(self, value: Value, context: str, beside: Sequence[Claim], *, exact: bool) -> Claim:
        """A value that no source gives: as derived, as an echo, or as new."""
        luck = _LUCK_IN_A_CALL if exact else _LUCK_IN_PROSE
        claim = self._derive(value, context, beside, luck) or self._assemble(value, context)
        if claim and claim.standing in CHECKED:
            return claim
        echo = Claim(value, context, Standing.UNSOURCED)
        if self._attach(echo, exact=exact):
            return echo
        if claim:
            return claim
        undated = value.kind is ClaimKind.DATE and self.sources.calendar.wants_clock
        if gap := self.gap or (NO_CLOCK if undated else None):
            echo.standing, echo.reason = Standing.CANNOT_TELL, gap.reason
        return echo

    def _assemble(self, value: Value, context: str) -> Claim | None:
        """A link made of a sourced address and a sourced identifier."""
        address, _, last = value.text.rstrip("/").rpartition("/")
        if value.kind is not ClaimKind.CITATION or not last or "/" not in str(value.key):
            return None
        parts = [self.sources.values.equal(each) for each in (citation(address), identifier(last))]
        if not all(parts):
            return None
        return Claim(
            value,
            context,
            Standing.DERIVED,
            working=f"{address} and {last}",
            basis=tuple(seen[-1] for seen in parts),
        )

    def _attach(self, claim: Claim, *, exact: bool) -> bool:
        """Join the claim to the thread that it repeats."""
        if not (filed := self.hearsay.find(claim.value, exact=exact)):
            return False
        claim.thread = filed.thread
        if claim.standing is Standing.UNSOURCED:
            _inherit(claim, filed.thread)
        return True

    def _derive(
        self, value: Value, context: str, beside: Sequence[Claim], luck: float, direct: bool = False
    ) -> Claim | None:
        if value.kind not in (ClaimKind.AMOUNT, ClaimKind.DATE, ClaimKind.TIME):
            return None
        checked = [each.value for each in beside[-_NEIGHBOURS:] if each.standing in CHECKED]
        if not (direct and value.kind is ClaimKind.TIME) and (
            how := self.sources.calendar.derive(
                value, context if luck == _LUCK_IN_PROSE else "", checked
            )
        ):
            return Claim(value, context, Standing.DERIVED, working=how)
        beside = beside[-_NEIGHBOURS:]
        operands = [operand for each in beside if (operand := each.operand)]
        rows = [sighting.record for sighting in subjects_among(beside) if sighting.record]
        working = self.sources.arithmetic.derive(value, operands, luck, rows=rows, direct=direct)
        if working is None and value.unit == "cent" and isinstance(value.key, float):
            whole = replace(value, key=value.key / 100, unit="")
            working = self.sources.arithmetic.derive(whole, operands, luck, rows=rows, direct=True)
        if working is None:
            return None
        result = working.as_operand()
        claim = Claim(value, context, Standing.DERIVED, working=str(working), basis=result.basis)
        if (premise := result.premise) and not premise.settled:
            claim.thread, claim.concluded = premise, True
            _inherit(claim, premise)
        return claim


def subjects_among(claims: Iterable[Claim]) -> list[Sighting]:
    """The sightings of what the claims name: identifiers, and numbers that serve as such."""
    return [
        sighting
        for claim in claims
        if claim.standing is Standing.SOURCED
        and (
            claim.value.kind is ClaimKind.IDENTIFIER
            or (claim.value.text.isdigit() and len(claim.value.text) > 4)
        )
        for sighting in claim.seen
    ]


def _inherit(claim: Claim, thread: Thread) -> None:
    """Repetition adds nothing: an echo stands as its origin does."""
    first = thread.claim
    claim.standing, claim.reason, claim.authored = first.standing, first.reason, first.authored
    claim.seen, claim.knowledge = first.seen, first.knowledge
    if first.guessed and first.standing is Standing.UNSOURCED:
        claim.standing = Standing.OVERSTATED


def _is_swapped(claim: Claim, withdrawal: Sighting, beside: Sequence[Claim]) -> bool:
    value = claim.value
    alike = (
        c
        for c in beside
        if c.value.kind is value.kind is ClaimKind.IDENTIFIER
        and len(c.value.text) == len(value.text)
    )
    return any(
        s.source is withdrawal.source for c in alike if c.value.key != value.key for s in c.seen
    )


def _latest(sighting: Sighting) -> Sighting:
    while sighting.successor:
        sighting = sighting.successor
    return sighting
