"""Where claims are made: in one call or in one message."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, islice
from typing import TYPE_CHECKING

from firsthand.actions import Effect
from firsthand.claims.arguments import Argument, Use
from firsthand.claims.fields import Field, field_named
from firsthand.claims.value import Key, Value
from firsthand.claims.values import words_of
from firsthand.events import ToolCall
from firsthand.provenance.claim import Claim
from firsthand.provenance.examine.marks import keys_of
from firsthand.provenance.sources import Fact, without_copies
from firsthand.provenance.state import RunState
from firsthand.text.parser import Cell, Document, Record

if TYPE_CHECKING:
    from firsthand.provenance.examine.candidates import Candidate

_NEIGHBOURS = 24
_HOMES = 8
_OF_A_LIST = 12


@dataclass(eq=False)
class Setting:
    """Claims that are made together."""

    run: RunState
    claims: Sequence[Claim]
    exact: bool
    """They are arguments, which may not round a value or give part of one."""
    call: ToolCall | None = None
    """The call that holds them, or that sends their message."""
    effect: Effect | None = None
    arguments: Sequence[Argument] = ()
    message: Document | None = None
    private: bool = False
    """They are in an agent's thoughts or notes, which nobody is told."""
    candidates: "dict[Claim, list[Candidate]]" = field(default_factory=dict)
    """For each claim that has been asked about, the rows that it was picked from."""
    parts: dict[str, Fact | None] = field(default_factory=dict)
    """The source, if any, of each piece of a name that has been looked for."""
    unsaid: dict[Record, list[Cell]] = field(default_factory=dict)
    """For each record that a claim is from, the fields that the claims do not all give."""
    unexplained: Counter[str] = field(default_factory=Counter)
    """For each argument, how many of its latest amounts no working has given."""
    _homes: dict[Key, list[Fact]] = field(default_factory=dict)

    @cached_property
    def tool(self) -> Field:
        """The sense of the tool's name."""
        return field_named(self.call.tool if self.call else "")

    @property
    def creates(self) -> bool:
        """The call makes a new thing."""
        return bool(self.effect and self.effect.creates)

    def homes(self, value: Value) -> list[Fact]:
        """The latest fields that hold an identifier. Even an echo shows which record is its own."""
        if value.key not in self._homes:
            facts = without_copies(self.run.sources.facts(value))
            self._homes[value.key] = list(islice((f for f in facts if f.attribute), _HOMES))
        return self._homes[value.key]

    def beside(self, claim: Claim) -> Sequence[Claim]:
        """The other claims of its sentence, or of the objects that hold its argument."""
        own, *outer = _group_keys(claim)
        group, at = self._groups[own], self._places[claim]
        near = group[max(at - _NEIGHBOURS, 0) : at] + group[at + 1 : at + _NEIGHBOURS]
        if claim.argument and len(group) > _NEIGHBOURS:
            field = field_of_claim(claim)
            near += (e for e in self._samples[own] if field_of_claim(e) != field and e not in near)
        return near + [each for key in outer for each in self._samples.get(key, ())]

    def listed_with(self, claim: Claim) -> set[Key]:
        """The keys of the call's values under the same name as this one."""
        return self._keys_by_name[claim.argument.name] if claim.argument else set()

    def around(self, claim: Claim, before: int, after: int) -> Sequence[Claim]:
        """The amounts that come just before and after it."""
        at = self._amounts[1][claim]
        return (
            self._amounts[0][max(at - before, 0) : at] + self._amounts[0][at + 1 : at + 1 + after]
        )

    @property
    def has_words(self) -> bool:
        """Whether anything stands beside the claims. A constant in code is examined alone."""
        return bool(self.message or self.arguments)

    @cached_property
    def sample(self) -> list[Argument]:
        """The arguments that say what a call is about: all of them, but only a list's first few."""
        places: defaultdict[str, Iterator[int]] = defaultdict(count)
        return [each for each in self.arguments if next(places[each.name]) < _OF_A_LIST]

    @cached_property
    def sampled_claims(self) -> list[Claim]:
        """The claims of those arguments."""
        sample = set(map(id, self.sample))
        return [each for each in self.claims if id(each.argument) in sample]

    @cached_property
    def prose(self) -> list[str]:
        """The texts among those arguments."""
        return [each.text for each in self.sample if each.use is Use.PROSE]

    @cached_property
    def declined(self) -> set[str]:
        """The words, in the singular, of the options that the call turns down."""
        refused = (each for each in self.arguments if each.text.lower() in ("no", "0", "none"))
        return {word.removesuffix("s") for each in refused for word in words_of(each.name)}

    @cached_property
    def keys(self) -> set[object]:
        """Of every value here."""
        return {claim.value.key for claim in self.claims}

    def gives(self, value: Value) -> bool:
        """Whether any of the claims is this value, with or without its year."""
        return not self._every_key.isdisjoint(keys_of(value))

    @cached_property
    def _every_key(self) -> set[Key]:
        return {key for claim in self.claims for key in keys_of(claim.value)}

    @cached_property
    def _keys_by_name(self) -> dict[str, set[Key]]:
        keys: defaultdict[str, set[Key]] = defaultdict(set)
        for claim in self.claims:
            keys[claim.argument.name if claim.argument else ""].add(claim.value.key)
        return keys

    @cached_property
    def _groups(self) -> dict[int, list[Claim]]:
        groups: defaultdict[int, list[Claim]] = defaultdict(list)
        for claim in self.claims:
            groups[_group_keys(claim)[0]].append(claim)
        return groups

    @cached_property
    def _samples(self) -> dict[int, list[Claim]]:
        """Of each object, the claims in the sample, less its options if it has many."""
        sample = set(self.sampled_claims)
        return {
            key: [
                claim
                for claim in group
                if claim in sample
                and (len(group) <= _NEIGHBOURS or use_of(claim) is not Use.CHOICE)
            ]
            for key, group in self._groups.items()
        }

    @cached_property
    def _places(self) -> dict[Claim, int]:
        return {claim: at for group in self._groups.values() for at, claim in enumerate(group)}

    @cached_property
    def _amounts(self) -> tuple[list[Claim], dict[Claim, int]]:
        amounts = [claim for claim in self.claims if claim.value.amount is not None]
        return amounts, {claim: at for at, claim in enumerate(amounts)}


Rule = Callable[[Claim, Setting], bool]
"""It may change the claim's standing, and returns whether it did."""


def use_of(claim: Claim) -> Use:
    """What the value is for. Whatever prose states is meant as fact."""
    return claim.argument.use if claim.argument else Use.FACT


def field_of_claim(claim: Claim) -> Field:
    """The sense of its argument's name."""
    return field_named(claim.argument.name if claim.argument else "")


def _group_keys(claim: Claim) -> Sequence[int]:
    if claim.argument and claim.argument.scope:
        return claim.argument.scope[::-1]
    return (claim.sentence.start if claim.sentence else 0,)
