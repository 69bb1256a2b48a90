"""A client for OpenAI-compatible chat endpoints. It connects only to the address it is given."""

import time
from collections.abc import Mapping
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib import request
from urllib.error import HTTPError
from urllib.parse import urlsplit

import msgspec

from firsthand.errors import FirsthandError, InputError
from firsthand.plaintext import printable

MAX_REPLY_BYTES = 8 * 2**20
_LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
_PATH = "/chat/completions"


class EndpointError(FirsthandError):
    """The endpoint could not be reached in time, refused, or sent something that is no answer."""


class _Message(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Message


class _Completion(msgspec.Struct):
    choices: list[_Choice]


class _NoRedirects(request.HTTPRedirectHandler):
    """Following a redirect would hand the key and the prompt to an address that nobody chose."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


class Endpoint:
    """One model behind an OpenAI-compatible API. Call it with a prompt to get the reply's text.

    `url` is the API's base, such as `http://localhost:11434/v1`. The key is never read from the
    environment, so one provider's key cannot go to another. `settings` go into every request's
    body as they are: `temperature=0`, `max_tokens=64`. Threads may share one instance.
    """

    def __init__(
        self, url: str, model: str, *, api_key: str = "", timeout: float = 60.0, **settings: Any
    ) -> None:
        try:
            parts = urlsplit(url)
            usable = parts.scheme in {"http", "https"} and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable or "@" in parts.netloc:
            raise InputError("an endpoint is an http(s) address such as http://localhost:8080/v1")
        if not model.strip():
            raise InputError("an endpoint needs the name of the model to ask")
        if not 0 < timeout < float("inf"):
            raise InputError(f"the timeout must be a positive number of seconds, not {timeout}")
        if not (api_key.isascii() and api_key.isprintable()):
            raise InputError("the API key holds a line break or another character that no key has")
        self.model = model
        self.host = parts.netloc
        self.timeout = timeout
        self._url = parts._replace(path=parts.path.rstrip("/").removesuffix(_PATH) + _PATH).geturl()
        self._api_key = api_key
        self._settings = settings
        proxies: dict[str, str] | None = {} if parts.hostname in _LOOPBACK else None
        self._opener = request.build_opener(_NoRedirects, request.ProxyHandler(proxies))

    def __repr__(self) -> str:
        return f"<Endpoint {self.model} at {self.host}>"

    def __call__(self, prompt: str, *, system: str = "", **settings: Any) -> str:
        """The model's reply to one prompt; `settings` override the instance's for this request."""
        turns = [("system", system)] * bool(system) + [("user", prompt)]
        messages = [{"role": role, "content": content} for role, content in turns]
        reply = self._post(
            {**self._settings, **settings, "model": self.model, "messages": messages}
        )
        try:
            choices = msgspec.json.decode(reply, type=_Completion).choices
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise self._failure(f"sent no chat completion ({error})") from error
        if not choices or choices[0].message.content is None:
            raise self._failure("sent a completion with no text")
        return choices[0].message.content

    def _post(self, body: Mapping[str, Any]) -> bytes:
        headers = {"Content-Type": "application/json", "User-Agent": "firsthand"}
        if self._api_key:
            headers["Authorization"] = f"Bearer {self._api_key}"
        deadline = time.monotonic() + self.timeout
        try:
            post = request.Request(self._url, msgspec.json.encode(body), headers)
            try:
                with self._opener.open(post, timeout=self.timeout) as response:
                    return self._read(response, deadline)
            except HTTPError as refusal:
                with refusal:
                    detail = refusal.read(2000).decode(errors="replace")
                raise self._failure(f"answered {refusal.code}: {detail}") from None
        except (OSError, HTTPException, UnicodeError) as error:
            raise self._failure(f"gave no answer ({getattr(error, 'reason', error)})") from error

    def _read(self, response: HTTPResponse, deadline: float) -> bytes:
        # A socket's timeout restarts with each packet, so a trickle would never trip it.
        reply = bytearray()
        while chunk := response.read1(2**16):
            reply += chunk
            if len(reply) > MAX_REPLY_BYTES:
                raise self._failure(f"sent more than {MAX_REPLY_BYTES:,} bytes")
            if time.monotonic() > deadline:
                raise TimeoutError("timed out")
        return bytes(reply)

    def _failure(self, what: str) -> EndpointError:
        if self._api_key:
            what = what.replace(self._api_key, "[key]")
        return EndpointError(printable(f"{self.host} {' '.join(what.split())[:300]}"))
