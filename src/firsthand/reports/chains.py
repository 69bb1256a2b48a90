"""Draws one finding for a terminal. Users' text enters only through `plain`, never as markup."""

import textwrap
from collections.abc import Iterator, Sequence

from rich.text import Text

from firsthand.findings import Excerpt, Link
from firsthand.plaintext import printable
from firsthand.reports.excerpts import quote
from firsthand.reports.story import Story, count, one_line, wording

INDENT = 6
LINKS_SHOWN = 6
SOURCES_SHOWN = 2
CALLS_SHOWN = 3
NAME_WIDTH = 24
REF_WIDTH = 8
"""Enough of a span's id to search for."""
NARROWEST_QUOTE = 36


def tell(story: Story, width: int) -> Iterator[Text]:
    """The headline, the reason, the chain, what sources say, and the remedy."""
    finding = story.finding
    yield _headline(
        story.label, "red" if story.halts else "yellow", story.headline, finding.values, width
    )
    yield from _paragraph(story.why, width)
    yield from _chain(story, width)
    yield from _paragraph(finding.remedy, width, "cyan")


def tell_doubt(reason: str, remedy: str, halted: Sequence[str], width: int) -> Iterator[Text]:
    """Why a run cannot be told, the calls that halt for it, and the remedy."""
    first, *rest = textwrap.wrap(one_line(reason), width - len("CANNOT TELL  ")) or [""]
    yield Text.assemble(("CANNOT TELL  ", "bold magenta"), plain(first))
    yield from _paragraph(" ".join(rest), width)
    for call in halted[:CALLS_SHOWN]:
        yield Text(" " * INDENT) + _headline("HALT", "red", call, (), width - INDENT)
    if (more := len(halted) - CALLS_SHOWN) > 0:
        yield plain(f"… and {count(more, 'more call')}", "dim", indent=INDENT)
    yield from _paragraph(remedy, width, "cyan")


def plain(text: str, style: str = "", *, indent: int = 0) -> Text:
    """Users' text, on one line and inert."""
    return Text.assemble(" " * indent, (printable(one_line(text)), style))


def name(agent: str) -> Text:
    """An agent's or a source's name, short enough for a column."""
    text = plain(agent)
    text.truncate(NAME_WIDTH, overflow="ellipsis")
    return text


def _headline(label: str, colour: str, text: str, values: Sequence[str], width: int) -> Text:
    lead = f"{label}  "
    if len(text) > (room := width - len(lead)) and "(" in text and values:
        # A long call keeps its name, and is cut around the value.
        tool, _, arguments = text.partition("(")
        text = f"{tool}({quote(arguments, values, max(NARROWEST_QUOTE, room - len(tool) - 1)).text}"
    return Text.assemble((lead, f"bold {colour}"), plain(quote(text, (), room).text, "bold"))


def _paragraph(text: str, width: int, style: str = "") -> Iterator[Text]:
    lines = textwrap.wrap(
        one_line(text), width - INDENT, max_lines=4, placeholder=" …", break_on_hyphens=False
    )
    return (plain(line, style, indent=INDENT) for line in lines)


def _chain(story: Story, width: int) -> Iterator[Text]:
    links, skipped = _telling_links(story.chain)
    shown: list[Link | Excerpt] = [*links, *story.rivals[:SOURCES_SHOWN]]
    rows = [_columns(item, first=index == 0) for index, item in enumerate(shown)]
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    for index, (item, row) in enumerate(zip(shown, rows, strict=True)):
        last = index == len(links) - 1
        if last and skipped:
            yield plain(f"┊  {count(skipped, 'more repeat')}", "dim", indent=INDENT)
        branch = "≠  " if isinstance(item, Excerpt) else "└─ " if last else "├─ "
        line = Text.assemble(" " * INDENT, (branch, "dim"))
        for cell, column in zip(row, widths, strict=True):
            cell.align("left", column + 2)
            line += cell
        yield line + _quoted(item.text, story.finding.values, width - line.cell_len)


def _telling_links(chain: Sequence[Link]) -> tuple[list[Link], int]:
    """The ends of a long chain and, between them, what is new: an agent, or a way to use it."""
    if len(chain) <= LINKS_SHOWN:
        return list(chain), 0
    novel: dict[tuple[str, str], Link] = {}
    for link in chain[:-1]:
        novel.setdefault((link.agent, link.how), link)
    links = [*list(novel.values())[: LINKS_SHOWN - 2], chain[-1]]
    return links, len(chain) - len(links)


def _columns(item: Link | Excerpt, *, first: bool) -> tuple[Text, Text, Text]:
    ref = plain(f"#{item.ref[:REF_WIDTH]}" if item.ref else "", "dim")
    if isinstance(item, Excerpt):
        return name(item.source), Text("says", "green"), ref
    return name(item.agent), Text(wording(item, first=first), "bold" if first else ""), ref


def _quoted(text: str, values: Sequence[str], width: int) -> Text:
    found = quote(printable(one_line(text)), values, max(NARROWEST_QUOTE, width - 2))
    line = Text(f'"{found.text}"')
    for start, end in found.spans:
        line.stylize("bold underline", start + 1, end + 1)
    return line
