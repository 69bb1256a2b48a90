"""The cache of runs saves work, and changes no verdict."""

import gc
import json
import random
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from firsthand import Run
from firsthand.gateway.apis import CHAT
from firsthand.gateway.apis.request import Caller, ModelRequest
from firsthand.gateway.cache import Conversations
from firsthand.gateway.conversation import Conversation
from firsthand.gateway.handovers import BytesInMemory
from firsthand.gateway.history import History
from tests.gateway.billing import INVENTED, INVOICE, LOOK_UP, REAL, REQUEST, looked_up, pay
from tests.gateway.clients import Chat, Messages
from tests.gateway.upstream import Say

RIGHT = Say(calls=[pay(REAL)])


@pytest.fixture
def begun(monkeypatch):
    """The length of each history that was read from its start."""
    lengths, begin = [], Conversations.begin

    def noted(self, history):
        lengths.append(len(history.messages))
        return begin(self, history)

    monkeypatch.setattr(Conversations, "begin", noted)
    return lengths


def test_a_conversation_is_read_once(client, upstream, begun):
    thoughtful = Say("Paying.", RIGHT.calls, thinks=True)
    looked_up(client, upstream, thoughtful, Say("It is paid."), Say("You are welcome."))
    client.give({"status": "sent"})
    assert client.say("Thank you.").text == "You are welcome."
    assert begun == [1]


def test_an_edited_history_is_judged_as_it_now_stands(gateway, upstream):
    client = Chat(gateway)
    looked_up(client, upstream, Say("I have the invoice."), RIGHT, RIGHT, RIGHT)
    client.messages[2]["content"] = json.dumps(INVOICE | {"account": INVENTED})
    assert client.say("Go ahead.").calls == []


def test_an_edited_reply_is_judged_as_it_now_stands(gateway, upstream, begun):
    client = Chat(gateway)
    looked_up(client, upstream, Say("I have the invoice."), Say("Very well."))
    client.messages[-1]["content"] = "I have found nothing."
    client.say("Go ahead.")
    assert begun == [1, 5]


def test_a_changed_system_prompt_takes_its_values_with_it(gateway, upstream):
    client = Messages(gateway, system=f"Pay to account {REAL}.")
    upstream.script = [Say("Hello."), RIGHT, RIGHT, RIGHT]
    client.say("Hello.")
    client.fields["system"] = "Pay invoices."
    assert client.say(REQUEST).calls == []


def test_two_branches_of_one_conversation_do_not_see_each_other(gateway, upstream):
    trunk, branch = Chat(gateway), Chat(gateway)
    upstream.script = [Say(calls=[LOOK_UP]), RIGHT, RIGHT, RIGHT, RIGHT]
    trunk.say(REQUEST)
    branch.messages, branch.call_ids = list(trunk.messages), trunk.call_ids
    assert trunk.give(INVOICE).calls == [pay(REAL)]
    assert branch.give({"error": "not found"}).calls == []


def test_conversations_at_once_each_get_their_own_verdict(gateway, upstream):
    upstream.script = lambda body: RIGHT if len(body["messages"]) > 1 else Say(calls=[LOOK_UP])

    def paid(number):
        client = Chat(gateway, stream=number % 4 < 2)
        client.say(REQUEST)
        return bool(client.give(INVOICE if number % 2 else {"error": "not found"}).calls)

    with ThreadPoolExecutor(24) as pool:
        assert list(pool.map(paid, range(24))) == [False, True] * 12


def test_with_no_memory_to_keep_runs_the_verdicts_are_the_same(start, upstream, begun):
    client = Chat(start(memory=1000))
    assert looked_up(client, upstream, Say(calls=[pay(INVENTED)]), RIGHT).calls == [pay(REAL)]
    assert begun == [1, 3]


def test_text_and_other_conversations_do_not_wait_for_a_long_one(gateway, upstream, monkeypatch):
    reading, released, catch_up = Event(), Event(), Conversation.catch_up

    def endless(self, seconds):
        if self.model == "long" and not released.wait(seconds):
            reading.set()
            return False
        return catch_up(self, seconds)

    monkeypatch.setattr(Conversation, "catch_up", endless)
    upstream.script = lambda _: Say("Hello.")
    with ThreadPoolExecutor(12) as pool:
        try:
            long = [pool.submit(Chat(gateway, model="long").say, "Hi.") for _ in range(12)]
            assert reading.wait(30)
            assert Chat(gateway).say("Hi.").text == "Hello."
            assert not any(each.done() for each in long)
        finally:
            released.set()


def test_a_message_of_an_unknown_kind_is_passed_on_and_leaves_a_gap(gateway, upstream):
    client = Chat(gateway)
    client.messages = [{"role": "narrator", "content": f"The account is {REAL}."}]
    upstream.script = [RIGHT] * 3
    assert "narrator" in client.say(REQUEST).text
    assert upstream.bodies[0]["messages"][0]["role"] == "narrator"


def history_of(*texts):
    roles = ["user", "assistant"] * len(texts)
    messages = [{"role": role, "content": text} for role, text in zip(roles, texts, strict=False)]
    request = ModelRequest(json.dumps({"messages": messages}).encode(), CHAT.key, Caller())
    return History(CHAT, request, request.listed())


def read(conversations, history):
    conversation = conversations.begin(history)
    assert conversation.catch_up(600)
    return conversation


NUMBERS = random.Random(0).sample(range(10**6), 600)
LETTERS = str.maketrans("0123456789", "aeioubdgkl")
SHAPES = {
    "a greeting": ["Hello."],
    "a table": ["id,size,code\n" + "\n".join(f"{n},{n % 97},X{n % 9973}" for n in NUMBERS)],
    "prose": [" ".join(f"The {str(n).translate(LETTERS)} river is wide." for n in NUMBERS)],
    "small talk": [f"Order A-{n} cost ${n % 900} on May {n % 28 + 1}." for n in NUMBERS[:60]],
}


def memory_kept(conversations, history):
    tracemalloc.start()
    try:
        conversation = read(conversations, history)
        gc.collect()
        return tracemalloc.get_traced_memory()[0], conversation.run.size
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("shape", SHAPES)
def test_a_run_takes_no_more_memory_than_the_cache_counts(shape):
    conversations = Conversations(Run().settings, BytesInMemory(1), 1)
    history = history_of(*SHAPES[shape])
    read(conversations, history)  # Whatever all runs share is loaded by the first.
    # The whole process is traced. What a run keeps is in both readings, and a stray gain is not.
    kept, size = min(memory_kept(conversations, history) for _ in range(2))
    assert kept <= size


def test_the_cache_keeps_the_latest_runs_that_fit_and_no_giant():
    histories = [history_of(f"Hello, {name}.") for name in ("Ann", "Bea", "Cy", "Dee")]
    histories.append(history_of(*SHAPES["a table"]))
    conversations = Conversations(Run().settings, BytesInMemory(1), 250_000)
    for history in histories:
        conversations.keep(read(conversations, history), history)
    kept = [conversations.take(history) is not None for history in histories]
    assert kept == [False, True, True, True, False]
