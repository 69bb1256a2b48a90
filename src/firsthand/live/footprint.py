"""About how many bytes a run takes, by which each long-lived process bounds what it holds.

A test holds these figures against what is really allocated.
"""

import re

from firsthand.events import Event, Toolbox, ToolResult
from firsthand.live.exposure import texts_of
from firsthand.nested import leaves

EMPTY_RUN = 64 * 2**10
_AN_EVENT = 8000
_A_CHARACTER = 24
_A_CLAIM = 2000
_NUMBER = re.compile(r"\d+")


def footprint(event: Event) -> int:
    """What an event adds. Each number that an agent or a user gives may become a claim."""
    if isinstance(event, Toolbox):
        texts = list(leaves([(tool.description, tool.parameters) for tool in event.tools]))
    else:
        texts = list(texts_of(event))
    said = "" if isinstance(event, ToolResult | Toolbox) else " ".join(texts)
    claims = _NUMBER.subn("", said)[1]
    return _AN_EVENT + _A_CHARACTER * sum(map(len, texts)) + _A_CLAIM * claims
