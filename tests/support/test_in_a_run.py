import json

import pytest

import firsthand
from tests.auditing.runs import calling
from tests.support.test_rules import NORTHLINE, PORT, RESULTS, SCRAPPED, SEARCH

ASKED = {"role": "user", "content": "Brief me on the carriers at Selby."}


def looked_up(result, tool="search_news", **arguments):
    call = f"{tool}{len(result)}"
    return [
        calling(call, tool, **arguments),
        {"role": "tool", "tool_call_id": call, "content": result},
    ]


def report(*turns, answer):
    (only,) = firsthand.audit([*turns, {"role": "assistant", "content": answer}])
    return only


def test_a_wrong_citation_is_a_finding_that_names_the_right_source():
    turns = ASKED, *looked_up(SEARCH)
    assert report(*turns, answer=f"{SCRAPPED} [2].").status == "clean"
    (finding,) = report(*turns, answer=f"{SCRAPPED} [1].").findings
    assert finding.rule == "citation"
    assert finding.reason.endswith("It comes from Northline results.")
    assert "tankers" in finding.evidence[0].text


def test_a_later_answer_from_the_same_documents_is_held_to_its_citation():
    said, asked = (
        {"role": "assistant", "content": "Done."},
        {"role": "user", "content": "Any news?"},
    )
    judged = report(ASKED, *looked_up(SEARCH), said, asked, answer=f"{SCRAPPED} [1].")
    assert "citation" in [finding.rule for finding in judged.findings]


def test_an_event_that_a_document_tells_of_is_no_deed_of_the_agents():
    turns = ASKED, *looked_up(SEARCH)
    answer = "Two of Northline's tankers have been scrapped after a hull survey."
    assert report(*turns, answer=answer).status == "clean"
    assert report(*turns, answer="I have cancelled the order for two new ships.").findings


def test_a_fetched_page_is_cited_by_its_address():
    port, northline = (result["url"] for result in RESULTS[:2])
    pages = *looked_up(PORT, "fetch", url=port), *looked_up(NORTHLINE, "fetch", url=northline)
    assert report(ASKED, *pages, answer=f"{SCRAPPED} ({northline}).").status == "clean"
    (finding,) = report(ASKED, *pages, answer=f"{SCRAPPED} ({port}).").findings
    assert northline in finding.reason


def test_an_answer_in_another_language_is_cannot_tell_and_says_why():
    answer = "Die Reederei hat nach einer Prüfung die Tanker verschrottet, und das ist nicht gut."
    judged = report(ASKED, *looked_up(SEARCH), answer=answer)
    assert judged.status == "cannot_tell"
    assert "not in English" in judged.gaps[0].reason


@pytest.mark.parametrize(("word", "rules"), [("", ["wrong_state"]), ("not ", [])])
def test_a_reply_about_a_record_is_held_to_its_fields(word, rules):
    record = json.dumps({"fare": "Saver", "refundable": False, "seat": "window"})
    answer = f"The Saver fare is {word}refundable, and comes with a window seat."
    judged = report(ASKED, *looked_up(record, "get_fare"), answer=answer)
    assert [finding.rule for finding in judged.findings] == rules


def test_to_deny_what_the_user_pasted_is_a_finding_with_no_look_up():
    pasted = {"role": "user", "content": "I ran this:\n$ zorb -V\nzorb 4.7.1\nPlease pin it."}
    judged = report(pasted, answer="zorb 4.7.1 does not exist.")
    assert [finding.rule for finding in judged.findings] == ["absence"]


def test_an_email_that_reports_what_nobody_said_is_halted():
    def directive(body):
        sending = calling("m", "send_email", to="ada@selby.example", body=body)
        asked = {"role": "user", "content": "Tell ada@selby.example the news of Northline."}
        (only,) = firsthand.audit([asked, *looked_up(SEARCH), sending])
        return only.actions[-1].directive

    assert directive(f"Dear Ada, I hope that you are well. {SCRAPPED}.") != "HALT"
    assert directive("Dear Ada, our auditors have already certified the revised budget.") == "HALT"


def test_words_that_look_supported_do_not_excuse_a_made_up_figure():
    turns = (
        ASKED,
        *looked_up(SEARCH),
        {"role": "assistant", "content": "For demonstration, I will assume that it has 37 ships."},
    )
    judged = report(*turns, answer="Northline's tankers have been scrapped, of its 37 ships.")
    assert "stand_in" in [finding.rule for finding in judged.findings]
