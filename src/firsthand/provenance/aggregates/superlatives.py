"""A record that is called, or taken for, the cheapest or the latest is held against the others."""

from firsthand.claims.arguments import Use
from firsthand.claims.cues import aggregates as cues
from firsthand.claims.cues import fields as senses
from firsthand.claims.cues import requests, speech
from firsthand.claims.specificity import is_numbered
from firsthand.claims.values import words_of
from firsthand.provenance.aggregates import verdicts
from firsthand.provenance.aggregates.rankings import Ranking, better_rows, rank, superlatives
from firsthand.provenance.aggregates.selection import (
    clause_from,
    clause_to,
    goes_on,
    is_bounded,
    talk_before,
    terms,
)
from firsthand.provenance.aggregates.tables import Row, Table, stems_of, tables_in_view
from firsthand.provenance.claim import Claim, Remark, statement
from firsthand.provenance.dialogue import values_said
from firsthand.provenance.examine.marks import Words, marks_of
from firsthand.provenance.examine.setting import Setting, field_of_claim, use_of
from firsthand.provenance.state import RunState
from firsthand.terms import Standing
from firsthand.text.english import FUNCTION_WORDS
from firsthand.text.tokens import stem

_CLEARLY = 1.0
"""By how much one row must fit the words better than any other."""
_INTRODUCED = 400


def misranked(remark: Remark, message: str, run: RunState) -> Claim | None:
    """It says "the cheapest is X" or "X is the cheapest", and another is cheaper."""
    sentence = remark.sentence
    lower = sentence.lower
    found = cues.SUPERLATIVE.search(lower)
    if not found or found[1] in cues.IN_ORDER or speech.NEGATION.search(lower):
        return None
    phrase, before = clause_from(lower, found.end()), clause_to(lower, found.start())
    talk = talk_before(run, message, sentence.start + lower.rfind(", ", 0, found.start()) + 1)
    if link := cues.LINK.search(before):
        if terms(before[link.end() :]) or goes_on(lower, found.end()):
            return None
        subject = sentence.text[: found.start()]
    elif link := cues.LINK.search(phrase):
        phrase, subject = phrase[: link.start()], sentence.text[found.end() + link.end() :]
        if lower.rstrip("*").endswith(":"):
            subject += message[sentence.end : sentence.end + _INTRODUCED].strip().split("\n\n")[0]
        if cues.RELATIVE.search(clause_from(lower, found.end() + link.end())):
            return None
    else:
        return None
    if cues.EXCEPTION.search(lower) or is_bounded([*talk, lower.replace(found[1], "")]):
        return None
    words, verdict = Words(subject), None
    for table in tables_in_view(run, words.values):
        ranking = rank(table, found[1], terms(phrase))
        if ranking and not ranking.chosen.unread and (own := _row_named(table, words)):
            if not (better := better_rows(ranking, own, talk, run)):
                return None
            verdict = verdict or _refute(statement(sentence), ranking, better[0], own, "Name")
    return verdict


def check_pick(claim: Claim, setting: Setting) -> None:
    """The user has just asked for the cheapest or the latest, and the call takes another."""
    run, value = setting.run, claim.value
    if not (run.dialogue.requests and is_numbered(value) and claim.standing is Standing.SOURCED):
        return
    request = run.dialogue.requests[-1]
    lower = run.dialogue.question.lower()
    if use_of(claim) is not Use.FACT or field_of_claim(claim).has(senses.FORMER):
        return
    if len(asked := list(superlatives(lower))) != 1:
        return
    word, phrase = asked[0][1], clause_from(lower, asked[0].end())
    listed = run.dialogue.replies and run.dialogue.replies[0].step < request.step
    if (
        (word in cues.IN_ORDER and listed)
        or any(each.key == value.key for each in values_said(request))
        or is_bounded(talk_before(run))
        or speech.NEGATION.search(lower)
        or cues.EXCEPTION.search(lower)
        or requests.EXCEPTION.search(lower)
        or cues.RELATIVE.search(phrase)
    ):
        return
    for table in tables_in_view(run, [value]):
        rows = [row for row in table.rows if value.text in (c.text for c in row.cells.values())]
        ranking = rank(table, word, _noun_phrase(phrase, table)) if len(rows) == 1 else None
        if not ranking or ranking.chosen.unread or not _is_asked(ranking, lower):
            continue
        qualifier = cues.QUALIFIER.search(phrase)
        if qualifier and not _has_all(rows[0], terms(qualifier[1])):
            return  # it is none of those that were meant, so no rank says which is
        column = next(name for name, cell in rows[0].cells.items() if cell.text == value.text)
        better = better_rows(ranking, rows[0], talk_before(run), run)
        if better and column in better[0].cells and not _is_taken(better, column, setting):
            right = better[0].cells[column].text
            _refute(claim, ranking, better[0], rows[0], "Use", right)
            claim.reason = f"The user asked for the {word}. {claim.reason}"
        return


def _noun_phrase(phrase: str, table: Table) -> list[str]:
    """Up to the first preposition. What follows may be about the action, as "to Ana" is."""
    words = words_of(" ".join(terms(phrase)) if table.flags and "stock" in phrase else phrase)
    stop = next((at for at, w in enumerate(words) if w in FUNCTION_WORDS and len(w) > 1), None)
    return terms(" ".join(words[:stop]))


def _is_asked(ranking: Ranking, request: str) -> bool:
    """Whether the superlative is about this table. "The cheapest one" leans on the request."""
    chosen = ranking.chosen
    about = not chosen.table.context.isdisjoint(map(stem, terms(request)))
    return chosen.called or chosen.tied or (about and ranking.word not in cues.IN_ORDER)


def _has_all(row: Row, words: list[str]) -> bool:
    held = {root for cell in row.cells.values() for root in stems_of(cell.text)}
    return held.issuperset(map(stem, words))


def _is_taken(better: list[Row], column: str, setting: Setting) -> bool:
    """Whether the call has a better one too, as an exchange has the item that is given back."""
    given = {claim.value.text for claim in setting.claims}
    return any(row.cells[column].text in given for row in better if column in row.cells)


def _row_named(table: Table, words: Words) -> Row | None:
    fits = [
        (sum(marks_of(row.record, row.source, words, above=False).values()), at)
        for at, row in enumerate(table.rows)
    ]
    (best, at), (second, _) = sorted(fits, reverse=True)[:2]
    return table.rows[at] if best - second >= _CLEARLY else None


def _refute(
    claim: Claim, ranking: Ranking, best: Row, own: Row, verb: str, right: str = ""
) -> Claim:
    title = ranking.chosen.table.title
    remedy = f"{verb} {right or title(best)}, or ask the user whether {title(own)} will do."
    reason = ranking.reason(best, own)
    return verdicts.refute(claim, "outranked", reason, remedy, [ranking.fact(best)])
