import json

from firsthand import readers
from firsthand.events import Gap, Statement
from firsthand.readers import joining
from firsthand.readers.spans import Gatherer, traces
from tests.readers.builders import assistant, chat, laid_out, only, story, user

FINDING = "The vendor asks for $900,\npayable to account A-1."
OTHER = "The second warehouse holds twelve pallets of resin."


def runs(*dumps):
    return list(readers.parse(list(dumps)))


def exchange(asked, said):
    return [user(asked), assistant(said)]


def test_dumps_are_one_run_where_an_input_reproduces_an_output():
    pasted = f"Review this: {json.dumps(FINDING)}"
    pipeline, alone = runs(
        exchange("Look", FINDING), exchange("Count", OTHER), exchange(pasted, "OK")
    )
    assert [event.ref for event in pipeline.events] == ["0", "1", "2", "3"]
    assert (pipeline.id, alone.id) == ("run", "run#2")


def test_an_input_that_gathers_two_outputs_joins_all_three():
    (run,) = runs(
        exchange("Look", FINDING), exchange("Count", OTHER), exchange(FINDING + OTHER, "OK")
    )
    assert [said.text for said in only(Statement, run.events)] == [FINDING, OTHER, "OK"]


def test_dumps_in_different_formats_join():
    parts = [{"part_kind": "user-prompt", "content": f"Review: {FINDING}"}]
    (run,) = runs(exchange("Look", FINDING), [{"kind": "request", "parts": parts}])
    assert [event.ref for event in run.events] == ["0", "1", "2"]


def test_runs_with_ids_are_never_joined():
    first = {"id": "a", "messages": exchange("Look", FINDING)}
    second = {"id": 0, "messages": exchange(FINDING, "OK")}
    assert [run.id for run in runs(first, second)] == ["a", "0"]


def test_short_dictated_or_merely_equal_outputs_link_nothing():
    assert len(runs(exchange("Go", "All done"), exchange("All done", "Good"))) == 2
    assert len(runs(*[exchange(f"Say: {OTHER}", OTHER)] * 2)) == 2
    assert len(runs(*[exchange("Look", FINDING)] * 2)) == 2


def test_a_log_of_growing_requests_is_one_conversation():
    turns = [*exchange("Hi", "Hello"), *exchange("Pay", "Paid"), *exchange("Bye", "Goodbye")]
    (run,) = runs(turns[:2], turns[:4], turns)
    assert [text for _, text in story(run.events)] == [turn["content"] for turn in turns]


def test_a_trace_for_each_turn_is_one_run_and_only_one_trace_continues_it():
    first = laid_out(chat("m1", [user("Hi")], assistant("You owe $12")), trace_id="a")
    later = chat("m2", [*exchange("Hi", "You owe $12"), user("Pay")], assistant("Paid"))
    joined, apart = traces(first + laid_out(later, trace_id="b") + laid_out(later, trace_id="c"))
    assert [text for _, text in story(joined.events)] == ["Hi", "You owe $12", "Pay", "Paid"]
    assert only(Gap, apart.events)


def test_a_run_is_given_once_a_window_of_the_file_has_passed_it():
    gatherer, size = Gatherer(), joining.WINDOW_SIZE // 2
    given = [
        trace.id
        for n in range(9)
        for trace in gatherer.add(
            laid_out(chat("m", *[[user("Hi")], assistant("Hi")]), trace_id=f"{n}"), n, size
        )
    ]
    assert given == ["0", "1", "2"]
    assert [trace.id for trace in gatherer.drain()] == list("345678")
