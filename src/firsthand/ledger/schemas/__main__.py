"""Rewrites the schemas beside this file."""

from pathlib import Path

from firsthand.ledger.schemas import generate

for name, text in generate().items():
    Path(__file__).with_name(name).write_text(text, encoding="utf-8")
