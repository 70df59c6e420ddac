"""Health and metrics."""

import asyncio
from contextlib import suppress
from time import monotonic

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from worker.api.xrpc import Access, Route, reply
from worker.reports.at_risk import outlook
from worker.reports.site import store_counts
from worker.runtime.clock import now
from worker.runtime.errors import StoreError
from worker.runtime.health import Health
from worker.runtime.metrics import Metrics
from worker.settings import Settings
from worker.store.database import Database


class Monitoring:
    def __init__(self, database: Database, health: Health, metrics: Metrics, settings: Settings) -> None:
        self._database = database
        self._health = health
        self._metrics = metrics
        self._outputs = settings.outputs
        self._policy = settings.policy
        self._counted_at = float("-inf")
        self._counting = asyncio.Lock()
        # An output that a reload has turned off must not keep its last figures.
        metrics.deliveries_pending.clear()
        metrics.deliveries_failing.clear()

    def routes(self) -> list[Route]:
        handlers = {"/healthz": self.healthz, "/readyz": self.readyz, "/metrics": self.metrics}
        return [Route("GET", path, handler, Access.MONITORING) for path, handler in handlers.items()]

    async def healthz(self, _: web.BaseRequest) -> web.Response:
        return reply({"alive": True})

    async def readyz(self, _: web.BaseRequest) -> web.Response:
        health = self._health
        return reply({"ready": health.ready, "parts": health.to_json()}, 200 if health.ready else 503)

    async def metrics(self, _: web.BaseRequest) -> web.Response:
        # No scrape gets figures from before it asked, and all that wait for one count share the next.
        asked_at = monotonic()
        async with self._counting:
            if self._counted_at <= asked_at:
                self._counted_at = monotonic()
                with suppress(StoreError):
                    await self._count()
        self._metrics.ready.set(self._health.ready)
        return web.Response(body=generate_latest(self._metrics.registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def _count(self) -> None:
        metrics, found = self._metrics, await self._database.read(store_counts, self._outputs)
        for state, count in found.states.items():
            metrics.puzzles.labels(state.value).set(count)
        for output in self._outputs:
            metrics.deliveries_pending.labels(output).set(found.pending[output])
            metrics.deliveries_failing.labels(output).set(found.failing[output])
        metrics.inbox.set(found.inbox)
        metrics.inbox_failing.set(found.inbox_failing)
        ahead = await self._database.read(outlook, self._policy, now())
        metrics.overdue.set(ahead.overdue)
        metrics.at_risk.set(len(ahead.at_risk))
        metrics.missed.set(len(ahead.missed))
        metrics.next_release.set(ahead.next_release.timestamp() if ahead.next_release else 0)
