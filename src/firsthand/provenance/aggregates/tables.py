"""The lists of like records in what the run has lately looked up, whatever their layout."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING

from firsthand.claims.cues import aggregates as cues
from firsthand.claims.fields import field_named
from firsthand.claims.specificity import is_numbered
from firsthand.claims.value import Value
from firsthand.claims.values import name, words_of
from firsthand.memo import remembered
from firsthand.provenance.admit import taint_of
from firsthand.provenance.sources import Fact, Role, Source
from firsthand.provenance.state import RunState
from firsthand.text.names import name_words
from firsthand.text.parser import KEY, Cell, Record
from firsthand.text.tokens import stem

if TYPE_CHECKING:
    from firsthand.provenance.aggregates.measures import Measure

_LONGEST_SOURCE = 400_000
_SHORT_CELL = 120
_HOMES = 8
_DEEPEST = 16
_ANSWERS = cues.YES | cues.NO

ANY_RECORD = frozenset(map(stem, cues.ANY_RECORD))
_SYNONYMS = [frozenset(map(stem, group)) for group in cues.SYNONYMS]


@remembered(8192)
def stems_of(text: str) -> tuple[str, ...]:
    """The stems of a value's words."""
    return tuple(map(stem, words_of(text))) if len(text) <= _SHORT_CELL else ()


@remembered(4096)
def name_stems(label: str) -> tuple[str, ...]:
    """The stems of the name of a field or a tool."""
    return tuple(stem(word) for part in label.split() for word in name_words(part))


def own_name(column: str) -> str:
    """A column's name without those of the objects that hold it."""
    return column.rpartition(" ")[2]


@dataclass(eq=False)
class Row:
    """One record of a list."""

    record: Record
    source: Source

    @cached_property
    def cells(self) -> dict[str, Cell]:
        """By column. Those of a nested object have its name too, as "prices economy" has."""
        record = self.record
        keyed = record.parent and record.label not in ("", record.parent.label)
        key = {KEY: Cell(KEY, record.label, record.span[0], record)} if keyed else {}
        return key | _columns(record, "")

    def text(self, column: str) -> str:
        """What it has in a column, in lower case."""
        return self.cells[column].text.lower() if column in self.cells else ""

    def fact(self, cell: Cell | None = None) -> Fact:
        """A cell, or its first, as something to cite."""
        cell = cell or next(self.record.all_cells())
        return self.source.fact(name(cell.text), cell.start, cell)


@dataclass(eq=False)
class Table:
    """Records of one kind that stand together. A result that is one record is a table of one."""

    holder: Record
    rows: list[Row]
    measures: "list[Measure] | None" = None
    """Its columns of amounts and dates, once they have been needed."""

    @property
    def source(self) -> Source:
        """Where it is."""
        return self.rows[0].source

    @property
    def is_list(self) -> bool:
        """It is more than a result's one record."""
        return len(self.rows) > 1 or self.holder.parent is not None

    def title(self, row: Row) -> str:
        """What to call a row: by the first column that tells it from the others."""
        texts = ((each.text, column) for column, each in row.cells.items())
        own = (t for t, c in texts if sum(r.text(c) == t.lower() for r in self.rows) == 1)
        return next(own, row.fact().value.text)

    @cached_property
    def columns(self) -> list[str]:
        """The names of its rows' fields."""
        return list(dict.fromkeys(chain.from_iterable(row.cells for row in self.rows)))

    @cached_property
    def nouns(self) -> set[str]:
        """What its rows are called: by the list's name, or else by the tool's and their key's."""
        label = set(name_stems(self.holder.label))
        if label <= {*ANY_RECORD, "data"}:
            label.update(name_stems(self.source.name), *map(name_stems, self.columns[:1]))
        return label.union(*(group for group in _SYNONYMS if group & label))

    @cached_property
    def context(self) -> set[str]:
        """The stems of what is true of all its rows: what holds them, and what was asked for."""
        call = self.source.call
        asked = [str(each) for each in call.event.arguments.values()] if call else []
        above = [cell for record in self.holder.upwards() for cell in record.cells() if cell.name]
        return self.nouns.union(
            name_stems(self.source.name),
            *(stems_of(text) for text in (*asked, *(cell.text for cell in above))),
            *(name_stems(record.label) for record in self.holder.upwards()),
        )

    @cached_property
    def flags(self) -> list[str]:
        """The columns that hold only yes or no."""
        held = ((column, {row.text(column) for row in self.rows}) for column in self.columns)
        return [column for column, texts in held if texts & _ANSWERS and texts - _ANSWERS <= {""}]

    @cached_property
    def statuses(self) -> list[str]:
        """The columns that hold a row's own status. That of a part, such as an address, is none."""
        return [
            column
            for column in self.columns
            if cues.STATUS.intersection(field_named(column).words[-1:])
            and all(r.cells[column].record == r.record for r in self.rows if column in r.cells)
        ]

    @property
    def has_states(self) -> bool:
        """Some column says how its rows stand."""
        return bool(self.flags or self.statuses)

    @cached_property
    def index(self) -> dict[str, dict[str, list[Row]]]:
        """For each stem, the rows that have it in each column."""
        index: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
        for row in self.rows:
            for column, cell in row.cells.items():
                for each in set(stems_of(cell.text)):
                    index[each][column].append(row)
        return dict(index)


def tables_in_view(run: RunState, named: Iterable[Value] = ()) -> list[Table]:
    """Those of the latest look-ups and of those that hold a named identifier, the latest first.

    What was read before the last change may be out of date, and so is what has been read again.
    """
    activity = run.activity
    homes = (
        fact.source
        for value in islice(filter(is_numbered, named), _HOMES)
        for fact in islice(run.sources.facts(value), _HOMES)
    )
    changed = next(reversed(activity.attempts.values())).result.step if activity.attempts else -1
    latest = {
        (source.name, str(source.call.event.arguments)): source
        for source in sorted({*activity.lookups, *homes}, key=lambda source: source.step)
        if source.call and source.role is Role.READING and source.step > changed
    }
    sources = sorted(latest.values(), key=lambda source: -source.step)
    return [table for source in sources for table in _tables_of(source, run)]


def _tables_of(source: Source, run: RunState) -> list[Table]:
    if source.tables is None:
        readable = source.succeeded and len(source.text) <= _LONGEST_SOURCE
        tables = list(_tables(source.document.root, source)) if readable else []
        taint = tables and taint_of(tables[0].rows[0].fact(), run)
        source.tables = [] if taint and taint.rule != "echo" else tables
    return source.tables


def _tables(holder: Record, source: Source, depth: int = 0) -> Iterator[Table]:
    if not (children := _children(holder, depth)):
        return
    items = _items(holder, children)
    if items:
        yield Table(holder, [Row(item, source) for item in items])
    # The legs of one itinerary in a list of itineraries are no alternatives to each other.
    if not (len(items) > 1 and not items[0].cells()):
        for child in children:
            yield from _tables(child, source, depth + 1)


def _children(record: Record, depth: int) -> list[Record]:
    return [child for child in record.children() if child.size] if depth < _DEEPEST else []


def _items(holder: Record, children: list[Record]) -> list[Record]:
    """The largest group of a record's children that are alike."""
    groups: defaultdict[str, list[Record]] = defaultdict(list)
    label, keyed = holder.label, len(children) > 1 and not holder.cells()
    for child in children:
        listed = child.label in ("", label)
        cells = child.cells() if listed or keyed else []
        if listed and (cells or len(children) > 1):
            first = next((cell.name for cell in cells or child.all_cells()), "")
            groups[first] += [child] * bool(first)
        elif keyed and len(cells) > 1:  # {"web": {"cpu": 4, ...}, "db": {"cpu": 9, ...}}
            groups[" ".join(cell.name for cell in cells)].append(child)
    largest = max(groups.values(), key=len, default=[])
    return largest if len(largest) > 1 or (largest and largest[0].label in ("", label)) else []


def _columns(record: Record, prefix: str, depth: int = 0) -> dict[str, Cell]:
    columns = {prefix + cell.name: cell for cell in record.cells() if cell.name}
    children = _children(record, depth)
    if len(children) < 2 or len(_items(record, children)) < 2:
        for child in children:
            named = child.label not in ("", record.label)
            columns |= _columns(child, f"{prefix}{child.label} " if named else prefix, depth + 1)
    return columns
