import json

import pytest

from firsthand.support import codes, schedule
from firsthand.support.library import WHOLE, Library
from firsthand.support.passages import passages
from firsthand.support.reading import Reading


def marked(sentence, scope):
    words = [
        token for token in codes.TOKEN.findall(sentence) if codes.code_of(token) & codes.CONTENT
    ]
    flags = getattr(Reading([codes.encode(sentence)]), scope)
    return " ".join(word for word, flag in zip(words, flags, strict=True) if flag)


@pytest.mark.parametrize(
    ("sentence", "scope", "words"),
    [
        ("It doesn’t sell tea, milk or jam, but it sells bread", "negative", "sell tea milk jam"),
        ("It sells bread; tea, milk and jam are not sold", "negative", "tea milk jam sold"),
        ("It sells no tea, milk or jam", "denied", "tea"),
        ("Tea is sold but there is no mention of jam", "unstated", "mention jam"),
        ("Rain fell and may flood roads", "hedged", "may flood roads"),
    ],
)
def test_the_reach_of_denials_and_hedges(sentence, scope, words):
    assert marked(sentence, scope) == words


def test_a_denial_ends_with_its_sentence():
    reading = Reading([codes.encode("It sells no"), codes.encode("tea")])
    assert not reading.negative[-1]


def test_spellings_of_a_number_align():
    assert len(codes.terms(codes.encode("5 five May 5.0 05 5:00 17:00"))) == 1
    assert len(codes.terms(codes.encode("5 50 5.5 5:30"))) == 4


def test_a_record_is_cut_into_its_fields():
    record = {"room": {"seaView": False, "beds": [1, 2], "notes": None}}
    texts = [passage.text for passage in passages(json.dumps(record), 0)]
    assert texts == ["room.seaView: false", "room.beds: 1", "room.beds: 2", "room.notes: null"]


@pytest.mark.parametrize(
    "text", ["paid: false\npayer: Ana", "paid=false, payer=Ana", "{'paid': false, 'payer': 'Ana'}"]
)
def test_a_record_may_be_written_out_as_pairs(text):
    assert [passage.text for passage in passages(text, 0)] == ["paid: false", "payer: Ana"]


def test_each_sentence_of_a_turn_belongs_to_its_speaker():
    (name,) = codes.terms(codes.encode("Nora"))
    turns = passages("Nora: Hello. I sold the car.\nFelix: Good.", 0)
    assert [name in codes.terms(passage.codes) for passage in turns] == [True, True, False]


def test_text_that_only_begins_like_json_is_prose():
    assert [p.text for p in passages("[1] Tea. Milk.", 0)] == ["[1] Tea.", "Milk."]


def test_what_is_read_for_a_sentence_does_not_grow_with_the_evidence():
    library = Library()
    library.add(" ".join(f"The pump in hall {n} was repaired." for n in range(WHOLE)), 0)
    assert library.is_legible()
    read = library.bearing_on([codes.encode("The pump in hall 17 was repaired.")])
    assert len(read) < 10
    assert "The pump in hall 17 was repaired." in [passage.text for passage in read]


WEEK = {"mon": "0:00-0:00", "tue": "9:00-17:00", "wed": "9:00-17:00", "Thursday": "9:00-21:00"}


@pytest.mark.parametrize(
    ("sentence", "faults"),
    [
        ("Open Tuesday to Wednesday from 9 am to 5 pm, and Thursdays 9-9.", set()),
        ("It is closed on Mondays.", set()),
        ("It is closed on Tuesdays.", {"day_denied"}),
        ("It is open seven days a week.", {"day_missing"}),
        ("Open Tuesday through Thursday, 9:00 to 17:00.", {"hours_differ"}),
        ("It is open from noon to 5 pm.", {"hours_wrong"}),
    ],
)
def test_days_and_hours_are_checked_against_a_timetable(sentence, faults):
    features = schedule.compare(sentence, schedule.week_of(passages(json.dumps(WEEK), 0)))
    found = {name for name, holds in zip(schedule.FEATURES, features, strict=True) if holds}
    assert found - {"days_named", "hours_named", "hours_agree"} == faults
