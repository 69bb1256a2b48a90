"""Second opinions on the sentences that the packaged model is unsure of.

A verdict is fed to the engine as a `Judgement`. It moves a probability, and is never a source.
"""

from firsthand.judges.chat import ChatJudge
from firsthand.judges.nli import NliJudge
from firsthand.judges.opinions import Judge, consult, named

__all__ = ["ChatJudge", "Judge", "NliJudge", "consult", "named"]
