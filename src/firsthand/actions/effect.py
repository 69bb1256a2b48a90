"""What a tool call does, as far as its name and arguments show."""

from typing import Literal, NamedTuple

from msgspec import Struct

from firsthand.terms import ActionKind

Language = Literal["shell", "python", "sql"]


class Constant(Struct, frozen=True, kw_only=True):
    """A piece of data that the agent typed into its code."""

    value: str | int | float
    name: str = ""
    """The variable or parameter that it is given to, if any."""
    line: str = ""
    """The line on which it stands."""
    comment: str = ""
    """The comments on and just above its statement, where "simulated" is often admitted."""


class Write(NamedTuple):
    """Text that a call stores where it can be read back."""

    place: str
    text: str


class Code(Struct, frozen=True, kw_only=True):
    """A shell command, a Python action or an SQL statement."""

    language: Language
    text: str
    operands: tuple[str, ...] = ()
    """What its irreversible parts act on. Values that it computes as it runs are not among them."""
    constants: tuple[Constant, ...] = ()
    """The data that it feeds in, less bounds, indexes, keys, formats and options."""
    reads_world: bool = False
    """It reads files, the network or tools, so its output can be a source."""
    runs_tests: bool = False
    parsed: bool = True
    """False if it could not be read, which makes it irreversible."""


class Effect(Struct, frozen=True, kw_only=True):
    """The kind of a call, and what the engine needs in order to follow claims through it."""

    kind: ActionKind
    code: Code | None = None
    writes: tuple[Write, ...] = ()
    """The files, notes or memory in which it stores the agent's words."""
    reads: tuple[str, ...] = ()
    """The places that it reads, spelled as in `writes`."""
    makes: tuple[str, ...] = ()
    """The paths and names that it brings into being, to be passed as `made` from now on."""
    creates: bool = False
    """The tool makes a new thing, so a name among its arguments may be new."""
    thinks: bool = False
    """It only echoes or stores the agent's own words."""
    computes: bool = False
    """It is a calculator, so its result is only as good as its arguments."""
    delegates: bool = False
    """It hands a request to another agent."""
    answers: bool = False
    """Its arguments go to the user."""
