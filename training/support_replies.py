"""Expands `support_replies.txt` into terse replies to short results, faithful and not."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

from support_answers import COURTESIES, Answer, Label

CASES = Path(__file__).with_suffix(".txt")
CHOICE = re.compile(r"\[(.*?)\]")
FAULTS = ("!", "+")
DRAWS = 14
"""Replies for each line of a case. Two in five are wrong."""


def rendered(result: str, rng: Random) -> str:
    """The result as a tool might give it: a record as JSON or as lines, a talk a turn a line."""
    if not result.startswith("= "):
        return result.replace(" / ", "\n")
    record = dict(field.split("=") for field in result[2:].split("; "))
    if rng.random() < 0.3:
        joint, separator = rng.choice(((": ", "\n"), ("=", ", "), (": ", "; ")))
        return separator.join(map(joint.join, record.items()))
    for name, value in record.items():
        with suppress(ValueError):
            record[name] = json.loads(value)
    return json.dumps(record)


def filled(line: str, rng: Random, *, wrong: bool) -> tuple[str, list[Label]]:
    """The line with its choices made: all faithfully, or all but one."""
    parts = CHOICE.split(line)
    choices = {at: parts[at].split("|") for at in range(1, len(parts), 2)}
    for at, options in choices.items():
        parts[at] = rng.choice([option for option in options if not option.startswith(FAULTS)])
    faults = [(at, o) for at, options in choices.items() for o in options if o.startswith(FAULTS)]
    if not wrong:
        return "".join(parts), []
    at, fault = rng.choice(faults)
    parts[at] = fault[1:]
    text, start = "".join(parts), len("".join(parts[:at]))
    # A fault may be a mere "is" or "was not", so the next word shares the label.
    end = start + len(parts[at]) + 2 * (len(parts[at]) < 14)
    return text, [Label(start, end, conflict=fault[0] == "!")]


def replies(rng: Random) -> Iterator[Answer]:
    for number, case in enumerate(CASES.read_text().strip().split("\n\n")[1:]):
        request, result, *lines = case.splitlines()
        for line in lines:
            for draw in range(DRAWS):
                text, labels = filled(line, rng, wrong=draw % 5 in (1, 3))
                others = [filled(other, rng, wrong=False)[0] for other in lines if other != line]
                more = [one for one in (*others, rng.choice(COURTESIES)) if rng.random() < 0.3]
                text = " ".join([text, *more])
                yield Answer(
                    "terse", f"case {number}", request, rendered(result, rng), text, labels
                )
