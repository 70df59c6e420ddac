"""The engine for a SQLite file."""

import asyncio
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


def sqlite_engine(file: Path) -> AsyncEngine:
    url = URL.create("sqlite+aiosqlite", database=str(file))
    engine = create_async_engine(url, hide_parameters=True, pool_size=4, max_overflow=0, connect_args={"timeout": 5})

    @event.listens_for(engine.sync_engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        driver = connection.driver_connection
        driver._execute = _Dispatch(driver, driver._execute)

    return engine


class _Dispatch:
    """aiosqlite hands every call to its thread: six for one query, and sixty for a release. On a busy virtual machine
    each can cost a millisecond, so calls that cannot wait for a lock, an fsync or a scan are made on the spot.
    """

    def __init__(self, driver: Any, on_thread: Callable[..., Any]) -> None:
        self._driver, self._on_thread = driver, on_thread
        self._thread_is_free = True

    async def __call__(self, call: Any, *arguments: Any, **options: Any) -> Any:
        if self._thread_is_free and self._is_quick(call, arguments):
            await asyncio.sleep(0)
            return call(*arguments, **options)
        # After a cancellation the thread may still be at work, until a later call has come back from it.
        self._thread_is_free = False
        result = await self._on_thread(call, *arguments, **options)
        self._thread_is_free = True
        return result

    def _is_quick(self, call: Any, arguments: tuple[Any, ...]) -> bool:
        name = getattr(call, "__name__", None)
        if name == "close":
            return isinstance(call.__self__, sqlite3.Cursor)
        if name in ("execute", "executemany", "fetchall"):
            # A transaction has the write lock already, and goes by indexes. Deleting overwrites all that it frees.
            return self._driver.in_transaction and not (arguments and arguments[0].startswith("DELETE"))
        return name == "cursor" or (name == "rollback" and not self._driver.in_transaction)
