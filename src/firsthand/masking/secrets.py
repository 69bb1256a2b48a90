"""The secrets that have been seen, and data with them taken out."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache
from operator import is_
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from firsthand.masking import detection
from firsthand.masking.index import Found, Index
from firsthand.masking.labels import LABEL, identify, label_of

_T = TypeVar("_T")

_CONTAINERS = (dict, list, tuple, Struct, Mapping)
_TYPED_TEXT = ("value", "text")
"""Where a form's or a browser's tool takes what is typed into the field that it names."""
_PASSWORD_FIELD = re.compile(r"(?i).{0,40}pass(?:word|wd|phrase).{0,20}")
_FIXED_FIELDS = frozenset({"policy", "role", "how", "status", "stakes", "outcome", "fate"})
"""Fields of firsthand's own types that hold nothing from a run."""


class Secrets:
    """Learns secrets from data, and masks them wherever they turn up afterwards.

    Data is text, or any nesting of mappings, lists, tuples and structs. It is never changed in
    place, and what holds no secret is returned as it is.
    """

    def __init__(self) -> None:
        self._index = Index()
        self._labelled: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self._index.secrets)

    def learn(self, data: object) -> None:
        """Note the secrets in some data."""
        text = data if isinstance(data, str) else "\n".join(_lines(data))
        for start, end in detection.find(text):
            self._index.add(text[start:end])

    def add(self, secret: str) -> None:
        """Note a secret that nothing in the data would give away."""
        self._index.add(secret)

    def mask(self, data: _T) -> _T:
        """The data with a label in place of each secret that has been learnt."""
        return self._replace(data, lambda secret, _: self._label(secret)) if self else data

    def blank(self, data: _T) -> _T:
        """The same with a dot for each character, so that offsets into its text still hold."""
        return self._replace(data, lambda _, length: "•" * length) if self else data

    def reveal(self, data: _T) -> _T:
        """Masked data with its secrets put back, as far as they are known."""
        if not self:
            return data

        def secret(label: re.Match[str]) -> str:
            return self.identify([label[0]]).get(label[0], label[0])

        return _map_text(data, lambda text: LABEL.sub(secret, text))

    def identify(self, labels: Collection[str], others: Iterable[str] = ()) -> dict[str, str]:
        """The secrets that have these labels, among those learnt and some other values."""
        if unknown := set(labels) - self._labelled.keys():
            for label, secret in identify(unknown, (*self._index.secrets, *others)).items():
                self._labelled[label] = secret
                self.add(secret)
        return {label: self._labelled[label] for label in labels if label in self._labelled}

    def _label(self, secret: str) -> str:
        self._labelled[label := label_of(secret)] = secret
        return label

    def _replace(self, data: _T, cover: Callable[[str, int], str]) -> _T:
        @cache
        def masked(text: str) -> str:
            parts, done = list[str](), 0
            for start, end, secret in self._places(text):
                parts += text[done:start], cover(secret, end - start)
                done = end
            return "".join((*parts, text[done:])) if parts else text

        return _map_text(data, masked)

    def _places(self, text: str) -> list[Found]:
        """Where secrets are, in order. Of those that overlap, the longest known one names all."""
        found = list(self._index.find(text))
        found += ((start, end, text[start:end]) for start, end in detection.find(text))
        merged: list[Found] = []
        for start, end, secret in sorted(found):
            if merged and start < merged[-1][1]:
                first, last, other = merged.pop()
                merged.append((first, max(last, end), max(other, secret, key=self._rank)))
            else:
                merged.append((start, end, secret))
        return merged

    def _rank(self, secret: str) -> tuple[bool, int]:
        return secret in self._index.secrets, len(secret)


def mask(data: _T) -> _T:
    """The data with a label in place of each secret that the data itself shows to be one."""
    secrets = Secrets()
    secrets.learn(data)
    return secrets.mask(data)


def _lines(data: object) -> Iterator[str]:
    """The text in some data. A mapping's values follow their names, which may tell on them."""
    stack, seen = [data], set()
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            yield item
        elif isinstance(item, _CONTAINERS) and id(item) not in seen:
            seen.add(id(item))
            if isinstance(item, Mapping):
                yield from _pairs(item)
                stack += [each for each in item.values() if not isinstance(each, str)]
            else:
                stack += _fields(item).values() if isinstance(item, Struct) else item


def _pairs(mapping: Mapping[Any, object]) -> Iterator[str]:
    texts = {name: value for name, value in mapping.items() if isinstance(value, str)}
    for name, value in texts.items():
        yield _assignment(name, value)
    for typed in filter(texts.__contains__, _TYPED_TEXT):
        others = (texts[name] for name in texts.keys() - {typed})
        if " " not in texts[typed] and any(map(_PASSWORD_FIELD.fullmatch, others)):
            yield _assignment("password", texts[typed])


def _assignment(name: object, value: str) -> str:
    quote = next((each for each in "\"'`" if each not in value), "")
    return f"{name}={quote}{value}{quote}"


def _fields(struct: Struct) -> dict[str, object]:
    names = struct.__struct_fields__
    return {name: getattr(struct, name) for name in names if name not in _FIXED_FIELDS}


def _map_text(data: _T, change: Callable[[str], str]) -> _T:
    """The data with each string changed. An enumeration's members are left alone."""
    done: dict[int, Any] = {}

    def walk(item: Any) -> Any:
        if type(item) is str:
            return item if (changed := change(item)) == item else changed
        if not isinstance(item, _CONTAINERS):
            return item
        if id(item) not in done:
            done[id(item)] = item
            done[id(item)] = rebuilt(item)
        return done[id(item)]

    def rebuilt(item: Any) -> Any:
        if isinstance(item, Struct):
            old = _fields(item)
            new = {name: now for name, was in old.items() if (now := walk(was)) is not was}
            return replace(item, **new) if new else item
        if isinstance(item, Mapping):
            pairs = {walk(name): walk(value) for name, value in item.items()}
            same = all(map(is_, (*pairs, *pairs.values()), (*item, *item.values())))
            return item if same else pairs
        items = [walk(each) for each in item]
        return item if all(map(is_, items, item)) else getattr(item, "_make", type(item))(items)

    result: _T = walk(data)
    return result
