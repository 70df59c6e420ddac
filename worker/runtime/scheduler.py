"""Runs the periodic jobs, and wakes each loop when its next item is due. The database stays the schedule."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from typing import Any, NoReturn

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.base import BaseTrigger

from worker.runtime.clock import after, now
from worker.runtime.tasks import TaskDied, Wakeup, retry_store, stop
from worker.runtime.timing import Timing


class _Interval(BaseTrigger):  # type: ignore[misc]
    """Counts from the present. APScheduler's own trigger steps through every run that a jump of the clock skipped."""

    def __init__(self, seconds: float) -> None:
        self._interval = timedelta(seconds=seconds)

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return now + self._interval


class Scheduler:
    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        # By default a job that is over a second late is dropped.
        self._scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
        self._intervals: dict[str, float] = {}
        self._running: set[asyncio.Task[Any]] = set()
        self._deaths: asyncio.Queue[TaskDied] = asyncio.Queue()

    async def run(self) -> NoReturn:
        """Runs until a periodic job raises an exception."""
        self._scheduler.start()
        try:
            while True:
                try:
                    raise await asyncio.wait_for(self._deaths.get(), self._timing.sweep)
                except TimeoutError:
                    # APScheduler would notice a jump of the clock only when its old timer fired.
                    self._scheduler.wakeup()
                    for name, seconds in self._intervals.items():
                        self.run_within(seconds, name)
        finally:
            self._scheduler.shutdown(wait=False)
            await stop(*self._running)

    def every(self, seconds: float, name: str, work: Callable[[], Awaitable[object]]) -> None:
        """Adds a periodic job, whose runs never overlap."""
        lock = asyncio.Lock()
        # The second instance waits for the first, so that a run that is asked for during another is not lost.
        self._scheduler.add_job(
            self._run_job,
            _Interval(seconds),
            [name, work, lock],
            id=name,
            name=name,
            max_instances=2,
            next_run_time=after(seconds),
        )
        self._intervals[name] = seconds

    def run_within(self, seconds: float, name: str) -> None:
        """Brings a periodic job's next run forward, unless it comes sooner already."""
        job = self._scheduler.get_job(name)
        if job and after(seconds) < job.next_run_time:
            job.modify(next_run_time=after(seconds))

    async def repeat(self, step: Callable[[], Awaitable[datetime | None]], wakeup: Wakeup) -> NoReturn:
        """Runs `step` whenever `wakeup` is set, at the time that it returns, and every sweep."""
        alarm = None
        while True:
            wake_at = await retry_store(step, self._timing)
            if wake_at and wake_at <= now():
                await asyncio.sleep(0)
                continue
            # Anything later is found by a sweep. Alarms get new ids, as replacing a running job loses the new one.
            if wake_at and wake_at != alarm and wake_at < after(2 * self._timing.sweep):
                self._scheduler.add_job(_wake, "date", [wakeup], name="wake-up", run_date=wake_at)
                alarm = wake_at
            await wakeup.wait(self._timing.sweep)

    async def _run_job(self, name: str, work: Callable[[], Awaitable[object]], lock: asyncio.Lock) -> None:
        task = asyncio.current_task()
        assert task
        self._running.add(task)
        try:
            async with lock:
                await retry_store(work, self._timing)
        except asyncio.CancelledError:
            pass  # APScheduler would log a shutdown as the job's error
        except Exception as error:
            self._deaths.put_nowait(TaskDied(name, error))
        finally:
            self._running.discard(task)


async def _wake(wakeup: Wakeup) -> None:
    wakeup.set()
