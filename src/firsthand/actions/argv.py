"""One simple command, and the ways to pick its arguments apart."""

import re
import shlex
from collections.abc import Container, Iterable
from itertools import pairwise
from typing import NamedTuple

from firsthand.actions.places import UNKNOWN
from firsthand.claims.fields import field_named

_CLUSTER = re.compile(r"-[A-Za-z]{1,5}")


class Command(NamedTuple):
    """A program with its arguments, as far as the script's text fixes them."""

    program: str
    """Its name, without its folder."""
    arguments: list[str]
    stdin: str | None
    """What is piped to it, if anything."""

    def has(self, *options: str) -> bool:
        """Whether any of the options is given."""
        return any(word.partition("=")[0] in options for word in self.arguments)

    def values(self, *options: str) -> list[str]:
        """What the options are set to, spelled `-X v`, `-Xv` or `--request=v`."""
        found = []
        for word, following in pairwise([*self.arguments, ""]):
            name, equals, value = word.partition("=")
            if word in options:
                found.append(following)
            elif equals and name in options:
                found.append(value)
            elif cluster := _CLUSTER.match(word):
                # Short options run together, as in `bash -lc CODE` and `curl -sXPOST`.
                at = next((i for i in range(1, cluster.end()) if f"-{word[i]}" in options), 0)
                found += [word[at + 1 :] or following] if at else []
        return found

    def positionals(self, valued: Container[str] = ()) -> list[str]:
        """The arguments that are neither options nor the values of the options `valued`."""
        end = self.arguments.index("--") if "--" in self.arguments else len(self.arguments)
        pairs = pairwise(["", *self.arguments[:end]])
        found = [
            word for before, word in pairs if not word.startswith("-") and before not in valued
        ]
        return found + self.arguments[end + 1 :]

    def operands(self, settings: Container[str]) -> list[str]:
        """Every value given, by position or to an option that is not among `settings`."""
        pairs = (word.partition("=") for word in self.arguments if word.startswith("--"))
        attached = [
            value for name, _, value in pairs if value and name not in settings and not _tunes(name)
        ]
        return self.positionals(settings) + attached

    def after_options(self, valued: Container[str]) -> list[str]:
        """The arguments from the first positional one on."""
        at = 0
        while at < len(self.arguments) and self.arguments[at].startswith("-"):
            at += 2 if self.arguments[at] in valued else 1
        return self.arguments[at:]


def _tunes(option: str) -> bool:
    """Whether a long option's name says that it sets how, and not what: `--grace-period`."""
    return field_named(option).option


def as_script(words: Iterable[str], stdin: str | None = None) -> str:
    """A command as shell text, in which what was unknown stays unknown."""
    line = shlex.join(words) + ("" if stdin is None else f" <<< {shlex.quote(stdin)}")
    return line.replace(UNKNOWN, "'$_'")
