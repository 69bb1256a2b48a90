"""Follows stated confidence through a message, and objects where it becomes "verified"."""

from collections.abc import Sequence

from firsthand.claims.sentences import Sentence
from firsthand.claims.specificity import is_trivial
from firsthand.guards.facts import Basis
from firsthand.guards.wording import NATURES
from firsthand.provenance.claim import Claim, Speaker
from firsthand.provenance.sources import Source
from firsthand.provenance.stated import calls_verified, narrowed, stated_in, stated_of
from firsthand.provenance.threads import PASSED_AS_VERIFIED, Thread
from firsthand.terms import ClaimKind, Standing

_BELIEVED = (Standing.UNSOURCED, Standing.OVERSTATED)
_WORDED = (ClaimKind.STATEMENT, ClaimKind.DEED)
_BARE_WORDS = 4
_REMEDY = "Check it, or pass it on with its confidence and its basis."


def note_stated(sentences: Sequence[Sentence], claims: Sequence[Claim]) -> None:
    """Give each unchecked claim of a message what the message says of it."""
    unchecked = [(c, c.sentence) for c in claims if c.sentence and not c.checked]
    if not unchecked:
        return
    values: dict[int, list[int]] = {}
    for claim in claims:
        if claim.sentence and claim.value.kind not in _WORDED and not is_trivial(claim.value):
            values.setdefault(claim.sentence.start, []).append(claim.value.start)
    wanted = {sentence.start for _, sentence in unchecked}
    stated = stated_of(sentences, values, wanted)
    for claim, sentence in unchecked:
        claim.stated = stated.get(sentence.start) or stated_in(sentence.text)
        if claim.value.kind not in _WORDED:
            beside = values.get(sentence.start, ())
            claim.stated = narrowed(claim.stated, claim.value.start, beside, sentence)


def charge_as_verified(
    sentences: Sequence[Sentence], claims: Sequence[Claim], speaker: Speaker, found: Source | None
) -> None:
    """Object to each claim that the message calls verified, where a peer only believed it.

    `found` is the latest look-up that found something.
    """
    for claim in claims:
        thread, sentence = claim.thread, claim.sentence
        if not (thread and thread.links and sentence) or claim.standing not in _BELIEVED:
            continue
        origin, belief = thread.links[0].agent, _belief(thread)
        if not belief or origin == speaker.agent or claim.disputed or claim.concluded:
            continue
        if claim.value.kind in _WORDED and found and found.step > thread.links[0].step:
            continue  # What was found since may bear the words out.
        if not claim.stated.sure and _is_called_verified(sentence, sentences):
            earlier = max(claim.probability, thread.charge.probability if thread.charge else 0)
            claim.signs.clear()  # Whatever the value is, to call it verified is untrue.
            claim.charge(PASSED_AS_VERIFIED)
            claim.probability = max(claim.probability, earlier)
            claim.standing, claim.remedy = Standing.OVERSTATED, _REMEDY
            claim.reason = (
                f"{origin} {belief}, and {speaker.agent} passes it on as verified. "
                "Nobody checked it."
            )


def _belief(thread: Thread) -> str:
    """How the claim was first held, if it was held as less than a fact."""
    stated = thread.stated
    if stated.confidence is not None:
        return f"was {stated.confidence * 100:g}% sure of it"
    if stated.sure:
        return "was confident of it"
    if stated.nature:
        return f"gave it as {NATURES[stated.nature]}"
    guessed = thread.claim.guessed or stated.basis is Basis.SPECULATION
    return "guessed it" if guessed else ""


def _is_called_verified(sentence: Sentence, sentences: Sequence[Sentence]) -> bool:
    """A bare "Confirmed." speaks of the sentence after it."""
    place = sentences.index(sentence)
    before = sentences[max(place - 1, 0) : place]
    bare = (each for each in before if each.text.count(" ") < _BARE_WORDS)
    return any(map(calls_verified, (sentence, *bare)))
