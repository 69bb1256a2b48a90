"""The values that a working may start from without naming their source: those in plain view."""

from collections.abc import Iterator

from firsthand.claims.cells import values_in
from firsthand.provenance.admit import admitted
from firsthand.provenance.dialogue import values_said
from firsthand.provenance.sources import Fact, Role, Source
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind
from firsthand.text.parser import Cell


def facts_in(cell: Cell, source: Source) -> Iterator[Fact]:
    """The values of one cell."""
    for value in values_in(cell.name, cell.text, source.document.language):
        yield source.fact(value, cell.start + value.start, cell)


def asked(run: RunState) -> list[Fact]:
    """What the user lately gave, the latest first."""
    return [fact for source in reversed(run.dialogue.requests) for fact in _all_of(source, run)]


def briefed(run: RunState) -> list[Fact]:
    """What the operator's prompts give."""
    return [fact for source in reversed(run.dialogue.prompts) for fact in _all_of(source, run)]


def returned(run: RunState, latest: int = 0) -> list[list[Fact]]:
    """What each short result in view gives, or each of the `latest` few. The last is first."""
    results = run.activity.short_results
    sources = results.latest(latest, run.dialogue.topics) if latest else reversed(results)
    return [_all_of(source, run) for source in sources]


def _all_of(source: Source, run: RunState) -> list[Fact]:
    if source.in_view is None:
        if source.role in (Role.USER, Role.OPERATOR):
            facts = [
                Fact(value, source, value.start if value.end else -1)
                for value in values_said(source)
            ]
        else:
            facts = [
                fact for cell in source.document.root.all_cells() for fact in facts_in(cell, source)
            ]
        measures = (
            f
            for f in facts
            if f.value.kind is not ClaimKind.IDENTIFIER and f.value.kind is not ClaimKind.CITATION
        )
        source.in_view = list(admitted(measures, run))
    return source.in_view
