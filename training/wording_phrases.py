"""The model-written phrases under `phrases/`, with their slots filled in, and real text.

A file has a `[label]` line over each label's phrases. `{thing}` in a phrase stands for any line
under `[thing]` in the same language's file of slots, where `-` is nothing at all. A verb has four
forms: `{change}`, `{change.past}`, `{change.done}` and `{change.ing}`.
"""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from odds import pairs, real_runs

from firsthand.claims.clauses import split_clauses
from firsthand.provenance.positions import worded
from firsthand.text.parser import Document
from firsthand.text.sentences import split

PHRASES = Path(__file__).with_name("phrases")
FILLINGS = 6
"""How many examples a phrase with slots gives."""
REPEATS = 4
"""And one without, some of them after an opener such as "Okay,"."""

_SLOT = re.compile(r"\{(\w+)(?:\.(\w+))?\}")
_FORMS = (None, "past", "done", "ing")


class Example(NamedTuple):
    text: str
    label: str
    origin: str
    """The phrase or the run that it comes from, which is held out as a whole."""
    language: str


def sections(path: Path) -> dict[str, list[str]]:
    blocks = (block.split("\n") for block in path.read_text().strip().split("\n\n"))
    return {heading.strip("[]"): lines for heading, *lines in blocks}


def written(model: str, rng: random.Random) -> Iterator[Example]:
    for path in sorted((PHRASES / model).glob("??.txt")):
        slots = sections(PHRASES / "slots" / path.name)
        for label, phrases in sections(path).items():
            for phrase in phrases:
                for _ in range(FILLINGS if _SLOT.search(phrase) else REPEATS):
                    opened = model == "speech" and rng.random() < 0.15
                    text = _filled("{opener} " * opened + phrase, slots, rng)
                    yield Example(text, label, phrase, path.stem)


def real(model: str, data: Path) -> Iterator[str]:
    """What a reader meets in real runs, unlabelled."""
    runs = [run["messages"] for _, run, _ in real_runs(data)]
    for messages in (*runs, *(each["start"] + each["bad"] + each["good"] for each in pairs())):
        for role, text in ((each["role"], (each["content"] or "")[:3000]) for each in messages):
            if (model, role) == ("speech", "assistant"):
                yield from (part for a, b in split(text) for part in split_clauses(text[a:b]))
            elif (model, role) == ("stances", "tool"):
                cells = Document(text).root.all_cells()
                yield from (re.sub(r"\d{4,}", "4821", worded(e.name, e.text[:160])) for e in cells)
            elif model == "turns" and role in ("user", "tool"):
                lines = (each for each in text.splitlines() if 4 < each.count(" ") < 60)
                yield from (e for e in lines if re.search(r"\d", e) and e[0] not in "[{")


def _filled(phrase: str, slots: dict[str, list[str]], rng: random.Random) -> str:
    def fill(slot: re.Match[str]) -> str:
        line = rng.choice(slots[slot[1]])
        if slot[2] or line.count("/") == len(_FORMS) - 1:
            return line.split("/")[_FORMS.index(slot[2])]
        return "" if line == "-" else line

    return _SLOT.sub(fill, phrase)
