"""`firsthand key`: show or rotate the signing key."""

from argparse import ArgumentParser, Namespace

from firsthand.cli import Exit
from firsthand.cli._ledgers import read_keys, show


def configure(parser: ArgumentParser) -> None:
    """Declare the options."""
    add = parser.add_mutually_exclusive_group().add_argument
    add("--public", action="store_true", help="print the signing key's public half, as PEM")
    add("--all", action="store_true", help="print that, with retired and trusted keys")
    add("--rotate", action="store_true", help="sign with a new key; the old one still verifies")
    add("--trust", metavar="PEM", help="trust these public keys, of a ledger's other writers")


def run(options: Namespace) -> int:
    """Act on the key, which is made if there is none."""
    from firsthand.ledger.keys import KeyFolder, key_id, to_pem

    folder = KeyFolder()
    if options.trust is not None:
        folder.trust(read_keys(options.trust))
    signer = folder.rotate() if options.rotate else folder.signer()
    others = {key_id(key): key for key in folder.public_keys() if key != signer.public}
    if options.public or options.all:
        keys = [signer.public, *(others.values() if options.all else ())]
        print("".join(map(to_pem, keys)), end="")
    else:
        show([f"signing  {signer.id}", *(f"trusted  {each}" for each in others)])
        show([f"kept in  {folder.path}"])
    return Exit.CLEAN
