"""Agents that act by writing code blocks, and the executors that answer them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from firsthand.events import Event, Statement, ToolCall, ToolResult
from firsthand.readers.content import result_text

TOOL = "execute_code"

HUMAN_NAME = re.compile(r"(?:user|human|admin)(?:[ _]?proxy)?(?:[ _]?agent)?", re.IGNORECASE)
"""What these frameworks call the participant through whom a person speaks."""

_LANGUAGES = {
    **dict.fromkeys(("python", "python3", "py", "tool_code"), "python"),
    **dict.fromkeys(("sh", "bash", "shell"), "sh"),
    **dict.fromkeys(("powershell", "pwsh", "ps1"), "powershell"),
    "javascript": "javascript",
}
_AROUND_KEYWORD = " \t\r\n.!*"
_BLOCK = re.compile(r"```[ \t]*+([\w+#-]*+)[ \t]*+\r?\n(.*?)(?:```|\Z)", re.DOTALL)


def signed_off(text: str) -> str:
    """The text without the keyword that ends a chat."""
    body, keyword, rest = text.rpartition("TERMINATE")
    is_closing = keyword and not rest.strip(_AROUND_KEYWORD) and not body[-1:].isalnum()
    return body.rstrip("*").rstrip() if is_closing else text


def split(text: str) -> tuple[str, dict[str, str]]:
    """A message's prose, and its code by language. Unlabelled blocks count if no others do."""
    blocks = list(_BLOCK.finditer(text))
    runnable = [block for block in blocks if block[1].lower() in _LANGUAGES]
    prose, start = [], 0
    code: dict[str, list[str]] = {}
    for block in runnable or [block for block in blocks if not block[1]]:
        prose.append(text[start : block.start()])
        start = block.end()
        code.setdefault(_LANGUAGES.get(block[1].lower(), "python"), []).append(block[2].rstrip())
    prose.append(text[start:])
    return "".join(prose), {language: "\n".join(parts) for language, parts in code.items()}


def call(language: str, source: str, agent: str, call_id: str = "") -> ToolCall:
    """The call that runs a piece of code."""
    arguments = {"language": language, "code": source}
    return ToolCall(id=call_id, agent=agent, tool=TOOL, arguments=arguments)


def calls(code: dict[str, str], agent: str, call_id: str = "") -> Iterator[ToolCall]:
    """A call for each language. One reply answers them all, and is filed under the program's.

    Shell blocks beside a program only install what it needs, or start it.
    """
    main = "python" if "python" in code else next(iter(code), "")
    for language, source in code.items():
        yield call(language, source, agent, call_id if language == main else f"{call_id}{language}")


def proposed(text: str, agent: str, call_id: str = "") -> Iterator[Event]:
    """A message whose code was run: its prose, and then its calls."""
    prose, code = split(text)
    yield Statement(agent=agent, text=signed_off(prose))
    yield from calls(code, agent, call_id)


def outcome(output: str, call_id: str = "", *, failed: bool) -> ToolResult:
    """What running the code printed."""
    content = result_text(output.strip("\n"))
    return ToolResult(call_id=call_id, tool=TOOL, content=content, error=failed)


def origins(texts: Sequence[str], replies: Iterable[int]) -> dict[int, int]:
    """For each of an executor's replies, the latest message with code since its last reply."""
    found, floor = {}, 0
    for reply in replies:
        earlier = (n for n in reversed(range(floor, reply)) if split(texts[n])[1])
        if (origin := next(earlier, None)) is not None:
            found[reply] = origin
        floor = reply + 1
    return found
