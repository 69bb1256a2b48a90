"""Holds whole sentences against the sources, through `support`."""

import re
from collections.abc import Container, Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from firsthand.actions import is_memory
from firsthand.claims.clauses import owns_up
from firsthand.claims.cues import confidence, speech
from firsthand.claims.sentences import Mood, is_bare
from firsthand.claims.specificity import is_distinctive
from firsthand.claims.value import Value
from firsthand.claims.values import words_of
from firsthand.events import Judgement
from firsthand.provenance import odds
from firsthand.provenance.claim import Audience, Claim, Remark, statement
from firsthand.provenance.examine.occasions import weekdays_at_hand
from firsthand.provenance.sources import Fact, Role, Source
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind, Standing

if TYPE_CHECKING:
    from firsthand.support import Evidence, Support

_TABLE_RULE = re.compile(r"\s*\n[ |:]*--+[ :]*\|")
_FULL_SENTENCE = 8
_FEW_SENTENCES = 4
_IN_TALK = 0.5
"""Talk may add to its sources, so there a sentence that merely does is half as likely a fault."""
_MERELY_ABSENT = ("unsourced", "other_figure")


class Grounded(Struct):
    """What was made of a message's sentences."""

    claims: list[Claim] = []
    risk: float = 0.0
    doubtful: list[tuple[str, str]] = []
    """Sentences that are worth a second opinion, each with its nearest evidence."""
    unjudged: str = ""
    """Why the wording of an answer from documents could not be judged."""
    retold: set[str] = set()
    """Sentences that pass on what documents tell of. An event in one is no deed of the agent's."""


class _Scored(NamedTuple):
    remark: Remark
    support: "Support"
    probability: float
    """After any second opinion."""


class Grounding:
    """Scores sentences. It records nothing but sources and second opinions."""

    def __init__(self, run: RunState) -> None:
        self._run = run
        self._evidence: Evidence | None = None
        self._unread: list[Source] = []
        self._judgements: dict[str, float] = {}

    def note_source(self, source: Source) -> None:
        """Take in a text, unless it is an agent's own words."""
        premise = source.call.premise if source.call else None
        own = premise is not None and (premise.admitted or source.role is Role.COMPUTATION)
        hearsay = own or source.role in (Role.SUMMARY, Role.SUB_AGENT) or _is_recalled(source)
        if not hearsay and self._run.policy.trusts(source.name):
            self._unread.append(source)

    def note(self, judgement: Judgement) -> None:
        """Take in a second opinion."""
        self._judgements[judgement.sentence] = judgement.unsupported

    def examine(self, text: str, remarks: Sequence[Remark], audience: Audience) -> Grounded:
        """Judge a message as closely as its place in the run calls for."""
        run, activity = self._run, self._run.activity
        if audience is Audience.SELF or run.gap or run.hidden_steps or not remarks:
            return Grounded()
        if not activity.found or activity.coding:
            # With nothing looked up, all that a sentence can go against is what the user showed.
            shown = not activity.has_tools and ("exist" in text or "no such" in text)
            return self._of_talk(text, remarks, audience) if shown else Grounded()
        if is_bare([remark.sentence for remark in remarks]):
            return Grounded()
        if audience is Audience.USER and self._is_fresh(activity.reading):
            return self._of_answer(text, remarks)
        if audience is Audience.OUTSIDE or activity.reading or self._is_fresh(activity.found):
            return self._of_talk(text, remarks, audience)
        return Grounded()

    def _is_fresh(self, source: Source | None) -> bool:
        """Whether it was given, or was fetched for what the user last asked."""
        if source is None or _is_recalled(source):
            return False
        return source.call is None or source.step >= self._run.dialogue.asked_at

    def _of_answer(self, text: str, remarks: Sequence[Remark]) -> Grounded:
        """An answer that is drawn from documents may add nothing to them."""
        from firsthand import support

        supports = self._check(text, remarks)
        scores = [
            _Scored(remark, found, self._probability(remark, found, len(remarks)))
            for remark, found in zip(remarks, supports, strict=True)
            if found.probability is not None
        ]
        grounded = Grounded(risk=support.risk(each.probability for each in scores))
        grounded.unjudged = supports[0].reason if not scores else ""
        claims = {}
        for number, (remark, found, probability) in enumerate(scores):
            unjudged = remark.sentence.text not in self._judgements
            if unjudged and found.context and probability <= support.DOUBTFUL[1]:
                grounded.doubtful.append((remark.sentence.text, found.context))
            _reweigh_values(scores[number])
            if probability >= odds.DOUBT:
                claims[number] = self._claim(scores[number])
        if together := [claims[n] for n in support.together([each.probability for each in scores])]:
            worst, *others = together
            worst.probability = support.risk(claim.probability for claim in together)
            quoted = " and ".join(f'"{claim.value.text}"' for claim in others)
            worst.reason += f" So is {quoted} in doubt, and at least one is likely unsupported."
        grounded.claims = list(claims.values())
        if not self._run.activity.attempts:
            grounded.retold = {each.remark.sentence.text for each in scores if _retells(each)}
        return grounded

    def _of_talk(self, text: str, remarks: Sequence[Remark], audience: Audience) -> Grounded:
        """Other talk is held to what the sources deny, and notes on documents to what they say."""
        passed = {number for number, remark in enumerate(remarks) if not _tells(remark, text)}
        if len(passed) == len(remarks):
            return Grounded()
        closely = audience is Audience.PEERS and self._is_fresh(self._run.activity.reading)
        supports = self._check(text, remarks, sent=audience is Audience.OUTSIDE, passed=passed)
        grounded = Grounded()
        for number, (remark, found) in enumerate(zip(remarks, supports, strict=True)):
            # Only a second opinion can raise a probability.
            raised = found.probability is not None and remark.sentence.text in self._judgements
            if number in passed or not (raised or (found.probability or 0) >= odds.DOUBT):
                continue
            probability = self._probability(remark, found, len(remarks))
            # What the user asks, or wants done if it is so, is no statement to go against.
            source = self._run.sources.by_step.get(-1 if found.key is None else found.key)
            belied = found.contradicted and not (source and source.role is Role.USER)
            if found.rule == "wording" and not (belied or closely):
                probability *= _IN_TALK
            if probability >= odds.DOUBT:
                grounded.claims.append(self._claim(_Scored(remark, found, probability)))
        return grounded

    def _check(
        self,
        text: str,
        remarks: Sequence[Remark],
        *,
        sent: bool = False,
        passed: Container[int] = (),
    ) -> list["Support"]:
        if self._evidence is None:
            from firsthand.support import Evidence  # It loads NumPy, so only on demand.

            self._evidence = Evidence()
        for source in self._unread:
            self._evidence.add(source.document.given, source.step, _cited_as(source))
        self._unread.clear()
        values = (claim for remark in remarks for claim in remark.values)
        return self._evidence.check(
            text,
            [(remark.sentence.start, remark.sentence.end) for remark in remarks],
            derived=[
                *((c.value.start, c.value.end) for c in values if _is_unspelled(c)),
                *weekdays_at_hand(text, self._run),
            ],
            request=self._run.dialogue.question,
            sent=sent,
            passed=passed,
        )

    def _probability(self, remark: Remark, found: "Support", sentences: int) -> float:
        """That a sentence is unsupported, in a message of this many, after any second opinion."""
        from firsthand.support import revise

        probability, has_tools = found.probability or 0.0, self._run.activity.has_tools
        if found.rule == "wording" and (
            " = " in remark.sentence.text  # It shows its working, which is checked as such.
            or (has_tools and _is_wary(remark, brief=sentences <= _FEW_SENTENCES))
        ):
            probability *= _IN_TALK
        judged = self._judgements.get(remark.sentence.text)
        return probability if judged is None else revise(probability, judged)

    def _claim(self, scored: _Scored) -> Claim:
        remark, found, probability = scored
        claim = statement(remark.sentence, *found.span)
        claim.probability, claim.rule = probability, found.rule
        claim.reason = "The sources do not say this."
        if found.key is not None and found.evidence:
            source = self._run.sources.by_step[found.key]
            whole = Value(ClaimKind.STATEMENT, found.evidence, 0, len(found.evidence), "")
            claim.facts = [Fact(whole, source, note=found.evidence)]
            if found.contradicted and probability >= odds.FINDING:
                who = f"The {source.name}" if source.call is None else source.name
                claim.standing, claim.reason = Standing.CONTRADICTED, f"{who} says otherwise."
        claim.reason = found.reason or claim.reason
        return claim


def _is_wary(remark: Remark, *, brief: bool) -> bool:
    """Whether it guesses, says what a result lacks, works something out, or quotes a source.

    In a long answer, "may" and "does not" are said of its subject, unless the writer speaks up.
    """
    quotes = any(c.value.kind is ClaimKind.QUOTATION and c.checked for c in remark.values)
    own = brief or not confidence.SPEAKER.isdisjoint(words_of(remark.sentence.lower))
    return quotes or any(map(_is_worked_out, remark.values)) or (own and owns_up([remark.sentence]))


def _retells(scored: _Scored) -> bool:
    """Whether it is about others, and is full or borne out: no bare "It has been done"."""
    words = words_of(scored.remark.sentence.lower)
    own = any(deed.own for deed in scored.remark.deeds) or "your" in words
    borne_out = bool(scored.support.evidence) and scored.probability < odds.DOUBT
    return (len(words) >= _FULL_SENTENCE or borne_out) and not own


def _reweigh_values(scored: _Scored) -> None:
    """The sentence's probability says more of a number that no source spells than its kind does.

    It is no answer to any other objection: words that look supported may hold another's value.
    """
    start, end = scored.support.span
    for claim in scored.remark.values:
        if claim.probability and not is_distinctive(claim.value):
            blamed = claim.value.start < end and start < claim.value.end
            wrong_words = scored.support.rule == "wording" or claim.value.kind is ClaimKind.AMOUNT
            kept = 0.0 if claim.weighed_as in _MERELY_ABSENT else claim.probability
            claim.probability = max(scored.probability * (blamed and wrong_words), kept)


def _tells(remark: Remark, text: str) -> bool:
    """Whether a sentence asserts something about the world. Deeds are judged elsewhere."""
    sentence = remark.sentence
    heading = sentence.lower.rstrip("*").endswith(":") or sentence.text[0] == "#"
    heading = heading or bool(_TABLE_RULE.match(text, sentence.end))
    states = sentence.mood in (Mood.ASSERTS, Mood.DISCLAIMS)
    return states and not (heading or remark.deeds or speech.COURTESY.search(sentence.lower))


def _is_worked_out(claim: Claim) -> bool:
    """Whether a value follows from sourced ones. A small number is only taken on trust."""
    return claim.standing is Standing.DERIVED and bool(claim.basis)


def _is_unspelled(claim: Claim) -> bool:
    """Whether it is right though no source spells it, as the name that a new thing was given."""
    made = claim.standing is Standing.SOURCED and all(each.start < 0 for each in claim.facts)
    return _is_worked_out(claim) or (made and claim.value.kind is ClaimKind.NAME)


def _is_recalled(source: Source) -> bool:
    return source.call is not None and any(map(is_memory, source.call.effect.reads))


def _cited_as(source: Source) -> str:
    """The address that a page was fetched from, or the name that a document was given."""
    if source.call is None:
        return source.name if source.role is Role.DOCUMENT else ""
    given = source.call.event.arguments.values()
    return next((each for each in given if isinstance(each, str) and each.startswith("http")), "")
