import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firsthand.support import (
    DOUBTFUL,
    THRESHOLD,
    Evidence,
    features,
    network,
    revise,
    risk,
    together,
)
from firsthand.text.sentences import split

NEWS = (
    "The city council voted on Tuesday to close the Mill Street bridge to cars, after engineers "
    "found cracks in two of its supports. Mayor Alice Fenwick said repairs would take eighteen "
    "months. Shop owners criticised the decision. Councillor Raj Patel called for a temporary "
    "ferry. The state has not agreed to pay for the work."
)
HOTEL = {
    "name": "Harbour Hotel",
    "city": "Leith",
    "amenities": {"sauna": True, "laundry": False, "gym": None},
    "reception": dict.fromkeys(
        ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"], "8:00-18:00"
    ),
}


def check(text, *sources, **values):
    evidence = Evidence()
    for key, source in enumerate(sources):
        evidence.add(source, key)
    return evidence.check(text, split(text), **values)


def chance(text, *sources, **values):
    return check(text, *sources, **values)[-1].probability


@pytest.mark.parametrize(
    "sentence",
    [
        "Mayor Alice Fenwick said repairs would take eighteen months.",
        "The council voted to shut the Mill Street bridge to cars after engineers found cracks.",
        "The state has not agreed to pay for the work.",
    ],
)
def test_a_faithful_sentence_passes(sentence):
    assert chance(sentence, NEWS) < THRESHOLD


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("Shop owners praised the decision.", "praised"),
        ("The state has agreed to pay for the work.", "agreed"),
        ("Mayor Alice Fenwick said repairs would take six months.", "six"),
        ("Councillor Tom Baker called for a temporary ferry.", "Baker"),
        ("Councillor Raj Patel did not call for a temporary ferry.", "call"),
    ],
)
def test_one_changed_word_is_found_with_its_evidence(sentence, words):
    (support,) = check(sentence, "Summarize the report.", NEWS)
    assert support.probability >= THRESHOLD
    assert words in sentence[slice(*support.span)]
    assert support.key == 1
    assert support.evidence.endswith(sentence[-6:])
    assert support.evidence in support.context


def test_a_reversal_is_called_a_contradiction():
    (support,) = check("Shop owners praised the decision.", NEWS)
    assert support.contradicted


def test_a_question_is_no_evidence_for_its_answer():
    sources = "Is my card active?", '{"card": {"active": false}}'
    assert chance("Your card is active.", *sources) > 0.5


def test_an_invented_cause_stands_out_from_its_neighbours():
    text = f"{NEWS} The cracks were caused by salt corrosion and overloaded quarry trucks."
    *copied, invented = check(text, NEWS)
    assert max(support.probability for support in copied) < DOUBTFUL[0] <= invented.probability
    assert "corrosion" in text[slice(*invented.span)]
    assert not invented.contradicted


@pytest.mark.parametrize(
    ("faithful", "unsupported"),
    [
        ("It offers a sauna.", "It does not offer a sauna."),
        ("It does not offer laundry.", "It offers laundry."),
        ("There is no information about a gym.", "It offers a gym."),
        (
            "Reception is open Monday to Friday from 8 am to 6 pm.",
            "Reception is open Monday to Sunday from 8 am to 6 pm.",
        ),
    ],
)
def test_false_empty_and_missing_fields_support_nothing(faithful, unsupported):
    good, bad = (
        chance(f"Harbour Hotel is in Leith. {s}", json.dumps(HOTEL))
        for s in (faithful, unsupported)
    )
    assert good < THRESHOLD <= bad


def test_a_derived_value_counts_for_less_than_an_unsourced_one():
    text = "Mayor Alice Fenwick said repairs would take 1.5 years."
    value = [(text.index("1.5"), len(text) - 1)]
    assert chance(text, NEWS, derived=value) < chance(text, NEWS)


@pytest.mark.parametrize(
    "talk", ["Hello! How can I help you today?", "Please let me know if you need anything else."]
)
def test_service_talk_passes(talk):
    assert all(support.probability < THRESHOLD for support in check(talk, NEWS))


@pytest.mark.parametrize(
    ("text", "sources"),
    [
        ("Die Brücke wird für Autos gesperrt und ist alt.", [NEWS]),
        ("The bridge is closed.", ["Die Brücke wird für Autos gesperrt und ist alt."]),
        ("The bridge is closed.", []),
        ("The bridge is closed.", ["", "the, of"]),
    ],
)
def test_there_is_no_probability_outside_english_or_without_evidence(text, sources):
    assert chance(text, *sources) is None


def test_a_passage_is_found_among_thousands():
    filler = [f"Inspector {n} measured the pressure of valve {n + 7}." for n in range(3000)]
    sources = [*filler[:1000], NEWS, *filler[1000:]]
    good, bad = (
        check(f"Shop owners {verb} the decision.", *sources)[0]
        for verb in ("criticised", "praised")
    )
    assert good.probability < THRESHOLD <= bad.probability
    assert (bad.key, bad.evidence) == (1000, "Shop owners criticised the decision.")


def test_a_later_source_counts_from_then_on():
    evidence, text = Evidence(), "Councillor Tom Baker called for a temporary ferry."
    evidence.add(NEWS, 0)
    (before,) = evidence.check(text, split(text))
    evidence.add(text, 1)
    (after,) = evidence.check(text, split(text))
    assert after.probability < THRESHOLD <= before.probability


def test_an_endless_sentence_gets_one_result():
    text = "bridge cracks and ferry, " * 500
    evidence = Evidence()
    evidence.add(text, 0)
    evidence.add("[" * 5000 + "]" * 5000, 1)
    (support,) = evidence.check(text, [(0, len(text))])
    assert (support.start, support.end) == (0, len(text))
    assert support.probability < THRESHOLD


MARKUP = ["\n", "\n- ", "\n## ", "**", "`", "[1]", "[2-1]", "\n[1]: ", "Passage 2:", "(", ")", "-"]
TRIGGERS = ["no", "is not", "does not exist", "$5", "9%", "9:0-5:0", "Monday", "open", "US", "。"]
ODDITIES = ["{", "[1,", "null", "’", "İ", "²", "¾", "ﾞ", "\x1c", "http://[", "9" * 400, ":", "0"]
PIECES = st.sampled_from([*NEWS.split()[:30], *MARKUP, *TRIGGERS, *ODDITIES]) | st.text(max_size=4)
TEXTS = st.builds(str.join, st.sampled_from([" ", " ", ""]), st.lists(PIECES, max_size=30))
RECORDS = st.dictionaries(PIECES, TEXTS | st.booleans() | st.none(), max_size=4).map(json.dumps)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(TEXTS, TEXTS | RECORDS, st.booleans())
def test_any_text_gets_a_sound_result_for_each_sentence(text, source, copied):
    supports = check(text, source, text.replace("no", "") * copied, sent=True)
    assert [(support.start, support.end) for support in supports] == split(text)
    for support in supports:
        assert support.probability is None or 0 <= support.probability <= 1
        assert support.start <= support.span[0] < support.span[1] <= support.end


def test_risk_is_the_chance_of_any():
    assert risk([]) == 0
    assert risk([0.5, 0.5]) == 0.75


@pytest.mark.parametrize(
    ("probabilities", "chosen"),
    [([0.6, 0.1, 0.7], [2, 0]), ([0.9, 0.7], []), ([0.3] * 40, []), ([0.78, 0.2], []), ([], [])],
)
def test_a_few_strong_doubts_make_one_finding_and_many_weak_ones_do_not(probabilities, chosen):
    assert together(probabilities) == chosen


def test_a_sentence_that_a_source_holds_word_for_word_is_sourced_unless_it_is_denied_there():
    source = "Staff say that lifts need not be booked. It is not true that parking is free."
    assert chance("Lifts need not be booked.", source) < 0.1
    assert check("Parking is free.", source)[0].rule != "copy"


@pytest.mark.parametrize(
    "markup", ["## Key Takeaways\n{}", "3. **Wider Ramifications:** {}", "* Upshot: {} (Source 1)"]
)
def test_headings_and_labels_assert_nothing(markup):
    text = markup.format("Shop owners criticised the council's decision.")
    assert max(support.probability for support in check(text, NEWS)) < DOUBTFUL[0]


def test_the_reason_for_no_probability_is_given_outside_english():
    (support,) = check("Die Brücke wird für Autos gesperrt und ist alt.", NEWS)
    assert "not in English" in support.reason


def test_a_judge_moves_a_probability_but_never_settles_it():
    assert 0 < revise(0.3, 0.0) < revise(0.3, 0.5) == pytest.approx(0.3)
    assert 0.3 < revise(0.3, 1.0) < 0.9


def test_a_sentence_that_is_passed_over_still_sheds_light_on_the_others():
    text = "The state has agreed to pay for the work. A new tunnel will open in Spain."
    first, second = check(text, NEWS)
    passed, kept = check(text, NEWS, passed={0})
    assert first.probability >= THRESHOLD
    assert (passed.probability, kept) == (0, second)


def test_a_message_scores_the_same_in_blocks(monkeypatch):
    text = "Shop owners praised the ferry. Repairs will take a year, or more. The bridge is old."
    whole = [one.probability for one in check(text, NEWS)]
    monkeypatch.setattr(network, "_SENTENCES_AT_ONCE", 2)
    monkeypatch.setattr(features, "_PASSAGES_AT_ONCE", 2)
    assert [one.probability for one in check(text, NEWS)] == pytest.approx(whole, abs=1e-5)
