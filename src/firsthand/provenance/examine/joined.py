"""References that are joined from sourced parts: a path, a link, the name of a new folder."""

import re
from itertools import islice

from firsthand.claims.arguments import Use
from firsthand.claims.cues import fields as senses
from firsthand.claims.identifiers import citation, identifier
from firsthand.claims.specificity import is_distinctive
from firsthand.claims.values import name
from firsthand.provenance.admit import facts_of, taint_of
from firsthand.provenance.claim import Claim
from firsthand.provenance.examine.setting import Setting, use_of
from firsthand.provenance.sources import Fact
from firsthand.provenance.state import RunState
from firsthand.terms import ClaimKind, Standing
from firsthand.text.corpus import Probe, fold

_SCHEME = re.compile(r"^\w+://")
_WITHIN = re.compile("/")
_STEPS = re.compile(r"[/?=&#]")
_LONGEST_WORD = 15
_TAGGED_VERSION = re.compile(r"v\d+\.\d+\.\d+")
_JOINT = re.compile(r"[/:#]|\.(?=[A-Za-z_]\w{4})")
_NUMBER = re.compile(r"\d+")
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


def own_name(claim: Claim, setting: Setting) -> bool:
    """A message may name a file or a folder that the run made, if no number in that is invented."""
    value = claim.value
    if setting.exact or claim.standing is not Standing.UNSOURCED or claim.thread:
        return False
    numbers = _NUMBER.findall(value.text)
    if not numbers or value.text.rstrip("/") not in setting.run.products.workspace.names:
        return False
    facts = [*filter(None, (_part(each, setting) for each in numbers))]
    if len(facts) < len(numbers):
        return False
    claim.firm = False
    return claim.derive("the name of what the run made", facts)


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
        start = at - lead
        fits = source.text.startswith(text, start) and rest.match(source.text, start + len(text))
        if fits and not taint_of(fact := Fact(name(text), source, start), run):
            return fact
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
