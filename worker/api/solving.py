"""The routes behind solving: every way to check or reveal an answer."""

from collections.abc import Callable
from math import ceil
from typing import TypeVar

from aiohttp import web

from worker.api import inputs
from worker.api.cache import LiveCache, Playable
from worker.api.xrpc import (
    PRIVATE,
    Route,
    XrpcError,
    invalid,
    not_found,
    procedure,
    query,
    read_body,
    read_query,
    reply,
)
from worker.ipuz import Matcher
from worker.puzzles.names import RecordUri, puzzle_id
from worker.runtime.clock import uptime
from worker.runtime.metrics import Metrics
from worker.runtime.offload import compute
from worker.runtime.rate_limit import RateLimit

T = TypeVar("T")
_SOLVERS = 50_000
_GUESS_BYTES = 64_000
_GRID_BYTES = 1_000_000
_BATCH_BYTES = 4_000_000


class GuessLimit:
    """Limits each solver's attempts at each puzzle, so that answers cannot be found by trying them all."""

    def __init__(self, per_minute: int, what: str, clock: Callable[[], float] = uptime) -> None:
        self._limit = RateLimit(per_minute, 60, keys=_SOLVERS, clock=clock)
        self._message = f"A solver may make {per_minute} {what} a minute at one puzzle (api.guesses_per_minute)."

    def spend(self, solver: str | None, uri: str) -> None:
        """Counts one attempt, or raises a 429. An attempt that names no solver is not limited."""
        if solver is not None and (wait := self._limit.spend(hash((solver, uri)))):
            raise XrpcError(429, "RateLimitExceeded", self._message, {"Retry-After": str(ceil(wait))})


class Solving:
    def __init__(self, cache: LiveCache, guesses_per_minute: int, metrics: Metrics) -> None:
        self._cache = cache
        self._guesses = GuessLimit(guesses_per_minute, "guesses")
        self._cell_checks = GuessLimit(guesses_per_minute, "cell checks")
        self._counts = {result: metrics.guesses.labels(result) for result in ("correct", "miss", "incorrect")}

    def routes(self) -> list[Route]:
        return [
            procedure("checkGuess", self.check_guess),
            procedure("checkGuesses", self.check_guesses),
            procedure("checkSolution", self.check_solution),
            procedure("checkCells", self.check_cells),
            procedure("getSolved", self.get_solved),
            procedure("reveal", self.reveal),
            query("getHints", self.get_hints),
        ]

    async def check_guess(self, request: web.BaseRequest) -> web.Response:
        asked = await read_body(request, inputs.Guess, _GUESS_BYTES)
        matcher = (await self._find(asked)).matcher
        self._guesses.spend(asked.solver, asked.uri)
        verdict = matcher.guess(asked.guess, asked.clue_id)
        self._count(asked, verdict["result"])
        return reply(verdict)

    async def check_guesses(self, request: web.BaseRequest) -> web.Response:
        asked = await read_body(request, inputs.Guesses, _BATCH_BYTES)
        puzzle, guesses = await self._find(asked), [(each.guess, each.clue_id) for each in asked.guesses]
        return reply({"cid": puzzle.cid, **await _ask(puzzle, request, lambda m: m.check_guesses(guesses))})

    async def check_solution(self, request: web.BaseRequest) -> web.Response:
        asked = await read_body(request, inputs.Grid, _GRID_BYTES)
        puzzle = await self._find(asked)
        self._guesses.spend(asked.solver, asked.uri)
        verdict = await _ask(puzzle, request, lambda m: m.check_solution(asked.grid))
        self._count(asked, "correct" if verdict["solved"] else "incorrect")
        return reply(verdict)

    async def check_cells(self, request: web.BaseRequest) -> web.Response:
        asked = await read_body(request, inputs.Grid, _GRID_BYTES)
        puzzle = await self._find(asked)
        self._cell_checks.spend(asked.solver, asked.uri)
        return reply(await _ask(puzzle, request, lambda m: m.check_cells(asked.grid)))

    async def get_solved(self, request: web.BaseRequest) -> web.Response:
        asked = await read_body(request, inputs.SolverProgress, _GRID_BYTES)
        return reply(
            await _ask(await self._find(asked), request, lambda m: m.solved(asked.clue_ids, final=asked.final))
        )

    async def reveal(self, request: web.BaseRequest) -> web.Response:
        asked = await read_body(request, inputs.Reveal, _GRID_BYTES)
        return reply(await _ask(await self._find(asked), request, lambda m: m.reveal(asked.cells)))

    async def get_hints(self, request: web.BaseRequest) -> web.Response:
        asked = read_query(request, inputs.Clue)
        return reply({"hints": (await self._find(asked)).matcher.hints(asked.clue_id)}, headers=PRIVATE)

    async def _find(self, asked: inputs.Play) -> Playable:
        if puzzle := await self._cache.playable(puzzle_id(asked.uri), asked.revision):
            return puzzle
        try:
            RecordUri.parse(asked.uri)
        except ValueError as error:
            raise invalid("uri", str(error)) from None
        raise not_found()

    def _count(self, asked: inputs.Play, result: str) -> None:
        if asked.revision == "live":
            self._counts[result].inc()


async def _ask(puzzle: Playable, request: web.BaseRequest, question: Callable[[Matcher], T]) -> T:
    """Calls the puzzle's matcher, on a thread if the puzzle or the request is large."""
    return await compute(lambda: question(puzzle.matcher), puzzle.key_size + request.content.total_bytes)
