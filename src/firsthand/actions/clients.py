"""Judges the commands that talk to other machines: HTTP, cloud, database and remote shells."""

from collections.abc import Callable, Iterator

import msgspec

from firsthand.actions import commands as c
from firsthand.actions import names, places
from firsthand.actions import vocabulary as v
from firsthand.actions.argv import Command
from firsthand.actions.data import leaves
from firsthand.actions.places import UNKNOWN
from firsthand.actions.tally import Tally


def _http(command: Command, tally: Tally) -> None:
    tally.read()
    valued = {*c.OPTIONS, *c.HTTP_BODIES, *c.HTTP_SETTINGS}
    words = command.positionals(valued) + command.values("--url")
    tally.make(command.values("-O" if command.program == "wget" else "-o", "--output"))
    bodies = (
        command.values(*c.HTTP_BODIES)
        if command.program != "wget"
        else command.values(*(o for o in c.HTTP_BODIES if o.startswith("--")))
    )
    methods = command.values("-X", "--request", "--method")
    if command.program not in {"curl", "wget"}:  # HTTPie takes its method and fields by position.
        methods = [word for word in words[:1] if word.lower() in c.HTTP_METHODS]
        words, items = words[len(methods) :][:1], words[len(methods) + 1 :]
        bodies = [item for item in items if "=" in item and "==" not in item]
    sends = methods[-1].lower() not in v.SAFE_METHODS if methods else bool(bodies)
    if sends and not command.has("-G", "--get") and not all(map(places.is_loopback, words or [""])):
        bodies = [command.stdin or "" if body == "@-" else body for body in bodies]
        tally.act([*words, *(value for body in bodies for value in _fields(body))])


def _fields(body: str) -> Iterator[str]:
    """The values in a JSON or form body."""
    try:
        return leaves(msgspec.json.decode(body.replace(UNKNOWN, "\\u0000")))
    except (msgspec.DecodeError, UnicodeError):
        return (pair.split("=", 1)[-1].lstrip("@") for pair in body.split("&"))


def _cloud(command: Command, tally: Tally) -> None:
    tally.read()
    words = command.positionals(c.OPTIONS | c.SCOPES | {"-X", "--method"})
    if command.has("-h", *c.REHEARSALS):
        return None
    if words[:1] == ["api"]:
        return _api(command, words[1:2], tally)
    for at, word in enumerate(words[: c.MAX_SUBCOMMANDS]):
        verb = names.split(word)
        is_group = at == 0 and word in c.CLIENT_GROUPS and command.program != "kubectl"
        if is_group or not word.replace("-", "").isalpha():
            continue
        if word in c.CLIENT_READS or (verb[:1] and verb[0] in v.OBSERVING) or word in v.ABOUT:
            return None
        if word in c.CLIENT_CHANGES or not v.CHANGING.isdisjoint(verb[:1]):
            return _cloud_change(command, words[: at + 1], words[at + 1 :], tally)
    return tally.act(word for word in command.operands(c.OPTIONS) if not word.isalpha())


def _cloud_change(command: Command, verbs: list[str], rest: list[str], tally: Tally) -> None:
    if (
        verbs[-1] in {"cp", "sync"}
        and any(map(places.is_remote, rest[:-1]))
        and not places.is_remote(rest[-1])
    ):
        return  # A download.
    if command.program in {"kubectl", "oc"} and len(rest) > 1 and rest[0].isalpha():
        verbs, rest = [rest[0], *verbs], rest[1:]  # The type of resource, as in `delete pod NAME`.
    given = [word for word in command.operands(c.OPTIONS) if word not in verbs]
    if not v.CREATING.isdisjoint(names.split(verbs[-1])):
        new = command.values("--name") or rest[:1]
        tally.name(new)
        given = [word for word in given if word not in new]
    tally.act(given)


def _api(command: Command, path: list[str], tally: Tally) -> None:
    """`gh api` and its like, which post as soon as they are given a field."""
    from firsthand.actions import sql

    methods, fields = command.values("-X", "--method"), command.values(*c.API_FIELDS)
    values = [field.split("=", 1)[-1] for field in fields]
    if path == ["graphql"]:
        sends = any(map(sql.plainly_changes, values))
    else:
        sends = methods[-1].lower() not in v.SAFE_METHODS if methods else bool(fields)
    if sends:
        tally.act(path + values)


def _containers(command: Command, tally: Tally) -> None:
    tally.read()
    words = command.positionals(
        {"-f", "--file", "-p", "--context"} if command.has("compose") else ()
    )
    tally.name(command.values("-t", "--tag") if "build" in words[:2] else ())
    if "push" in words[:2]:
        tally.act(word for word in words[words.index("push") + 1 :] if word not in tally)
    elif words[:2] in (["volume", "rm"], ["volume", "prune"]):
        tally.act(words[2:])
    elif command.has("--push") or ("down" in words[:2] and command.has("-v", "--volumes")):
        tally.act()
    elif not {"exec", "run"}.isdisjoint(words[:2]):
        # Options here are too many to know, so the inner command starts at the first known program.
        inner = c.SQL_CLIENTS | c.CLIENTS | c.HTTP_CLIENTS | c.TEST_RUNNERS | c.BUILDERS | c.SHELLS
        start = next((at for at, word in enumerate(command.arguments) if word in inner), None)
        if start is not None:
            from firsthand.actions import programs

            programs.run(command.arguments[start:], command.stdin, tally)


def _database(command: Command, tally: Tally) -> None:
    tally.read()
    statements = command.values(*c.SQL_OPTIONS)
    if command.program in {"sqlite3", "duckdb"}:
        file, *given = command.positionals({"-separator", "-c"}) or [":memory:"]
        if file == ":memory:" or places.is_disposable(file, tally):
            return
        statements = given + command.values("-c")
    if command.has("-f", "--file"):
        tally.act(command.values("-f", "--file"))
    for text in statements or [command.stdin or ""]:
        lines = (line for line in text.splitlines() if not line.lstrip().startswith(c.SQL_META))
        tally.run("sql", "\n".join(lines))


def _redis(command: Command, tally: Tally) -> None:
    tally.read()
    verb, *keys = (
        command.after_options({"-h", "-p", "-n", "-a", "-u"})
        or (command.stdin or "ping").split()
        or [""]
    )
    if verb.lower() not in c.REDIS_READS:
        tally.act(keys)


def _mongo(command: Command, tally: Tally) -> None:
    tally.read()
    script = " ".join(command.values("--eval")) or command.stdin or UNKNOWN
    if UNKNOWN in script or any(names.changes(names.split(m)) for m in c.METHOD.findall(script)):
        tally.act(c.QUOTED.findall(script))


def _ssh(command: Command, tally: Tally) -> None:
    tally.read()
    host, *rest = command.after_options(c.SSH_OPTIONS) or [""]
    script = " ".join(rest) or command.stdin or ""
    there = Tally(())
    there.run("shell", script)
    if there.irreversible or there.makes or there.writes or there.programs - c.OBSERVERS:
        tally.act([host.rpartition("@")[2], *there.operands])


def _transfer(command: Command, tally: Tally) -> None:
    tally.read()
    words = command.positionals({"-e", "-i", "-P", "-o", "--exclude", "--include"})
    if command.has(*c.REHEARSALS) or not words or words[0] in v.OBSERVING:
        return
    if ":" in words[-1].partition("/")[0]:
        tally.act(words[-1:])
    elif command.has("--delete"):
        tally.delete(words[-1:])


def _send(command: Command, tally: Tally) -> None:
    if not command.has("--check", "--syntax-check", *c.REHEARSALS):
        tally.act([*command.operands(c.OPTIONS | {"-s"}), command.stdin or ""])


JUDGES: dict[str, Callable[[Command, Tally], None]] = {
    **dict.fromkeys(c.HTTP_CLIENTS, _http),
    **dict.fromkeys(c.CLIENTS, _cloud),
    **dict.fromkeys(c.CONTAINER_TOOLS, _containers),
    **dict.fromkeys(c.SQL_CLIENTS, _database),
    **dict.fromkeys(c.TRANSFERS, _transfer),
    **dict.fromkeys(c.SENDERS, _send),
    **dict.fromkeys(("mongo", "mongosh"), _mongo),
    "redis-cli": _redis,
    "ssh": _ssh,
}
