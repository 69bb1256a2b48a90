"""The words around a value, which say what it is a value of."""

import re

from firsthand.claims.arguments import Use
from firsthand.claims.cues import fields as senses
from firsthand.claims.specificity import is_distinctive, is_numbered
from firsthand.claims.values import find_values
from firsthand.provenance.claim import Claim
from firsthand.provenance.examine import siblings
from firsthand.provenance.examine.marks import Words, is_pointer, marks_of_facts, words_in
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


def words_in_call(claim: Claim, setting: Setting) -> Words | None:
    """What the call's other arguments name, a memo's identifiers among them."""
    assert claim.argument is not None
    name = claim.argument.name
    if not name and len(setting.claims) > ARGUMENTS // 4:
        return None  # the operands of a long statement are rows, with nothing to tell them apart
    others = [
        c
        for c in setting.beside(claim)
        if c.argument
        and (c.argument.name != name or not name)
        and c.standing is Standing.SOURCED
        and is_pointer(c.value)
        and not (setting.creates and use_of(c) is Use.CODE)
        and not field_of_claim(c).has(senses.FORMER)
    ]
    if others and _is_acted_on(claim, setting):
        # Such a thing is put in doubt only by a list of what it should hold.
        others = [
            c
            for c in others
            if c.argument and c.argument.listed and not field_of_claim(c).has(senses.TARGETS)
        ]
    named = [c.value for c in others]
    memos = (text for text in setting.prose if len(text) < _MEMO)
    named += [value for memo in memos for value in find_values(memo) if is_distinctive(value)]
    return (
        Words(" ".join(v.text for v in named if v.kind is ClaimKind.NAME), named) if named else None
    )


def _is_acted_on(claim: Claim, setting: Setting) -> bool:
    """Whether an argument by itself names a record, and not something that a record holds."""
    if claim.value.amount or (claim.argument and claim.argument.listed):
        return False
    return any(map(siblings.heads_its_record, setting.homes(claim.value)))


def words_in_message(claim: Claim, setting: Setting) -> Words | None:
    """An amount's sentence or row. An identifier is also described by the lines that go with it."""
    cell = setting.message.cell_at(claim.value.start) if setting.message else None
    if cell is None:
        return None
    start, end = cell.record.span
    block = cell.record.outline.text[start:end]
    whole = claim.value.amount is None or (cell.name and "\n" not in block.strip())
    text = block if whole and len(block) < _LONGEST_BLOCK else f"{cell.name} {cell.text}"
    return words_in(text.replace(claim.value.text, " ") if claim.value.amount is None else text)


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
    if not (setting.message and own.attribute):
        return None
    text = setting.message.text
    start = text.rfind("\n", 0, value.start) + 1
    listed = None if value.amount else _INTRODUCED.match(text, value.end)
    end = listed.end() if listed else value.end
    if not len(words.text) < end - start <= _LONGEST_BLOCK:
        return None
    homes = claim.facts if value.amount else setting.homes(value)
    if sum(marks_of_facts(homes, words).values()) >= ALONE:
        return None
    line = text[start:end]
    others = () if value.amount else (e for e in find_values(line) if e.key != value.key)
    if any(is_numbered(each) for each in others if len(each.text) == len(value.text)):
        return None
    return Words(line.replace(value.text, " "))
