"""A login on a PDS that outlives restarts and expiry, because logins are rationed.

The SDK's session is not used: it belongs to the SDK's client, and does not renew a token that was revoked.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from worker.network.client import Client, Reply, RequestOptions, host_of
from worker.network.identity import did_document
from worker.network.rationing import Pool
from worker.puzzles.times import format_datetime
from worker.puzzles.verdict import digest
from worker.runtime.clock import now
from worker.runtime.errors import LoginRefused, RateLimited, Refused, RemoteError, Throttled, Unreachable, WrongLogin
from worker.settings import Pds

# Some hosts allow 100 logins a day, and count the failed ones. These two allow at most 92 in any 24 hours.
_LOGINS_AT_ONCE = 20
_LOGIN_INTERVAL = timedelta(minutes=20)
_OPTIONS = RequestOptions(pool=Pool.WRITES, max_bytes=2_500_000, trusted=True)


class _Tokens(BaseModel):
    did: str
    access: str = Field(alias="accessJwt", repr=False)
    refresh: str = Field(alias="refreshJwt", repr=False)
    login: str = ""  # a digest of the settings that made it
    pds: str | None = None  # where the login's DID document says that the repo is


class _LoginDocument(BaseModel):
    fields: dict[str, Any] | None = Field(None, alias="didDoc")

    def pds(self) -> str | None:
        try:
            pds = did_document(self.fields).get_pds_endpoint() if self.fields else None
        except ValueError:
            return None
        return pds if isinstance(pds, str) else None


class PdsSession:
    def __init__(self, client: Client, account: Pds, ask_password: Callable[[], str] | None = None) -> None:
        """`ask_password` stands in for the account's password, and is called only if no saved login works."""
        self._client = client
        self.account = account
        self._ask_password = ask_password
        self._login = digest(repr((account.url, account.identifier, account.password.get_secret_value())))
        self._tokens: _Tokens | None = None
        self._save: Callable[[str], Awaitable[None]] | None = None
        self._saved: _Tokens | None = None
        self._refusal: LoginRefused | Throttled | None = None
        self._logins_repaid_at = now()  # each login moves this one interval further ahead
        self._renewing = asyncio.Lock()

    @property
    def url(self) -> str:
        """The host of the account's repo, once logged in. A service such as bsky.social only handles the login."""
        pds, configured = self._tokens and self._tokens.pds, self.account.url
        return pds if pds and host_of(pds) != host_of(configured) else configured

    @property
    def options(self) -> RequestOptions:
        return replace(_OPTIONS, trusted=self.url == self.account.url)

    def resume(self, saved: str | None, save: Callable[[str], Awaitable[None]] | None = None) -> None:
        """Takes up a saved login. `save` is called with each new one."""
        self._save = save
        try:
            tokens = _Tokens.model_validate_json(saved or "")
        except ValidationError:
            return
        # A login made since the start is newer than one that was saved before it.
        if (self._ask_password or tokens.login == self._login) and self._tokens is self._saved:
            self._tokens = self._saved = tokens

    async def did(self) -> str:
        return (await self._current()).did

    async def call(self, method: str, data: Mapping[str, object]) -> Reply:
        return await self._with_token(lambda token: self._client.procedure(self.url, method, data, self.options, token))

    async def query(self, method: str, params: Mapping[str, str]) -> Reply:
        return await self._with_token(lambda token: self._client.query(self.url, method, params, self.options, token))

    async def _with_token(self, send: Callable[[str], Awaitable[Reply]]) -> Reply:
        tokens = await self._current()
        try:
            return await send(tokens.access)
        except Refused as refusal:
            if not is_about_login(refusal):
                raise
        await self._refresh(tokens)
        return await send((await self._current()).access)

    async def _current(self) -> _Tokens:
        async with self._renewing:
            tokens = self._tokens = self._tokens or await self._log_in()
        if self._save and tokens is not self._saved:
            await self._save(tokens.model_dump_json(by_alias=True))
            self._saved = tokens
        return tokens

    async def _refresh(self, tokens: _Tokens) -> None:
        try:
            self._tokens = await self._obtain("refreshSession", None, tokens.refresh)
        except Refused as refusal:
            if not is_about_login(refusal):
                raise RemoteError(f"cannot refresh the login: {refusal}") from None
            self._tokens = None

    async def _log_in(self) -> _Tokens:
        if self._refusal and self._refusal.until > now():
            raise self._refusal.with_traceback(None)
        self._charge_login()
        account = self.account
        password = self._ask_password() if self._ask_password else account.password.get_secret_value()
        data = {"identifier": account.identifier, "password": password}
        try:
            return await self._obtain("createSession", data)
        except Unreachable:
            self._logins_repaid_at -= _LOGIN_INTERVAL
            raise
        except RateLimited as limit:
            message = f"{limit} to the login; try again after {format_datetime(limit.until)}"
            self._refusal = RateLimited(message, limit.until)
        except Refused as refusal:
            if refusal.status != HTTPStatus.UNAUTHORIZED:
                raise RemoteError(f"cannot log in: {refusal}") from None
            until = now() + _LOGIN_INTERVAL
            if refusal.name == "AccountTakedown":
                cause = f"{refusal.host} has taken the account {account.identifier} down"
                self._refusal = LoginRefused(cause, until, "ask its moderators")
            else:
                self._refusal = WrongLogin(f"the login as {account.identifier} was refused ({refusal})", until)
        raise self._refusal from None

    def _charge_login(self) -> None:
        allowed_at = self._logins_repaid_at - (_LOGINS_AT_ONCE - 1) * _LOGIN_INTERVAL
        if allowed_at > now():
            message = f"logins keep failing, and a PDS allows few; the next is tried at {format_datetime(allowed_at)}"
            raise Throttled(message, allowed_at)
        self._logins_repaid_at = max(self._logins_repaid_at, now()) + _LOGIN_INTERVAL

    async def _obtain(self, method: str, data: Mapping[str, object] | None, token: str | None = None) -> _Tokens:
        reply = await self._client.procedure(self.account.url, f"com.atproto.server.{method}", data, _OPTIONS, token)
        # A refresh need not repeat the document.
        pds = reply.parse(_LoginDocument).pds() or (self._tokens and self._tokens.pds)
        return reply.parse(_Tokens).model_copy(update={"login": self._login, "pds": pds})


def is_about_login(error: Exception) -> bool:
    # An expired or revoked token is a 400, not a 401.
    return isinstance(error, Refused) and (
        error.status == HTTPStatus.UNAUTHORIZED or error.name in ("ExpiredToken", "InvalidToken")
    )
