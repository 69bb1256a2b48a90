"""`firsthand explain`: one recorded decision, derived again and told in plain words."""

import json
from argparse import ArgumentParser, Namespace

from firsthand.cli import Exit
from firsthand.cli._ledgers import add_ledger_options, open_ledger, show


def configure(parser: ArgumentParser) -> None:
    """Declare the options."""
    parser.add_argument("entry", type=int, help="its number, as `firsthand receipts` lists it")
    add_ledger_options(parser, keys=True)
    parser.add_argument(
        "--format",
        choices=("text", "json"),
        default="text",
        help="json is the signed receipts, with text in place of its digests",
    )


def run(options: Namespace) -> int:
    """Tell the decision, and give 1 if its facts no longer lead to the signed verdicts."""
    from msgspec import to_builtins

    from firsthand.ledger import telling

    with open_ledger(options) as ledger:
        story = ledger.history(options.entry)
    if options.format == "json":
        print(json.dumps(to_builtins(story.unsealed), indent=2))
    else:
        show(telling.explanation(story))
    return Exit.FINDINGS if story.decision and not story.reproduced else Exit.CLEAN
