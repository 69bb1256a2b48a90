"""Reads the model-written phrases under `phrases/`, and fills in their slots.

A file has a `[label]` line over each label's phrases. `{thing}` in a phrase stands for any line
under `[thing]` in the same language's file of slots, where `-` is nothing at all. A verb has four
forms: `{change}`, `{change.past}`, `{change.done}` and `{change.ing}`.
"""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

PHRASES = Path(__file__).with_name("phrases")
FILLINGS = 16
"""How many examples a phrase with slots gives."""
REPEATS = 6
"""And one without, some of them after an opener such as "Okay,"."""

_SLOT = re.compile(r"\{(\w+)(?:\.(\w+))?\}")
_FORMS = (None, "past", "done", "ing")


class Example(NamedTuple):
    text: str
    label: str
    origin: str
    """The phrase or the run that it comes from, which is held out as a whole."""


def sections(path: Path) -> dict[str, list[str]]:
    blocks = (block.split("\n") for block in path.read_text().strip().split("\n\n"))
    return {heading.strip("[]"): lines for heading, *lines in blocks}


def written(model: str, rng: random.Random) -> Iterator[Example]:
    for path in sorted((PHRASES / model).glob("??.txt")):
        slots = sections(PHRASES / "slots" / path.name)
        for label, phrases in sections(path).items():
            for phrase in phrases:
                for _ in range(FILLINGS if _SLOT.search(phrase) else REPEATS):
                    opened = model != "outcomes" and rng.random() < 0.2
                    yield Example(_filled("{opener} " * opened + phrase, slots, rng), label, phrase)


def _filled(phrase: str, slots: dict[str, list[str]], rng: random.Random) -> str:
    def fill(slot: re.Match[str]) -> str:
        line = rng.choice(slots[slot[1]])
        if slot[2] or line.count("/") == len(_FORMS) - 1:
            return line.split("/")[_FORMS.index(slot[2])]
        return "" if line == "-" else line

    return _SLOT.sub(fill, phrase)
