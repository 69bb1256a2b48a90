"""What the name of an argument, of a record's field or of a tool says about its value."""

from msgspec import Struct

from firsthand.claims.cues import fields as senses
from firsthand.claims.units import MONEY, SPELLINGS, dimension_of
from firsthand.memo import remembered
from firsthand.text.names import name_words
from firsthand.text.patterns import word_set

_PERCENTS = ("percent", "pct", "percentage")
_SHORT_UNITS = word_set("m g l h min second mi")
"""They are units only at the end of a name, as in `weight_g`."""
_ALIKE = 0.5
"""The least likeness of two words' vectors at which one stands in for the other."""


class Field(Struct, frozen=True):
    """The sense of a name such as `amount_cents`, `customerId` or `update_order`."""

    words: tuple[str, ...]
    head: str
    """The last word, which says what the value is: `status_id` is no status."""
    unit: str
    option: bool
    """It picks a behaviour or a place. It asserts nothing, unless it holds a plain identifier."""
    free: bool
    """Whatever it holds is the agent's to choose, as a nonce is."""
    reference: bool
    """It points at something that must already exist."""
    numbered: bool
    """A number in it is an identifier."""
    money: bool
    measure: bool
    """Even a small number in it matters."""
    counts: bool
    """It is a number of things, which may multiply a price and is never added to one."""
    rate: bool
    share: bool
    """It is a part of something, as `tax_rate` is, and so in no currency."""

    def has(self, sense: frozenset[str]) -> bool:
        """Whether any of its words has a sense of `cues.fields`."""
        return not sense.isdisjoint(self.words)

    def names_new_thing(self, tool: str, *, creates: bool) -> bool:
        """Whether it names what the tool makes: `branch_name` does for `create_branch`."""
        qualifiers, made = self.words[:-1], field_named(tool).words
        if self.head == "id":
            return creates and bool(qualifiers) and qualifiers == made[-len(qualifiers) :]
        if self.head not in senses.NEW_NAMES:
            return False
        if qualifiers and qualifiers[0] in senses.TARGETS:
            return len(qualifiers) == 1 or self.head == "path"
        return creates and {"display", *made}.issuperset(qualifiers)


@remembered(4096)
def field_named(name: str) -> Field:
    """Read a name."""
    words = tuple(filter(None, (word.rstrip("0123456789") for word in name_words(name))))
    head = words[-1] if words else ""
    bare = {word.removesuffix("s") for word in words}.union(words)
    spelled = (word for word in words if word not in _SHORT_UNITS or words[1:][-1:] == (word,))
    units = [SPELLINGS[word] for word in reversed([*spelled]) if word in SPELLINGS]
    # In `gb_last_3_months`, the period only says when.
    unit = min(units, key=lambda each: dimension_of(each) in ("time", "calendar"), default="")
    if head in ("c", "f") and words[0].startswith("temp"):
        unit = SPELLINGS[f"°{head}"]
    placed = head in senses.POSITIONS or words[-2:] in (("line", "number"), ("row", "number"))
    numeric = head not in senses.OPTIONS | senses.NUMBERED and not placed
    counts = not senses.COUNTS.isdisjoint(words)
    priced = not (senses.MONEY.isdisjoint(bare) or (counts and head not in senses.MONEY))
    share = head in senses.RATES and (head in _PERCENTS or not senses.RATES.isdisjoint(words[:-1]))
    totalled = priced and not unit and _is_total_of_money(words)
    money = numeric and not share and (unit in MONEY or totalled)
    measure = money or (numeric and (priced or not senses.MEASURES.isdisjoint(words)))
    reference = not measure and not senses.REFERENCES.isdisjoint((head, head.removesuffix("s")))
    tuning = not (
        (reference and not head.endswith("s")) or measure or senses.TUNING.isdisjoint(words)
    )
    free = not senses.FREE.isdisjoint(words) or words == ("request", "id")
    return Field(
        words=words,
        head=head,
        unit=unit,
        option=free or tuning or placed or head in senses.OPTIONS,
        free=free or (placed and head in ("range", "cell", "cells")),
        reference=reference,
        numbered=head in senses.NUMBERED and not placed,
        money=money,
        measure=measure,
        counts=counts,
        rate=head in senses.RATES,
        share=share,
    )


@remembered(4096)
def is_like(word: str, sense: frozenset[str]) -> bool:
    """Whether a word means much the same as one of these. Only a stranger loads the lexicon."""
    if word in sense:
        return True
    from firsthand.text.lexicon import lexicon

    vector = lexicon().embed(word)
    return any(float(vector @ lexicon().embed(other)) >= _ALIKE for other in sense)


def _is_total_of_money(words: tuple[str, ...]) -> bool:
    """`total_due` is money, and `total_visits` is a count."""
    others = {word.removesuffix("s") for word in words} - {"total", "sum", "net"}
    return not others or not senses.MONEY.isdisjoint(others) or not words[-1].endswith("s")
