"""The routes behind solving: guesses, and what they have earned."""

from functools import partial

from aiohttp import web

from worker.api import inputs
from worker.api.cache import LiveCache
from worker.api.compute import compute
from worker.api.rate_limit import RateLimit
from worker.api.xrpc import Route, XrpcError, invalid, not_found, procedure, read_body, reply
from worker.ipuz import Matcher
from worker.puzzles.names import RecordUri, puzzle_id
from worker.runtime.metrics import Metrics

_GUESS_BYTES = 64_000
_GRID_BYTES = 1_000_000


class Solving:
    def __init__(self, cache: LiveCache, guesses_per_minute: int, metrics: Metrics) -> None:
        self._cache, self._limit = cache, RateLimit(guesses_per_minute)
        self._counts = {result: metrics.guesses.labels(result) for result in ("correct", "miss", "incorrect")}

    def routes(self) -> list[Route]:
        return [
            procedure("checkGuess", self.check_guess),
            procedure("checkSolution", self.check_solution),
            procedure("getSolved", self.get_solved),
        ]

    async def check_guess(self, request: web.Request) -> web.Response:
        guess = await read_body(request, inputs.Guess, _GUESS_BYTES)
        verdict = (await self._matcher(guess.uri, guess.solver)).guess(guess.guess, guess.clue_id)
        self._counts[verdict["result"]].inc()
        return reply(verdict)

    async def check_solution(self, request: web.Request) -> web.Response:
        solution = await read_body(request, inputs.Solution, _GRID_BYTES)
        matcher = await self._matcher(solution.uri, solution.solver)
        verdict = await compute(partial(matcher.check_solution, solution.grid), request.content.total_bytes)
        self._counts["correct" if verdict["solved"] else "incorrect"].inc()
        return reply(verdict)

    async def get_solved(self, request: web.Request) -> web.Response:
        progress = await read_body(request, inputs.Progress, _GRID_BYTES)
        return reply((await self._matcher(progress.uri, None)).solved(progress.clue_ids))

    async def _matcher(self, uri: str, solver: str | None) -> Matcher:
        puzzle = await self._cache.playable(puzzle_id(uri))
        if puzzle is None:
            try:
                RecordUri.parse(uri)
            except ValueError as error:
                raise invalid("uri", str(error)) from None
            raise not_found()
        if puzzle.matcher is None:
            message = "The puzzle is live, but its answers have not been read back from its author's repo."
            raise XrpcError(503, "AnswersUnavailable", message, {"Retry-After": "5"})
        if solver is not None:
            self._limit.spend(solver, uri)
        return puzzle.matcher
