"""Reads what the user declares beside the answers: sources' ancestry, and known answers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from firsthand.claims.values import canonical
from firsthand.consensus.ancestry import Ancestry
from firsthand.consensus.table import Kinship
from firsthand.errors import InputError
from firsthand.weighing import tables
from firsthand.weighing.labels import Labels, text_of

_LIST_SEPARATOR = re.compile(r"[|;\n]")


def read_ancestry(data: object) -> dict[str, Ancestry]:
    """Each source's ancestry. Several rows for one source add up."""
    if isinstance(data, Mapping):
        if not all(isinstance(each, Ancestry) for each in data.values()):
            raise InputError("ancestry must map each source to a firsthand.weighing.Ancestry")
        return {text_of(source): ancestry for source, ancestry in data.items()}
    found: dict[str, Ancestry] = {}
    traits = Ancestry.__struct_fields__
    for source, model, family, documents, cites in _rows(data, ["source"], traits):
        earlier = found.get(text_of(source), Ancestry())
        found[text_of(source)] = Ancestry(
            model=text_of(model) or earlier.model,
            family=text_of(family) or earlier.family,
            documents=earlier.documents | _names(documents),
            cites=earlier.cites | _names(cites),
        )
    found.pop("", None)
    if set(found.values()) <= {Ancestry()}:
        raise InputError(f"{tables.name_of(data)}: declares none of {', '.join(traits)}")
    return found


def read_known(data: object, item_column: str, value_column: str) -> dict[str, object]:
    """The right value of each item that has one."""
    rows = data.items() if isinstance(data, Mapping) else _rows(data, [item_column, value_column])
    found: dict[str, object] = {}
    for item, value in rows:
        if text := text_of(value):
            earlier = found.setdefault(text_of(item), value)
            if canonical(text_of(earlier)) != canonical(text):
                raise InputError(
                    f"{tables.name_of(data)}: item {item!r} is both {earlier!r} and {value!r}"
                )
    return found


def kinship(ancestries: Mapping[str, Ancestry], sources: Labels) -> Kinship:
    """The ancestry of the sources that are in the table, by their codes."""
    codes = sources.numbers()
    return Kinship({codes[name]: each for name, each in ancestries.items() if name in codes}, codes)


def _rows(data: object, required: Sequence[str], optional: Sequence[str] = ()) -> Iterator[Any]:
    for batch in tables.read(data, required, optional):
        yield from zip(*batch, strict=True)


def _names(cell: object) -> frozenset[str]:
    several = isinstance(cell, list | tuple | set | frozenset)
    names: Any = cell if several else _LIST_SEPARATOR.split(text_of(cell))
    return frozenset(filter(None, map(text_of, names)))
