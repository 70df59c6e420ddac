"""The open routes: a published puzzle, lists of puzzles, and what authors need to know of the site."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from aiohttp import web

from worker.api import inputs
from worker.api.auth import Callers, Tokens
from worker.api.cache import LiveCache, Page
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
from worker.puzzles.lifecycle import State
from worker.puzzles.names import puzzle_id
from worker.puzzles.times import format_datetime
from worker.puzzles.verdict import Rules
from worker.reports.fields import json_fields, summary_json
from worker.runtime.offload import compute
from worker.settings import Settings
from worker.store.catalogue import Listed, Selection, Which, list_puzzles
from worker.store.database import Database


class Browsing:
    def __init__(self, cache: LiveCache, tokens: Tokens, settings: Settings, rules: Rules) -> None:
        self._cache = cache
        self._tokens = tokens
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


class Listing:
    def __init__(self, database: Database, open_database: Database, callers: Callers, zone: ZoneInfo) -> None:
        self._database = database
        self._open_database = open_database
        self._callers = callers
        self._zone = zone

    def routes(self) -> list[Route]:
        return [query("listPuzzles", self.list_puzzles, Access.ANYONE)]

    async def list_puzzles(self, request: web.BaseRequest) -> web.Response:
        private = "state" in request.query or self._callers.claims_to_be_an_author(request)
        caller = await self._callers.identify(request) if private else None
        owner = caller.author if caller else None
        search = read_query(request, inputs.Search)
        found: list[Listed] = []
        if owner is None or search.author in (None, owner):
            database = self._database if private else self._open_database
            found = await database.read(list_puzzles, self._selection(search, owner or search.author))
        page = found[: search.limit]
        cursor = f"{format_datetime(page[-1].listed_at)}_{page[-1].id}" if len(found) > len(page) else None
        body = json_fields(puzzles=[summary_json(puzzle, self._zone) for puzzle in page], cursor=cursor)
        return reply(body, headers=caller.reply_headers if caller else OPEN_TO_BROWSERS)

    def _selection(self, search: inputs.Search, author: str | None) -> Selection:
        """Reduces all the bounds to the tightest on each side, since an index can only start and stop once."""
        starts = [search.since]
        ends = [search.until]
        ascending = search.order == "asc"
        if search.day:
            starts.append(self._start_of(search.day))
            ends.append(self._start_of(search.day + timedelta(days=1)))
        # An empty id sorts before every puzzle of the same moment.
        after, before = ([(moment, "") for moment in moments if moment] for moments in (starts, ends))
        if search.cursor:
            (after if ascending else before).append(search.cursor)
        return Selection(
            state=search.state or State.PUBLISHED,
            limit=search.limit + 1,
            author=author,
            kind=search.kind,
            after=max(after, default=None),
            before=min(before, default=None),
            ascending=ascending,
        )

    def _start_of(self, day: date) -> datetime:
        return datetime.combine(day, time.min, self._zone).astimezone(UTC)
