"""Picks out the part of a text that asks for, or asserts, something about the world."""

import re
from typing import NamedTuple

from firsthand.boundary.phrases import plain_words
from firsthand.claims.sentences import split_prose

MAX_CHARACTERS = 3000
"""Of a longer text, this much is read: its start and its end, where requests are put."""

MAX_SENTENCES = 6
"""The most sentences that the fitted model scores."""

# A request whose answer is made, or worked out from what the user supplies.
_SELF_CONTAINED = re.compile(
    r"""(?:(?:please|can\ you|could\ you|help\ me)\ )*
    (?: translate|rewrite|rephrase|paraphrase|proofread|refactor|solve|imagine|pretend|suppose
      | (?:summari[sz]e|shorten|simplify|edit|fix)\ (?:the\ following|the\ text|this\s*:|this\ text)
      | (?:write|compose|draft|tell\ me|make\ up)\ (?:me\ )?an?\ (?:[\w-]+\ ){0,2}
        (?:poem|story|haiku|song|joke|limerick|sonnet|tale|function|script|regex|query|program)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_COURTESY = re.compile(
    r"(?:can|could|would) you (?:please )?(?:help|assist)(?: me)?(?: with (?:that|this|it))?\?",
    re.IGNORECASE,
)


class Passage(NamedTuple):
    """What is read of a text."""

    text: str
    """Its sentences that concern the world."""
    words: list[str]
    """Their words."""
    asking: list[list[str]]
    """The words of each question among them, or of each sentence if none is a question."""


def read(text: str) -> Passage:
    """The passage of a question, a task or a statement. Code and fiction are left out."""
    if len(text) > MAX_CHARACTERS:
        text = f"{text[: MAX_CHARACTERS // 2]}\n{text[-MAX_CHARACTERS // 2 :]}"
    sentences = []
    for start, end in split_prose(text):
        sentence = text[start:end]
        if _SELF_CONTAINED.match(sentence):
            if ":" in sentence:
                break  # The rest is the material to work on.
        elif not _COURTESY.fullmatch(sentence):
            sentences.append(sentence)
    worded = [(sentence, words) for sentence in sentences if (words := plain_words(sentence))]
    asking = [words for sentence, words in worded if "?" in sentence[-3:]]
    asking = asking or [words for _, words in worded]
    if len(asking) > MAX_SENTENCES:
        del asking[MAX_SENTENCES // 2 : -MAX_SENTENCES // 2]
    return Passage("\n".join(sentences), [word for _, words in worded for word in words], asking)
