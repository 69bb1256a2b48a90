"""What became of each agent's earlier claims."""

from typing import Annotated

from msgspec import Meta, Struct

_Count = Annotated[int, Meta(ge=0, le=2**53)]


class TrackRecords(Struct, forbid_unknown_fields=True):
    """For each agent, how many of its claims a source later confirmed or contradicted."""

    tallies: dict[str, tuple[_Count, _Count]] = {}
    """Confirmed and contradicted claims, by agent."""

    def note(self, agent: str, confirmed: bool) -> None:
        """Count one claim of the agent's that a source has now settled."""
        hits, misses = self.tally(agent)
        self.tallies[agent] = (hits + confirmed, misses + (not confirmed))

    def tally(self, agent: str) -> tuple[int, int]:
        """The agent's confirmed and contradicted claims."""
        return self.tallies.get(agent, (0, 0))
