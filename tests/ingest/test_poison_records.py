"""A record that breaks the store or the validator is charged with it, and harms nothing else."""

import asyncio
from contextlib import suppress

import psutil
import pytest

from tests.support import sqlite
from tests.support.puzzles import many_clues, record
from tests.support.releases import diagnosis
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted


async def test_a_record_whose_insert_breaks_a_constraint_backs_off_and_is_reported(site, clock):
    site.provoked.add("store.bug")
    worker = await site.start()
    await sqlite.execute(
        site,
        "CREATE TRIGGER poison BEFORE INSERT ON puzzles WHEN NEW.uri LIKE '%/bad'"
        " BEGIN SELECT RAISE(ABORT, 'CHECK constraint failed'); END",
    )
    first, bad, last = await site.author.create_many({rkey: record() for rkey in ("a", "bad", "c")})
    await eventually(lambda: site.events("store.bug") + site.events("store.failing"))
    assert not site.events("store.failing")
    assert site.events("store.bug")[0]["traceback"]
    for uri in (first, last):
        await site.shows(uri, "Capitals")
    assert (await diagnosis(site, bad))["diagnosis"] == "fetch-failing"
    await eventually(lambda: sqlite.execute(site, "SELECT 1 FROM inbox WHERE rkey = 'bad' AND attempts >= 3"))
    assert (await worker.http.get("/readyz")).status_code == 200
    assert not site.events("store.failing")

    await sqlite.execute(site, "DROP TRIGGER poison")
    clock.shift(300)
    await site.shows(bad, "Capitals")


async def kill_helpers(worker, killed, most):
    """Kills the worker's child processes as they appear, as the kernel would one that takes too much memory."""
    while len(killed) < most:
        for child in psutil.Process(worker.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                child.kill()
                killed.add(child.pid)
        await asyncio.sleep(0.01)


async def test_a_record_that_gets_the_helper_process_killed_each_time_is_rejected(site):
    site.provoked.add("puzzle.crashed")
    worker, killed = await site.launch(), set()
    killing = asyncio.create_task(kill_helpers(worker, killed, 20))
    uri = await site.author.put("large", record(clues=many_clues(1500)))
    assert await eventually(lambda: worker.state(uri)) == "rejected"
    killing.cancel()
    assert await worker.codes(uri) == {"record-crashed"}
    assert 1 < len(killed) < 20
    await site.publish()


@pytest.mark.installed
async def test_a_helper_process_that_is_killed_once_costs_the_record_nothing(site):
    worker, killed = await site.launch(), set()
    uri, _ = await asyncio.gather(
        site.author.put("large", record(clues=many_clues(1500))), kill_helpers(worker, killed, 1)
    )
    await site.shows(uri, "Capitals")
