"""Health and metrics."""

from contextlib import suppress
from time import monotonic

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import Request
from starlette.responses import Response

from worker.api.xrpc import reply
from worker.runtime.clock import now
from worker.runtime.errors import StoreError
from worker.runtime.metrics import Metrics
from worker.store.database import Database
from worker.store.reports import figures

_FRESH_FOR = 1


class Monitoring:
    def __init__(self, database: Database, metrics: Metrics, outputs: tuple[str, ...]) -> None:
        self._database, self._metrics, self._outputs = database, metrics, outputs
        self._counted_at = float("-inf")

    async def healthz(self, _: Request) -> Response:
        return reply({"alive": True})

    async def readyz(self, _: Request) -> Response:
        health = self._database.health
        return reply({"ready": health.ready, "parts": health.to_json()}, 200 if health.ready else 503)

    async def metrics(self, _: Request) -> Response:
        if monotonic() - self._counted_at > _FRESH_FOR:
            self._counted_at = monotonic()
            with suppress(StoreError):
                await self._count()
        self._metrics.ready.set(self._database.health.ready)
        return Response(generate_latest(self._metrics.registry), media_type=CONTENT_TYPE_LATEST)

    async def _count(self) -> None:
        metrics, found = self._metrics, await figures(self._database, self._outputs)
        for state, count in found.states.items():
            metrics.puzzles.labels(state.value).set(count)
        for output in self._outputs:
            metrics.deliveries_pending.labels(output).set(found.pending[output])
            metrics.deliveries_failing.labels(output).set(found.failing[output])
        metrics.inbox.set(found.inbox)
        metrics.inbox_failing.set(found.inbox_failing)
        metrics.overdue.set(found.overdue(now()))
