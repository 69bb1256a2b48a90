"""What a sentence says that a record is, or lacks, is held against the record's fields."""

import re
from collections.abc import Iterable, Iterator, Sequence

from firsthand.claims.cues import aggregates as cues
from firsthand.claims.values import words_of
from firsthand.provenance.aggregates import verdicts
from firsthand.provenance.aggregates.selection import (
    Selection,
    clause_from,
    clause_to,
    flag_named,
    is_bounded,
    readings,
    select,
    talk_before,
    terms,
)
from firsthand.provenance.aggregates.tables import (
    Row,
    Table,
    name_stems,
    stems_of,
    tables_in_view,
)
from firsthand.provenance.claim import Claim, Remark, statement
from firsthand.provenance.state import RunState
from firsthand.text.parser import Cell
from firsthand.text.tokens import stem

_NUMBERED = frozenset(("id", "number", "code"))
"""A tracking number is a tracking id."""
_LONGEST_STATE = 3
_ASIDE = re.compile(r" ?\([^()]*\)")


def misstated(remark: Remark, message: str, run: RunState) -> Claim | None:
    """It says "the blue mug is in stock" or "17 was delivered", and the record says otherwise."""
    lower, at = _ASIDE.sub("", remark.sentence.lower), 0
    while link := cues.COPULA.search(lower, at):
        at = link.end()
        predicate = link[0] + clause_from(lower, at)
        state = [word for word in terms(predicate) if word not in ("remain", "remains")]
        denied = state[:1] == ["not"]
        state = state[denied:]
        if not 0 < len(state) <= _LONGEST_STATE or cues.EXCEPTION.search(lower[:at] + predicate):
            continue
        subject = clause_to(lower, link.start())
        if not (words := terms(subject)):
            continue
        past = not link[0].startswith(("is", "are", "remain"))
        every = bool(cues.EVERY.match(subject)) and not denied
        tables = _tables_for(remark, run)
        cells = [
            (chosen.table, row, _against(state, row, chosen.table, denied=denied, past=past))
            for chosen in _subjects(words, (t for t in tables if t.has_states), every=every)
            for row in chosen.rows
        ]
        if not (wrong := [(table, row, cell) for table, row, cell in cells if cell]):
            continue
        named = list(_subjects(words, tables, every=every))
        # Words that fit several records are wrong only if they are wrong of each.
        belied = len(wrong) == len(cells) or (every and _is_whole(named, remark, message, run))
        if belied and not _is_said_since(state, named, run):
            return _refute(remark, "wrong_state", *wrong[0])
    return None


def wrongly_absent(remark: Remark, message: str, run: RunState) -> Claim | None:
    """It says "17 has no tracking number" or "you have no open invoices", and there is one."""
    lower = remark.sentence.lower
    if not (found := cues.HAS_NO.search(lower)):
        return None
    subject, phrase = clause_to(lower, found.start()), clause_from(lower, found.end())
    if cues.EXCEPTION.search(subject + phrase):
        return None
    holder, thing = terms(subject), terms(phrase)
    if found["there"] and (owner := cues.OWNER.search(phrase)):
        holder, thing = terms(phrase[owner.end() :]), terms(phrase[: owner.start()])
    tables = _tables_for(remark, run)
    named = (each for each in _subjects(holder, tables) if len(each.table.columns) > 1)
    rows = [(each.table, row) for each in named for row in each.rows]
    if subject.strip() in cues.PRONOUNS and len(run.activity.lookups) == 1:
        rows = [(table, table.rows[0]) for table in tables_in_view(run) if not table.is_list]
    cells = [_filled(thing, row) for _, row in rows]
    if cells and all(cells) and cells[0]:
        return _refute(remark, "wrongly_absent", *rows[0], cells[0])
    meant = [
        select(table, [*holder, *thing])
        for table in tables
        if table.is_list and select(table, thing).called
    ]
    if not (meant and meant[0].rows and _is_whole(meant, remark, message, run)):
        return None
    chosen = meant[0]
    given = f"{verdicts.records(len(chosen.rows))}{chosen.description}"
    reason = (
        f"{chosen.table.source.name} gives {given}, such as {chosen.table.title(chosen.rows[0])}."
    )
    remedy = "Report them, or say why they do not count."
    facts = [row.fact() for row in chosen.rows]
    claim = statement(remark.sentence)
    return (
        verdicts.refute(claim, "wrongly_absent", reason, remedy, facts)
        if chosen.conditions
        else None
    )


def _is_whole(meant: Sequence[Selection], remark: Remark, message: str, run: RunState) -> bool:
    """Whether the words pick one set, which nothing said before them narrows."""
    talk = talk_before(run, message, remark.sentence.start)
    if len(meant) != 1 or meant[0].unread or is_bounded(talk):
        return False
    return all(len(rows) == len(meant[0].rows) for rows in readings(meant[0], talk))


def _tables_for(remark: Remark, run: RunState) -> list[Table]:
    return tables_in_view(run, (claim.value for claim in remark.values))


def _subjects(
    words: Sequence[str], tables: Iterable[Table], *, every: bool = False
) -> Iterator[Selection]:
    """The records that the words name, where every word is accounted for."""
    for table in tables if words else ():
        chosen = select(table, words)
        # A result's one record goes by what it was asked for, and a row by its own values.
        named = chosen.conditions or (
            chosen.called if table.is_list and every else chosen.tied and not table.is_list
        )
        if named and not [
            word for word in chosen.unread if stem(word) not in _NUMBERED | cues.STATUS
        ]:
            yield chosen


def _against(
    state: Sequence[str], row: Row, table: Table, *, denied: bool, past: bool
) -> Cell | None:
    """The field by which the row is not as it is said to be."""
    stems = [stem(word) for word in state]
    flags = [flag_named(table, word, stems) for word in state]
    if flags[0] and len(set(flags)) == 1:
        column, wanted = flags[0]
        wrong = cues.NO if wanted is not denied else cues.YES
        return row.cells[column] if row.text(column) in wrong else None
    columns = [each for each in table.statuses if each in row.cells]
    if denied:
        return next((row.cells[c] for c in columns if list(stems_of(row.text(c))) == stems), None)
    held = {stem for cell in row.record.all_cells() for stem in _stems_held(cell)}
    if len(columns) != 1 or len(state) != 1 or stems[0] in held:
        return None
    said, actual = state[0], row.text(columns[0])
    if said == actual or actual in cues.NOTHING - cues.UNFINISHED:
        return None
    if past and not said.endswith("ed"):
        return None  # it may once have been so
    if said.endswith("ed") and actual in cues.FINISHED and said not in cues.ABANDONED:
        return None  # what is delivered has been shipped
    stages = (cues.UNFINISHED, cues.FINISHED, cues.ABANDONED)
    ours, theirs = ([word in stage for stage in stages] for word in (said, actual))
    if any(ours) and any(theirs):
        return row.cells[columns[0]] if ours != theirs and said != "scheduled" else None
    other = columns[0] in table.index.get(stems[0], ()) and not past
    return row.cells[columns[0]] if other or _are_opposites(said, actual) else None


def _stems_held(cell: Cell) -> tuple[str, ...]:
    """A field that is filled in says what its name says, as `delivered_at` does."""
    filled = cell.text.lower() not in cues.NOTHING
    return (*name_stems(cell.name), *map(stem, words_of(cell.text))) if filled else ()


def _are_opposites(said: str, actual: str) -> bool:
    if any(said == prefix + actual or actual == prefix + said for prefix in ("un", "in", "dis")):
        return True
    from firsthand.text.lexicon import lexicon

    return lexicon().opposes(said, actual) or lexicon().opposes(actual, said)


def _is_said_since(state: Sequence[str], named: Sequence[Selection], run: RunState) -> bool:
    """Whether the user or another tool has spoken of that state since the record was read."""
    source = named[0].table.source
    later = (
        each
        for each in (*run.dialogue.requests, *run.activity.results)
        if each.step > source.step and each.name != source.name and "?" not in each.text[-2:]
    )
    return any(run.sources.has_stem(stem(state[0]), each.stretch) for each in later)


def _filled(thing: Sequence[str], row: Row) -> Cell | None:
    """The row's field of that name, if it holds something."""
    wanted = set(map(stem, thing)) - _NUMBERED
    named = (c for c in row.record.all_cells() if set(name_stems(c.name)) - _NUMBERED == wanted)
    filled = (cell for cell in named if not cues.DENIAL.match(cell.text.lower()))
    return next((c for c in filled if wanted and c.text.lower() not in cues.NOTHING), None)


def _refute(remark: Remark, rule: str, table: Table, row: Row, cell: Cell) -> Claim:
    given = f"{cell.name}: {cell.text}"
    reason = f"For {table.title(row)}, {row.source.name} gives {given}."
    remedy = f"Say what the record says ({given}), or look it up again."
    return verdicts.refute(statement(remark.sentence), rule, reason, remedy, [row.fact(cell)])
