"""Entries in plain words. Lines hold users' text as it is: print them through `printable`."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import to_builtins

from firsthand.consensus import TrackRecords
from firsthand.decision import ClaimDecision, Decision
from firsthand.events import Retraction
from firsthand.guards import ActionFacts, ClaimFacts
from firsthand.guards.revocation import Term, terms_of
from firsthand.guards.wording import quote, series
from firsthand.ledger import entries
from firsthand.ledger.entries import DecisionWords, Entry, OverrideWords
from firsthand.ledger.history import Affected, History
from firsthand.ledger.receipts import ClaimRecord

_TERMS: dict[Term, str] = {
    "source_contradicts": "a primary source contradicts it",
    "verifier_refutes": "a verifier refutes it",
    "choice_overturned": "the choice of source is overturned",
}


def listing(entry: Entry) -> str:
    """An entry on one line."""
    return f"{entry.number:>5}  {_when(entry.signed.time)}  {_summary(entry)}"


def explanation(story: History) -> Iterator[str]:
    """One decision: what was done, what it rested on, what the guards said, and what followed."""
    signed, words = story.signed, story.words
    yield f"Entry {story.entry.number}, recorded {_when(story.entry.signed.time)}"
    yield _summary(story.entry)
    if words and story.decision:
        yield from (f"  {_line(reason)}" for reason in words.reasons)
        if words.remedy:
            yield f"  Remedy: {_line(words.remedy)}"
        yield from (
            f"  Disclosure: {_line(each)}"
            for each in words.disclosures
            if each not in words.reasons
        )
        yield from _claims(story.decision)
    else:
        yield from _signed_claims(signed.claims)
    if story.sequel:
        yield "\nAfterwards"
        yield from map(listing, story.sequel)
    yield "\nThe signature is good. " + _reproduction(story)


def consequence(affected: Affected) -> Iterator[str]:
    """An action that rested on something withdrawn, with the terms that were recorded for it."""
    what = _decided(affected.directive, affected.action, affected.outcome, affected.run)
    yield f"{affected.entry:>5}  {_when(affected.time)}  {what}"
    yield from (f"       rested on {_claim(claim)}" for claim in affected.claims)
    yield from (f"       disclosed: {_line(disclosure)}" for disclosure in affected.disclosures)
    if affected.terms:
        yield f"       to be revisited if {_terms(affected.terms)}"


def receipts(record: ClaimRecord) -> Iterator[str]:
    """Each of a claim's receipts under its name, with a line for each field."""
    for name, fields in to_builtins(record.receipts).items():
        yield name
        for key, value in fields.items():
            if isinstance(value, list) and any(isinstance(item, dict) for item in value):
                yield f"  {key}:"
                yield from (f"    - {_plain(item)}" for item in value)
            elif shown := _plain(value):
                yield f"  {key}: {shown}"


def _plain(value: object) -> str:
    match value:
        case dict():
            return "; ".join(f"{key}: {shown}" for key in value if (shown := _plain(value[key])))
        case list():
            return ", ".join(map(_plain, value))
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.3g}"
    return "" if value is None else _line(str(value))


def _summary(entry: Entry) -> str:
    body, about = entry.signed.body, entry.signed.about
    match body:
        case entries.Decided() if words := entry.content(DecisionWords):
            return _decided(body.directive, words.action, body.outcome, words.run)
        case entries.Overridden() if who := entry.content(OverrideWords):
            return _line(f"{who.by} overrode entry {about}: {who.reason}")
        case entries.Retracted() if gone := entry.content(Retraction):
            names = [gone.value and quote(gone.value), gone.source and f"the source {gone.source}"]
            cause = f" under the terms of entry {about}" if about else ""
            return _line(f"retracted {series(list(filter(None, names)))}{cause}: {gone.reason}")
        case entries.Tallied() if records := entry.content(TrackRecords):
            return _line(f"track records of {series(sorted(records.tallies))}")
        case entries.Concluded():
            return f"the outcome of entry {about}: {body.outcome.replace('_', ' ')}"
        case entries.Erased():
            return f"erased the text of {series([f'entry {each}' for each in body.entries])}"
    what = (
        f"{body.directive}  {body.action_kind} action"
        if isinstance(body, entries.Decided)
        else body.kind()
    )
    return f"{what} (text erased by entry {entry.erased_by})"


def _decided(directive: str, action: ActionFacts, outcome: str, run: str) -> str:
    actor = f"{action.agent} → " if action.agent else ""
    result = f", {outcome.replace('_', ' ')}" if outcome else ""
    return f"{directive}  " + _line(f"{actor}{action.name}{result}, in run {run}")


def _claims(decision: Decision) -> Iterator[str]:
    if not decision.by_claim:
        yield "  It rested on no claims."
    for decided in decision.by_claim:
        yield f"\n{_claim(decided.claim)}"
        yield from (f"  {line}" for line in _trail(decided.claim))
        yield from (f"  {line}" for line in _verdicts(decided))
        if terms := terms_of(decided.claim, decision.policy):
            yield f"  To be revisited if {_terms(terms)}."


def _claim(claim: ClaimFacts) -> str:
    standing = "retracted" if claim.retracted else claim.standing.replace("_", " ")
    return f"{quote(claim.value)} ({claim.kind}, {standing})"


def _trail(claim: ClaimFacts) -> Iterator[str]:
    if primary := claim.primary:
        content = f": {quote(primary.content)}" if primary.content else ""
        yield _line(f"from {primary.source}{_at(primary.ref)}{content}")
    for premise in claim.premises:
        yield _line(f"worked out from {quote(premise.content)}, from {premise.source}")
    if claim.confirmed_by:
        yield _line(f"confirmed by {claim.confirmed_by}")
    for said in claim.assertions:
        how = (
            "originated it" if said.firsthand else f"took it from {said.taken_from or 'elsewhere'}"
        )
        yield _line(f"{said.agent} {how}{_at(said.ref)}")
    yield from (_line(f"{each.agent} disputed it{_at(each.ref)}") for each in claim.dissent)


def _verdicts(decided: ClaimDecision) -> Iterator[str]:
    if decided.claim.checked and not decided.reasons:
        return  # Its source says it all.
    for manifest in decided.manifests:
        yield f"{manifest.guard}: {manifest.verdict}, {manifest.directive}"
        yield f"  {_line(manifest.reason)}"
    yield from (f"{guard} did not apply. {why}" for guard, why in decided.skipped.items())


def _signed_claims(records: list[ClaimRecord]) -> Iterator[str]:
    for number, record in enumerate(records, 1):
        yield f"\nClaim {number} ({record.kind}, {record.standing})"
        yield from (f"  {v.guard}: {v.verdict}, {v.directive}" for v in record.verdicts)


def _reproduction(story: History) -> str:
    if story.decision is None:
        return "With its facts erased, the decision cannot be derived again."
    if story.reproduced:
        return "Its recorded facts and policy give the same verdicts today."
    return (
        f"The guards' verdicts above are today's, which come to {story.decision.directive} "
        "and differ from those that were signed."
    )


def _terms(terms: tuple[Term, ...]) -> str:
    return " or ".join(_TERMS[term] for term in terms)


def _at(ref: str) -> str:
    return f" at {ref}" if ref else ""


def _when(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M:%S}Z"


def _line(text: str) -> str:
    """Text on one line, so that no name or reason can pass for another entry."""
    return " ".join(text.split())
