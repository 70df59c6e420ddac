"""Tells who is calling: the site, by its token, or an author, by a service-auth token."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass

from aiohttp import web

from worker.api.service_auth import ServiceAuth
from worker.api.xrpc import unauthenticated


def bearer(request: web.BaseRequest) -> str:
    """The token that a request offers, or an empty string."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class Tokens:
    def __init__(self, tokens: Iterable[str]) -> None:
        self._key = secrets.token_bytes(32)
        self._digests = set(map(self._digest, tokens))

    def accepts(self, request: web.BaseRequest) -> bool:
        return self._digest(bearer(request)) in self._digests

    def require(self, request: web.BaseRequest) -> None:
        if not self.accepts(request):
            raise unauthenticated("Send the site's token as Authorization: Bearer TOKEN.")

    def _digest(self, token: str) -> bytes:
        # Nobody else knows the key, so the time that a comparison of digests takes tells nothing of a token.
        return hashlib.blake2s(token.encode(errors="surrogateescape"), key=self._key).digest()


@dataclass(frozen=True, slots=True)
class Caller:
    author: str | None  # None for the site

    def may_see(self, author: str) -> bool:
        return self.author in (None, author)


class Callers:
    """Guards the routes that an author may call for their own puzzles."""

    def __init__(self, tokens: Tokens, service_auth: ServiceAuth | None) -> None:
        self._tokens, self._service_auth = tokens, service_auth

    def claims_to_be_an_author(self, request: web.BaseRequest) -> bool:
        """Says whether the request has a token in the shape of a JWT, which is not the site's."""
        return bool(self._service_auth) and bearer(request).count(".") == 2 and not self._tokens.accepts(request)

    async def identify(self, request: web.BaseRequest) -> Caller:
        """Raises a 401 unless the request comes from the site or from an author."""
        if self._service_auth and self.claims_to_be_an_author(request):
            return Caller(await self._service_auth.issuer_of(bearer(request), request.path.removeprefix("/xrpc/")))
        self._tokens.require(request)
        return Caller(None)
