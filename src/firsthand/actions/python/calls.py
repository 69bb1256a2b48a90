"""Reads Python code with `ast`. A call to a tool from code is judged by the tool's name."""

import ast
from collections.abc import Iterator

from firsthand.actions import places, scripts, sql, values
from firsthand.actions.builder import EffectBuilder
from firsthand.actions.effect import Constant
from firsthand.actions.places import UNKNOWN
from firsthand.actions.python import constants, parsing
from firsthand.actions.python import libraries as lib
from firsthand.actions.python.scope import Scope
from firsthand.actions.shell.argv import as_script
from firsthand.actions.tools import names
from firsthand.actions.tools import vocabulary as v
from firsthand.actions.tools.calls import profile_of
from firsthand.actions.tools.judges import effect_of
from firsthand.actions.tools.purposes import Purpose
from firsthand.memo import remembered
from firsthand.terms import ActionKind


def read(text: str, builder: EffectBuilder) -> None:
    """Note what a program does."""
    scope, found, complete = _analyse(text)
    own = {module for module in sorted(scope.modules) if _import(module, builder)}
    before = builder.deeds
    # A name that the code does not bind is a tool or, in a notebook, what an earlier step found.
    outside = set(scope.free)
    for call, path in scope.called:
        if path.partition(".")[0] not in own:
            _Call(call, path, scope, builder, outside).judge()
    builder.parsed &= complete or builder.deeds == before
    unknown = scope.modules - own - lib.PURE - lib.SYSTEM
    builder.reads_world |= scope.reads_environment or bool(unknown or outside) or not complete
    builder.constants += found
    if not builder.scripts:
        builder.name(f"{name}()" for name in sorted(scope.callables))


@remembered(1024)  # A script is often run many times over.
def _analyse(code: str) -> tuple[Scope, list[Constant], bool]:
    tree, text, complete = parsing.parse(code)
    scope = Scope(tree, values.room_for(text))
    return scope, list(constants.find(scope.statements, text, scope.defined)), complete


def _import(module: str, builder: EffectBuilder) -> bool:
    """Read a module if the run wrote it, and return whether it did."""
    beside = builder.scripts[-1][0].rpartition("/")[0] if builder.scripts else ""
    place = builder.place(places.normal(f"{module}.py", beside))
    if not builder.holds_whole(place):
        return False
    return place in builder.runs or scripts.run(place, (), builder, "python")


class _Call:
    """One call in the code."""

    def __init__(
        self, node: ast.Call, path: str, scope: Scope, builder: EffectBuilder, outside: set[str]
    ) -> None:
        self._outside = outside
        self._node, self._scope, self._builder = node, scope, builder
        self._path = path
        self._name = self._path.rpartition(".")[2]
        self._words = names.split(self._name)

    def judge(self) -> None:
        path, builder = self._path, self._builder
        builder.reads_world |= path.partition(".")[0] in lib.SYSTEM
        if path in lib.DELETERS:
            builder.delete(self._first())
        elif path in lib.MAKERS:
            builder.make(self._first())
        elif path in lib.SHELL_RUNNERS:
            self._run_shell()
        elif path in lib.TEST_RUNNERS:
            builder.runs_tests = True
        elif path in {"exec", "eval"}:
            for text in self._first():
                builder.run("python", text)
        elif self._name in self._scope.defined and self._is_local():
            return
        elif path in self._scope.free and not builder.scripts:  # A file is given no tools.
            self._tool()
        elif not self._file_access():
            self._library()

    def _tool(self) -> None:
        # A class, or a name that `import *` may have brought, is unlikely to be a tool.
        is_library = self._scope.open_ended or self._name[0].isupper()
        if f"{self._name}()" in self._builder or (
            is_library and not names.goes_outward(self._words)
        ):
            return
        given = {
            k.arg: "\n".join(self._scope.values(k.value)) for k in self._node.keywords if k.arg
        }
        if self._node.args:
            takes_path = profile_of(self._name).purpose in {Purpose.EDIT, Purpose.DELETE}
            given["path" if takes_path else "input"] = "\n".join(self._first())
        self._builder.spend(sum(map(len, given.values())))
        effect = effect_of(self._name, given, self._builder.workspace)
        self._builder.writes += effect.writes
        self._builder.reads += effect.reads
        self._builder.uses += effect.uses
        self._builder.say(effect.sends)
        if effect.answers or effect.thinks or effect.computes:
            self._outside.discard(self._name)
        if effect.kind in {ActionKind.IRREVERSIBLE, ActionKind.REVERSIBLE}:
            self._builder.send(effect.code.operands if effect.code else self._operands())
            self._builder.parsed &= effect.code is None or effect.code.parsed

    def _file_access(self) -> bool:
        name, builder = self._name, self._builder
        if name in {"unlink", "rmdir"}:
            builder.delete(self._receiver())
        elif name in {"write", "write_text", "writelines", "writerow", "writerows"}:
            if not self._is_local():
                return False
            self._store(self._receiver(), list(self._operands()), whole=name == "write_text")
        elif name in {"dump", "safe_dump"} and len(self._node.args) > 1:
            self._store(self._scope.values(self._node.args[1]), self._first(), whole=False)
        elif name in lib.SAVING_METHODS and self._is_local():
            builder.make(targets := self._first())
            if any(map(places.is_remote, targets)):
                builder.act(targets)
        elif name == "open" and (mode := "".join(self._given("mode", 1))[:1]) in {"w", "x", "a"}:
            self._store(self._first() if mode != "a" else [], [], whole=True)
        else:
            return False
        return True

    def _store(self, paths: list[str], texts: list[str], *, whole: bool) -> None:
        text = "\n".join(texts)
        for path in paths:
            self._builder.spend(len(text))
            self._builder.write(path, text, whole=whole or self._is_empty(path))
        self._builder.make(paths if whole else ())

    def _is_empty(self, path: str) -> bool:
        """Whether this code has just made the file, and put nothing in it yet."""
        place = self._builder.place(path)
        return not self._builder.text_of(place) and place in self._builder.makes

    def _library(self) -> None:
        words, builder = self._words, self._builder
        if self._name in lib.SQL_METHODS and self._node.args:
            self._run_sql()
        elif self._name in {"request", "Request", "urlopen"}:
            methods = self._given("method", 0 if self._name == "request" else None)
            has_body = self._name != "request" and self._given("data", 1)
            if any(m.lower() not in v.SAFE_METHODS for m in methods) or (has_body and not methods):
                self._send()
        elif words and words[0] in lib.LOADING:
            if not self._loads_own_text():
                builder.read(self._first() if self._node.args else self._receiver())
        elif self._is_local():
            if self._path.partition(".")[0] not in lib.PURE and self._reaches_out():
                self._send()
        elif self._name[:1].islower() and not self._is_housekeeping() and names.acts(words[:1]):
            self._send()

    def _loads_own_text(self) -> bool:
        given = self._node.args[:1]
        return any(self._scope.origin(each).endswith("StringIO") for each in given)

    def _reaches_out(self) -> bool:
        # `lock.release()` and `generator.send(None)` name nothing to act on.
        if self._name in lib.STAYING_HERE or self._name[:1].isupper():
            return False
        if not names.goes_outward(self._words):
            return False
        return len(self._words) > 1 or any(each != UNKNOWN for each in self._operands())

    def _is_housekeeping(self) -> bool:
        owner = self._path.rpartition(".")[0].rpartition(".")[2]
        return self._name in lib.HOUSEKEEPING or owner in lib.REPLY_PARTS

    def _is_local(self) -> bool:
        return self._path.partition(".")[0] not in lib.REMOTE

    def _send(self) -> None:
        operands = list(self._operands())
        addresses = [each for each in operands if "://" in each] or operands[:1]
        if not (addresses and all(map(places.is_loopback, addresses))):
            self._builder.send(each for each in operands if each.lower() not in v.METHODS)

    def _run_shell(self) -> None:
        given = self._scope.resolve(self._node.args[0]) if self._node.args else None
        if isinstance(given, ast.List | ast.Tuple):
            words = [
                [as_script([each]) for each in self._scope.values(item)] for item in given.elts
            ]
            lines = values.combined(words, values.room_for(""), " ")
        else:
            lines = self._first()
        for line in lines:
            self._builder.run("shell", line)

    def _run_sql(self) -> None:
        is_local = "sqlite3" in self._scope.modules
        if ":memory:" in self._scope.literals or (
            is_local and not any(map(sql.may_lose_data, self._first()))
        ):
            return
        statement = self._builder.apart()
        for text in self._first():
            statement.run("sql", text)
        self._builder.read()
        if statement.deeds:
            self._builder.send([*statement.operands, *statement.sends, *self._operands(skip=1)])
            self._builder.parsed &= statement.parsed

    def _given(self, keyword: str, position: int | None) -> list[str]:
        nodes = [] if position is None else self._node.args[position : position + 1]
        nodes += [each.value for each in self._node.keywords if each.arg == keyword]
        return self._scope.values(nodes[0]) if nodes else []

    def _first(self) -> list[str]:
        nodes = self._node.args or [keyword.value for keyword in self._node.keywords]
        return self._scope.values(nodes[0]) if nodes else [UNKNOWN]

    def _receiver(self) -> list[str]:
        func = self._node.func
        return self._scope.values(func.value) if isinstance(func, ast.Attribute) else [UNKNOWN]

    def _operands(self, skip: int = 0) -> Iterator[str]:
        keywords = [
            each.value for each in self._node.keywords if not _is_choice(each.arg, self._words)
        ]
        for node in self._node.args[skip:] + keywords:
            found = self._scope.values(node)
            self._builder.spend(len(found))
            yield from found


def _is_choice(keyword: str | None, function: names.Words) -> bool:
    """Whether an argument is a setting, or names what is created: `create_bucket(Bucket=...)`."""
    words = names.split(keyword or "")
    is_new = function[:1] == ("create",) and set(words) <= {*function[1:], "id", "name"}
    return bool(words) and (words[-1] in lib.SETTINGS or is_new)
