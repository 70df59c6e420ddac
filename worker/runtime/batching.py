"""Lets many tasks share one piece of work: a batch of queries, or the load of a value that they all want."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Generic, TypeVar

from worker.runtime.errors import StoreBug

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_chunks(items: Sequence[Item], size: int = 500) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


class Batcher(Generic[Item, Result]):
    """Runs `work` on all the items that arrived while it last ran. An item that comes alone does not wait.

    `work` returns one result for each item. If a batch meets a bug, only the item that causes it fails.
    """

    def __init__(self, work: Callable[[list[Item]], Awaitable[Sequence[Result]]], most: int = 200) -> None:
        self._work = work
        self._most = most
        self._waiting: deque[tuple[Item, asyncio.Future[Result]]] = deque()
        self._task: asyncio.Task[None] | None = None

    @staticmethod
    def without_results(work: Callable[[list[Item]], Awaitable[object]], most: int = 200) -> "Batcher[Item, None]":
        """Returns a batcher whose work has no result for each item."""

        async def with_results(items: list[Item]) -> list[None]:
            await work(items)
            return [None] * len(items)

        return Batcher(with_results, most)

    @property
    def backlog(self) -> int:
        return len(self._waiting)

    async def submit(self, item: Item) -> Result:
        (result,) = await self.submit_all([item])
        if isinstance(result, StoreBug):
            raise result
        return result

    async def submit_all(self, items: Sequence[Item]) -> list[Result | StoreBug]:
        """Returns each item's result or bug. Any other error is raised."""
        futures = [asyncio.get_running_loop().create_future() for _ in items]
        self._waiting.extend(zip(items, futures, strict=True))
        if self._waiting and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._drain(), name="batch")
        results = await asyncio.gather(*futures, return_exceptions=True)
        for result in results:
            if isinstance(result, BaseException) and not isinstance(result, StoreBug):
                raise result
        return results  # type: ignore[return-value]

    async def _drain(self) -> None:
        while self._waiting:
            batch = [self._waiting.popleft() for _ in range(min(self._most, len(self._waiting)))]
            await self._run([(item, future) for item, future in batch if not future.done()])

    async def _run(self, batch: list[tuple[Item, asyncio.Future[Result]]]) -> None:
        try:
            results = await self._work([item for item, _ in batch]) if batch else []
        except Exception as error:
            if isinstance(error, StoreBug) and len(batch) > 1:
                await self._run(batch[: len(batch) // 2])
                await self._run(batch[len(batch) // 2 :])
                return
            for _, future in batch:
                if not future.done():
                    future.set_exception(error)
        else:
            for (_, future), result in zip(batch, results, strict=True):
                if not future.done():
                    future.set_result(result)


class SingleFlight(Generic[Item, Result]):
    """Runs one `load` at a time for each key. Callers who ask meanwhile share it, and it outlives their timeouts."""

    def __init__(
        self, load: Callable[[Item], Awaitable[Result]], keep: Callable[[Item, Result], None] = lambda *_: None
    ) -> None:
        """`keep` is given each result, unless its key was forgotten during the load."""
        self._load = load
        self._keep = keep
        self._loading: dict[Item, asyncio.Task[Result]] = {}

    def is_loading(self, key: Item) -> bool:
        return key in self._loading

    async def get(self, key: Item) -> Result:
        if key not in self._loading:
            self._loading[key] = asyncio.create_task(self._run(key), name="load")
        return await asyncio.shield(self._loading[key])

    def forget(self, key: Item) -> None:
        """Makes the next caller start a new load, since what the present one reads may be stale."""
        self._loading.pop(key, None)

    def forget_all(self) -> None:
        self._loading.clear()

    async def _run(self, key: Item) -> Result:
        try:
            result = await self._load(key)
        finally:
            if current := self._loading.get(key) is asyncio.current_task():
                del self._loading[key]
        if current:
            self._keep(key, result)
        return result
