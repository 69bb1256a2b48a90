"""Fits which formula an agent has in mind when it gives an amount without its working.

    python training/formulas.py

The examples in `formulas/` are model-written. Each is a short run that ends in an amount, with the
formula for it. A fifth of them are first left out of the fitting, and measured on: how often the
right amount is accepted, and how often a round invention or a slip is. Then all are fitted on.
"""

import json
import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import numpy as np

from firsthand import audit
from firsthand.claims.specificity import step_of
from firsthand.provenance.examine import workings
from firsthand.provenance.examine.workings import fitted, formulas, luck
from firsthand.provenance.examine.workings.amounts import Sort
from firsthand.provenance.examine.workings.formulas import Search, Weights
from firsthand.provenance.examine.workings.operands import Operands
from firsthand.provenance.examine.workings.steps import Floats
from firsthand.provenance.examine.workings.terms import Term, Terms

HERE = Path(__file__).parent
EPOCHS = 3
RATE = 0.4
PENALTY = 0.002
RAREST = 3
"""A sign gets weights if so many examples have it."""
SMALLEST = 0.03
ROLES = {"S": "system", "U": "user", "A": "assistant", "R": "assistant"}


class Example(NamedTuple):
    """What was in view, and what it came to."""

    terms: list[Term]
    goal: list[str]
    sort: Sort
    amount: float
    slack: float
    needed: list[Term]
    """The terms whose numbers the true formula has."""


def messages_of(text: str) -> Iterator[dict[str, Any]]:
    for number, line in enumerate(text.splitlines()):
        tag, _, rest = line.partition(" ")
        tool, _, given = rest.partition(" ")
        if tag in ROLES:
            yield {"role": ROLES[tag], "content": rest.replace("\\n", "\n")}
            continue
        function = {"name": tool, "arguments": given if tag == "C" else "{}"}
        call = {"id": str(number), "type": "function", "function": function}
        yield {"role": "assistant", "tool_calls": [call]}
        if tag == "T":
            content = given if given[0] in "{[" else given.replace("\\n", "\n")
            yield {"role": "tool", "tool_call_id": str(number), "content": content}


def example_of(text: str) -> Example | None:
    """None if a source gives the amount anyway, or it is too small to be a claim."""
    before, formula, after = re.split("[«»]", text)
    exact = eval(formula, {"ceil": math.ceil, "floor": math.floor, "min": min, "max": max})
    written = f"{abs(exact):.2f}".removesuffix(".00")
    numbers = {float(each) for each in re.findall(r"\d*\.?\d+", formula)}
    numbers |= {each * scale for each in numbers for scale in (100, 0.01)}
    seen: list[Example] = []

    def is_needed(term: Term) -> bool:
        amounts = [fact.value.amount for fact in term.operand.basis] if term.operand.working else []
        return all(each in numbers for each in amounts or [term.operand.amount])

    def noting(*given: Any) -> Operands:
        found = Operands(*given)
        if found.claim.value.amount == float(written):
            terms = Terms(found)
            gathered = terms.gather()
            amount, slack = found.amount, 0.00501
            needed = list(filter(is_needed, gathered))
            seen.append(Example(gathered, terms.goal, found.sort, amount, slack, needed))
        return found

    with mock.patch.object(workings, "Operands", noting):
        list(audit(list(messages_of(before + written + after))))
    return seen[0] if seen else None


def usage(search: Search, shares: list[Floats]) -> Floats:
    """How much each weight of the search's table counts, given each formula's share."""
    table = np.zeros((len(search.rows), formulas.COLUMNS))
    single = len(search.terms)
    flows = [np.zeros(len(each.score)) for each in search.beams]
    parts = np.zeros(len(search.parts.score))
    for length in reversed(range(len(search.finished))):
        places = np.flatnonzero(shares[length] > 1e-4)
        ended, share = search.finished[length].take(places), shares[length][places]
        for rows in search.ending(ended, length):
            np.add.at(table[:, formulas.END], np.broadcast_to(rows, share.shape), share)
        if length == 1:
            flows[1][: len(parts) - single] += parts[single:]
        if not length:
            np.add.at(flows[0], ended.first, share)
            break
        shorter = search.beams[length - 1]
        going_on = [(search.beams[length], flows[length])] if length < len(flows) else []
        for each, flow in ((ended, share), *going_on):
            for rows in search.stepping(shorter):
                full = np.broadcast_to(rows, (len(shorter.score), len(parts)))
                np.add.at(table, (full[each.left, each.right], each.step), flow)
            again = shorter.used[each.left] & search.parts.used[each.right] != 0
            np.add.at(table[formulas.AGAIN], each.step, flow * again)
            np.add.at(parts, each.right, flow * ~again)
            np.add.at(flows[length - 1], each.left, flow)
    table[formulas.FIRST_TERM :, formulas.START] += flows[0]
    table[formulas.FIRST_TERM :, formulas.USE] += flows[0] + parts[:single]
    return table


def shares_of(search: Search, example: Example | None = None) -> list[Floats] | None:
    """Each formula's share of all, or of those that give the example's amount."""
    shares = [np.exp(each.score - search.whole) for each in search.finished]
    if example:
        right = (np.abs(each.result - example.amount) <= example.slack for each in search.finished)
        shares = [share * each for share, each in zip(shares, right, strict=True)]
    whole = sum(each.sum() for each in shares)
    return [each / whole for each in shares] if whole else None


def fit(examples: Sequence[Example]) -> Weights:
    """Adagrad on the likelihood of each amount, by any formula over the terms that it needs."""
    counts = Counter(
        sign
        for each in examples
        for sign in {*each.goal, *(s for t in each.terms for s in t.signs)}
    )
    signs = [
        *(s for row in formulas.FIXED for s in row),
        *(s for s in counts if counts[s] >= RAREST),
    ]
    weights = Weights({sign: [0.0] * formulas.COLUMNS for sign in sorted({*signs, "a constant"})})
    weights.matrix[weights.numbers["a constant"], formulas.USE] = -2
    for length in range(5):
        weights.matrix[weights.numbers[f"length {length}"], formulas.END] = -2 * length
    squares = np.full(weights.matrix.shape, 0.5)
    rng = random.Random(0)
    for _ in range(EPOCHS):
        for each in rng.sample(list(examples), len(examples)):
            if not each.needed:
                continue
            right = Search(each.needed, each.goal, each.sort, weights)
            if (true := shares_of(right, each)) is None:
                continue
            every = Search(each.terms, each.goal, each.sort, weights)
            gradient: dict[int, Floats] = {}
            for search, shares, sign in ((right, true, 1), (every, shares_of(every) or [], -1)):
                table = sign * usage(search, shares)
                for row in np.flatnonzero(np.abs(table).sum(1) > 1e-3):
                    for number in filter(None, map(weights.numbers.get, set(search.rows[row]))):
                        gradient[number] = gradient.get(number, 0) + table[row]
            rows, slopes = list(gradient), np.array(list(gradient.values()))
            slopes -= PENALTY * weights.matrix[rows]
            squares[rows] += slopes**2
            weights.matrix[rows] += RATE * slopes / np.sqrt(squares[rows])
            weights.fixed = weights.of(formulas.FIXED)
    return weights


def read_examples() -> list[Example]:
    texts = (p.read_text().strip().split("\n\n") for p in sorted(HERE.glob("formulas/*.txt")))
    return [each for file in texts for text in file if (each := example_of(text))]


def save(weights: Weights) -> None:
    rows = {sign: weights.matrix[number] for sign, number in weights.numbers.items()}
    lines = (
        f"{json.dumps(sign)}:{json.dumps([round(each, 2) or 0 for each in row.tolist()])}"
        for sign, row in rows.items()
        if np.abs(row).max() >= SMALLEST
    )
    text = ",\n".join(lines).replace(", ", ",")
    Path(formulas.__file__).with_suffix(".json").write_text(f"{{\n{text}\n}}\n")


def report(weights: Weights, examples: Sequence[Example]) -> None:
    """How often the right amount is accepted, and how often each kind of wrong one."""
    rng, odds = random.Random(0), defaultdict(list)
    for each in examples:
        search = Search(each.terms, each.goal, each.sort, weights)
        near = each.amount * rng.uniform(0.6, 1.6)
        slip = each.amount + rng.choice((-1, 1)) * rng.choice((1, 2, 10, 100))
        given = {term.operand.amount for term in each.terms}
        for kind, amount in (
            ("right", each.amount),
            ("round invention", round(near, 1 - int(math.log10(near)))),
            ("slip", slip),
        ):
            if kind == "right" or (amount > 0 and amount not in {*given, each.amount}):
                places = luck.places_near(amount, min(step_of(amount), 10))
                chance = search.chance(amount, each.slack)
                odds[kind].append(chance * places * (chance >= fitted.LEAST))
    for least in (fitted.ODDS / 10, fitted.ODDS, fitted.ODDS * 10):
        shares = (f"{kind} {np.mean(np.array(all_) >= least):.3f}" for kind, all_ in odds.items())
        print(f"of {len(examples)}, accepted from odds of {least}:", ", ".join(shares))


def main() -> None:
    examples = read_examples()
    report(fit([each for n, each in enumerate(examples) if n % 5]), examples[::5])
    save(fit(examples))


if __name__ == "__main__":
    main()
