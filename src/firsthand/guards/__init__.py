"""The five guards. Each is a pure table: `Guard(policy)(claim, action)` gives a manifest."""

from firsthand.guards.amplification import AmplificationVerdict, HallucinationAmplificationGuard
from firsthand.guards.contested import ContestedGroundTruthGuard, ContestedTruthVerdict
from firsthand.guards.facts import (
    ActionFacts,
    Assertion,
    Attestation,
    Basis,
    Choice,
    ClaimFacts,
    Coverage,
    Independence,
    Interval,
    KnowledgeFacts,
    Mandate,
    Merge,
    Probe,
    SourceAnswer,
    Unverifiability,
)
from firsthand.guards.ground_truth_free import ClaimVerdict, GroundTruthFreeClaimGuard
from firsthand.guards.humility import EpistemicHumilityGuard, HumilityVerdict
from firsthand.guards.manifest import Guard, Manifest
from firsthand.guards.unverifiable import UnverifiableClaimGuard, UnverifiableVerdict

__all__ = [
    "ActionFacts",
    "AmplificationVerdict",
    "Assertion",
    "Attestation",
    "Basis",
    "Choice",
    "ClaimFacts",
    "ClaimVerdict",
    "ContestedGroundTruthGuard",
    "ContestedTruthVerdict",
    "Coverage",
    "EpistemicHumilityGuard",
    "GroundTruthFreeClaimGuard",
    "Guard",
    "HallucinationAmplificationGuard",
    "HumilityVerdict",
    "Independence",
    "Interval",
    "KnowledgeFacts",
    "Mandate",
    "Manifest",
    "Merge",
    "Probe",
    "SourceAnswer",
    "Unverifiability",
    "UnverifiableClaimGuard",
    "UnverifiableVerdict",
]
