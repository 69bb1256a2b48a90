"""Ed25519 keys. They live in the user's home or in a secret, and a ledger is not asked for them."""

import os
import re
from base64 import b64decode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256

import rfc8785
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from firsthand.errors import InputError
from firsthand.files import read_text
from firsthand.home import home, write_private
from firsthand.ledger.errors import LedgerError

KEY_VARIABLE = "FIRSTHAND_SIGNING_KEY"
FILE_VARIABLE = "FIRSTHAND_SIGNING_KEY_FILE"
MAX_KEY_FILE_CHARACTERS = 2**20

_PRIVATE_PEM = re.compile(r"-----BEGIN PRIVATE KEY-----([^-]+)-----END PRIVATE KEY-----")
_PUBLIC_PEM = re.compile(r"-----BEGIN PUBLIC KEY-----([^-]+)-----END PUBLIC KEY-----")


def key_id(key: Ed25519PublicKey) -> str:
    """The id that TUF and in-toto tools compute for a key, so that they find our signatures."""
    public = {"public": to_hex(key)}
    described = rfc8785.dumps({"keytype": "ed25519", "scheme": "ed25519", "keyval": public})
    return sha256(described).hexdigest()


def to_hex(key: Ed25519PublicKey) -> str:
    """A public key's 32 bytes, in hex."""
    return key.public_bytes_raw().hex()


def hex_to_pem(text: str) -> str:
    """The PEM of a public key in hex."""
    try:
        return to_pem(Ed25519PublicKey.from_public_bytes(bytes.fromhex(text)))
    except ValueError:
        raise InputError(f"{text[:16]!r} is no Ed25519 public key") from None


def to_pem(key: Ed25519PublicKey) -> str:
    """A public key as PEM."""
    return key.public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo).decode()


def from_pem(text: str) -> list[Ed25519PublicKey]:
    """The public keys in PEM text. There must be at least one."""
    try:
        keys = [pem.load_der_public_key(block) for block in _blocks(_PUBLIC_PEM, text)]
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
    """The user's signing key, and the public keys that they trust as their own.

    A key that the environment gives signs in place of the folder's. Public keys after it in the
    same text are trusted, so the output of `backup` can be the secret as it is.
    """

    def __init__(self) -> None:
        self.path = home() / "keys"
        self.signing_file = self.path / "signing.pem"
        self._trusted = self.path / "trusted"
        given = [name for name in (KEY_VARIABLE, FILE_VARIABLE) if os.environ.get(name)]
        if len(given) > 1:
            raise LedgerError(f"set {KEY_VARIABLE} or {FILE_VARIABLE}, not both")
        self.variable = "".join(given)
        """The variable that gives the signing key, if one does."""

    def signer(self) -> Signer:
        """The signing key. Unless the environment gives one, it is made on first use."""
        if self.variable:
            return self._given()[0]
        with self._explained():
            if not self.signing_file.exists():
                # Of processes that race to make it, the first wins and the rest read its key.
                with suppress(FileExistsError):
                    write_private(self.signing_file, _private_pem(Signer()), replace=False)
            return self._read_signer()

    def rotate(self) -> Signer:
        """Replace the signing key. The old one's public half stays trusted."""
        return self._install(Signer(), [])

    def backup(self) -> str:
        """The private key and then every trusted public key, as PEM."""
        return _private_pem(self.signer()) + "".join(map(to_pem, self.public_keys()))

    def restore(self, backup: str, name: str) -> Signer:
        """Sign with a backup's key from now on. All that was trusted stays so."""
        return self._install(*_read_backup(backup, name))

    def trust(self, text: str) -> None:
        """Trust public keys as the user's own, such as those of a ledger's other writers."""
        with self._explained():
            for key in from_pem(text):
                write_private(self._trusted / f"{key_id(key)}.pem", to_pem(key))

    def public_keys(self) -> list[Ed25519PublicKey]:
        """The current key, if there is one, with retired and trusted ones."""
        keys = self._given()[1] if self.variable else []
        with self._explained():
            keys += [self._read_signer().public] if self.signing_file.exists() else []
            for file in sorted(self._trusted.glob("*.pem")):
                keys += from_pem(file.read_text("utf-8"))
        return list({to_hex(key): key for key in keys}.values())

    def _install(self, new: Signer, trusted: list[Ed25519PublicKey]) -> Signer:
        if self.variable:
            raise LedgerError(f"the signing key comes from {self.variable}. Unset that first")
        self.trust("".join(map(to_pem, [*self.public_keys(), new.public, *trusted])))
        with self._explained():
            write_private(self.signing_file, _private_pem(new))
        return new

    def _given(self) -> tuple[Signer, list[Ed25519PublicKey]]:
        # A mounted secret is often readable by all in its container, so its mode is not checked.
        text = os.environ[self.variable]
        try:
            if self.variable == FILE_VARIABLE:
                if "-----" in text:
                    raise InputError(f"it holds a key, which belongs in {KEY_VARIABLE}")
                text = read_text(text, limit=MAX_KEY_FILE_CHARACTERS)
            return _read_backup(text, "it")
        except InputError as error:
            raise LedgerError(f"cannot use {self.variable}: {error}") from None

    def _read_signer(self) -> Signer:
        if os.name == "posix" and self.signing_file.stat().st_mode & 0o077:
            raise LedgerError(
                f"others can read the signing key. Run: chmod 600 {self.signing_file}"
            )
        try:
            return _read_backup(self.signing_file.read_text("utf-8"), str(self.signing_file))[0]
        except InputError as error:
            raise LedgerError(str(error)) from None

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
        if wanted not in self._keys:
            self.all()
        return self._keys.get(wanted)

    def all(self) -> list[Ed25519PublicKey]:
        """Every key, with those that are in the folder now."""
        if self._folder:
            self._keys |= {key_id(key): key for key in self._folder.public_keys()}
        return list(self._keys.values())


def _private_pem(signer: Signer) -> str:
    return signer.private.private_bytes(
        pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption()
    ).decode()


def _read_backup(text: str, name: str) -> tuple[Signer, list[Ed25519PublicKey]]:
    """The one private key in PEM text, and every public key there with its own first."""
    try:
        (key,) = (pem.load_der_private_key(each, None) for each in _blocks(_PRIVATE_PEM, text))
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise InputError(
            f"{name} should hold one Ed25519 private key in PEM, as `firsthand key --backup` writes"
        )
    return Signer(key), [key.public_key(), *(from_pem(text) if _PUBLIC_PEM.search(text) else ())]


def _blocks(pattern: re.Pattern[str], text: str) -> list[bytes]:
    """The DER in PEM text. A variable may have spaces, or escapes, for its line breaks."""
    return [b64decode(re.sub(r"\\[nr]", "", body)) for body in pattern.findall(text)]
