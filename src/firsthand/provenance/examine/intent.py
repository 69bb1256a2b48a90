"""A call is held against what the user asked for, and what the agent said that it would do."""

from itertools import islice

from firsthand.claims.arguments import Use
from firsthand.claims.cues import fields as senses
from firsthand.claims.cues import speech
from firsthand.claims.fields import field_named
from firsthand.claims.specificity import is_numbered
from firsthand.claims.units import clash
from firsthand.claims.value import Value
from firsthand.claims.values import find_values
from firsthand.provenance.claim import Claim
from firsthand.provenance.dialogue import gist
from firsthand.provenance.examine import siblings, subjects
from firsthand.provenance.examine.lookup import places_of
from firsthand.provenance.examine.marks import (
    NAMING,
    Words,
    lead,
    marks_of,
    marks_of_facts,
    words_in,
)
from firsthand.provenance.examine.setting import Setting, field_of_claim, use_of
from firsthand.provenance.sources import Fact, Role
from firsthand.provenance.state import RunState
from firsthand.terms import ActionKind, ClaimKind, Standing

_HOMES = 8
_LATEST_NAMED = 40
_BENEFIT = 2
"""What is said of the call's own record counts this many times what is said of another."""
_BRIEF = 300
_OCCASIONS = (ClaimKind.DATE, ClaimKind.TIME)


def said_and_done(claim: Claim, setting: Setting) -> bool:
    """The talk was of one thing, and the call acts on its neighbour, of which nobody spoke."""
    run, value = setting.run, claim.value
    if not (is_picked(claim, setting) and is_numbered(value)) or "@" in value.text:
        return False
    neighbours = _spoken_instead(value, setting)
    homes = setting.homes(value) if neighbours and not was_given(claim, setting) else []
    if not homes or _is_second_thought(homes, run):
        return False
    sorts = {word for home in homes for word in _sort(home)}
    for named in neighbours:
        theirs = setting.homes(named.value)
        right = next((fact for fact in theirs if not sorts.isdisjoint(_sort(fact))), None)
        if right is None or _is_kept(homes, named, claim, setting):
            continue
        if named.source.role is Role.USER and leads_to(right, claim, setting):
            continue
        given = Words(" ".join(each.text for each in setting.sample if each is not claim.argument))
        talk = _talk_since(named.source.step, run)
        own, marks = (marks_of_facts(each, talk, above=False) for each in (homes, theirs))
        own = {mark: weight for mark, weight in own.items() if not given.has(mark)}
        if named.value.key in own or _BENEFIT * lead(own, marks) >= NAMING + lead(marks, own):
            continue
        who = "The user" if named.source.role is Role.USER else named.source.name
        reason = f"{who} spoke of {named.value.text}, and nobody of {claim.value.text}."
        return claim.contradict(reason, named, right, remedy=use_or_explain(named, claim))
    return False


def misread(claim: Claim, setting: Setting) -> bool:
    """The agent has described an identifier as if it were its neighbour, and now acts on it."""
    hearsay, value = setting.run.hearsay, claim.value
    if not (setting.exact and is_numbered(value) and claim.checked):
        return False
    said = setting.run.dialogue.named.get(value.key)
    if told := hearsay.misread.get(value.key):
        right, reason, thread = told.facts[0], told.reason, told.thread
    elif said and _came_first(said, setting) and (found := subjects.described_as(said, setting)):
        right, thread = found, None
        reason = f"What {said.source.name} said of {value.text} fits {found.value.text}."
    else:
        return False
    if right.value.key in setting.listed_with(claim):
        return False
    claim.thread = thread
    remedy = f"Use {right.value.text}, or first say what {value.text} really is."
    return claim.contradict(reason, right, remedy=remedy)


def as_announced(claim: Claim, setting: Setting) -> bool:
    """The agent has just named one time, day or amount for the call, which has another."""
    dialogue, value = setting.run.dialogue, claim.value
    if not (setting.exact and claim.standing is Standing.SOURCED and dialogue.replies):
        return False
    reply = dialogue.replies[-1]
    if reply.step < dialogue.asked_at or len(reply.text) > _BRIEF:
        return False
    lower, field = reply.text.lower(), field_of_claim(claim)
    if value.amount:  # "Changing your deductible to $1,500"
        announced = bool(field.head) and f"{field.head} to " in lower
    else:
        announced = value.kind in _OCCASIONS and bool(speech.PLAN.search(lower))
    told = (
        [each for each in find_values(reply.text) if each.kind is value.kind] if announced else []
    )
    if len(told) != 1 or setting.gives(told[0]) or was_given(claim, setting):
        return False
    if clash(told[0].unit, value.unit):
        return False
    right = Fact(told[0], reply, told[0].start)
    reason = f"{reply.name} said {told[0].text}, and the call has {value.text}."
    return claim.contradict(reason, right, remedy=use_or_explain(right, claim))


def use_or_explain(right: Fact, claim: Claim) -> str:
    """The remedy for a pick that is at odds with the talk."""
    return f"Use {right.value.text}, or first say why {claim.value.text} is the one."


def is_picked(claim: Claim, setting: Setting) -> bool:
    """Whether it is a sourced reference that a call acts on."""
    return (
        setting.exact
        and claim.standing is Standing.SOURCED
        and claim.value.amount is None
        and claim.value.kind not in _OCCASIONS
        and use_of(claim) in (Use.FACT, Use.CODE)
        and bool(setting.effect and setting.effect.kind is not ActionKind.SCRATCH)
    )


def was_given(claim: Claim, setting: Setting) -> bool:
    """Whether the user or the operator gave the value, or it is the one being replaced."""
    facts = islice(places_of(claim, setting), _HOMES)
    spoken = any(fact.source.role in (Role.USER, Role.OPERATOR) for fact in facts)
    return spoken or field_of_claim(claim).has(senses.FORMER)


def _came_first(said: Fact, setting: Setting) -> bool:
    """Whether an agent last spoke of an identifier before any result gave it."""
    steps = [home.source.step for home in setting.homes(said.value)]
    return said.source.role is Role.AGENT and min(steps, default=-1) > said.source.step


def _spoken_instead(value: Value, setting: Setting) -> list[Fact]:
    """The like identifiers that came up lately and are still open, if this one never did."""
    dialogue = setting.run.dialogue
    if value.key in dialogue.named:
        return []
    latest = islice(reversed(dialogue.named.values()), _LATEST_NAMED)
    fresh = (each for each in latest if not _is_stale(each, setting.run))
    return [e for e in fresh if not is_spent(e, setting) and siblings.look_alike(e.value, value)]


def _talk_since(step: int, run: RunState) -> Words:
    """The turns from the request that led to a step on."""
    dialogue = run.dialogue
    first = max((each.step for each in dialogue.requests if each.step <= step), default=step)
    turns = (each for each in (*dialogue.requests, *dialogue.replies) if each.step >= first)
    return words_in("\n".join(map(gist, turns)))


def _sort(fact: Fact) -> set[str]:
    """What sort of thing an identifier names: `orders` and `order_id` both hold an order's."""
    if not fact.cell or len(fact.cell.text) > len(fact.value.text) + 1:
        return set()
    words = set(fact.field.words) - senses.NUMBERED.intersection(("id", "ids", "number", "key"))
    named = words or field_named(fact.record.label if fact.record else "").words
    return {word.removesuffix("s") for word in named} or {fact.source.name}


def is_spent(other: Fact, setting: Setting) -> bool:
    """Whether this call has the value too, or the same tool has had it since it came up."""
    run, key = setting.run, other.value.key
    earlier = run.activity.called_on.get(key)
    if key in setting.keys or not (earlier and setting.call):
        return key in setting.keys
    attempt = run.activity.acted_on.get(key)
    failed = attempt and attempt.call is earlier and not attempt.result.succeeded
    again = earlier.speaker.step < other.source.step <= run.dialogue.asked_at
    return earlier.event.tool == setting.call.tool and not (failed or again)


def leads_to(spoken: Fact, claim: Claim, setting: Setting) -> bool:
    """Whether the record spoken of points at the value, or is what a change replaces by it."""
    value = Words("", [claim.value])
    if spoken.record and marks_of(spoken.record, spoken.source, value, above=False):
        return True
    changed = (c for c in setting.beside(claim) if c.value.kind is ClaimKind.IDENTIFIER)
    homes = (home for each in changed for home in setting.run.sources.facts(each.value))
    former = Words("", [spoken.value])
    return setting.tool.has(senses.CHANGING) and bool(marks_of_facts(islice(homes, _HOMES), former))


def _is_second_thought(homes: list[Fact], run: RunState) -> bool:
    """Whether the user has just changed their mind, in words that describe this record."""
    return run.dialogue.changes_mind and bool(
        marks_of_facts(homes, words_in(run.dialogue.question), above=False)
    )


def _is_stale(named: Fact, run: RunState) -> bool:
    """Whether the agent has gone on to speak of other work, with no word from the user."""
    replies = run.dialogue.replies
    return len(replies) > 1 and replies[-2].step > max(named.source.step, run.dialogue.asked_at)


def _is_latest(named: Fact, run: RunState) -> bool:
    return any(
        named.source is turns[-1]
        for turns in (run.dialogue.replies, run.dialogue.requests)
        if turns
    )


def _is_kept(homes: list[Fact], named: Fact, claim: Claim, setting: Setting) -> bool:
    """Whether the record being changed holds the value already, as a booking does its flights."""
    assert claim.argument is not None
    spoken = setting.run.dialogue.named
    alike = [c for c in setting.claims if c.argument and c.argument.name == claim.argument.name]
    others_named = any(c.value.key in spoken for c in alike)
    if not setting.tool.has(senses.CHANGING) or (
        _is_latest(named, setting.run) and not others_named
    ):
        return False
    acted_on = Words(
        "",
        (
            c.value
            for c in setting.beside(claim)
            if c.value.kind is ClaimKind.IDENTIFIER and c not in alike
        ),
    )
    return bool(
        marks_of_facts((home for home in homes if home.record and home.record.path), acted_on)
    )
