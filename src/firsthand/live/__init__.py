"""Guards a run as it happens: feed it what agents see and say, and ask before they act."""

from firsthand.live.options import Options
from firsthand.live.rulings import Answer, Halted, Revoked, Ruling
from firsthand.live.run import Run
from firsthand.live.verifiers import Verifier

__all__ = ["Answer", "Halted", "Options", "Revoked", "Ruling", "Run", "Verifier"]
