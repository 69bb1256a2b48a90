"""The server in this process, or as the real command on a free loopback port."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

pytest.importorskip("fastapi")

from fastapi.testclient import TestClient

from firsthand.live.options import settle
from firsthand.server.app import create_app
from firsthand.server.auditor import Auditor
from firsthand.server.store import Store

TOKEN = "a-token-for-tests"
AUTHORISED = {"Authorization": f"Bearer {TOKEN}"}


def application(database, *, policy=None, ledger=None, token=TOKEN, **limits):
    store, settings = Store(str(database)), settle(policy, {"ledger": ledger})
    auditor = Auditor(store, settings.policy, ThreadPoolExecutor)
    return create_app(store, auditor, settings, token=token, **limits)


def client_of(database, **settings):
    return TestClient(application(database, **settings), headers=AUTHORISED)


@contextmanager
def command(database):
    """`firsthand serve`, and its address. It is killed outright at the end."""
    words = ["serve", "--port", "0", "--workers", "1", "--database", str(database)]
    with subprocess.Popen(
        [sys.executable, "-m", "firsthand", *words],
        env=os.environ | {"FIRSTHAND_TOKEN": TOKEN},
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", line := server.stderr.readline())
            assert address, line + server.stderr.read()
            yield address[0]
        finally:
            server.kill()


def spans_of(path):
    resources = json.loads(path.read_text())["resourceSpans"]
    return [span for each in resources for scope in each["scopeSpans"] for span in scope["spans"]]


def export(spans):
    return {"resourceSpans": [{"scopeSpans": [{"spans": list(spans)}]}]}
