"""The receipt of a change shows what now holds, so what it replaced is stale."""

from collections.abc import Iterator
from itertools import islice

from firsthand.claims.wording import STANCES, Stance
from firsthand.provenance.claim import Claim
from firsthand.provenance.examine.at_hand import facts_in
from firsthand.provenance.examine.lookup import places_of
from firsthand.provenance.examine.revisions import is_current, is_like
from firsthand.provenance.examine.setting import Setting
from firsthand.provenance.sources import Fact, Role, Source
from firsthand.terms import ClaimKind, Standing
from firsthand.text.names import name_words

_SURE = 0.6


def changed_since(claim: Claim, setting: Setting) -> bool:
    """A change has since given the same field another value, or has retired this identifier."""
    attempts = setting.run.activity.attempts
    last = next(reversed(attempts.values())).result if attempts else None
    if not (last and last.role is Role.RECEIPT and claim.standing is Standing.SOURCED):
        return False
    if not (last.document.is_data and last.succeeded and is_current(claim, setting)):
        return False
    others = [each for each in _own_fields(last) if is_like(each.value, claim.value)]
    if all(setting.gives(each.value) for each in others):
        return False
    retirable = setting.exact and claim.value.kind is ClaimKind.IDENTIFIER
    homes = []
    for home in places_of(claim, setting):
        earlier_result = home.source.call and home.source is not last
        if home.source.step > last.step or not (earlier_result or retirable):
            return False
        homes.append(home)
    for new in _successors(homes, others):
        if setting.gives(new.value):
            return False
        reason = f"{last.name} has since given {new.value.text} in the place of {claim.value.text}."
        return claim.contradict(reason, new, remedy=f"Use {new.value.text}.")
    return False


def _own_fields(receipt: Source) -> list[Fact]:
    """The values at the top of a receipt that is one record."""
    records = list(islice(receipt.document.root.children(), 2))
    cells = records[0].cells() if len(records) == 1 else ()
    return [fact for cell in cells for fact in facts_in(cell, receipt)]


def _successors(homes: list[Fact], alike: list[Fact]) -> Iterator[Fact]:
    receipt = alike[0].source
    own = [each for each in homes if each.source is receipt]
    others = [each for each in alike if each not in own]
    if own:
        yield from others if all(map(_is_retired, own)) else ()
        return
    fields = {each.attribute for each in homes if _is_of_the_same_thing(each, receipt)}
    if all(each.source.call for each in homes):
        yield from (each for each in others if each.attribute in fields)


def _is_retired(fact: Fact) -> bool:
    """Whether its field's name is a bad end for a thing, as `voided` is."""
    words = " ".join(name_words(fact.attribute))
    return words.endswith("ed") and STANCES.chances(f"status: {words}")[Stance.BAD] >= _SURE


def _is_of_the_same_thing(old: Fact, receipt: Source) -> bool:
    assert receipt.call is not None
    asked = old.source.call.subject if old.source.call else frozenset()
    whole = old.record is not None and not old.record.path and not old.field.numbered
    return whole and bool(asked) and asked <= receipt.call.subject
