"""Tells who is calling: the site, by its token, or an author, by a service-auth token."""

import hashlib
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import web
from atproto_server.auth.jwt import parse_jwt, verify_jwt_async
from atproto_server.exceptions import InvalidTokenError
from pydantic import BaseModel

from worker.api.xrpc import OPEN_TO_BROWSERS, PRIVATE, XrpcError, unauthenticated
from worker.network.identity import Resolver, can_resolve
from worker.network.rationing import Purpose, Urgency
from worker.puzzles.authors import AuthorPolicy
from worker.runtime.batching import SingleFlight
from worker.runtime.clock import now
from worker.runtime.errors import RemoteError
from worker.runtime.rate_limit import RateLimit
from worker.store.catalogue import has_puzzles
from worker.store.database import Database

# Anyone can name an issuer in a forged token, so an issuer is looked up at most once in this many seconds.
LOOKUP_SPACING = 30
# No frame reaches a worker that only serves the API, so this is what ends the tokens of a key that was rotated.
_KEY_LIFE = 45
_CLOCK_SKEW = 60
_SERVICE = "#puzzling"
# A token cannot be revoked. The last seconds are for a client whose clock is a little ahead of its PDS's.
_LONGEST_LIFE = 5 * 60 + 5
# A PDS may sign these with the same key, and they grant something else.
_OTHER_TYPES = ("at+jwt", "refresh+jwt", "dpop+jwt")


class _Claims(BaseModel, strict=True):
    iss: str
    aud: str
    exp: int
    iat: int | None = None
    lxm: str


class ServiceAuth:
    def __init__(self, audience: str, policy: AuthorPolicy, database: Database, resolver: Resolver) -> None:
        self._audience = audience
        self._policy = policy
        self._database = database
        self._resolver = resolver
        self._lookups = SingleFlight(self._look_up)
        self._lookup_limit = RateLimit(1, LOOKUP_SPACING, keys=10_000)

    async def issuer_of(self, token: str, method: str) -> str:
        """Returns the DID that signed the token for this service and method, or raises a 401."""
        claims = _read_claims(token)
        if claims.aud not in (self._audience, self._audience + _SERVICE):
            raise unauthenticated(f"The token's audience must be {self._audience}{_SERVICE}, or that DID alone.")
        if claims.lxm != method:
            raise unauthenticated(f"The token's method must be {method}.")
        if claims.exp <= now().timestamp():
            raise unauthenticated("The token has expired.")
        if claims.exp - (claims.iat or now().timestamp()) > _LONGEST_LIFE:
            raise unauthenticated("The token must last no longer than 5 minutes.")
        if not await self._is_known(claims.iss):
            raise self._unverified()
        try:
            await verify_jwt_async(token, self._signing_key, claims.aud, leeway=_CLOCK_SKEW)
        except InvalidTokenError:
            raise self._unverified() from None
        return claims.iss

    async def _is_known(self, did: str) -> bool:
        return did in self._policy.listed or (can_resolve(did) and await self._database.read(has_puzzles, did))

    async def _signing_key(self, did: str, afresh: bool) -> str:
        """Returns an issuer's signing key.

        The SDK asks afresh after a bad signature, in case the key has been rotated.
        """
        wanted = afresh or not self._resolver.cached(did, _KEY_LIFE)
        if wanted and (self._lookups.is_loading(did) or self._lookup_limit.allows(did)):
            await self._lookups.get(did)
        if identity := self._resolver.cached(did, _KEY_LIFE):
            return identity.signing_key
        raise self._unverified()

    async def _look_up(self, did: str) -> None:
        # It is charged to no author, or a stranger's forgeries could use up their quota.
        with suppress(RemoteError):
            await self._resolver.resolve(did, Purpose(Urgency.RECONCILE))

    def _unverified(self) -> XrpcError:
        # One reply covers every cause, so that a forger cannot learn who is listed or whose puzzles are stored.
        return unauthenticated(
            "The token's signature cannot be verified. Its issuer must be listed by this site or have a puzzle here, "
            "and their DID must resolve to the key that signed it.",
            None if self._policy.anyone else "listed-authors-only",
        )


def _read_claims(token: str) -> _Claims:
    with suppress(InvalidTokenError, ValueError):
        payload, _, header, _ = parse_jwt(token)
        if header.get("typ") not in _OTHER_TYPES:
            return _Claims.model_validate_json(payload)
    raise unauthenticated("The token is not the site's, nor a service-auth token with iss, aud, exp and lxm.")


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

    @property
    def reply_headers(self) -> dict[str, str]:
        """An author may call from a browser. The site's token must never be in one, so it would read nothing there."""
        return OPEN_TO_BROWSERS | PRIVATE if self.author else PRIVATE


class Callers:
    """Guards the routes that an author may call for their own puzzles."""

    def __init__(self, tokens: Tokens, service_auth: ServiceAuth | None) -> None:
        self._tokens = tokens
        self._service_auth = service_auth

    def claims_to_be_an_author(self, request: web.BaseRequest) -> bool:
        """Says whether the request has a token in the shape of a JWT, which is not the site's."""
        return bool(self._service_auth) and bearer(request).count(".") == 2 and not self._tokens.accepts(request)

    async def identify(self, request: web.BaseRequest) -> Caller:
        """Raises a 401 unless the request comes from the site or from an author."""
        if self._service_auth and self.claims_to_be_an_author(request):
            return Caller(await self._service_auth.issuer_of(bearer(request), request.path.removeprefix("/xrpc/")))
        self._tokens.require(request)
        return Caller(None)
