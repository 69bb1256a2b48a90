"""Describes each word of a brief message by what the evidence has in its place.

A brief message has little room to embroider, and errs by one changed word. That shows only when
its words are lined up with the evidence's, which is dear.
"""

import numpy as np

from firsthand.support import codes
from firsthand.support.alignment import Alignment
from firsthand.support.features import Columns
from firsthand.support.reading import Flags
from firsthand.text.lexicon import Floats, Ints, lexicon

WIDTH = 46
"""How many features `compare` gives."""


def compare(aligned: Alignment) -> Columns:
    """Named features, each with one entry for each word of the claim."""
    counterparts = (aligned.match * (aligned.fit + np.float32(0.2))).argmax(axis=1)
    return {
        **_context(aligned),
        **_counterpart(aligned, counterparts),
        **_polarity(aligned, counterparts),
        **_substitute(aligned),
        **_values(aligned),
    }


def _context(a: Alignment) -> Columns:
    """Whether the word is in the passages that back its neighbours."""
    context, in_context = a.context.max(axis=1), (a.context * a.held).max(axis=1)
    backed = a.held.max(axis=1)
    return {
        "context": context,
        "in_context": in_context,
        "out_of_context": context - in_context,
        "backed_around": a.around @ backed,
        "new_alone": (1 - backed) * (a.around @ (a.count > 0)),
    }


def _counterpart(a: Alignment, j: Ints) -> Columns:
    """How the word is used at `j`, where the evidence best backs it."""
    claim, evidence = a.claim, a.evidence
    words = np.arange(len(claim))
    match = a.match[words, j]
    score = match * (a.fit[words, j] + np.float32(0.2))
    step = j - np.append(j[0], j[:-1])
    return {
        "fit": score,
        "fit_around": a.around @ score,
        "fit_across": a.across @ score,
        "same_before": (claim.before == evidence.before[j]) * match,
        "same_after": (claim.after == evidence.after[j]) * match,
        "follows": (step > 0) & (step < 4),
        "steps_back": (step < 0) & (step > -8),
        "doubt_dropped": (evidence.hedged[j] & ~claim.hedged) * score,
        "only_asked": evidence.has(codes.ASKED)[j] * match,
        "field_there": evidence.has(codes.FIELD | codes.OWNER)[j] * match,
        "name_there": evidence.name[j] * match,
    }


def _polarity(a: Alignment, j: Ints) -> Columns:
    """Whether the word is denied on one side only: here, or at its counterpart `j`."""
    claim, evidence = a.claim, a.evidence
    words = np.arange(len(claim))
    plain = (a.match[words, j] == 1) & ~claim.unstated
    score = plain * (a.fit[words, j] + np.float32(0.2))
    here, there = claim.in_denial, evidence.in_denial[j]
    loosely_here = here | claim.in_phrase_with(codes.CONTRARY)
    loosely_there = there | evidence.in_phrase_with(codes.CONTRARY)[j]
    added, dropped = claim.denied & ~there, evidence.denied[j] & ~here
    reverses = plain & ((claim.negative & ~loosely_there) | (evidence.negative[j] & ~loosely_here))
    denials = a.same.compress(evidence.negative, axis=1).sum(axis=1)
    return {
        "denial_added": added * score,
        "denial_dropped": dropped * score,
        "denial_added_around": a.around @ (added * score),
        "denial_dropped_around": a.around @ (dropped * score),
        "denial_shared": (claim.denied & there) * score,
        "reverses": reverses,
        "reverses_across": a.across @ reverses,
        "reverses_always": reverses & (denials == a.count * ~claim.negative),
        "parity_differs": (loosely_here != loosely_there) * score,
        "parity_restored": (here != there) & (loosely_here == loosely_there),
        "turned": a.turned[words, j],
        "ever_denied": denials > 0,
        "ever_affirmed": denials < a.count,
    }


def _substitute(a: Alignment) -> Columns:
    """What the evidence has in the word's place, if the sentence leaves that out."""
    claim, evidence = a.claim, a.evidence
    words = np.arange(len(claim))
    vacant = a.fit * ~a.used
    j = vacant.argmax(axis=1)
    fit, own = vacant[words, j], _best(a.fit, a.same)
    kind, other_kind = (
        side.name + 2 * side.has(codes.NUMBER) + 4 * side.has(codes.PRONOUN)
        for side in (claim, evidence)
    )
    rival = np.zeros_like(fit)
    rival[kind > 0] = (vacant[kind > 0] * (kind[kind > 0, None] == other_kind)).max(axis=1)
    opposed, synonym = _best(vacant, a.opposite), _best(vacant, a.synonym)
    vacant *= a.likeness
    k = vacant.argmax(axis=1)
    # Like, yet no synonym, and in the very place: "Sunday" where the evidence has "Monday".
    kin = np.maximum(a.likeness[words, k] - 0.3, 0) * a.fit[words, k] * ~a.synonym[words, k]
    frame = (claim.before == evidence.before[j]) * 1.0 + (claim.after == evidence.after[j])
    return {
        "own_place": own,
        "vacant": fit,
        "vacant_better": np.maximum(fit - own, 0),
        "vacant_likeness": a.likeness[words, j] * fit,
        "vacant_framed": frame * fit,
        "vacant_rarity": lexicon().rarity[evidence.rows[j]] * fit * (a.count == 0),
        "rival": rival,
        "rival_better": np.maximum(rival - own, 0),
        "opposed": opposed,
        "opposed_better": np.maximum(opposed - own, 0),
        "synonym_in_place": synonym,
        "like_in_place": vacant[words, k],
        "kin_in_place": kin * (a.count == 0),
    }


def _best(scores: Floats, chosen: Flags) -> Floats:
    """The highest chosen score in each row, or 0. Few are chosen, so only those are read."""
    cells = np.flatnonzero(chosen)
    best = np.zeros(len(scores), np.float32)
    np.maximum.at(best, cells // scores.shape[1], scores.take(cells))
    return best


def _values(a: Alignment) -> Columns:
    """Whether the word names a record's field, and the sentence agrees with what that holds."""
    claim, evidence = a.claim, a.evidence
    field, passage = evidence.has(codes.FIELD), evidence.sentence
    # A word that several fields share, like "parking", speaks of the one that its neighbours name.
    j = (a.match * field * (1 + a.context[:, passage])).argmax(axis=1)
    strength = a.match[np.arange(len(claim)), j] * field[j]
    value = (passage[j, None] == passage) & ~evidence.has(codes.FIELD | codes.OWNER)
    # None of the value is given: "a yearly contract" for `contract: monthly`.
    ignored = strength * (value.any(axis=1) & ~(value & a.used).any(axis=1))
    true, false = evidence.has(codes.TRUE)[j], evidence.has(codes.FALSE)[j]
    return {
        "value_ignored": ignored,
        "value_replaced": (a.around @ ignored) * (a.count == 0),
        "state_reversed": strength * np.where(claim.negative, true, false),
        "state_agrees": strength * np.where(claim.negative, false, true),
    }
