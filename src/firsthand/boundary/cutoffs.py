"""What a model was trained on, found under any spelling of its name.

`cutoffs.csv` holds facts from models.dev (MIT). A name matches only when it spells the same model:
a new version never inherits its family's cutoff, which only bounds its own.
"""

import csv
import re
from calendar import monthrange
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple

from firsthand.guards import Coverage
from firsthand.memo import remembered
from firsthand.policy.knowledge import KnowledgePolicy, ModelCoverage

TABLE_DATE = date(2026, 7, 1)
"""When the table was taken. It stands in for today where a run has no clock."""

_NEWEST = timedelta(90)
_OLDEST = timedelta(2 * 365)
"""A model's data is taken to end between these two spans before its release, or today."""

_CREDIT = "models.dev"
_UNDECLARED = ModelCoverage()

# What gateways put around a name, in the order in which it comes off.
_WRAPPINGS = tuple(
    re.compile(pattern)
    for pattern in (
        r"^ft:|(?<=\d):[\w-]*:[\w-]*:[\w-]+$",  # an OpenAI fine-tune
        r"^.*/",  # a provider's or a hub's path
        r"^(?:openai|azure|anthropic|google|groq|ollama|bedrock|cohere|mistral|deepseek)"
        r"(?:-gla|-vertex|-responses|_[a-z]+)?:(?=[a-z])",  # as LangChain and pydantic-ai put it
        r"^(?:[a-z-]+\.)?(?:anthropic|meta|cohere|mistral|deepseek|qwen|openai)\.",  # Bedrock
        r"-v\d(?::\d+|(?=@))|-00\d$",  # Bedrock's and Vertex's revisions
        r"(?<=preview)-\d\d-\d+$|-(?:16|128)e\b|[-:]q\d_\w+$",  # previews, experts, quantisation
        r"(?<=gpt-3\.5-turbo)(?:-16k)?(?:-\d{4})?$",
    )
)
_RESPELLINGS = (("+", " plus"), ("gpt-35", "gpt-3.5"), ("meta-llama", "llama"))
_SNAPSHOT = re.compile(r"[-@ (]+(20\d\d)-?(\d\d)-?(\d\d)\b")
_PART = re.compile(r"[a-z]{3,}|[a-z\d]+")
_FILLER = frozenset(
    {"latest", "preview", "exp", "instruct", "it", "free", "versatile", "fp8", "awq", "gguf", "0"}
)

_Key = tuple[frozenset[str], tuple[str, ...]]


class CutoffRange(NamedTuple):
    """Between which days a model's training data ends. They are one day if the cutoff is known."""

    earliest: date
    latest: date

    @property
    def middle(self) -> date:
        """The best single guess."""
        return self.earliest + (self.latest - self.earliest) / 2


def cutoff_range(coverage: Coverage, today: date) -> CutoffRange:
    """The cutoff, or what can be told of it from the date in a name and from earlier versions."""
    if coverage.cutoff:
        return CutoffRange(coverage.cutoff, coverage.cutoff)
    released = max(min(_snapshot(coverage.model) or today, today), date.min + _OLDEST)
    latest = released - _NEWEST
    earliest = max(released - _OLDEST, _predecessors_cutoff(coverage.model))
    return CutoffRange(min(earliest, latest), latest)


def coverage_of(model: str, knowledge: KnowledgePolicy) -> Coverage:
    """The policy's declaration for a model, with the packaged cutoff where it gives none."""
    packaged = packaged_cutoff(model)
    declared = _declared(model, knowledge)
    declarers = ["the policy"] * (declared is not _UNDECLARED)
    if packaged and not declared.cutoff:
        declarers.append(_CREDIT)
    return Coverage(
        model=model,
        domains=declared.domains,
        since=declared.since,
        cutoff=declared.cutoff or packaged,
        source_kinds=declared.sources,
        declared_by=" and ".join(declarers),
    )


@remembered(512)
def packaged_cutoff(model: str) -> date | None:
    """The last day of a model's training data, or None if the table does not hold the model."""
    cutoff, snapshot = _table().get(_key(model)), _snapshot(model)
    # A snapshot older than the listed cutoff is an earlier model under the same name.
    if cutoff and snapshot and snapshot < cutoff.replace(day=1):
        return None
    return cutoff


def _snapshot(model: str) -> date | None:
    """The day of release, where a name holds one."""
    try:
        return date(*map(int, found.groups())) if (found := _SNAPSHOT.search(model)) else None
    except ValueError:
        return None


@remembered(512)
def _predecessors_cutoff(model: str) -> date:
    """The latest cutoff among the earlier versions of a model: it knows at least that much."""
    words, version = _key(model)
    cutoffs = (
        cutoff
        for (its_words, its_version), cutoff in (_table().items() if version else ())
        if its_words == words and list(map(int, its_version)) < list(map(int, version))
    )
    return max(cutoffs, default=date.min)


def _declared(model: str, knowledge: KnowledgePolicy) -> ModelCoverage:
    alike = (entry for name, entry in knowledge.models.items() if _key(name) == _key(model))
    return knowledge.models.get(model) or next(alike, _UNDECLARED)


@remembered(1024)
def _key(model: str) -> _Key:
    """A name's words in any order, and its version in order: Sonnet 3.5 is 3-5-sonnet."""
    name = model.strip().lower()
    for old, new in _RESPELLINGS:
        name = name.replace(old, new)
    for wrapping in _WRAPPINGS:
        name = wrapping.sub("", name)
    parts = [part for part in _PART.findall(_SNAPSHOT.sub("", name)) if part not in _FILLER]
    return frozenset(p for p in parts if not p.isdigit()), tuple(filter(str.isdigit, parts))


@cache
def _table() -> dict[_Key, date]:
    lines = Path(__file__).with_name("cutoffs.csv").read_text(encoding="utf-8").splitlines()
    rows = sorted(csv.DictReader(lines), key=lambda row: _last_day(row["cutoff"]), reverse=True)
    # Of two models with one spelling, the last written stays: an id over a name, then the earlier.
    return {_key(row[field]): _last_day(row["cutoff"]) for field in ("name", "id") for row in rows}


def _last_day(cutoff: str) -> date:
    year, month, *day = map(int, cutoff.split("-"))
    return date(year, month, day[0] if day else monthrange(year, month)[1])
