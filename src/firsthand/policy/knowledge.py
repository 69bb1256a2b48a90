"""The `[knowledge]` part of a policy: what the operator declares that models can know."""

from datetime import date
from typing import Annotated

from msgspec import Meta, Struct, field

_Term = Annotated[str, Meta(pattern=r"\w")]
_Terms = Annotated[tuple[_Term, ...], Meta(min_length=1)]


class _Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class ModelCoverage(_Section, frozen=True, kw_only=True):
    """What one model was trained on. What is left out falls back to the packaged table."""

    cutoff: date | None = None
    """The last day that its training data covers."""
    since: date | None = None
    """The first day, for a model trained on one period only."""
    domains: tuple[_Term, ...] = ()
    """The domains that it covers; none means all lasting public knowledge."""
    sources: tuple[_Term, ...] = ()
    """The kinds of source that it was trained on; none means the public ones."""

    def __post_init__(self) -> None:
        if self.since and self.cutoff and self.since > self.cutoff:
            raise ValueError(f"since ({self.since}) is after cutoff ({self.cutoff})")


class Domain(_Section, frozen=True, kw_only=True):
    """A field of knowledge. Under a built-in domain's name, it adds to that domain."""

    terms: tuple[_Term, ...] = ()
    """Words and phrases that place a question in it."""
    near: tuple[_Term, ...] = ()
    """Domains that share its words, though their answers do not carry over to it."""


class SourceKind(_Section, frozen=True, kw_only=True):
    """A kind of source that only the models declared for it have seen."""

    terms: _Terms
    """Words and phrases which show that a question's answer lies in such a source."""


class Trigger(_Section, frozen=True, kw_only=True):
    """Wording that calls for humility. Under a built-in trigger's name, it adds to that one."""

    terms: _Terms
    """Words and phrases that set it off."""
    needs_lookup: bool = False
    """Only a look-up will do; otherwise a passed probe is enough."""


class KnowledgePolicy(_Section, frozen=True, kw_only=True):
    """Additions to the packaged cutoffs, domains and triggers, each under its name."""

    models: dict[str, ModelCoverage] = field(default_factory=dict)
    """Models, in any spelling that providers use."""
    domains: dict[str, Domain] = field(default_factory=dict)
    """Fields of knowledge that a model's `domains` can name."""
    sources: dict[str, SourceKind] = field(default_factory=dict)
    """Kinds of source that a model's `sources` can name."""
    triggers: dict[str, Trigger] = field(default_factory=dict)
    """Wording that calls for a probe or a look-up."""
