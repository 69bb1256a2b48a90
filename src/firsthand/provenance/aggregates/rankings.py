"""Reads a superlative, and finds the record that beats the one that was given for it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from firsthand.claims.cues import aggregates as cues
from firsthand.claims.values import find_values, words_of
from firsthand.provenance.aggregates.measures import Measure, measures_of, named_by, without_names
from firsthand.provenance.aggregates.selection import Selection, select, terms
from firsthand.provenance.aggregates.tables import (
    Row,
    Table,
    name_stems,
    own_name,
    stems_of,
)
from firsthand.provenance.sources import Fact
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind
from firsthand.text.tokens import stem

_REQUEST = 2000
_PLENTY = 5.0
"""With fewer than this in stock, a record may have been passed over for having too few."""


class Ranking(NamedTuple):
    """A superlative, applied to a table."""

    word: str
    chosen: Selection
    measures: list[Measure]
    """Where several may be meant, a record has to win by them all."""

    @property
    def sign(self) -> int:
        """1 if the greatest comes first, else -1."""
        return 1 if cues.RANKINGS[self.word][1] else -1

    def beats(self, row: Row, other: Row) -> bool:
        """Whether a row comes strictly before another."""
        pairs = [(each.sizes.get(row), each.sizes.get(other)) for each in self.measures]
        return all(a and b and (a > b if self.sign > 0 else a < b) for a, b in pairs)

    def fact(self, row: Row) -> Fact:
        """What a row is ranked by."""
        return row.fact(row.cells[self.measures[0].column])

    def reason(self, best: Row, own: Row) -> str:
        """Why the one is meant and the other is not."""
        column, source, title = self.measures[0].column, best.source.name, self.chosen.table.title
        right = f"{title(best)} ({column}: {best.cells[column].text})"
        wrong = next((c for c in self.chosen.conditions if own not in self.chosen.rows), column)
        given = f"{title(own)} ({wrong}: {own.cells[wrong].text})"
        return f"In {source}, the {self.word}{self.chosen.description} is {right}, not {given}."


def superlatives(lower: str) -> Iterator[re.Match[str]]:
    """Each in a text, with its article. "The second cheapest" is none."""
    at = 0
    while found := cues.SUPERLATIVE.search(lower, at):
        at = found.end()
        yield found


def rank(table: Table, word: str, words: Sequence[str]) -> Ranking | None:
    """What a superlative and the words after it mean for a table, if it has such a column."""
    sense = cues.RANKINGS[word][0]
    measures = [m for m in measures_of(table) if m.is_time is (sense == cues.TIME)]
    if sense == cues.MONEY:
        measures = [each for each in measures if each.is_money]
    named = named_by(measures, [w for w in words if stem(w) not in table.nouns or not sense])
    if not named and sense not in (cues.MONEY, cues.TIME) and (sense or len(measures) > 1):
        measures = named_by(measures, sense.split())
    measures = named or measures
    if not measures or len(table.rows) < 2:
        return None
    chosen = select(table, without_names(words, named))
    chosen.called |= select(table, words).called
    return Ranking(word, chosen, measures)


def better_rows(ranking: Ranking, own: Row, talk: Sequence[str], run: RunState) -> list[Row]:
    """The rows that beat one, and differ in nothing else that may count. The best is first."""
    chosen = ranking.chosen
    ranked = [row for row in chosen.rows if all(row in each.sizes for each in ranking.measures)]
    rows = [row for row in ranked if _is_in_time(row, own, ranking, run)]
    if own in chosen.rows:
        rows = [row for row in rows if ranking.beats(row, own)]
    elif not all(c in chosen.table.flags and c in own.cells for c in chosen.conditions):
        return []
    if rows:
        said = {stem(w) for each in talk for w in terms(each)}
        rows = [row for row in rows if _is_as_fit(row, own, ranking, said)]
    return sorted(rows, key=ranking.measures[0].sizes.__getitem__, reverse=ranking.sign > 0)


def _is_as_fit(row: Row, own: Row, ranking: Ranking, said: set[str]) -> bool:
    """Whether the row is like the other in whatever the user spoke of, and as easy to have."""
    table = ranking.chosen.table
    settled = {*ranking.chosen.conditions, *(each.column for each in ranking.measures)}
    # The cheapest or the latest is wanted for use, which its state may rule out.
    picked = cues.RANKINGS[ranking.word][0] in (cues.MONEY, cues.TIME)
    for column in own.cells.keys() - settled:
        ours, theirs = own.text(column), row.text(column)
        if ours == theirs:
            continue
        name = set(name_stems(own_name(column)))
        state = column in table.flags or not cues.STATUS.isdisjoint(words_of(column))
        if state and (picked or theirs in cues.ABANDONED):
            return False
        if said.intersection(stems_of(ours)).difference(stems_of(theirs), table.nouns):
            return False
        if name <= said - table.nouns:  # "the same size"
            return False
    for each in measures_of(table):
        ours_size, their_size = each.sizes.get(own, (0,)), each.sizes.get(row, (0,))
        if each.sample.field.counts and their_size < min(ours_size, (_PLENTY,)):
            return False
    return True


def _is_in_time(row: Row, own: Row, ranking: Ranking, run: RunState) -> bool:
    """The last meeting is not one that is still to come, and the next is not one that is over."""
    measure, today = ranking.measures[0], run.calendar.today
    day = measure.sizes[row][:3]
    if not measure.is_time or len(day) < 3:
        return ranking.word not in cues.AHEAD
    request = run.dialogue.question[:_REQUEST]
    if cues.DAY.search(request.lower()):  # "the last one on Friday"
        dates = [v.key for v in find_values(request) if v.kind is ClaimKind.DATE]
        asked = all(isinstance(key, tuple) and key[1:] == day[1:] for key in dates)
        return asked and day == measure.sizes.get(own, ())[:3] and ranking.word not in cues.AHEAD
    if today is None:
        return ranking.word not in cues.AHEAD
    now = (today.year, today.month, today.day)
    return day > now if ranking.word in cues.AHEAD else ranking.sign < 0 or day <= now
