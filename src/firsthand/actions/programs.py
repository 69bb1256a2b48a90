"""Judges one simple command. An unknown program is local unless something points elsewhere."""

import re
from collections.abc import Callable, Iterable
from itertools import dropwhile, takewhile

from firsthand.actions import clients, names, places
from firsthand.actions import commands as c
from firsthand.actions import vocabulary as v
from firsthand.actions.argv import Command
from firsthand.actions.effect import Constant
from firsthand.actions.places import UNKNOWN, is_remote
from firsthand.actions.tally import Tally

Judge = Callable[[Command, Tally], str | None]
"""Notes what a command does, and returns what it prints if the script's text fixes that."""

_ASSIGNMENT = re.compile(r"\w+=")
_NUMBER = re.compile(r"(?<![\w=.])\d+(?:\.\d+)?")
_SUBCOMMAND = re.compile(r"[a-z_:-]+")
_PYTHON = re.compile(r"(?:i?python|pypy)[\d.]*")
_DEVICE = re.compile(r"/dev/(?:sd|nvme|disk|xvd|vd|mapper|tcp|udp)")


def run(words: list[str], stdin: str | None, tally: Tally) -> str:
    """Note what a command does, and return what it prints."""
    if not words:
        return ""
    program = words[0].rpartition("/")[2]
    command = Command("python" if _PYTHON.fullmatch(program) else program, words[1:], stdin)
    if launched := _launched(command):
        return run(launched, stdin, tally)
    tally.programs.add(command.program)
    judge = _JUDGES.get("mkfs" if program.startswith("mkfs.") else command.program)
    if judge is None:
        tally.read(words[:1] if "/" in words[0] else ())
    output = (judge or _unknown)(command, tally)
    return UNKNOWN if output is None else output


def redirect(operator: str, place: str, output: str, tally: Tally) -> None:
    """Note that a command's output goes to a file."""
    if _DEVICE.match(place):
        tally.act([place])
    elif ">" in operator and not operator.endswith("&") and not place.startswith("/dev/"):
        if output.strip(UNKNOWN + "\n"):
            tally.write(place, output)
        tally.make([] if ">>" in operator else [place])


def _launched(command: Command) -> list[str]:
    """The command that `uv run` or the like goes on to run."""
    rest = command.after_options(c.LAUNCHER_OPTIONS)
    if not rest or rest[0] != c.LAUNCHERS.get(command.program):
        return []
    return command._replace(arguments=rest[1:]).after_options(c.LAUNCHER_OPTIONS)


def _wrapper(command: Command, tally: Tally) -> None:
    rest = command.after_options(c.WRAPPERS[command.program])
    rest = list(dropwhile(_ASSIGNMENT.match, rest[1:] if command.program == "timeout" else rest))
    if not rest or (command.program == "command" and command.has("-v", "-V")):
        tally.read()
    elif command.program in {"xargs", "parallel"}:
        fed = (command.stdin or UNKNOWN).split()
        filled = _fill(rest, next(iter(command.values("-I")), "{}"), fed)
        run(filled if filled != rest else rest + fed, None, tally)
    elif len(rest) == 1 and " " in rest[0]:
        tally.run("shell", rest[0])
    else:
        run(rest, command.stdin, tally)


def _fill(words: Iterable[str], mark: str, items: list[str]) -> list[str]:
    """A command with each item in the place of its mark, as `xargs` and `find` put them."""
    return [w.replace(mark, item) for w in words for item in (items if mark in w else [mark])]


def _shell(command: Command, tally: Tally) -> None:
    if inline := command.values("-c"):
        tally.run("shell", inline[0])
    elif not (script := command.after_options({"-o"})):
        tally.run("shell", command.stdin or "")
    elif not command.has("-n"):
        _script(script, command.stdin, tally)


def _python(command: Command, tally: Tally) -> None:
    rest = command.after_options({"-W", "-X"})
    own = command.arguments[: len(command.arguments) - len(rest)]
    if not rest or "-" in own:
        tally.run("python", command.stdin or "")
    elif own[-1:] == ["-m"]:
        run(rest, command.stdin, tally)
    elif own and own[-1].endswith("c"):
        tally.run("python", rest[0])
    else:
        _script(rest, command.stdin, tally)


def _interpreter(command: Command, tally: Tally) -> None:
    tally.read()
    tally.runs_tests |= command.has("--test")
    inline = command.values(*c.INLINE_CODE[command.program])
    if not inline:
        _script(command.after_options(()), command.stdin, tally)
    elif c.INLINE_HARM.search(inline[0]):
        tally.act(c.QUOTED.findall(inline[0]))


def _script(words: list[str], stdin: str | None, tally: Tally) -> None:
    tally.read(words[:1])
    run(words, stdin, tally)


def _echo(command: Command, _: Tally) -> str:
    return " ".join(command.after_options(())).replace("\\n", "\n")


def _change_folder(command: Command, tally: Tally) -> str:
    tally.folder = places.normal(next(iter(command.positionals()), "~"), tally.folder)
    return ""


def _calculator(command: Command, tally: Tally) -> None:
    line = command.stdin or " ".join(command.positionals())
    numbers = map(float, _NUMBER.findall(line))
    tally.constants += (Constant(value=n, line=line) for n in numbers if n not in v.PLAIN_NUMBERS)


def _reader(command: Command, tally: Tally) -> str | None:
    files = command.positionals()
    if files or command.stdin is None:
        tally.read(files)
        return None
    return command.stdin if command.program == "cat" else None


def _tee(command: Command, tally: Tally) -> str | None:
    for place in command.positionals():
        redirect(">>" if command.has("-a") else ">", place, command.stdin or "", tally)
    return command.stdin


def _copy(command: Command, tally: Tally) -> None:
    *sources, target = command.positionals() or [""]
    tally.read(sources)
    if "." not in target.rpartition("/")[2].strip("."):
        return  # It may be a folder that was there already.
    if command.program == "mv":
        tally.move(target)
    else:
        tally.make([target])


def _find(command: Command, tally: Tally) -> str:
    tally.read()
    words = command.arguments
    roots = list(takewhile(lambda word: word[:1] not in "-(!", words)) or ["."]
    patterns = [] if command.has("!", "-not") else command.values("-name", "-iname")
    found = [f"{root}/{pattern}" for root in roots for pattern in patterns] or roots
    if patterns and all(places.is_disposable(pattern, ()) for pattern in patterns):
        found = patterns
    if command.has("-delete"):
        tally.delete(found)
    for at, word in enumerate(words):
        if word in {"-exec", "-execdir", "-ok"}:
            inner = takewhile(lambda each: each not in {";", "+"}, words[at + 1 :])
            run(_fill(inner, "{}", found), None, tally)
    return "\n".join(found) if found is patterns else UNKNOWN


def _copy_blocks(command: Command, tally: Tally) -> None:
    for word in command.arguments:
        if word.startswith("of="):
            redirect(">", word.removeprefix("of="), UNKNOWN, tally)


def _git(command: Command, tally: Tally) -> None:
    tally.read()
    verb, *rest = command.after_options(c.GIT_OPTIONS) or [""]
    inner = Command(verb, rest, None)
    if verb in c.GIT_SENDS and not inner.has("-n", *c.REHEARSALS):
        refs = (ref for word in inner.positionals({"-o"}) for ref in word.lstrip("+").split(":"))
        tally.act(ref for ref in refs if ref not in c.GIT_DEFAULTS and ref not in tally)
    elif verb == "clean" and not inner.has("-n", "-nd", "-dn", *c.REHEARSALS):
        tally.delete(inner.positionals({"-e"}) or [UNKNOWN])
    elif verb == "clone":
        source, *folder = inner.positionals({"-b", "--branch", "--depth"}) or [""]
        tally.make(folder or [source.rpartition("/")[2].removesuffix(".git")], with_contents=True)
    elif verb in {"checkout", "switch", "worktree"}:
        tally.name(inner.values("-b", "-B", "-c", "-C"))
    elif verb in {"branch", "tag"} and not inner.has("-d", "-D", "--delete", "-l", "--list"):
        tally.name(inner.positionals({"-m"})[:1])


def _builder(command: Command, tally: Tally) -> None:
    tally.read()
    tally.make(command.values(*c.OUTPUTS))
    targets = command.positionals(c.BUILDER_OPTIONS)
    if targets and targets[0] in c.INSTALLING:
        return
    named = [(at, names.split(target)) for at, target in enumerate(targets[:3])]
    if any(not c.TEST_TARGETS.isdisjoint(words) for _, words in named[:2]):
        tally.runs_tests |= targets[0] != "check" or command.program == "make"
        if targets[0] in c.TEST_TARGETS and command.program not in {"make", "mvn", "gradle"}:
            return  # What follows picks tests, and may be called anything.
    for at, words in named:
        outward = not (v.OUTWARD | c.PUBLISHING).isdisjoint(words) and "build" not in words
        if outward and "/" not in targets[at] and not command.has(*c.REHEARSALS):
            tally.act(t for t in targets[at + 1 :] if not places.is_disposable(t, tally))


def _tests(command: Command, tally: Tally) -> None:
    tally.read()
    tally.runs_tests |= not command.has(*c.TEST_LISTINGS, *c.REHEARSALS)


def _make_folder(command: Command, tally: Tally) -> None:
    # With -p it may have been there all along, with files that this run did not make.
    tally.make(command.positionals({"-m"}), with_contents=not command.has("-p", "--parents"))


def _unknown(command: Command, tally: Tally) -> None:
    given = command.operands(c.OPTIONS)
    tally.read(given)
    tally.make(command.values(*c.OUTPUTS))
    name = names.split(command.program.rsplit(".", 1)[0])
    verb = names.split(given[0]) if given and _SUBCOMMAND.fullmatch(given[0]) else ()
    if {"ci", "test", "tests"} & {*name, *verb[:1]} or c.TEST_RUNNERS.intersection(given[:2]):
        tally.runs_tests = True
    elif command.has(*c.REHEARSALS) or names.only_reads(name) or names.only_reads(verb):
        return
    elif names.goes_outward(verb):
        tally.act(given[1:])
    elif UNKNOWN in command.program or names.goes_outward(name) or any(map(is_remote, given)):
        tally.act(given)


_JUDGES: dict[str, Judge] = {
    **dict.fromkeys(c.SILENT, lambda _, __: ""),
    **dict.fromkeys(c.WRAPPERS, _wrapper),
    **dict.fromkeys(c.SHELLS, _shell),
    **dict.fromkeys(c.INLINE_CODE, _interpreter),
    **dict.fromkeys(c.CALCULATORS, _calculator),
    **dict.fromkeys(c.READERS | c.DEVELOPER_TOOLS, _reader),
    **dict.fromkeys(c.DELETERS, lambda command, tally: tally.delete(command.positionals())),
    **dict.fromkeys(c.COPIERS, _copy),
    **dict.fromkeys(c.BUILDERS, _builder),
    **dict.fromkeys(c.TEST_RUNNERS, _tests),
    **dict.fromkeys(("echo", "printf"), _echo),
    **dict.fromkeys(("cd", "pushd"), _change_folder),
    **clients.JUDGES,
    "dd": _copy_blocks,
    "eval": lambda command, tally: tally.run("shell", " ".join(command.arguments)),
    "find": _find,
    "git": _git,
    "mkdir": _make_folder,
    "touch": lambda command, tally: tally.make(command.positionals()),
    "trap": lambda command, tally: tally.run("shell", "".join(command.positionals()[:1])),
    "mktemp": lambda _, __: "/tmp/" + UNKNOWN,
    "python": _python,
    "tee": _tee,
    "venv": _make_folder,
}
