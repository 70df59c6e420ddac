"""Full forms as JWEs that only the worker can open, and only in their author's repo."""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from joserfc import jwe
from joserfc.errors import JoseError
from joserfc.jwk import ECKey
from joserfc.registry import HeaderParameter

from worker.ipuz import MAX_DOCUMENT_BYTES

ALG, ENC, CURVE = "ECDH-ES", "A256GCM", "P-256"
UNKNOWN_KEY = "sealed-unknown-key"
# joserfc reports some malformed input with plain built-in errors.
_MALFORMED = (JoseError, ValueError, TypeError, LookupError, AttributeError, AssertionError, RecursionError)


class _Registry(jwe.JWERegistry):
    max_protected_header_length = 4096
    max_ciphertext_length = MAX_DOCUMENT_BYTES * 4 // 3 + 4


_MAX_TOKEN_LENGTH = _Registry.max_ciphertext_length + _Registry.max_protected_header_length + 64
_REGISTRY = _Registry(
    header_registry={"sub": HeaderParameter("The author's DID", "str", required=True)},
    algorithms=[ALG, ENC],
    strict_check_header=False,
)


class SealError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True, slots=True)
class Opened:
    text: str
    kid: str


class KeyRing:
    """A JWK Set. The first key seals; all of them open."""

    def __init__(self, keys: Sequence[ECKey] = ()) -> None:
        self._keys = {key.kid or key.thumbprint(): key for key in keys}

    @classmethod
    def loads(cls, text: str, *, private: bool) -> "KeyRing":
        try:
            keys = [ECKey.import_key(key) for key in json.loads(text)["keys"]]
        except _MALFORMED:
            raise ValueError("it is not a JWK Set of elliptic-curve keys") from None
        if not keys or any(key.curve_name != CURVE for key in keys):
            raise ValueError(f"it must hold one or more keys, all on {CURVE}")
        if private and not all(key.is_private for key in keys):
            raise ValueError("it holds a key without its private part")
        return cls(keys)

    @classmethod
    def for_sealing(cls, jwks: object) -> "KeyRing":
        """Picks the encryption key from a JWK Set that may also hold keys for signing, or of other types."""
        keys = jwks.get("keys") if isinstance(jwks, dict) else None
        if not isinstance(keys, list):
            raise ValueError("is not a JWK Set")
        # A key that is marked for encryption comes before one that is not marked at all.
        key = min(filter(_may_seal, keys), key=lambda key: "use" not in key and "alg" not in key, default=None)
        if key is None:
            raise ValueError(f"holds no {CURVE} key for encryption")
        try:
            return cls([ECKey.import_key({name: key[name] for name in ("kty", "crv", "x", "y", "kid") if name in key})])
        except _MALFORMED:
            raise ValueError("holds a malformed key") from None

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles the ring as a JWK Set, because the keys themselves cannot be pickled."""
        return partial(KeyRing.loads, private=True), (json.dumps(self.jwks(private=True)),)

    def jwks(self, *, private: bool) -> dict[str, Any]:
        return {"keys": [{**key.as_dict(private=private), "kid": kid} for kid, key in self._keys.items()]}

    @property
    def kids(self) -> list[str]:
        return list(self._keys)

    def with_new_key(self) -> "KeyRing":
        key = ECKey.generate_key(CURVE, {"use": "enc", "alg": ALG}, auto_kid=True)
        return KeyRing([key, *self._keys.values()])

    def followed_by(self, other: "KeyRing") -> "KeyRing":
        return KeyRing([*self._keys.values(), *(key for kid, key in other._keys.items() if kid not in self._keys)])

    def seal(self, text: str, author: str) -> str:
        kid, key = next(iter(self._keys.items()))
        return jwe.encrypt_compact({"alg": ALG, "enc": ENC, "kid": kid, "sub": author}, text, key, registry=_REGISTRY)

    def open(self, token: str, author: str) -> Opened:
        header = _header_of(token)
        kid = header["kid"]
        if header["sub"] != author:
            raise SealError("sealed-wrong-author", "This was sealed for another repo. Seal it with your DID as `sub`.")
        if kid not in self._keys:
            raise SealError(UNKNOWN_KEY, "The site has no key with this `kid`. Seal to the key from its describeSite.")
        try:
            plain = jwe.decrypt_compact(token, self._keys[kid], registry=_REGISTRY).plaintext or b""
        except _MALFORMED:
            raise SealError(
                "sealed-altered", "The token does not open: it was altered, or sealed to another key. Seal it again."
            ) from None
        try:
            return Opened(plain.decode(), kid)
        except UnicodeDecodeError:
            raise SealError(
                "sealed-encoding", "The sealed text is not UTF-8. Encode it so, and seal it again."
            ) from None


def _may_seal(key: object) -> bool:
    if not isinstance(key, dict) or (key.get("kty"), key.get("crv"), key.get("use", "enc")) != ("EC", CURVE, "enc"):
        return False
    operations = key.get("key_ops")
    signs = isinstance(operations, list) and ("sign" in operations or "verify" in operations)
    return not signs and str(key.get("alg", ALG)).startswith(ALG)


def _header_of(token: str) -> dict[str, Any]:
    """Checks and returns a token's header before it is decrypted, so that each mistake gets its own message."""
    if len(token) > _MAX_TOKEN_LENGTH:
        raise SealError("sealed-too-large", f"The document limit is {MAX_DOCUMENT_BYTES:,} bytes. Shorten the puzzle.")
    try:
        protected, _, _, _, _ = token.split(".")
        header = json.loads(base64.urlsafe_b64decode(protected + "=="))
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict):
        raise SealError("sealed-malformed", "`sealed` is not a compact JWE. Write its five parts, joined by dots.")
    if "zip" in header:
        raise SealError("sealed-compressed", "Compressed tokens are refused. Seal it without `zip`.")
    named = all(isinstance(header.get(name), str) for name in ("kid", "sub"))
    if header.get("alg") != ALG or header.get("enc") != ENC or not named:
        raise SealError("sealed-header", f"The protected header needs `alg` {ALG}, `enc` {ENC}, `kid` and `sub`.")
    return header
