"""The open routes: published puzzles, their lists, and the key to seal to."""

from aiohttp import web

from worker.api import inputs
from worker.api.auth import Tokens
from worker.api.cache import LiveCache
from worker.api.xrpc import OPEN_TO_BROWSERS, Access, Route, invalid, not_found, query, read_query, reply
from worker.puzzles.lifecycle import State
from worker.puzzles.names import puzzle_id
from worker.puzzles.times import day_of, format_datetime
from worker.puzzles.verdict import Rules
from worker.reports.fields import json_fields
from worker.store.catalogue import Listed, Selection, list_puzzles
from worker.store.database import Database


class Browsing:
    def __init__(self, database: Database, cache: LiveCache, tokens: Tokens, rules: Rules) -> None:
        self._database, self._cache, self._tokens, self._zone = database, cache, tokens, rules.zone
        # Only the key that seals: a client that took another would keep an old key in use.
        self._sealing_key = rules.keys.jwks(private=False)["keys"][0]

    def routes(self) -> list[Route]:
        return [
            query("getPuzzle", self.get_puzzle, Access.ANYONE),
            query("listPuzzles", self.list_puzzles, Access.ANYONE),
            Route("GET", "/.well-known/jwks.json", self.jwks, Access.ANYONE),
        ]

    async def jwks(self, _: web.Request) -> web.Response:
        return reply({"keys": [self._sealing_key]}, headers=OPEN_TO_BROWSERS)

    async def get_puzzle(self, request: web.Request) -> web.Response:
        asked = read_query(request, inputs.UriOrId)
        if (asked.uri is None) == (asked.id is None):
            raise invalid("uri", "give either this or id")
        page = await self._cache.page(asked.id or puzzle_id(asked.uri or ""))
        if page is None:
            raise not_found()
        headers = {**OPEN_TO_BROWSERS, "ETag": f'"{page.etag}"'}
        if any(tag.value in (page.etag, "*") for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        return web.Response(body=page.body, headers=headers, content_type="application/json")

    async def list_puzzles(self, request: web.Request) -> web.Response:
        if "state" in request.query:
            self._tokens.require(request)
        search = read_query(request, inputs.Search)
        selection = Selection(
            state=search.state or State.PUBLISHED,
            limit=search.limit + 1,
            author=search.author,
            since=search.since,
            until=search.until,
            before=search.cursor,
        )
        found = await self._database.read(list_puzzles, selection)
        page = found[: search.limit]
        cursor = f"{format_datetime(page[-1].listed_at)}_{page[-1].id}" if len(found) > len(page) else None
        return reply(json_fields(puzzles=list(map(self._summary, page)), cursor=cursor), headers=OPEN_TO_BROWSERS)

    def _summary(self, puzzle: Listed) -> dict[str, object]:
        day = puzzle.publish_at and day_of(puzzle.publish_at, self._zone)
        return json_fields(
            uri=puzzle.uri,
            id=puzzle.id,
            cid=puzzle.cid,
            author=puzzle.author,
            state=puzzle.state.value,
            publishAt=puzzle.publish_at,
            date=day and f"{day.month:02}/{day.day:02}/{day.year:04}",
            title=puzzle.title,
            kind=puzzle.kind,
        )
