"""Only one worker ingests and publishes: by a file lock on SQLite, and by an advisory lock on PostgreSQL."""

import asyncio
import fcntl
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import IO, Any, NoReturn

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncSession

from worker.runtime.errors import Deposed, StoreError, WorkerError
from worker.store.database import Database

LEADER_LOCK = 0x70757A7A_00000001
_HEARTBEAT = 1
_PATIENCE = 10
# The server ends a leader's session, and frees the lock, once it has been silent for this many milliseconds.
_SILENCE = dict.fromkeys(("idle_session_timeout", "idle_in_transaction_session_timeout", "tcp_user_timeout"), "6000")


def sole_use_of(file: Path) -> IO[str]:
    """Lasts until the returned file is closed, or the process ends."""
    real = file.resolve()
    lock = real.with_name(f"{real.name}.lock").open("a")
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        raise WorkerError(f"another worker is running on {file}; stop it, or use PostgreSQL to run several") from None
    return lock


class Leader(Database):
    """Writes on the very connection that holds the lock, so that losing the lock is losing the means to write."""

    def __init__(self, database: Database, connection: AsyncConnection, driver: Any) -> None:
        super().__init__(database.engine, database.health)
        self._connection, self._driver = connection, driver

    def read_as_leader(self) -> AbstractAsyncContextManager[AsyncSession]:
        return self.write()

    def _writer(self) -> AsyncConnection:
        # SQLAlchemy would connect again, without the lock.
        if self._connection.invalidated or self._driver.is_closed():
            raise Deposed("the connection that held the leader's lock is gone")
        return self._connection

    async def hold(self) -> NoReturn:
        while True:
            await asyncio.sleep(_HEARTBEAT)
            # A connection that is cut off answers nothing, not even a cancellation.
            watchdog = asyncio.get_running_loop().call_later(_PATIENCE, self._driver.terminate)
            try:
                async with self.write() as session:
                    await session.execute(select(1))
            except StoreError as error:
                raise Deposed(str(error)) from None
            finally:
                watchdog.cancel()


@asynccontextmanager
async def try_to_lead(database: Database) -> AsyncIterator[Leader | None]:
    with database.watching("store"):
        connection = await database.engine.connect()
    driver: Any = None
    won = None
    try:
        with database.watching("store"):
            driver = (await connection.get_raw_connection()).driver_connection
            won = await connection.scalar(select(func.pg_try_advisory_lock(LEADER_LOCK)))
            if won:
                await connection.execute(select(*(func.set_config(*setting, False) for setting in _SILENCE.items())))
            await connection.commit()
        yield Leader(database, connection, driver) if won else None
    finally:
        # The lock lasts as long as the connection, which therefore never goes back to the pool.
        if driver and won is not False:
            driver.terminate()
            await connection.invalidate()
        await connection.close()
