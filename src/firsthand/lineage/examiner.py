"""Gives a value its standing, by the rules of evidence."""

from collections.abc import Iterable, Sequence
from enum import Enum

from msgspec.structs import replace

from firsthand.claims.identifiers import citation, identifier
from firsthand.claims.value import Value
from firsthand.events import Gap
from firsthand.evidence.sources import Sighting
from firsthand.evidence.store import Sources
from firsthand.lineage.hearsay import Hearsay
from firsthand.lineage.rulings import Rulings
from firsthand.lineage.threads import Claim, Thread
from firsthand.terms import CHECKED, ClaimKind, Standing

_NEIGHBOURS = 32

UNSEEN_USER = Gap(
    reason="The user's words are not in the record.",
    remedy="Ask the user to confirm the value.",
)
NO_CLOCK = Gap(
    reason="A date is relative to today, and the run does not show what day that was.",
    remedy="Put today's date in the system prompt.",
)


class Search(Enum):
    """How hard to look for working: each value is how likely a match by luck may be."""

    IN_PROSE = 0.5
    """A wrong match costs only a missed finding."""
    IN_A_CALL = 0.06
    """It costs a wrong payment."""
    STRICT = 0.015
    """It would excuse a value that was seen in another record."""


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

    def trace(self, value: Value, context: str, beside: Sequence[Claim], *, exact: bool) -> Claim:
        """A value that no source gives: as derived, as an echo, or as new."""
        search = Search.IN_A_CALL if exact else Search.IN_PROSE
        claim = self.derive(value, context, beside, search) or self._assemble(value, context)
        if claim and claim.standing in CHECKED:
            return claim
        echo = Claim(value, context, Standing.UNSOURCED)
        if self.attach(echo, exact=exact):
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

    def attach(self, claim: Claim, *, exact: bool) -> bool:
        """Join the claim to the thread that it repeats."""
        if not (filed := self.hearsay.find(claim.value, exact=exact)):
            return False
        claim.thread = filed.thread
        if claim.standing is Standing.UNSOURCED:
            _inherit(claim, filed.thread)
        return True

    def derive(
        self, value: Value, context: str, beside: Sequence[Claim], search: Search
    ) -> Claim | None:
        """The value as worked out from others, and so as resting on any that is hearsay."""
        if value.kind not in (ClaimKind.AMOUNT, ClaimKind.DATE, ClaimKind.TIME):
            return None
        beside = beside[-_NEIGHBOURS:]
        checked = [each.value for each in beside if each.standing in CHECKED]
        sentence = context if search is Search.IN_PROSE else ""
        # Any time in a table follows from itself, which is no excuse for the wrong row's.
        dated = search is not Search.STRICT or value.kind is not ClaimKind.TIME
        if dated and (how := self.sources.calendar.derive(value, sentence, checked)):
            return Claim(value, context, Standing.DERIVED, working=how)
        luck, direct = search.value, search is Search.STRICT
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
