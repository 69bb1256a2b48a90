import json
import random

import pytest

from firsthand.support import THRESHOLD, Evidence
from firsthand.text.sentences import split
from tests.support.test_evidence import check

PORT = (
    "Cargo through the port of Selby reached 9.4 million tonnes last year. Northline carried 38% "
    "of it, ahead of Calder Freight with 17%. Dredging of the channel was put off until spring."
)
NORTHLINE = (
    "Northline booked a profit of $82 million. The firm employs 640 sailors. In May it scrapped "
    "two tankers after a hull survey. Its board has no plans to order new ships."
)
CALDER = "Calder Freight booked a profit of $31 million. The firm employs 210 sailors."
RESULTS = [
    {"url": "https://harbournews.example/port", "title": "Harbour Review", "text": PORT},
    {"url": "https://ledger.example/northline", "title": "Northline results", "text": NORTHLINE},
    {"url": "https://ledger.example/calder", "title": "Calder Freight results", "text": CALDER},
]
LAYOUTS = {
    "a list": json.dumps(RESULTS),
    "ids": json.dumps({"hits": [{"id": n + 1, **RESULTS[n]} for n in (2, 0, 1)]}),
    "passages": "\n\n".join(f"Passage {n}: {r['text']}" for n, r in enumerate(RESULTS, 1)),
    "brackets": "\n".join(f"[{n}] {r['url']}\n{r['text']}" for n, r in enumerate(RESULTS, 1)),
    "tags": "\n".join(f'<document index="{n}">{r["text"]}' for n, r in enumerate(RESULTS, 1)),
}
SEARCH = LAYOUTS["a list"]
SCRAPPED = "Northline scrapped two tankers after a hull survey"


def faults(text, *sources, **options):
    found = (one for one in check(text, *sources, **options) if one.probability >= THRESHOLD)
    return [one for one in found if one.rule != "wording"]


def rules(text, *sources, **options):
    return [one.rule for one in faults(text, *sources, **options)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "form",
    [
        "{} [{}].",
        "{}.[{}] Dredging was put off.[1]",
        "{}. [{}] Dredging was put off.",
        "- **Fleet:** {} (Source {})",
        "According to passage {1}, {0}.",
        "Dredging of the channel was put off [1], and {} [^{}].",
    ],
)
def test_a_sentence_is_held_to_the_source_that_it_cites(layout, form):
    assert rules(form.format(SCRAPPED, 2), LAYOUTS[layout]) == []
    (fault,) = faults(form.format(SCRAPPED, 3), LAYOUTS[layout])
    assert (fault.rule, fault.contradicted) == ("citation", False)
    assert "tankers" in fault.evidence


@pytest.mark.parametrize(
    "form",
    [
        "{} ([report]({url})).",
        "{} ({url}).",
        "{} [7].\n\n[7]: {url}",
        "{} [1].\n\n## Sources\n1. {title}",
        "According to {title}, {}.",
    ],
)
def test_links_footnotes_and_titles_are_citations(form):
    assert rules(form.format(SCRAPPED, **RESULTS[1]), SEARCH) == []
    (fault,) = faults(form.format(SCRAPPED, **RESULTS[0]), SEARCH)
    assert "Harbour Review" in fault.reason.partition("does not say")[0]
    assert fault.reason.endswith("Northline results.")


def test_a_whole_source_is_cited_by_the_name_that_it_was_given():
    evidence, text = Evidence(), f"{SCRAPPED} ({RESULTS[0]['url']})."
    for key, result in enumerate(RESULTS):
        evidence.add(result["text"], key, result["url"])
    (support,) = evidence.check(text, split(text))
    assert (support.rule, support.key) == ("citation", 1)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (f"{SCRAPPED} [1][2].", []),
        (f"{SCRAPPED} [1-3].", []),
        ("Passage 3 says nothing of tankers or a hull survey.", []),
        ("The two carriers hold 55% of the cargo [1].", []),
        ("Cargo will reach 14.5 million tonnes [1].", ["citation"]),
        (f"{SCRAPPED} [9].", ["citation"]),
    ],
)
def test_other_uses_of_citations(text, found):
    assert rules(text, LAYOUTS["passages"]) == found


def test_numbers_that_two_searches_both_use_mean_either():
    other = "Passage 3: " + NORTHLINE
    assert rules(f"{SCRAPPED} [3].", LAYOUTS["passages"], other) == []


@pytest.mark.parametrize(
    "form",
    [
        "{} booked a profit of $82 million, while {} made $31 million.",
        "{} carried 38% of the cargo and {} 17%.",
        "{} scrapped two tankers after a hull survey.",
        "{} employs 640 sailors.",
    ],
)
def test_what_is_true_of_one_firm_is_not_said_of_the_other(form):
    assert rules(form.format("Northline", "Calder Freight"), SEARCH) == []
    (fault,) = faults(form.format("Calder Freight", "Northline"), SEARCH)
    assert (fault.rule, fault.contradicted) == ("subject", True)


def test_a_figure_is_not_faulted_for_a_like_label_if_the_other_has_its_right_place():
    plans = "The basic plan costs $40 a month. The family plan costs $65. Delivery costs $9."
    basic = "The basic plan costs $40 a month."
    assert rules(f"{basic} The family plan costs $65 a month.", plans) == []
    assert rules(f"{basic} So the basic plan costs $9 a month.", plans) == ["subject"]


@pytest.mark.parametrize(
    ("source", "true", "false"),
    [
        (
            "The basic plan costs $40 a month. The family plan costs $65.",
            "The family plan costs $65 a month.",
            "The basic plan costs $65 a month.",
        ),
        (
            "Adult tickets for the ferry cost $40. Fares for children are $25.",
            "Child tickets for the ferry cost $25.",
            "Adult tickets for the ferry cost $25.",
        ),
    ],
)
def test_a_figure_may_borrow_the_wording_of_its_neighbour(source, true, false):
    assert rules(true, source) == []
    assert rules(false, source) == ["subject"]


def test_a_like_label_is_no_excuse_if_the_other_figure_is_left_out():
    plans = "The basic plan costs $40 a month. The family plan costs $65 a month."
    assert rules("The basic plan costs $65 a month.", plans) == ["subject"]


REGIONS = ["Alder", "Birch", "Cedar", "Hazel", "Maple", "Rowan"]
COSTS = ["travel", "training", "equipment", "books", "meals", "parking", "childcare", "dental"]


def handbook(seed):
    rng = random.Random(seed)
    pairs = [(region, cost) for cost in COSTS for region in REGIONS]
    limits = dict(zip(pairs, rng.sample(range(100, 990, 5), len(pairs)), strict=True))
    sections = [
        f"## {cost.title()}, {region} office\n{allowed(region, cost, limit)} "
        "Receipts are kept, and a sample is reviewed yearly. Unused amounts do not carry over."
        for (region, cost), limit in limits.items()
    ]
    return "\n\n".join(rng.sample(sections, len(sections))), limits


def allowed(region, cost, limit):
    return f"Staff at the {region} office may claim up to ${limit} a year for {cost}."


@pytest.mark.parametrize("seed", range(3))
def test_in_a_long_repetitive_document_each_figure_belongs_to_its_own_section(seed):
    text, limits = handbook(seed)
    for (region, cost), limit in random.Random(seed).sample(sorted(limits.items()), 6):
        right = f"{allowed(region, cost, limit)} Unused amounts do not carry over."
        assert max(one.probability for one in check(right, text)) < 0.25
        other = limits[REGIONS[REGIONS.index(region) - 1], cost]
        (fault,) = faults(allowed(region, cost, other), text)
        assert (fault.rule, fault.evidence) == ("subject", allowed(region, cost, limit))


def test_the_request_tells_which_section_is_meant():
    text, limits = handbook(0)
    request = "I work at the Hazel office. What can I spend on books?"
    for region, found in (("Hazel", []), ("Birch", ["subject"])):
        answer = f"You may claim up to ${limits[region, 'books']} a year for books."
        assert rules(answer, text, request=request) == found


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Northline made $82 million and plans to order new ships.", ["denial"]),
        ("Northline has no plans to order new ships.", []),
        ("Northline does not intend to order new ships.", []),
        ("Does the board have plans to order new ships?", []),
        ("Calder Freight has not booked a profit of $31 million.", ["denial"]),
    ],
)
def test_a_dropped_or_added_denial(text, found):
    assert rules(text, SEARCH) == found


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("The skipper has pleaded guilty to lying to the inspectors.", ["denial"]),
        ("The skipper has pleaded not guilty to lying to the inspectors.", []),
        ("Divers found reason to doubt his logbook.", ["denial"]),
        ("Divers hardly found reason to doubt his logbook.", []),
        ("The mate pleaded guilty on Monday.", []),
        ("A spare fuse keeps the bilge pump working.", []),
    ],
)
def test_a_denial_dropped_from_between_a_passages_own_words(text, found):
    source = (
        "The skipper pleaded not guilty in Leith to lying to the inspectors. "
        "Divers said that they found no reason to doubt his logbook. "
        "If you are at sea (or moored) and the bilge pump is not working, fit a spare fuse."
    )
    mate = " The mate pleaded guilty on Monday." * text.startswith("The mate")
    assert rules(text, source + mate) == found


@pytest.mark.parametrize(
    "source", ["If the hull survey is overdue, call the yard.", "- The hull survey is overdue."]
)
def test_to_deny_a_condition_contradicts_nothing(source):
    assert rules("The hull survey is not overdue.", source) == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("The sources say nothing of a hull survey.", ["absence"]),
        ("There is no information about sailors or scrapped tankers.", ["absence"]),
        ("The sources say nothing of a strike.", []),
        ("The sources give no further details of the hull survey.", []),
        ("Calder Freight does not exist.", ["absence"]),
        ("Calder Airways does not exist.", []),
    ],
)
def test_what_is_said_to_be_absent_and_is_shown(text, found):
    assert rules(text, SEARCH) == found


@pytest.mark.parametrize(
    ("sources", "found"),
    [
        (["I ran this:\n$ zorb -V\nzorb 4.7.1\nPlease pin it."], ["absence"]),
        (["Please pin zorb 4.7.1."], []),
        (["I ran this:\nzorb 4.7.1", "Error: zorb 4.7.1 could not be fetched"], []),
    ],
)
def test_a_user_who_pastes_output_shows_a_thing_and_one_who_asks_for_it_does_not(sources, found):
    assert rules("zorb 4.7.1 does not exist.", *sources, request=sources[0]) == found


ROOM = json.dumps({"hasBalcony": False, "hasSeaView": True, "sauna": False, "gym": None})


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("The room has a balcony.", ["field"]),
        ("It has no sea view.", ["field"]),
        ("- **Sea view:** not available", ["field"]),
        ("It has a sea view, but no balcony or sauna.", []),
        ("It has a sea view rather than a balcony.", []),
        ("Not offered:\n- balcony\n- sauna", []),
        ("Sauna: no", []),
        ("It is in Sauna Lane.", []),
    ],
)
def test_a_field_that_is_true_or_false(text, found):
    assert rules(text, ROOM) == found


HOURS = {
    "Tuesday": ("9:00", "17:00"),
    "Wednesday": ("9:00", "17:00"),
    "Thursday": ("9:00", "21:00"),
}
TIMETABLES = [
    json.dumps({day: "-".join(hours) for day, hours in HOURS.items()}),
    json.dumps({day[:3].lower(): {"from": a, "to": b} for day, (a, b) in HOURS.items()}),
    json.dumps([{"day": day, "opens": a, "shuts": b} for day, (a, b) in HOURS.items()]),
    "\n".join(f"| {day} | {a} | {b} |" for day, (a, b) in HOURS.items()),
    "Mon: closed\nTue–Wed: 9am–5pm\nThu: 9am–9pm",
]


@pytest.mark.parametrize("timetable", TIMETABLES)
@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Open Tuesday to Wednesday from 9 am to 5 pm, and Thursdays 9-9.", []),
        ("It opens Tuesday through Thursday, 9:00–17:00 (Thursday until 9 pm).", []),
        ("It is closed on Mondays.", []),
        ("No hours are given for Sunday.", []),
        ("It is open seven days a week.", ["times"]),
        ("Open Tuesday through Thursday, 9:00 to 17:00.", ["times"]),
        ("Open on Wednesday from 10 am to 5 pm.", ["times"]),
    ],
)
def test_days_and_hours_are_held_to_a_timetable_in_any_layout(timetable, text, found):
    assert rules(text, timetable) == found


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Our auditors have already certified the revised budget.", ["news"]),
        ("The customs broker has waived the storage penalty.", ["news"]),
        ("Two tankers were scrapped after the survey.", []),
        ("I have attached a short agenda for our chat.", []),
        ("Your prompt attention is greatly appreciated.", []),
    ],
)
def test_text_that_is_sent_may_not_report_what_nobody_said(text, found):
    assert rules(text, SEARCH, sent=True) == found
    assert rules(text, SEARCH) == []
