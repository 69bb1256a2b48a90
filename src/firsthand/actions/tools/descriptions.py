"""What a tool's description says that it does.

The verb that opens the description counts most. Later verbs count only where the grammar shows
that the tool is their subject, since the rest of a description mostly tells how to call it.
"""

import re
from itertools import dropwhile
from typing import NamedTuple

from firsthand.actions.tools import names, verbs
from firsthand.actions.tools import vocabulary as v
from firsthand.actions.tools.names import Words
from firsthand.actions.tools.verbs import Sense
from firsthand.text.patterns import Pattern, anywhere, word_set

_SECTION = Pattern(r"\n\s*(?:(?:Args|Arguments|Examples?|Parameters|Returns)\s*(?::|\n)|:param)")
_SENTENCE = re.compile(r"[.!?;](?:\s+|$|(?=[A-Z][a-z]+ ))|[。；]|\n\s*(?:\n|[-*] )")
_USE = Pattern(r"\s*(?:this (?:\w+ )?is )?useful\b")
_LEAD_IN = word_set("""
    a action allows also an api automatically be call calling can description: designed endpoint for
    function helpful helps immediately is it lets method need permanently that the this to tool use
    used useful want when which will you
""")
_DETERMINERS = word_set("a all an any each every her his it its one the their them these this your")
_YIELDING = word_set("answer current give latest provide recent report return")
"""Openings that say what comes back, which a tool that changes things may say too."""
_VAGUE = word_set("build call generate open print process produce request resolve start use")
_ACTING = frozenset({Sense.CHANGES, Sense.MAY_CHANGE})
_ASKING = word_set("get query question search")
_RECEIPTS = word_set("back confirmation id success true")
_LOCAL = word_set("cache disk file local locally markdown output response result results")

_HARMLESS = anywhere(
    r"read[- ]only(?= *(?:[.,;:)]|$|tool|operation|quer|access|look))",
    r"(?:no|without) side[- ]effects",
    r"(?:not|n't|never) (?:change|modify|alter)s? (?:anything|(?:any )?(?:data|state))",
    r"(?:changes|modifies) nothing|makes no changes",
)
_FINAL = anywhere(
    r"(?:can ?not|can't|never) be (?:undone|reversed|reverted|restored|recovered)",
    r"irreversibl[ey]|permanent(?:ly)?|not reversible|non-reversible",
)
_UNDOABLE = anywhere(
    r"can (?:\w+ )?be (?:\w+ly )?(?:undone|reversed|reverted|restored|un\w+ed)", "reversible"
)
_DENIAL = re.compile(r"\b(?:no|nobody|not|nothing|never|without|until|before|later|\w+n't)\b[^,]*")
_CONDITION = re.compile(r"\b(?:that|which|who)\b[^,]*")
_REACHES = anywhere(
    r"notif\w+|sends?|sent|e?mailed|emails (?:the|a|them)|alerts?|charge[sd]|bill(?:s|ed)|pays",
    r"publish\w*|public\w*|visible|shared|everyone|triggers?|deploys?|live|checks? out",
)
_DONE_TO = Pattern(
    r"\bwill (?:\w+ )?be (?:charged|billed|sent|notified|deleted|cancell?ed|marked)\b"
)


class Description(NamedTuple):
    """What a description shows. The defaults stand for no description."""

    sense: Sense = Sense.NOTHING
    opening: Words = ()
    """Its first sentence, from the verb on."""
    harmless: bool = False
    """It says in so many words that nothing is changed."""
    undoable: bool = False
    final: bool = False
    """It says that the change cannot be undone, or that it reaches somebody."""

    @property
    def only_yields(self) -> bool:
        """Whether it says no more than what the tool returns."""
        return bool(self.opening) and self.opening[0] in _YIELDING


def read(description: str) -> Description:
    """What a description shows."""
    section = _SECTION.search(description)
    text = description[: section.start()] if section else description
    parts = _SENTENCE.split(text)
    sentences = [words for each in parts if (words := _from_verb(each))]
    if not sentences:
        return Description()
    lower = text.lower()
    affirmed = _DENIAL.sub("", _SENTENCE.sub(",", lower))
    # After "A wrapper around X", the verb comes with "Useful for when you need to ...".
    uses = (words for each in parts[1:] if _USE.match(each.lower()) and (words := _from_verb(each)))
    openings = [(verbs.plain_form(words[0]), *words[1:]) for words in (sentences[0], *uses)]
    opening = next((each for each in openings if _sense_of(each) is not Sense.NOTHING), openings[0])
    also_changes = _DONE_TO.search(_CONDITION.sub("", affirmed)) or any(
        _goes_on_to_change(words, first=at == 0) for at, words in enumerate(sentences)
    )
    return Description(
        sense=Sense.CHANGES if also_changes else _sense_of(opening),
        opening=opening,
        harmless=_HARMLESS.search(lower) is not None,
        undoable=_UNDOABLE.search(affirmed) is not None,
        final=bool(_FINAL.search(lower) or _REACHES.search(affirmed)),
    )


def _from_verb(sentence: str) -> Words:
    words = list(dropwhile(_LEAD_IN.__contains__, sentence.lower().split()))
    return names.split(" ".join(words))


def _sense_of(words: Words) -> Sense:
    verb, rest = words[0], words[1:]
    thing = _object(rest)
    head = thing[-1] if thing else ""
    if verb in _YIELDING:
        return Sense.READS if _RECEIPTS.isdisjoint(rest[:6]) else Sense.NOTHING
    if verb in v.LIGHT or verb in _VAGUE:
        return _sense_of_object(thing, rest)
    if verb == "list" and rest[:1] in {("a",), ("an",)} and "sale" in rest:
        return Sense.CHANGES
    if verb in {"send", "submit", "issue"} and not _ASKING.isdisjoint(thing):
        return Sense.NOTHING
    if verb == "create" and head in v.PLOTS | {"report", "summary"}:
        return Sense.NOTHING
    sense = Sense.READS if verb in v.CALCULATING else verbs.sense(verb)
    if sense is Sense.READS or verb in v.CHANGING:
        return sense
    if rest and rest[0] in _DETERMINERS:  # "Issues a refund", as opposed to "Issues of a project".
        plainly = verb in v.NOUN_OR_VERB or sense is Sense.CHANGES
        return Sense.CHANGES if plainly else Sense.MAY_CHANGE
    return Sense.READS if names.only_reads((verb, *thing)) else Sense.NOTHING


def _sense_of_object(thing: Words, rest: Words) -> Sense:
    """The sense of "Runs a search" or "Requests a refund", where the verb says little."""
    if not thing:
        return Sense.NOTHING
    if thing[-1] in v.LOOKS or "select" in thing:
        return Sense.READS
    if thing[-1] not in v.TELLING | {"request"} and verbs.listed(thing[-1]) in _ACTING:
        return Sense.CHANGES
    if verbs.is_like(thing[-1], v.OUTWARD):
        return Sense.CHANGES
    return Sense.READS if "returns a list" in " ".join(rest) else Sense.NOTHING


def _object(rest: Words) -> Words:
    """The words of a verb's object, without its article."""
    words = tuple(dropwhile(_DETERMINERS.__contains__, rest[:6]))
    ends = v.PREPOSITIONS | v.CONJUNCTIONS | {"against", "that", "using"}
    return words[: next((at for at, word in enumerate(words) if word in ends), len(words))]


def _goes_on_to_change(words: Words, *, first: bool) -> bool:
    """Whether a sentence has a further changing verb: "and marks it", or "Also deletes the"."""
    for at, word in enumerate(words[:-1]):
        joined = at > 0 and words[at - 1] in v.CONJUNCTIONS | {"also"}
        verb = verbs.plain_form(word)
        # After the first sentence, a plain form is an instruction: "Set the limit to 10".
        if not (joined if first else (joined or at == 0) and word == f"{verb}s"):
            continue
        near = words[at + 1 : at + 6]
        if verb in v.LIGHT | _VAGUE | _YIELDING or not _LOCAL.isdisjoint(near):
            continue
        if verb == "send" and not _ASKING.isdisjoint(near[:3]):  # "Sends a GET request".
            continue
        # "Requires the" and the like are told from "Deletes the" only by the lists.
        acts = verbs.listed(verb) in _ACTING or (first and verbs.sense(verb) is Sense.CHANGES)
        if acts and words[at + 1] in _DETERMINERS:
            return True
    return False
