"""Gathers the routes into an application. A new group of routes is one module, and one line in `build_routes`."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import replace
from functools import partial

from aiohttp import typedefs, web

from worker.api.auth import Callers, ServiceAuth, Tokens
from worker.api.browsing import Browsing, Listing
from worker.api.cache import LiveCache
from worker.api.editing import Editing
from worker.api.feed import Feed
from worker.api.moderating import Moderating
from worker.api.monitoring import Monitoring
from worker.api.server import Turns
from worker.api.solving import Solving
from worker.api.xrpc import XRPC, Access, Handler, Route, XrpcError, continue_when_read, error_reply, preflight
from worker.network.identity import Resolver
from worker.puzzles.verdict import Rules
from worker.runtime.health import Health
from worker.runtime.metrics import Metrics
from worker.runtime.tasks import Activity, Wakeup
from worker.settings import Settings
from worker.state.takedown_file import TakedownFile
from worker.store.database import Database

_OPENING_SECONDS = 10


def build_routes(
    *,
    settings: Settings,
    rules: Rules,
    database: Database,
    open_database: Database,
    cache: LiveCache,
    feed: Feed,
    moderator: Wakeup,
    takedown_file: TakedownFile,
    resolver: Resolver,
    health: Health,
    metrics: Metrics,
) -> list[Route]:
    """Returns the routes of this worker's role, each behind the check that its access needs.

    `open_database` serves what anyone can ask for, so that a crowd cannot hold up the site.
    """
    tokens = Tokens(token.get_secret_value() for token in settings.api.token)
    routes = Monitoring(database, health, metrics, settings).routes()
    if settings.role == "publisher":
        return routes
    audience = settings.api.service_did
    callers = Callers(tokens, ServiceAuth(audience, settings.policy, open_database, resolver) if audience else None)
    routes += [
        *Browsing(cache, tokens, settings, rules).routes(),
        *Listing(database, cache, callers, rules.zone).routes(),
        *Solving(cache, settings.api.guesses_per_minute, metrics).routes(),
        *Editing(database, callers, settings, rules).routes(),
        *Moderating(database, cache, settings, moderator, takedown_file).routes(),
        *feed.routes(),
    ]
    return [replace(r, handler=_with_token(r.handler, tokens)) if r.access is Access.SITE else r for r in routes]


class Api:
    """The aiohttp application. Its paths are fixed, but a reload replaces the handlers behind them."""

    def __init__(self, routes: Sequence[Route]) -> None:
        self.open = asyncio.Event()  # until it is set, requests about puzzles wait
        self._turns = Turns()
        self.replace_handlers(routes)
        self.application = web.Application(middlewares=[self._paced_with_json_errors])
        for route in routes:
            handler = partial(self._handle, route.path)
            definitions = [web.route(route.method, route.path, handler, expect_handler=continue_when_read)]
            if route.access in (Access.ANYONE, Access.OWNER):
                definitions.append(web.options(route.path, preflight, expect_handler=continue_when_read))
            self.application.add_routes(definitions)

    def give_way_to(self, publisher: Activity) -> None:
        self._turns.publisher = publisher

    def replace_handlers(self, routes: Sequence[Route]) -> None:
        """A running request keeps its old handler."""
        self._handlers = {route.path: route.handler for route in routes}

    async def _handle(self, path: str, request: web.Request) -> web.StreamResponse:
        if not self.open.is_set() and path.startswith(XRPC) and path != f"{XRPC}setTakedown":
            try:
                await asyncio.wait_for(self.open.wait(), _OPENING_SECONDS)
            except TimeoutError:
                message = "The database was restored, and no leader has compared it with the outputs yet."
                raise XrpcError(503, "StoreUnavailable", message, {"Retry-After": "1"}) from None
        return await self._handlers[path](request)

    @web.middleware
    async def _paced_with_json_errors(self, request: web.Request, handler: typedefs.Handler) -> web.StreamResponse:
        await self._turns.take()
        try:
            return await handler(request)
        except Exception as error:
            return error_reply(request, error)


def _with_token(handler: Handler, tokens: Tokens) -> Handler:
    def guarded(request: web.BaseRequest) -> Awaitable[web.StreamResponse]:
        tokens.require(request)
        return handler(request)

    return guarded
