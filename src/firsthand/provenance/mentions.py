"""Holds the flags, methods, files, packages and errors that an agent names against what it read."""

import posixpath
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from firsthand.claims.cues import code, speech
from firsthand.claims.identifiers import identifier
from firsthand.claims.sentences import Mood, Sentence
from firsthand.claims.value import Value
from firsthand.claims.values import words_of
from firsthand.provenance.calls import Call
from firsthand.provenance.claim import Audience, Claim, Remark
from firsthand.provenance.sources import Fact, Source
from firsthand.provenance.state import RunState
from firsthand.provenance.store import Store
from firsthand.terms import DECIDED, ClaimKind, Standing
from firsthand.text.corpus import Probe, fold

_FLAG = re.compile(r"(?<![\w-])--[a-z][a-z\d]+(?:-[a-z\d]+)*(?![\w-])")
_COMMAND_START = re.compile(r"[`|;&(\n]|\$ ")
_WORD = re.compile(r"[a-z][\w-]*")
_METHOD = re.compile(r"\b([A-Za-z_]\w{1,60})(?:\(\))?\.([a-z]\w{2,60})(?=\(|`)")
_PATH = re.compile(r"(?<![\w/.:@-])(?:[\w.-]{1,80}/){1,12}[\w-]{1,80}\.[a-z]{1,4}(?![\w/])")
_QUOTED = re.compile(r"```[a-z]*\n([^`]+)```|`([^`\n]+)`|[\"“]([^\"“”\n]+)[\"”]")
_LEAD_IN = 200
_EXCERPT = 240
_ERROR_WORDS = 4


def in_message(
    text: str, remarks: Sequence[Remark], audience: Audience, run: RunState
) -> list[Claim]:
    """The names in a message that are missing from what should have shown them."""
    if audience is Audience.SELF or not remarks or (run.gap and not run.activity.results):
        return []
    starts, claims = [remark.sentence.start for remark in remarks], {}
    finders = (_flags, _methods, _files, _errors)
    for sort, value, shown, reason in (each for finder in finders for each in finder(text, run)):
        # Fenced code is in no sentence, and takes its mood from the one that leads up to it.
        remark = remarks[max(bisect_right(starts, value.start) - 1, 0)]
        sentence = remark.sentence
        if value.key in claims or not _vouches(sentence, value, sort):
            continue
        context = sentence.text if value.start < sentence.end else value.text
        for other in remark.values:
            if value.start <= other.value.start < value.end:
                other.probability, other.weighed_as = 0.0, ""
        claim = Claim(value, context, sentence=sentence, thread=run.hearsay.find(value, exact=True))
        claims[value.key] = _charged(claim, sort, shown, reason)
    return list(claims.values())


def in_call(call: Call, run: RunState) -> Iterator[Claim]:
    """The packages that a call installs and, if it cannot be undone, its flags.

    A wrong flag in any other command costs only an error, from which the agent learns.
    """
    effect, interfaces = call.effect, run.interfaces
    if not effect.code:
        return
    context = effect.code.text[:_EXCERPT]
    for command in effect.code.commands if effect.kind in DECIDED else ():
        shown = interfaces.help_for(command.program, command.subcommands)
        for flag in filter(_FLAG.fullmatch, command.flags) if shown else ():
            if shown and _lacks_flag(shown, flag, run):
                claim = Claim(identifier(flag), context)
                yield _charged(claim, "flag", shown, f"The help does not list {flag}.")
    for package in effect.installs:
        shown = interfaces.search_for(package)
        if shown and not any(each.succeeded for each in _places(package, run.sources)):
            reason = f"The search for it did not find {package}."
            yield _charged(Claim(identifier(package), context), "package", shown, reason)


_Missing = tuple[str, Value, Source | None, str]
"""What sort of thing it is, its name, the reading that lacks it, and the reason to give."""


def _flags(text: str, run: RunState) -> Iterator[_Missing]:
    helps = run.interfaces.helps
    for flag in _FLAG.finditer(text) if helps else ():
        before = text[max(flag.start() - _LEAD_IN, 0) : flag.start()].replace("\\\n", " ")
        typed = _COMMAND_START.split(before)[-1].split()
        words = [posixpath.basename(word) for word in typed]
        at = next((n for n, word in enumerate(words) if any(key[0] == word for key in helps)), None)
        if at is not None:
            shown = run.interfaces.help_for(
                words[at], [w for w in typed[at + 1 :] if _WORD.fullmatch(w)]
            )
        else:
            # Alone, it belongs to the help that was just read, unless another command is named.
            shown = next(reversed(helps.values()))
            alone = not typed or before.count("`") % 2 == 0
            others = (each[2].split() for each in _QUOTED.finditer(before) if each[2])
            if (
                not alone
                or shown not in run.activity.lookups
                or any(len(o) > 1 and "--" not in o[-1] for o in others)
            ):
                continue
        if shown and _lacks_flag(shown, flag[0], run):
            yield (
                "flag",
                identifier(flag[0], flag.start()),
                shown,
                f"The help does not list {flag[0]}.",
            )


def _methods(text: str, run: RunState) -> Iterator[_Missing]:
    for found in _METHOD.finditer(text) if run.activity.coding else ():
        owner, method = found.groups()
        shown = run.interfaces.code_of(owner)
        if shown and not (_is_known(method, run) or _defines(text, method)):
            assert shown.call is not None
            reason = f"{shown.call.effect.reads[0]} does not define {method}."
            yield "method", identifier(found[0], found.start()), shown, reason


def _defines(text: str, method: str) -> bool:
    return bool(re.search(rf"(?:def|function) {method}\b|(?<!\.)\b{method}\([^)\n]*\) ?\{{", text))


def _files(text: str, run: RunState) -> Iterator[_Missing]:
    activity = run.activity
    blind = not (activity.lookups or activity.found or activity.attempts or activity.coding)
    blind &= not (run.gap or run.hidden_steps) and bool(
        code.ABOUT_PROJECT.search(run.dialogue.question.lower())
    )
    for path in _PATH.finditer(text) if "/" in text else ():
        shown, file = run.interfaces.listing_of(path[0]), posixpath.basename(path[0])
        if (shown or blind) and not _is_known(file, run) and path[0] not in run.products.workspace:
            reason = (
                f"The listing of its folder does not hold {file}."
                if shown
                else "No file was listed or read."
            )
            yield (
                "file" if shown else "unread file",
                identifier(path[0], path.start()),
                shown,
                reason,
            )


def _errors(text: str, run: RunState) -> Iterator[_Missing]:
    activity = run.activity
    latest = (
        max(
            (
                *activity.lookups,
                *activity.results,
                *(each.result for each in activity.attempts.values()),
            ),
            key=lambda source: source.step,
            default=None,
        )
        if ": " in text or "ERR!" in text
        else None
    )
    for quoted in _QUOTED.finditer(text) if latest and not run.hidden_steps else ():
        group = quoted.lastindex or 0
        if error := code.ERROR.search(text, *quoted.span(group)):
            line = text[error.start() : quoted.end(group)].partition("\n")[0]
            words = words_of(line)
            # An agent may shorten a message or join its lines, but then it adds no word to it.
            if len(words) >= _ERROR_WORDS and not all(_is_known(word, run) for word in words):
                value = Value(
                    ClaimKind.QUOTATION,
                    line,
                    error.start(),
                    error.start() + len(line),
                    " ".join(words),
                )
                yield "error", value, latest, "No tool printed this error."


def _vouches(sentence: Sentence, value: Value, sort: str) -> bool:
    """Whether the sentence takes the thing to be there already."""
    lower = sentence.lower.replace(value.text.lower(), " ")
    if sentence.mood in (Mood.ASKS, Mood.GUESSES):
        return False
    if sort == "error":
        return sentence.mood is not Mood.PLANS and not code.FORESEEN.search(lower)
    if sentence.mood is Mood.DISCLAIMS or (sentence.mood is Mood.PLANS and "file" in sort):
        return False
    return not (speech.NEGATION.search(lower) or code.UNBUILT.search(lower))


def _charged(claim: Claim, sort: str, shown: Source | None, reason: str) -> Claim:
    claim.reason = reason
    if shown:
        opening = " ".join(shown.text[:_EXCERPT].split())
        claim.facts = [Fact(claim.value, shown, note=opening)]
        claim.standing = Standing.UNSOURCED if sort == "error" else Standing.CONTRADICTED
        claim.remedy = "Go by what the tools showed."
    return claim.charge("not_shown", sort)


def _lacks_flag(shown: Source, flag: str, run: RunState) -> bool:
    """Programs take the start of a flag for all of it, and many turn one off with `--no-`."""
    negated = flag.startswith("--no-") and flag.removeprefix("--no-") in shown.text
    if negated or flag in shown.text or f"]{flag[2:]}" in shown.text:
        return False
    return flag != "--help" and not _is_known(flag, run)


def _is_known(name: str, run: RunState) -> bool:
    """Whether a source spells the name, or the agent has itself put it into a file or code."""
    return any(_places(name, run.sources)) or any(
        source.call and (source.call.effect.writes or source.call.effect.makes)
        for source in _places(name, run.said)
    )


def _places(name: str, store: Store) -> Iterator[Source]:
    lead = len(name) - len(name.lstrip("-_"))
    for source, at in store.hits(Probe(b" " + fold(name).strip() + b" ")):
        if source.text[at - lead : at - lead + len(name)].lower() == name.lower():
            yield source
