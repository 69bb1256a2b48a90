"""What counts as a source. Each rule is a row of the manual's table.

A text is kept whole, and the rules are asked about one fact at a time, when a claim hits it. So no
size of file or result gets a value past them.
"""

from collections.abc import Iterable, Iterator

from firsthand.claims.value import Value
from firsthand.provenance.admit import authors, channels
from firsthand.provenance.admit.taint import Rule, Taint
from firsthand.provenance.sources import Fact
from firsthand.provenance.state import RunState

__all__ = ["RULES", "Taint", "admitted", "facts_of", "taint_of"]

RULES: tuple[Rule, ...] = (
    authors.untrusted,
    authors.summary,
    authors.sub_agent,
    authors.pasted,
    authors.quoted_back,
    authors.example,
    channels.recalled_note,
    channels.echo,
    channels.read_back,
    channels.computed,
)


def taint_of(fact: Fact, run: RunState) -> Taint | None:
    """Why the fact supports nothing, by the first rule that says so."""
    if fact.taint is None:  # an implied fact was admitted when it was implied
        fact.taint = fact.start >= 0 and (_first_taint(fact, run) or False)
    taint = fact.taint or None
    return None if taint and taint.premise and taint.premise.settled else taint


def _first_taint(fact: Fact, run: RunState) -> Taint | None:
    for rule in RULES:
        if taint := rule(fact, run):
            return taint._replace(rule=rule.__name__)
    return None


def admitted(facts: Iterable[Fact], run: RunState) -> Iterator[Fact]:
    """The facts that count."""
    return (fact for fact in facts if not taint_of(fact, run))


def facts_of(value: Value, run: RunState) -> Iterator[Fact]:
    """Where primary sources give a value."""
    return admitted(run.sources.facts(value), run)
