"""Exact checks of a sentence. Each finds one kind of fault, and can say what it is."""

from collections.abc import Container, Sequence
from itertools import product

from firsthand.support.bearing import Bearing
from firsthand.support.rules.absences import denied_existence, denied_mention
from firsthand.support.rules.citations import wrong_citation
from firsthand.support.rules.denials import reversed_denial
from firsthand.support.rules.fault import SURE, Fault
from firsthand.support.rules.news import unheard_event
from firsthand.support.rules.owners import wrong_owner
from firsthand.support.rules.splices import spliced
from firsthand.support.rules.subjects import wrong_subjects
from firsthand.support.rules.switches import wrong_switch
from firsthand.support.rules.times import wrong_times

__all__ = ["SURE", "Fault", "faults"]

_OF_ONE_SENTENCE = (
    wrong_owner,
    reversed_denial,
    spliced,
    denied_existence,
    denied_mention,
    wrong_switch,
    wrong_times,
    wrong_citation,
)


def faults(
    parts: Sequence[Bearing], *, sent: bool = False, passed: Container[int] = ()
) -> dict[int, Fault]:
    """The surest fault of each sentence that has one, by where it starts. Of equals, the first.

    The sentences with the numbers in `passed` need not be checked.
    """
    rules = (*_OF_ONE_SENTENCE, unheard_event) if sent else _OF_ONE_SENTENCE
    found = list(wrong_subjects(parts))
    for part in parts:
        checked = [sentence for sentence in part.sentences if sentence.number not in passed]
        for sentence, rule in product(checked, rules):
            if fault := rule(part, sentence):
                found.append((sentence, fault))
    found.sort(key=lambda pair: -pair[1].probability)
    return {sentence.start: fault for sentence, fault in reversed(found)}
