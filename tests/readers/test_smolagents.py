import json

import pytest

from firsthand.events import Input, ToolCall, ToolResult
from tests.readers.builders import events_of, events_of_spans, llm, only, span, story

PROMPT = [("system", "Write code"), ("user", "New task:\nWhen does it open?")]


def agent(name, task, *children, output=None):
    attributes = {
        "openinference.span.kind": "AGENT",
        "smolagents.max_steps": "6",
        "input.value": json.dumps({"task": task}),
        "output.value": output,
    }
    return span(f"{name}.run", attributes, *children)


def step(number, *children, printed=None, **fields):
    output = {} if printed is None else {"output.value": f"Execution logs:\n{printed}"}
    return span(
        f"Step {number}", {"openinference.span.kind": "CHAIN", **output}, *children, **fields
    )


def tool(name, argument, output=None):
    attributes = {
        "openinference.span.kind": "TOOL",
        "tool.name": name,
        "tool.parameters": '{"query": {"type": "string"}}',
        "input.value": json.dumps({"args": [argument], "kwargs": {}}),
        "output.value": output,
    }
    return span(name, attributes)


def run(*children):
    return events_of_spans(agent("CodeAgent", "When does it open?", *children))


def executes(source):
    return "CodeAgent:execute_code", {"language": "python", "code": source}


@pytest.mark.parametrize("wrapping", ["Code:\n```py\n{}\n```<end_code>", "<code>\n{}\n</code>"])
def test_prose_is_a_statement_and_code_is_a_call_with_its_tools_inside(wrapping):
    reply = "Thought: I will look.\n" + wrapping.format("print(search('hours'))")
    printed = "From 8\nLast output from code snippet:\nNone"
    events = run(
        step(1, llm("m", PROMPT, reply), tool("search", "hours", "From 8"), printed=printed)
    )
    assert story(events) == [
        ("user", "When does it open?"),
        ("operator", "Write code"),
        ("CodeAgent", "I will look."),
        executes("print(search('hours'))"),
        ("CodeAgent:search", {"query": "hours"}),
        ("search>", "From 8"),
        ("execute_code>", "From 8"),
    ]
    assert {call.ref for call in only(ToolCall, events)} == {"m"}


def test_a_final_answer_is_a_statement_that_follows_the_code_that_computed_it():
    model = llm("m", PROMPT, "final_answer(4 * 2)")
    printed = "Last output from code snippet:\n8"
    events = run(step(1, model, tool("final_answer", 8), printed=printed))
    assert story(events)[2:] == [
        executes("final_answer(4 * 2)"),
        ("execute_code>", "8"),
        ("CodeAgent", "8"),
    ]
    assert events[-1].ref == "m"


def test_a_failed_steps_observation_comes_from_the_next_prompt():
    failure = ("tool-response", "Call id: call_2\nError:\nNameError\nNow let's retry: take care")
    first = step(1, llm("m1", PROMPT, "```py\nx\n```"), error="NameError")
    second = step(2, llm("m2", [*PROMPT, ("assistant", "x"), failure], "I give up"))
    assert story(run(first, second))[-2] == ("execute_code!", "Error:\nNameError")


def test_prompts_that_paste_an_agents_words_are_no_sources():
    facts = llm("facts", [("user", "List the facts")], "It opens at 9")
    plan = llm("plan", [("user", "Make a plan from: It opens at 9")], "Say so<end_plan>")
    after = llm("after", [("user", "[FACTS LIST]:\nIt opens at 9"), ("user", "So 9?")], "9")
    events = events_of_spans(agent("CodeAgent", "When?", facts, plan), after)
    assert [given.text for given in only(Input, events)] == ["When?"]
    assert [text for _, text in story(events)[1:]] == ["It opens at 9", "Say so", "9"]


def test_a_managed_agent_is_a_sub_agent_whose_report_is_only_relayed():
    task = (
        "You're a helpful agent named 'finder'.\nYou have been submitted this task by your manager."
        "\n---\nTask:\nFind the hours\n---\nYou're helping your manager solve a wider task"
    )
    prefix = "llm.output_messages.0.message.tool_calls.0.tool_call.function"
    answers = {f"{prefix}.name": "final_answer", f"{prefix}.arguments": '{"answer": "At 9"}'}
    finder = agent(
        "ToolCallingAgent", task, step(2, llm("f", PROMPT, "", **answers)), output="At 9"
    )
    events = run(step(1, llm("m", PROMPT, "```py\nfinder('x')\n```"), finder, printed="At 9"))
    assert story(events)[3:5] == [
        ("CodeAgent:finder", {"task": "Find the hours"}),
        ("finder", "At 9"),
    ]
    assert [call.handoff for call in only(ToolCall, events)] == [False, True]
    assert [answer.relayed for answer in only(ToolResult, events)] == [True, True]


def test_spans_may_nest_as_child_spans():
    def nested(tree):
        name, attributes, children, _ = tree
        return {
            "span_id": name,
            "span_name": name,
            "timestamp": "2025-03-19T16:32:08Z",
            "duration": "PT0S",
            "span_attributes": attributes,
            "child_spans": list(map(nested, children)),
        }

    tree = agent("CodeAgent", "When?", step(1, llm("m", PROMPT, "print(8)"), printed="8"))
    events = events_of({"trace_id": "t", "spans": [nested(tree)]})
    assert events[0].now.year == 2025
    assert story(events) == story(events_of_spans(tree))


def test_a_model_that_sums_up_an_agents_memory_is_that_agent():
    working = agent("CodeAgent", "When does it open?", step(1, llm("m1", PROMPT, "At nine")))
    events = events_of_spans(span("main", {}, working, llm("m2", PROMPT, "FINAL ANSWER: 9")))
    assert story(events)[-1] == ("CodeAgent", "FINAL ANSWER: 9")
