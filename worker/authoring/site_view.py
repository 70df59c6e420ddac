"""Asks a site about an author's own puzzles, with service-auth tokens that the author's PDS signs."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from typing import Literal

from cachetools import TTLCache
from pydantic import AliasGenerator, BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from worker.authoring.own_repo import OwnRecord
from worker.ipuz import Problem
from worker.ipuz.positions import Position
from worker.network.client import Client, Reply, RequestOptions
from worker.network.repos import Pages
from worker.network.session import PdsSession
from worker.puzzles.authors import Standing
from worker.puzzles.lifecycle import DECLINED, State
from worker.puzzles.names import RecordUri
from worker.runtime.errors import Refused, RemoteError

_OPTIONS = RequestOptions(max_bytes=4_000_000, trusted=True)
_TOKEN_SECONDS = 30  # a PDS makes them last 60


class UnknownToSite(RemoteError):
    """The site does not know the author, or the puzzle."""


class AuthorNotAllowed(UnknownToSite):
    pass


class AuthorUnlisted(UnknownToSite):
    """A site that takes only listed authors cannot verify this one. It says the same if its lookup of them failed."""


class _FromSite(BaseModel):
    model_config = ConfigDict(alias_generator=AliasGenerator(validation_alias=to_camel), frozen=True)


class _SiteProblem(_FromSite):
    severity: Literal["error", "warning"]
    code: str
    path: str
    message: str
    line: int | None = None
    column: int | None = None


class SiteStatus(_FromSite):
    state: str
    diagnosis: str
    why: str
    author_allowed: bool = True
    latest_cid: str | None = None
    live_cid: str | None = None
    reported: list[_SiteProblem] = Field(validation_alias="problems")

    @property
    def problems(self) -> list[Problem]:
        return [
            Problem(p.severity, p.code, p.path, p.message, Position(p.line, p.column) if p.line and p.column else None)
            for p in self.reported
        ]


class SiteSummary(_FromSite):
    uri: str
    state: str
    cid: str | None = None
    title: str | None = None


class SiteFullForm(_FromSite):
    ipuz: str = Field(repr=False)
    cid: str


class _Summaries(_FromSite):
    puzzles: list[SiteSummary]
    cursor: str | None = None


class _Refusal(_FromSite):
    reason: str | None = None


class _ServiceToken(BaseModel):
    token: str = Field(repr=False)


class SiteView:
    def __init__(self, client: Client, session: PdsSession, url: str, service_did: str) -> None:
        self._client = client
        self._session = session
        self._url = url
        self._service_did = service_did
        self._tokens: TTLCache[str, asyncio.Task[str]] = TTLCache(8, _TOKEN_SECONDS)

    async def status(self, uri: RecordUri) -> SiteStatus:
        return (await self._query("getStatus", uri=str(uri))).parse(SiteStatus)

    async def decline_note(self, record: OwnRecord) -> str | None:
        """Returns the editor's note, if they have declined this very version. Without an answer there is none."""
        with suppress(RemoteError):
            if (status := await self.status(record.uri)).latest_cid == record.cid:
                return next((problem.message for problem in status.reported if problem.code == DECLINED), None)
        return None

    async def full_form(self, uri: RecordUri, revision: Literal["latest", "live"]) -> SiteFullForm:
        return (await self._query("getFullForm", uri=str(uri), revision=revision)).parse(SiteFullForm)

    async def summaries(self) -> list[SiteSummary]:
        """Lists the author's puzzles in every state."""
        found = []
        for state in State:
            pages = Pages()
            while pages.more:
                reply = await self._query("listPuzzles", state=state.value, limit=100, cursor=pages.cursor)
                page = reply.parse(_Summaries)
                found += page.puzzles
                pages.advance(page.cursor, empty=not page.puzzles)
        return found

    async def _query(self, route: str, **params: str | int | None) -> Reply:
        method = f"us.puzzling.{route}"
        token = await self._token(method)
        try:
            return await self._client.query(self._url, method, params, _OPTIONS, token)
        except Refused as refusal:
            if refusal.status == HTTPStatus.UNAUTHORIZED:
                unknown = AuthorUnlisted if _reason(refusal) == "listed-authors-only" else UnknownToSite
                raise unknown("the site does not know your account; ask whether you are allowed") from None
            if refusal.name == "FullFormUnavailable":
                raise RemoteError("the site cannot open its record; submit the file again if you have it") from None
            if refusal.name != "PuzzleNotFound":
                raise
            if _reason(refusal) == Standing.NOT_ALLOWED:
                raise AuthorNotAllowed("the site does not allow your account to publish") from None
            raise UnknownToSite("the site has no such puzzle") from None

    async def _token(self, method: str) -> str:
        # The request is kept, not its result, so that queries which start together share one.
        request = self._tokens.get(method)
        if request is None or (request.done() and request.exception()):
            request = self._tokens[method] = asyncio.create_task(self._new_token(method))
        return await request

    async def _new_token(self, method: str) -> str:
        asked = {"aud": self._service_did, "lxm": method}
        return (await self._session.query("com.atproto.server.getServiceAuth", asked)).parse(_ServiceToken).token


def _reason(refusal: Refused) -> str | None:
    with suppress(ValidationError):
        return _Refusal.model_validate_json(refusal.body).reason
    return None
