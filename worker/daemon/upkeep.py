"""The background work that publishes nothing: signs of life, pruning, and warnings about the schedule."""

import asyncio
import os
import secrets
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NoReturn

from worker import __version__
from worker.daemon.reload import Setup
from worker.puzzles.authors import AuthorPolicy
from worker.reports.at_risk import Trouble, outlook
from worker.runtime.clock import now
from worker.runtime.errors import DatabaseGone, StoreError, WorkerError
from worker.runtime.health import Health
from worker.runtime.logs import log
from worker.runtime.metrics import Metrics, value_of
from worker.runtime.timing import Timing
from worker.settings.changes import setting_digests
from worker.state.expiry import forget_deleted_puzzles, forget_items_without_puzzles
from worker.store.database import Database
from worker.store.feed import prune_feed
from worker.store.values import HEARTBEAT, Heartbeat, Presence, forget_dead_workers, remove_presence, save_presence

# A deleted puzzle's row is what makes older proofs and late writes lose. After a month, neither can still come.
_DELETED_PUZZLES_KEPT = timedelta(days=30)
_FEED_KEPT = timedelta(days=30)
_DEAD_WORKERS_KEPT = timedelta(hours=1)
_NAMED = 10


class PresenceReporter:
    """Tells `status` that this worker runs, and on what settings."""

    def __init__(self, current_setup: Callable[[], Setup]) -> None:
        self._current_setup = current_setup
        self._id = secrets.token_hex(8)

    def _describe(self) -> Presence:
        setup = self._current_setup()
        return Presence(
            id=self._id,
            at=now(),
            host=socket.gethostname(),
            pid=os.getpid(),
            role=setup.settings.role,
            release=__version__,
            settings=setting_digests(setup.settings),
            kids=setup.keys.kids,
        )

    async def run_as_leader(self, database: Database, health: Health, metrics: Metrics, timing: Timing) -> NoReturn:
        """Keeps the heartbeat, by which commands see the leader from any machine."""
        metrics.last_frame.set_to_current_time()

        async def report() -> None:
            heartbeat = Heartbeat(
                at=now(),
                worker=self._describe(),
                parts=health.to_json(),
                sourceLagSeconds=round(value_of(metrics.source_lag), 1),
                sourceSilentSeconds=round(now().timestamp() - value_of(metrics.last_frame)),
            )
            await database.write(HEARTBEAT.save, heartbeat)

        await _keep_reporting(report, lambda: database.write(HEARTBEAT.save, None), timing)

    async def run(self, database: Database, health: Health, timing: Timing) -> NoReturn:
        """Reports while this worker does not lead."""

        async def report() -> None:
            if health.state_of("leader") != "ok":
                await database.write(save_presence, self._describe())

        await _keep_reporting(report, lambda: database.write(remove_presence, self._id), timing)


async def _keep_reporting(
    report: Callable[[], Awaitable[None]], sign_off: Callable[[], Awaitable[None]], timing: Timing
) -> NoReturn:
    try:
        while True:
            with suppress(StoreError):
                await report()
            await asyncio.sleep(timing.heartbeat_interval)
    finally:
        with suppress(WorkerError, TimeoutError):
            await asyncio.wait_for(sign_off(), 0.5)


async def watch_sqlite_file(file: Path, interval: float) -> NoReturn:
    """Stops the worker if its database is deleted or replaced. SQLite would go on writing to the file that is gone."""
    opened = file.stat()
    with suppress(FileNotFoundError):
        while os.path.samestat(opened, file.stat()):
            await asyncio.sleep(interval)
    raise DatabaseGone(f"the database {file} was deleted or replaced; restore a backup, or start again to rebuild it")


async def prune(database: Database, collection: str) -> None:
    """Forgets old events of the feed, puzzles that were deleted long ago with their items, and dead workers."""
    while await database.write(prune_feed, now() - _FEED_KEPT, most=2000):
        pass
    while await database.write(forget_deleted_puzzles, now() - _DELETED_PUZZLES_KEPT, most=500):
        pass
    await database.write(forget_items_without_puzzles, now() - _DELETED_PUZZLES_KEPT, collection)
    await database.write(forget_dead_workers, now() - _DEAD_WORKERS_KEPT)


class ScheduleWarnings:
    """Warns once for each spell of trouble. A new leader warns again."""

    def __init__(self, database: Database, policy: AuthorPolicy) -> None:
        self._database = database
        self._policy = policy
        self._warned: dict[str, set[tuple[str, datetime]]] = {}

    async def check(self) -> None:
        found = await self._database.read(outlook, self._policy, now())
        self._warn("schedule.at_risk", found.at_risk)
        self._warn("schedule.missed", found.missed)

    def _warn(self, event: str, troubles: list[Trouble]) -> None:
        warned = self._warned.get(event, set())
        if new := [trouble.uri for trouble in troubles if (trouble.uri, trouble.publish_at) not in warned]:
            log.warning(event, puzzles=len(new), uris=new[:_NAMED])
        self._warned[event] = {(trouble.uri, trouble.publish_at) for trouble in troubles}
