"""Checks the site's token."""

import hashlib
import hmac
from collections.abc import Iterable

from aiohttp import web

from worker.api.xrpc import XrpcError


def bearer(request: web.Request) -> str:
    """The token that a request offers, or an empty string."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def unauthenticated(message: str) -> XrpcError:
    return XrpcError(401, "AuthenticationRequired", message, {"WWW-Authenticate": "Bearer"})


class Tokens:
    def __init__(self, tokens: Iterable[str]) -> None:
        # Digests have one length, so comparing them tells nothing of a token's.
        self._digests = list(map(_digest, tokens))

    def accepts(self, request: web.Request) -> bool:
        offered = _digest(bearer(request))
        return any(hmac.compare_digest(offered, digest) for digest in self._digests)

    def require(self, request: web.Request) -> None:
        if not self.accepts(request):
            raise unauthenticated("Send the site's token as Authorization: Bearer TOKEN.")


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="surrogateescape")).digest()
