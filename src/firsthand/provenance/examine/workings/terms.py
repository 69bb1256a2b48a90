"""The amounts in view that a formula may be made of, each with the signs of how it is used."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import combinations, pairwise

from msgspec import Struct
from msgspec.structs import replace

from firsthand.memo import remembered
from firsthand.provenance.calendar import Calendar
from firsthand.provenance.examine import at_hand, slots
from firsthand.provenance.examine.marks import marks_of
from firsthand.provenance.examine.workings.amounts import Operand, Sort, Working, of_facts
from firsthand.provenance.examine.workings.arithmetic import total_of
from firsthand.provenance.examine.workings.operands import Operands
from firsthand.provenance.examine.workings.wording import Wording, stems_in, stems_near, wording_of
from firsthand.provenance.recent import bears_on
from firsthand.provenance.sources import Fact
from firsthand.terms import ClaimKind
from firsthand.text.parser import Record
from firsthand.text.patterns import word_set
from firsthand.text.tokens import stem

_CONSTANTS = (2, 3, 4, 7, 12, 24, 30, 52, 60, 100, 365, 1000, 1024)
_MOST_FACTS = 150
_MOST_COLUMNS = 5
_REQUEST = 320
"""So many characters of a request or a prompt say what it is about."""
_ASKING_WORDS = 30
_MEASURES = frozenset(map(stem, word_set("annual yearly year monthly month weekly week daily day")))


class Term(Struct):
    """An amount, and what suggests its part in a formula."""

    operand: Operand
    signs: list[str]
    topics: frozenset[str] = frozenset()
    """The stems that say what it is of."""
    place: tuple[Hashable, Hashable, Hashable] = (None, None, None)
    """Its source, its record and its column."""
    constant: bool = False


class Terms:
    """Gathers the terms for one claim, and the signs of what is wanted."""

    def __init__(self, found: Operands) -> None:
        self._found = found
        self._fits: dict[tuple[Wording, str], list[str]] = {}
        claim, run = found.claim, found.setting.run
        if claim.argument:
            self._wanted = stems_in(claim.argument.name)
            self._around = stems_in(found.setting.call.tool if found.setting.call else "")
        else:
            at = claim.value.start - (claim.sentence.start if claim.sentence else 0)
            self._wanted = stems_near(claim.context, at, len(claim.value.text))
            self._around = stems_in(claim.context)
        self._asked = stems_in(found.request[-_REQUEST:])
        self._briefed = stems_in(" ".join(each.text[:_REQUEST] for each in run.dialogue.prompts))
        self.goal = [
            "in a call" if claim.argument else "in prose",
            f"for {found.unit}",
            *(f"for {each}" for each in sorted(self._wanted)),
            *(f"asked {each}" for each in sorted(self._asked)[:_ASKING_WORDS]),
        ]

    def gather(self) -> list[Term]:
        """One term for each amount, however many places give it. Then totals and constants."""
        found, run = self._found, self._found.setting.run
        returned = [facts for facts in at_hand.returned(run) if facts]
        topics = run.dialogue.topics | self._around | self._wanted
        bearing = {f[0].source for f in returned if bears_on(f[0].source, topics)}
        bearing |= {row.source for rows in found.named for row in rows}
        returned = [facts for facts in returned if facts[0].source in bearing or not bearing]
        given = [each for facts in returned for each in of_facts(facts)]
        given += [each for each in found.fields if each.basis[0].source in bearing]
        given = list({each.basis[0]: each for each in given}.values())[:_MOST_FACTS]
        columns = _columns(given)
        picks = self._picks(columns)
        briefed = of_facts(at_hand.briefed(run))
        last = run.dialogue.requests[-1] if run.dialogue.requests else None
        latest = next((each.basis[0].source for each in given), None)
        terms: dict[tuple[float, bool], Term] = {}
        for operand, origin in (
            *((e, "asked" if e.basis[0].source is last else "asked before") for e in found.asked),
            *((e, picks.get(e.basis[0], "a field")) for e in given),
            *((e, "briefed") for e in briefed),
            *((e, "beside") for e in found.beside),
            *((e, "said") for e in found.said),
        ):
            term = self._term(operand, origin)
            term.signs += ["latest"] * bool(operand.basis and operand.basis[0].source is latest)
            first = terms.setdefault((operand.amount, operand.sort is Sort.PERCENT), term)
            if first is not term:
                first.signs += [f"also {origin}", *term.signs[2:]]
                first.topics |= term.topics
        spans = (each for facts in (at_hand.asked(run), *returned) for each in self._spans(facts))
        lengths = (self._term(each, "a list's length") for each in found.counts if not each.basis)
        constants = self._constants(terms.values())
        every = (*terms.values(), *self._totals(columns, picks), *spans, *lengths, *constants)
        return [each for each in every if each.operand.amount != 1 or each.operand.unit]

    def _term(self, operand: Operand, origin: str) -> Term:
        fact = operand.basis[0] if operand.basis and not operand.working else None
        wording = wording_of(fact, operand.words)
        sort, unit = operand.sort, operand.unit
        signs = [origin, f"{origin} {sort}", sort, f"in {unit}", *wording.signs]
        signs += ["a rate"] * bool(operand.per) + ["minus"] * bool(fact and fact.value.negative)
        signs += ["whole"] * (not operand.amount % 1)
        signs += ["in the unit"] * (unit == self._found.unit != "")
        if (fit := self._fits.get((wording, origin))) is None:
            fit = self._fits[wording, origin] = list(self._fit(wording, origin))
        place = (fact.source, fact.record, fact.attribute or None) if fact else (None, None, None)
        return Term(operand, signs + fit, wording.topics, place)

    def _fit(self, wording: Wording, origin: str) -> Iterator[str]:
        """The signs of what an amount's words share with those of the claim and the request."""
        spoken = origin in ("asked", "asked before", "briefed")
        for name, words in (
            ("wanted", self._wanted),
            ("around", self._around),
            ("asked", self._asked),
            ("briefed", self._briefed),
        ):
            if name == origin:
                continue
            if shared := wording.topics & words:
                yield f"{name} and spoken" if spoken else name
                if shared == wording.topics:
                    yield f"all {name}"
            if wording.heading & words:
                yield f"under what is {name}"

    def _constants(self, terms: Collection[Term]) -> Iterator[Term]:
        units = sorted({each.operand.unit for each in terms})
        periods = {w for each in terms for w in each.topics if w in _MEASURES}
        cues = [*self.goal, *(f"beside {each}" for each in (*units, *sorted(periods)))]
        cues += [f"briefed {each}" for each in sorted(self._briefed & _MEASURES)]
        paired = zip(*(_with_constants(cue) for cue in cues), strict=True)
        for number, own in zip(_CONSTANTS, paired, strict=True):
            signs = ["a constant", str(number), *own]
            yield Term(Operand(float(number), Sort.COUNT), signs, constant=True)

    def _picks(self, columns: list[list[Operand]]) -> dict[Fact, str]:
        """For each row, how the words of the request and the call fit it, beside the others."""
        rows = {each.basis[0].record: each.basis[0].source for c in columns for each in c}
        fit_of: dict[Record | None, float] = {
            record: sum(marks_of(record, source, self._found.words).values())
            for record, source in rows.items()
            if record
        }
        picks: dict[Fact, str] = {}
        for column in columns:
            facts = [each.basis[0] for each in column]
            picks.update(zip(facts, _ranks([fit_of[f.record] for f in facts]), strict=True))
        return picks

    def _totals(self, columns: list[list[Operand]], picks: dict[Fact, str]) -> Iterator[Term]:
        """Sums and counts over a list: of all rows, or those that words or a column set apart."""
        lists: defaultdict[Hashable, list[list[Operand]]] = defaultdict(list)
        for column in columns:
            lists[tuple(each.basis[0].record for each in column)].append(column)
        for table in (each[:_MOST_COLUMNS] for each in lists.values()):
            summed = [("sum", column) for column in table]
            summed += [
                ("sum of products", list(map(_product, one, other)))
                for one, other in combinations(table, 2)
                if one[0].sort is not other[0].sort or one[0].sort is Sort.OTHER
            ]
            for rows, which in self._subsets(table[0], picks).items():
                for how, column in summed:
                    chosen = [column[each] for each in rows]
                    total = total_of(chosen)
                    term = self._term(chosen[0], how)
                    term.signs += [*which, *(f"{how} {each}" for each in which[:1])]
                    place = (term.place[0], (table[0][0].basis[0].record, rows), term.place[2])
                    yield Term(total.as_operand(), term.signs, term.topics, place)
                basis = tuple(table[0][each].basis[0] for each in rows)
                count = Operand(float(len(rows)), Sort.COUNT, basis=basis)
                yield Term(
                    count, ["a count of rows", f"a count {which[0]}", *which[1:]], place=place
                )

    def _subsets(
        self, column: list[Operand], picks: dict[Fact, str]
    ) -> dict[tuple[int, ...], list[str]]:
        facts = [each.basis[0] for each in column]
        groups: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        for number, fact in enumerate(facts):
            groups["of the rows meant" if picks[fact] != "another row" else "of the rest", ""] += [
                number
            ]
            for cell in fact.record.cells() if fact.record and fact.attribute else ():
                if not cell.text[-1:].isdigit():
                    groups["of like rows", f"{cell.name} {cell.text}"].append(number)
        subsets = {tuple(range(len(facts))): ["of all rows"]}
        subsets[tuple(range(len(facts)))] += ["though some are meant"] * (
            ("of the rest", "") in groups
        )
        for (which, shared), rows in groups.items():
            if 1 < len(rows) < len(facts):
                signs = subsets.setdefault(tuple(rows), [])
                topics = stems_in(shared)
                signs += [which, *(f"where {each}" for each in sorted(topics))]
                signs += ["alike in what is asked"] * bool(topics & (self._asked | self._briefed))
        return subsets

    def _spans(self, facts: Sequence[Fact]) -> Iterator[Term]:
        """The days from one date to the next, and the hours from one time to the next."""
        calendar = self._found.setting.run.calendar
        for kind in (ClaimKind.DATE, ClaimKind.TIME):
            moments = [each for each in facts if each.value.kind is kind][:_MOST_COLUMNS]
            for one, other in pairwise(moments):
                if kind is ClaimKind.TIME:
                    start, end = (slots.minutes(each.value)[0] for each in (one, other))
                    length, unit = (end - start) / 60, "hour"
                else:
                    length, unit = _days_between(one, other, calendar), "day"
                if length > 0 and one.record == other.record:
                    span = Operand(float(length), Sort.MEASURE, unit, basis=(one, other))
                    signs = ["a span", f"a span in {unit}s"]
                    yield Term(span, signs, frozenset([unit]))
                    if unit == "day":
                        with_last = replace(span, amount=length + 1.0)
                        yield Term(with_last, [*signs, "with the last day"], frozenset([unit]))


def _ranks(fits: list[float]) -> Iterator[str]:
    best, worst = max(fits), min(fits)
    for fit in fits:
        if best == worst:
            yield "in a list"
        elif fit == best:
            yield "the row" if fits.count(best) == 1 else "one of the rows"
        else:
            yield "another row" if fit == worst else "a likely row"


def _days_between(one: Fact, other: Fact, calendar: Calendar) -> int:
    """A date with no year has the other's."""
    keys = [key for each in (one, other) if isinstance(key := each.value.key, tuple)]
    year = max(key[0] for key in keys)
    first, last = (calendar.day((key[0] or year, *key[1:])) for key in keys)
    return (last - first).days if first and last else 0


def _columns(operands: list[Operand]) -> list[list[Operand]]:
    """The amounts that stand in the same place of like records, or of like lines."""
    columns: defaultdict[Hashable, dict[Hashable, Operand]] = defaultdict(dict)
    seen: defaultdict[Hashable, int] = defaultdict(int)
    for each in operands:
        fact = each.basis[0]
        if record := fact.record:
            seen[fact.cell] += 1
            within = len(record.path) if fact.attribute else record.parent
            columns[fact.source, within, fact.attribute, seen[fact.cell]][record] = each
    return [list(each.values()) for each in columns.values() if len(each) > 1]


def _product(one: Operand, other: Operand) -> Operand:
    one, other = (other, one) if other.sort is Sort.MONEY else (one, other)
    shares = sum(each.sort is Sort.PERCENT for each in (one, other))
    return Working(one.amount * other.amount / 100**shares, " × ", (one, other)).as_operand()


@remembered(512)
def _with_constants(cue: str) -> list[str]:
    """The signs of a cue with each constant."""
    return [f"{number} {cue}" for number in _CONSTANTS]
