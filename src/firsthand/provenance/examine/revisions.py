"""A later passage puts a new value in the place of an earlier one, which is then stale."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from firsthand.claims.arguments import Use
from firsthand.claims.cues import fields as senses
from firsthand.claims.cues import requests, speech
from firsthand.claims.specificity import is_trivial, is_year
from firsthand.claims.units import clash
from firsthand.claims.value import Value
from firsthand.claims.values import find_values
from firsthand.claims.wording import LONGEST_PASSAGE, revises
from firsthand.memo import remembered
from firsthand.provenance.admit import taint_of
from firsthand.provenance.claim import Claim
from firsthand.provenance.dialogue import gist
from firsthand.provenance.examine import siblings
from firsthand.provenance.examine.lookup import places_of
from firsthand.provenance.examine.marks import keys_of
from firsthand.provenance.examine.setting import Setting, field_of_claim, use_of
from firsthand.provenance.sources import Fact, Role, Source, without_copies
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind, Standing
from firsthand.text.likeness import content_words

_LEAD_IN = 60
_NOTICE = 1500
_FEW_DIGITS = 60
_DIGITS = re.compile(r"\d+")
_FEWEST_SPACES = 4
_OF_A_SIZE = 4
_LINE = re.compile(r"[^\n]+")


class Revision(NamedTuple):
    """A passage that reads as if it changed something."""

    source: Source
    start: int
    text: str
    facts: list[Fact]


def superseded(claim: Claim, setting: Setting) -> bool:
    """The user or a document has since revised the value, and the new one is left unused."""
    if not is_current(claim, setting):
        return False
    revisions = sorted(_revisions_in_view(claim, setting.run), key=_place)
    given = (fact.value for each in revisions for fact in each.facts)
    bears = any(_may_replace(each, claim) and not setting.gives(each) for each in given)
    homes = list(places_of(claim, setting)) if bears else []
    if not homes or any(each.start < 0 for each in homes):
        return False
    old = min(homes, key=_place)
    for revision in reversed(revisions):
        later = (each for each in homes if _place(each) > (revision.source.step, _end(revision)))
        if _place(old) >= _place(revision) or any(each.source.call is None for each in later):
            return False
        if new := _successor(old, revision, setting):
            return _is_standing(new, revision, setting) and _refute(claim, new, revision)
    return False


def _revisions_in_view(claim: Claim, run: RunState) -> list[Revision]:
    said = [each for source in run.dialogue.requests for each in revisions_in(source)]
    if run.activity.coding:
        return said
    hopeful = (each for each in run.activity.results if each.revisions != [])  # None until read
    notices = (each for each in hopeful if _is_notice(each, claim.value))
    read = [each for source in notices for each in revisions_in(source)]
    return [*said, *read, *_naming(claim)]


def _may_replace(new: Value, claim: Claim) -> bool:
    """Whether it could be like the value as any source gives that, which may be unrounded."""
    if new.kind is not claim.value.kind:
        return False
    sizes = [claim.value.amount, *(each.value.amount for each in claim.facts[:1])]
    most = _OF_A_SIZE + 1
    return new.amount is None or any(e and e / most < new.amount < e * most for e in sizes)


def revisions_in(source: Source) -> list[Revision]:
    """Those of a user's turn, or of the running text in a result."""
    if source.revisions is None:
        source.revisions = [e for at, text in _passages(source) if (e := _read(source, at, text))]
    return source.revisions


def _tells(result: Source) -> bool:
    call = result.call
    return bool(call and not (call.effect.code or call.changes))


def _is_notice(result: Source, value: Value) -> bool:
    """Whether it is brief, or has so few values of this kind that they are of one matter."""
    if not _tells(result):
        return False
    if len(result.text) <= _NOTICE:
        return True
    given = _values(result.text) if result.digits <= _FEW_DIGITS else ()
    return 0 < len({each.key for each in given if each.kind is value.kind}) <= 2


def _naming(claim: Claim) -> Iterator[Revision]:
    """In a result about many things, only a passage that calls the value the old one revises it."""
    for fact in claim.facts[:1]:
        source, cell = fact.source, fact.cell
        if cell and len(source.text) > _NOTICE and fact.start > cell.start and _tells(source):
            lead_in = source.text[max(cell.start, fact.start - _LEAD_IN) : fact.start].lower()
            former = requests.BEFORE_WITHDRAWN.search(lead_in)
            if former and (revision := _read(source, cell.start, cell.text)):
                yield revision


def _read(source: Source, at: int, text: str) -> Revision | None:
    values = _values(text) if len(text) <= LONGEST_PASSAGE else []
    if not (values and _is_prose(text, values) and revises(text)):
        return None
    return Revision(source, at, text, [source.fact(each, at + each.start) for each in values])


def _passages(source: Source) -> Iterator[tuple[int, str]]:
    if not source.document.is_data:
        lines = (each for each in _LINE.finditer(source.text))
        worded = (e for e in lines if not source.call or e[0].count(" ") >= _FEWEST_SPACES)
        yield from ((each.start(), each[0]) for each in worded)
    elif any(piece.count(" ") >= _FEWEST_SPACES for piece in source.text.split('"')):
        cells = (e for e in source.document.root.all_cells() if e.text.count(" ") >= _FEWEST_SPACES)
        yield from ((cell.start, cell.text) for cell in cells)


def _is_prose(text: str, values: list[Value]) -> bool:
    """A pasted record revises nothing. Nor does a row of a timetable, which is mostly values."""
    if text.lstrip().startswith("{"):
        return False
    return len(values) <= 2 or sum(map(str.isalpha, text.split())) > 2 * len(values)


def _values(text: str) -> list[Value]:
    return [e for e in find_values(text) if e.end and not (is_trivial(e) and e.text.isalpha())]


def is_current(claim: Claim, setting: Setting) -> bool:
    """Whether a sourced value is used as what holds now."""
    value = claim.value
    chosen = use_of(claim) is Use.CHOICE and value.amount is not None
    sourced = claim.standing is Standing.SOURCED and use_of(claim) is Use.FACT
    if not (chosen or sourced) or setting.private:
        return False
    small = is_trivial(value) and not claim.argument
    if value.kind in (ClaimKind.NAME, ClaimKind.QUOTATION) or small or is_year(value):
        return False
    if claim.sentence:
        return _affirms_the_present(claim.sentence.lower)
    undoes = setting.tool.has(senses.UNDOING) or setting.tool.has(senses.DISCARDING)
    return bool(claim.argument) and not (undoes or field_of_claim(claim).has(senses.FORMER))


@remembered(512)
def _affirms_the_present(sentence: str) -> bool:
    return not (speech.PAST.search(sentence) or speech.NEGATION.search(sentence))


def _successor(old: Fact, revision: Revision, setting: Setting) -> Fact | None:
    """The passage's first new value of the same shape, if it is this one that it replaces."""
    alike = {e.value.key: e for e in revision.facts if is_like(e.value, old.value)}
    named = any(key in keys_of(old.value) for e in alike.values() for key in keys_of(e.value))
    fresh = [each for each in alike.values() if _is_new(each, revision, setting)]
    if (
        not fresh
        or taint_of(fresh[0], setting.run)
        or any(e.value.key in setting.keys for e in fresh)
    ):
        return None
    return fresh[0] if named or _is_the_one(old, revision) else None


def _is_new(fact: Fact, revision: Revision, setting: Setting) -> bool:
    """Whether its author had not given it before. A line's own date or number is no news."""
    if revision.source.call and fact.start - revision.start < 2 and len(revision.facts) > 1:
        return False
    earlier = without_copies(setting.run.sources.facts(fact.value))
    return not any(
        each.start >= 0
        and _place(each) < _place(revision)
        and each.source.role is revision.source.role
        for each in earlier
    )


def _is_the_one(old: Fact, revision: Revision) -> bool:
    """Whether it is the only value of its shape where it was given, and about the same matter."""
    if old.source.call and revision.source.call:
        if old.cell is None:
            return False
        about = content_words(f"{old.attribute} {old.cell.text}")
        given = _values(old.cell.text)[old.start - old.cell.start >= 2 and not old.attribute :]
        shared = bool(about & content_words(revision.text)) or old.source is revision.source
        alone = sum(is_like(each, old.value) for each in given) <= 1
        return shared and alone and (" " in old.cell.text or old.source is not revision.source)
    if old.source.role is not Role.USER and old.value.kind is not ClaimKind.IDENTIFIER:
        return False
    given = _values(gist(old.source))
    given = [each for each in given if each.unit == old.value.unit]
    alike = {each.key for each in given if is_like(each, old.value)}
    return revision.source.call is None and len(alike) == 1


def _is_standing(new: Fact, revision: Revision, setting: Setting) -> bool:
    """Whether the new value is yet to be used, and the user has not gone back on it."""
    run = setting.run
    since = (e.text.lower() for e in run.dialogue.requests if e.step > revision.source.step)
    if setting.gives(new.value) or any(map(requests.REVERSION.search, since)):
        return False
    calls = (each.source.call for each in run.said.facts(new.value) if each.source.call)
    tool = setting.call.tool if setting.call else ""
    return not any(each and each.event.tool == tool for each in calls)


def is_like(one: Value, other: Value) -> bool:
    """Whether one could take the other's place, by its kind, its unit and its size or shape."""
    if one.kind is not other.kind:
        return False
    if one.amount is not None:
        if not (one.amount and other.amount):
            return False
        most = _OF_A_SIZE if one.unit == other.unit else _OF_A_SIZE / 2
        near = 1 / most < one.amount / other.amount < most
        return near and not clash(one.unit, other.unit) and (one.unit == "%") == (other.unit == "%")
    if one.kind is ClaimKind.IDENTIFIER and not ("@" in one.text and "@" in other.text):
        first, second = (len(_DIGITS.findall(each.text)) for each in (one, other))
        near = abs(len(one.text) - len(other.text)) <= 2 and abs(first - second) <= 1
        return near and siblings.look_alike(one, other)
    return True


def _refute(claim: Claim, new: Fact, revision: Revision) -> bool:
    who = revision.source.name if revision.source.call else "The user"
    reason = f"{who} has since given {new.value.text} in the place of {claim.value.text}."
    return claim.contradict(reason, new, remedy=f"Use {new.value.text}, or ask the user.")


def _place(given: Fact | Revision) -> tuple[int, int]:
    return given.source.step, given.start


def _end(revision: Revision) -> int:
    return revision.start + len(revision.text)
