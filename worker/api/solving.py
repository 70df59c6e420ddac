"""The routes behind solving: published puzzles, and guesses at them."""

import asyncio
from zoneinfo import ZoneInfo

from starlette.requests import Request
from starlette.responses import Response

from worker.api import inputs
from worker.api.cache import LiveCache
from worker.api.rate_limit import RateLimit
from worker.api.xrpc import OPEN_TO_BROWSERS, Tokens, XrpcError, invalid, not_found, read_body, read_query, reply
from worker.ipuz import Matcher
from worker.puzzles.lifecycle import State
from worker.puzzles.names import RecordUri, puzzle_id
from worker.puzzles.times import day_of, format_datetime
from worker.runtime.metrics import Metrics
from worker.store.catalogue import Listed, Selection, list_puzzles
from worker.store.database import Database
from worker.store.reports import present

_GUESS_BYTES = 64_000
_GRID_BYTES = 1_000_000


class Solving:
    def __init__(
        self, database: Database, cache: LiveCache, tokens: Tokens, limit: RateLimit, zone: ZoneInfo, metrics: Metrics
    ) -> None:
        self._database, self._cache, self._tokens, self._limit, self._zone = database, cache, tokens, limit, zone
        self._counts = {result: metrics.guesses.labels(result) for result in ("correct", "miss", "incorrect")}

    async def check_guess(self, request: Request) -> Response:
        self._tokens.require(request)
        guess = await read_body(request, inputs.Guess, _GUESS_BYTES)
        verdict = (await self._matcher(guess.uri, guess.solver)).guess(guess.guess, guess.clue_id)
        self._counts[verdict["result"]].inc()
        return reply(verdict)

    async def check_solution(self, request: Request) -> Response:
        self._tokens.require(request)
        solution = await read_body(request, inputs.Solution, _GRID_BYTES)
        matcher = await self._matcher(solution.uri, solution.solver)
        verdict = await asyncio.to_thread(matcher.check_solution, solution.grid)
        self._counts["correct" if verdict["solved"] else "incorrect"].inc()
        return reply(verdict)

    async def get_solved(self, request: Request) -> Response:
        self._tokens.require(request)
        progress = await read_body(request, inputs.Progress, _GRID_BYTES)
        return reply((await self._matcher(progress.uri, None)).solved(progress.clue_ids))

    async def get_puzzle(self, request: Request) -> Response:
        query = read_query(request, inputs.UriOrId)
        if (query.uri is None) == (query.id is None):
            raise invalid("uri", "give either uri or id")
        wanted = query.id or puzzle_id(query.uri or "")
        entry = await self._cache.get(wanted)
        if entry is None:
            raise not_found()
        live = entry.puzzle
        body = present(uri=live.uri, id=wanted, cid=live.cid, publishAt=live.publish_at, ipuz=live.public_form)
        return reply(body, headers=OPEN_TO_BROWSERS)

    async def list_puzzles(self, request: Request) -> Response:
        if "state" in request.query_params:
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
        found = await list_puzzles(self._database, selection)
        page = found[: search.limit]
        cursor = f"{format_datetime(page[-1].listed_at)}_{page[-1].id}" if len(found) > len(page) else None
        return reply(present(puzzles=list(map(self._summary, page)), cursor=cursor), headers=OPEN_TO_BROWSERS)

    def _summary(self, puzzle: Listed) -> dict[str, object]:
        day = puzzle.publish_at and day_of(puzzle.publish_at, self._zone)
        return present(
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

    async def _matcher(self, uri: str, solver: str | None) -> Matcher:
        entry = await self._cache.get(puzzle_id(uri))
        if entry is None:
            try:
                RecordUri.parse(uri)
            except ValueError as error:
                raise invalid("uri", str(error)) from None
            raise not_found()
        if entry.matcher is None:
            message = "The puzzle is live, but its answers have not been read back from its author's repo."
            raise XrpcError(503, "AnswersUnavailable", message, {"Retry-After": "5"})
        if solver is not None:
            self._limit.spend(solver, uri)
        return entry.matcher
