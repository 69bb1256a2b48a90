"""What the log holds: signed statements, the words that lie beside them, and checkpoints."""

import json
from datetime import datetime
from hashlib import sha256
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct, field

from firsthand.guards import ActionFacts, ClaimFacts
from firsthand.guards.revocation import Term
from firsthand.ledger.dsse import Signed
from firsthand.ledger.receipts import ClaimRecord, Part, Sealed
from firsthand.terms import ActionKind, Directive

Outcome = Literal[
    "", "allowed", "refused", "observed", "sent_back", "disclosed", "abstained", "delivered"
]
"""What became of an action or an answer; empty if that is not known."""

_T = TypeVar("_T")
_COMPACT = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class _Body(Part, frozen=True, tag_field="kind"):
    @classmethod
    def kind(cls) -> str:
        """Its name in the statement."""
        return str(cls.__struct_config__.tag)


class Decided(_Body, frozen=True, tag="decision"):
    """A decision, with its claims' receipts. `policy` is the SHA-256 of the policy's text."""

    run: Sealed
    agent: Sealed
    action: Sealed
    action_kind: ActionKind
    directive: Directive
    outcome: Outcome
    policy: str
    claims: list[ClaimRecord]


class Overridden(_Body, frozen=True, tag="override"):
    """A person let a halted action go on."""

    by: Sealed
    reason: Sealed


class Concluded(_Body, frozen=True, tag="outcome"):
    """What later became of an action or an answer."""

    outcome: Outcome


class Retracted(_Body, frozen=True, tag="retraction"):
    """A value or a source was withdrawn: by a person, or because a recorded term was met."""

    value: Sealed
    source: Sealed
    reason: Sealed
    term: Term | None = None


class Tallied(_Body, frozen=True, tag="track_records"):
    """Agents' track records as they now stand. The tallies are in the entry's words."""


class Erased(_Body, frozen=True, tag="erasure"):
    """The words of these entries were erased."""

    entries: list[int]


Body = Decided | Overridden | Concluded | Retracted | Tallied | Erased


class Predicate(Part, frozen=True):
    """An entry and its place.

    `extends` is the Merkle root of all earlier entries, `follows` is the last one of the same kind
    (or 0), and `about` is the decision that it concerns.
    """

    ledger: str
    entry: int
    time: datetime
    extends: str
    follows: int
    body: Body
    about: int | None = None


class Subject(Part, frozen=True):
    """The words beside the entry. They hold its salt, so their digest gives nothing away."""

    name: str
    digest: dict[Literal["sha256"], str]


class Statement(Struct, frozen=True, kw_only=True, rename="camel"):
    """A ledger's entry, as an in-toto statement."""

    type: Literal["https://in-toto.io/Statement/v1"] = field(
        name="_type", default="https://in-toto.io/Statement/v1"
    )
    predicate_type: Literal["urn:firsthand:entry:1"] = "urn:firsthand:entry:1"
    subject: tuple[Subject]
    predicate: Predicate


class Checkpoint(Part, frozen=True):
    """The state of a log. `latest` holds the last entry of each kind, so none can be hidden."""

    ledger: str
    size: int
    root: str
    latest: dict[str, int]


STATEMENTS = Signed("application/vnd.in-toto+json", Statement)
CHECKPOINTS = Signed("application/vnd.firsthand.checkpoint+json", Checkpoint)


class Words(Struct, frozen=True, kw_only=True):
    """What lies beside an entry, and can be erased."""

    salt: str
    """The salt, in hex, of the entry's digests."""
    mentions: list[str]
    """Its tokens in the index. They are kept, so that no later change to tokens can void them."""
    content: Any
    """The text and facts, in a form that depends on the entry's kind."""


class DecisionWords(Struct, frozen=True, kw_only=True):
    """A decision's facts, and what was said of them at the time."""

    run: str
    action: ActionFacts
    claims: tuple[ClaimFacts, ...]
    reasons: tuple[str, ...]
    disclosures: tuple[str, ...]
    remedy: str


class OverrideWords(Struct, frozen=True, kw_only=True):
    """Who overrode a decision, and why."""

    by: str
    reason: str


class Entry(Struct, frozen=True, kw_only=True):
    """An entry whose signature and words have been checked."""

    number: int
    """Its place in the log, from 1."""
    envelope: str
    """Its DSSE envelope."""
    signed: Predicate
    """What was signed."""
    words: Words | None
    """None if they were erased."""
    erased_by: int | None
    """The entry that erased them."""

    def content(self, model: type[_T]) -> _T | None:
        """Its text and facts as the type that its kind has; None if they were erased."""
        return msgspec.convert(self.words.content, model) if self.words else None


def to_text(document: Struct) -> str:
    """JSON in ASCII, which any database can hold, whatever NULs or lone surrogates it carries."""
    return _COMPACT.encode(msgspec.to_builtins(document))


def from_text(text: str, model: type[_T]) -> _T:
    """The reverse of `to_text`."""
    return msgspec.convert(json.loads(text), model)


def digest(text: object) -> str:
    """The SHA-256 of text, in hex. A damaged cell, which may not be text, has none."""
    if not isinstance(text, str):
        return ""
    return sha256(text.encode(errors="surrogatepass")).hexdigest()
