"""Judges a tool call by its name, and then by as much of its arguments as the name calls for."""

from collections.abc import Callable, Container, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from firsthand.actions import builtin, names, places
from firsthand.actions import vocabulary as v
from firsthand.actions.effect import Effect, Language, Write
from firsthand.actions.names import Purpose, Words
from firsthand.events import Tool, ToolCall
from firsthand.nested import leaves
from firsthand.terms import ActionKind

if TYPE_CHECKING:
    from firsthand.policy import Policy

Arguments = Mapping[str, object]

_READ = Effect(kind=ActionKind.READ)
_SCRATCH = Effect(kind=ActionKind.SCRATCH)
_IRREVERSIBLE = Effect(kind=ActionKind.IRREVERSIBLE)
_CREATION = Effect(kind=ActionKind.IRREVERSIBLE, creates=True)
_HANDOFF = Effect(kind=ActionKind.SCRATCH, delegates=True)
_COMPUTATION = Effect(kind=ActionKind.SCRATCH, computes=True)
_ANSWER = Effect(kind=ActionKind.ANSWER, answers=True)

_TELLING_KEYS = frozenset({*v.PATH_KEYS, *v.VERB_KEYS})


class _Name(NamedTuple):
    words: Words
    judge: "Callable[[_Name, Arguments, Container[str]], Effect | None] | None"
    """Looks at the arguments, and returns None if they do not bear the name out."""
    plain: Effect
    """The effect when the arguments add nothing."""


def classify(
    call: ToolCall, policy: "Policy", *, declared: Tool | None = None, made: Container[str] = ()
) -> Effect:
    """What a call does. `made` holds the `makes` of the run's earlier effects."""
    effect = _HANDOFF if call.handoff else effect_of(call.tool, call.arguments, made)
    # A server's hint settles an unknown name. It does not outweigh a name that says otherwise.
    if declared and declared.read_only and effect is _IRREVERSIBLE:
        effect = effect if names.changes(_name(call.tool).words) else _READ
    rule = policy.rule_for(call.tool)
    if rule is None or rule.kind is None or rule.kind is effect.kind:
        return effect
    if rule.kind in {ActionKind.READ, ActionKind.SCRATCH}:
        return replace(effect, kind=rule.kind, answers=False)
    # Code that seemed harmless has no operands, so all its arguments are claims instead.
    code = effect.code if effect.kind is ActionKind.IRREVERSIBLE else None
    answers = rule.kind is ActionKind.ANSWER
    return replace(
        effect, kind=rule.kind, code=code, answers=answers, delegates=False, thinks=False
    )


def effect_of(tool: str, arguments: Arguments, made: Container[str] = ()) -> Effect:
    """What a call does when no policy speaks of it."""
    name = _name(tool)
    return (name.judge and name.judge(name, arguments, made)) or name.plain


@lru_cache(maxsize=4096)
def _name(tool: str) -> _Name:
    words = names.split(tool)
    if known := builtin.EFFECTS.get(tool):
        return _Name(words, None, known)
    purpose = builtin.PURPOSES.get(tool) or names.purpose(words)
    if purpose is Purpose.READ or names.only_reads(words):
        stores = tuple({v.STORES[word]: None for word in words if word in v.STORES})
        plain = Effect(kind=ActionKind.READ, reads=stores)
    else:
        plain = _IRREVERSIBLE if v.CREATING.isdisjoint(words) else _CREATION
    return _Name(words, _JUDGES.get(purpose), _ANSWER if purpose is Purpose.ANSWER else plain)


def _read(name: _Name, arguments: Arguments, _: Container[str]) -> Effect | None:
    if _TELLING_KEYS.isdisjoint(arguments):
        return None
    if any(names.changes(names.split(verb)) for verb in _strings(arguments, v.VERB_KEYS)):
        return _IRREVERSIBLE
    return replace(name.plain, reads=name.plain.reads + _paths(arguments))


def _request(name: _Name, arguments: Arguments, made: Container[str]) -> Effect | None:
    if name.plain.kind is ActionKind.READ:
        return _read(name, arguments, made)
    method = next(_strings(arguments, ("method",)), "")
    return _READ if method.lower() in v.SAFE_METHODS else None


def _think(name: _Name, arguments: Arguments, _: Container[str]) -> Effect | None:
    # A note on a ticket, or the plan of an account, is somebody else's record.
    if any(key != "id" and not v.RECORDS.isdisjoint(names.split(key)) for key in arguments):
        return None
    text = "\n".join(leaves(arguments))
    writes = tuple({Write(v.STORES[word], text) for word in name.words if word in v.STORES})
    return Effect(kind=ActionKind.SCRATCH, thinks=True, writes=writes)


def _compute(name: _Name, arguments: Arguments, _: Container[str]) -> Effect | None:
    if any(not v.RECORDS.isdisjoint(names.split(key)) for key in arguments):
        # `calculate_shipping(order_id)` looks the order up. `add(user_id)` is no sum.
        return None if "add" in name.words else _READ
    if "add" in name.words and any(map(str.isalpha, "".join(leaves(arguments)))):
        return None
    return _COMPUTATION


def _handoff(name: _Name, arguments: Arguments, _: Container[str]) -> Effect | None:
    # `transfer_to_savings(amount=500)` moves money, not the conversation.
    if name.words[-1] in v.HOLDINGS:
        return None
    # `transfer_to_ward(patient="P-1")` moves a patient. An agent may be told an id.
    if v.ROLES.isdisjoint(name.words) and any(map(v.CODE_NAME.fullmatch, leaves(arguments))):
        return None
    for key, value in arguments.items():
        if not v.HOLDINGS.isdisjoint(names.split(key)) or type(value) in {int, float}:
            return None
    return _HANDOFF


def _role(name: _Name, arguments: Arguments, made: Container[str]) -> Effect | None:
    # `find_expert(query=...)` is a search, but `search_agent(task=...)` is an agent.
    keys = v.REQUEST_KEYS if name.plain.kind is ActionKind.READ else arguments
    asked = any(
        key in v.REQUEST_KEYS or " " in str(arguments[key]) for key in keys if key in arguments
    )
    return _handoff(name, arguments, made) if asked else None


def _answer(name: _Name, arguments: Arguments, _: Container[str]) -> Effect | None:
    acts = name.words in v.ALSO_ACTS and any("id" in names.split(key) for key in arguments)
    return _IRREVERSIBLE if acts else None


def _edit(name: _Name, arguments: Arguments, _: Container[str]) -> Effect | None:
    paths = _paths(arguments)
    if _elsewhere(arguments) or any(map(places.is_remote, paths)):
        return None
    if arguments.get("command") == "view":
        return Effect(kind=ActionKind.READ, reads=paths)
    text = "\n".join(leaves(arguments, skip=v.REPLACED_KEYS | _TELLING_KEYS))
    paths = paths or tuple(map(places.normal, v.PATCHED_FILE.findall(text)))
    if not paths:
        return None
    whole = not v.WRITING.isdisjoint(name.words) or arguments.get("command") == "create"
    writes = tuple(Write(path, text) for path in paths)
    return Effect(kind=ActionKind.SCRATCH, writes=writes, makes=paths if whole else ())


def _delete(_: _Name, arguments: Arguments, made: Container[str]) -> Effect | None:
    paths = _paths(arguments)
    harmless = paths and all(places.is_disposable(path, made) for path in paths)
    return _SCRATCH if harmless and not _elsewhere(arguments) else None


def _git(name: _Name, _: Arguments, made: Container[str]) -> Effect | None:
    effect = _code("shell", " ".join(name.words), made)
    return _SCRATCH if effect.kind is ActionKind.SCRATCH else None


def _sql(name: _Name, arguments: Arguments, made: Container[str]) -> Effect | None:
    from firsthand.actions import sql

    text = next(_strings(arguments, v.SQL_KEYS), "")
    is_sql = "sql" in (*name.words, *arguments) or text.partition(" ")[0] in sql.STATEMENTS
    if name.plain.kind is ActionKind.READ and not is_sql:
        # The query of `query_docs` is likely to be English.
        return _code("sql", text, made) if sql.plainly_changes(text) else None
    saves = names.changes(tuple(word for word in name.words if word not in v.RUNNING))
    effect = _code("sql", text, made)
    return effect if text and (effect.kind is ActionKind.IRREVERSIBLE or not saves) else None


def _runner(default: Language) -> "Callable[[_Name, Arguments, Container[str]], Effect | None]":
    def judge(_: _Name, arguments: Arguments, made: Container[str]) -> Effect | None:
        key = next((key for key in v.CODE_KEYS if key in arguments), None)
        if key is None or _elsewhere(arguments):
            return None
        stated = next(_strings(arguments, ("language", "lang")), "").lower() or default
        if stated not in v.SHELLS | v.PYTHONS:
            return None
        language: Language = "shell" if stated in v.SHELLS else "python"
        text = _program_text(key, arguments[key], arguments.get("args"))
        return None if text is None else _code(language, text, made)

    return judge


def _program_text(key: str, given: object, more: object) -> str | None:
    """Code as text, whether it came as that, as a list of commands or as one command's words."""
    import shlex

    if isinstance(given, str):
        return " ".join([given, *map(shlex.quote, leaves(more))])
    if isinstance(given, list | tuple):
        return "\n".join(leaves(given)) if key == "commands" else shlex.join(leaves(given))
    return None


def _code(language: Language, text: str, made: Container[str]) -> Effect:
    from firsthand.actions.tally import Tally

    tally = Tally(made)
    tally.run(language, text)
    return tally.effect(language, text)


def _elsewhere(arguments: Arguments) -> bool:
    return any(not v.REMOTE.isdisjoint(names.split(key)) for key in arguments)


def _paths(arguments: Arguments) -> tuple[str, ...]:
    return tuple(places.normal(path) for path in _strings(arguments, v.PATH_KEYS) if path)


def _strings(arguments: Arguments, keys: tuple[str, ...]) -> Iterator[str]:
    return leaves([arguments[key] for key in keys if key in arguments])


_JUDGES = {
    Purpose.READ: _read,
    Purpose.REQUEST: _request,
    Purpose.THINK: _think,
    Purpose.COMPUTE: _compute,
    Purpose.ANSWER: _answer,
    Purpose.HANDOFF: _handoff,
    Purpose.ROLE: _role,
    Purpose.EDIT: _edit,
    Purpose.DELETE: _delete,
    Purpose.GIT: _git,
    Purpose.SQL: _sql,
    Purpose.SHELL: _runner("shell"),
    Purpose.PYTHON: _runner("python"),
}
