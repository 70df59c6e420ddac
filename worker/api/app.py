"""Gathers the routes, and dispatches requests. A new group of routes is one module, and one line in `build_routes`."""

from collections.abc import Awaitable, Sequence
from dataclasses import replace

from aiohttp import web

from worker.api.auth import Callers, ServiceAuth, Tokens
from worker.api.browsing import Browsing, Listing
from worker.api.cache import LiveCache
from worker.api.editing import Editing
from worker.api.feed import Feed
from worker.api.moderating import Moderating
from worker.api.monitoring import Monitoring
from worker.api.server import Turns
from worker.api.solving import Solving
from worker.api.xrpc import Access, Handler, Route, XrpcError, error_reply, preflight
from worker.network.identity import Resolver
from worker.puzzles.verdict import Rules
from worker.runtime.health import Health
from worker.runtime.metrics import Metrics
from worker.runtime.tasks import Activity, Wakeup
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
        *Moderating(database, cache, settings, moderator).routes(),
        *feed.routes(),
    ]
    return [replace(r, handler=_with_token(r.handler, tokens)) if r.access is Access.SITE else r for r in routes]


class Api:
    """Hands each request to its route. The routes can be replaced while it serves.

    Every path is fixed, so a dictionary does the routing. aiohttp's router and middleware cost a tenth of a guess.
    """

    def __init__(self, routes: Sequence[Route]) -> None:
        self._turns = Turns()
        self.replace_routes(routes)

    def give_way_to(self, publisher: Activity) -> None:
        self._turns.publisher = publisher

    def replace_routes(self, routes: Sequence[Route]) -> None:
        """Replaces every route. A running request keeps its old handler."""
        self._handlers: dict[str, dict[str, Handler]] = {}  # by path, then by method
        for route in routes:
            by_method = self._handlers.setdefault(route.path, {})
            by_method[route.method] = route.handler
            if route.method == "GET":
                by_method["HEAD"] = route.handler
            if route.access is Access.ANYONE:
                by_method["OPTIONS"] = preflight

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        """Makes a request wait for its turn, and answers any error in JSON."""
        await self._turns.take()
        try:
            return await self._handler_for(request)(request)
        except Exception as error:
            return error_reply(request, error)

    def _handler_for(self, request: web.BaseRequest) -> Handler:
        by_method = self._handlers.get(request.path)
        if by_method is None:
            raise XrpcError(404, "NotFound", "There is no such route.")
        if request.method not in by_method:
            allowed = {"Allow": ",".join(sorted(by_method))}
            raise XrpcError(405, "InvalidRequest", "This route takes another HTTP method.", allowed)
        return by_method[request.method]


def _with_token(handler: Handler, tokens: Tokens) -> Handler:
    def guarded(request: web.BaseRequest) -> Awaitable[web.StreamResponse]:
        tokens.require(request)
        return handler(request)

    return guarded
