"""The words around a value, which say what it is a value of."""

import re

from firsthand.claims.arguments import Use
from firsthand.claims.cues import fields as senses
from firsthand.claims.specificity import is_distinctive, is_numbered
from firsthand.claims.value import Value
from firsthand.claims.values import find_values
from firsthand.provenance.claim import Claim
from firsthand.provenance.examine import siblings
from firsthand.provenance.examine.marks import Words, marks_of_facts
from firsthand.provenance.examine.setting import Setting, field_of_claim, use_of
from firsthand.terms import ClaimKind, Standing

ALONE = 1.5
"""The same, where nothing at all speaks for the value's own record."""
_LONGEST_BLOCK = 600
_INTRODUCED = re.compile(r"[^\n]*(?:(?<=:)\n+(?: *(?:[-*•]|\d+\.) [^\n]*\n?){1,8})?")
_HEADING = re.compile(r"(?m)^(?:#+ .*|\*\*[^*\n]+\*\*:?)(?=\n)")
_JOINT = re.compile(r";|,? (?:and|but|while|whereas) ")
_SERIES = re.compile(r"([$€£])\d[\d.,]*(?: \1\d[\d.,]*)+")
_MEMO = 80
ARGUMENTS = 24


def pointers_in(words: Words) -> list[Value]:
    """The identifiers and names among the words, each of which may pick a record."""
    return [each for each in words.values if _is_pointer(each)]


def _is_pointer(value: Value) -> bool:
    return is_numbered(value) or value.kind is ClaimKind.NAME


def words_in_call(claim: Claim, setting: Setting) -> Words | None:
    """What the call's other arguments name, a memo's identifiers among them."""
    assert claim.argument is not None
    others = (
        c
        for c in setting.beside(claim)
        if c.argument and (c.argument.name != claim.argument.name or not c.argument.name)
    )
    if (
        any(siblings.heads_its_record(home) for home in setting.homes(claim.value))
        and not claim.value.amount
        and not claim.argument.listed
    ):
        # The thing acted on is put in doubt only by a list of what it should hold.
        others = (
            c
            for c in others
            if c.argument and c.argument.listed and not field_of_claim(c).has(senses.TARGETS)
        )
    named = [
        c.value
        for c in others
        if c.standing is Standing.SOURCED
        and _is_pointer(c.value)
        and not (setting.creates and use_of(c) is Use.CODE)
        and not field_of_claim(c).has(senses.FORMER)
    ]
    memos = (text for text in setting.prose if len(text) < _MEMO)
    named += [value for memo in memos for value in find_values(memo) if is_distinctive(value)]
    if not claim.argument.name and len(setting.claims) > ARGUMENTS // 4:
        return None  # the operands of a long statement are rows, with nothing to tell them apart
    return (
        Words(" ".join(v.text for v in named if v.kind is ClaimKind.NAME), named) if named else None
    )


def words_in_message(claim: Claim, setting: Setting) -> Words | None:
    """An amount's sentence or row. An identifier is also described by the lines that go with it."""
    cell = setting.message.cell_at(claim.value.start) if setting.message else None
    if cell is None:
        return None
    start, end = cell.record.span
    block = cell.record.outline.text[start:end]
    whole = claim.value.amount is None or (cell.name and "\n" not in block.strip())
    text = block if whole and len(block) < _LONGEST_BLOCK else f"{cell.name} {cell.text}"
    return Words(text.replace(claim.value.text, " ") if claim.value.amount is None else text)


def heading_above(claim: Claim, setting: Setting) -> str:
    """The nearest heading over a value in a message, if it is close by."""
    text, at = setting.message.text if setting.message else "", claim.value.start
    headings: list[str] = _HEADING.findall(text, max(at - _LONGEST_BLOCK, 0), at)
    return headings[-1] if headings else ""


def is_one_of_a_series(claim: Claim) -> bool:
    """Prices in a row are one each of several things, and the words pick none of them."""
    return any(claim.value.text in each[0] for each in _SERIES.finditer(claim.context))


def words_in_clause(claim: Claim) -> Words | None:
    """An amount's own clause, where its sentence tells of several things."""
    clauses = [each for each in _JOINT.split(claim.context) if claim.value.text in each]
    plain = claim.value.amount and len(clauses) == 1 and "respectively" not in claim.context
    return Words(clauses[0]) if plain else None


def words_in_line(claim: Claim, setting: Setting, words: Words) -> Words | None:
    """A sentence that names nothing leans on its line, and on the list that the line introduces."""
    value, own = claim.value, claim.facts[0]
    homes = claim.facts if value.amount else setting.homes(value)
    if (
        not (setting.message and own.attribute)
        or sum(marks_of_facts(homes, words).values()) >= ALONE
    ):
        return None
    text = setting.message.text
    start = text.rfind("\n", 0, value.start) + 1
    listed = None if value.amount else _INTRODUCED.match(text, value.end)
    line = text[start : listed.end() if listed else value.end]
    alike = (
        each
        for each in find_values(line)
        if len(each.text) == len(value.text) and each.key != value.key
    )
    if (
        len(line) > _LONGEST_BLOCK
        or len(line) <= len(words.text)
        or (not value.amount and any(map(is_numbered, alike)))
    ):
        return None
    return Words(line.replace(value.text, " "))
