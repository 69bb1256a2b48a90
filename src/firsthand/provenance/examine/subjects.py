"""A value belongs to its record. The words around it pick the record that is meant."""

from firsthand.claims.arguments import Use
from firsthand.claims.cues import fields as senses
from firsthand.claims.cues import requests, speech
from firsthand.claims.specificity import (
    is_conventional,
    is_distinctive,
    is_trivial,
    is_year,
)
from firsthand.claims.units import MOMENTS
from firsthand.claims.value import Value
from firsthand.claims.values import words_of
from firsthand.provenance.claim import Claim
from firsthand.provenance.dialogue import gist
from firsthand.provenance.examine import at_hand, siblings, workings
from firsthand.provenance.examine.comparison import Rival, best_rival
from firsthand.provenance.examine.marks import NAMING, Words, lead, marks_of_facts, words_in
from firsthand.provenance.examine.setting import Setting, field_of_claim, use_of
from firsthand.provenance.examine.surroundings import (
    ALONE,
    heading_above,
    is_one_of_a_series,
    words_in_call,
    words_in_clause,
    words_in_line,
    words_in_message,
)
from firsthand.provenance.sources import Fact
from firsthand.terms import ClaimKind, Standing

_LEAD_IN = 80


def own_record(claim: Claim, setting: Setting) -> bool:
    """The words name one record, and sources give the value only for others."""
    if claim.standing is Standing.UNSOURCED and setting.exact:
        return _name_the_right_one(claim, setting)
    if (
        setting.private
        or claim.standing is not Standing.SOURCED
        or not _must_belong(claim, setting)
    ):
        return False
    words = words_in_call(claim, setting) if setting.exact else words_in_message(claim, setting)
    rival = words and best_rival(claim, setting, words)
    if words and rival and not setting.exact and rival.fact.value.key in words.keys:
        words = words_in_clause(claim) or words
        rival = best_rival(claim, setting, words)
    elif words and not rival and (wider := words_in_line(claim, setting, words)):
        words, rival = wider, best_rival(claim, setting, wider)
        claim.signs.update(["named earlier in the line"] * bool(rival))
    if words and not rival and not setting.exact and claim.value.key in setting.run.hearsay.misread:
        claim.fits = sum(marks_of_facts(setting.homes(claim.value), words).values()) >= NAMING
    if not (words and rival) or (rival.fact.value.key in words.keys and not setting.exact):
        return False
    if is_one_of_a_series(claim):
        return False
    described = not setting.exact and claim.value.kind is ClaimKind.IDENTIFIER
    if described and _is_named_beside(claim, rival.fact, setting):
        return False
    asked = () if described else setting.run.dialogue.requests
    borrowing = [gist(each) for each in asked if requests.BORROWING.search(gist(each).lower())]
    if any(marks_of_facts(claim.facts, words_in(each)) for each in borrowing):
        return False
    if claim.value.amount and workings.follows_directly(claim, setting, rival.fact):
        return False
    claim.signs.update(_signs(rival, claim))
    return refute_as_anothers(claim, rival.fact, words.spelling(rival.mark))


def refute_as_anothers(claim: Claim, right: Fact, subject: str) -> bool:
    """Contradict a value, and name the one that the subject's own record gives."""
    given = f"for {subject}, {right.source.name} gives {right.value.text}"
    reason = f"{claim.value.text} belongs to another record: {given}."
    return claim.contradict(reason, right, remedy=f"Use {right.value.text}, if {subject} is meant.")


def described_as(said: Fact, setting: Setting) -> Fact | None:
    """The record in view at the time that fits the sentence around an identifier best."""
    words = Words(said.cell.text.replace(said.value.text, " ") if said.cell else "")
    homes = setting.homes(said.value)
    own = marks_of_facts(homes, words)
    for other in siblings.named_by_word(homes[0], words, {}, setting.run, widely=True):
        earlier = (f for f in setting.homes(other.value) if f.source.step < said.source.step)
        theirs = marks_of_facts(earlier, words)
        if sum(theirs.values()) >= NAMING and not lead(own, theirs):
            return other
    return None


def _is_named_beside(claim: Claim, rival: Fact, setting: Setting) -> bool:
    """Whether its own sentence or heading names its record. The lines around it then say less."""
    for text in (claim.context, heading_above(claim, setting)):
        words = Words(text.replace(claim.value.text, " "))
        own, theirs = (
            marks_of_facts(setting.homes(each), words, above=False)
            for each in (claim.value, rival.value)
        )
        if lead(theirs, own) or lead(own, theirs) >= ALONE:
            return not lead(theirs, own)
    return False


def _must_belong(claim: Claim, setting: Setting) -> bool:
    """Whether the value has to be the named record's own. One ticket's owner may get another."""
    value, field, own = claim.value, field_of_claim(claim), claim.facts[0]
    if (
        use_of(claim) is not Use.FACT
        or is_trivial(value)
        or own.start < 0
        or field.has(senses.FORMER)
    ):
        return False
    if not setting.exact:
        if value.kind is ClaimKind.IDENTIFIER:
            return is_distinctive(value)
        if value.unit in MOMENTS or not (value.unit or _is_a_fields_own(value, own)):
            return False
        lead_in = claim.context[: claim.context.find(value.text)][-_LEAD_IN:].lower()
        return not speech.DIFFERENCE.search(lead_in)
    if value.kind is ClaimKind.NAME or value.amount is not None:
        new_length = setting.creates and field.has(senses.LENGTHS)
        return value.amount is not None and not new_length
    sets = setting.creates or setting.tool.has(senses.CHANGING)
    if field.has(senses.TARGETS) or (value.kind is not ClaimKind.IDENTIFIER and sets):
        return False
    if "@" in value.text and words_of(value.text)[0] in words_of(setting.run.dialogue.question):
        return False
    listed = bool(claim.argument and claim.argument.listed)
    if (
        setting.tool.has(senses.CHANGING)
        and not listed
        and field.words[:1] not in [(w,) for w in setting.tool.words]
    ):
        return False
    singular = {word.removesuffix("s") for word in own.field.words}
    return not (own.attribute and field.words) or any(
        w.removesuffix("s") in singular for w in field.words
    )


def _is_a_fields_own(value: Value, own: Fact) -> bool:
    """Whether a value without a unit is a field's time, or the telling figure that fills one."""
    if value.kind is ClaimKind.TIME:
        return bool(own.attribute)
    if not (value.amount and own.value.amount) or is_conventional(value) or is_year(value):
        return False
    return bool(own.attribute and own.cell and own.cell.text == own.value.text)


def _name_the_right_one(claim: Claim, setting: Setting) -> bool:
    """No source gives the argument, and the record that the call names has that very field."""
    name = claim.argument.name if claim.argument else ""
    if not name or setting.tool.has(senses.CHANGING) or claim.concluded:
        return False
    named = (
        c.value for c in setting.beside(claim) if c.checked and c.value.kind is ClaimKind.IDENTIFIER
    )
    for subject in (fact for value in named for fact in setting.homes(value)):
        cells = subject.record.cells() if subject.record and subject.attribute != name else ()
        for cell in (each for each in cells if each.name == name):
            for right in at_hand.facts_in(cell, subject.source):
                claim.facts = [right]
                given = f"For {subject.value.text}, {right.source.name} gives {right.value.text}."
                claim.reason = f"No source gives {claim.value.text}. {given}"
                # Another amount may be a part of the record's, and only lack its working.
                return claim.value.amount is None and claim.contradict(
                    claim.reason, right, remedy=f"Use {right.value.text}."
                )
    return False


def _signs(rival: Rival, claim: Claim) -> list[str]:
    signs = ["named" if rival.gain >= NAMING else "described"] + ["nothing else fits"] * (
        not rival.loss
    )
    return (
        signs
        + ["by far"] * (rival.margin > NAMING)
        + ["in running text"] * (not rival.fact.attribute)
    )
