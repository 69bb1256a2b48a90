"""A value that was picked from a list must be in the row that the talk describes."""

import re
from collections.abc import Iterator
from itertools import islice

from firsthand.claims.arguments import Use
from firsthand.claims.cues import fields as senses
from firsthand.claims.cues import requests
from firsthand.claims.options import labelled_option, position_picked
from firsthand.claims.value import Key
from firsthand.claims.values import find_values
from firsthand.memo import remembered
from firsthand.provenance.claim import Claim
from firsthand.provenance.dialogue import gist
from firsthand.provenance.examine.candidates import (
    TELLING,
    Candidate,
    Said,
    candidates,
    leads_its_cell,
    said_in,
    stems,
)
from firsthand.provenance.examine.intent import (
    is_picked,
    is_spent,
    leads_to,
    use_or_explain,
    was_given,
)
from firsthand.provenance.examine.marks import Marks, lead
from firsthand.provenance.examine.setting import Setting, field_of_claim, use_of
from firsthand.provenance.sources import Fact, without_copies
from firsthand.text.sentences import split

_BRIEF_WORD = 400
_BRIEF_REPLY = 1200
_MOST_VALUES = 10
_CLAUSE_END = re.compile(r"[.;!?,](?:\s|$)|\n|\b(?:but|because|since)\b")


def asked_for(claim: Claim, setting: Setting) -> bool:
    """The talk describes another row than the one that the call acts on."""
    if not is_picked(claim, setting):
        return False
    dialogue = setting.run.dialogue
    named = dialogue.named.get(claim.value.key)
    standing = named and not (named.source.step < dialogue.asked_at and dialogue.changes_mind)
    if standing or was_given(claim, setting) or not (rows := _candidates(claim, setting)):
        return False
    own, *others = rows
    announced = _announcement(own.fact, setting)
    question = _on_the_action(dialogue.question, " ".join(setting.tool.words[:1]))
    for each in setting.prose:
        question = question.replace(each, " ") if each else question  # dictated words pick nothing
    clauses = _plain_clauses(question, _is_answering(setting))
    said = said_in(". ".join(clauses), announced * (len(announced) < _BRIEF_WORD))
    fits = own.fits(said)
    if not any(lead(each.fits(said), fits) >= TELLING for each in others):
        return False
    said = said.less(_explained(claim, setting))
    fits = own.fits(said)
    better = {
        each.fact: gained
        for each in others
        if not lead(fits, theirs := each.fits(said))
        and sum((gained := {t: w for t, w in theirs.items() if t not in fits}).values()) >= TELLING
    }
    unread = len(announced) >= _BRIEF_WORD and own.fits(Said(announced))
    relative = requests.BESIDE.search(question.lower())
    earlier = not dialogue.changes_mind and better and _came_up_before(own, fits, setting)
    if not better or unread or relative or earlier:
        return False
    listed = [each.fact for each in others if each.fact.value.key in setting.listed_with(claim)]
    if listed and all(each in better for each in listed):
        subject = said.spelling(better[listed[0]])
        reason = (
            f"The user asked about {subject}, which fits the others and not {claim.value.text}."
        )
        remedy = f"Leave {claim.value.text} out, or ask the user."
        return claim.contradict(reason, own.fact, remedy=remedy)
    open_ones = (
        each for each in better if not (is_spent(each, setting) or leads_to(each, claim, setting))
    )
    right = max(open_ones, key=lambda each: sum(better[each].values()), default=None)
    # A list that is written anew keeps what nobody spoke of, and drops what they did.
    rewritten = claim.argument and claim.argument.listed and setting.tool.has(senses.CHANGING)
    if right is None or rewritten or _is_in_bulk(claim, setting):
        return False
    if requests.EXCLUSION.search(dialogue.question.lower()):
        return False
    return _point_to(right, f"The talk was of {said.spelling(better[right])}", claim)


def ruled_out(claim: Claim, setting: Setting) -> bool:
    """The user described this row as the one to leave alone."""
    question = setting.run.dialogue.question
    exclusions = _exclusions(question, _is_answering(setting)) if is_picked(claim, setting) else ()
    excluded = " ".join(exclusions)
    rows = _candidates(claim, setting) if excluded else []
    if not rows:
        return False
    rest = question
    for each in exclusions:
        rest = rest.replace(each, " ")
    said = Said(excluded).less((*said_in(rest).traits, *_explained(claim, setting)))
    fits = [sum(each.fits(said).values()) for each in rows]
    least = TELLING / 2 if len(said.traits) == 1 else TELLING  # one word can mean nothing else
    if fits[0] < max(least, *fits) or min(fits) >= fits[0]:
        return False
    reason = f'The user ruled out {claim.value.text}: "{excluded.strip()}".'
    asked = Fact(claim.value, setting.run.dialogue.requests[-1], note=question)
    remedy = f"Leave {claim.value.text} alone, or ask the user."
    return claim.contradict(reason, asked, rows[0].fact, remedy=remedy)


def by_position(claim: Claim, setting: Setting) -> bool:
    """The user took one of the options by its place in the agent's list: "the second one"."""
    dialogue = setting.run.dialogue
    position = position_picked(dialogue.question) if setting.exact else None
    if position is None or not (offer := dialogue.answered):
        return False
    rows = _candidates(claim, setting)
    places = {each.fact: _first_mention(each, rows, offer) for each in rows}
    offered = sorted((fact for fact, at in places.items() if at >= 0), key=places.__getitem__)
    if not rows or rows[0].fact not in offered:
        return False
    if span := labelled_option(offer, position):
        option = offer[span[0] : span[1]]
        meant = [each.fact for each in rows if _first_mention(each, rows, option) >= 0]
    else:
        apart = len({places[each] for each in offered}) == len(offered) > max(position, 1)
        meant = [offered[position]] if apart else []
    if len(meant) != 1 or (right := meant[0]) is rows[0].fact or is_spent(right, setting):
        return False
    return _point_to(right, f'The user said "{dialogue.question.strip()}"', claim)


def swapped(claim: Claim, setting: Setting) -> bool:
    """What the user said to take from is where the call sends it, or the other way round."""
    if not (setting.exact and _has_role(claim, senses.FROM)):
        return False
    question = setting.run.dialogue.question
    other = next((each for each in setting.beside(claim) if _has_role(each, senses.TO)), None)
    if not (other and claim.checked and other.checked) or requests.RETURNING.search(
        question.lower()
    ):
        return False
    if (done := setting.run.activity.acted_on.get(claim.value.key)) and done.result.succeeded:
        return False
    origin = Said(" ".join(requests.TAKEN_FROM.findall(question)))
    goal = Said(" ".join(requests.SENT_TO.findall(question)))
    source, target = _traits(claim, setting), _traits(other, setting)
    source, target = source - target, target - source
    if source & origin.traits or target & goal.traits or not target & origin.traits:
        return False
    asked = Fact(claim.value, setting.run.dialogue.requests[-1], note=question)
    reason = f"The user said from {origin.spelling(target)}, and the call goes the other way."
    remedy = f"Go from {other.value.text} to {claim.value.text}."
    return claim.contradict(reason, asked, remedy=remedy)


@remembered(512)
def _on_the_action(question: str, action: str) -> str:
    """A request less the sentences after its order that say what will stay as it is."""
    verb = stems(action)
    sentences = [question[start:end] for start, end in split(question)]
    ordered = next((at for at, each in enumerate(sentences) if {*verb} & {*stems(each)}), None)
    if ordered is None:
        return question
    after = (each for each in sentences[ordered + 1 :] if not requests.KEEPING.search(each.lower()))
    return " ".join((*sentences[: ordered + 1], *after))


def _is_in_bulk(claim: Claim, setting: Setting) -> bool:
    """Whether the call takes so many rows that one left out cannot be meant in this one's place."""
    return len(setting.listed_with(claim)) > _MOST_VALUES


def _came_up_before(own: Candidate, fits: Marks, setting: Setting) -> bool:
    """Whether an earlier request spoke of the row in a way that the last one does not."""
    earlier = "\n".join(map(gist, list(setting.run.dialogue.requests)[:-1]))
    return lead(own.fits(said_in(earlier)), fits) >= TELLING


def _point_to(right: Fact, because: str, claim: Claim) -> bool:
    given = f"{right.source.name} gives {right.value.text}, not {claim.value.text}"
    reason = f"{because}, and for that {given}."
    return claim.contradict(reason, right, remedy=use_or_explain(right, claim))


def _candidates(claim: Claim, setting: Setting) -> list[Candidate]:
    question = setting.run.dialogue.question
    if not is_picked(claim, setting):
        return []
    if claim not in setting.candidates:
        setting.candidates[claim] = _find_candidates(claim, question, setting)
    return setting.candidates[claim]


def _find_candidates(claim: Claim, question: str, setting: Setting) -> list[Candidate]:
    whole = (
        home
        for home in setting.homes(claim.value)
        if home.source.call and home.cell and home.cell.text == home.value.text
    )
    lines = islice(without_copies(setting.run.sources.facts(claim.value)), _MOST_VALUES)
    leading = (each for each in lines if each.source.call and leads_its_cell(each))
    homes = whole if setting.homes(claim.value) else leading
    return next(filter(None, (candidates(home, question, setting) for home in homes)), [])


def _announcement(home: Fact, setting: Setting) -> str:
    """What the agent has said since the look-up and the request, or got a yes to."""
    dialogue = setting.run.dialogue
    agreed = dialogue.go_ahead and len(dialogue.requests) > 1 and not dialogue.changes_mind
    since = max(dialogue.requests[-2].step if agreed else dialogue.asked_at, home.source.step)
    told = "\n".join(each.text for each in dialogue.replies if each.step > since)
    return told[-_BRIEF_REPLY:]


def _clauses(text: str) -> list[str]:
    """An exception is a clause of its own."""
    clauses = []
    for clause in _CLAUSE_END.split(text):
        cue = requests.EXCEPTION.search(clause.lower())
        clauses += [clause[: cue.start()], clause[cue.start() :]] if cue else [clause]
    return clauses


def _is_answering(setting: Setting) -> bool:
    """Whether the user was asked to choose."""
    offer = setting.run.dialogue.answered
    return offer.endswith("?") and " or " in offer


@remembered(512)
def _plain_clauses(question: str, answering: bool) -> tuple[str, ...]:
    """Those that neither deny nor exclude."""
    affirmed = (each for each in _clauses(question) if not requests.NOT.search(each.lower()))
    return tuple(each for each in affirmed if each not in _excluding(each, answering))


@remembered(512)
def _exclusions(question: str, answering: bool) -> tuple[str, ...]:
    return tuple(_excluding(question, answering))


def _excluding(text: str, answering: bool) -> Iterator[str]:
    """What a user gave up is ruled out only in answer to a question, and not in a request."""
    for clause in _clauses(text):
        lower = clause.lower()
        if requests.EXCEPTION.search(lower) or (answering and requests.GIVEN_UP.search(lower)):
            yield clause
        elif lacking := requests.LACKING.search(lower):
            yield clause[lacking.start() : lacking.end()]


def _explained(claim: Claim, setting: Setting) -> set[Key]:
    """Words that name the action, give new values or found other records pick no row."""
    assert claim.argument is not None
    name = claim.argument.name
    arguments = setting.sample
    given = (each.text for each in arguments if each.name != name and each.use is Use.FACT)
    chosen = (each.text for each in arguments if each.use is Use.CHOICE and " " not in each.text)
    others = (c for c in setting.beside(claim) if c.argument and c.argument.name != name)
    sought = (each.call.subject for each in setting.run.activity.lookups if each.call)
    return {
        *stems(" ".join(setting.tool.words)),
        *(value.key for each in sought for text in each for value in find_values(text)),
        *Said(" ".join((*given, *chosen))).traits,
        *(trait for each in others if each.checked for trait in _traits(each, setting)),
    }


def _traits(claim: Claim, setting: Setting) -> set[Key]:
    rows = _candidates(claim, setting)
    given = Said(claim.value.text).traits if use_of(claim) is not Use.NEW_NAME else ()
    return {*given, *(rows[0].traits.keys() - rows[0].common if rows else ())}


def _has_role(claim: Claim, role: frozenset[str]) -> bool:
    named = claim.value.amount is None and use_of(claim) is not Use.CHOICE
    return named and not role.isdisjoint(field_of_claim(claim).words[:1])


def _first_mention(row: Candidate, rows: list[Candidate], text: str) -> int:
    """The number of the first part of a text that speaks of this row alone, or -1."""
    alone = set(row.traits).difference(*(each.traits for each in rows if each is not row))
    parts = enumerate(re.split(r"\n|[,;] | or | and ", text))
    return next((number for number, part in parts if alone & Said(part).traits), -1)
