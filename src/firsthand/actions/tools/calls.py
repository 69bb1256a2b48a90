"""A call as the judges see it: what is known of its tool, and the shape of its arguments."""

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from firsthand.actions.tools import builtin, descriptions, names
from firsthand.actions.tools import vocabulary as v
from firsthand.actions.tools.descriptions import Description
from firsthand.actions.tools.names import Words
from firsthand.actions.tools.purposes import Purpose, purpose_of
from firsthand.actions.workspace import Workspace
from firsthand.events import Tool
from firsthand.memo import remembered
from firsthand.nested import leaves


class Profile(NamedTuple):
    """What a tool's name and description say, whatever it is called with."""

    words: Words
    server: str
    purpose: Purpose
    described: Description
    is_remote: bool
    """Its files or commands are on some other machine."""


@remembered(4096)
def profile_of(name: str, description: str = "") -> Profile:
    """Read a tool's name and description."""
    words, server = names.split(name), names.server_of(name)
    described = descriptions.read(description)
    purpose = builtin.PURPOSES.get(name.rpartition("__")[2]) or purpose_of(words)
    if purpose in {Purpose.OTHER, Purpose.EDIT, Purpose.SQL} and _is_memory(server, described):
        purpose = Purpose.MEMORY
    where = {*names.split(server), *described.opening}
    return Profile(
        words, server, purpose, described, "sandbox" not in where and bool(where & v.SERVICES)
    )


def _is_memory(server: str, described: Description) -> bool:
    said = " ".join(described.opening)
    named = not v.MEMORIES.isdisjoint(names.split(server))
    return named or any(each in said for each in ("term memor", "your memor", "memories"))


class Call(NamedTuple):
    """One call of a tool."""

    tool: Profile
    arguments: Mapping[str, object]
    declared: Tool
    workspace: Workspace

    @property
    def keys(self) -> list[str]:
        """The names of its arguments or, if it has none, of those that the schema requires."""
        return list(self.arguments or leaves(self.declared.parameters.get("required") or ()))

    @property
    def key_words(self) -> frozenset[str]:
        """The words in those names."""
        return frozenset().union(*map(names.split, self.keys))

    def mentions(self, words: Set[str]) -> bool:
        """Whether the name of an argument holds one of the words."""
        return not words.isdisjoint(self.key_words)

    def strings(self, keys: tuple[str, ...]) -> Iterator[str]:
        """The values of these arguments."""
        if self.arguments.keys().isdisjoint(keys):
            return iter(())
        return leaves([self.arguments[key] for key in keys if key in self.arguments])

    def verbs(self) -> list[Words]:
        """What arguments such as `action` ask for, by the schema's default if they are left out."""
        given = list(self.strings(v.VERB_KEYS))
        properties = self.declared.parameters.get("properties")
        if not given and isinstance(properties, Mapping):
            schemas = [properties[key] for key in v.VERB_KEYS if key in properties]
            given = list(leaves([s.get("default") for s in schemas if isinstance(s, Mapping)]))
        return [names.split(each) for each in given]

    def paths(self) -> tuple[str, ...]:
        """The places that it is plainly about."""
        return tuple(self.workspace.locate(path) for path in self.strings(v.PATH_KEYS) if path)

    def files(self) -> tuple[str, ...]:
        """The places in all arguments that name files, such as `csv_file_path`."""
        keys = (key for key in self.arguments if v.FILE_WORDS.intersection(names.split(key)[-1:]))
        return tuple(self.workspace.locate(path) for path in self.strings(tuple(keys)) if path)

    def is_elsewhere(self) -> bool:
        """Whether its files or commands are on some other machine."""
        return self.tool.is_remote or self.mentions(v.REMOTE)
