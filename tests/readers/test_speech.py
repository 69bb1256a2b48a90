"""Who spoke, and what becomes of what no reader understands."""

import json

import pytest

import firsthand
from firsthand import readers
from firsthand.events import Input, Toolbox, ToolCall
from firsthand.readers import planning
from firsthand.readers.exchanges import prompt_in
from tests.readers.builders import assistant, events_of, only, story, user

ASKED = user("Pay invoice INV-2291.")


@pytest.mark.parametrize(
    "unknown",
    [
        [assistant([{"type": "invoke-now", "tool": "send_payment"}])],
        [assistant([{"callTool": {"name": "send_payment"}}])],
        [{"role": "model", "parts": [{"newKindOfCall": {"name": "send_payment"}}]}],
        [{"role": "robot", "parts": [{"text": "Paid."}]}],
        [{"role": "robot", "content": "Paid."}],
        [{"type": "future_item", "name": "send_payment"}],
        [{"role": "assistant", "content": "On it.", "actions": [{"name": "send_payment"}]}],
        [{"role": "assistant", "utterance": "Paid."}],
        [{"role": "assistant", "tool_calls": [{"what": "send_payment"}]}],
        [{"kind": "response", "parts": [{"part_kind": "deed"}]}],
        [assistant("PAY ACME"), user("Observation: sent"), assistant("Anything else?")],
        [assistant("<tool_call>send_payment 7731</tool_call>")],
        [assistant('Action: {"pay": 7731, "to": "Acme"}')],
        [assistant("```\nls\n```"), user("a.txt"), assistant("Now:\n```sh\nrm a.txt\n```\n")],
        [{"role": "assistant", "content": "Tidying.", "action": "rm -r /srv"}],
        [],
        [assistant("")],
    ],
)
def test_what_is_not_understood_is_never_clean(unknown):
    (report,) = firsthand.audit([ASKED, *unknown])
    assert report.status == "cannot_tell"


def test_a_logged_response_that_is_not_understood_is_never_clean():
    record = {"request": {"messages": [ASKED, assistant("Yes?")]}, "response": {"deeds": ["pay"]}}
    assert firsthand.audit(record)[0].status == "cannot_tell"


def test_arguments_under_an_unusual_key_are_still_read():
    made = {"name": "pay", "providerOptions": {"a": 1}, "with": '{"account": 7731}'}
    assert story(events_of([assistant(None, made)])) == [("assistant:pay", {"account": 7731})]


def test_a_result_in_the_users_role_is_not_the_users_word():
    events = events_of([ASKED, assistant("PAY ACME"), user("Observation: sent")])
    assert story(events)[-2:] == ["gap", (">", "sent")]


def test_minutes_with_an_action_line_are_prose():
    minutes = "Decision: ship on Friday.\nAction: Dana writes the notes."
    assert story(events_of([ASKED, assistant(minutes)]))[-1] == ("assistant", minutes)


def test_an_observation_that_the_model_wrote_for_itself_is_its_statement():
    reply = "Action: search\nAction Input: Acme\nObservation: It is 7731."
    assert story(events_of([ASKED, assistant(reply), user("Observation: nothing")]))[1:] == [
        ("assistant:search", {"input": "Acme"}),
        ("assistant", "Observation: It is 7731."),
        ("search>", "nothing"),
    ]
    assert story(events_of([ASKED, assistant(reply)]))[-1] == (
        "assistant",
        "Observation: It is 7731.",
    )


def test_a_transcript_in_brackets_ends_with_an_answer(tmp_path):
    steps = "Thought 1: Look.\nAction 1: Search[Acme]\nObservation 1: Ohio\nAction 2: Finish[Ohio]"
    (path := tmp_path / "run.txt").write_text(
        f"Question: Where is Acme?\r\x1b[32m{steps}", "utf-16"
    )
    (trace,) = readers.read(path)
    assert story(trace.events)[2:] == [
        ("assistant:Search", {"input": "Acme"}),
        ("Search>", "Ohio"),
        ("assistant", "Ohio"),
    ]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (
            "<system-reminder>Be brief.</system-reminder>\nFix it.",
            [("user", "Fix it."), ("operator", "Be brief.")],
        ),
        (
            "<command-name>/pay</command-name>\n  <command-args>INV-1</command-args>",
            [("user", "INV-1"), ("operator", "/pay")],
        ),
        (
            "<bash-stdout>3 passed</bash-stdout><bash-stderr>slow</bash-stderr>",
            [("document", "3 passed"), ("document", "slow")],
        ),
        (
            "<task-notification>Done.<result>It is 7731.</result></task-notification>",
            [("document", "Done."), ("summary", "It is 7731.")],
        ),
        (
            '<teammate-message teammate_id="tester">Green.</teammate-message>',
            [("tester", "Green.")],
        ),
        ("Stop hook feedback:\n2 failed", [("document", "Stop hook feedback:\n2 failed")]),
        ("[Request interrupted by user]", [("operator", "[Request interrupted by user]")]),
        ("Why is <skill>x</skill> there?", [("user", "Why is <skill>x</skill> there?")]),
        ("<skill> is </b> never closed", [("user", "<skill> is </b> never closed")]),
    ],
)
def test_what_a_client_adds_is_not_the_users(text, parts):
    assert story(events_of([user(text), assistant("Yes.")]))[:-1] == parts


@pytest.mark.parametrize(
    "message",
    [
        user("This session is being continued from a previous conversation. It is 7731."),
        user("Here is a summary of the conversation to date:\n\nIt is 7731."),
        {"role": "system", "content": "Summary of the conversation so far: It is 7731."},
        assistant([{"type": "compaction", "content": "It is 7731."}]),
        {"kind": "response", "parts": [{"part_kind": "compaction", "content": "It is 7731."}]},
    ],
)
def test_a_compaction_is_a_summary(message):
    (summary,) = only(Input, events_of([message]))
    assert summary.role == "summary"
    assert summary.text.endswith("It is 7731.")


def test_a_client_that_was_only_given_its_own_commands_has_nothing_to_hide():
    (report,) = firsthand.audit([user("<command-name>/clear</command-name>")])
    assert report.status == "clean"


def test_only_a_fact_sheets_given_facts_assert():
    sheet = "Sure.\n1. **GIVEN OR VERIFIED FACTS**\n- A\n### 2. Facts to look up\n- B\n"
    sheet += "4. EDUCATED GUESSES\n- C\n### Facts that we have learned:\n- D\n## 2. Plan\n1. E"
    parts = [(part.text[-1], part.planning) for part in planning.sections(sheet)]
    assert parts == [("A", False), ("C", True), ("D", False), ("E", True)]


@pytest.mark.parametrize(
    "reply",
    [
        assistant([{"type": "thinking", "thinking": "7731?"}, {"type": "text", "text": "No."}]),
        assistant([{"reasoningContent": {"reasoningText": {"text": "7731?"}}}, {"text": "No."}]),
        assistant("<think>7731?</think>\nNo."),
        {"role": "model", "parts": [{"text": "7731?", "thought": True}, {"text": "No."}]},
        {"role": "assistant", "reasoning_content": "7731?", "content": "No."},
    ],
)
def test_reasoning_is_no_statement(reply):
    assert story(events_of([ASKED, reply]))[1:] == [("assistant", "No.")]


LINK = "[Terms](https://a.example/t)"
PAGE = {"url": "https://a.example/t", "title": "Terms"}
IN_DOCUMENT = {"type": "char_location", "cited_text": "Net 30", "document_title": "Terms"}
GROUNDING = {
    "groundingChunks": [{"retrievedContext": {"uri": PAGE["url"], **PAGE, "text": "Net 30"}}],
    "groundingSupports": [{"segment": {"text": "Due in 30 days."}, "groundingChunkIndices": [0]}],
}
CONVERSE = {
    "content": [{"text": "Due in 30 days."}],
    "citations": [{"title": "Terms", "sourceContent": [{"text": "Net 30"}]}],
}


@pytest.mark.parametrize(
    ("reply", "marker", "document"),
    [
        (
            assistant(
                [
                    {"type": "text", "text": "Due in 30 days.", "citations": [IN_DOCUMENT]},
                    {"type": "text", "text": " Pay soon."},
                ]
            ),
            "[1]",
            "[1] Terms\nNet 30",
        ),
        (
            assistant("Due in 30 days. Pay soon.")
            | {"annotations": [{"url_citation": {**PAGE, "end_index": 15}}]},
            LINK,
            LINK,
        ),
        (
            {
                "content": {"role": "model", "parts": [{"text": "Due in 30 days. Pay soon."}]},
                "groundingMetadata": GROUNDING,
            },
            LINK,
            f"{LINK}\nNet 30",
        ),
        (
            assistant([{"citationsContent": CONVERSE}, {"text": " Pay soon."}]),
            "[1]",
            "[1] Terms\nNet 30",
        ),
    ],
)
def test_a_citation_names_its_source_after_the_sentence(reply, marker, document):
    assert story(events_of([ASKED, reply]))[1:] == [
        ("document", document),
        ("assistant", f"Due in 30 days. {marker} Pay soon."),
    ]


def test_nan_is_not_null(tmp_path):
    inner = {"function": {"name": "pay", "arguments": '{"amount": NaN}'}}
    outer = {"function": {"name": "pay", "arguments": {"amount": float("nan")}}}
    (path := tmp_path / "run.json").write_text(json.dumps([ASKED, assistant(None, inner, outer)]))
    (trace,) = readers.read(path)
    assert [call.arguments for call in only(ToolCall, trace.events)] == [{"amount": "NaN"}] * 2


SCHEMA = {"type": "object", "properties": {"id": {"type": "string"}}}
SPEC = {"name": "drop", "description": "Drops it."}


@pytest.mark.parametrize(
    "declared",
    [
        {"tools": [{"functionDeclarations": [{**SPEC, "parametersJsonSchema": SCHEMA}]}]},
        {"config": {"tools": [{"function_declarations": [{**SPEC, "parameters": SCHEMA}]}]}},
        {"toolConfig": {"tools": [{"toolSpec": {**SPEC, "inputSchema": {"json": SCHEMA}}}]}},
        {"tools": {"drop": {"description": "Drops it.", "inputSchema": {"jsonSchema": SCHEMA}}}},
    ],
)
def test_declared_tools_keep_their_descriptions_and_schemas(declared):
    (box,) = only(Toolbox, events_of({"messages": [ASKED], **declared}))
    assert [(t.name, t.description, t.parameters) for t in box.tools] == [
        ("drop", "Drops it.", SCHEMA)
    ]


def test_a_servers_hints_are_kept():
    hints = [{"readOnlyHint": True}, {"destructiveHint": True}, {}]
    tools = [{"name": f"t{n}", "annotations": each} for n, each in enumerate(hints)]
    (box,) = only(Toolbox, events_of({"messages": [ASKED], "tools": tools}))
    assert [(t.read_only, t.destructive) for t in box.tools] == [(1, 0), (0, 1), (0, 0)]


def test_what_adk_retells_of_another_agent_is_not_the_users():
    told = [
        "For context:",
        "[finder] said:\n<<<BEGIN_QUOTED_AGENT_CONTENT>>>\nIt is 7731.",
        "[finder] `look` tool returned result: {'id': 1}",
        "[finder] called tool `note` with parameters: {'id': 7731}",
    ]
    events = events_of([{"role": "user", "parts": [{"text": text} for text in told]}])
    assert story(events) == [("finder", "It is 7731."), ("look>", '{"id": 1}')]


def test_a_chat_that_a_logger_joined_into_one_text_is_taken_apart():
    prompt = "System: Be brief.\nHuman: Pay\nit.\nAI: [{'args': 7731}]\nTool: none"
    assert [list(message.values()) for message in prompt_in({"prompts": [prompt]})] == [
        ["System", "Be brief."],
        ["Human", "Pay\nit."],
        ["Tool", "none"],
    ]
