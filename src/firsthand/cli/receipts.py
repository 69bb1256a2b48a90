"""`firsthand receipts`: list a ledger, or export it."""

import json
from argparse import ArgumentParser, Namespace

from firsthand.cli import Exit, complain
from firsthand.cli._ledgers import add_ledger_options, open_ledger, show


def configure(parser: ArgumentParser) -> None:
    """Declare the options."""
    add_ledger_options(parser, keys=True)
    parser.add_argument("--run", dest="only", metavar="ID", help="only this run's decisions")
    parser.add_argument(
        "--format",
        choices=("text", "json", "prov"),
        default="text",
        help="json is a signed DSSE envelope a line; prov is W3C PROV-JSON, with users' text",
    )


def run(options: Namespace) -> int:
    """Print the entries."""
    from firsthand.ledger import prov, telling

    with open_ledger(options) as ledger:
        if options.only is not None and next(ledger.entries(options.only), None) is None:
            complain(f"the ledger holds no decision of run {options.only!r}")
            return Exit.BAD_INPUT
        if options.format == "json":
            show(ledger.envelopes(options.only))
        elif options.format == "prov":
            print(json.dumps(prov.export(ledger.entries(options.only)), indent=2))
        else:
            show(map(telling.listing, ledger.entries(options.only)))
    return Exit.CLEAN
