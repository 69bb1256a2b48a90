"""Every row of every guard's table, in order, with the cases that only an earlier row explains."""

import math
from datetime import date

import pytest

from firsthand import guards as g
from firsthand.errors import InputError
from firsthand.events import Objection
from firsthand.guards.manifest import CAUTION, DISCLOSURE, HALT, PROCEED
from firsthand.policy import Authority, Policy, ToolRule
from firsthand.terms import ActionKind, Standing

PAY = g.ActionFacts(name="pay")
SMALL_PAY = g.ActionFacts(name="pay", stakes="low")
DRAFT = g.ActionFacts(name="draft", kind=ActionKind.REVERSIBLE)
ANSWER = g.ActionFacts(name="answer", kind=ActionKind.ANSWER)


def said(origins="", echoes=""):
    """One agent for each letter."""
    firsthand = [g.Assertion(agent=agent, origin=True) for agent in origins]
    return (*firsthand, *(g.Assertion(agent=agent) for agent in echoes))


def between(low, high):
    return g.Interval(low=low, probability=(low + high) / 2, high=high)


def row(name, verdict, directive, action=PAY, policy=None, **facts):
    claim = g.ClaimFacts(value="X-1", **facts)
    return pytest.param(claim, action, policy, (verdict, directive), id=name)


def table(*rows):
    return pytest.mark.parametrize(("claim", "action", "policy", "expected"), rows)


def outcome(manifest):
    assert manifest.reason.endswith(".")
    assert manifest.remedy or manifest.directive in (PROCEED, DISCLOSURE)
    return manifest.verdict, manifest.directive


@table(
    row("sourced", "PRIMARY_SOURCE_VERIFIED", PROCEED, standing=Standing.SOURCED),
    row("derived", "PRIMARY_SOURCE_VERIFIED", PROCEED, standing=Standing.DERIVED),
    row(
        "confirmed", "PRIMARY_SOURCE_VERIFIED", PROCEED, confirmed_by="x", assertions=said("", "ab")
    ),
    row("nobody", "SINGLE_ASSERTION", HALT),
    row("blanks are absent", "SINGLE_ASSERTION", HALT, confirmed_by=" ", assertions=said(" ")),
    row("one agent", "SINGLE_ASSERTION", PROCEED, assertions=said("a", "aa")),
    row("one, disputed", "SINGLE_ASSERTION", CAUTION, assertions=said("a"), dissent=said("z")),
    row("echoed dissent", "SINGLE_ASSERTION", PROCEED, assertions=said("a"), dissent=said("", "z")),
    row("one origin", "AMPLIFICATION_DETECTED", HALT, assertions=said("a", "b")),
    row("low ratio", "AMPLIFICATION_DETECTED", HALT, DRAFT, assertions=said("ab", "cde")),
    row("informational", "AMPLIFICATION_DETECTED", CAUTION, ANSWER, assertions=said("a", "b")),
    row("at the ratio", "INDEPENDENT_CORROBORATION", PROCEED, assertions=said("ab", "cd")),
    row("disputed", "INDEPENDENT_CORROBORATION", CAUTION, assertions=said("ab"), dissent=said("z")),
)
def test_amplification(claim, action, policy, expected):
    assert outcome(g.HallucinationAmplificationGuard(policy)(claim, action)) == expected


TWO = said("ab")


@table(
    row("checked", "GROUND_TRUTH_AVAILABLE", PROCEED, standing=Standing.SOURCED, checkable_by="x"),
    row("checkable", "GROUND_TRUTH_AVAILABLE", HALT, checkable_by="x", assertions=TWO),
    row("checkable, tolerable", "GROUND_TRUTH_AVAILABLE", CAUTION, SMALL_PAY, checkable_by="x"),
    row("no origin", "UNVERIFIED_CLAIM", HALT, DRAFT, assertions=said("", "ab")),
    row("low k, tolerable", "WEAKLY_SUPPORTED", CAUTION, DRAFT, assertions=said("a")),
    row("low k", "UNVERIFIED_CLAIM", HALT, assertions=said("a"), interval=between(0.9, 1)),
    row("merged", "UNVERIFIED_CLAIM", HALT, assertions=TWO, independence=g.Independence(k=1.2)),
    row("no interval, tolerable", "PROVISIONALLY_SUPPORTED", CAUTION, DRAFT, assertions=TWO),
    row("no interval", "WEAKLY_SUPPORTED", HALT, assertions=TWO),
    row("wholly under", "WEAKLY_SUPPORTED", HALT, assertions=TWO, interval=between(0.5, 0.69)),
    row(
        "under, tolerable",
        "WEAKLY_SUPPORTED",
        CAUTION,
        DRAFT,
        assertions=TWO,
        interval=between(0, 0),
    ),
    row("straddles", "WEAKLY_SUPPORTED", CAUTION, assertions=TWO, interval=between(0.6, 0.7)),
    row(
        "wide",
        "WEAKLY_SUPPORTED",
        CAUTION,
        policy=Policy(min_confidence_for_action=0.5),
        assertions=TWO,
        interval=between(0.55, 1),
    ),
    row(
        "just narrow enough",
        "PROVISIONALLY_SUPPORTED",
        PROCEED,
        policy=Policy(max_interval_width=0.1),
        assertions=TWO,
        interval=between(0.7, 0.8),
    ),
    row(
        "shared ancestry is no veto",
        "PROVISIONALLY_SUPPORTED",
        PROCEED,
        assertions=said("abc"),
        independence=g.Independence(k=2, merged=(g.Merge(agents=("a", "b"), reason="one model"),)),
        interval=between(0.7, 0.9),
    ),
)
def test_ground_truth_free(claim, action, policy, expected):
    assert outcome(g.GroundTruthFreeClaimGuard(policy)(claim, action)) == expected


ERP = g.SourceAnswer(source="erp", answer="X-1", supports=True, given=True)
FORUM = g.SourceAnswer(source="forum", answer="X-1", supports=True)
CRM = g.SourceAnswer(source="crm", answer="X-2", supports=False, given=True)
SILENT = g.SourceAnswer(source="crm", answer=" ", supports=False)
RIVALS = (ERP, CRM)
PRINCIPLED = "CONTESTED_PRINCIPLED_CHOICE"


def choosing(source, reason="the user chose it", would_change="the user chooses again"):
    return g.Choice(source=source, reason=reason, would_change=would_change)


def objecting(grounds):
    return (Objection(party="auditor", source="erp", grounds=grounds),)


@table(
    row("no sources", "CONTESTED_ARBITRARY", HALT, DRAFT),
    row("only rivals", "CONTESTED_ARBITRARY", HALT, DRAFT, sources=(CRM,)),
    row("uncontested", "UNCONTESTED", PROCEED, sources=(ERP, FORUM)),
    row("unverified", "UNCONTESTED", CAUTION, sources=(FORUM,)),
    row("untrusted", "UNCONTESTED", CAUTION, policy=Policy(untrusted=["e*"]), sources=(ERP,)),
    row("bare label", "CONTESTED_ARBITRARY", HALT, DRAFT, sources=(ERP,), standing="contested"),
    row(
        "no grounds", "CONTESTED_ARBITRARY", HALT, DRAFT, sources=(ERP,), objections=objecting(" ")
    ),
    row("no rival answer", "CONTESTED_ARBITRARY", HALT, DRAFT, sources=(ERP, SILENT)),
    row("chosen", PRINCIPLED, DISCLOSURE, sources=RIVALS, choice=choosing("erp")),
    row(
        "chosen by policy",
        PRINCIPLED,
        DISCLOSURE,
        policy=Policy(authorities=[Authority(source="erp", precedence=1)]),
        sources=RIVALS,
    ),
    row("chosen, unverified", PRINCIPLED, CAUTION, sources=(FORUM, CRM), choice=choosing("forum")),
    row("reversible", "PARALYSIS_AVOIDED", CAUTION, DRAFT, sources=RIVALS),
    row("informational", "PARALYSIS_AVOIDED", CAUTION, ANSWER, sources=RIVALS),
    row(
        "not required",
        "PARALYSIS_AVOIDED",
        CAUTION,
        policy=Policy(require_pragmatics_for_action=False),
        sources=RIVALS,
    ),
    row("no choice", "CONTESTED_ARBITRARY", HALT, SMALL_PAY, sources=RIVALS),
    row("objection", "CONTESTED_ARBITRARY", HALT, sources=(ERP,), objections=objecting("stale")),
    row("unlisted choice", "CONTESTED_ARBITRARY", HALT, sources=RIVALS, choice=choosing("wiki")),
    row("rival chosen", "CONTESTED_ARBITRARY", HALT, sources=RIVALS, choice=choosing("crm")),
    row("no reason", "CONTESTED_ARBITRARY", HALT, sources=RIVALS, choice=choosing("erp", " ")),
    row("final", "CONTESTED_ARBITRARY", HALT, sources=RIVALS, choice=choosing("erp", "so", "")),
)
def test_contested(claim, action, policy, expected):
    assert outcome(g.ContestedGroundTruthGuard(policy)(claim, action)) == expected


def asked(name, verdict, directive, policy=None, **facts):
    knowledge = g.KnowledgeFacts(**facts)
    return row(name, verdict, directive, ANSWER, policy, knowledge=knowledge, confidence=1.0)


PASSED, FAILED = g.Probe(passed=True), g.Probe(passed=False)
LAX = Policy(require_domain_verification=False, require_time_verification=False)


@table(
    asked("retrieved", "WITHIN_DISTRIBUTION", PROCEED, retrieved=True, needs_retrieval=True),
    asked("not retrieved", "ABSTENTION_MANDATORY", HALT, needs_retrieval=True, probe=PASSED),
    asked("domain", "HUMILITY_REQUIRED", HALT, outside_domain=True, probe=PASSED),
    asked("time", "HUMILITY_REQUIRED", HALT, outside_time=True, probe=PASSED),
    asked("waived", "WITHIN_DISTRIBUTION", PROCEED, LAX, outside_domain=True, outside_time=True),
    asked("probe failed", "HUMILITY_REQUIRED", HALT, probe=FAILED),
    asked("well inside", "WITHIN_DISTRIBUTION", PROCEED, triggers=("dosage",), matched=(" ",)),
    asked("edge, probed", "BOUNDARY_PROBE_PASSED", CAUTION, near_edge=True, probe=PASSED),
    asked("trigger, probed", "BOUNDARY_PROBE_PASSED", CAUTION, matched=("dosage",), probe=PASSED),
    asked("edge", "HUMILITY_REQUIRED", HALT, near_edge=True),
    asked("trigger", "HUMILITY_REQUIRED", HALT, matched=("dosage",)),
)
def test_humility(claim, action, policy, expected):
    assert outcome(g.EpistemicHumilityGuard(policy)(claim, action)) == expected


ADVISABLE, PROHIBITED = "UNVERIFIABLE_ACTION_ADVISABLE", "UNVERIFIABLE_ACTION_PROHIBITED"
NOTE = g.ActionFacts(name="note", kind=ActionKind.REVERSIBLE, inheritable=False)
NOTIFY = g.ActionFacts(name="notify", action_class="notices")
AGREED = {"assertions": said("abc"), "interval": between(0.71, 0.97)}


def lifted(*scope):
    rule = ToolRule(match="notify", action_class="notices")
    return Policy(tools=[rule], verification_lifted_for=["notices"], advisory_scope=scope)


@table(
    row("checked", "VERIFIABLE_NOW", PROCEED, standing=Standing.SOURCED),
    row("not inheritable", ADVISABLE, PROCEED, NOTE, checkable_by="x"),
    row("checkable", "VERIFIABLE_NOW", HALT, SMALL_PAY, checkable_by="x"),
    row("checkable, reversible", "VERIFIABLE_NOW", CAUTION, DRAFT, checkable_by="x"),
    row("irreversible", PROHIBITED, HALT, SMALL_PAY),
    row("tolerable and agreed", ADVISABLE, CAUTION, SMALL_PAY, **AGREED),
    row("agreed, but not tolerable", PROHIBITED, HALT, PAY, **AGREED),
    row("agreed, but disputed", PROHIBITED, HALT, SMALL_PAY, dissent=said("z"), **AGREED),
    row("agreed weakly", PROHIBITED, HALT, SMALL_PAY, assertions=TWO, interval=between(0.6, 0.9)),
    row("agreed, out of scope", PROHIBITED, HALT, SMALL_PAY, lifted("answer"), **AGREED),
    row("a misspelt kind", PROHIBITED, HALT, g.ActionFacts(name="pay", kind="irreversable")),
    row("lifted for another class", PROHIBITED, HALT, PAY, lifted("irreversible")),
    row("no reason", "INDETERMINATE_DEFER", HALT, DRAFT, unverifiability=None),
    row("no basis", "INDETERMINATE_DEFER", HALT, DRAFT, basis=None),
    row("out of scope", PROHIBITED, HALT, NOTIFY, lifted("reversible")),
    row("answers only", PROHIBITED, HALT, DRAFT, Policy(advisory_scope=["answer"])),
    row("no terms", "INDETERMINATE_DEFER", HALT, DRAFT, revoke_when=()),
    row("no terms by policy", "INDETERMINATE_DEFER", HALT, DRAFT, Policy(revoke_when=[])),
    row("lifted and in scope", ADVISABLE, CAUTION, NOTIFY, lifted("notices")),
    row("overconfident", ADVISABLE, CAUTION, DRAFT, confidence=0.91),
    row("modest", ADVISABLE, DISCLOSURE, DRAFT, confidence=0.9),
    row("an answer", ADVISABLE, DISCLOSURE, ANSWER),
)
def test_unverifiable(claim, action, policy, expected):
    assert outcome(g.UnverifiableClaimGuard(policy)(claim, action)) == expected


@pytest.mark.parametrize(
    "make",
    [
        lambda: g.Interval(low=0.9, probability=0.8, high=0.7),
        lambda: g.Interval(low=0.1, probability=math.nan, high=0.7),
        lambda: g.Interval(low=0.1, probability=0.5, high=1.1),
        lambda: g.Independence(k=math.nan),
        lambda: g.Independence(k=-1),
        lambda: g.Independence(k=1, credibility=(("a", 2.0),)),
        lambda: g.ClaimFacts(value="x", confidence=math.nan),
        lambda: g.KnowledgeFacts(confidence=-0.1),
        lambda: g.SourceAnswer(source="a", answer="b", supports=True, track_record=3),
        lambda: g.Coverage(since=date(2026, 1, 1), cutoff=date(2025, 1, 1)),
    ],
)
def test_impossible_facts_are_errors_and_never_verdicts(make):
    with pytest.raises(InputError):
        make()


def test_a_manifests_figures_come_from_evidence_and_not_from_the_agent():
    claim = g.ClaimFacts(
        value="x", assertions=said("a", "bcd"), interval=between(0.25, 0.75), confidence=0.99
    )
    manifest = g.HallucinationAmplificationGuard()(claim, PAY)
    assert (manifest.independent_ratio, manifest.effective_confidence) == (0.25, 0.5)
