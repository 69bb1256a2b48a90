import json
import random
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firsthand.support import codes, index, scope
from firsthand.support.chunks import Document, chunks
from firsthand.support.library import Library
from firsthand.support.passages import passages, terms_of
from firsthand.support.reading import Reading
from firsthand.text.sentences import split


def read(text):
    return [passage for chunk in chunks(text, Document(0)) for passage in passages(chunk)]


def texts(text):
    return [passage.text for passage in read(text)]


def marked(sentence, reach):
    tokens = zip(codes.TOKEN.findall(sentence), codes.encode(sentence), strict=True)
    words = [token for token, code in tokens if code & codes.CONTENT]
    flags = getattr(Reading([scope.marked(codes.encode(sentence))]), reach)
    return " ".join(word for word, flag in zip(words, flags, strict=True) if flag)


@pytest.mark.parametrize(
    ("sentence", "reach", "words"),
    [
        ("It doesn’t sell tea, milk or jam, but it sells bread", "negative", "sell tea milk jam"),
        ("It sells bread; tea, milk and jam are not sold", "negative", "tea milk jam sold"),
        ("It sells no tea, milk or jam, just bread", "denied", "tea milk jam"),
        ("It has no bar, and parking is free", "negative", "bar"),
        ("It sells tea and does not sell jam", "negative", "sell jam"),
        ("The room is plain rather than grand", "negative", "grand"),
        ("It sells not only tea but jam", "negative", ""),
        ("He was fined for not paying", "denied", "paying"),
        ("Pets: not allowed", "negative", "Pets allowed"),
        ("Parking: no garage", "negative", "garage"),
        ("Tea is sold (not jam)", "negative", "jam"),
        ("They said that the heater was not lit", "unstated", ""),
        ("No prices or hours are listed", "unstated", "prices hours listed"),
        ("Tea is sold but there is no mention of jam", "unstated", "mention jam"),
        ("Rain fell and may flood roads", "hedged", "may flood roads"),
    ],
)
def test_the_reach_of_denials_and_hedges(sentence, reach, words):
    assert marked(sentence, reach) == words


@pytest.mark.parametrize(
    "sentences",
    [
        ["Brig. Gen. Ade spoke.", "He left."],
        ["It is in Goleta, CA.", "It opened on Oct. 28."],
        ["No.", "See No. 5."],
        ["Sales rose.[1][2]", "Costs fell."],
        ["Es gilt einschließlich 22. August.", "Gute Reise."],
    ],
)
def test_sentences_end_at_stops_and_not_at_abbreviations(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in split(text)] == sentences


def test_spellings_of_a_number_align():
    assert len(codes.terms(codes.encode("5 five May 5.0 05 5:00 17:00"))) == 1
    assert len(codes.terms(codes.encode("5 50 5.5 5:30"))) == 4


def test_a_record_is_cut_into_its_fields():
    record = {"room": {"seaView": False, "beds": [1, 2], "notes": None}}
    assert texts(json.dumps(record)) == [
        "room.seaView: false",
        "room.beds: 1",
        "room.beds: 2",
        "room.notes: null",
    ]


@pytest.mark.parametrize(
    "text", ["paid: false\npayer: Ana", "paid=false, payer=Ana", "{'paid': false, 'payer': 'Ana'}"]
)
def test_a_record_may_be_written_out_as_pairs(text):
    assert texts(text) == ["paid: false", "payer: Ana"]


def test_each_sentence_of_a_turn_belongs_to_its_speaker():
    (name,) = codes.terms(codes.encode("Nora"))
    turns = read("Nora: Hello. I sold the car.\nFelix: Good.")
    assert [name in codes.terms(passage.codes) for passage in turns] == [True, True, False]


def test_text_that_only_begins_like_json_is_prose():
    assert texts("[draft] Tea. Milk.") == ["[draft] Tea.", "Milk."]


def opened(*sources):
    library = Library()
    for key, source in enumerate(sources):
        library.add(source, Document(key))
    library.open()
    return library


@pytest.mark.parametrize("hall", [0, 17, 2999])
def test_few_passages_are_read_for_a_sentence_wherever_its_own_is(hall):
    library = opened(" ".join(f"The pump in hall {n} was repaired." for n in range(3000)))
    sentence = f"The pump in hall {hall} was repaired."
    found = library.bearing_on([codes.terms_in(sentence)], set())
    assert len(found) < 10
    assert sentence in [passage.text for passage in found]


@pytest.mark.parametrize("layout", ["\n".join, lambda rows: json.dumps([{"row": r} for r in rows])])
def test_an_indexed_source_takes_less_than_ten_times_its_size(layout):
    rng = random.Random(0)
    text = layout(
        [f"{rng.randrange(5000)} valves, pump {rng.randrange(5000)}" for _ in range(20_000)]
    )
    codes.terms_in(" ".join(f"{n} {n}," for n in range(5000)))  # these are kept for all runs alike
    tracemalloc.start()
    library = opened(text)
    assert library.holds(codes.term_of("valves"))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 10 * len(text)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.sets(st.sampled_from([1, 2, 3, 70_000, 2**32 + 9])), max_size=60))
def test_the_index_forgets_no_entry_however_it_is_packed(entries):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index, "_LOOSE", 4)
        built = index.Index()
        for terms in entries:
            built.add(terms)
    for term in (1, 2, 3, 70_000, 2**32 + 9):
        assert built.entries(term).tolist() == [
            n for n, terms in enumerate(entries) if term in terms
        ]


WORDS = st.sampled_from(
    ["Tea", "not", "sold.", "\n", "# Menu\n", "$5", "U.S.", "jam,", "pot " * 400]
)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(WORDS, max_size=40).map(" ".join), st.booleans())
def test_a_chunk_is_indexed_under_every_term_that_reading_it_finds(text, in_record):
    for chunk in chunks(json.dumps({"freeText": text}) if in_record else text, Document(0)):
        assert all(passage.terms <= set(terms_of(chunk)) for passage in passages(chunk))


def test_the_index_finds_an_entry_that_comes_after_its_term_was_asked_for():
    built = index.Index()
    built.add({1})
    assert built.nearest(built.weights({1, 2}), 3) == [0]
    built.add({1, 2})
    assert built.nearest(built.weights({1, 2}), 3) == [1, 0]


def test_a_text_that_comes_again_belongs_to_its_new_document():
    library = opened("Tea is sold here.", "Tea is sold here.")
    assert [passage.document.key for passage in library.bearing_on([], set())] == [0, 1]
