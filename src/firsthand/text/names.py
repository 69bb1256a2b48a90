"""Splits the name of a tool, an argument or a field into its words."""

import re

from firsthand.memo import remembered

# A plural acronym ("IDs"), an acronym, or a word in any script with the digits that follow it.
# Each branch opens with one character, which `re` tests before it enters the branch.
_WORD = re.compile(r"[A-Z](?:[A-Z]+s(?![a-z])|[A-Z]*\d*(?![a-z])|[^\W_A-Z]+)|[^\W_A-Z][^\W_A-Z]*")


@remembered(8192)
def name_words(name: str) -> tuple[str, ...]:
    """The words in lower case: `customerIDs` and `customer_ids` give ("customer", "ids")."""
    return tuple(map(str.lower, _WORD.findall(name)))
