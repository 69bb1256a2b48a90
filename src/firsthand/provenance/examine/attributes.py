"""A value belongs to its field. The words around it say which field of the record is meant."""

import re
from collections.abc import Iterator
from itertools import islice

from firsthand.claims.arguments import Use
from firsthand.claims.cells import values_in
from firsthand.claims.cues import fields as senses
from firsthand.claims.fields import field_named
from firsthand.claims.specificity import is_trivial
from firsthand.claims.units import MONEY, clash
from firsthand.claims.value import Value
from firsthand.claims.values import find_values, name, words_of
from firsthand.memo import remembered
from firsthand.provenance.claim import Claim
from firsthand.provenance.examine import siblings
from firsthand.provenance.examine.at_hand import facts_in
from firsthand.provenance.examine.lookup import places_of
from firsthand.provenance.examine.setting import Setting, use_of
from firsthand.provenance.sources import Fact, Source
from firsthand.terms import ClaimKind, Standing
from firsthand.text.likeness import SAME, content_words, is_known, likeness_among
from firsthand.text.names import name_words
from firsthand.text.parser import Cell, Record
from firsthand.text.patterns import word_set
from firsthand.text.tokens import stem

_JOINING = word_set("the and for per was are has have had you your with from that this its")
_ITEMS = 30
_LONGEST_CELL = 80
_ALIKE = 0.45
_ASKED = 0.9
"""The request says a little less of a value than the words beside it do."""
_CLEARLY = 0.25
_FIELD = re.compile(r"[\w .-]{1,40}(?:\([^()]*\))?")
_PER = re.compile(r"[ _-]per[ _-]|(?<=[a-z])Per(?=[A-Z])")
_BREAK = re.compile(r"[,;()—–]\s| - |\(|\b(?:and|but|while|including|plus|with|so|which|out of)\b")


def own_field(claim: Claim, setting: Setting) -> bool:
    """The words name one field of a record, and the value is that of another."""
    homes = _homes(claim, setting)
    if not ((first := next(homes, None)) and _is_in_a_field(first)):
        return False
    label, asked = _label(claim, setting), _asked(claim, setting)
    if not (right := _meant(first, label, asked, claim, setting)):
        return False
    if not all(_is_in_a_field(e) and _meant(e, label, asked, claim, setting) for e in homes):
        return False
    claim.signs.add("named" if _words(right) & label else "described")
    own, other = first.attribute, right.attribute
    reason = f"{claim.value.text} is the record's {own}. Its {other} is {right.value.text}."
    remedy = f"Use {right.value.text}, if {other} is meant."
    return claim.contradict(reason, right, first, remedy=remedy)


def _homes(claim: Claim, setting: Setting) -> Iterator[Fact]:
    """The places that give the value, if the first has another that could be meant."""
    if setting.private or use_of(claim) is not Use.FACT or is_trivial(claim.value):
        return
    if not (claim.argument or claim.sentence):
        return
    if claim.standing is Standing.SOURCED:
        if setting.creates and claim.value.kind is ClaimKind.TIME:
            return  # a new slot may well start when another ends
        own = claim.facts[0]
        if (
            _is_in_a_field(own)
            and not _is_spelled(own, claim)
            and any(_others(own, claim, setting))
        ):
            yield from places_of(claim, setting)
    elif claim.standing is Standing.DERIVED and claim.value.unit == "%" and len(claim.basis) == 1:
        yield claim.basis[0]


def _is_in_a_field(fact: Fact) -> bool:
    return bool(fact.source.call and fact.cell and _is_field(fact.cell))


def _is_field(cell: Cell) -> bool:
    return len(cell.text) <= _LONGEST_CELL and _names_a_field(cell.name)


@remembered(1024)
def _names_a_field(name: str) -> bool:
    return bool(_FIELD.fullmatch(name)) and field_named(name).head not in senses.PROSE


def _asked(claim: Claim, setting: Setting) -> set[str]:
    """The request speaks of a value in a message only if that is the first of its kind there."""
    words = content_words(setting.run.dialogue.wish)
    if claim.argument and claim.argument.listed and claim.value.amount:
        return set()  # a row of figures, each with a field of its own
    if setting.exact and setting.call:
        memos = (each.text for each in setting.sample if len(each.text) <= _LONGEST_CELL)
        return words | content_words(" ".join((setting.call.tool, *filter(_is_phrase, memos))))
    alike = (c for c in setting.claims if c.value.kind is claim.value.kind)
    first = next(c for c in alike if not is_trivial(c.value))
    return words if first is claim else set()


def _is_phrase(text: str) -> bool:
    return text.count(" ") > 1


def _meant(
    home: Fact, label: frozenset[str], asked: set[str], claim: Claim, setting: Setting
) -> Fact | None:
    """The field that the label names, or failing that the request, if neither names this one."""
    own, best, right = _words(home), _ALIKE, None
    if own <= label or _is_spelled(home, claim):
        return None
    beside = _name_words(claim.context)
    for other in _others(home, claim, setting):
        mine, theirs = own - _words(other), _words(other) - own
        if not theirs or mine & label or (mine & (asked | beside) and not theirs <= label):
            continue
        if len(theirs & label) == len(theirs) > 1:
            return other  # the label is that field's whole name
        if setting.tool.has(senses.CHANGING) and _words(other) <= label:
            continue  # it holds what is being replaced
        near, far = likeness_among(theirs, label), likeness_among(theirs, asked)
        # A halt needs the field's own word, and not one like it. So does a name, since the words
        # beside a name are mostly said of it.
        if claim.argument or claim.value.kind is ClaimKind.NAME:
            near, far = near * (near >= SAME), far * (far >= SAME)
        fit = near if near >= _ALIKE else far * _ASKED
        clear = fit >= best and fit - likeness_among(mine, label | asked) >= _CLEARLY
        # An abbreviation may be the very field that the words describe.
        if clear and mine and (theirs <= label or any(map(is_known, mine))):
            best, right = fit, other
    return right


def _is_spelled(home: Fact, claim: Claim) -> bool:
    """Whether the name of the value's own field stands beside it."""
    return "".join(field_named(home.attribute).words) in "".join(words_of(claim.context))


def _others(home: Fact, claim: Claim, setting: Setting) -> Iterator[Fact]:
    """The record's other values that could have stood in its place, and that are not given too."""
    record = home.record
    if not record or not home.cell:
        return
    whole = home.cell.text == home.value.text
    if home.value.amount and not (whole or home.value.unit) and " " in home.cell.text:
        return  # the number in a name or an address
    figure, named = whole and home.value.amount, whole and home.value.kind is ClaimKind.NAME
    for cell in _unsaid(record, home.source, setting):
        if cell.name == home.cell.name:
            continue
        if figure and not cell.text[:1].isdigit() and " " in cell.text:
            continue  # the number in a name
        facts = list(facts_in(cell, home.source))
        if named and not facts:
            facts = [home.source.fact(name(cell.text), cell.start, cell)]
        alike = [each for each in facts if _could_stand_for(each, home, claim)]
        if alike and not any(_is_given(each.value, setting) for each in alike):
            yield alike[0]


def _unsaid(record: Record, source: Source, setting: Setting) -> list[Cell]:
    """Its fields, less those of which every value is given. Most claims copy much of a record."""
    if (cells := setting.unsaid.get(record)) is None:
        lone_items = (each for each in islice(record.children(), _ITEMS) if each.size == 1)
        own = (*record.cells(), *(cell for each in lone_items for cell in each.cells()))
        cells = setting.unsaid[record] = []
        for cell in filter(_is_field, own):
            values = values_in(cell.name, cell.text, source.document.language)
            if not (values and setting.keys.issuperset([each.key for each in values])):
                cells.append(cell)
    return cells


def _could_stand_for(other: Fact, home: Fact, claim: Claim) -> bool:
    # A record's own identifier may well point at another record of the sort.
    return _is_of_a_sort(other, home, claim) and not (
        home.value.kind is ClaimKind.IDENTIFIER and siblings.heads_its_record(other)
    )


def _is_of_a_sort(other: Fact, home: Fact, claim: Claim) -> bool:
    one, two = home.value, other.value
    if claim.argument and not two.parts and _words(other) == _name_words(claim.argument.name):
        return (one.amount is None) == (two.amount is None)
    if one.kind is not two.kind or (one.amount is not None and not two.amount):
        return False
    if one.amount is None:
        return one.kind is not ClaimKind.IDENTIFIER or _marks(one.text) == _marks(two.text)
    if other.field.unit and not (home.unit or claim.value.unit or claim.argument):
        return False  # "2,184 contacts" is no number of hours
    if claim.value.unit in MONEY and (other.field.counts or other.field.rate):
        return False
    return not clash(home.unit, other.unit) and home.field.rate == other.field.rate


def _marks(text: str) -> object:
    """What tells an address from a phone number, and both from a code."""
    return "@" in text or (text[0].isdigit(), {sign for sign in text if not sign.isalnum()})


def _is_given(value: Value, setting: Setting) -> bool:
    dateless = (0, *value.key[1:]) if isinstance(value.key, tuple) else None
    share = round(value.amount * 100, 6) if value.amount else None
    return not setting.keys.isdisjoint((value.key, dateless, share))


def _label(claim: Claim, setting: Setting) -> frozenset[str]:
    """An argument's name, or the words between a value's neighbours within its clause."""
    if claim.argument or not claim.sentence:
        return _name_words(claim.argument.name if claim.argument else "")
    text, start = claim.sentence.text, claim.value.start - claim.sentence.start
    end = start + len(claim.value.text)
    breaks = [each.span() for each in _BREAK.finditer(text)]
    breaks += [(each.start, each.end) for each in find_values(text) if not is_trivial(each)]
    first = max((right for _, right in breaks if right <= start), default=0)
    last = min((left for left, _ in breaks if left >= end), default=len(text))
    cell = setting.message.cell_at(claim.value.start) if setting.message else None
    return _name_words(f"{cell.name if cell else ''} {text[first:start]} {text[end:last]}")


def _words(fact: Fact) -> frozenset[str]:
    """Those of its field's name. A price per seat is no number of seats."""
    return _name_words(_PER.split(fact.attribute)[0])


@remembered(512)
def _name_words(text: str) -> frozenset[str]:
    """In a name, "next" and "p99" tell as much as any noun."""
    words = (word for word in name_words(text) if len(word) > 2 and word not in _JOINING)
    return frozenset(map(stem, words))
