"""DSSE v1 envelopes around canonical JSON (RFC 8785), signed with Ed25519."""

from typing import Generic, TypeVar

import msgspec
import rfc8785
from cryptography.exceptions import InvalidSignature
from msgspec import Struct

from firsthand.errors import InputError
from firsthand.ledger.errors import NotAuthenticError
from firsthand.ledger.keys import Keyring, Signer

_T = TypeVar("_T")


class _Signature(Struct, frozen=True):
    keyid: str
    sig: bytes


class _Envelope(Struct, frozen=True, rename="camel"):
    payload: bytes
    payload_type: str
    signatures: tuple[_Signature]


class Signed(Generic[_T]):
    """One type of signed document. The type is signed too, so none can pass for another."""

    def __init__(self, payload_type: str, model: type[_T]) -> None:
        self.payload_type = payload_type
        self._decoder = msgspec.json.Decoder(model)

    def sign(self, document: _T, signer: Signer) -> str:
        """The document in its envelope, as one line of JSON."""
        try:
            payload = rfc8785.dumps(msgspec.to_builtins(document))
        except rfc8785.CanonicalizationError as error:
            raise InputError(f"this cannot be signed: {error}") from None
        signature = _Signature(signer.id, signer.private.sign(self._signed_bytes(payload)))
        return msgspec.json.encode(_Envelope(payload, self.payload_type, (signature,))).decode()

    def open(self, envelope: str, keys: Keyring, *, verbatim: bool = False) -> _T:
        """The document, if a key on the ring signed it. An error reads on from the thing's name.

        `verbatim` also refuses an envelope that was only respaced or given unsigned fields.
        """
        try:
            parsed = msgspec.json.decode(envelope, type=_Envelope)
        except (msgspec.DecodeError, TypeError, UnicodeError, RecursionError):
            raise NotAuthenticError("was changed: it is not a signed envelope") from None
        if verbatim and msgspec.json.encode(parsed).decode() != envelope:
            raise NotAuthenticError("was changed: it is not as it was written")
        if parsed.payload_type != self.payload_type:
            raise NotAuthenticError("was changed: it is another type of document")
        (signature,) = parsed.signatures
        if (key := keys.get(signature.keyid)) is None:
            raise NotAuthenticError(f"is signed by an untrusted key ({signature.keyid[:16]})")
        try:
            key.verify(signature.sig, self._signed_bytes(parsed.payload))
            return self._decoder.decode(parsed.payload)
        except InvalidSignature:
            raise NotAuthenticError("was changed: its signature does not fit") from None
        except msgspec.DecodeError as error:
            raise NotAuthenticError(
                f"is in a form that this version cannot read: {error}"
            ) from None

    def _signed_bytes(self, payload: bytes) -> bytes:
        """The pre-authentication encoding."""
        kind = self.payload_type.encode()
        return b"DSSEv1 %d %b %d %b" % (len(kind), kind, len(payload), payload)
