"""Values that are a standard form of sourced ones: a code, a frequency, a spelling."""

import re
from collections.abc import Iterator, Sequence

from firsthand.claims import codes
from firsthand.claims.arguments import Use
from firsthand.claims.frequencies import Frequency, find_frequencies
from firsthand.claims.identifiers import identifier
from firsthand.claims.value import Value
from firsthand.claims.values import find_names, name
from firsthand.provenance.admit import admitted, facts_of
from firsthand.provenance.claim import Claim
from firsthand.provenance.dialogue import gist
from firsthand.provenance.examine.setting import Setting, field_of_claim, use_of
from firsthand.provenance.sources import Fact, Role, Source
from firsthand.terms import ClaimKind, Standing

_NUMBERED_ROWS = re.compile(r"(?i)\binsert into \S+\s*\(\W?id\W")
_SERIES = re.compile(r"(\S*?)(\d{1,15})")
_THROUGH = r" (?:to|through|thru) |[-–]|\.\."
_CODE = re.compile(r"\b[A-Z]{2,5}\b")
_GLOSS = re.compile(r"\**\s?\(([^\x00-\u024f]{2,20})\)")
"""Words in another script, in brackets."""


def romanised(claim: Claim, setting: Setting) -> bool:
    """A name in a message may be followed by its sourced spelling in another script."""
    message = setting.message
    if not message or claim.value.kind is not ClaimKind.NAME or claim.checked:
        return False
    if not (gloss := _GLOSS.match(message.text, claim.value.end)):
        return False
    fact = next(facts_of(name(gloss[1]), setting.run), None)
    return fact is not None and claim.derive(f"a spelling of {gloss[1]}", [fact])


def next_number(claim: Claim, setting: Setting) -> bool:
    """New rows may be numbered on from the one before."""
    key, code = claim.value.key, setting.effect.code if setting.effect else None
    if claim.standing is not Standing.UNSOURCED or not (code and isinstance(key, float)):
        return False
    opens_a_row = f"({claim.value.text}," in code.text and _NUMBERED_ROWS.search(code.text)
    before = identifier(f"{key - 1:.0f}")
    known = f"({before.text}," in code.text or any(facts_of(before, setting.run))
    return bool(opens_a_row and known) and claim.derive(f"the number after {before.text}")


def within_range(claim: Claim, setting: Setting) -> bool:
    """The user gave the ends of a series, and the one before this has been used in the same way."""
    if claim.standing is not Standing.UNSOURCED or not claim.argument:
        return False
    if claim.value.amount is not None or not (numbered := _SERIES.fullmatch(claim.value.text)):
        return False
    run, (series, digits) = setting.run, numbered.groups()
    before = identifier(f"{series}{int(digits) - 1:0{len(digits)}}")
    earlier = run.activity.called_on.get(before.key)
    listed = setting.listed_with(claim)
    again = (earlier and setting.call and earlier.event.tool == setting.call.tool) and (
        earlier.event.arguments.get(claim.argument.name) == before.text
    )
    if not (again or before.key in listed):
        return False
    lead = re.escape(series)
    ends = re.compile(rf"(?i)(?<![\w-]){lead}(\d{{1,15}})({_THROUGH})(?:{lead})?(\d{{1,15}})\b")
    for span in (each for request in run.dialogue.requests for each in ends.finditer(request.text)):
        first, joint, last = span.groups()
        # "From A12 to A20" may as well be a move, unless the call lists the far end too.
        whole = joint != " to " or identifier(series + last).key in listed
        if whole and int(first) < int(digits) <= int(last):
            return claim.derive(f"one of {span[0]}")
    return False


def standard_code(claim: Claim, setting: Setting) -> bool:
    """A short code passes if a public table ties it to a name that a source gives."""
    if use_of(claim) is not Use.CODE or claim.standing is not Standing.UNSOURCED:
        return False
    run, code = setting.run, claim.value.text
    for meaning in filter(None, codes.names_for(code)):
        for fact in facts_of(name(meaning), run) if meaning != code else ():
            if fact.source.role is not Role.OPERATOR or len(meaning) > 3:
                return claim.derive(f"the code for {meaning}", [fact])
    agreed = run.dialogue.go_ahead and code in _CODE.findall(run.dialogue.answered)
    if agreed and claim.rule == "echo" and any(codes.names_for(code)):
        return claim.derive("a public code that was looked up, and that the user agreed to")
    if field_of_claim(claim).head in ("country", "state", "province"):
        named = {each.text for source in run.dialogue.requests for each in find_names(gist(source))}
        named.update(argument.text for argument in setting.arguments)
        if city := next((city for city in codes.places_in(code) if city in named), None):
            return claim.derive(f"where {city} is")
    return False


def frequency(claim: Claim, setting: Setting) -> bool:
    """How often must be what the user said or, if they did not say, what a source does."""
    claimed = (
        next(find_frequencies(claim.value.text), None) if use_of(claim) is Use.FREQUENCY else None
    )
    if claimed is None:
        return False
    run = setting.run
    earlier = [each for each in run.sources.by_step.values() if each.role is Role.USER]
    for sources in (run.dialogue.requests, run.activity.results, earlier, run.dialogue.prompts):
        if given := list(admitted(_frequencies(sources, claimed), run)):
            given = _of_the_subject(given, setting) or given
            if same := next((each for each in given if each.value.key == "same"), None):
                return claim.support(same)
            if sources is run.dialogue.prompts:
                break
            said = given[0].value.text
            reason = f"{given[0].source.name} gives {said}, not {claim.value.text}."
            return claim.contradict(reason, given[0], remedy=f"Make it {said}.")
    return False


def _of_the_subject(given: list[Fact], setting: Setting) -> list[Fact]:
    """The frequencies that follow, or share a record with, what the call's other arguments name."""
    names = [each.text.lower() for each in setting.arguments if each.text.isalpha()]
    own, end = [], 0
    for fact in given:
        start = fact.record.span[0] if fact.record else 0
        stop = fact.record.span[1] if fact.record and fact.attribute else fact.start
        before = fact.source.text[max(start, end if end <= fact.start else 0) : stop].lower()
        end = 0 if fact.attribute else fact.start + len(fact.value.text)
        own += [fact] * any(each in before for each in names if each != fact.value.text.lower())
    return own


def _frequencies(sources: Sequence[Source], claimed: Frequency) -> Iterator[Fact]:
    for source in reversed(sources):
        for each in find_frequencies(gist(source)):
            same = abs(each.hours - claimed.hours) < 0.02 * claimed.hours
            value = Value(ClaimKind.NAME, each.text, 0, len(each.text), "same" if same else "other")
            yield Fact(value, source, each.start if len(source.text) == len(gist(source)) else -1)
