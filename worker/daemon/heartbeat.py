"""The leader's sign of life in the database, by which commands see it from any machine."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from worker.runtime.clock import now
from worker.runtime.errors import StoreError, WorkerError
from worker.runtime.health import Health
from worker.runtime.metrics import Metrics, value_of
from worker.runtime.timing import Timing
from worker.store.database import Database
from worker.store.notes import HEARTBEAT, Heartbeat, Presence


async def keep_heartbeat(
    database: Database, presence: Callable[[], Presence], health: Health, metrics: Metrics, timing: Timing
) -> NoReturn:
    try:
        while True:
            heartbeat = Heartbeat(
                at=now(),
                worker=presence(),
                parts=health.to_json(),
                sourceLagSeconds=round(value_of(metrics.source_lag), 1),
                sourceSilentSeconds=round(now().timestamp() - value_of(metrics.last_frame)),
            )
            with suppress(StoreError):
                await database.write(HEARTBEAT.save, heartbeat)
            await asyncio.sleep(timing.heartbeat_interval)
    finally:
        with suppress(WorkerError, TimeoutError):
            await asyncio.wait_for(database.write(HEARTBEAT.save, None), 0.5)
