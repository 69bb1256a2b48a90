import pytest

from tests.live.scenario import INVENTED, look_up, pay, started

sdk = pytest.importorskip("opentelemetry.sdk.trace")


def events_of(**options):
    with sdk.TracerProvider().get_tracer("test").start_as_current_span("agent") as span:
        asking, result = look_up()
        run = started(id="r1", **options)
        run.check(asking)
        run.feed(result)
        run.check(pay(INVENTED, "c"))
        run.answer(f"Invoice INV-2041 is payable to account {INVENTED}.")
    return span.events


def test_each_decision_is_an_event_that_holds_no_users_text():
    call, answer = events_of()
    assert call.name == "firsthand.decision"
    assert call.attributes["firsthand.run"] == "r1"
    assert call.attributes["firsthand.directive"] == "HALT"
    assert call.attributes["gen_ai.tool.name"] == "send_payment"
    assert answer.attributes["firsthand.outcome"] == "sent_back"
    assert "ACCT" not in str([dict(call.attributes), dict(answer.attributes)])


def test_values_and_reasons_appear_on_request():
    call, _ = events_of(span_text=True)
    assert INVENTED in call.attributes["firsthand.values"]
    assert INVENTED in call.attributes["firsthand.reasons"][0]
