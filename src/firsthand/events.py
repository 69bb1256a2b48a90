"""What happens in a run. Readers and adapters write these; the engine reads nothing else.

Events come in the order in which agents could have seen them. All the calls of one model turn
come before any of their results, because a call is judged on what was there when it was made.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from firsthand.terms import ClaimKind, Fate, Nature, Standing

REFUSAL_PREFIX = "firsthand stopped this"
"""How every refusal begins, so that one read back as a tool's result is never a source."""

_REFUSAL_REACH = 200
"""A framework may put words of its own before a refusal."""


class _Event(Struct, frozen=True, kw_only=True, tag=True, omit_defaults=True):
    ref: str = ""
    """Where it stands in the trace: a message's index, or a span's id."""


class Input(_Event, frozen=True, kw_only=True):
    """Text that reached an agent from outside. Parts that reproduce an agent stay that agent's."""

    role: Literal["user", "operator", "document", "summary"]
    """A summary is a model's account of earlier turns, whatever role it was delivered in."""
    text: str
    name: str = ""
    """The document's name or address, which a policy can call untrusted."""


class Statement(_Event, frozen=True, kw_only=True):
    """Prose that an agent produced."""

    agent: str
    text: str
    model: str = ""
    isolated: bool = False
    """The record shows that the agent had seen no other agent's output, so it is no echo."""
    heard: tuple[str, ...] | None = None
    """The agents whose words had reached its prompts, by any road. None if prompts are not seen."""
    planning: bool = False
    """The framework asked for this text as a plan or a list of guesses, so it asserts nothing."""


class ToolCall(_Event, frozen=True, kw_only=True):
    """An agent's request to run a tool."""

    id: str
    """Unique within the run."""
    agent: str
    tool: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    model: str = ""
    handoff: bool = False
    """The framework says that the tool is another agent, or passes control to one."""


class ToolResult(_Event, frozen=True, kw_only=True):
    """What a tool gave back."""

    call_id: str
    """The call that this answers; empty if the trace does not hold it."""
    tool: str
    content: str
    """Plain text, or JSON for a structured result."""
    error: bool = False
    relayed: bool = False
    """It only relays the output of a sub-agent whose own steps are in this run."""
    overridden: bool = False
    """The call was refused, and ran because a person let it."""

    @property
    def fate(self) -> Fate:
        """What became of the call."""
        if REFUSAL_PREFIX in self.content[:_REFUSAL_REACH]:
            return "stopped"
        return "overridden" if self.overridden else "failed" if self.error else "ran"


class Tool(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A tool as the operator declared it."""

    name: str
    description: str = ""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """The JSON Schema of its arguments."""
    read_only: bool = False
    """Its server declares that it changes nothing."""
    destructive: bool = False
    """Its server declares, in so many words, that it may destroy something."""


class Toolbox(_Event, frozen=True, kw_only=True):
    """The tools that an agent was given."""

    agent: str
    tools: tuple[Tool, ...]


class Clock(_Event, frozen=True, kw_only=True):
    """The run's own time, from which relative dates follow."""

    now: datetime


class Gap(_Event, frozen=True, kw_only=True):
    """Something that agents saw is missing. From here on, a value with no source is undecided."""

    reason: str
    remedy: str = ""
    """The setting that would have recorded it."""


UNREAD_MEDIA = "an agent saw an image, sound or file whose text is not in the trace"
"""The reason of the one gap that a report leaves out if nothing could rest on it."""


class Verification(_Event, frozen=True, kw_only=True):
    """What came of asking an operator's verifier about a claim."""

    claim: str
    """The claim's value, as the decision gave it."""
    verifier: str
    outcome: Literal["confirmed", "refuted", "unknown", "unreachable", "over_budget"]
    detail: str = ""


class Judgement(_Event, frozen=True, kw_only=True):
    """A second opinion on a sentence. It moves a probability and is never a source."""

    sentence: str
    judge: str
    unsupported: float
    """The judge's probability that the evidence does not support the sentence."""


class Retraction(_Event, frozen=True, kw_only=True):
    """The withdrawal of a value, or of everything that one source said."""

    reason: str
    value: str = ""
    source: str = ""


class Objection(_Event, frozen=True, kw_only=True):
    """Grounds that a party lodges against a source."""

    party: str
    source: str
    grounds: str


class Abstention(_Event, frozen=True, kw_only=True):
    """An agent's record that it could not know, which later agents inherit."""

    agent: str
    question: str
    reason: str


class CarriedClaim(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A claim's history, as it travels between processes."""

    value: str
    kind: ClaimKind
    standing: Standing
    origin: str
    """The source that backs it, or else the agent that first said it."""
    repeaters: tuple[str, ...] = ()
    basis: str = ""
    """What an agent said that its confidence rests on. It counts only with `grounds`."""
    grounds: str = ""
    """The agent's words for that."""
    confidence: Annotated[float, Meta(ge=0, le=1)] | None = None
    """As an agent stated it."""
    conditions: tuple[str, ...] = ()
    nature: Nature | None = None
    disclosures: tuple[str, ...] = ()


class Delivery(_Event, frozen=True, kw_only=True):
    """A message from an agent in another process. Without `claims`, all of it is hearsay."""

    agent: str
    text: str
    claims: tuple[CarriedClaim, ...] = ()
    """The histories from an envelope whose signature the receiver has verified."""
    abstentions: tuple[Abstention, ...] = ()


class Recollection(_Event, frozen=True, kw_only=True):
    """Text that an agent saved in an earlier run. It comes before the result that recalls it."""

    store: str
    """The memory store and namespace that held it."""
    text: str
    claims: tuple[CarriedClaim, ...] = ()
    """The histories that its claims had when it was saved. With none, all of it is hearsay."""


Event = (
    Input
    | Statement
    | ToolCall
    | ToolResult
    | Toolbox
    | Clock
    | Gap
    | Verification
    | Judgement
    | Retraction
    | Objection
    | Abstention
    | Delivery
    | Recollection
)


class Trace(Struct, frozen=True, kw_only=True):
    """One recorded run."""

    id: str
    events: Sequence[Event]
    path: str = ""
    """The file that it came from."""
    line: int = 1
    """The line of that file on which it starts."""
