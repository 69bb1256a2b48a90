"""The JSON Schemas of all that is signed. `python -m firsthand.ledger.schemas` rewrites them."""

import json
from typing import get_args

import msgspec

from firsthand.ledger.delegation import Link
from firsthand.ledger.entries import Checkpoint, Statement
from firsthand.ledger.provenance import Provenance
from firsthand.ledger.receipts import Receipts


def generate() -> dict[str, str]:
    """Each schema's text, by its file's name."""
    models = {each.name: get_args(each.type)[0] for each in msgspec.structs.fields(Receipts)}
    models |= {
        "statement": Statement,
        "checkpoint": Checkpoint,
        "provenance": Provenance,
        "delegation": Link,
    }
    return {f"{name}.json": _schema(name, model) for name, model in models.items()}


def _schema(name: str, model: type) -> str:
    header = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$id": f"urn:firsthand:schema:1:{name}",
    }
    return json.dumps(header | msgspec.json.schema(model), indent=2) + "\n"
