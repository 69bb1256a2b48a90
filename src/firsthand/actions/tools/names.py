"""Whether a name says that its tool reads or changes, in any spelling."""

from collections.abc import Container
from itertools import groupby

from firsthand.actions.tools import glossary, verbs
from firsthand.actions.tools import vocabulary as v
from firsthand.actions.tools.verbs import Sense
from firsthand.memo import remembered
from firsthand.text.names import name_words

Words = tuple[str, ...]

_ACTING = frozenset({Sense.CHANGES, Sense.MAY_CHANGE})


@remembered(8192)
def split(name: str) -> Words:
    """The words of a name, in lower case, without the server's part of `mcp__server__tool`."""
    if name.startswith("mcp__"):
        name = name.split("__", 2)[-1]
    found: list[str] = []
    for typed in name_words(name):
        for word in glossary.translate(typed, first=not found or found[-1] == "and"):
            if found and (phrase := v.PHRASES.get((found[-1], word))):
                found[-1] = phrase
            else:
                found.append(word)
    return tuple(found)


def server_of(name: str) -> str:
    """The server in `mcp__server__tool`, `server.tool` or `server-some_tool`, if there is one."""
    if name.startswith("mcp__"):
        return name.split("__")[1]
    mark = next((mark for mark in "./:" if mark in name), "-" if "_" in name else "")
    return name.rpartition(mark)[0] if mark else ""


@remembered(4096)
def only_reads(words: Words, nouns: frozenset[str] = frozenset()) -> bool:
    """Whether the name plainly only reads. Each half of `get_or_create` has to.

    `nouns` holds the words that the tool's arguments show to be things.
    """
    clauses = [
        tuple(clause)
        for is_joint, clause in groupby(words, v.CONJUNCTIONS.__contains__)
        if not is_joint
    ]
    if not clauses or not _clause_reads(clauses[0], nouns):
        return False
    # After a read verb, "and" may just join its objects, as in `get_users_and_groups`.
    return all(_clause_reads(clause, nouns) or _is_object(clause) for clause in clauses[1:])


def starts_reading(words: Words) -> bool:
    """Whether a common verb shows that a program or function of this name only reads."""
    return any(word in v.OBSERVING for word in words[:1] + words[-1:]) and only_reads(words)


@remembered(4096)
def changes(words: Words) -> bool:
    """Whether the name holds a common verb that changes something, as opposed to being unknown."""
    return any(verbs.listed(word) in _ACTING for word in words) and not only_reads(words)


def starts_with_a_change(name: str) -> bool:
    """Whether a name is an order to change something, and not a noun as `shift_report` is."""
    words = split(name)
    return acts(words[:-1] or words) and words[-1] not in v.READINGS


def acts(words: Words) -> bool:
    """Whether the name holds a verb, common or not, that plainly changes something."""
    return changes(words) or any(verbs.sense(word) is Sense.CHANGES for word in words)


def goes_outward(words: Words) -> bool:
    """Whether a program or function of this name, otherwise unknown, reaches past the machine."""
    if not words or words[0] in v.LOCAL_WORK:
        return False
    thing = words[-1] if len(words) > 1 else ""
    removes_a_record = words[0] in v.ENDING and (thing in v.RECORDS or thing in v.REMOTE)
    outward = removes_a_record or words[0] in v.OUTWARD or thing in v.OUTWARD
    return outward and not only_reads(words)


def _clause_reads(words: Words, nouns: Container[str]) -> bool:
    if words[0] in v.QUESTIONS:
        return len(words) > 1
    if words[-1] in v.LOOKS and not v.LIGHT.isdisjoint(words):
        return v.CHANGING.intersection(words) <= v.LIGHT
    verb = next((at for at, word in enumerate(words) if verbs.listed(word) is Sense.READS), None)
    if verb is None:
        return _reads_by_other_words(tuple(word for word in words if word not in v.FILLERS), nouns)
    before = words[:verb]
    if any(verbs.listed(word) is Sense.CHANGES for word in before):
        return False
    if _holds_second_verb(words[verb + 1 :], nouns) and not _gets_a_compound(words[verb:], nouns):
        return False
    if words[verb] not in v.LOOKING:
        # A server's name may come first, so only the word just before can be an unlisted verb.
        listed = any(verbs.listed(word) in _ACTING for word in before)
        return not listed and not (before and verbs.sense(before[-1]) is Sense.CHANGES)
    if words[verb] not in v.ALSO_THINGS or not before:
        return True
    if words[verb] == "search":
        return before[-1] not in v.KEEPING
    # `order_list` reads, but `email_list`, `export_query` and `freeze_list` may well not.
    return before[-1] not in v.KEEPING | v.TELLING and verbs.sense(before[-1]) is not Sense.CHANGES


def _holds_second_verb(rest: Words, nouns: Container[str]) -> bool:
    """Whether what follows a read verb is another verb, as in `list_remove`, and not its object."""
    if rest and rest[-1] in v.READINGS:  # As in `get_edit_history`.
        return False
    for word in rest:
        if word in v.PREPOSITIONS:
            return False
        if verbs.listed(word) is Sense.CHANGES and word not in v.ALSO_NOUNS and word not in nouns:
            return True
    return False


def _gets_a_compound(words: Words, nouns: Container[str]) -> bool:
    """Whether a verb only describes the noun after it, as in `list_pay_runs` or `get_reset_token`.

    One that edits data may follow a read (`get_create_user`), or act on a list (`list_add_items`).
    """
    read, *parts, thing = words
    if not parts or not v.REWRITING.isdisjoint(parts) or _holds_second_verb((thing,), nouns):
        return False
    # What is listed is many, and is not given: `list_subscribe_members(members)` lists nothing.
    return read == "get" or (read == "list" and thing.endswith("s") and thing not in nouns)


def _reads_by_other_words(words: Words, nouns: Container[str]) -> bool:
    """Whether a name with no common read verb has a rarer one, or is the name of a reading."""
    about = bool(words) and words[-1] in v.ABOUT
    rest = [word for word in words if not (about and word in nouns and word not in v.TELLING)]
    if not rest or any(verbs.listed(word) is Sense.CHANGES for word in rest):
        return False
    if rest[-1] not in v.READINGS:
        return verbs.listed(rest[0]) is Sense.NOTHING and verbs.sense(rest[0]) is Sense.READS
    if about:  # `refund_status` is about a refund, but `post_status` and `amend_details` act.
        unlisted = (word for word in rest[-2:-1] if verbs.listed(word) is Sense.NOTHING)
        acts = any(verbs.sense(word) in _ACTING for word in unlisted)
        return not acts and (v.TELLING | v.KEEPING).isdisjoint(rest)
    return v.NOUN_OR_VERB.isdisjoint(rest) and not any(
        verbs.sense(word) in _ACTING for word in rest[-3:-1]
    )


def _is_object(words: Words) -> bool:
    return words[0].endswith("s") and not changes(words)
