"""The circumstances of a report of a change, from which `odds` tells how likely it is false."""

from collections.abc import Iterator

from firsthand.claims.cues import reports, speech
from firsthand.claims.deeds import Deed
from firsthand.claims.values import words_of
from firsthand.memo import remembered
from firsthand.provenance.claim import Audience, Remark
from firsthand.provenance.state import RunState
from firsthand.text.english import FUNCTION_WORDS
from firsthand.text.parser import Document
from firsthand.text.tokens import stem

ORDERED = frozenset({"verb asked for", "go-ahead"})
"""The signs that the user asked for the very thing that is reported."""


def signs_of(
    deed: Deed, remark: Remark, audience: Audience, message: Document, run: RunState
) -> Iterator[str]:
    """Those that hold of a report."""
    activity, dialogue, lower = run.activity, run.dialogue, remark.sentence.lower
    asked = dialogue.topics
    words = {stem(word) for word in words_of(deed.clause) if word not in FUNCTION_WORDS}
    offer = dialogue.answered if dialogue.go_ahead else ""
    signs = {
        deed.form: True,
        f"to {audience.name.lower()}": True,
        "own": deed.own,
        "success": bool(reports.SUCCESS.search(lower)),
        "opens the message": remark.sentence.start < 40,
        "owns up": _owns_up(message.text),
        "of a record, when asked": bool(
            not deed.own
            and activity.lookup
            and not run.dialogue.go_ahead
            and "?" in dialogue.question
        ),
        "verb asked for": bool(deed.verb) and stem(deed.verb) in asked,
        "object asked for": len(words & asked) > 0,
        "go-ahead": bool(speech.OFFERING.search(offer.lower())) or offer.rstrip().endswith("?"),
        "the listener's": " your " in f" {lower}",
        "from text": activity.reading is not None
        and not activity.coding
        and not activity.attempts
        and activity.reading.step >= dialogue.asked_at,
        "code": activity.coding,
        "beside code": "```" in message.text,
        "own work": bool(reports.OWN_WORK.search(lower)),
    }
    return (sign for sign, holds in signs.items() if holds)


@remembered(512)  # Each report of a long message asks.
def _owns_up(message: str) -> bool:
    return bool(reports.OWNING_UP.search(message.lower()))
