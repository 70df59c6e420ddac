"""A login on a PDS that outlives restarts and expiry, because logins are rationed.

The SDK's session is not used: it belongs to the SDK's client, and does not renew a token that was revoked.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from http import HTTPStatus

from pydantic import BaseModel, Field, ValidationError

from worker.network.http.client import Client, Reply, RequestOptions
from worker.network.http.rationing import Pool
from worker.puzzles.verdict import digest
from worker.runtime.clock import after, now
from worker.runtime.errors import Refused, RemoteError, WrongLogin
from worker.runtime.retry import is_about_login
from worker.settings import Pds

_LOGIN_PAUSE = 600


class _Tokens(BaseModel):
    did: str
    access: str = Field(alias="accessJwt", repr=False)
    refresh: str = Field(alias="refreshJwt", repr=False)
    login: str = ""  # a digest of the settings that made it


class PdsSession:
    def __init__(self, client: Client, account: Pds) -> None:
        self._client, self._account = client, account
        self.url = account.url
        self.options = RequestOptions(pool=Pool.WRITES, max_bytes=2_500_000, trusted=True)
        self._login = digest(repr((account.url, account.identifier, account.password.get_secret_value())))
        self._tokens: _Tokens | None = None
        self._save: Callable[[str], Awaitable[None]] | None = None
        self._saved: _Tokens | None = None
        self._refusal: WrongLogin | None = None
        self._renewing = asyncio.Lock()

    def resume(self, saved: str | None, save: Callable[[str], Awaitable[None]] | None = None) -> None:
        """Takes up a saved login. `save` is called with each new one."""
        self._save = save
        try:
            tokens = _Tokens.model_validate_json(saved or "")
        except ValidationError:
            return
        # A login made since the start is newer than one that was saved before it.
        if tokens.login == self._login and self._tokens is self._saved:
            self._tokens = self._saved = tokens

    async def did(self) -> str:
        return (await self._current()).did

    async def call(self, method: str, data: Mapping[str, object]) -> Reply:
        tokens = await self._current()
        try:
            return await self._client.procedure(self.url, method, data, self.options, tokens.access)
        except Refused as refusal:
            if not is_about_login(refusal):
                raise
        await self._refresh(tokens)
        return await self._client.procedure(self.url, method, data, self.options, (await self._current()).access)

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
        account = self._account
        data = {"identifier": account.identifier, "password": account.password.get_secret_value()}
        try:
            return await self._obtain("createSession", data)
        except Refused as refusal:
            if refusal.status != HTTPStatus.UNAUTHORIZED:
                raise RemoteError(f"cannot log in: {refusal}") from None
            message = f"the login as {account.identifier} was refused ({refusal})"
            self._refusal = WrongLogin(message, after(_LOGIN_PAUSE))
            raise self._refusal from None

    async def _obtain(self, method: str, data: Mapping[str, object] | None, token: str | None = None) -> _Tokens:
        reply = await self._client.procedure(self.url, f"com.atproto.server.{method}", data, self.options, token)
        return reply.parse(_Tokens).model_copy(update={"login": self._login})
