"""The open routes: a published puzzle, and what authors need to know of the site."""

from aiohttp import web

from worker.api import inputs
from worker.api.auth import Tokens
from worker.api.cache import LiveCache
from worker.api.compute import compute
from worker.api.revisions import Page
from worker.api.xrpc import (
    OPEN_TO_BROWSERS,
    PRIVATE,
    Access,
    Route,
    answers_unavailable,
    invalid,
    not_found,
    query,
    read_query,
    reply,
)
from worker.puzzles.names import puzzle_id
from worker.puzzles.verdict import Rules
from worker.reports.fields import json_fields
from worker.settings import Settings
from worker.store.catalogue import Which


class Browsing:
    def __init__(self, cache: LiveCache, tokens: Tokens, settings: Settings, rules: Rules) -> None:
        self._cache, self._tokens = cache, tokens
        # Only the key that seals: a client that took another would keep an old key in use.
        self._sealing_key = rules.keys.jwks(private=False)["keys"][0]
        self._site = json_fields(
            collection=settings.source.collection,
            timezone=settings.timezone,
            sealingKey=self._sealing_key,
            serviceDid=settings.api.service_did,
        )

    def routes(self) -> list[Route]:
        return [
            query("getPuzzle", self.get_puzzle, Access.ANYONE),
            query("describeSite", self.describe_site, Access.ANYONE),
            Route("GET", "/.well-known/jwks.json", self.jwks, Access.ANYONE),
        ]

    async def describe_site(self, _: web.BaseRequest) -> web.Response:
        return reply(self._site, headers=OPEN_TO_BROWSERS)

    async def jwks(self, _: web.BaseRequest) -> web.Response:
        return reply({"keys": [self._sealing_key]}, headers=OPEN_TO_BROWSERS)

    async def get_puzzle(self, request: web.BaseRequest) -> web.Response:
        asked = read_query(request, inputs.UriOrId)
        if (asked.uri is None) == (asked.id is None):
            raise invalid("uri", "give either this or id")
        needs_token = asked.entries or asked.revision == "latest"
        if needs_token:
            self._tokens.require(request)
        load = self._page_with_entries if asked.entries else self._cache.page
        page = await load(asked.id or puzzle_id(asked.uri or ""), asked.revision)
        if page is None:
            raise not_found()
        headers = {**(PRIVATE if needs_token else OPEN_TO_BROWSERS), "ETag": f'"{page.etag}"'}
        if any(tag.value in (page.etag, "*") for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        return web.Response(body=page.body, headers=headers, content_type="application/json")

    async def _page_with_entries(self, wanted: str, which: Which) -> Page | None:
        for _ in range(3):
            page, puzzle = await self._cache.page(wanted, which), await self._cache.playable(wanted, which)
            if page is None or puzzle is None:
                return None
            if page.cid == puzzle.cid:
                return page.with_field("entries", await compute(puzzle.matcher.entries, puzzle.key_size))
            # An edit came between the two reads, and the entries might not fit the form.
            self._cache.forget([wanted])
        raise answers_unavailable()
