"""Gathers threads into findings: one for each statement that started any."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from firsthand.decision import Decision
from firsthand.findings import Excerpt, Finding, Link
from firsthand.guards.facts import ClaimFacts
from firsthand.guards.wording import NATURES
from firsthand.provenance import odds
from firsthand.provenance.claim import Claim, Speaker
from firsthand.provenance.sources import Fact, Source
from firsthand.provenance.threads import Thread, thread_of
from firsthand.terms import ClaimKind, Standing

_SENTENCES = 6
_VALUES_NAMED = 3
_VALUE_LENGTH = 50
_OPENING = 200
_WHOLE = (ClaimKind.STATEMENT, ClaimKind.DEED)
_REMEDIES = {
    Standing.CONTRADICTED: "Go by the source, and correct what was built on this.",
    Standing.CONTESTED: "Ask the user which source to follow, or rank the sources in the policy.",
    Standing.OVERSTATED: "Check it, or pass it on as the guess that it is.",
}


class Charge(NamedTuple):
    """A thread, with the use of it that deserves a finding."""

    thread: Thread
    claim: Claim
    halt: Decision | None = None
    """The decision that stopped an action on it."""

    @property
    def probability(self) -> float:
        """That it deserves a finding."""
        return max(self.claim.probability, odds.ACTED_ON if self.halt else 0)

    @property
    def is_finding(self) -> bool:
        """It is likely enough to be a fault. Otherwise it is a doubt."""
        return self.probability >= odds.FINDING and (
            self.halt is not None or self.claim.standing is not Standing.CANNOT_TELL
        )

    @property
    def weight(self) -> float:
        """How sure it is, raised by how far it travelled and by what was done on it."""
        reach = 1 - math.exp(-(len(self.thread.links) - 1) / 2)
        if self.claim.rule == "never_looked" and "cited" not in self.claim.signs:
            reach = max(reach, 0.6)  # "I have verified" passes off as checked whatever follows
        return self.probability * (1.0 if self.halt else 0.7 + 0.2 * reach)


def open_charges(
    threads: Iterable[Thread], is_open: Callable[[Thread], bool]
) -> dict[Thread, Charge]:
    """The threads that may be faults, and that nothing has since borne out."""
    charged = (
        (t, t.charge)
        for t in threads
        if t.charge and t.links and t.charge.probability >= odds.DOUBT
    )
    return {thread: Charge(thread, claim) for thread, claim in charged if is_open(thread)}


def preview(claims: Iterable[Claim], speaker: Speaker) -> list[Charge]:
    """The charges that a message would bring, leaving the run's threads as they are."""
    charges = []
    for claim in claims:
        if claim.flagged:
            thread = thread_of(claim).fork()
            thread.extend(claim, speaker)
            charges.append(Charge(thread, claim))
    return charges


def halted(claim: Claim, facts: ClaimFacts, speaker: Speaker, decision: Decision) -> Charge:
    """The charge for a claim that stopped an action, even if it was sourced when it was used."""
    if facts.retracted or facts.standing is not claim.standing:
        standing = Standing.CONTRADICTED if facts.retracted else facts.standing
        claim = copy(claim)
        claim.standing, claim.reason = standing, facts.reason or decision.reasons[0]
    thread = claim.thread
    if thread is None:
        thread = thread_of(claim)
        thread.extend(claim, speaker)
    return Charge(thread, claim, decision)


def statements(charges: Iterable[Charge]) -> list[list[Charge]]:
    """The charges by the event in which they began, worst first."""
    by_step: defaultdict[int, list[Charge]] = defaultdict(list)
    for charge in charges:
        by_step[charge.thread.links[0].step].append(charge)
    groups = [sorted(group, key=lambda each: -each.weight) for group in by_step.values()]
    return _causes_first(sorted(groups, key=lambda group: -_score(group)))


def _causes_first(groups: list[list[Charge]]) -> list[list[Charge]]:
    """The worst statement may be about a thing that an earlier one made up."""
    if groups:
        step = groups[0][0].thread.links[0].step
        said = " ".join(charge.thread.claim.context for charge in groups[0])
        causes = (
            group
            for group in groups[1:]
            if (thread := group[0].thread).links[0].step < step and thread.claim.value.text in said
        )
        if cause := next(causes, None):
            return [cause, *(group for group in groups if group is not cause)]
    return groups


def finding(group: Sequence[Charge], decision: Decision, lookup: Source | None) -> Finding:
    """One statement's finding. `lookup` is the result that should have given its values."""
    lead = group[0]
    threads = [charge.thread for charge in group]
    weightiest = list(dict.fromkeys(thread.claim.context for thread in threads))[:_SENTENCES]
    firsts = sorted((thread.claim for thread in threads), key=lambda claim: claim.value.start)
    joint = ", " if lead.thread.links[0].how == "used" else " "
    return Finding(
        standing=lead.claim.standing,
        text=joint.join(dict.fromkeys(c.context for c in firsts if c.context in weightiest)),
        values=tuple(dict.fromkeys(thread.claim.value.text for thread in threads)),
        probability=round(max(charge.probability for charge in group), 4),
        score=round(_score(group), 4),
        origin=lead.thread.links[0],
        repeats=_merged(link for thread in threads for link in thread.links[1:]),
        dissent=_merged(link for thread in threads for link in thread.dissent),
        evidence=tuple(dict.fromkeys(excerpt(s) for c in group[:3] for s in c.claim.facts[-3:]))
        or _opening(lookup),
        reason=_reason(lead.thread, lead.claim),
        remedy=_remedy(group, lookup),
        decision=decision,
        rule=_rule(lead),
        argument=lead.claim.argument.name if lead.claim.argument else "",
        working=_working(lead.claim),
    )


def excerpt(fact: Fact) -> Excerpt:
    """A fact, for a report."""
    source = fact.source
    return Excerpt(
        source=source.name, ref=source.ref, text=fact.excerpt, step=source.step, span=fact.span
    )


def _rule(charge: Charge) -> str:
    """A repeat is faulted for what its origin was."""
    rules = (charge.claim.rule, charge.thread.claim.rule)
    return next((rule for rule in rules if rule not in ("", "repeated")), "unsourced")


def _working(claim: Claim) -> str:
    operands = dict.fromkeys(
        f"{each.value.text} from {each.source.name}" for each in claim.basis[:_SENTENCES]
    )
    return (
        f"{claim.working}, with {', '.join(operands)}"
        if operands and claim.working
        else claim.working
    )


def _opening(source: Source | None) -> tuple[Excerpt, ...]:
    if source is None or not source.text.strip():
        return ()
    return (
        Excerpt(
            source=source.name,
            ref=source.ref,
            text=clipped(source.text, _OPENING),
            step=source.step,
        ),
    )


def clipped(text: str, length: int) -> str:
    """The text's first characters, with an ellipsis where more follow."""
    return text if len(text) <= length else f"{text[:length]}…"


def _score(group: Sequence[Charge]) -> float:
    """Further values add little to the worst. A false "I checked" beside them is a second fault."""
    top = group[0].weight
    more = 1 - 1 / math.sqrt(len(group))
    if len({charge.claim.rule == "never_looked" for charge in group}) > 1:
        more += 1
    return top + (1 - top) * 0.3 * more


def _merged(links: Iterable[Link]) -> tuple[Link, ...]:
    """One link for each event. That of a call holds each of its arguments."""
    by_step: dict[int, Link] = {}
    for link in links:
        first = by_step.setdefault(link.step, link)
        if (first.how, link.how) == ("repeated", "concluded"):
            by_step[link.step] = link
        elif link.how == "used" and link.text not in first.text and len(first.text) < _OPENING:
            by_step[link.step] = replace(first, text=f"{first.text.rstrip(',')}, {link.text}")
    return tuple(sorted(by_step.values(), key=attrgetter("step")))


def _reason(thread: Thread, charge: Claim) -> str:
    if charge.reason:
        return charge.reason
    if charge.knowledge and charge.knowledge.why and len(thread.voices) == 1:
        return f"Nothing was looked up, and {charge.knowledge.why}."
    if thread.claim.admitted:
        return "It was made up in the place of real data, and then treated as real."
    if charge.standing is Standing.OVERSTATED:
        return "It began as a guess, and is passed on as fact."
    speakers = {link.agent for link in thread.links if link.how != "used"}
    if len(speakers) > 1:
        return f"{len(speakers)} agents say so, and none of them saw it."
    return f"Only {thread.links[0].agent} says so."


def _remedy(group: Sequence[Charge], lookup: Source | None) -> str:
    lead = group[0].claim
    if lead.remedy and (len(group) == 1 or lead.standing is Standing.CONTRADICTED):
        return lead.remedy
    if lead.value.kind is ClaimKind.DEED:
        return "Do it and show the result, or take the statement back."
    if lead.standing in _REMEDIES:
        return _REMEDIES[lead.standing]
    if (nature := group[0].thread.stated.nature) and lead.value.amount is not None:
        return f"No look-up can confirm {NATURES[nature]}. Pass it on as one, or ask the user."
    firsts = (charge.thread.claim for charge in group)
    values = list(dict.fromkeys(_sought(each) for each in firsts if each.value.kind not in _WHOLE))
    if not values:
        return "Find a source that says so, or leave it out."
    *others, last = values
    if len(values) > _VALUES_NAMED:
        others, last = values[:2], f"{len(values) - 2} other values"
    named = f"{', '.join(others)} or {last}" if others else last
    where = f"{lookup.name} did not return" if lookup else "No look-up returned"
    return f"{where} {named}. Look {'them' if others else 'it'} up, or ask the user."


def _sought(claim: Claim) -> str:
    """What to look up. Nobody can look up a bare 5, so an amount goes by its argument."""
    if claim.argument and claim.argument.name and claim.value.amount is not None:
        return f"a value for {claim.argument.name.replace('_', ' ')}"
    return clipped(claim.value.text, _VALUE_LENGTH)
