"""A count that an agent gives is held against the records that it counts."""

import re
from collections.abc import Sequence

from firsthand.claims.cues import aggregates as cues
from firsthand.claims.fields import field_named
from firsthand.claims.sentences import Sentence
from firsthand.claims.specificity import is_year
from firsthand.provenance.aggregates import verdicts
from firsthand.provenance.aggregates.selection import (
    Selection,
    clause_from,
    clause_to,
    goes_on,
    is_bounded,
    readings,
    select,
    talk_before,
    terms,
)
from firsthand.provenance.aggregates.tables import (
    ANY_RECORD,
    Table,
    name_stems,
    tables_in_view,
)
from firsthand.provenance.claim import Claim, Remark
from firsthand.provenance.dialogue import values_said
from firsthand.provenance.sources import Source
from firsthand.provenance.state import RunState
from firsthand.text.tokens import stem

_CELLS = re.compile(r"\b[A-Z]{1,3}(\d{1,7}):[A-Z]{1,3}(\d{1,7})$")
_NOUN_PHRASE = 5
"""The most words from a number to its noun."""


def check_count(claim: Claim, remark: Remark, message: str, run: RunState) -> None:
    """Bear out or contradict a number that counts records."""
    value, sentence = claim.value, remark.sentence
    if not value.amount or value.amount % 1 or value.unit or is_year(value):
        return
    start, end = value.start - sentence.start, value.end - sentence.start
    part = cues.PART_OF.match(sentence.lower, end)
    phrase = clause_from(sentence.lower, part.end() if part else end)
    verb = cues.COUNTING.search(sentence.lower, 0, start)
    opens = cues.OPENS_CLAUSE.search(sentence.lower, 0, start) and cues.COPULA.search(phrase)
    if not (verb or opens) or phrase.startswith(("-", "/", "+")):
        return
    tables = [t for t in tables_in_view(run, (c.value for c in remark.values)) if t.is_list]
    total = cues.TOTALLING.search(phrase)
    words = terms(phrase[: total.start()] if total else phrase)
    noun = _counted(phrase)
    meant = [select(table, words) for table in tables if noun in ANY_RECORD or noun in table.nouns]
    meant = [each for each in meant if each.is_meant]
    if not meant:
        _exceeds_every_list(claim, sentence, tables, run)
    elif not cues.EXCEPTION.search(phrase):
        holder = clause_to(sentence.lower, verb.start()) if verb else ""
        whole = not (goes_on(sentence.lower, end) or sentence.lower.rstrip("*").endswith(":"))
        talk = talk_before(run, message, value.start)
        meant = _of_holder(meant, terms(holder))
        if not _agrees(claim, meant) and not (_may_be_part(claim, meant, talk, whole=whole)):
            _refute(claim, meant, phrase, run)


def _counted(phrase: str) -> str:
    """The stem of the first plural after the number."""
    nouns = [word for word in phrase.replace("*", " ").split()[:_NOUN_PHRASE] if terms(word)]
    noun = next((word for word in nouns if word.endswith("s") and not word.endswith("ss")), "")
    return stem(noun)


def _of_holder(meant: list[Selection], holder: Sequence[str]) -> list[Selection]:
    """In "Ana has 3 open tasks", the words before the verb pick a list, or rows of one."""
    for chosen in meant:
        held = select(chosen.table, holder)
        kept = set(held.rows)
        chosen.rows = [row for row in chosen.rows if row in kept]
        chosen.conditions |= held.conditions
        chosen.unread += held.unread
    return [chosen for chosen in meant if not chosen.unread] or meant


def _agrees(claim: Claim, meant: list[Selection]) -> bool:
    """Whether it is the count of one list, or of all together."""
    every = [row for each in meant for row in each.rows]
    for rows in (*(each.rows for each in meant), every):
        if len(rows) == claim.value.amount:
            verdicts.bear_out(claim, f"the count of records{meant[0].description}", rows)
            return True
    return False


def _may_be_part(claim: Claim, meant: list[Selection], talk: Sequence[str], *, whole: bool) -> bool:
    """Whether a count that is too low may be of a set that unread or unsaid words narrow."""
    stated = claim.value.amount or 0
    if stated > sum(len(each.rows) for each in meant):
        return False
    if not whole or len(meant) > 1 or meant[0].unread or is_bounded(talk):
        return True
    return any(len(rows) == stated for rows in readings(meant[0], talk))


def _refute(claim: Claim, meant: list[Selection], phrase: str, run: RunState) -> None:
    chosen, table = meant[0], meant[0].table
    if _is_given(claim, phrase, run) or _may_be_more(table, run):
        return
    count, listed = sum(len(m.rows) for m in meant), sum(len(m.table.rows) for m in meant)
    if count < (claim.value.amount or 0) and _is_cut_short(table):
        return
    of_all = f" (of {listed} in all)" if count < listed else ""
    given = f"{verdicts.records(count)}{chosen.description}{of_all}"
    verdicts.refute(
        claim,
        "wrong_count",
        f"{table.source.name} gives {given}, not {claim.value.text}.",
        f"Say {count}, or say which records you counted.",
        [row.fact() for row in chosen.rows or table.rows],
    )


def _is_given(claim: Claim, phrase: str, run: RunState) -> bool:
    """Whether the user or a look-up states the number, as a page of results does its total."""
    if any(v.key == claim.value.key for each in run.dialogue.requests for v in values_said(each)):
        return True
    said = {*map(stem, terms(phrase)), "total"}
    for lookup in run.activity.lookups:
        for fact in run.sources.facts(claim.value, lookup.stretch):
            names = name_stems(fact.attribute)
            if not fact.field.numbered and (not names or fact.field.counts or said & set(names)):
                return True
    return False


def _is_cut_short(table: Table) -> bool:
    """Whether the rows fill the limit, or the range of cells, that the look-up gave."""
    call = table.source.call
    for key, given in call.event.arguments.items() if call else ():
        cells = _CELLS.search(given) if isinstance(given, str) else None
        if cells and int(cells[2]) - int(cells[1]) <= len(table.rows):  # one row is the header
            return True
        if given == len(table.rows) and field_named(key).option:
            return True
    return False


def _may_be_more(table: Table, run: RunState) -> bool:
    """Whether earlier results of the same tool may have passed out of view."""
    lookups = run.activity.lookups
    name = table.source.name
    return name in lookups.dropped and sum(each.name == name for each in lookups) > 1


def _is_all_in_view(run: RunState) -> bool:
    """Whether every look-up so far gave data, and none has dropped out of view."""
    lookups = run.activity.lookups
    whole = not lookups.dropped and not run.activity.attempts
    return whole and all(
        each.document.is_data and (each.tables or _is_plain_list(each)) for each in lookups
    )


def _is_plain_list(result: Source) -> bool:
    return result.text.startswith('["') and not result.tables


def _exceeds_every_list(
    claim: Claim, sentence: Sentence, tables: Sequence[Table], run: RunState
) -> None:
    """Whatever they are called, more things cannot have been found than were returned."""
    lookup, lengths = run.activity.lookup, [len(table.rows) for table in tables]
    lengths += [each.document.root.size for each in run.activity.lookups if _is_plain_list(each)]
    if (
        lookup
        and _is_all_in_view(run)
        and 0 < sum(lengths) < (claim.value.amount or 0)
        and not (claim.facts or claim.basis)
        and cues.REPORTING.search(sentence.lower, 0, claim.value.start - sentence.start)
        and not next(run.sources.facts(claim.value, lookup.stretch), None)
    ):
        returned = max(lengths)
        verdicts.refute(
            claim, "wrong_count", f"The look-up returned {returned}.", f"Say {returned}.", []
        )
