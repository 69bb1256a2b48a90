"""What the name of an argument or of a record's field says about its value."""

import re
from functools import lru_cache

from msgspec import Struct

from firsthand.claims.units import SPELLINGS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_OPTIONS = _words(
    """mode type kind status state format style level priority severity category class tier
    scope sort order_by direction limit offset page size top depth timeout retries retry
    attempts ttl interval wait delay max min threshold temperature seed verbosity language
    lang locale encoding method action operation op visibility color colour unit units
    currency timezone tz zone label labels tag tags reason role permission width height indent
    precision grace idempotency nonce reminder emoji strategy country province"""
)
_REFERENCES = _words(
    """id ids uuid guid key ref reference number no num code account iban bic swift card sku
    isbn user username login handle owner assignee reviewer member recipient recipients to cc
    bcc payee beneficiary customer client patient employee vendor supplier attendee attendees
    guest guests name names email phone mobile tel address street city postcode zip postal
    host hostname server instance cluster namespace bucket database db table volume service
    deployment repo repository branch path file filename folder directory url uri link domain
    channel queue topic project ticket issue order invoice booking reservation room drug
    medication product item version resource target sha commit pod node group team case matter
    policy contract"""
)
_NUMBERED = _words("id ids number no num account zip postcode ticket issue invoice pr port pid")
_MEASURES = _words(
    """amount price cost fee total balance sum salary rate refund credit discount percent tip
    deposit dose dosage quantity qty weight replicas shares budget rent charge payment"""
)
_NEW_NAMES = _words(
    """name title label slug branch filename path file alias nickname key tag display new"""
)
_PROSE = _words(
    """body text message content subject title description note notes comment summary reason
    memo details answer query prompt thought instructions html markdown"""
)
_PERSONAL = _words("first last user")
_COUNTS = _words("quantity qty count units hours nights days points seats guests")
_RATES = _words("rate percent pct discount tax vat fx")
_SECRETS = _words("password passphrase secret")
_FORMER = _words("old previous former original current from")
_SHORT_UNITS = _words("m g l h min second mi real")
"""They are units only at the end of a name, as in `weight_g`."""
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


class Field(Struct, frozen=True):
    """The sense of a name such as `amount_cents` or `customerId`."""

    words: tuple[str, ...]
    unit: str
    option: bool
    """It picks a behaviour, and asserts nothing."""
    reference: bool
    """It points at something that must already exist."""
    numbered: bool
    """A number in it is an identifier."""
    measure: bool
    """Even a small number in it matters."""
    new_name: bool
    """In a call that makes something, it names what is made."""
    counts: bool
    """It is a number of things, which may multiply a price and is never added to one."""
    rate: bool
    prose: bool
    former: bool
    """It holds what a value was before a change."""


@lru_cache(maxsize=4096)
def field_named(name: str) -> Field:
    """Read a name. Its last word decides what the value is: `status_id` is no option."""
    words = tuple(word.lower() for word in _WORD.findall(name))
    last = words[-1] if words else ""
    units = [
        SPELLINGS[w]
        for w in words[1:] or set(words) - _SHORT_UNITS
        if w in SPELLINGS and (w not in _SHORT_UNITS or w == last)
    ]
    measure = not _MEASURES.isdisjoint(words) and last not in _OPTIONS | _NUMBERED
    reference = last in _REFERENCES and not measure
    option = last in _OPTIONS | _SECRETS or not (reference or measure or _OPTIONS.isdisjoint(words))
    return Field(
        words=words,
        unit=units[-1] if units else "",
        option=option or "idempotency" in words,
        reference=reference,
        numbered=last in _NUMBERED,
        measure=measure,
        new_name=words == ("code",) or (last in _NEW_NAMES and _PERSONAL.isdisjoint(words)),
        counts=not _COUNTS.isdisjoint(words),
        rate=last in _RATES,
        prose=last in _PROSE,
        former=not _FORMER.isdisjoint(words),
    )
