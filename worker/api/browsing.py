"""The open routes: a published puzzle, lists of puzzles, and what authors need to know of the site."""

from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from aiohttp import web

from worker.api import inputs
from worker.api.auth import Callers, Tokens
from worker.api.cache import ListQuery, LiveCache, Page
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
    tagged,
)
from worker.puzzles.lifecycle import State
from worker.puzzles.names import puzzle_id
from worker.puzzles.verdict import Rules
from worker.reports.fields import json_fields
from worker.runtime.clock import now
from worker.runtime.offload import compute
from worker.settings import Settings
from worker.store.catalogue import Selection, Which, list_puzzles
from worker.store.database import Database


class Browsing:
    def __init__(self, cache: LiveCache, tokens: Tokens, settings: Settings, rules: Rules) -> None:
        self._cache = cache
        self._tokens = tokens
        # Only the key that seals: a client that took another would keep an old key in use.
        sealing_key = rules.keys.jwks(private=False)["keys"][0]
        self._keys = {"keys": [sealing_key]}
        self._site = json_fields(
            collection=settings.source.collection,
            timezone=settings.timezone,
            sealingKey=sealing_key,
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
        return reply(self._keys, headers=OPEN_TO_BROWSERS)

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
        return tagged(request, page.body, page.etag, PRIVATE if needs_token else OPEN_TO_BROWSERS)

    async def _page_with_entries(self, wanted: str, which: Which) -> Page | None:
        for _ in range(3):
            page, puzzle = await self._cache.page(wanted, which), await self._cache.playable(wanted, which)
            if page is None or puzzle is None:
                return None
            if page.cid == puzzle.cid:
                return page.with_field("entries", await compute(puzzle.matcher.entries, puzzle.key_size))
            # An edit came between the two reads, and the entries might not fit the form.
            self._cache.expire()
        raise answers_unavailable()


class Listing:
    def __init__(self, database: Database, cache: LiveCache, callers: Callers, zone: ZoneInfo) -> None:
        self._database = database
        self._cache = cache
        self._callers = callers
        self._zone = zone

    def routes(self) -> list[Route]:
        return [query("listPuzzles", self.list_puzzles, Access.ANYONE)]

    async def list_puzzles(self, request: web.BaseRequest) -> web.Response:
        private = "state" in request.query or self._callers.claims_to_be_an_author(request)
        caller = await self._callers.identify(request) if private else None
        search, today = read_query(request, inputs.Search), now().astimezone(self._zone).date()
        if caller is None:
            listed = await self._cache.listing(_query_of(search, search.author, today, self._zone))
            return tagged(request, listed.body, listed.etag, OPEN_TO_BROWSERS)
        asked = _query_of(search, caller.author or search.author, today, self._zone)
        may_see = search.author is None or caller.may_see(search.author)
        listed = asked.reply(await self._database.read(list_puzzles, asked.selection) if may_see else [])
        return tagged(request, listed.body, listed.etag, caller.reply_headers)


@lru_cache(256)
def _query_of(search: inputs.Search, author: str | None, today: date, zone: ZoneInfo) -> ListQuery:
    """Reduces all the bounds to the tightest on each side, since an index can only start and stop once."""
    starts = [search.since]
    ends = [search.until]
    ascending = search.order == "asc"
    if day := today if search.day == "today" else search.day:
        starts.append(_start_of(day, zone))
        ends.append(_start_of(day + timedelta(days=1), zone))
    # An empty id sorts before every puzzle of the same moment.
    after, before = ([(moment, "") for moment in moments if moment] for moments in (starts, ends))
    if search.cursor:
        (after if ascending else before).append(search.cursor)
    selection = Selection(
        state=search.state or State.PUBLISHED,
        limit=search.limit + 1,
        author=author,
        kind=search.kind,
        after=max(after, default=None),
        before=min(before, default=None),
        ascending=ascending,
    )
    return ListQuery(selection, zone)


def _start_of(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time.min, zone).astimezone(UTC)
