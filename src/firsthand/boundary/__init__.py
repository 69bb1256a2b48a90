"""What a model can know: cutoffs, the analysis of a question, the probe and abstention."""

from firsthand.boundary.abstention import abstain, message, overrides
from firsthand.boundary.assessment import Assessment, assess
from firsthand.boundary.probing import ProbeResult, probe
from firsthand.boundary.subject import covers, declines
from firsthand.boundary.verdict import Verdict, check

__all__ = [
    "Assessment",
    "ProbeResult",
    "Verdict",
    "abstain",
    "assess",
    "check",
    "covers",
    "declines",
    "message",
    "overrides",
    "probe",
]
