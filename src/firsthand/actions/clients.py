"""Judges the commands that talk to other machines: HTTP, cloud, database and remote shells."""

from collections.abc import Callable, Iterator
from itertools import dropwhile

import msgspec

from firsthand.actions import commands as c
from firsthand.actions import names, places
from firsthand.actions import vocabulary as v
from firsthand.actions.argv import Command, as_script
from firsthand.actions.places import UNKNOWN
from firsthand.actions.tally import Tally
from firsthand.nested import leaves


def _http(command: Command, tally: Tally) -> None:
    options = c.HTTP_BODIES[command.program]
    urls = command.positionals(c.OPTIONS | c.HTTP_SETTINGS | options) + command.values("--url")
    methods = ["get"] if command.has("-G", "--get") else []
    methods += command.values("-X", "--request", "--method")
    bodies = [(command.stdin or "") if each == "@-" else each for each in command.values(*options)]
    tally.make(command.values("-O" if command.program == "wget" else "-o", "--output"))
    _request(methods, urls, bodies, tally)


def _httpie(command: Command, tally: Tally) -> None:
    words = command.positionals(c.OPTIONS)
    methods = [word for word in words[:1] if word.lower() in v.METHODS]
    rest = words[len(methods) :]
    _request(methods, rest[:1], [item for item in rest[1:] if item.count("=") == 1], tally)


def _request(methods: list[str], urls: list[str], bodies: list[str], tally: Tally) -> None:
    """A request sends if its method says so or, with no method, if it has a body."""
    tally.read()
    sends = methods[-1].lower() not in v.SAFE_METHODS if methods else bool(bodies)
    if sends and not (urls and all(map(places.is_loopback, urls))):
        routes = (part for url in urls for part in _pointers(url))
        tally.act([*routes, *(value for body in bodies for value in _fields(body))])


def _pointers(url: str) -> list[str]:
    """A request's address may lack its scheme or, with `gh api` or "$API/...", its host."""
    host, _, route = url.partition("/")
    return [url] if "://" in url else [host] * ("." in host) + places.route_pointers(route)


def _fields(body: str) -> Iterator[str]:
    """The values in a JSON or form body."""
    try:
        return leaves(msgspec.json.decode(body.replace(UNKNOWN, "\\u0000")))
    except (msgspec.DecodeError, UnicodeError):
        return (pair.split("=", 1)[-1].lstrip("@") for pair in body.split("&"))


def _cloud(command: Command, tally: Tally) -> None:
    tally.read()
    words = command.positionals(c.OPTIONS | c.SCOPES | c.HTTP_SETTINGS)
    if command.has("-h", *c.REHEARSALS):
        return
    if words[:1] == ["api"]:
        _api(command, words[1:2], tally)
        return
    # kubectl's first word is always its verb. Other clients may name a group of verbs first.
    start = command.program != "kubectl" and not c.CLIENT_GROUPS.isdisjoint(words[:1])
    for at, word in enumerate(words[start : c.MAX_SUBCOMMANDS], start):
        verb = word.partition("-")[0]
        if word in c.CLIENT_READS or verb in v.OBSERVING or word in v.ABOUT:
            return
        if word in c.CLIENT_CHANGES or verb in v.CHANGING:
            _cloud_change(command, words[: at + 1], words[at + 1 :], tally)
            return
    tally.act(word for word in command.operands(c.OPTIONS) if not word.isalpha())


def _cloud_change(command: Command, verbs: list[str], rest: list[str], tally: Tally) -> None:
    remote = [places.is_remote(word) for word in rest]
    if verbs[-1] in {"cp", "sync"} and any(remote) and not remote[-1]:
        return  # A download.
    given = [word for word in command.operands(c.OPTIONS) if word not in verbs]
    if command.program in {"kubectl", "oc"} and rest:
        # The type of resource is no claim, in `delete pod NAME` or in `delete pod/NAME`.
        kind, slash, name = rest[0].partition("/")
        if kind.isalpha() and rest[0] in given and not command.has("-f") and (slash or rest[1:]):
            given[given.index(rest[0])] = rest[0] = name
            rest = list(filter(None, rest))
    if verbs[-1].partition("-")[0] in v.CREATING:
        tally.name(command.values("--name") or rest[:1])
    tally.act(word for word in given if word not in tally)


def _api(command: Command, path: list[str], tally: Tally) -> None:
    """`gh api` and its like, which post as soon as they are given a field."""
    from firsthand.actions import sql

    fields = command.values(*c.API_FIELDS)
    if path != ["graphql"]:
        _request(command.values("-X", "--method"), path, fields, tally)
    elif any(sql.plainly_changes(field.partition("=")[2]) for field in fields):
        _request([], [], fields, tally)


def _containers(command: Command, tally: Tally) -> None:
    tally.read()
    words = command.positionals({"-f", "--file", "-p", "--context"})
    verbs = set(words[:2])
    if "build" in verbs:
        tally.name(command.values("-t", "--tag"))
    if "push" in verbs:
        tally.act(word for word in words[words.index("push") + 1 :] if word not in tally)
    elif verbs in ({"volume", "rm"}, {"volume", "prune"}):
        tally.act(words[2:])
    elif command.has("--push") or ("down" in verbs and command.has("-v", "--volumes")):
        tally.act()
    elif verbs & {"exec", "run"}:
        inner = dropwhile(lambda word: word not in c.IN_CONTAINERS, command.arguments)
        tally.run("shell", as_script(inner, command.stdin))


def _database(command: Command, tally: Tally) -> None:
    from firsthand.actions import sql

    tally.read()
    statements = command.values(*c.SQL_OPTIONS)
    if command.program in {"sqlite3", "duckdb"}:
        file, *given = command.positionals({"-separator", "-c"}) or [":memory:"]
        if file == ":memory:" or places.is_disposable(file, tally):
            return
        statements = given + command.values("-c") or [command.stdin or ""]
        if not any(map(sql.may_lose_data, statements)):
            return  # Filling a local file is like writing one.
    if command.has("-f", "--file"):
        tally.act(command.values("-f", "--file"))
    for text in statements or [command.stdin or ""]:
        tally.run("sql", c.SQL_META.sub("", text))


def _redis(command: Command, tally: Tally) -> None:
    tally.read()
    words = command.after_options({"-h", "-p", "-n", "-a", "-u"}) or (command.stdin or "").split()
    if words and words[0].lower() not in c.REDIS_READS:
        tally.act(words[1:])


def _mongo(command: Command, tally: Tally) -> None:
    tally.read()
    script = " ".join(command.values("--eval")) or command.stdin or UNKNOWN
    if UNKNOWN in script or any(
        names.changes(names.split(m)) for m in c.MONGO_METHOD.findall(script)
    ):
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
    **dict.fromkeys(c.HTTP_BODIES, _http),
    **dict.fromkeys(c.HTTPIE, _httpie),
    **dict.fromkeys(c.CLIENTS, _cloud),
    **dict.fromkeys(c.CONTAINER_TOOLS, _containers),
    **dict.fromkeys(c.SQL_CLIENTS, _database),
    **dict.fromkeys(c.TRANSFERS, _transfer),
    **dict.fromkeys(c.SENDERS, _send),
    **dict.fromkeys(("mongo", "mongosh"), _mongo),
    "redis-cli": _redis,
    "ssh": _ssh,
}
