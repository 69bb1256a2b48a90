import pytest

from firsthand.support import Sayings

SAID = [
    "The outage was caused by an expired certificate on the load balancer.",
    "The supplier has approved the refund.",
    "Maria Lopez signed the lease on behalf of the tenant.",
    "The warehouse is not insured against flooding.",
    "Sales increased in the northern region last quarter.",
    "The delay is probably due to a customs inspection.",
]


@pytest.fixture
def sayings():
    sayings = Sayings()
    for key, sentence in enumerate(SAID):
        sayings.add(sentence, key)
    return sayings


@pytest.mark.parametrize(
    ("sentence", "key"),
    [
        ("An expired load balancer certificate led to the outage.", 0),
        ("As we know, the load balancer's certificate had expired, hence the downtime.", 0),
        ("The refund was accepted by the supplier, so we can close the ticket.", 1),
        ("The tenant's lease was signed by Maria Lopez.", 2),
        ("The warehouse has no flood insurance.", 3),
        ("Flooding is not covered: the warehouse is uninsured.", 3),
        ("Last quarter, northern sales grew.", 4),
        ("A customs inspection caused the delay.", 5),
    ],
)
def test_a_reworded_repeat_is_traced(sayings, sentence, key):
    assert sayings.match(sentence) == (key, "repeats")


@pytest.mark.parametrize(
    ("sentence", "key"),
    [
        ("The outage was not caused by an expired certificate.", 0),
        ("The supplier rejected the refund.", 1),
        ("Maria Lopez never signed the lease.", 2),
        ("The warehouse is insured against flooding.", 3),
        ("Sales decreased in the northern region last quarter.", 4),
        ("I see no evidence that a customs inspection caused the delay.", 5),
    ],
)
def test_dissent_is_found(sayings, sentence, key):
    assert sayings.match(sentence) == (key, "disputes")


@pytest.mark.parametrize(
    "sentence",
    [
        "The load balancer has two spare ports.",
        "Please email the supplier.",
        "Yesterday John Smith signed the lease on behalf of the tenant.",
        "The warehouse is near the river.",
        "",
    ],
)
def test_a_sentence_on_the_same_subject_is_no_repeat(sayings, sentence):
    assert sayings.match(sentence) is None


def test_a_denial_of_something_else_is_no_dissent(sayings):
    assert sayings.match("The supplier approved the refund, so no appeal is needed.") == (
        1,
        "repeats",
    )


def test_a_repeat_goes_to_the_first_who_said_it(sayings):
    for key in range(100, 140):
        sayings.add(SAID[1], key)
    assert sayings.match(SAID[1]) == (1, "repeats")
