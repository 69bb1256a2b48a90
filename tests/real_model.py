"""A small real model, served on loopback by `transformers serve`.

Import the `real_model` fixture, and mark the test with `@pytest.mark.real_model`. The server needs
PyTorch, so it may live in another environment: FIRSTHAND_TRANSFORMERS names its program.
"""

import atexit
import os
import shutil
import socket
import subprocess
import tempfile
import time
from functools import cache
from typing import NamedTuple

import pytest

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_START_SECONDS = 300


class Served(NamedTuple):
    url: str
    model: str


@pytest.fixture
def real_model() -> Served:
    return _serve()


# Each module that imports a fixture gets its own copy, so the one server is kept here instead.
@cache
def _serve() -> Served:
    program = shutil.which(os.environ.get("FIRSTHAND_TRANSFORMERS", "transformers"))
    if not program:
        pytest.fail("the transformers program is missing: run these tests with `make test-models`")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --device cpu --dtype float32 --default-seed 0"
    with tempfile.TemporaryFile("w+") as log:
        server = subprocess.Popen(
            [program, "serve", MODEL, *options.split()], stdout=log, stderr=log
        )
        atexit.register(_stop, server)
        deadline = time.monotonic() + _START_SECONDS
        while not _listening(port):
            if server.poll() is not None or time.monotonic() > deadline:
                log.seek(0)
                pytest.fail(f"the model's server did not start:\n{log.read()[-2000:]}")
            time.sleep(0.5)
    return Served(f"http://127.0.0.1:{port}/v1", MODEL)


def _listening(port: int) -> bool:
    with socket.socket() as attempt:
        return attempt.connect_ex(("127.0.0.1", port)) == 0


def _stop(server: subprocess.Popen) -> None:
    server.kill()
    server.wait()
