"""What a claim stands on: its source, and the values that it was worked out from."""

from firsthand.guards.facts import Attestation
from firsthand.provenance.claim import Claim
from firsthand.provenance.sources import Fact, Role


def attestation(claim: Claim) -> Attestation:
    """The source of a checked claim, in its own words, or the working."""
    if not claim.facts:
        return Attestation(source="derivation", content=claim.working)
    fact = claim.facts[-1]
    content = f"{claim.working} = {fact.value.text}" if claim.working else fact.excerpt
    return Attestation(source=fact.source.name, ref=fact.source.ref, content=content)


class Premises:
    """What claims were worked out from, so that retracting any of that reaches them."""

    def __init__(self) -> None:
        self._beneath: dict[tuple[Fact, ...], tuple[Attestation, ...]] = {}
        """Every figure that one program printed has the same basis."""

    def of(self, claim: Claim) -> tuple[Attestation, ...]:
        """Its operands, and the claim that it builds on."""
        if (premises := self._beneath.get(claim.basis)) is None:
            premises = self._beneath[claim.basis] = tuple(
                Attestation(source=each.source.name, ref=each.source.ref, content=each.value.text)
                for each in operands_of(claim)
            )
        thread = claim.thread
        if thread and thread.links and thread.claim.value.key != claim.value.key:
            origin, text = thread.links[0], thread.claim.value.text
            return (*premises, Attestation(source=origin.agent, ref=origin.ref, content=text))
        return premises


def operands_of(claim: Claim) -> list[Fact]:
    """Every fact beneath a claim, through any number of workings and calculators."""
    found: dict[tuple[str, object], Fact] = {}
    pending = [*reversed(claim.basis)]
    while pending:
        fact = pending.pop()
        if found.setdefault((fact.source.ref, fact.value.key), fact) is fact:
            call = fact.source.call if fact.source.role is Role.COMPUTATION else None
            pending += reversed(fact.basis or (call.basis if call else ()))
    return list(found.values())
