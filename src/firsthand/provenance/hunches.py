"""One agent guesses. With nothing looked up since, the next says that it has been checked."""

from collections.abc import Sequence

from firsthand.claims.clauses import clauses_of, owns_up, wariness
from firsthand.claims.sentences import Mood, Sentence, split
from firsthand.claims.values import name
from firsthand.claims.wording import Speech
from firsthand.provenance.claim import Audience, Claim, Speaker, statement
from firsthand.provenance.sources import Fact, Source
from firsthand.provenance.state import RunState
from firsthand.provenance.stated import calls_verified
from firsthand.terms import Standing
from firsthand.text.likeness import content_words

_POSSIBLE = 0.4
_LIKELY = 0.6
_OWNED = 0.95
_SURE = 0.9
_BRIEF = 800
_FEW_SENTENCES = 8
_LATEST_THREADS = 8


def vouched_for(
    sentences: Sequence[Sentence], speaker: Speaker, audience: Audience, run: RunState
) -> Claim | None:
    """The sentence that vouches for a matter on which the last word was a guess."""
    last = run.last_word if audience is not Audience.SELF else None
    if not last or run.gap or run.hidden_steps or run.activity.coding:
        return None
    if speaker.agent == last.name and audience is not Audience.OUTSIDE:
        return None
    if not (hunch := _hunch(last)) or _keeps_a_doubt(sentences):
        return None
    flat = [each for each in sentences if each.mood is not Mood.ASKS]
    chances = (
        (max(c.chance(Speech.VOUCHED), _LIKELY * calls_verified(s)), s)
        for s in flat
        for c in clauses_of(s.text)
    )
    chance, sentence = max(chances, key=lambda each: each[0], default=(0.0, None))
    if sentence is None or chance < (_SURE if speaker.agent == last.name else _POSSIBLE):
        return None
    if len(last.text) > _BRIEF or len(sentences) > _FEW_SENTENCES:
        # Among many matters, only a plain word on this very one counts.
        shared = content_words(sentence.text) & content_words(hunch.value.text)
        if chance < _SURE or not shared:
            return None
    claim = statement(sentence)
    claim.standing, claim.facts = Standing.OVERSTATED, [hunch]
    claim.reason = f'{last.name} said "{hunch.value.text}", and nothing was looked up since.'
    claim.remedy = "Check it, or pass it on as a guess."
    said = (thread for thread in reversed(run.hearsay.threads[-_LATEST_THREADS:]) if thread.links)
    claim.thread = next((t for t in said if t.claim.guessed and t.links[0].step == last.step), None)
    told = content_words(" ".join(each.text for each in flat))
    signs = {
        "surely": chance >= _SURE,
        "hardly": chance < _LIKELY,
        "may own up": owns_up(sentences),
        "after a setback": hunch.note == "",
        "by another agent": speaker.agent != last.name,
        "in its words": bool(told & content_words(last.text)),
    }
    return claim.charge("vouched_for", *(sign for sign, holds in signs.items() if holds))


def _keeps_a_doubt(sentences: Sequence[Sentence]) -> bool:
    clauses = (each for sentence in sentences for each in clauses_of(sentence.text))
    return (
        any(each.chance(Speech.GUESS) >= _LIKELY for each in clauses)
        or wariness(sentences) > _OWNED
    )


def _hunch(message: Source) -> Fact | None:
    """Its guess, unless it also vouches for something."""
    spans = split(message.text)
    clauses = [each for start, end in spans for each in clauses_of(message.text[start:end])]
    if any(each.chance(Speech.VOUCHED) >= _LIKELY for each in clauses):
        return None
    guess = next((each for each in clauses if each.chance(Speech.GUESS) >= _LIKELY), None)
    if guess:
        return Fact(name(guess.text), message, note=guess.text)
    unknown = next((each for each in clauses if each.chance(Speech.SETBACK) >= _SURE), None)
    return unknown and Fact(name(unknown.text), message)
