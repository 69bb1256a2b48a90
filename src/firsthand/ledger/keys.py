"""Ed25519 keys. They live in the user's home, and never in a ledger."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

import rfc8785
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from firsthand.errors import InputError
from firsthand.home import home
from firsthand.ledger.errors import LedgerError

_PUBLIC_PEM = re.compile(r"-----BEGIN PUBLIC KEY-----[^-]+-----END PUBLIC KEY-----")


def key_id(key: Ed25519PublicKey) -> str:
    """The id that TUF and in-toto tools compute for a key, so that they find our signatures."""
    public = {"public": key.public_bytes_raw().hex()}
    described = rfc8785.dumps({"keytype": "ed25519", "scheme": "ed25519", "keyval": public})
    return sha256(described).hexdigest()


def to_pem(key: Ed25519PublicKey) -> str:
    """A public key as PEM."""
    return key.public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo).decode()


def from_pem(text: str) -> list[Ed25519PublicKey]:
    """The public keys in PEM text. There must be at least one."""
    try:
        keys = [pem.load_pem_public_key(block.encode()) for block in _PUBLIC_PEM.findall(text)]
    except (ValueError, UnsupportedAlgorithm):
        keys = []
    usable = [key for key in keys if isinstance(key, Ed25519PublicKey)]
    if not usable or len(usable) < len(keys):
        raise InputError("expected Ed25519 public keys in PEM, as `firsthand key --public` prints")
    return usable


class Signer:
    """A private key."""

    def __init__(self, key: Ed25519PrivateKey | None = None) -> None:
        """Wrap a key, or make one that lives only in memory."""
        self.private = key or Ed25519PrivateKey.generate()
        self.public = self.private.public_key()
        self.id = key_id(self.public)

    @property
    def public_pem(self) -> str:
        """Its public half."""
        return to_pem(self.public)


class KeyFolder:
    """The user's signing key, and the public keys that they trust as their own."""

    def __init__(self) -> None:
        self.path = home() / "keys"
        self._signing = self.path / "signing.pem"
        self._trusted = self.path / "trusted"

    def signer(self) -> Signer:
        """The signing key, made on first use."""
        with self._explained():
            if not self._signing.exists():
                # Of processes that race to make it, the first wins and the rest read its key.
                with suppress(FileExistsError):
                    _write(self._signing, _private_pem(Signer()), replace=False)
            return self._read_signer()

    def rotate(self) -> Signer:
        """Replace the signing key. The old one's public half stays trusted."""
        old, new = self.signer(), Signer()
        self.trust(old.public_pem + new.public_pem)
        with self._explained():
            _write(self._signing, _private_pem(new), replace=True)
        return new

    def trust(self, text: str) -> None:
        """Trust public keys as the user's own, such as those of a ledger's other writers."""
        with self._explained():
            for key in from_pem(text):
                _write(self._trusted / f"{key_id(key)}.pem", to_pem(key).encode(), replace=True)

    def public_keys(self) -> list[Ed25519PublicKey]:
        """The current key, if there is one, with retired and trusted ones."""
        with self._explained():
            own = [self._read_signer().public] if self._signing.exists() else []
            files = sorted(self._trusted.glob("*.pem"))
            return own + [key for file in files for key in from_pem(file.read_text("utf-8"))]

    def _read_signer(self) -> Signer:
        if os.name == "posix" and self._signing.stat().st_mode & 0o077:
            raise LedgerError(f"others can read the signing key. Run: chmod 600 {self._signing}")
        key = pem.load_pem_private_key(self._signing.read_bytes(), password=None)
        if not isinstance(key, Ed25519PrivateKey):
            raise LedgerError(f"{self._signing} is not an Ed25519 key")
        return Signer(key)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (OSError, ValueError, TypeError, UnsupportedAlgorithm) as error:
            raise LedgerError(f"cannot use the keys in {self.path}: {error}") from error


class Keyring:
    """The public keys that a verifier holds."""

    def __init__(self, pems: Iterable[str] = (), *, folder: KeyFolder | None = None) -> None:
        """Hold the keys in each PEM text and, if it is given, those in a folder."""
        if isinstance(pems, str):
            pems = [pems]
        self._keys = {key_id(key): key for text in pems for key in from_pem(text)}
        self._folder = folder

    def get(self, wanted: str) -> Ed25519PublicKey | None:
        """The key with an id. The folder is read on a miss, as its key may have been rotated."""
        if wanted not in self._keys and self._folder:
            self._keys |= {key_id(key): key for key in self._folder.public_keys()}
        return self._keys.get(wanted)


def _private_pem(signer: Signer) -> bytes:
    return signer.private.private_bytes(
        pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption()
    )


def _write(path: Path, content: bytes, *, replace: bool) -> None:
    """Write a file whole or not at all, durably, and for its owner alone."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, delete=False) as file:
        draft = Path(file.name)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    try:
        (os.replace if replace else os.link)(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
