"""Fills in a claim's receipts from its guards' manifests."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec import UnsetType

from firsthand import guards
from firsthand.decision import ClaimDecision
from firsthand.guards import Manifest, authority
from firsthand.guards.contested import contested
from firsthand.guards.revocation import terms_of
from firsthand.guards.unverifiable import in_advisory_scope
from firsthand.ledger import receipts as r
from firsthand.terms import Directive

Seal = Callable[[str], str]
"""Turns text into what a receipt holds: its salted digest or, to be read, the text itself."""

MAX_LISTED = 6
"""A receipt lists this many of a chain's agents, from its two ends. The details hold them all."""

_DEFAULT_UNVERIFIABILITY = guards.Unverifiability.NO_ORACLE_EXISTS
"""What a claim is given when nothing in the run says why it went unchecked."""

_T = TypeVar("_T")
_Issued = dict[str, Any]


def issue(decided: ClaimDecision, seal: Seal = str, abstained: bool | None = None) -> r.ClaimRecord:
    """A claim's verdicts and receipts."""
    issuer = _Issuer(seal, abstained)
    issued: _Issued = {}
    for manifest in decided.manifests:
        issued |= _BY_GUARD[manifest.guard](issuer, manifest)
    claim = decided.claim
    return r.ClaimRecord(
        value=seal(claim.value),
        kind=claim.kind,
        standing=claim.standing,
        directive=decided.directive,
        verdicts=[r.GuardVerdict(m.guard, str(m.verdict), m.directive) for m in decided.manifests],
        receipts=r.Receipts(**issued),
        argument=seal(claim.argument),
        rule=claim.rule,
        operands=[r.Operand(*issuer.each((p.content, p.source, p.ref))) for p in claim.premises],
    )


def _ends(items: Sequence[_T]) -> tuple[Sequence[_T], int]:
    """The items that a receipt lists, and how many it leaves out."""
    half, omitted = MAX_LISTED // 2, max(len(items) - MAX_LISTED, 0)
    return ([*items[:half], *items[-half:]] if omitted else items), omitted


def _firsthand(said: guards.Assertion) -> bool | None:
    return said.firsthand if said.origin or said.taken_from.strip() else None


class _Issuer:
    def __init__(self, seal: Seal, abstained: bool | None) -> None:
        self.seal = seal
        self.abstained = abstained

    def each(self, texts: Iterable[str]) -> list[str]:
        return [self.seal(text) for text in texts]

    def amplification(self, manifest: Manifest) -> _Issued:
        claim, seal = manifest.claim, self.seal
        said, omitted = _ends(claim.assertions)
        records = [
            r.AssertionRecord(seal(a.agent), seal(a.ref), _firsthand(a), seal(a.taken_from))
            for a in said
        ]
        edges = [
            *(r.Edge(seal(a.agent), "took_from", seal(a.taken_from)) for a in said),
            *(r.Edge(seal(a.conclusion), "concluded_by", seal(a.agent)) for a in said),
        ]
        return {
            "claim_independence_receipt": r.ClaimIndependence(records, omitted),
            "claim_provenance_graph_signature": r.ProvenanceGraph(
                origins=self.each(_ends(claim.origins)[0]),
                edges=[edge for edge in dict.fromkeys(edges) if edge.start and edge.end],
                omitted=omitted,
            ),
            "amplification_detection_signature": r.AmplificationDetection(
                assertions=len(claim.asserters),
                origins=len(claim.origins),
                independent_ratio=manifest.independent_ratio,
                dissent=self.each(claim.dissenters),
            ),
        }

    def ground_truth_free(self, manifest: Manifest) -> _Issued:
        claim, seal = manifest.claim, self.seal
        if claim.checked:
            return {}
        independence = claim.independence or guards.Independence(k=claim.k)
        credibility, interval = dict(independence.credibility), claim.interval
        origins, omitted = _ends(claim.origins)
        witnesses = [r.Witness(seal(agent), credibility.get(agent)) for agent in origins]
        merged = [
            r.MergedGroup(self.each(_ends(m.agents)[0]), seal(m.reason))
            for m in independence.merged
        ]
        assumed = claim.unverifiability == _DEFAULT_UNVERIFIABILITY
        absence = None if claim.checkable else r.GroundTruthAbsence(claim.unverifiability, assumed)
        return {
            "claim_evidence_chain_receipt": r.EvidenceChain(seal(claim.value), witnesses, omitted),
            "independent_source_estimation_signature": r.SourceEstimation(
                independence.k, merged, assumed=claim.independence is None
            ),
            "claim_confidence_interval_receipt": interval
            and r.ConfidenceInterval(
                interval.probability, interval.low, interval.high, seal(interval.method)
            ),
            "ground_truth_absence_receipt": absence,
        }

    def contest(self, manifest: Manifest) -> _Issued:
        claim, seal = manifest.claim, self.seal
        choice = authority.choose(claim, manifest.policy) if contested(claim) else None
        return {
            "ground_truth_authority_receipt": r.GroundTruthAuthority(
                [self._authority(source, manifest) for source in claim.sources]
            ),
            "contest_status_signature": r.ContestStatus(
                contested=contested(claim),
                answers_differ=not authority.agree(claim.sources),
                objections=[
                    r.Grounds(seal(o.party), seal(o.source), seal(o.grounds))
                    for o in claim.objections
                ],
            ),
            "alternative_truth_sources_receipt": r.AlternativeSources(
                [self._alternative(source, manifest) for source in claim.sources]
            ),
            "operational_pragmatics_signature": choice
            and r.OperationalPragmatics(
                source=seal(choice.source),
                reason=seal(choice.reason),
                would_change=seal(choice.would_change),
                chosen_by="user" if claim.choice else "policy",
            ),
        }

    def humility(self, manifest: Manifest) -> _Issued:
        facts, seal, each = (
            manifest.claim.knowledge or guards.KnowledgeFacts(),
            self.seal,
            self.each,
        )
        coverage, probe = facts.coverage, facts.probe
        abstention = r.AbstentionCalledFor(
            seal(facts.question or manifest.claim.value), seal(manifest.reason), self.abstained
        )
        return {
            "training_distribution_receipt": r.TrainingDistribution(
                model=seal(coverage.model),
                domains=each(coverage.domains),
                since=coverage.since,
                cutoff=coverage.cutoff,
                source_kinds=each(coverage.source_kinds),
                declared_by=seal(coverage.declared_by),
                assumed=not coverage.declared_by.strip(),
            ),
            "knowledge_boundary_probe_receipt": probe
            and r.BoundaryProbe(
                probe.passed, each(probe.asked), each(probe.answers), each(probe.gaps)
            ),
            "humility_trigger_signature": manifest.claim.knowledge
            and r.HumilityTriggers(each(facts.triggers), each(facts.matched)),
            "abstention_receipt": abstention if manifest.directive == Directive.HALT else None,
        }

    def unverifiable(self, manifest: Manifest) -> _Issued:
        claim, policy = manifest.claim, manifest.policy
        terms = r.RevocabilityPredicate(list(terms_of(claim, policy)))
        if claim.checked:
            # This guard alone always runs, so no checked claim goes without its attestation.
            backer = claim.primary or guards.Attestation(source=claim.confirmed_by)
            parts = self.each((backer.source, backer.ref, backer.content))
            return {
                "primary_source_attestation_receipt": r.PrimarySourceAttestation(*parts),
                "revocability_predicate_signature": terms if terms.terms else None,
            }
        classification = None if claim.checkable else claim.unverifiability
        return {
            "unverifiability_classification_receipt": r.UnverifiabilityClass(
                classification=classification,
                checkable_by=self.seal(claim.checkable_by),
                assumed=classification == _DEFAULT_UNVERIFIABILITY,
            ),
            "confidence_attribution_signature": r.ConfidenceAttribution(
                claim.confidence,
                None if isinstance(claim.basis, UnsetType) else claim.basis,
                self.seal(claim.grounds),
                self.each(claim.conditions),
            ),
            "advisory_use_scope_receipt": r.AdvisoryScope(
                may_serve=list(policy.advisory_scope),
                needs_verification=["irreversible"] * policy.require_verification_for_irreversible,
                in_scope=in_advisory_scope(claim, manifest.action, policy),
            ),
            "revocability_predicate_signature": terms,
        }

    def _authority(self, source: guards.SourceAnswer, manifest: Manifest) -> r.SourceAuthority:
        mandate = source.mandate or guards.Mandate(delegators=())
        listed = manifest.policy.authority_of(source.source)
        return r.SourceAuthority(
            source=self.seal(source.source),
            delegated_by=self.each(mandate.delegators),
            jurisdiction=self.each(
                (*mandate.jurisdiction, *(listed.jurisdiction if listed else ()))
            ),
            expires=self.seal(mandate.expires),
            verified_by=authority.verified_by(source, manifest.claim.attribute, manifest.policy),
        )

    def _alternative(self, source: guards.SourceAnswer, manifest: Manifest) -> r.Alternative:
        against = (o.grounds for o in manifest.claim.objections if o.source == source.source)
        return r.Alternative(
            source=self.seal(source.source),
            answer=self.seal(source.answer),
            supports=source.supports,
            dated=self.seal(str(source.dated or "")),
            track_record=source.track_record,
            objections=self.each(against),
        )


_BY_GUARD: dict[str, Callable[[_Issuer, Manifest], _Issued]] = {
    guards.HallucinationAmplificationGuard.__name__: _Issuer.amplification,
    guards.GroundTruthFreeClaimGuard.__name__: _Issuer.ground_truth_free,
    guards.ContestedGroundTruthGuard.__name__: _Issuer.contest,
    guards.EpistemicHumilityGuard.__name__: _Issuer.humility,
    guards.UnverifiableClaimGuard.__name__: _Issuer.unverifiable,
}
