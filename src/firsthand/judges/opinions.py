"""What a judge is, and how one is asked."""

from collections.abc import Iterable
from typing import Protocol

from firsthand.errors import InputError
from firsthand.events import Judgement
from firsthand.judges.chat import ChatJudge
from firsthand.judges.nli import DEFAULT_MODEL, NliJudge


class Judge(Protocol):
    """Anything that can weigh a sentence against evidence. A plain function will do."""

    def __call__(self, sentence: str, evidence: str, /) -> float | None:
        """The probability that the evidence does not support the sentence; None for no opinion."""


def consult(judge: Judge, doubtful: Iterable[tuple[str, str]]) -> list[Judgement]:
    """The judge's verdicts on (sentence, evidence) pairs. No sentence is asked about twice."""
    name = getattr(judge, "__name__", None) or str(judge)
    judgements: list[Judgement] = []
    for sentence, evidence in dict(doubtful).items():
        unsupported = judge(sentence, evidence)
        if unsupported is None:
            continue
        if not (isinstance(unsupported, int | float) and 0 <= unsupported <= 1):
            raise InputError(f"the judge {name} must give a probability, not {unsupported}")
        judgements.append(Judgement(sentence=sentence, judge=name, unsupported=float(unsupported)))
    return judgements


def named(name: str, *, api_key: str = "") -> Judge:
    """The judge that a user names: `nli`, `nli:MODEL`, or `MODEL@URL` for a chat endpoint."""
    kind, _, model = name.partition(":")
    if kind == "nli":
        return NliJudge(model or DEFAULT_MODEL)
    model, at, url = name.partition("@http")
    if not at:
        raise InputError(
            "a judge is nli, nli:MODEL or MODEL@URL, such as qwen3@http://localhost:11434/v1"
        )
    return ChatJudge(f"http{url}", model, api_key=api_key)
