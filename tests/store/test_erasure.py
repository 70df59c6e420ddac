"""A deleted puzzle's answers leave the disk while the worker runs, or when it stops."""

import asyncio
import threading

import pytest
from sqlalchemy import text

from tests.support.site import run_program
from tests.support.waiting import eventually
from worker.runtime.errors import StoreError
from worker.store import sqlite_files
from worker.store.database import Database

pytestmark = pytest.mark.scripted


async def test_a_deleted_records_answers_leave_the_database_and_its_log_without_a_restart(site):
    async def files_with_answers():
        # In another process: closing a file here would drop the locks that this process's SQLite holds on it.
        return (await run_program("grep", "-lir", "--include=worker.db*", "Thimphu", site.folder / "data"))[1].split()

    worker, uri = await site.start(erase_interval=0.5), await site.publish()
    assert await worker.guess(uri, "Thimphu") == "correct"
    assert await files_with_answers()
    await site.author.delete("p")
    await site.shows(uri, None)
    await eventually(files_with_answers, [])
    assert worker.alive()


async def test_a_database_that_is_closed_leaves_no_write_ahead_log(tmp_path):
    # The connections close on threads of their own, so one try would seldom show a race.
    for _ in range(200):
        async with Database(f"sqlite:///{tmp_path}/worker.db") as database:
            await database.write(lambda session: session.execute(text("CREATE TABLE IF NOT EXISTS t (a)")).close())
            await asyncio.gather(*(database.read(lambda s: s.scalar(text("SELECT a FROM t"))) for _ in range(2)))
        assert [file.name for file in tmp_path.iterdir()] == ["worker.db"]


async def test_no_checkpoint_runs_beside_a_write_nor_a_write_beside_a_checkpoint(tmp_path, monkeypatch):
    """A commit checkpoints after it has given up SQLite's own lock, as the first connection has done here."""
    monkeypatch.setattr(sqlite_files, "BUSY_SECONDS", 0.05)
    url, inside, may_end = f"sqlite:///{tmp_path}/worker.db", threading.Event(), threading.Event()

    def end_slowly(session):
        session.connection().exec_driver_sql("COMMIT")
        inside.set()
        may_end.wait(30)

    def create(session):
        session.execute(text("CREATE TABLE t (a)")).close()

    async with Database(url) as one, Database(url) as other:
        slow = asyncio.create_task(one.write(end_slowly))
        await eventually(inside.is_set)
        for work in (sqlite_files.truncate_write_ahead_log, create):
            with pytest.raises(StoreError, match="database is locked"):
                await other.write(work)
        may_end.set()
        await slow
        await other.write(create)
        await other.write(sqlite_files.truncate_write_ahead_log)
        assert (tmp_path / "worker.db-wal").stat().st_size == 0
