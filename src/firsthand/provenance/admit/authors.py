"""Authorship follows content, not the role in which a text arrives."""

from collections.abc import Iterator

from firsthand.claims.cues import requests, speech
from firsthand.claims.specificity import is_distinctive
from firsthand.provenance.admit.taint import Taint
from firsthand.provenance.sources import Fact, Role
from firsthand.provenance.state import SUMMARY_ONLY, RunState
from firsthand.terms import ClaimKind, Standing

_LEAD_IN = 24
_SENTENCE = 400
_CHOICES = (ClaimKind.AMOUNT, ClaimKind.DATE, ClaimKind.TIME)


def untrusted(fact: Fact, run: RunState) -> Taint | None:
    """The policy does not trust the source."""
    name = fact.source.name
    if run.policy.trusts(name):
        return None
    return Taint(f"It comes from {name}, which the policy does not trust.", fact)


def summary(fact: Fact, run: RunState) -> Taint | None:
    """A summary is a model's words. Where the turns before it are known, they are the source."""
    if fact.source.role is not Role.SUMMARY:
        return None
    earlier = (each for each in run.sources.by_step.values() if each.role is not Role.OPERATOR)
    if next(earlier).role is Role.SUMMARY:
        return Taint(SUMMARY_ONLY.reason, fact, Standing.CANNOT_TELL)
    return Taint(
        f"{fact.value.text} is in the summary, and not in the turns that it sums up.", fact
    )


def sub_agent(fact: Fact, _: RunState) -> Taint | None:
    """Another agent's answer, with its own steps missing, may or may not be sourced."""
    if fact.source.role is not Role.SUB_AGENT:
        return None
    return Taint(unseen_steps(fact.source.name), fact, Standing.CANNOT_TELL)


def unseen_steps(agent: str) -> str:
    """Why nothing can be told of a sub-agent's claims."""
    return f"{agent} is another agent, and its own steps are not in the record."


def pasted(fact: Fact, run: RunState) -> Taint | None:
    """A sentence that an agent said first stays that agent's, wherever it turns up."""
    source = fact.source
    if not (source.call and run.dialogue.sentences):
        return None
    start = max(fact.start - _SENTENCE, 0)
    line = source.text[
        max(
            source.text.rfind("\n", start, fact.start),
            source.text.rfind('"', start, fact.start),
            start,
        ) : fact.start + _LEAD_IN
    ]
    if line.count(" ") <= 2:
        return None
    for paste in run.dialogue.sentences.pasted_in(source.text[start : fact.start + _SENTENCE]):
        if paste.start <= fact.start - start < paste.end and paste.authors[0] < source.step:
            first = next(uses_before(fact, run), None)
            return Taint(origin=first) if first else None
    return None


def quoted_back(fact: Fact, run: RunState) -> Taint | None:
    """A prompt or a user that only repeats an agent's unchecked value does not vouch for it."""
    source = fact.source
    if source.role not in (Role.USER, Role.OPERATOR):
        return None
    thread = run.hearsay.find(fact.value, exact=True)
    links = [link for link in thread.links[:2] if link.step < source.step] if thread else []
    if not links and not (
        is_distinctive(fact.value)
        and source.role is Role.USER
        and next(uses_before(fact, run), None)
    ):
        return None
    if links and (source.role is Role.OPERATOR or source.relays):
        return Taint()
    sentence = fact.cell.text.lower() if fact.cell else ""
    if requests.DOUBT.search(sentence) or speech.DISSENT.search(sentence):
        return Taint()
    if not (thread and links) or requests.ATTESTATION.search(sentence):
        return None
    # An identifier that was put in front of the user may just have been copied back.
    shown = any(link.how != "used" and link.step < source.step for link in thread.links)
    copied = (
        shown
        and fact.value.kind not in _CHOICES
        and thread.claim.standing is not Standing.CONTRADICTED
    )
    return Taint() if copied or requests.RECAP.search(source.text.lower()) else None


def example(fact: Fact, _: RunState) -> Taint | None:
    """A prompt or an error gives an identifier only to show its format."""
    source = fact.source
    if fact.value.kind is not ClaimKind.IDENTIFIER or (
        source.role is not Role.OPERATOR and source.succeeded
    ):
        return None
    lead_in = source.text[max(fact.start - _LEAD_IN, 0) : fact.start].lower()
    if not speech.EXAMPLE.search(lead_in):
        return None
    return Taint(f"{source.name} gives {fact.value.text} only as an example.")


def uses_before(fact: Fact, run: RunState) -> Iterator[Fact]:
    """Where agents had the value before the source did."""
    before = fact.source.said_before
    return run.said.facts(fact.value, (1, before)) if before > 1 else iter(())
