"""Holds events back until they are true, since a site reads the puzzle as soon as it hears of one."""

import asyncio
from collections.abc import Callable, Sequence

from worker.puzzles.names import puzzle_id
from worker.runtime.clock import now, uptime
from worker.store.database import Database
from worker.store.deliveries import is_any_queued
from worker.store.feed import FeedEvent

PATIENCE = 5
_LOOK_INTERVAL = 0.025


class Visibility:
    def __init__(
        self, database: Database, lease: float, expire_cache: Callable[[], None], has_directory: Callable[[], bool]
    ) -> None:
        """`lease` is how long any worker's cache may lag, and `expire_cache` ends that lag in this one."""
        self._database = database
        self._lease = lease
        self._expire_cache = expire_cache
        self._has_directory = has_directory

    async def in_workers(self) -> None:
        """Waits until every worker shows what has been read from the store.

        An event's age cannot spare this wait, since it has the time at which its transaction began.
        """
        self._expire_cache()
        if self._database.shared:
            await asyncio.sleep(self._lease)

    async def in_directory(self, events: Sequence[FeedEvent]) -> None:
        """Waits until the directory shows these events, or they are 5 s old."""
        moment = now()
        if not (recent := [event for event in events if (moment - event.at).total_seconds() < PATIENCE]):
            return
        ends_at = uptime() + PATIENCE - max((moment - recent[-1].at).total_seconds(), 0)
        ids = {puzzle_id(event.uri) for event in recent}
        while self._has_directory() and uptime() < ends_at:
            if not await self._database.read(is_any_queued, "directory", ids):
                return
            await asyncio.sleep(_LOOK_INTERVAL)
