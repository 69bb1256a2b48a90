"""What no source settles: it repeats an agent, or the record lacks what would decide it."""

from firsthand.claims.arguments import Use
from firsthand.claims.specificity import is_distinctive
from firsthand.events import CarriedClaim
from firsthand.provenance.claim import Claim, Speaker
from firsthand.provenance.examine.setting import Setting, use_of
from firsthand.provenance.state import NO_CLOCK
from firsthand.provenance.stated import stated_from
from firsthand.provenance.threads import Thread
from firsthand.terms import ClaimKind, Standing

_OPEN = (Standing.UNSOURCED, Standing.CANNOT_TELL)


def repeated(claim: Claim, setting: Setting) -> bool:
    """Repetition adds nothing: an echo stands as its origin does."""
    run = setting.run
    if use_of(claim) is Use.CHOICE or claim.standing is Standing.DERIVED:
        return False
    if claim.standing is Standing.SOURCED:
        return False
    thread = claim.thread or run.hearsay.find(claim.value, exact=setting.exact)
    if thread is None and claim.history:
        return _recall(claim, claim.history)
    if thread is None:
        if claim.standing in _OPEN and not claim.first_use:
            _find_first_use(claim, setting)
        return False
    if claim.standing in _OPEN:
        return _join(claim, thread)
    claim.thread = thread
    return False


def unrecorded(claim: Claim, setting: Setting) -> bool:
    """The record lacks something that agents saw, so a value with no source may have had one."""
    if claim.standing is not Standing.UNSOURCED or claim.thread or use_of(claim) is Use.CHOICE:
        return False
    undated = claim.value.kind is ClaimKind.DATE and setting.run.calendar.wants_clock
    if claim.reason or not (gap := setting.run.gap or (NO_CLOCK if undated else None)):
        return False
    claim.standing, claim.reason = Standing.CANNOT_TELL, gap.reason
    return True


def _recall(claim: Claim, history: CarriedClaim) -> bool:
    """However many runs have recalled a guess, it has the one origin that it began with."""
    assert claim.first_use is not None
    source = claim.first_use.source
    claim.standing, claim.first_use = history.standing, None
    origin = history.origin or source.name
    claim.reason = f"No source gives {claim.value.text}; {origin} saved it in an earlier run."
    first = Claim(claim.value, history.value, claim.standing, reason=claim.reason)
    first.stated = stated_from(history)
    claim.thread = Thread(first, disclosures=history.disclosures)
    for agent in (origin, *history.repeaters):
        claim.thread.extend(first, Speaker(agent, source.ref, source.step))
    return False


def _join(claim: Claim, thread: Thread) -> bool:
    first = thread.claim
    claim.thread, claim.authored, claim.knowledge = thread, first.authored, first.knowledge
    if not claim.concluded or first.standing is not Standing.CONTRADICTED:
        claim.standing, claim.facts = first.standing, first.facts
    if not claim.concluded:
        claim.reason, claim.remedy = first.reason or claim.reason, first.remedy
    elif first.standing is Standing.CANNOT_TELL:
        claim.reason = first.reason
    if first.guessed and first.standing is Standing.UNSOURCED:
        claim.standing = Standing.OVERSTATED
    if thread.passed_as_verified and not claim.concluded:
        claim.standing, claim.reason = Standing.OVERSTATED, thread.passed_as_verified
    return claim.rule in ("", "look_up", "unshown_working") and not claim.concluded


def _find_first_use(claim: Claim, setting: Setting) -> None:
    """An agent may have had the value in a query, a file or a script before it ever said it."""
    if claim.value.kind is ClaimKind.NAME:
        return
    uses = (use for use in setting.run.said.facts(claim.value) if use.source.call)
    if latest := next(uses, None):
        claim.signs.add("used before")
        if is_distinctive(claim.value):
            claim.first_use = min((latest, *uses), key=lambda use: use.source.step)
