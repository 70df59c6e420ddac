"""The leader's sign of life, by which commands see it from any machine."""

import asyncio
import json
from contextlib import suppress
from datetime import datetime
from typing import Any, NoReturn

from worker.runtime.clock import now
from worker.runtime.errors import StoreError, WorkerError
from worker.runtime.metrics import Metrics, value_of
from worker.runtime.timing import Timing
from worker.store.database import Database
from worker.store.notes import Topic, read_note, write_note

_DEAD_AFTER = 12


async def keep_pulse(database: Database, metrics: Metrics, timing: Timing) -> NoReturn:
    try:
        while True:
            pulse = {
                "at": now().isoformat(),
                "parts": database.health.to_json(),
                "sourceLagSeconds": round(value_of(metrics.source_lag), 1),
                "sourceSilentSeconds": round(now().timestamp() - value_of(metrics.last_frame)),
            }
            with suppress(StoreError):
                await write_note(database, Topic.PULSE, json.dumps(pulse))
            await asyncio.sleep(timing.cursor_interval)
    finally:
        with suppress(WorkerError, TimeoutError):
            await asyncio.wait_for(write_note(database, Topic.PULSE, ""), 0.5)


async def read_pulse(database: Database) -> dict[str, Any] | None:
    """None unless a worker leads now."""
    pulse: dict[str, Any] = json.loads(await read_note(database, Topic.PULSE) or "{}")
    alive = pulse and (now() - datetime.fromisoformat(pulse.pop("at"))).total_seconds() < _DEAD_AFTER
    return pulse if alive else None
