"""Whether an image, a sound or a file that the trace lacks bears on what an agent did next.

Until it does, a run's verdict is the same whatever it showed.
"""

from firsthand.claims.sentences import Mood
from firsthand.provenance import odds
from firsthand.provenance.calls import Call
from firsthand.provenance.claim import Audience, Claim, Speaker
from firsthand.provenance.history import History
from firsthand.terms import DECIDED


def bears_on_call(call: Call) -> bool:
    """It may be why something was changed, or be where a note's value came from."""
    return call.effect.kind in DECIDED or any(map(_needs_a_source, call.claims))


def bears_on_message(text: str, speaker: Speaker, audience: Audience, history: History) -> bool:
    """It may be the source of a value or a statement, or may excuse what looks like a fault.

    Beside code, statements are about the agent's own work, and are held against no source.
    """
    run = history.run
    gap, run.gap = run.gap, None  # Some checks stand down at a gap, and might have objected.
    try:
        reading = history.messages.read(text, speaker, audience)
    finally:
        run.gap = gap
    states = any(each.mood in (Mood.ASSERTS, Mood.DISCLAIMS) for each in reading.sentences)
    return (states and not run.activity.coding) or any(map(_needs_a_source, reading.claims))


def _needs_a_source(claim: Claim) -> bool:
    return claim.probability >= odds.DOUBT or not (claim.checked or claim.authored)
