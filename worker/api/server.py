"""The routes, and the server that runs them."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from worker.api.cache import LiveCache
from worker.api.editing import Editing
from worker.api.monitoring import Monitoring
from worker.api.protocol import Protocol
from worker.api.rate_limit import RateLimit
from worker.api.solving import Solving
from worker.api.xrpc import EXPECTED, EXPLAINED, OPEN_TO_BROWSERS, Tokens, explain, reply
from worker.puzzles.verdict import Rules
from worker.runtime.metrics import Metrics
from worker.settings import Settings
from worker.store.database import Database

_XRPC = "/xrpc/us.puzzling."
_CHECK_GUESS = f"{_XRPC}checkGuess"


def build_app(settings: Settings, rules: Rules, database: Database, cache: LiveCache, metrics: Metrics) -> ASGIApp:
    tokens = Tokens(token.get_secret_value() for token in settings.api.token)
    solving = Solving(database, cache, tokens, RateLimit(settings.api.guesses_per_minute), rules.zone, metrics)
    editing = Editing(database, tokens, rules, settings.outputs)
    monitoring = Monitoring(database, metrics, settings.outputs)
    # Only the key that seals: a client that took another would keep an old key in use.
    sealing_key = {"keys": rules.keys.jwks(private=False)["keys"][:1]}

    async def jwks(_: Request) -> Response:
        return reply(sealing_key, headers=OPEN_TO_BROWSERS)

    routes = [
        Route(_CHECK_GUESS, solving.check_guess, methods=["POST"]),
        Route(f"{_XRPC}getPuzzle", solving.get_puzzle),
        Route(f"{_XRPC}listPuzzles", solving.list_puzzles),
        Route(f"{_XRPC}checkSolution", solving.check_solution, methods=["POST"]),
        Route(f"{_XRPC}getSolved", solving.get_solved, methods=["POST"]),
        Route(f"{_XRPC}validatePuzzle", editing.validate_puzzle, methods=["POST"]),
        Route(f"{_XRPC}getStatus", editing.get_status),
        Route(f"{_XRPC}getFullForm", editing.get_full_form),
        Route("/.well-known/jwks.json", jwks),
        Route("/healthz", monitoring.healthz),
        Route("/readyz", monitoring.readyz),
        Route("/metrics", monitoring.metrics),
    ]
    routed = Starlette(routes=routes, exception_handlers=EXPLAINED)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        """Guesses are nearly all the traffic, so they skip the router and its middleware."""
        if scope["path"] != _CHECK_GUESS or scope["method"] != "POST":
            return await routed(scope, receive, send)
        request = Request(scope, receive)
        try:
            response = await solving.check_guess(request)
        except EXPECTED as error:
            response = await explain(request, error)
        except Exception as error:
            # As the middleware would: the client gets JSON, and uvicorn logs the cause.
            await (await explain(request, error))(scope, receive, send)
            raise
        return await response(scope, receive, send)

    return app


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The daemon owns the signals. uvicorn would raise SIGTERM again once it had stopped."""
        yield


async def serve(app: ASGIApp, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app,
        http=Protocol,
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    server = _Server(config)
    try:
        await server.serve([listener])
    finally:
        if server.started:
            await server.shutdown([listener])
