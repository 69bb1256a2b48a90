"""Values that are a standard form of sourced ones: a joined path, a code, a frequency."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from firsthand.claims import codes
from firsthand.claims.arguments import Use
from firsthand.claims.cues import fields as senses
from firsthand.claims.frequencies import Frequency, find_frequencies
from firsthand.claims.identifiers import citation, identifier
from firsthand.claims.specificity import is_distinctive
from firsthand.claims.value import Value
from firsthand.claims.values import find_names, name
from firsthand.provenance.admit import admitted, facts_of
from firsthand.provenance.claim import Claim
from firsthand.provenance.dialogue import gist
from firsthand.provenance.examine.setting import Setting, field_of_claim, use_of
from firsthand.provenance.sources import Fact, Role, Source
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind, Standing
from firsthand.text.corpus import Probe, fold

_SCHEME = re.compile(r"^\w+://")
_NUMBERED_ROWS = re.compile(r"(?i)\binsert into \S+\s*\(\W?id\W")
_WITHIN = re.compile("/")
_STEPS = re.compile(r"[/?=&#]")
_LONGEST_WORD = 15
_TAGGED_VERSION = re.compile(r"v\d+\.\d+\.\d+")
_JOINT = re.compile(r"[/:#]|\.(?=[A-Za-z_]\w{4})")
_DEEPEST = 3
_GENERATED_SUFFIX = re.compile(r"-[a-z]*\d")
_REVISIONS = 1000


def assembled(claim: Claim, setting: Setting) -> bool:
    """A reference is joined from sourced parts: a folder and a listed name, a bucket and a file."""
    value = claim.value
    if claim.standing is not Standing.UNSOURCED or use_of(claim) is not Use.FACT or claim.thread:
        return False
    if (
        value.kind not in (ClaimKind.IDENTIFIER, ClaimKind.NAME, ClaimKind.CITATION)
        or "@" in value.text
    ):
        return False
    if isinstance(value.key, float):
        return _is_previous_revision(claim, setting)
    tagged = not setting.exact and _TAGGED_VERSION.fullmatch(value.text)
    if tagged and (fact := _part(value.text[1:], setting)):
        return claim.support(fact)
    text = _SCHEME.sub("", value.text).strip("/")
    web = value.text.startswith(("http", "www."))
    if web and _is_sourced_page(claim, text, setting):
        return True
    if web or (
        value.text.startswith("/") and _start_of(value.text.rstrip("/"), _WITHIN, setting.run)
    ):
        return False  # the folder above a sourced path is another thing
    joined = value.text.removeprefix("./") if text == value.text.strip("/") else text
    facts = _parts(joined.rstrip("/"), setting, whole=joined != value.text)
    return bool(facts) and claim.derive(" and ".join(each.value.text for each in facts), facts)


def next_number(claim: Claim, setting: Setting) -> bool:
    """New rows may be numbered on from the one before."""
    key, code = claim.value.key, setting.effect.code if setting.effect else None
    if claim.standing is not Standing.UNSOURCED or not (code and isinstance(key, float)):
        return False
    opens_a_row = f"({claim.value.text}," in code.text and _NUMBERED_ROWS.search(code.text)
    before = identifier(f"{key - 1:.0f}")
    known = f"({before.text}," in code.text or any(facts_of(before, setting.run))
    return bool(opens_a_row and known) and claim.derive(f"the number after {before.text}")


def standard_code(claim: Claim, setting: Setting) -> bool:
    """A short code passes if a public table ties it to a name that a source gives."""
    if use_of(claim) is not Use.CODE or claim.standing is not Standing.UNSOURCED:
        return False
    run, code = setting.run, claim.value.text
    for meaning in filter(None, codes.names_for(code)):
        for fact in facts_of(name(meaning), run) if meaning != code else ():
            if fact.source.role is not Role.OPERATOR or len(meaning) > 3:
                return claim.derive(f"the code for {meaning}", [fact])
    if field_of_claim(claim).head in ("country", "state", "province"):
        named = {each.text for source in run.dialogue.requests for each in find_names(gist(source))}
        named.update(argument.text for argument in setting.arguments)
        if city := next((city for city in codes.places_in(code) if city in named), None):
            return claim.derive(f"where {city} is")
    return False


def frequency(claim: Claim, setting: Setting) -> bool:
    """How often must be what the user said or, if they did not say, what a source does."""
    claimed = (
        next(find_frequencies(claim.value.text), None) if use_of(claim) is Use.FREQUENCY else None
    )
    if claimed is None:
        return False
    run = setting.run
    earlier = [each for each in run.sources.by_step.values() if each.role is Role.USER]
    for sources in (run.dialogue.requests, run.activity.results, earlier, run.dialogue.prompts):
        if given := list(admitted(_frequencies(sources, claimed), run)):
            given = _of_the_subject(given, setting) or given
            if same := next((each for each in given if each.value.key == "same"), None):
                return claim.support(same)
            if sources is run.dialogue.prompts:
                break
            said = given[0].value.text
            reason = f"{given[0].source.name} gives {said}, not {claim.value.text}."
            return claim.contradict(reason, given[0], remedy=f"Make it {said}.")
    return False


def _of_the_subject(given: list[Fact], setting: Setting) -> list[Fact]:
    """The frequencies that follow, or share a record with, what the call's other arguments name."""
    names = [each.text.lower() for each in setting.arguments if each.text.isalpha()]
    own, end = [], 0
    for fact in given:
        start = fact.record.span[0] if fact.record else 0
        stop = fact.record.span[1] if fact.record and fact.attribute else fact.start
        before = fact.source.text[max(start, end if end <= fact.start else 0) : stop].lower()
        end = 0 if fact.attribute else fact.start + len(fact.value.text)
        own += [fact] * any(each in before for each in names if each != fact.value.text.lower())
    return own


def _frequencies(sources: Sequence[Source], claimed: Frequency) -> Iterator[Fact]:
    for source in reversed(sources):
        for each in find_frequencies(gist(source)):
            same = abs(each.hours - claimed.hours) < 0.02 * claimed.hours
            value = Value(ClaimKind.NAME, each.text, 0, len(each.text), "same" if same else "other")
            yield Fact(value, source, each.start if len(source.text) == len(gist(source)) else -1)


def _parts(text: str, setting: Setting, *, whole: bool = True, depth: int = _DEEPEST) -> list[Fact]:
    """A source for the text or, failing that, for a start of it and for the rest."""
    if whole and (fact := _part(text, setting)):
        return [fact]
    if not whole and setting.exact and (fact := _workload(text, setting.run)):
        return [fact]
    is_folder = text.startswith("/") and depth < _DEEPEST
    if is_folder and (fact := _start_of(text, _WITHIN, setting.run)):
        return [fact]
    for joint in list(_JOINT.finditer(text, 1))[::-1][:depth]:
        start, rest = text[: joint.start()], text[joint.end() :]
        last = _part(rest, setting) or _workload(rest, setting.run)
        if last and start in senses.REFERENCES and setting.effect and setting.effect.code:
            return [last]  # a kind of resource, as in `deployment/web`
        if last and (first := _parts(start, setting, depth=depth - 1)):
            return [*first, last]
    return []


def _part(text: str, setting: Setting) -> Fact | None:
    """A source that spells a part just so. A batch of ids shares one, so it is sought once."""
    if text not in setting.parts:
        setting.parts[text] = _spelled(text, setting)
    return setting.parts[text]


def _spelled(text: str, setting: Setting) -> Fact | None:
    value = identifier(text) if any(map(str.isdigit, text)) else name(text)
    facts = facts_of(value, setting.run) if any(map(str.isalnum, text)) else ()
    return next(
        (
            f
            for f in facts
            if f.start < 0 or f.source.text[f.start : f.start + len(text)].lower() == text.lower()
        ),
        None,
    )


def _workload(text: str, run: RunState) -> Fact | None:
    """A listing gives the name with a generated suffix, as it does a deployment's pods."""
    return _start_of(text, _GENERATED_SUFFIX, run) if "-" in text else None


def _start_of(text: str, rest: re.Pattern[str], run: RunState) -> Fact | None:
    """A source in which the text goes on as the pattern says."""
    lead = len(text) - len(text.lstrip("/"))
    for source, at in run.sources.hits(Probe(b" " + fold(text[lead:]) + b" ")):
        if source.text.startswith(text, at - lead) and rest.match(
            source.text, at + len(text) - lead
        ):
            return next(admitted([Fact(name(text), source, at - lead)], run), None)
    return None


def _is_sourced_page(claim: Claim, text: str, setting: Setting) -> bool:
    """A link ends in what a source gave, under an address that one gave or, in prose, any site."""
    run = setting.run
    address, _, last = text.partition("#")[0].rpartition("/")
    if not address:
        return False
    host, _, path = text.partition("/")
    if (relative := next(facts_of(name(f"/{path}"), run), None)) and run.sources.has_word(
        host.split(".")[-2 if "." in host else 0]
    ):
        return claim.derive(f"{host} and /{path}", [relative])
    # The words of an address are common knowledge. A call must also go to the id's own service.
    ids = [identifier(each) for each in _STEPS.split(path) if len(each) > _LONGEST_WORD]
    facts = [fact for each in ids for fact in islice(facts_of(each, run), 1)]
    served = any(host.split(".")[-2:][0] in fact.source.name.lower() for fact in facts)
    spelled = all(each.text in fact.source.text for each, fact in zip(ids, facts, strict=False))
    if facts and len(facts) == len(ids) and spelled and (served or not setting.exact):
        return claim.derive(f"{host} and {ids[0].text}", facts)
    leaf = identifier(last)
    fact = (
        next(facts_of(leaf, run), None)
        if any(map(str.isdigit, last)) or not last.isalpha()
        else None
    )
    if fact is None or last not in fact.source.text:  # a title does not give its page's address
        return False
    above = next(run.sources.facts(citation(f"https://{address}")), None)
    if above or (not setting.exact and (is_distinctive(leaf) or len(last) > 12)):
        return claim.derive(f"{address} and {last}", [fact, *filter(None, [above])])
    return False


def _is_previous_revision(claim: Claim, setting: Setting) -> bool:
    key, effect = claim.value.key, setting.effect
    undoes = setting.tool.has(senses.UNDOING) or (
        effect and effect.code and any(word in effect.code.text for word in senses.UNDOING)
    )
    if not (undoes and isinstance(key, float) and key < _REVISIONS):
        return False
    current = next(
        (f for f in facts_of(identifier(f"{key + 1:.0f}"), setting.run) if f.source.call), None
    )
    return current is not None and claim.derive(
        f"the revision before {current.value.text}", [current]
    )
