"""Reads a shell script into the simple commands that it would run, with tree-sitter-bash."""

import re
from functools import cache
from itertools import islice, product

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from firsthand.actions import programs
from firsthand.actions.places import UNKNOWN
from firsthand.actions.tally import MAX_LENGTH, MAX_VALUES, Tally

_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_QUOTED_ESCAPE = re.compile(r'\\([$`"\\])')
_VARIABLE = re.compile(r"\$\{?(\w+)\}?")
_SUBSTITUTIONS = frozenset({"command_substitution", "process_substitution"})


def read(text: str, tally: Tally) -> None:
    """Note what a script does."""
    source = text.replace(UNKNOWN, "${_}").encode(errors="replace")
    root = Parser(_grammar()).parse(source).root_node
    if root.has_error:
        tally.give_up([text])
    else:
        _Script(tally).run(root)


@cache
def _grammar() -> Language:
    return Language(tree_sitter_bash.language())


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


class _Script:
    """Follows variables and pipes as far as the text itself fixes them."""

    def __init__(self, tally: Tally) -> None:
        self._tally = tally
        self._variables: dict[str, list[str]] = {"HOME": ["~"], "TMPDIR": ["/tmp"], "PWD": ["."]}

    def run(self, node: Node, stdin: str | None = None, extra: tuple[str, ...] = ()) -> str:
        """Note what a statement does, and return what it prints."""
        match node.type:
            case "command" | "redirected_statement":
                return self._redirected(node, stdin, extra)
            case "pipeline":
                for stage in node.named_children:
                    stdin = self.run(stage, stdin, extra if stage == node.children[-1] else ())
                return stdin or ""
            case "list":
                # The grammar hangs the last command's redirections on the whole list.
                *earlier, last = node.named_children
                for each in earlier:
                    self.run(each)
                return self.run(last, stdin, extra)
            case "subshell" | "command_substitution":
                folder = self._tally.folder
                output = self._run_all(node, stdin)
                self._tally.folder = folder
                return output
            case "arithmetic_expansion":
                programs.run(["expr", _text(node)], None, self._tally)
                return self._run_all(node, stdin)
            case "variable_assignment" | "for_statement":
                self._assign(node)
                body = node.child_by_field_name("body")
                return self.run(body) if body else ""
            case _:
                return self._run_all(node, stdin)

    def _run_all(self, node: Node, stdin: str | None) -> str:
        return "\n".join(filter(None, [self.run(child, stdin) for child in node.named_children]))

    def _assign(self, node: Node) -> None:
        name = node.child_by_field_name("name") or node.child_by_field_name("variable")
        values = [v for given in node.children_by_field_name("value") for v in self._expand(given)]
        if name is not None:
            self._variables[_text(name)] = [each[:MAX_LENGTH] for each in values[:MAX_VALUES]] or [
                UNKNOWN
            ]

    def _redirected(self, node: Node, stdin: str | None, extra: tuple[str, ...]) -> str:
        redirects = node.children_by_field_name("redirect")
        targets: list[tuple[str, str]] = []
        followers: list[Node] = []
        for redirect in redirects:  # Grows, since a here-document holds the rest of its line.
            if redirect.type == "file_redirect":
                operator = next(child.type for child in redirect.children if not child.is_named)
                given = redirect.children_by_field_name("destination")
                place, *rest = [word for each in given for word in self._expand(each)] or [""]
                extra += tuple(rest)  # In `rm a > log b`, the grammar takes `b` for a destination.
                targets.append((operator, place))
            elif redirect.type == "herestring_redirect":
                stdin = "\n".join(self._expand(redirect.named_children[-1]))
            else:
                stdin = self._here_document(redirect)
                redirects += redirect.children_by_field_name("redirect")
                arguments = redirect.children_by_field_name("argument")
                extra += tuple(word for each in arguments for word in self._expand(each))
                followers += redirect.children_by_field_name("right")
                followers += [n for n in redirect.named_children if n.type == "pipeline"]
        if sources := [place for operator, place in targets if operator == "<"]:
            self._tally.read(sources)
            stdin = UNKNOWN
        output = self._body(node, stdin, extra)
        for operator, place in targets:
            programs.redirect(operator, place, output, self._tally)
        for follower in followers:
            output = self.run(follower, output if follower.type == "pipeline" else None)
        return output

    def _body(self, node: Node, stdin: str | None, extra: tuple[str, ...]) -> str:
        if node.type != "command":
            body = node.child_by_field_name("body")
            return self.run(body, stdin, extra) if body else ""
        parts = node.children_by_field_name("name") + node.children_by_field_name("argument")
        words = [word for part in parts for word in self._expand(part)]
        for child in node.named_children:
            if child.type in {"variable_assignment", "subshell"}:
                self.run(child)
        return programs.run([*words, *extra], stdin, self._tally)

    def _here_document(self, redirect: Node) -> str:
        parts = {child.type: child for child in redirect.named_children}
        if (body := parts.get("heredoc_body")) is None:
            return ""
        if _text(parts["heredoc_start"]).startswith(("'", '"', "\\")):
            return _text(body)
        self.run(body)  # Its substitutions run.
        return _VARIABLE.sub(lambda m: " ".join(self._variables.get(m[1], UNKNOWN)), _text(body))

    def _expand(self, node: Node) -> list[str]:
        """The values that a word can take."""
        text = _text(node)
        match node.type:
            case "raw_string":
                return [text[1:-1]]
            case "ansi_c_string":
                return [text[2:-1].encode().decode("unicode_escape", errors="replace")]
            case "string" | "concatenation" | "command_name":
                return self._join(node)
            case "array":
                return [value for item in node.named_children for value in self._expand(item)]
            case "simple_expansion" | "expansion":
                return self._variable(node)
            case kind if kind in _SUBSTITUTIONS:
                return [self.run(node).strip()]
            case "word" | "number":
                return [_ESCAPE.sub(r"\1", text)]
            case _:
                self.run(node)
                return [UNKNOWN if node.is_named else text]

    def _variable(self, node: Node) -> list[str]:
        self.run(node)  # A default such as ${x:-$(...)} runs too.
        plain = _VARIABLE.fullmatch(_text(node).strip().replace("[@]", ""))
        if plain and plain[1] in self._variables:
            return self._variables[plain[1]]
        self._tally.read()  # The environment is part of the world.
        return [UNKNOWN]

    def _join(self, node: Node) -> list[str]:
        if node.type != "string":
            choices = [self._expand(child) for child in node.children]
        else:
            # Line breaks belong to no child, so the text between expansions is cut from the source.
            source, choices, at = node.text or b"", [], 1
            for child in node.named_children:
                if child.type != "string_content":
                    start = child.end_byte - node.start_byte - len((child.text or b"").lstrip())
                    choices += [[_unquote(source[at:start])], self._expand(child)]
                    at = child.end_byte - node.start_byte
            choices.append([_unquote(source[at:-1])])
        return ["".join(parts) for parts in islice(product(*choices), MAX_VALUES)]


def _unquote(source: bytes) -> str:
    return _QUOTED_ESCAPE.sub(r"\1", source.decode(errors="replace"))
