"""One connection to the database, on a thread of its own."""

import asyncio
import os
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from worker.runtime.errors import Deposed
from worker.store.engines import is_outage

T = TypeVar("T")


class ConnectionThread:
    """Runs each unit of work whole on its thread, so that it costs one hand-over however many statements it has."""

    def __init__(self, engine: Engine, *, writes: bool) -> None:
        self._engine, self._writes = engine, writes
        self._on_sqlite = engine.dialect.name == "sqlite"
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._connection: Connection | None = None
        self._driver: Any = None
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
        self._interrupted, self._working = False, True
        may_be_stale = self._connection is not None and not self._writes
        try:
            return self._in_session(work)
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
            with Session(connection, autoflush=False, expire_on_commit=False) as session, session.begin():
                if self._writes and self._on_sqlite:
                    session.connection().exec_driver_sql("BEGIN IMMEDIATE")
                return work(session)
        except Exception as error:
            # SQLAlchemy would connect again by itself, without the leader's lock.
            if connection.invalidated or (self._on_sqlite and is_outage(error)):
                self._disconnect()
            raise

    def _connect(self) -> Connection:
        if not self.may_reconnect:
            raise Deposed("the connection that held the leader's lock is gone")
        self._connection = self._engine.connect()
        if not self._writes:
            self._connection.execution_options(isolation_level="AUTOCOMMIT")
        self._driver = self._connection.connection.driver_connection
        return self._connection

    def _disconnect(self) -> None:
        connection, self._connection, self._driver = self._connection, None, None
        if connection:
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
