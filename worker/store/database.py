"""Runs queries and transactions on SQLite or PostgreSQL, and reports the store's health."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy.orm import Session

from worker.runtime.errors import StoreBug, StoreBusy, StoreError, WorkerError
from worker.runtime.files import is_there
from worker.runtime.health import Health
from worker.runtime.logs import log
from worker.runtime.tasks import Activity
from worker.store.connection import ConnectionThread
from worker.store.engines import cause_of, is_outage, make_engine

T = TypeVar("T")
P = ParamSpec("P")
_READ_PAUSE = 0.02


class Database:
    """One writer and a few readers, each with its own connection. No reader can take the writer's.

    An outage raises StoreError. Any other failure is logged with its traceback, and raises StoreBug.
    """

    def __init__(
        self,
        url: str,
        health: Health | None = None,
        *,
        readers: int = 2,
        queue_limit: int | None = None,
        deadline: float | None = 30,
    ) -> None:
        """`queue_limit` bounds the calls that may wait, and `deadline` the seconds that PostgreSQL has for each."""
        self.engine = make_engine(url)
        self.shared = self.engine.dialect.name == "postgresql"
        self._health, self._queue_limit, self._deadline = health or Health(), queue_limit, deadline
        self._writer = ConnectionThread(self.engine, writes=True)
        self._readers = [ConnectionThread(self.engine, writes=False) for _ in range(readers)]
        self._idle_readers = list(self._readers)
        self._reading, self._writing = asyncio.Semaphore(readers), asyncio.Lock()
        self.activity = Activity()
        self._more_urgent = Activity()
        self._queued = 0
        self._closed = False

    @classmethod
    def at(cls, url: str, health: Health | None = None) -> Self:
        """Opens a database for a command or a migration, whose statements may take any time."""
        return cls(url, health, deadline=None)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._closed = True
        await asyncio.gather(*(thread.close() for thread in (self._writer, *self._readers)))

    @property
    def exists(self) -> bool:
        """Says whether there is a database to open. Merely connecting would make a missing SQLite file."""
        return self.shared or is_there(Path(self.engine.url.database or ""))

    async def read(self, query: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        await self._take_turn(self._reading)
        reader = self._idle_readers.pop()
        try:
            if self._more_urgent.within(_READ_PAUSE):
                await asyncio.sleep(_READ_PAUSE)
            return await self._run(reader, "store", lambda session: query(session, *args, **kwargs))
        finally:
            self._idle_readers.append(reader)
            self._reading.release()

    async def write(self, work: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs one transaction. They run in the order asked for, one at a time."""
        await self._take_turn(self._writing)
        try:
            return await self._run(self._writer, "store-writes", lambda session: work(session, *args, **kwargs))
        finally:
            self._writing.release()

    async def read_as_leader(self, query: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Reads work that is done outside the database, which a deposed leader must not be handed."""
        return await (self.write if self.shared else self.read)(query, *args, **kwargs)

    @contextmanager
    def borrowed(self) -> Iterator[Self]:
        """Yields a handle on the same connections. After the block, whoever still holds it can start nothing more."""
        handle = copy(self)
        try:
            yield handle
        finally:
            handle._closed = True

    def give_way_to(self, other: Activity) -> None:
        """From now on, pauses before each read while `other` is at work, since their threads share the interpreter."""
        self._more_urgent = other

    def keep_to_this_connection(self) -> None:
        """From now on, a write raises Deposed if the writer's connection has been lost."""
        self._writer.may_reconnect = False

    async def _take_turn(self, turns: asyncio.Semaphore | asyncio.Lock) -> None:
        if self._queue_limit is not None and turns.locked() and self._queued >= self._queue_limit:
            raise StoreBusy(f"over the limit of {self._queue_limit} waiting queries")
        self._queued += 1
        try:
            await turns.acquire()
        finally:
            self._queued -= 1

    async def _run(self, thread: ConnectionThread, part: str, work: Callable[[Session], T]) -> T:
        if self._closed:
            raise StoreError("the database is closed")
        try:
            with self.activity:
                result = await thread.run(work, self._deadline)
        except WorkerError:
            raise
        except Exception as error:
            if not is_outage(error):
                log.error("store.bug", exc_info=error)
                raise StoreBug(f"the worker failed to use its database: {cause_of(error)}") from None
            failure = StoreError(f"the database cannot be used: {cause_of(error)}; check database.url or data_dir")
            if not self._closed and self._health.report(part, "failing", str(failure)):
                log.error("store.failing", error=str(failure))
            raise failure from None
        if self._health.state_of(part) == "failing":
            log.info("store.recovered")
        self._health.report(part, "ok")
        return result
