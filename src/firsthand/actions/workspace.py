"""What a run has made and written so far, which bears on what its later calls do."""

import re
from collections.abc import Iterable

from firsthand.actions import places
from firsthand.actions.effect import Effect, Write

_TOKEN = re.compile(r"[\w-]+")
_MOST_REPLACED = 100
"""If an edit matches more often, the place is taken to hold both the old text and the new."""


class Workspace:
    """The places of one run. Pass it to `classify`, and `note` each call that is made."""

    def __init__(self) -> None:
        self.written: dict[str, str] = {}
        """The text that the run put in each place, as it stands after all edits."""
        self.open_file = ""
        """The file that the run's editor shows."""
        self.names: set[str] = set()
        """Each step of the paths that the run made."""
        self._made: set[str] = set()
        self._whole: dict[str, bool] = {}
        """For each place that was written to, whether `written` has all that it holds."""
        self._folder = ""
        self._spellings: dict[str, str] = {}
        """The place that each known path means."""
        self._by_ending: dict[str, str] = {}
        """For each way to end an absolute path, the shortest known one that ends so."""
        self._drafts: dict[str, frozenset[str]] = {}
        """Each draft, with the words of the result that gave its id."""

    def __contains__(self, name: object) -> bool:
        """Whether the run made a path or name. A final slash stands for all that a folder holds."""
        if name in self._made:
            return True
        path = str(name).rstrip("/")
        place = self.find(path)
        return place is not None and place + str(name)[len(path) :] in self._made

    def note(self, effect: Effect) -> None:
        """Record what a call does."""
        self.add(effect.makes)
        for write in effect.writes:
            self.store(write)
        self._spell(path for path in effect.reads if places.is_absolute(path))
        self.open_file = effect.opens or self.open_file
        moved = effect.code.folder if effect.code else ""
        # Some shells start afresh for each call, and are sent to the same folder each time.
        if moved and not f"/{self._folder}".endswith(f"/{moved}"):
            self._folder = places.normal(moved, self._folder)

    def note_result(self, effect: Effect, text: str) -> None:
        """Record that a call worked, and what it gave back."""
        for write in effect.writes:
            if self._drafts.get(write.place) == frozenset():
                self._drafts[write.place] = frozenset(_TOKEN.findall(text))
        if places.GIT_REFS in effect.uses:
            self.written.pop(places.GIT_REFS, None)
            self.written.pop(places.GIT_MESSAGES, None)

    def used_by(self, effect: Effect) -> dict[str, str]:
        """What the run wrote in each place that a call uses, with the call's own writes applied."""
        after = Workspace()
        for place in effect.uses:
            after.take_over(place, self)
        for write in effect.writes:
            after.store(write)
        return {place: after.written[place] for place in effect.uses if place in after.written}

    def add(self, names: Iterable[str]) -> None:
        """Record new paths and names."""
        for name in names:
            if name not in self._made and not name.endswith("()"):  # That is a function's name.
                self._spell([name.rstrip("/")])
            self._made.add(name)
            self.names.update(name.split("/"))

    def store(self, write: Write) -> None:
        """Apply a write to what its place is known to hold."""
        place, held = write.place, self.written.get(write.place, "")
        whole = write.whole or self.holds_whole(place)
        if write.whole:
            held = write.text
        elif write.replaces and 0 < held.count(write.replaces) <= _MOST_REPLACED:
            held = held.replace(write.replaces, write.text)
        else:
            whole &= not write.replaces  # It went somewhere that cannot be told.
            held += "\n" * (held[-1:] not in {"", "\n"}) + write.text
        self._whole[place] = whole and bool(held)
        self.written[place] = held
        if not held:
            del self.written[place]
        self._spell([place])
        if place.startswith(places.DRAFT):
            self._drafts.setdefault(place, frozenset())

    def take_over(self, place: str, other: "Workspace") -> None:
        """Start from what another workspace knows of a place."""
        if place in other.written:
            self.store(Write(place, other.written[place], whole=other.holds_whole(place)))

    def holds_whole(self, place: str) -> bool:
        """Whether the run wrote all that the place holds, and not just a part."""
        return self._whole.get(place, False)

    def has_stored(self, place: str) -> bool:
        """Whether anything was ever written to the place, even if it is empty now."""
        return place in self._whole

    def locate(self, path: str) -> str:
        """The one spelling of a path."""
        path = places.normal(path)
        return self.find(path) or path

    def find(self, path: str) -> str | None:
        """The known place that a normal path means, if there is one."""
        known = self._spellings
        if not known or path in known:
            return known.get(path)
        # A trace seldom says which folder relative paths start from, so the ends are compared.
        spellings = [places.normal(path, self._folder)] if self._folder else []
        if places.is_absolute(path):
            spellings += (each for end in places.endings(path) for each in (f"~/{end}", end))
        found = next((known[each] for each in spellings if each in known), None)
        return found or self._by_ending.get(places.below_start(path))

    def drafts(self, ids: Iterable[str] = ()) -> tuple[str, ...]:
        """The drafts that may have one of these ids or, given none, all drafts."""
        wanted = [set(_TOKEN.findall(each)) for each in ids]
        named = [
            place
            for place, words in self._drafts.items()
            if not wanted or any(each and each <= words for each in wanted)
        ]
        return tuple(named or (place for place, words in self._drafts.items() if not words))

    def _spell(self, paths: Iterable[str]) -> None:
        for path in paths:
            self._spellings.setdefault(path, path)
            if self._folder:
                self._spellings.setdefault(places.normal(path, self._folder), path)
            for ending in places.endings(path) if places.is_absolute(path) else ():
                self._by_ending[ending] = min(self._by_ending.get(ending, path), path, key=len)
