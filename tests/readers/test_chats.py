import json

from firsthand.events import Input, Toolbox, ToolCall, ToolResult
from tests.readers.builders import assistant, events_of, only, story, user

CODE = "Let me count.\n```python\nprint(2 + 2)\n```"
COUNTS = ("coder:execute_code", {"language": "python", "code": "print(2 + 2)"})
TASK = assistant("Count them", name="lead")


def ran(output, status=0, name="Computer_terminal"):
    verdict = "failed" if status else "succeeded"
    return user(f"exitcode: {status} (execution {verdict})\nCode output: {output}\n", name)


def test_ag2_opens_with_the_task_and_its_executor_is_a_tool():
    events = events_of(
        [TASK, user(CODE, "coder"), ran("4"), assistant("Four\n\n**TERMINATE**", name="lead")]
    )
    assert story(events) == [
        ("user", "Count them"),
        ("coder", "Let me count.\n"),
        COUNTS,
        ("execute_code>", "4"),
        ("lead", "Four"),
    ]
    assert [event.ref for event in events] == ["0", "1", "1", "2", "3"]


def test_ag2_code_that_fails_is_an_error():
    assert story(events_of([TASK, user(CODE, "coder"), ran("Oops", 1)]))[-1] == (
        "execute_code!",
        "Oops",
    )


def test_ag2_code_that_nobody_ran_is_no_call_and_boilerplate_is_no_statement():
    idle = user("There is no code from the last 1 message for me to execute.", "Computer_terminal")
    events = events_of([TASK, idle, user(CODE, "coder"), user("TERMINATE", "checker")])
    assert story(events) == [("user", "Count them"), ("coder", CODE)]


def test_ag2_execution_results_that_an_agent_wrote_stay_its_statements():
    events = events_of([TASK, user(CODE, "coder"), ran("5", name="coder")])
    assert not only(ToolCall | ToolResult, events)
    assert events[-1].agent == "coder"


def test_ag2_a_silent_agent_cannot_pass_for_the_executor_that_is_there():
    events = events_of([TASK, user(CODE, "coder"), ran("5", name="checker"), ran("4")])
    assert [answer.content for answer in only(ToolResult, events)] == ["4"]


def test_ag2_output_is_filed_under_the_program_and_not_the_command_that_starts_it():
    text = f"{CODE}\n```sh\npython count.py\n```"
    events = events_of([TASK, user(text, "coder"), ran("4")])
    program, command = only(ToolCall, events)
    assert command.arguments == {"language": "sh", "code": "python count.py"}
    assert only(ToolResult, events)[0].call_id == program.id


def test_ag2_a_user_proxy_both_speaks_for_the_user_and_runs_code():
    proxy = {"name": "user_proxy", "role": "assistant"}
    messages = [{**TASK, **proxy}, user(CODE, "coder"), ran("4") | proxy, user("Again") | proxy]
    assert story(events_of(messages))[-2:] == [("execute_code>", "4"), ("user", "Again")]


def test_a_chat_that_opens_with_a_greeting_is_not_taken_for_ag2():
    messages = [assistant("Hello", name="helper"), user("Pay A-1")]
    assert story(events_of(messages)) == [("helper", "Hello"), ("user", "Pay A-1")]


def magentic(*turns):
    opening = [("human", "When does it open?"), ("Orchestrator (thought)", "Next speaker Coder")]
    return events_of([{"role": role, "content": text} for role, text in (*opening, *turns)])[1:]


def test_magentic_ledgers_and_plans_are_the_orchestrators_prose():
    plan = (
        "Initial plan:\n\nWe are working to address the following user request:\n\nWhen?\n\n"
        "To answer this request we have assembled the following team:\n\nWebSurfer: browses\n\n"
        "Here is an initial fact sheet to consider:\n\nIt may be 9 am.\n"
        "/lib/orchestrator.py:216: UserWarning: Resolved model mismatch\n  ledger = await create("
    )
    ledger = {"is_in_loop": {"reason": "It opens at 9.", "answer": False}}
    thoughts = [plan, f"Updated Ledger:\n{json.dumps(ledger)}"]
    assert story(magentic(*(("Orchestrator (thought)", text) for text in thoughts))) == [
        ("operator", "WebSurfer: browses"),
        ("Orchestrator", "It may be 9 am."),
        ("Orchestrator", "It opens at 9."),
    ]


def test_magentic_pages_are_sources_but_the_query_and_the_final_answer_are_not():
    page = "I typed 'hours 9 am' into 'Search'.\n\nOpen from 8.\n<Image>\nFINAL ANSWER: 9 am"
    assert story(magentic(("FileSurfer", "Address: a.txt\nClosed"), ("WebSurfer", page))) == [
        ("document", "Address: a.txt\nClosed"),
        ("WebSurfer:read_page", {"query": "hours 9 am"}),
        ("read_page>", "Open from 8.\n\n"),
        ("Orchestrator", "FINAL ANSWER: 9 am"),
    ]


def test_magentic_words_to_the_terminal_are_not_its_output():
    output = "The script ran, then exited with Unix exit code: 1\nIts output was:\nOops"
    turns = [("coder", CODE), ("Orchestrator (-> ComputerTerminal)", "Run it")]
    assert story(magentic(*turns, ("ComputerTerminal", output)))[1:] == [
        COUNTS,
        ("Orchestrator", "Run it"),
        ("execute_code!", "Oops"),
    ]


def test_a_crew_output_without_its_messages_has_a_gap():
    task = {"description": "Find it", "agent": "clerk\n", "raw": "It is A-1"}
    events = events_of({"raw": "It is A-1", "tasks_output": [task]})
    assert story(events) == [("user", "Find it"), "gap", ("clerk", "It is A-1")]


def test_a_crew_agent_that_acts_in_prose_makes_a_call():
    text = 'Thought: Look it up\nAction: find\nAction Input: {"id": 1}\nObservation: open'
    task = {"description": "Find", "agent": "clerk", "raw": "Open", "messages": [assistant(text)]}
    assert story(events_of({"tasks_output": [task]})) == [
        ("clerk", "Look it up"),
        ("clerk:find", {"id": 1}),
        ("find>", "open"),
        ("clerk", "Open"),
    ]


def rpc(*messages):
    return events_of([{"jsonrpc": "2.0", **message} for message in messages])


def test_mcp_pairs_responses_with_requests_when_both_sides_use_one_id():
    events = rpc(
        {"id": 1, "method": "tools/call", "params": {"name": "pay"}},
        {"id": 1, "method": "elicitation/create", "params": {}},
        {"id": 1, "result": {"action": "accept", "content": {"to": "A-1"}}},
        {"id": 1, "error": {"code": -32602, "message": "no funds"}},
    )
    assert story(events) == [
        "gap",
        ("client:pay", {}),
        ("user", '{"to": "A-1"}'),
        ("pay!", "no funds"),
    ]


def test_mcp_gives_hints_resources_and_structured_results_once():
    content = {"content": [{"type": "text", "text": '{"a": 1}'}], "structuredContent": {"a": 1}}
    events = rpc(
        {"id": 1, "method": "tools/list"},
        {"id": 1, "result": {"tools": [{"name": "find", "annotations": {"readOnlyHint": True}}]}},
        {"id": 2, "method": "resources/read"},
        {"id": 2, "result": {"contents": [{"uri": "file:///terms", "text": "Net 30"}]}},
        {"id": 3, "method": "tools/call", "params": {"name": "find"}},
        {"id": 3, "result": content},
    )
    assert only(Toolbox, events)[0].tools[0].read_only
    assert only(Input, events)[0].name == "file:///terms"
    assert only(ToolResult, events)[0].content == '{"a": 1}'


def test_a_page_is_a_document_only_if_ag2s_surfer_shows_it():
    page = f"Address: https://a.example\nViewport position: Showing page 1 of 1.\n{'=' * 23}\nHi"
    events = events_of([TASK, user(page, "WebSurfer"), user(page, "coder")])
    assert story(events)[1:] == [("document", page), ("coder", page)]
