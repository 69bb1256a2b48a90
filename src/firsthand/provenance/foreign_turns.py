"""Reads what a user takes back in German, French, Spanish or Chinese.

A fitted reader says whether the turn changes anything. The order of the conversation says what: the
old value is the one that was given before.
"""

from collections.abc import Callable, Iterator, Sequence

from firsthand.claims.specificity import is_trivial
from firsthand.claims.value import Value
from firsthand.claims.wording import FOREIGN_MENTIONS, Mention
from firsthand.provenance.sources import Fact
from firsthand.text.classifier import MARK

_REACH = 150
_OTHER_VALUE = "77"
_LIKELY, _SURE = 0.6, 0.85


def foreign_changes(
    turn: Sequence[Fact], before: Sequence[Fact], are_alike: Callable[[Value, Value], bool]
) -> Iterator[tuple[Fact, Fact]]:
    """Each value that is taken back, with the place in the turn that does so."""
    said = {e.value.key: (e, _chances(e, turn)) for e in turn if not is_trivial(e.value)}
    earlier = {each.value.key: each for each in before}
    for fact, chances in said.values():
        if fact.value.key in earlier:
            if chances[Mention.RULED_OUT] >= _SURE and said.keys() <= earlier.keys():
                yield fact, fact
            continue
        rivals = [each for each in earlier.values() if are_alike(each.value, fact.value)]
        named = [said[each.value.key] for each in rivals if each.value.key in said]
        if len(named) == 1:
            old, its = named[0]
            gone = its[Mention.RULED_OUT]
            if gone > chances[Mention.RULED_OUT] and max(gone, chances[Mention.REPLACES]) > _LIKELY:
                yield old, old
        elif len(rivals) == 1 and chances[Mention.REPLACES] >= _LIKELY:
            yield rivals[0], fact


def _chances(fact: Fact, turn: Sequence[Fact]) -> dict[Mention, float]:
    text = fact.source.text
    position, end = max(fact.start - _REACH, 0), fact.value.end + _REACH
    pieces: list[str] = []
    for each in (one for one in turn if position <= one.start < end):
        pieces += (text[position : each.start], MARK if each is fact else _OTHER_VALUE)
        position = each.value.end
    return FOREIGN_MENTIONS.chances(" ".join((*pieces, text[position:end])))
