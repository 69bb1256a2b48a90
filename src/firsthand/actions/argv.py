"""One simple command, and the ways to pick its arguments apart."""

from collections.abc import Container
from typing import NamedTuple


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
        for word, following in zip(self.arguments, [*self.arguments[1:], ""], strict=False):
            name, equals, value = word.partition("=")
            if word in options:
                found.append(following)
            elif equals and name in options:
                found.append(value)
            elif word[:2] in options:
                found.append(word[2:])
            elif _is_cluster(word) and f"-{word[-1]}" in options:
                found.append(following)
        return found

    def positionals(self, valued: Container[str] = ()) -> list[str]:
        """The arguments that are neither options nor the values of the options `valued`."""
        before = ["", *self.arguments]
        return [
            word
            for previous, word in zip(before, self.arguments, strict=False)
            if not word.startswith("-") and previous not in valued
        ]

    def operands(self, settings: Container[str]) -> list[str]:
        """Every value given, by position or to an option that is not among `settings`."""
        pairs = (word.partition("=") for word in self.arguments if word.startswith("--"))
        attached = [value for name, _, value in pairs if value and name not in settings]
        return self.positionals(settings) + attached

    def after_options(self, valued: Container[str]) -> list[str]:
        """The arguments from the first positional one on."""
        at = 0
        while at < len(self.arguments) and self.arguments[at].startswith("-"):
            at += 2 if self.arguments[at] in valued else 1
        return self.arguments[at:]


def _is_cluster(word: str) -> bool:
    """Whether it is several short options in one, as in `bash -lc`."""
    return word.startswith("-") and word[1:].isalpha()
