"""A deleted puzzle's answers leave the disk while the worker runs."""

import pytest

from tests.support.site import run_program
from tests.support.waiting import eventually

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
