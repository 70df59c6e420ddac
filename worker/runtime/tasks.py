"""How the worker's tasks wait, wake and are supervised."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from typing import Any, NoReturn, TypeVar

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from worker.runtime.clock import after, now
from worker.runtime.errors import StoreError, WorkerError
from worker.runtime.timing import Timing

T = TypeVar("T")
Job = Callable[[], Coroutine[Any, Any, object]]


async def persistently(work: Callable[[], Awaitable[T]], timing: Timing) -> T:
    """Outlasts a failing store, which reports itself."""
    while True:
        try:
            return await work()
        except StoreError:
            await asyncio.sleep(timing.backoff(1))


class Bell:
    """Wakes one loop. A ring while the loop is busy is kept for its next wait."""

    def __init__(self) -> None:
        self._rung = asyncio.Event()

    def ring(self) -> None:
        self._rung.set()

    async def wait(self, timeout: float | None = None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                await self._rung.wait()
        self._rung.clear()


class Clockwork:
    """APScheduler holds each loop's next wake-up and the periodic jobs. All that a job does is ring a bell."""

    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        # By default a job that is over a second late is dropped.
        self._scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})

    async def run(self) -> NoReturn:
        self._scheduler.start()
        try:
            while True:
                # APScheduler sees a clock jump only when its old timer fires, so it is made to look.
                await asyncio.sleep(self._timing.sweep)
                self._scheduler.wakeup()
        finally:
            self._scheduler.shutdown(wait=False)

    def every(self, seconds: float, bell: Bell) -> None:
        self._scheduler.add_job(_ring, "interval", [bell], seconds=seconds)

    async def repeat(self, step: Callable[[], Awaitable[datetime | None]], bell: Bell) -> NoReturn:
        """Runs `step` on each ring, at the time that it returns, and every sweep."""
        alarm = None
        while True:
            wake_at = await persistently(step, self._timing)
            if wake_at and wake_at <= now():
                await asyncio.sleep(0)
                continue
            # Anything later is found by a sweep. Alarms get new ids, as replacing a running job loses the new one.
            if wake_at and wake_at != alarm and wake_at < after(2 * self._timing.sweep):
                self._scheduler.add_job(_ring, "date", [bell], run_date=wake_at)
                alarm = wake_at
            await bell.wait(self._timing.sweep)


async def _ring(bell: Bell) -> None:
    bell.ring()


class Lanes:
    """Runs one job at a time for each key, so that a slow key delays no other."""

    def __init__(self, group: asyncio.TaskGroup, name: str, width: int, freed: Bell) -> None:
        self._group, self._name, self._width, self._freed = group, name, width, freed
        self.busy: set[str] = set()

    @classmethod
    @asynccontextmanager
    async def open(cls, name: str, width: int, freed: Bell) -> AsyncIterator["Lanes"]:
        async with asyncio.TaskGroup() as group:
            yield cls(group, name, width, freed)

    @property
    def free(self) -> int:
        return self._width - len(self.busy)

    def start(self, key: str, job: Callable[[str], Awaitable[None]]) -> None:
        self.busy.add(key)
        self._group.create_task(self._run(key, job), name=f"{self._name} {key}")

    async def _run(self, key: str, job: Callable[[str], Awaitable[None]]) -> None:
        try:
            await job(key)
        except StoreError:
            # The work is still in the database. The lane is held a moment, so as not to spin on it.
            await asyncio.sleep(1)
        finally:
            self.busy.discard(key)
            self._freed.ring()


def once(work: Callable[[], Awaitable[None]]) -> Job:
    """Makes work that ends fit for `supervise`."""

    async def job() -> None:
        await work()
        await asyncio.Event().wait()

    return job


class TaskDied(WorkerError):
    def __init__(self, task: str, cause: BaseException | None) -> None:
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        if isinstance(cause, TaskDied):
            task, cause = cause.task, cause.cause
        super().__init__(f"the {task} task died")
        self.task: str = task
        self.cause: BaseException | None = cause


async def supervise(jobs: Mapping[str, Job]) -> NoReturn:
    """Runs jobs that should never end. When one does, the others are stopped."""
    tasks = [asyncio.create_task(job(), name=name) for name, job in jobs.items()]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await stop(*tasks)
    dead = done.pop()
    raise TaskDied(dead.get_name(), None if dead.cancelled() else dead.exception())


async def stop(*tasks: asyncio.Task[Any]) -> None:
    """Ends only when they all have, even if it is cancelled itself: a deposed leader must leave no task behind."""
    cancellation = None
    # A library may swallow a cancellation while it cleans up, so it is repeated.
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        try:
            await asyncio.wait(running, timeout=1)
        except asyncio.CancelledError as error:
            cancellation = error
    await asyncio.gather(*tasks, return_exceptions=True)
    if cancellation:
        raise cancellation
