import time

import pytest

from firsthand.endpoint import MAX_REPLY_BYTES, Endpoint, EndpointError
from firsthand.errors import InputError
from tests.chat_server import chat_server, completion


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions"])
def test_it_posts_a_chat_and_returns_the_text(ending):
    with chat_server(lambda _: [completion("Paris")]) as (url, requests):
        ask = Endpoint(url + ending, "small", api_key="k-1", temperature=1, max_tokens=5)
        assert ask("Capital?", system="Be brief.", temperature=0) == "Paris"
    [(path, headers, body)] = requests
    assert (path, headers["Authorization"]) == ("/v1/chat/completions", "Bearer k-1")
    assert body == {
        "model": "small",
        "temperature": 0,
        "max_tokens": 5,
        "messages": [
            {"role": "system", "content": "Be brief."},
            {"role": "user", "content": "Capital?"},
        ],
    }


def test_no_key_is_taken_from_the_environment(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up")
    with chat_server(lambda _: [completion("ok")]) as (url, requests):
        Endpoint(url, "small")("Hello")
    assert "Authorization" not in requests[0][1]


@pytest.mark.parametrize(
    "body", [b"<html>", b"{}", b'{"choices": []}', completion(None), b"\xff", b"[" * 10**5]
)
def test_a_reply_that_is_no_answer_is_an_error(body):
    with chat_server(lambda _: [body]) as (url, _), pytest.raises(EndpointError, match="sent"):
        Endpoint(url, "small")("Hello")


def test_a_refusal_is_quoted_without_the_key_or_terminal_codes():
    with (
        chat_server(lambda _: [b"bad key k-123 \x1b[2J"], status=401) as (url, _),
        pytest.raises(EndpointError, match=r"answered 401: bad key \[key\] \\x1b"),
    ):
        Endpoint(url, "small", api_key="k-123")("Hello")


def test_a_redirect_is_not_followed():
    with (
        chat_server(lambda _: [completion("ok")]) as (elsewhere, seen),
        chat_server(lambda _: [], status=302, headers=[("Location", elsewhere)]) as (url, _),
        pytest.raises(EndpointError, match="answered 302"),
    ):
        Endpoint(url, "small")("Hello")
    assert not seen


def test_a_trickling_reply_times_out():
    def trickle(_):
        for _ in range(100):
            time.sleep(0.02)
            yield b" "

    with chat_server(trickle) as (url, _), pytest.raises(EndpointError, match="timed out"):
        Endpoint(url, "small", timeout=0.2)("Hello")


def test_an_oversized_reply_is_refused():
    with (
        chat_server(lambda _: [b" " * (MAX_REPLY_BYTES + 1)]) as (url, _),
        pytest.raises(EndpointError, match="more than"),
    ):
        Endpoint(url, "small")("Hello")


@pytest.mark.parametrize(
    "url",
    ["", "api.test/v1", "ftp://api.test", "http://a:b@api.test", "http://[", "http://api.test:x"],
)
def test_an_unusable_address_is_refused_before_any_connection(url):
    with pytest.raises(InputError, match="address"):
        Endpoint(url, "small")


@pytest.mark.parametrize("bad", [{"model": " "}, {"timeout": float("nan")}, {"api_key": "k\n"}])
def test_unusable_settings_are_refused(bad):
    with pytest.raises(InputError):
        Endpoint(**{"url": "http://api.test", "model": "small", **bad})
