"""Faults in a real SQLite file."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

OVERFLOW = "SELECT abs(-9223372036854775807 - 1)"


async def execute(site, statement):
    def run():
        with closing(sqlite3.connect(site.folder / "data/worker.db", timeout=30)) as connection, connection:
            return connection.execute(statement).fetchall()

    return await asyncio.to_thread(run)


@asynccontextmanager
async def failing(site, write):
    """Makes one kind of write fail with an operational error, such as "INSERT ON inbox"."""
    await execute(site, f"CREATE TRIGGER fault BEFORE {write} BEGIN {OVERFLOW}; END")
    yield
    await execute(site, "DROP TRIGGER fault")


@asynccontextmanager
async def blocked(file):
    with closing(sqlite3.connect(file, timeout=30, isolation_level=None, check_same_thread=False)) as connection:
        await asyncio.to_thread(connection.execute, "BEGIN IMMEDIATE")
        yield
