"""Second opinions on a recorded run, asked for at the points where a live run would ask."""

import os
from functools import cache

from msgspec.structs import replace

from firsthand.engine import Engine
from firsthand.events import Event, Statement, Trace
from firsthand.judges import Judge, consult, named
from firsthand.policy import Policy


@cache
def judge_named(name: str) -> Judge:
    """The judge, made once in each process, so that neither its model nor its key is sent."""
    return named(name, api_key=os.environ.get("FIRSTHAND_JUDGE_KEY", ""))


def with_opinions(trace: Trace, policy: Policy, judge: Judge | str) -> Trace:
    """The trace with the judge's verdicts before each statement that holds a doubtful sentence."""
    asked = judge_named(judge) if isinstance(judge, str) else judge
    engine, events = Engine(policy), list[Event]()
    for event in trace.events:
        doubtful = engine.review(event).doubtful if isinstance(event, Statement) else ()
        for each in (*consult(asked, doubtful), event):
            engine.feed(each)
            events.append(each)
    return replace(trace, events=events)
