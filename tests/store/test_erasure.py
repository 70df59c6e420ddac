"""A deleted puzzle's answers leave the disk while the worker runs, or when it stops."""

import asyncio

import pytest
from sqlalchemy import text

from tests.support.site import run_program
from tests.support.waiting import eventually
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
