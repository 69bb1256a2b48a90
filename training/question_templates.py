"""Expands the model-written templates in `questions/` into labelled examples."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

FOLDER = Path(__file__).with_name("questions")
_CHOICE = re.compile(r"\{([^{}]*)\}")
_SLOT = re.compile(r"<(\w+)>")


def expand(kind: str, *, seed: int = 0) -> Iterator[tuple[str, list[str]]]:
    """Each template of one file with its fillings: more of them where it has more choices."""
    rng = random.Random(seed)
    pairs = (line.split(": ", 1) for line in _lines("slots"))
    slots = {name: values.split("|") for name, values in pairs}

    def fill(template: str) -> str:
        text = _CHOICE.sub(lambda match: rng.choice(match[1].split("|")), template)
        return _SLOT.sub(lambda match: rng.choice(slots[match[1]]), text)

    for template in _lines(kind):
        yield template, sorted({fill(template) for _ in range(6 + 2 * template.count("|"))})


def _lines(name: str) -> list[str]:
    lines = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
