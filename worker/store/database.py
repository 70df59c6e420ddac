"""Runs queries and transactions on SQLite or PostgreSQL, and reports the store's health."""

from __future__ import annotations

import asyncio
import os
import socket
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from copy import copy
from pathlib import Path
from threading import Lock
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from worker.runtime.errors import Deposed, StoreBug, StoreClosed, WorkerError
from worker.runtime.files import is_there
from worker.runtime.health import Health
from worker.runtime.logs import log
from worker.runtime.tasks import Activity
from worker.store.engines import cause_of, is_outage, is_read_only, make_engine, needs_new_connection, outage_of
from worker.store.health import READS, WRITES, StoreHealth
from worker.store.sqlite_files import WriteLock

T = TypeVar("T")
P = ParamSpec("P")
# SQLite's last connection removes the write-ahead log, which can hold erased answers. Of two that close together,
# neither does.
_CLOSING_SQLITE = Lock()


class Database:
    """One writer and a few readers, each with its own connection. No reader can take the writer's.

    An outage raises StoreError. Any other failure is logged with its traceback, and raises StoreBug.
    """

    def __init__(
        self,
        url: str,
        health: StoreHealth | None = None,
        *,
        readers: int = 2,
        deadline: float | None = 30,
    ) -> None:
        """`deadline` is the seconds that PostgreSQL has for each call."""
        self.engine = make_engine(url)
        self.shared = self.engine.dialect.name == "postgresql"
        self._health = health or StoreHealth(Health())
        self._deadline = deadline
        self._writer = ConnectionThread(self.engine, writes=True)
        self._readers = [ConnectionThread(self.engine, writes=False) for _ in range(readers)]
        self._idle_readers = list(self._readers)
        self._reading = asyncio.Semaphore(readers)
        self._writing = asyncio.Lock()
        self.activity = Activity()
        self._closed = False

    @classmethod
    def at(cls, url: str, health: StoreHealth | None = None) -> Self:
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
        async with self._reading:
            reader = self._idle_readers.pop()
            try:
                return await self._run(reader, READS, lambda session: query(session, *args, **kwargs))
            finally:
                self._idle_readers.append(reader)

    async def write(self, work: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs one transaction. They run in the order asked for, one at a time."""
        async with self._writing:
            return await self._run(self._writer, WRITES, lambda session: work(session, *args, **kwargs))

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

    def keep_to_this_connection(self) -> None:
        """From now on, a write raises Deposed if the writer's connection has been lost."""
        self._writer.may_reconnect = False

    async def _run(self, thread: ConnectionThread, part: str, work: Callable[[Session], T]) -> T:
        if self._closed:
            raise StoreClosed
        with self.activity, self._health.watching(part):
            try:
                return await thread.run(work, self._deadline)
            except WorkerError:
                raise
            except Exception as error:
                if self._closed:
                    # Closing interrupts what is running, which says nothing of the database.
                    raise StoreClosed from None
                if is_outage(error):
                    raise outage_of(error) from None
                log.error("store.bug", exc_info=error)
                raise StoreBug(f"the worker failed to use its database: {cause_of(error)}") from None


class ConnectionThread:
    """Runs each unit of work whole on its thread, so that it costs one hand-over however many statements it has."""

    def __init__(self, engine: Engine, *, writes: bool) -> None:
        self._engine = engine
        self._writes = writes
        self._on_sqlite = engine.dialect.name == "sqlite"
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._connection: Connection | None = None
        self._driver: Any = None
        self._write_lock: WriteLock | None = None
        self._interrupted = self._working = False
        self.may_reconnect = True

    async def run(self, work: Callable[[Session], T], deadline: float | None) -> T:
        loop = asyncio.get_running_loop()
        watchdog = loop.call_later(deadline, self._interrupt) if deadline and not self._on_sqlite else None
        try:
            return await loop.run_in_executor(self._thread, self._run, work)
        finally:
            if watchdog:
                watchdog.cancel()

    async def close(self) -> None:
        self.may_reconnect = False
        if self._working:
            self._interrupt()
        await asyncio.get_running_loop().run_in_executor(self._thread, self._disconnect)
        self._thread.shutdown(wait=False)

    def _run(self, work: Callable[[Session], T]) -> T:
        self._interrupted = False
        self._working = True
        may_be_stale = self._connection is not None and not self._writes
        try:
            result = self._in_session(work)
            # The server has turned read-only since it was chosen, so its successor may hold later rows.
            return self._in_session(work) if may_be_stale and self._connection is None else result
        except DBAPIError as error:
            # The server may have closed an idle connection, which is no outage. A read is safe to repeat.
            if may_be_stale and error.connection_invalidated and not self._interrupted:
                return self._in_session(work)
            raise
        finally:
            self._working = False

    def _in_session(self, work: Callable[[Session], T]) -> T:
        connection = self._connection or self._connect()
        try:
            with (
                self._write_lock or nullcontext(),
                Session(connection, autoflush=False, expire_on_commit=False) as session,
                session.begin(),
            ):
                if self._write_lock:
                    session.connection().exec_driver_sql("BEGIN IMMEDIATE")
                result = work(session)
        except Exception as error:
            # SQLAlchemy would connect again by itself, without the leader's lock.
            if connection.invalidated or needs_new_connection(error):
                self._disconnect()
            raise
        # Each unit of work then connects afresh, and so finds a server that takes this one's place.
        if is_read_only(connection):
            self._disconnect()
        return result

    def _connect(self) -> Connection:
        if not self.may_reconnect:
            raise Deposed("the connection that held the leader's lock is gone")
        connection = self._engine.connect()
        if not self._writes:
            connection.execution_options(isolation_level="AUTOCOMMIT")
        elif self._on_sqlite:
            self._write_lock = WriteLock(connection)
        self._connection = connection
        self._driver = connection.connection.driver_connection
        return connection

    def _disconnect(self) -> None:
        connection = self._connection
        self._connection = None
        self._driver = None
        if self._write_lock:
            self._write_lock.close()
            self._write_lock = None
        if connection:
            with _CLOSING_SQLITE if self._on_sqlite else nullcontext():
                connection.invalidate()
                connection.close()

    def _interrupt(self) -> None:
        """Makes a call to PostgreSQL fail. A connection that is cut off answers nothing, not even a cancellation."""
        self._interrupted = True
        driver = self._driver
        if driver and not self._on_sqlite:
            # The thread may be closing it at this moment.
            errors = (OSError, self._engine.dialect.loaded_dbapi.Error)
            with suppress(*errors), socket.socket(fileno=os.dup(driver.fileno())) as duplicate:
                duplicate.shutdown(socket.SHUT_RDWR)
