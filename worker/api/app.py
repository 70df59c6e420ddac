"""Gathers the routes into one application. A new group of routes is one module, and one line in `build_routes`."""

from collections.abc import Sequence
from dataclasses import replace

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from worker.api.auth import Callers, Tokens
from worker.api.browsing import Browsing
from worker.api.cache import LiveCache
from worker.api.editing import Editing
from worker.api.feed import Feed
from worker.api.listing import Listing
from worker.api.moderating import Moderating
from worker.api.monitoring import Monitoring
from worker.api.service_auth import ServiceAuth
from worker.api.solving import Solving
from worker.api.turns import Turns
from worker.api.xrpc import Access, Route, error_reply, preflight
from worker.network.repo.identity import Resolver
from worker.puzzles.verdict import Rules
from worker.runtime.activity import Activity
from worker.runtime.health import Health
from worker.runtime.metrics import Metrics
from worker.runtime.tasks import Wakeup
from worker.settings import Settings
from worker.store.database import Database


def build_routes(
    *,
    settings: Settings,
    rules: Rules,
    database: Database,
    open_database: Database,
    cache: LiveCache,
    feed: Feed,
    moderator: Wakeup,
    resolver: Resolver,
    health: Health,
    metrics: Metrics,
) -> list[Route]:
    """Returns the routes of this worker's role, each behind the check that its access needs.

    `open_database` serves what anyone can ask for, so that a crowd cannot fill the queue that the site needs.
    """
    tokens = Tokens(token.get_secret_value() for token in settings.api.token)
    routes = Monitoring(database, health, metrics, settings).routes()
    if settings.role == "publisher":
        return routes
    audience = settings.api.service_did
    callers = Callers(tokens, ServiceAuth(audience, settings.policy, open_database, resolver) if audience else None)
    routes += [
        *Browsing(cache, tokens, settings, rules).routes(),
        *Listing(database, open_database, callers, rules.zone).routes(),
        *Solving(cache, settings.api.guesses_per_minute, metrics).routes(),
        *Editing(database, callers, settings, rules).routes(),
        *Moderating(database, cache, settings.source.collection, moderator).routes(),
        *feed.routes(),
    ]
    return [replace(r, handler=_with_token(r.handler, tokens)) if r.access is Access.SITE else r for r in routes]


class Api:
    """An application whose handlers can be replaced while it serves. A running request keeps its old handler."""

    def __init__(self, routes: Sequence[Route]) -> None:
        self._turns = Turns()
        self.app = web.Application(middlewares=[_admission(self._turns)])
        self.replace_handlers(routes)
        for route in routes:
            self.app.add_routes([web.route(route.method, route.path, self._current(route.method, route.path))])
            if route.access is Access.ANYONE:
                self.app.router.add_options(route.path, preflight)

    def give_way_to(self, publisher: Activity) -> None:
        self._turns.publisher = publisher

    def replace_handlers(self, routes: Sequence[Route]) -> None:
        """Replaces each handler. The routes must have the same methods and paths as those given at first."""
        self._handlers = {(route.method, route.path): route.handler for route in routes}

    def _current(self, method: str, path: str) -> Handler:
        async def handle(request: web.Request) -> web.StreamResponse:
            return await self._handlers[method, path](request)

        return handle


def _with_token(handler: Handler, tokens: Tokens) -> Handler:
    async def guarded(request: web.Request) -> web.StreamResponse:
        tokens.require(request)
        return await handler(request)

    return guarded


def _admission(turns: Turns) -> Middleware:
    """Makes each request wait for its turn, and answers any error in JSON."""

    @web.middleware
    async def admit(request: web.Request, handler: Handler) -> web.StreamResponse:
        await turns.take()
        try:
            return await handler(request)
        except Exception as error:
            return error_reply(request, error)

    return admit
