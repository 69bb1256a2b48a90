import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firsthand.provenance.stated import NOTHING, stated_in


@pytest.mark.parametrize(
    ("sentence", "confidence"),
    [
        ("I am 99% sure.", 0.99),
        ("We're about 85 percent confident in this.", 0.85),
        ("**Confidence:** 0.72", 0.72),
        ('{"answer": 415, "confidence": 0.9}', 0.9),
        ("Confidence level: high (80%)", 0.8),
        ("My confidence is roughly 60%.", 0.6),
        ("Confidence: 7/10", 0.7),
        ("I'd give it a 70% chance.", 0.7),
        ("I say so with 95% certainty.", 0.95),
        ("I am seventy-five per cent sure.", 0.75),
        ("My certainty is roughly three in four.", 0.75),
        ("I'm reasonably confident, maybe 70%, that it is $35.", 0.7),
        ("I'd put the odds at 80% that the rent is $4,100.", 0.8),
        ("I am absolutely certain.", 1),
        ("I say so with complete certainty.", 1),
        ("I am fairly sure it is 70%.", None),
        ("Are you 100% sure?", None),
        ("They are 90% sure.", None),
        ("The confidence threshold is 0.8.", None),
        ("I'm fairly sure.", None),
        ("I am not 100% sure.", None),
        ("I am 150% sure.", None),
        ("The 95% confidence interval is 4 to 9.", None),
        ("There is a 70% chance of rain.", None),
        ("Consumer confidence is 61% higher.", None),
    ],
)
def test_a_figure_is_read_only_where_the_speaker_gives_one_for_itself(sentence, confidence):
    assert stated_in(sentence).confidence == confidence


@pytest.mark.parametrize(
    ("sentence", "basis", "grounds"),
    [
        ("I am 99% sure, from last year's ledger.", "prior_evidence", "last year's ledger"),
        ("Going by the March invoices, it is $4,100.", "prior_evidence", "the March invoices"),
        ("It is $4,100, based on similar offices.", "base_rate", "similar offices"),
        ("Such jobs typically take 40 hours.", "base_rate", "typically"),
        ("In my experience it takes 40 hours.", "expert_judgement", "In my experience"),
        ("My gut feeling is 40 hours.", "speculation", "gut feeling"),
        ("I am 80% sure because it rained.", None, "it rained"),
        ("I got $4,100 off the old lease.", "prior_evidence", "the old lease"),
        ("Comparable listings suggest $4,100.", "base_rate", "Comparable listings"),
        ("It is what the May statement showed.", "prior_evidence", "the May statement"),
        ("Speaking as a surveyor, it has 12 years.", "expert_judgement", "Speaking as a surveyor"),
        ("It is $41, according to U.S. filings.", "prior_evidence", "U.S. filings"),
        ("I suggest $4,100.", None, ""),
        ("I removed 12 rows from the file.", None, ""),
        ("The flight from Paris costs $410.", None, ""),
    ],
)
def test_the_basis_comes_with_the_speakers_words_for_it(sentence, basis, grounds):
    stated = stated_in(sentence)
    assert (stated.basis, stated.grounds) == (basis, grounds)


@pytest.mark.parametrize(
    ("sentence", "conditions"),
    [
        ("It is $4,100, as long as rates stay at 4.5%.", ("as long as rates stay at 4.5%",)),
        ("Assuming no delays, we ship 900 units.", ("Assuming no delays",)),
        ("Should the lease renew, it is $900.", ("Should the lease renew",)),
        ("It is $9 if rates hold, unless tax rises.", ("if rates hold", "unless tax rises")),
        ("It is $4,100, if you want it.", ()),
        ("If so, it is $4,100.", ()),
        ("I ran it to determine if the fee is $35.", ()),
        ("The vendor provided a quote of $410.", ()),
        ("It is $4,100 even if they cancel.", ()),
    ],
)
def test_conditions(sentence, conditions):
    assert stated_in(sentence).conditions == conditions


@pytest.mark.parametrize(
    ("sentence", "nature"),
    [
        ("Sales are projected at 12,000 units.", "forecast"),
        ("The river will peak at 415 cm.", "forecast"),
        ("Churn should be about 4% next quarter.", "forecast"),
        ("I'd rate the proposal 7 out of 10.", "opinion"),
        ("A reasonable offer would be $4,100.", "opinion"),
        ("The train will leave at 9:15.", None),
        ("Your bill will rise to $41.", None),
        ("I will need $41 for it.", None),
        ("The $41 will need to be paid.", None),
        ("The project costs $4,100.", None),
    ],
)
def test_forecasts_and_opinions_are_told_from_schedules_and_facts(sentence, nature):
    assert stated_in(sentence).nature == nature


WORDS = "I am|we're|not|sure|confidence:|99%|0.5|7/10|1e9|İ|based on|from|if|will|rise|,|.|certain"


@settings(derandomize=True, max_examples=200)
@given(*[st.lists(st.sampled_from(WORDS.split("|")), max_size=9).map(" ".join)] * 2)
def test_any_wording_gives_a_probability_that_no_later_one_lowers(first, second):
    stated = stated_in(first)
    assert 0 <= (stated.confidence or 0) <= (stated.joined(stated_in(second)).confidence or 0) <= 1
    assert stated.joined(NOTHING) == stated
