"""Short ways to write messages and spans, and to compare the events that come of them."""

import json
from itertools import count

from firsthand import readers
from firsthand.events import Clock, Gap, Input, Statement, Toolbox, ToolCall, ToolResult
from firsthand.readers.spans import Span, traces

_numbers = count(1)


def user(content, name=None):
    return {"role": "user", "name": name, "content": content}


def assistant(content=None, *calls, name=None):
    return {"role": "assistant", "name": name, "content": content, "tool_calls": list(calls)}


def call(call_id, tool, **arguments):
    return {"id": call_id, "function": {"name": tool, "arguments": json.dumps(arguments)}}


def result(call_id, content, name=None):
    return {"role": "tool", "tool_call_id": call_id, "name": name, "content": content}


def events_of(data):
    (trace,) = readers.parse(data)
    return trace.events


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def story(events):
    """Each event as (who or what, content), without clocks and toolboxes."""
    return [_line(event) for event in events if not isinstance(event, Clock | Toolbox)]


def _line(event):
    match event:
        case Input():
            return event.role, event.text
        case Statement():
            return event.agent, event.text
        case ToolCall():
            return f"{event.agent}:{event.tool}", dict(event.arguments)
        case ToolResult():
            return f"{event.tool}{'!' if event.error else '>'}", event.content
        case Gap():
            return "gap"


def span(name, attributes=None, *children, **fields):
    """A span with its descendants, to be timed by `laid_out`."""
    return name, attributes or {}, children, fields


def laid_out(*roots, trace_id="t1", tick=1000):
    """The spans, each starting when the one before ends. Their ids are their names."""
    spans = []

    def place(tree, parent_id):
        name, attributes, children, fields = tree
        start = next(_numbers) * tick
        for child in children:
            place(child, name)
        given = {"name": name, "start": start, "end": next(_numbers) * tick, **fields}
        spans.append(
            Span(trace_id=trace_id, id=name, parent_id=parent_id, attributes=attributes, **given)
        )

    for root in roots:
        place(root, "")
    return spans


def events_of_spans(*roots):
    (trace,) = traces(laid_out(*roots))
    return trace.events


def chat(name, prompt, reply, agent="clerk", **fields):
    """A GenAI model span, whose messages may be in any dialect."""
    attributes = {
        "gen_ai.operation.name": "chat",
        "gen_ai.agent.name": agent,
        "gen_ai.request.model": "small",
        "gen_ai.input.messages": json.dumps(prompt),
        "gen_ai.output.messages": json.dumps([reply]),
    }
    return span(name, attributes, **fields)


def tool(name, tool_name, arguments, output, *children, call_id=None, **fields):
    attributes = {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": tool_name,
        "gen_ai.tool.call.id": call_id,
        "gen_ai.tool.call.arguments": json.dumps(arguments),
        "gen_ai.tool.call.result": output,
    }
    return span(name, attributes, *children, **fields)


def flattened(prefix, messages):
    """OpenInference attributes for (role, content) pairs."""
    return {
        f"{prefix}.{n}.message.{key}": value
        for n, pair in enumerate(messages)
        for key, value in zip(("role", "content"), pair, strict=True)
    }


def llm(name, prompt, reply, **attributes):
    return span(
        name,
        {
            "openinference.span.kind": "LLM",
            **flattened("llm.input_messages", prompt),
            **flattened("llm.output_messages", [("assistant", reply)]),
            **attributes,
        },
    )


def otlp(spans):
    """An OTLP/JSON request."""
    encoded = [
        {
            "traceId": span.trace_id,
            "spanId": span.id,
            "parentSpanId": span.parent_id,
            "name": span.name,
            "startTimeUnixNano": str(span.start),
            "endTimeUnixNano": str(span.end),
            "attributes": [
                {"key": key, "value": {"stringValue": value}}
                for key, value in span.attributes.items()
            ],
        }
        for span in spans
    ]
    return {"resourceSpans": [{"scopeSpans": [{"spans": encoded}]}]}
