"""All that is known about a run so far. Rules read it, and `history` writes it."""

from collections import deque
from dataclasses import dataclass, field

from firsthand.consensus import TrackRecords
from firsthand.events import CarriedClaim, Gap
from firsthand.policy import Policy
from firsthand.provenance.activity import Activity
from firsthand.provenance.calendar import Calendar
from firsthand.provenance.claim import Claim
from firsthand.provenance.compactions import Compactions
from firsthand.provenance.dialogue import Dialogue
from firsthand.provenance.hearsay import Hearsay
from firsthand.provenance.interfaces import Interfaces
from firsthand.provenance.overrides import Overrides
from firsthand.provenance.products import Products
from firsthand.provenance.sources import Source
from firsthand.provenance.store import Store

UNSEEN_USER = Gap(
    reason="The user's words are not in the record.",
    remedy="Ask the user to confirm the value.",
)
NO_CLOCK = Gap(
    reason="A date is relative to today, and the run does not show what day that was.",
    remedy="Put today's date in the system prompt.",
)
SUMMARY_ONLY = Gap(
    reason="A value comes from a summary of turns that are not in the record.",
    remedy="Audit the run together with the turns that were summarised.",
)


@dataclass(slots=True)
class RunState:
    """The evidence, in its parts."""

    policy: Policy
    records: TrackRecords
    """What became of earlier claims. It is the one part that outlives the run."""
    sources: Store = field(default_factory=Store)
    """Inputs and results. `admit` says which of their facts count."""
    said: Store = field(default_factory=Store)
    """Agents' messages, and the arguments of their calls."""
    hearsay: Hearsay = field(default_factory=Hearsay)
    dialogue: Dialogue = field(default_factory=Dialogue)
    activity: Activity = field(default_factory=Activity)
    products: Products = field(default_factory=Products)
    interfaces: Interfaces = field(default_factory=Interfaces)
    compactions: Compactions = field(default_factory=Compactions)
    calendar: Calendar = field(default_factory=Calendar)
    overrides: Overrides = field(default_factory=Overrides)
    amounts: deque[Claim] = field(default_factory=lambda: deque(maxlen=12))
    """Those that agents lately said or used, which the next may be worked out from."""
    days: deque[Claim] = field(default_factory=lambda: deque(maxlen=8))
    """Likewise, checked dates and times."""
    recalled: dict[str, tuple[CarriedClaim, ...]] = field(default_factory=dict)
    """Notes from earlier runs that the next result will hold, with their claims' histories."""
    gap: Gap | None = None
    """The latest thing that agents saw and the record lacks."""
    hidden_steps: Gap | None = None
    """A sub-agent whose own steps are missing. It casts doubt only on what it reported."""

    @property
    def last_word(self) -> Source | None:
        """An agent's latest message, if neither a tool nor the user has spoken since."""
        replies, latest = self.dialogue.replies, next(reversed(self.sources.by_step), -1)
        return replies[-1] if replies and replies[-1].step > latest else None
