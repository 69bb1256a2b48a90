"""Describes each word of a claim by what the evidence does for it. The network reads these."""

import numpy as np

from firsthand.language.lexicon import Floats, lexicon
from firsthand.support import codes
from firsthand.support.alignment import Alignment
from firsthand.support.reading import Reading

Columns = dict[str, np.ndarray]


def describe(aligned: Alignment) -> Columns:
    """Named features, each with one entry for each word of the claim."""
    return {
        **_wording(aligned.claim),
        **_presence(aligned),
        **_passages(aligned),
        **_counterpart(aligned),
        **_substitute(aligned),
        **_fields(aligned),
    }


def _wording(claim: Reading) -> Columns:
    """What sort of word it is, whatever the evidence."""
    noun, verb, adjective, adverb = lexicon().parts[claim.rows].T
    length = np.bincount(claim.sentence)[claim.sentence]
    return {
        "rarity": lexicon().rarity[claim.rows],
        "unknown": claim.rows == 0,
        "noun": noun,
        "verb": verb,
        "adjective": adjective,
        "adverb": adverb,
        "name": claim.name,
        "number": claim.has(codes.NUMBER),
        "pronoun": claim.has(codes.PRONOUN),
        "denied": claim.denied,
        "shadowed": claim.shadowed,
        "denied_later": claim.denied_later,
        "unstated": claim.unstated,
        "hedged": claim.hedged,
        "personal": claim.personal,
        "place": np.log1p(claim.place),
        "length": np.log(length),
    }


def _presence(a: Alignment) -> Columns:
    """Whether the word, or one like it, is anywhere in the evidence."""
    found = a.count > 0
    best = a.held.max(axis=1)
    missing = 1 - best
    return {
        "found": found,
        "count": np.log1p(a.count),
        "backed": best,
        "likeness": a.likeness.max(axis=1) * ~found,
        "synonym": a.synonym.any(axis=1) & ~found,
        "opposite_only": a.opposite.any(axis=1) & ~found,
        "new_rare": missing * a.weight,
        "new_name": ~found & a.claim.name,
        "new_number": ~found & a.claim.has(codes.NUMBER),
        "new_around": a.around @ missing,
        "new_across": a.across @ missing,
        "new_in_sentence": np.log1p(a.together @ (missing * a.weight)),
        "new_alone": missing * (a.around @ found),
        "new_noun": missing * lexicon().parts[a.claim.rows, 0],
        "new_verb": missing * lexicon().parts[a.claim.rows, 1],
        "found_around": a.around @ found,
    }


def _passages(a: Alignment) -> Columns:
    """Whether the word is in the passages that back the rest of its sentence."""
    words = np.arange(len(a.claim))
    first = a.coverage.argmax(axis=1)
    in_first = a.held[words, first]
    rest = a.across @ np.maximum(a.held - in_first[:, None], 0)
    second = rest.argmax(axis=1)
    last = a.held.shape[1] - 1
    beside = np.maximum(
        a.held[words, np.maximum(first - 1, 0)], a.held[words, np.minimum(first + 1, last)]
    )
    joined = a.claim.phrase[1:] == a.claim.phrase[:-1]
    together = (a.held[1:] * a.held[:-1]).max(axis=1) * joined
    best = a.held.max(axis=1)
    apart = best[1:] * best[:-1] * joined - together
    context = a.context.max(axis=1)
    in_context = (a.context * a.held).max(axis=1)
    return {
        "coverage": a.coverage[words, first],
        "more_coverage": rest[words, second],
        "in_first": in_first,
        "in_second": a.held[words, second],
        "beside_first": beside,
        "second_apart": np.log1p(abs(second - first)) * rest[words, second],
        "with_previous": np.concatenate(([0], together)),
        "with_next": np.concatenate((together, [0])),
        "apart_from_previous": np.concatenate(([0], apart)),
        "apart_from_next": np.concatenate((apart, [0])),
        "context": context,
        "in_context": in_context,
        "out_of_context": context - in_context,
        "in_coverage": (a.coverage * a.held).max(axis=1),
    }


def _counterpart(a: Alignment) -> Columns:
    """How the word is used where the evidence best backs it: denied, doubted or as here."""
    claim, evidence = a.claim, a.evidence
    scores = a.match * (a.fit + np.float32(0.2))
    j = scores.argmax(axis=1)
    words = np.arange(len(claim))
    score, match = scores[words, j], a.match[words, j]
    negative = evidence.negative
    plain = score * (match > 0.95)
    added = (claim.denied & ~negative[j] & ~claim.unstated) * plain
    dropped = (evidence.denied[j] & ~claim.negative) * plain
    step = np.diff(j, prepend=j[0])
    return {
        "fit": score,
        "fit_around": a.around @ score,
        "fit_across": a.across @ score,
        "same_before": (claim.before == evidence.before[j]) * match,
        "same_after": (claim.after == evidence.after[j]) * match,
        "follows": (step > 0) & (step < 4),
        "steps_back": (step < 0) & (step > -8),
        "denial_added": added,
        "denial_dropped": dropped,
        "denial_added_around": a.around @ added,
        "denial_dropped_around": a.around @ dropped,
        "denial_shared": (claim.denied & negative[j]) * score,
        "ever_denied": (a.same & negative).any(axis=1),
        "ever_affirmed": (a.same & ~negative).any(axis=1),
        "doubt_dropped": (evidence.hedged[j] & ~claim.hedged) * score,
        "name_there": evidence.name[j] * match,
    }


def _substitute(a: Alignment) -> Columns:
    """What the evidence has in the word's place, if that is a word which the sentence leaves out."""
    claim, evidence = a.claim, a.evidence
    words = np.arange(len(claim))
    unused = (a.together.astype(np.float32) @ a.same.astype(np.float32)) == 0
    vacant: Floats = a.fit * unused
    j = vacant.argmax(axis=1)
    fit = vacant[words, j]
    own = (a.fit * a.same).max(axis=1)
    number = claim.has(codes.NUMBER)
    alike = (
        (claim.name[:, None] & evidence.name)
        | (number[:, None] & evidence.has(codes.NUMBER))
        | (claim.has(codes.PRONOUN)[:, None] & evidence.has(codes.PRONOUN))
    )
    kin = np.maximum(a.likeness - 0.3, 0) * ~a.synonym * (a.count == 0)[:, None]
    rival = (vacant * alike).max(axis=1)
    opposed = (vacant * a.opposite).max(axis=1)
    return {
        "own_place": own,
        "vacant": fit,
        "vacant_better": np.maximum(fit - own, 0),
        "vacant_likeness": a.likeness[words, j] * fit,
        "vacant_framed": (
            (claim.before == evidence.before[j]) * 1.0 + (claim.after == evidence.after[j])
        )
        * fit,
        "rival": rival,
        "rival_better": np.maximum(rival - own, 0),
        "opposed": opposed,
        "opposed_better": np.maximum(opposed - own, 0),
        "synonym_in_place": (vacant * a.synonym).max(axis=1),
        "kin_in_place": (vacant * kin).max(axis=1),
        "like_in_place": (vacant * a.likeness).max(axis=1),
    }


def _fields(a: Alignment) -> Columns:
    """Whether the word names a record's field, and whether that field is true, false or empty."""
    claim, evidence = a.claim, a.evidence
    labels = evidence.has(codes.FIELD | codes.OWNER)
    field = evidence.has(codes.FIELD)
    # A word that several fields share, like "parking", speaks of the one that its neighbours name.
    named = a.match * labels * (1 + a.context.take(a.passage_of, axis=1)) * (1 + field)
    j = named.argmax(axis=1)
    strength = a.match[np.arange(len(claim)), j] * labels[j]
    exact = strength * field[j] / np.maximum((a.same & labels).sum(axis=1), 1)
    negative, stated = claim.negative, ~claim.unstated
    true, false, null = (evidence.has(mark)[j] for mark in (codes.TRUE, codes.FALSE, codes.NULL))
    return {
        "record": np.full(len(claim), labels.any()),
        "in_prose": (a.same & ~labels).any(axis=1),
        "field": strength,
        "only_field": exact,
        "true_field": strength * true,
        "false_field": strength * false,
        "null_field": strength * null,
        "null_affirmed": exact * (null & ~negative),
        "null_denied": exact * (null & negative & stated),
        "null_admitted": exact * (null & ~stated),
        "false_affirmed": exact * (false & ~negative),
        "true_denied": exact * (true & negative),
        "field_agrees": exact * np.where(negative, false, true),
    }
