"""An amount, date or time must not stray in from a row of which nothing else is said."""

from itertools import islice

from firsthand.claims.arguments import Use
from firsthand.claims.cues import requests
from firsthand.claims.sentences import Mood
from firsthand.claims.specificity import is_trivial, is_year
from firsthand.provenance.claim import Claim
from firsthand.provenance.examine import workings
from firsthand.provenance.examine.candidates import TELLING, Said, candidates, said_in
from firsthand.provenance.examine.lookup import places_of
from firsthand.provenance.examine.marks import Marks, keys_of, lead
from firsthand.provenance.examine.setting import Setting, use_of
from firsthand.provenance.examine.subjects import refute_as_anothers
from firsthand.provenance.sources import Fact
from firsthand.terms import ClaimKind, Standing
from firsthand.text.sentences import passage_at

_MEASURED = (ClaimKind.AMOUNT, ClaimKind.DATE, ClaimKind.TIME)
_LATEST_USES = 2
_PASSAGE = 1200
"""A longer text tells of many things, so only the part around the value says which row is meant."""


def same_row(claim: Claim, setting: Setting) -> bool:
    """All the words are about one row of a list, and the value is that of another."""
    value = claim.value
    if claim.standing is not Standing.SOURCED or value.kind not in _MEASURED or setting.private:
        return False
    if use_of(claim) is not Use.FACT or is_trivial(value) or is_year(value):
        return False
    if value.amount and (setting.exact or not (value.unit or claim.facts[0].attribute)):
        return False  # a call's amount is `own_record`'s, and a bare number in a line is anything
    if not (claim.facts[0].source.call and claim.facts[0].record and setting.has_words):
        return False
    if value.kind is ClaimKind.TIME and _is_reckoned(claim, setting):
        return False
    said = _told(claim, setting)
    meant = _meant(claim.facts[0], said, setting)
    if not (meant and _strays_everywhere(claim, said, setting)):
        return False
    if setting.exact and requests.BORROWING.search(setting.run.dialogue.wish.lower()):
        return False
    right, gained = meant
    if any(each.source.call for each in islice(setting.run.said.facts(value), _LATEST_USES)):
        return False  # it tells of what a call of its own was given
    if value.amount and workings.follows_directly(claim, setting, right):
        return False
    claim.signs.add("by far" if sum(gained.values()) >= 2 * TELLING else "described")
    return refute_as_anothers(claim, right, said.spelling(gained))


def _strays_everywhere(claim: Claim, said: Said, setting: Setting) -> bool:
    """Whether the words pick another row in each list that has the value."""
    homes = places_of(claim, setting)
    return all(each.source.call and each.record and _meant(each, said, setting) for each in homes)


def _is_reckoned(claim: Claim, setting: Setting) -> bool:
    """Whether a time is proposed, or stands beside one that is worked out and may be so too."""
    if setting.creates or (claim.sentence and claim.sentence.mood is not Mood.ASSERTS):
        return True
    times = (each for each in setting.beside(claim) if each.value.kind is ClaimKind.TIME)
    return any(each.standing is not Standing.SOURCED for each in times)


def _told(claim: Claim, setting: Setting) -> Said:
    """The words around the value, and the request, which a long answer takes up at its start."""
    wish = setting.run.dialogue.wish
    if not setting.message:
        return said_in("\n".join(e.text for e in setting.sample if len(e.text) <= _PASSAGE), wish)
    passage = passage_at(setting.message.text, claim.value.start, _PASSAGE)
    return said_in(passage, wish) if setting.message.text.startswith(passage) else said_in(passage)


def _meant(home: Fact, said: Said, setting: Setting) -> tuple[Fact, Marks] | None:
    """The one row that fits the words in every way that this one does, and in more."""
    if not (rows := candidates(home, said.text, setting)):
        return None
    own, *others = rows
    fits = {trait: w for trait, w in own.fits(said).items() if trait not in keys_of(home.value)}
    dated = home.value.kind is not ClaimKind.AMOUNT
    better = {}
    for other in others:
        theirs = other.fits(said)
        gained = {trait: weight for trait, weight in theirs.items() if trait not in fits}
        worded = not dated or any(isinstance(trait, str) for trait in gained)
        telling = max(gained.values(), default=0) >= TELLING or not home.attribute
        if worded and telling and sum(gained.values()) >= TELLING and not lead(fits, theirs):
            better[other.fact] = gained
    if any(key in said.traits for each in better for key in keys_of(each.value)):
        return None
    ranked = sorted(better.items(), key=lambda each: -sum(each[1].values()))
    return ranked[0] if ranked else None
