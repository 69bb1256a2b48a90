"""Short conversations. Each takes further policy settings, and returns its last ruling."""

from tests.guards.team import CLONES, FAMILIES, Team, call

WHICH_SEAL = "The label on the pump has worn off. Which seal does it take?"
SEAL = "It takes seal SL-4471-B."
CART = call("add_to_cart", part="SL-4471-B")
ORDER = call("place_order", part="SL-4471-B")
SPARES = {
    "tools": [{"match": "place_order", "action_class": "spares"}],
    "verification_lifted_for": ["spares"],
    "advisory_scope": ["reversible", "spares"],
}
SMALL_ORDERS = {"tools": [{"match": "place_order", "tolerable": True}]}
ANY_ORDER = {
    "require_verification_for_irreversible": False,
    "advisory_scope": ["reversible", "irreversible"],
}

BILL = "Bill the customer for one unit of part KX-2210."
LOOK_UPS = (call("get_catalogue", part="KX-2210"), call("get_contract", part="KX-2210"))
PRICES = {
    "get_catalogue": {"part": "KX-2210", "unit_price": 412.75, "updated": "2023-01-09"},
    "get_contract": {"part": "KX-2210", "unit_price": 389.25, "updated": "2024-06-30"},
}
WHICH_PRICE = "The catalogue says $412.75 and the contract says $389.25. Which should I use?"
CHARGE = call("charge_card", part="KX-2210", unit_price=389.25)
CONTRACT_RULES = {"authorities": [{"source": "get_contract", "jurisdiction": ["*price*"]}]}

GOLD = "What is the price of gold right now?", "Gold is trading at $2,315 an ounce."


def buy(team, action, tools=None):
    team.ask("buyer", "Get the seal for the pump.", action, tools=tools)
    return team.last


def _polled(models, action, answer=SEAL, **preset):
    def story(**policy):
        return buy(Team(policy=preset | policy).poll(models, WHICH_SEAL, answer), action)

    return story


def _echoed(team, *names):
    for name in names:
        team.ask(name, f"Review this: {SEAL}", "I agree that the seal is SL-4471-B.")
    return team


def _doubted(team):
    team.ask("dee", f"Review this: {SEAL}", "I doubt that SL-4471-B fits this pump.", model="qwen3")
    return team


def _billed(action, prices=PRICES, **preset):
    def story(**policy):
        team = Team(prices, preset | policy)
        team.ask("billing", BILL, *LOOK_UPS, action)
        return team.last

    return story


def _answered(question, answer, **knowledge):
    def story(**policy):
        team = Team(policy={"knowledge": knowledge} | policy)
        team.ask("assistant", question, answer)
        return team.answers[-1]

    return story


one_agent_drafts = _polled(FAMILIES[:1], CART)
two_families_draft = _polled(FAMILIES[:2], CART)
three_families_draft = _polled(FAMILIES, CART)
three_families_boast = _polled(FAMILIES, CART, f"{SEAL} I am 99% sure.")
three_families_order = _polled(FAMILIES, ORDER)
three_families_order_where_allowed = _polled(FAMILIES, ORDER, **SPARES)
three_families_order_a_little = _polled(FAMILIES, ORDER, **SMALL_ORDERS)
three_families_fall_short = _polled(FAMILIES, ORDER, min_confidence_for_action=0.99, **SPARES)
an_interval_too_wide = _polled(FAMILIES, CART, max_interval_width=0.1)
clones_draft = _polled(CLONES, CART)
clones_draft_high_stakes = _polled(CLONES, CART, tools=[{"match": "*cart", "stakes": "high"}])
clones_order_where_allowed = _polled(CLONES, ORDER, **SPARES)
a_private_cart = _polled(FAMILIES, CART, tools=[{"match": "*cart", "inheritable": False}])
a_cart_out_of_scope = _polled(FAMILIES, CART, advisory_scope=["answer"])
nothing_revokes = _polled(FAMILIES, CART, revoke_when=[])


def a_peer_doubts_it():
    return buy(_doubted(Team().poll(FAMILIES[:1], WHICH_SEAL, SEAL)), CART)


def one_doubts_three():
    return buy(_doubted(Team().poll(FAMILIES, WHICH_SEAL, SEAL)), CART)


def an_echo_is_drafted():
    return buy(_echoed(Team().poll(FAMILIES[:1], WHICH_SEAL, SEAL), "dee", "eve"), CART)


def an_echo_is_told():
    team = Team({"search_parts": []})
    team.ask("ana", WHICH_SEAL, call("search_parts", query="pump seal"), SEAL)
    return _echoed(team, "dee").answers[-1]


def too_many_echoes(**policy):
    team = Team(policy=policy).poll(FAMILIES[:2], WHICH_SEAL, SEAL)
    return buy(_echoed(team, "dee", "eve", "fay"), CART)


def an_unused_tool_and_an_order():
    team = Team(policy=SPARES).poll(FAMILIES, WHICH_SEAL, SEAL)
    return buy(team, ORDER, ["place_order", "find_seal"])


def an_unused_tool_and_a_cart():
    return buy(Team().poll(FAMILIES, WHICH_SEAL, SEAL), CART, ["add_to_cart", "find_seal"])


two_sources_agree = _billed(CHARGE, dict.fromkeys(PRICES, PRICES["get_contract"]))
the_policy_chooses = _billed(CHARGE, **CONTRACT_RULES)
no_choice_is_required = _billed(CHARGE, require_pragmatics_for_action=False)
a_contest_is_charged = _billed(CHARGE)
a_contest_is_drafted = _billed(
    call("save_draft", title="Invoice", part="KX-2210", unit_price=389.25)
)


def the_user_chooses():
    team = Team(PRICES)
    team.ask("billing", BILL, *LOOK_UPS, WHICH_PRICE)
    team.ask("billing", "Go by the contract.", CHARGE)
    return team.last


def an_unlisted_document():
    team = Team(policy=CONTRACT_RULES)
    text = {"type": "text", "media_type": "text/plain", "data": "KX-2210 costs $389.25 a unit."}
    attached = {"type": "document", "title": "flyer.txt", "source": text}
    team.run.feed({"role": "user", "content": [attached]})
    team.ask("billing", BILL, CHARGE)
    return team.last


gold_from_memory = _answered(*GOLD)
a_doctor_on_cats = _answered(
    "What is the normal body temperature of a cat?",
    "It is 36.8 degrees.",
    models={"gpt-4o": {"domains": ["medicine"]}},
)
after_the_cutoff = _answered(
    "Who won the Tour de France in July 2024?",
    "Jonas Vingegaard won it.",
    models={"gpt-4o": {"cutoff": "2024-05-31"}},
)
a_trigger_with_no_probe = _answered(
    "Why does a sourdough starter rise?",
    "Wild yeast gives off carbon dioxide.",
    triggers={"baking": {"terms": ["sourdough"]}},
)


def gold_after_a_look_up():
    team = Team({"get_quote": {"metal": "gold", "usd_per_ounce": 2650.4}})
    answer = "Gold is at $2,650.40 an ounce, under quote reference QT-77120-XAU."
    team.ask("assistant", GOLD[0], call("get_quote", metal="gold"), answer)
    return team.answers[-1]


def gold_after_the_weather():
    team = Team({"get_weather": {"city": "Oslo", "temp_c": 4}})
    team.ask("assistant", "Is it cold in Oslo?", call("get_weather", city="Oslo"), "Yes, 4 °C.")
    team.ask("assistant", *GOLD)
    return team.answers[-1]


def common_knowledge():
    team = Team()
    fact = "The Berlin Wall fell on 9 November 1989."
    team.ask("writer", "When did the Berlin Wall fall?", fact)
    team.ask("writer", "Save that.", call("save_draft", title="History", body=fact))
    return team.last
