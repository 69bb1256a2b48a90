"""The index's tokens, by which a retraction finds what rested on a value or a source."""

from hashlib import blake2b

from firsthand.claims.values import find_values, words_of
from firsthand.events import Retraction
from firsthand.guards import ClaimFacts
from firsthand.terms import Standing


def of_run(run: str) -> str:
    """The token of a run's entries."""
    return _token("run", run)


def of_value(text: str) -> set[str]:
    """The tokens that find a value in any spelling, or a sentence by its words."""
    tokens = {_token("words", words_of(text) or text.strip())}
    match find_values(text):
        case [value] if words_of(text) == words_of(value.text):
            tokens.add(_token("value", value.key))
    return tokens


def of_retraction(retraction: Retraction) -> set[str]:
    """The tokens of all that a retraction withdraws."""
    tokens = of_value(retraction.value) if retraction.value.strip() else set()
    return tokens | _of_sources([retraction.source])


def of_claim(claim: ClaimFacts) -> set[str]:
    """The tokens of a claim, of the values in it or that it derives from, and of its backers."""
    backers = [claim.confirmed_by, *claim.origins]
    backers += [each.source for each in claim.sources if each.supports]
    values = find_values(claim.value)
    if claim.primary:
        backers.append(claim.primary.source)
        if claim.standing == Standing.DERIVED:
            values += find_values(claim.primary.content)
    keys = {key for value in values for key in (value.key, *value.also)}
    return of_value(claim.value) | {_token("value", key) for key in keys} | _of_sources(backers)


def _of_sources(names: list[str]) -> set[str]:
    return {_token("source", name.strip().casefold()) for name in names if name.strip()}


def _token(kind: str, key: object) -> str:
    return blake2b(f"{kind}:{key!a}".encode(), digest_size=12).hexdigest()
