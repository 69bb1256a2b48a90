"""Whether a source gives the value, as the kind of thing that it is claimed to be."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from firsthand.claims import matching, spellings
from firsthand.claims.arguments import Use
from firsthand.claims.cues import fields as senses
from firsthand.claims.fields import is_like
from firsthand.claims.specificity import step_of
from firsthand.claims.units import MONEY, SPELLINGS, clash, dimension_of
from firsthand.claims.value import Value
from firsthand.claims.values import name, words_of
from firsthand.provenance.admit import Taint, admitted, taint_of
from firsthand.provenance.claim import Claim
from firsthand.provenance.examine.setting import Setting, field_of_claim, use_of
from firsthand.provenance.sources import Fact, Role, without_copies
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind
from firsthand.text.tokens import stem

_SPOKEN = (Role.USER, Role.OPERATOR)
_MANY_CELLS = 90
_SMALL_NUMBER = 1000
_BRIEF = 600
_ROUNDING_REACH = 400_000
"""Rounded amounts have no token to index. They are sought in this much of the latest text."""
_MARKUP = re.compile(r"<[^<>]*>|(?<=\])\([^()]*\)")
_WORD = re.compile(r"(?<!\S)[A-Za-z]{4,}(?![\w@/-]|\.\w)")
_MARKED = re.compile(r"(?:#|/|\b(?:id|no|nr|number)\W{1,3})$")


def look_up(claim: Claim, setting: Setting) -> bool:
    """A primary source gives it. If only an agent's own copy comes back, note whose it is."""
    if use_of(claim) in (Use.CHOICE, Use.FREQUENCY):
        return False
    run, tainted = setting.run, None
    for fact in candidates(claim, setting):
        if taint := taint_of(fact, run):
            tainted = tainted if tainted and not taint.premise else taint
        elif fact.source.name.casefold() not in run.overrides.retracted_sources:
            return _support(claim, fact)
        else:
            _support(claim, fact)
    if tainted and not claim.checked:
        _trace(claim, tainted)
    return claim.checked


def facts_for(claim: Claim, setting: Setting) -> Iterator[Fact]:
    """Every fact that could support the claim, whatever its subject."""
    return admitted(candidates(claim, setting), setting.run)


def places_of(claim: Claim, setting: Setting) -> Iterator[Fact]:
    """Those facts, less the copies that a look-up gives when it is made again."""
    return without_copies(facts_for(claim, setting))


def candidates(claim: Claim, setting: Setting) -> Iterator[Fact]:
    """The places that give the value as the right kind of thing, admitted or not."""
    found = _spellings(claim.value, setting.run, exact=setting.exact)
    if claim.value.amount is not None:
        return (fact for fact in found if _can_measure(fact, claim, exact=setting.exact))
    if setting.exact and isinstance(claim.value.key, float):
        return (fact for fact in found if _can_name(fact, claim, setting))
    if setting.exact and claim.value.text.lower() == "all":
        return (fact for fact in found if _is_said_of_these(fact, claim, setting))
    return found


def is_money(fact: Fact) -> bool:
    """Whether an amount is one of money, by its unit or by the name of its field."""
    if fact.unit:
        return fact.unit in MONEY
    field = fact.field
    if field.money or field.counts or field.option or field.rate or not field.head:
        return field.money and not field.rate
    return is_like(field.head, senses.MONEY)


def _support(claim: Claim, fact: Fact) -> bool:
    if fact.source.role is Role.AGENT:
        return claim.derive(fact.note, fact.basis)
    if (
        fact.value.kind is ClaimKind.IDENTIFIER
        and claim.value.text == fact.value.text
        and not claim.argument
    ):
        claim.value = replace(claim.value, kind=ClaimKind.IDENTIFIER)  # a number that names a thing
    call = fact.source.call if claim.value.amount else None
    claim.basis = fact.basis or (call.basis if call else ())
    claim.working = call.working if call else ""
    return claim.support(fact)


def _trace(claim: Claim, taint: Taint) -> None:
    claim.standing, claim.reason, claim.first_use = taint.standing, taint.reason, taint.origin
    claim.rule, claim.history = taint.rule, taint.history
    if taint.premise:
        claim.thread, claim.concluded = taint.premise, True


def _spellings(value: Value, run: RunState, *, exact: bool) -> Iterator[Fact]:
    """Prose may round a value or give a part of it. An argument may not."""
    sources = run.sources
    yield from sources.facts(value)
    key = value.key
    if value.amount and value.slack:
        probes = dict.fromkeys(
            spellings.rounded_probes(value.amount, min(value.slack, value.amount / 8))
        )
        reach = (max(len(sources) - _ROUNDING_REACH, 1), 0)
        if not exact or step_of(value.amount) < 1 or value.unit not in ("", *MONEY):
            yield from sources.facts(value, reach, matching.is_rounding_of, probes)
    if value.kind is ClaimKind.QUOTATION:
        yield from _through_markup(value, run)
    if value.kind is ClaimKind.DATE and isinstance(key, tuple):
        yield from sources.facts(value, match=matching.is_part_of) if 0 in key else ()
        if all(key) and run.calendar.fits_year(key):
            yield from sources.facts(replace(value, key=(0, *key[1:]), also=()))
    elif value.kind is ClaimKind.CITATION or (not exact and value.kind is not ClaimKind.NAME):
        yield from sources.facts(
            value, match=matching.is_part_of, probes=spellings.part_probes(value)
        )
    elif value.kind is ClaimKind.NAME:
        yield from _in_any_order(value, run, exact=exact)
        yield from _in_another_form(value, run)
    if not exact and value.unit in MONEY and value.amount and value.amount < 1e12:
        cents = replace(value, key=float(round(value.amount * 100)), unit="")
        yield from (fact for fact in sources.facts(cents) if fact.attribute and fact.unit)


def _through_markup(quotation: Value, run: RunState) -> Iterator[Fact]:
    """A page may put tags, emphasis or links among the words that are quoted from it."""
    words = words_of(quotation.text)
    for opening in run.sources.facts(name(" ".join(words[:2]))):
        passage = opening.source.text[opening.start :][: 4 * len(quotation.text)]
        if words_of(_MARKUP.sub(" ", passage))[: len(words)] == words:
            yield opening.source.fact(quotation, opening.start)


def _in_another_form(value: Value, run: RunState) -> Iterator[Fact]:
    """A plain word that the user gave in another form: `billing` for "my bill"."""
    for turn in run.dialogue.requests if value.text.isalpha() and value.text.islower() else ():
        for word in _WORD.finditer(turn.text, 0, _BRIEF):
            if word[0].islower() and stem(word[0]) == stem(value.text):
                yield turn.fact(name(word[0]), word.start())


def _in_any_order(value: Value, run: RunState, *, exact: bool) -> Iterator[Fact]:
    """A name whose words one record or one person gives. In prose, any sources will do."""
    words = words_of(value.text)
    if (
        len(words) < 2
        or (exact and " " not in value.text)
        or not all(map(run.sources.has_word, words))
    ):
        return
    for fact in run.sources.facts(name(max(words, key=len))):
        if exact and fact.source.role not in _SPOKEN:
            cells = fact.record.cells() if fact.record and fact.attribute else ()
            held = " ".join(cell.text for cell in cells)
        else:
            held = fact.source.text if exact else value.text
        if set(words) <= set(words_of(held)):
            yield fact


def _can_measure(fact: Fact, claim: Claim, *, exact: bool) -> bool:
    """Ids, line numbers, sizes and counts back no money and no dose, and a rate backs no dose."""
    value, given, field = claim.value, fact.value, field_of_claim(claim)
    priced = value.unit in MONEY or (field.money and not value.unit)
    if not (priced or value.unit or (exact and field.measure)):
        return True
    if given.kind is not ClaimKind.AMOUNT or clash(value.unit, fact.unit):
        return fact.unit in MONEY and not exact and given.key != value.key  # given in cents
    if exact and value.unit == "cent" and not fact.unit and "." in given.text:
        return False  # a price with decimals is in whole units
    if not priced:
        if fact.field.counts and not fact.unit and dimension_of(value.unit) in ("mass", "volume"):
            return fact.field.measure  # a quantity may be of anything
        per = (dimension_of(SPELLINGS.get(each.split()[-1], "")) for each in given.per)
        return not (exact and not value.per and "per" not in field.words and {*per} - {"", "time"})
    if fact.unit or fact.start < 0 or step_of(given.amount or 0) < 1:
        return fact.unit in ("", "lb", *MONEY)
    worded = fact.cell and " " in fact.cell.text  # a field's name says little of a sentence in it
    if fact.field.money or fact.field.counts or (fact.field.option and not worded):
        return fact.field.money or (fact.field.option and not exact and _is_named(fact, claim))
    # A bare whole number is evidence only where there are few, and so little room for chance.
    if not fact.attribute or (fact.cell and fact.cell.text != given.text):
        plain = len(fact.source.text) < _BRIEF and not fact.attribute
        brief = plain or fact.source.role in (*_SPOKEN, Role.COMPUTATION)
        return brief or not exact or not senses.MONEY.isdisjoint(words_of(fact.excerpt))
    rows = fact.record.parent if fact.record else None
    return not rows or rows.size < _MANY_CELLS or is_money(fact)


def _is_named(fact: Fact, claim: Claim) -> bool:
    """Whether the sentence says which field it means, as "your limit is $50" does."""
    return fact.field.head in words_of(claim.context)


def _is_said_of_these(fact: Fact, claim: Claim, setting: Setting) -> bool:
    """So common a word counts as a value, in a brief reply, or beside a word of the call."""
    said = fact.cell.text if fact.cell else ""
    latest = fact.source in list(setting.run.dialogue.requests)[-2:]
    if " " not in said or (latest and len(fact.source.text) < _BRIEF):
        return True
    called = map(stem, (*field_of_claim(claim).words, *setting.tool.words))
    return not set(called).isdisjoint(map(stem, words_of(said)))


def _can_name(fact: Fact, claim: Claim, setting: Setting) -> bool:
    """A number names a thing only where the source uses it as a name."""
    if fact.field.measure or fact.field.counts:
        return False
    key = claim.value.key
    if not isinstance(key, float) or key >= _SMALL_NUMBER or not fact.cell:
        return True
    if fact.source.role in _SPOKEN or fact.value.kind is ClaimKind.IDENTIFIER:
        return True
    code = setting.effect.code.text if setting.effect and setting.effect.code else ""
    nouns = {*field_of_claim(claim).words, *setting.tool.words, *words_of(code[:_BRIEF])}
    if fact.cell.text == fact.value.text:
        field = fact.field
        return not field.words or field.reference or field.numbered or field.has(frozenset(nouns))
    before = fact.cell.text[: fact.start - fact.cell.start].lower()
    after = fact.cell.text[len(before) + len(fact.value.text) :]
    leads_a_row = (not before.strip() and after[:2] in ("  ", ": ")) or after[:1] == "\t"
    return (
        leads_a_row or bool(_MARKED.search(before)) or not nouns.isdisjoint(words_of(before)[-1:])
    )
