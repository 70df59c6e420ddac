"""Waking, limiting and supervising the worker's tasks."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Mapping
from contextlib import suppress
from time import monotonic
from typing import Any, Generic, NoReturn, TypeVar

from worker.runtime.errors import StoreBug, StoreError, WorkerError
from worker.runtime.timing import Timing

Key = TypeVar("Key", bound=Hashable)
T = TypeVar("T")
Job = Callable[[], Coroutine[Any, Any, object]]


class Wakeup:
    """Wakes one loop. A call of `set` while the loop is busy is kept for its next wait."""

    def __init__(self) -> None:
        self._event = asyncio.Event()

    def set(self) -> None:
        self._event.set()

    async def wait(self, timeout: float | None = None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                await self._event.wait()
        self._event.clear()


class KeyedTasks(Generic[Key]):
    """Runs one task at a time for each key, such as an author, so that a slow key delays no other."""

    def __init__(self, group: asyncio.TaskGroup, on_finished: Callable[[Key], None]) -> None:
        self._group = group
        self._on_finished = on_finished
        self.running: set[Key] = set()

    def start(self, key: Key, work: Callable[[], Awaitable[None]]) -> None:
        self.running.add(key)
        self._group.create_task(self._run(key, work), name=str(key))

    async def _run(self, key: Key, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except (StoreError, StoreBug):
            # The work is still in the database. The key stays taken for a moment, so that the loop does not spin.
            await asyncio.sleep(1)
        finally:
            self.running.discard(key)
            self._on_finished(key)


class Writes:
    """Writes to outputs, which cannot be called back. One that outlasts its caller ends before the next begins."""

    def __init__(self) -> None:
        self._last: dict[str, asyncio.Future[Any]] = {}

    async def run(self, place: str, write: Callable[[], Awaitable[T]]) -> T:
        while (earlier := self._last.get(place)) and not earlier.done():
            await asyncio.wait([earlier])
        started = asyncio.ensure_future(write())
        self._last[place] = started
        # An error that comes after its caller has gone is not a stray one.
        started.add_done_callback(lambda _: started.cancelled() or started.exception())
        await asyncio.wait([started])
        return started.result()

    async def ended(self, timeout: float) -> None:
        if running := [write for write in self._last.values() if not write.done()]:
            await asyncio.wait(running, timeout=timeout)


def once(work: Callable[[], Awaitable[None]]) -> Job:
    """Wraps work that ends as a job that does not, so that it can be supervised."""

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


async def run_until(event: asyncio.Event, job: Job, *, name: str) -> None:
    """Runs a job until the event is set, and then stops it. If the job fails first, its error is raised."""
    task, waiter = asyncio.create_task(job(), name=name), asyncio.create_task(event.wait(), name=f"{name}-until")
    try:
        done, _ = await asyncio.wait((task, waiter), return_when=asyncio.FIRST_COMPLETED)
    finally:
        await stop(task, waiter)
    if task in done:
        task.result()


async def stop(*tasks: asyncio.Task[Any]) -> None:
    """Cancels tasks and waits for them, even if it is cancelled itself: a deposed leader must leave none behind."""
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


class Activity:
    """A context manager around each piece of work."""

    def __init__(self) -> None:
        self._running = 0
        self._ended_at = float("-inf")

    def __enter__(self) -> None:
        self._running += 1

    def __exit__(self, *_: object) -> None:
        self._running -= 1
        self._ended_at = monotonic()

    def within(self, seconds: float) -> bool:
        """Says whether any work is running, or ended in the last `seconds`."""
        return self._running > 0 or monotonic() - self._ended_at < seconds


async def retry_store(work: Callable[[], Awaitable[T]], timing: Timing) -> T:
    """Repeats `work` until the store takes it. The store logs its own failures."""
    bugs = 0
    while True:
        try:
            return await work()
        except StoreError:
            await asyncio.sleep(timing.backoff(1))
        except StoreBug:
            bugs += 1
            await asyncio.sleep(timing.backoff(bugs))
