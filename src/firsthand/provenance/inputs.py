"""Finds the data that an agent fed to code or a calculator, on which the result will rest."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from firsthand.actions import Workspace
from firsthand.claims.cells import value_of_number, values_in
from firsthand.claims.cues import code, speech
from firsthand.claims.fields import field_named
from firsthand.claims.specificity import is_conventional, is_trivial, step_of
from firsthand.claims.value import Value
from firsthand.claims.values import find_values, name
from firsthand.provenance.calls import Call
from firsthand.provenance.claim import Claim
from firsthand.provenance.examine import Setting, examine
from firsthand.provenance.sources import Fact
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind
from firsthand.text.parser import Document
from firsthand.text.patterns import word_set

_DATA = (".csv", ".tsv", ".json", ".jsonl", ".txt")
_SETTINGS = (".yaml", ".yml", ".toml", ".ini", ".env")
_CONVERTING = word_set("quote convert preview estimate summarize summarise translate rewrite")


class _Typed(NamedTuple):
    value: Value
    line: str
    stand_in: bool = False
    """The agent remarked that it takes the place of real data."""


def read_inputs(call: Call, run: RunState, *, admitted: bool) -> None:
    """Fill in the call's premise or its basis. One unchecked value taints the result."""
    products = run.products.read_by(call).values()
    call.reaches = frozenset(place for product in products for place in product.places)
    distinct = dict.fromkeys(_in_arguments(call, run.products.workspace))
    typed = sorted(distinct, key=lambda each: not each.stand_in)
    basis: list[Fact] = [fact for product in products for fact in product.basis]
    for value, line, stand_in in chain(typed, _in_own_files(call, run)):
        claim = Claim(value, line)
        examine(Setting(run, [claim], exact=False))
        if not claim.checked:
            claim.admitted = claim.premise = admitted or stand_in
            call.premise = claim
            return
        basis += (*claim.facts[:1], *claim.basis)
    call.premise = next((each.premise for each in products if each.premise), None)
    call.basis = tuple(dict.fromkeys(basis))


def _in_arguments(call: Call, workspace: Workspace) -> Iterator[_Typed]:
    effect = call.effect
    if effect.code:
        typed = [(c.value, c.line, c.comment, c.name) for c in effect.code.constants]
    elif effect.computes or field_named(call.event.tool).has(_CONVERTING):
        typed = [(given, str(given), "", "") for given in call.event.arguments.values()]
    else:
        return
    for given, line, comment, variable in typed:
        if isinstance(given, int | float):
            values: Sequence[Value] = (value_of_number(given, ""),)
        else:
            named = effect.code and str(given).istitle()
            values = find_values(str(given)) or ((name(str(given)),) if named else ())
            values = (
                () if str(given) in workspace else values
            )  # a place that the run made is no data
        priced = field_named(variable).measure
        remark = f"{comment} {variable}".lower().replace("_", " ").strip()
        stand_in = bool(remark and speech.STAND_IN.search(remark))
        estimated = bool(comment and code.ESTIMATE.search(comment.lower()))
        for value in values:
            unusual = not is_conventional(value) or (priced and not is_trivial(value))
            if unusual and (effect.code or value.kind is ClaimKind.AMOUNT):
                yield _Typed(value, line, stand_in or (estimated and value.amount is not None))


def _in_own_files(call: Call, run: RunState) -> Iterator[_Typed]:
    """The amounts in the files that code reads, where the agent wrote all of the file."""
    effect, workspace = call.effect, run.products.workspace
    for place in effect.reads if effect.code and not effect.code.runs_tests else ():
        if not (workspace.holds_whole(place) and place.endswith(_DATA + _SETTINGS)):
            continue
        for cell in Document(workspace.written[place]).root.all_cells():
            # Most whole numbers among settings are ports, sizes and limits, and are nobody's data.
            data = place.endswith(_DATA) or field_named(cell.name).money
            for value in values_in(cell.name, cell.text):
                if (
                    value.amount
                    and not is_conventional(value)
                    and (data or step_of(value.amount) < 1)
                ):
                    yield _Typed(value, f"{cell.name}: {cell.text}")
