"""Decides when this worker leads. On SQLite it always does; on PostgreSQL, while it holds the lock."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, NoReturn

from worker.runtime.errors import Deposed, StoreError
from worker.runtime.health import Health
from worker.runtime.logs import log
from worker.runtime.metrics import Metrics
from worker.runtime.tasks import Job, TaskDied, Writes, retry_store, run_until, supervise
from worker.runtime.timing import Timing
from worker.store.database import Database
from worker.store.health import INTEGRITY, READS, WRITES
from worker.store.leadership import check_lock, try_to_lead

_PATIENCE = 10
_LASTING_PARTS = (READS, WRITES, INTEGRITY, "leader", "takedown-file")


class Leadership:
    def __init__(
        self,
        *,
        open_database: Callable[[], Database],
        prepare_tasks: Callable[[Database], Awaitable[dict[str, Job]]],
        heartbeat: Callable[[Database], Coroutine[Any, Any, NoReturn]],
        health: Health,
        metrics: Metrics,
        timing: Timing,
        writes: Writes,
    ) -> None:
        self.took_over = False  # whether it came to lead by a failover, and has not been reloaded since
        self._writes = writes
        self._open_database = open_database
        self._heartbeat = heartbeat
        self._prepare_tasks = prepare_tasks
        self._health = health
        self._metrics = metrics
        self._timing = timing
        self._restart = asyncio.Event()

    def restart_tasks(self) -> None:
        """Has the leader stop its tasks and prepare new ones, without giving up the lock."""
        self._restart.set()

    async def run(self) -> NoReturn:
        while True:
            # Each term has connections of its own, since closing them is what gives up the lock.
            async with self._open_database() as database:
                if not database.shared:
                    await self._lead(database)
                await self._stand_by(database)
                try:
                    await supervise(
                        {
                            "lock": partial(_hold_lock, database, self._timing),
                            "leadership": partial(self._lead, database),
                        }
                    )
                except TaskDied as death:
                    if not isinstance(death.cause, Deposed):
                        raise
                    log.warning("leader.deposed", error=str(death.cause))
                    self.took_over = True
            await asyncio.sleep(self._timing.lock_interval)

    async def _stand_by(self, database: Database) -> None:
        self._health.keep_only(*_LASTING_PARTS)
        if self._health.report("leader", "standby"):
            log.info("leader.standby")
        while True:
            try:
                if await try_to_lead(database):
                    return
            except StoreError:
                pass
            self.took_over = True
            await asyncio.sleep(self._timing.lock_interval)

    async def _lead(self, database: Database) -> NoReturn:
        self._health.report("leader", "ok")
        log.info("leader.elected")
        self._metrics.leader.set(1)
        try:
            await supervise(
                {"heartbeat": partial(self._heartbeat, database), "leadership": partial(self._run_terms, database)}
            )
        finally:
            self._metrics.leader.set(0)
            # The next leader cannot wait for this one's writes, so they get a moment before the lock is given up.
            await self._writes.ended(1)

    async def _run_terms(self, database: Database) -> NoReturn:
        while True:
            self._restart.clear()
            # A batch can outlive the task that began it, and must not write under settings that are gone.
            with database.borrowed() as borrowed:
                await run_until(self._restart, partial(self._run_tasks, borrowed), name="leadership")
            self._health.keep_only(*_LASTING_PARTS)

    async def _run_tasks(self, database: Database) -> NoReturn:
        await supervise(await retry_store(partial(self._prepare_tasks, database), self._timing))


async def _hold_lock(database: Database, timing: Timing) -> NoReturn:
    while True:
        await asyncio.sleep(timing.lock_interval)
        try:
            await asyncio.wait_for(database.write(check_lock), _PATIENCE)
        except TimeoutError:
            raise Deposed(f"the database did not answer within {_PATIENCE} s") from None
        except StoreError as error:
            raise Deposed(str(error)) from None
