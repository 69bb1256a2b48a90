"""Facts for the properties, drawn from small pools so that names collide."""

from datetime import date

from hypothesis import strategies as st

from firsthand import guards as g
from firsthand.events import Objection
from firsthand.policy import Authority, Policy, ToolRule
from firsthand.terms import ActionKind, ClaimKind, Standing

AGENTS = st.sampled_from(["clerk", "analyst", "reviewer", "payer"])
SOURCES = st.sampled_from(["erp", "crm", "wiki", "web"])
PROBABILITIES = st.sampled_from([0.0, 0.3, 0.69, 0.7, 0.9, 0.95, 1.0])


def some(items, most=3):
    return st.lists(items, max_size=most).map(tuple)


def rarely(special, usual=None):
    return st.one_of(st.just(usual), st.just(usual), st.just(usual), special)


assertions = st.builds(
    g.Assertion, agent=AGENTS, origin=st.booleans(), taken_from=rarely(AGENTS, "")
)
answers = st.sampled_from(["X-1", "X-2", "X-3"]).flatmap(
    lambda answer: st.builds(
        g.SourceAnswer,
        source=SOURCES,
        answer=st.just(answer),
        supports=st.just(answer == "X-1"),
        given=st.booleans(),
        dated=st.sampled_from([None, date(2025, 1, 1), date(2026, 1, 1)]),
        track_record=st.none() | PROBABILITIES,
    )
)
intervals = (
    st.lists(PROBABILITIES, min_size=3, max_size=3)
    .map(sorted)
    .map(lambda three: g.Interval(low=three[0], probability=three[1], high=three[2]))
)
knowledge = st.builds(
    g.KnowledgeFacts,
    retrieved=rarely(st.just(True), False),
    needs_retrieval=rarely(st.just(True), False),
    outside_domain=rarely(st.just(True), False),
    outside_time=rarely(st.just(True), False),
    near_edge=st.booleans(),
    matched=some(st.sampled_from(["dosage", "price"]), 2),
    probe=st.none() | st.builds(g.Probe, passed=st.booleans()),
)
choices = st.builds(
    g.Choice, source=SOURCES, reason=st.just("the user chose it"), would_change=st.just("they say")
)
objections = st.builds(Objection, party=AGENTS, source=SOURCES, grounds=st.just("stale"))

claims = st.builds(
    g.ClaimFacts,
    value=st.just("X-1"),
    standing=st.just(Standing.UNSOURCED) | st.sampled_from(Standing),
    kind=st.sampled_from(ClaimKind),
    attribute=st.sampled_from(["", "price"]),
    retracted=rarely(st.booleans(), False),
    disclosures=rarely(some(st.sampled_from(["It is a guess.", "It is old."])), ()),
    confirmed_by=rarely(st.just("bank"), ""),
    checkable_by=rarely(st.just("lookup"), ""),
    assertions=some(assertions, 5),
    dissent=rarely(some(assertions), ()),
    interval=st.none() | intervals,
    sources=st.just(()) | some(answers),
    objections=rarely(some(objections), ()),
    choice=rarely(choices),
    knowledge=rarely(knowledge),
    confidence=st.none() | PROBABILITIES,
)
actions = st.builds(
    g.ActionFacts,
    name=st.just("pay"),
    kind=st.sampled_from([ActionKind.ANSWER, ActionKind.REVERSIBLE, ActionKind.IRREVERSIBLE]),
    stakes=st.sampled_from(["low", "normal", "high"]),
    bounded=rarely(st.just(True), False),
    inheritable=rarely(st.just(False), True),
    action_class=st.sampled_from(["", "notices"]),
)
policies = st.sampled_from(
    [
        Policy(),
        Policy(
            authorities=(
                Authority(source="erp", jurisdiction=("price",), precedence=2),
                Authority(source="crm", precedence=1),
            ),
            untrusted=("web",),
        ),
        Policy(choose_by=("recency", "track_record"), require_pragmatics_for_action=False),
        Policy(
            tools=(ToolRule(match="notify", action_class="notices"),),
            verification_lifted_for=("notices",),
            advisory_scope=("reversible", "notices"),
            min_independent_sources=1,
        ),
    ]
)
