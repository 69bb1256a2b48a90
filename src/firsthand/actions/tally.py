"""What a piece of code does, gathered as its parts are read."""

import re
from collections.abc import Container, Iterable
from importlib import import_module

from firsthand.actions import places
from firsthand.actions.effect import Code, Constant, Effect, Language, Write
from firsthand.terms import ActionKind

MAX_NESTING = 16
"""How deep code may wrap other code, as `sh -c` does, before it counts as unreadable."""
MAX_CODE_LENGTH = 500_000
"""The most characters of code that are read, wrapped code included. More counts as unreadable."""
MAX_VALUES = 256
"""The most values followed for one variable or expression."""
MAX_LENGTH = 10_000
"""The most characters followed of a string that the code keeps in a variable."""

_COST_OF_A_PARSE = 500

_PATTERN = re.compile(r"(?:^|/)[^/*?]*+[*?].*")
"""A path from its first wildcard on, which picks among what is there and claims nothing."""


class Tally:
    """Shared by the readers of all languages, since each can run the others."""

    def __init__(self, made: Container[str]) -> None:
        self._made = made
        self.irreversible = False
        self.parsed = True
        self.reads_world = False
        self.runs_tests = False
        self._nesting = 0
        self._length = 0
        self.folder = ""
        """Where `cd` has led, relative to where the code began."""
        self.programs: set[str] = set()
        self.operands: list[str] = []
        self.constants: list[Constant] = []
        self.writes: list[Write] = []
        self.reads: list[str] = []
        self.makes: dict[str, None] = {}

    def __contains__(self, name: object) -> bool:
        """Whether the run, or this code so far, made a path or name."""
        return name in self.makes or name in self._made

    def run(self, language: Language, text: str) -> None:
        """Read a piece of code. Each language's reader is loaded when it is first needed."""
        if text.strip() == places.UNKNOWN:  # As in `curl ... | sh`: nobody has seen this code.
            self.act()
            return
        self._length += len(text) + _COST_OF_A_PARSE
        if self._nesting >= MAX_NESTING or self._length > MAX_CODE_LENGTH:
            self.give_up([text])
            return
        self._nesting += 1
        try:
            import_module(f"firsthand.actions.{language}").read(text, self)
        except RecursionError:
            self.give_up([text])
        self._nesting -= 1

    def act(self, operands: Iterable[str] = ()) -> None:
        """Note something that cannot be undone, and what it is done to."""
        self.irreversible = True
        for operand in operands:
            # What is typed around a computed part, as in "$API/orders/A-7", is still a claim.
            whole = places.UNKNOWN not in operand
            for part in filter(None, operand.split(places.UNKNOWN)):
                self.operands += filter(None, places.pointers(part if whole else part.strip("/ ")))

    def give_up(self, operands: Iterable[str]) -> None:
        """Note code that could not be read, and so might do anything."""
        self.parsed = False
        self.act(operands)

    def delete(self, paths: Iterable[str]) -> None:
        """Note a deletion, which is harmless if nothing of value is lost."""
        for path in paths:
            place = places.normal(path, self.folder)
            if f"moved to {place}" in self:
                self.act()  # What it holds is somebody's, but its name is the run's own.
            elif not places.is_disposable(place, self):
                self.act([_PATTERN.sub("", path)])

    def read(self, paths: Iterable[str] = ()) -> None:
        """Note a look at the world."""
        self.reads_world = True
        self.reads += self._known(paths)

    def make(self, paths: Iterable[str], *, with_contents: bool = False) -> None:
        """Note new files or folders. A final slash stands for all that a folder holds."""
        for path in self._known(paths):
            self.name([path, f"{path}/"] if with_contents else [path])

    def move(self, path: str) -> None:
        """Note the new name of a file that was there before."""
        self.name(f"moved to {place}" for place in self._known([path]))

    def name(self, names: Iterable[str]) -> None:
        """Note new things that are no files, such as branches."""
        self.makes.update(dict.fromkeys(names))

    def write(self, path: str, text: str) -> None:
        """Note that the agent's own words go into a file."""
        self.writes += (Write(at, text.replace(places.UNKNOWN, " ")) for at in self._known([path]))

    def effect(self, language: Language, text: str) -> Effect:
        """Everything that was noted."""
        harmless = ActionKind.READ if language == "sql" else ActionKind.SCRATCH
        return Effect(
            kind=ActionKind.IRREVERSIBLE if self.irreversible else harmless,
            code=Code(
                language=language,
                text=text,
                operands=tuple(dict.fromkeys(self.operands)),
                constants=tuple(self.constants),
                reads_world=self.reads_world,
                runs_tests=self.runs_tests,
                parsed=self.parsed,
            ),
            writes=tuple(self.writes),
            reads=tuple(dict.fromkeys(self.reads)),
            makes=tuple(self.makes),
        )

    def _known(self, paths: Iterable[str]) -> list[str]:
        return [places.normal(p, self.folder) for p in paths if p and places.UNKNOWN not in p]
