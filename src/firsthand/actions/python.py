"""Reads Python code with `ast`. A call to a tool from code is judged by the tool's name."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator

from firsthand.actions import constants, names, places, sql
from firsthand.actions import libraries as lib
from firsthand.actions import vocabulary as v
from firsthand.actions.argv import as_script
from firsthand.actions.commands import QUOTED
from firsthand.actions.names import Purpose
from firsthand.actions.places import UNKNOWN
from firsthand.actions.scope import Scope
from firsthand.actions.tally import Tally
from firsthand.actions.tools import effect_of
from firsthand.terms import ActionKind

_MAGIC = re.compile(r"^([ \t]*)([!%])(.*)$", re.MULTILINE)


def read(text: str, tally: Tally) -> None:
    """Note what a program does."""
    text = textwrap.dedent(text).replace(UNKNOWN, "_")
    tree = _parse(text) or _parse(_MAGIC.sub(_as_python, text))
    if tree is None:
        tally.give_up(QUOTED.findall(text))
        return
    scope = Scope(tree)
    for call in scope.calls:
        _Call(call, scope, tally).judge()
    tally.reads_world |= scope.reads_environment or not scope.modules <= lib.PURE | lib.SYSTEM
    # In a notebook, a name that this code does not bind holds what an earlier step found.
    tally.reads_world |= bool(scope.free)
    tally.constants += constants.find(tree, text, scope.defined)
    tally.name(f"{name}()" for name in sorted(scope.callables))


def _parse(text: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # About the agent's escapes, not ours.
            return ast.parse(text)
    except (SyntaxError, ValueError, MemoryError):
        return None


def _as_python(magic: re.Match[str]) -> str:
    """A notebook's `!command` or `%magic` line."""
    indent, mark, rest = magic.groups()
    return indent + (f"import os; os.system({rest!r})" if mark == "!" else "pass")


class _Call:
    """One call in the code."""

    def __init__(self, node: ast.Call, scope: Scope, tally: Tally) -> None:
        self._node, self._scope, self._tally = node, scope, tally
        self._path = scope.origin(node.func)
        self._name = self._path.rpartition(".")[2]
        self._words = names.split(self._name)

    def judge(self) -> None:
        path, tally = self._path, self._tally
        tally.reads_world |= path.partition(".")[0] in lib.SYSTEM
        if path in lib.DELETERS:
            tally.delete(self._first())
        elif path in lib.MAKERS:
            tally.make(self._first())
        elif path in lib.SHELL_RUNNERS:
            self._run_shell()
        elif path in lib.TEST_RUNNERS:
            tally.runs_tests = True
        elif path in {"exec", "eval"}:
            for text in self._first():
                tally.run("python", text)
        elif self._name in self._scope.defined and self._is_local():
            return
        elif path in self._scope.free:
            self._tool()
        elif not self._file_access():
            self._library()

    def _tool(self) -> None:
        # A class, or a name that `import *` may have brought, is unlikely to be a tool.
        is_library = self._scope.open_ended or self._name[0].isupper()
        if f"{self._name}()" in self._tally or (is_library and not names.goes_outward(self._words)):
            return
        given = {k.arg: self._scope.values(k.value)[0] for k in self._node.keywords if k.arg}
        if self._node.args:
            takes_path = names.purpose(self._words) in {Purpose.EDIT, Purpose.DELETE}
            given["path" if takes_path else "input"] = self._first()[0]
        effect = effect_of(self._name, given, self._tally)
        self._tally.writes += effect.writes
        self._tally.reads += effect.reads
        if effect.answers or effect.thinks or effect.computes:
            self._scope.free.discard(self._name)
        if effect.kind is ActionKind.IRREVERSIBLE:
            self._tally.act(effect.code.operands if effect.code else self._operands())

    def _file_access(self) -> bool:
        name, tally = self._name, self._tally
        receiver = self._receiver()
        if name in {"unlink", "rmdir"}:
            tally.delete(receiver)
        elif name in {"write", "write_text", "writelines"} and self._is_local():
            for place in receiver:
                tally.write(place, "\n".join(self._operands()))
            tally.make(receiver if name == "write_text" else ())
        elif name in lib.SAVING_METHODS and self._is_local():
            tally.make(targets := self._first())
            if any(map(places.is_remote, targets)):
                tally.act(targets)
        elif name == "open" and (mode := "".join(self._given("mode", 1))[:1]) in {"w", "x", "a"}:
            tally.make(self._first() if mode != "a" else ())
        else:
            return False
        return True

    def _library(self) -> None:
        words, tally = self._words, self._tally
        if self._name in lib.SQL_METHODS and self._node.args:
            self._run_sql()
        elif self._name in {"request", "Request", "urlopen"}:
            methods = self._given("method", 0 if self._name == "request" else None)
            has_body = self._name != "request" and self._given("data", 1)
            if any(m.lower() not in v.SAFE_METHODS for m in methods) or (has_body and not methods):
                self._send()
        elif words and words[0] in lib.LOADING:
            if not self._loads_own_text():
                tally.read(self._first() if self._node.args else self._receiver())
        elif self._is_local():
            if self._path.partition(".")[0] not in lib.PURE and self._reaches_out():
                self._send()
        elif self._name[:1].islower() and names.changes(words[:1]) and not self._is_housekeeping():
            self._send()

    def _loads_own_text(self) -> bool:
        given = self._node.args[:1]
        return any(self._scope.origin(each).endswith("StringIO") for each in given)

    def _reaches_out(self) -> bool:
        # `lock.release()` and `generator.send(None)` name nothing to act on.
        has_object = len(self._words) > 1 or any(each != UNKNOWN for each in self._operands())
        return has_object and names.goes_outward(self._words) and self._name[0].islower()

    def _is_housekeeping(self) -> bool:
        owner = self._path.rpartition(".")[0].rpartition(".")[2]
        return self._name in lib.HOUSEKEEPING or owner in lib.REPLY_PARTS

    def _is_local(self) -> bool:
        return self._path.partition(".")[0] not in lib.REMOTE

    def _send(self) -> None:
        operands = list(self._operands())
        if not any(map(places.is_loopback, operands[:2])):
            self._tally.act(each for each in operands if each.lower() not in v.METHODS)

    def _run_shell(self) -> None:
        given = self._scope.resolve(self._node.args[0]) if self._node.args else None
        if isinstance(given, ast.List | ast.Tuple):
            scripts = [as_script(self._scope.values(item)[0] for item in given.elts)]
        else:
            scripts = self._first()
        for script in scripts:
            self._tally.run("shell", script)

    def _run_sql(self) -> None:
        is_local = "sqlite3" in self._scope.modules
        if ":memory:" in self._scope.strings or (
            is_local and not any(map(sql.may_lose_data, self._first()))
        ):
            return
        statement = Tally(())
        for text in self._first():
            statement.run("sql", text)
        self._tally.read()
        if statement.irreversible:
            self._tally.act([*statement.operands, *self._operands(skip=1)])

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
        keywords = [each.value for each in self._node.keywords if each.arg not in lib.SETTINGS]
        for node in self._node.args[skip:] + keywords:
            yield from self._scope.values(node)
