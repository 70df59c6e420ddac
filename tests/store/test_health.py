"""What `/readyz`, `status` and `doctor` say of a database in trouble, and of a worker that cannot report."""

import asyncio
import errno
import json
import signal
import time
from contextlib import suppress

import psutil
import pytest

from tests.support import sqlite
from tests.support.postgres import execute
from tests.support.puzzles import record
from tests.support.waiting import eventually
from worker.runtime.errors import StoreError
from worker.runtime.health import Health
from worker.store import health as store_health
from worker.store.database import Database
from worker.store.health import READS, StoreHealth

pytestmark = pytest.mark.scripted
LATER = {"CLOCK_SHIFT": "20"}  # by when the last heartbeat is too old to count


async def test_a_write_that_keeps_failing_keeps_the_worker_unready_while_others_succeed(site):
    worker = await site.start()
    async with sqlite.failing(site, "INSERT ON puzzles"):
        uri = await site.author.put("p", record())
        await eventually(lambda: site.events("store.failing"))
        for _ in range(10):
            beat = await sqlite.execute(site, "SELECT value FROM notes WHERE name = 'pulse'")

            async def has_beaten(beat=beat):
                assert (await worker.http.get("/readyz")).status_code == 503
                return await sqlite.execute(site, "SELECT value FROM notes WHERE name = 'pulse'") != beat

            await eventually(has_beaten)
    await site.shows(uri, "Capitals")
    await eventually(lambda: worker.part("store-writes"), "ok")
    assert (len(site.events("store.failing")), len(site.events("store.recovered"))) == (1, 1)


def test_a_part_fails_for_as_long_as_a_slow_retry_has_not_ended(monkeypatch):
    seconds, health = [0], Health()
    monkeypatch.setattr(store_health, "uptime", lambda: seconds[0])
    watching = StoreHealth(health).watching
    with suppress(StoreError), watching(READS):
        raise StoreError("it timed out")
    with watching(READS):
        seconds[0] = 25
        with watching(READS):
            pass
        assert not health.ready
    assert health.ready


@pytest.mark.parametrize("page_of", ["events", "sqlite_autoindex_answers_1"])
async def test_doctor_fails_on_one_damaged_page(site, page_of):
    await damaged(site, page_of)
    status, out, _ = await site.command("doctor")
    assert (status, "restore a backup" in out.splitlines()[0]) == (1, True)


async def test_damage_that_one_request_has_met_keeps_the_worker_unready(site):
    uri = await damaged(site, "events")
    worker = await site.start()
    assert (await worker.status(uri))["error"] == "StoreUnavailable"
    await eventually(lambda: worker.part("store"), "ok")
    ready = await worker.http.get("/readyz")
    assert (ready.status_code, "restore a backup" in ready.json()["parts"]["store-integrity"]["detail"]) == (503, True)


async def damaged(site, name):
    worker, uri = await site.start(), await site.publish()
    await worker.drained()
    await worker.stop()
    ((page,),) = await sqlite.execute(site, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    ((size,),) = await sqlite.execute(site, "PRAGMA page_size")
    with (site.folder / "data/worker.db").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    return uri


async def test_status_sees_a_worker_that_cannot_write_and_names_the_cause(site, database_url):
    on_sqlite = database_url.startswith("sqlite")
    worker = await site.start({"database.url": None if on_sqlite else database_url})
    if on_sqlite:
        await sqlite.execute(site, f"CREATE TRIGGER fault BEFORE INSERT ON notes BEGIN {sqlite.OVERFLOW}; END")
    else:
        await execute(
            database_url,
            "CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'; "
            "CREATE TRIGGER fault BEFORE INSERT ON notes EXECUTE FUNCTION fault()",
        )
    await eventually(lambda: worker.part("store-writes"), "failing")
    headline = (await site.command("status", **LATER))[1].splitlines()[0]
    assert headline.startswith("The worker is running, but a write has failed")
    assert ("overflow" if on_sqlite else "DiskFull") in headline
    assert json.loads((await site.command("status", "--json", **LATER))[1])["running"]
    await worker.stop()
    await eventually(lambda: site_is_running(site), False)


async def site_is_running(site):
    return json.loads((await site.command("status", "--json", **LATER))[1])["running"]


async def test_a_worker_reports_and_a_command_waits_while_a_reload_is_under_way(site, monkeypatch):
    worker = await site.start()
    may_go_on = asyncio.Event()
    monkeypatch.setattr("worker.daemon.wiring.LeaderTasks._webhook", lambda _: held_until(may_go_on))
    await site.reload({"timezone": "Europe/Oslo"})
    await eventually(lambda: worker.part("source"), None)
    assert (await site.command("status"))[1].startswith("The worker is running. ")
    waiting = asyncio.create_task(site.command("sync"))
    await eventually(worker.inbox)
    may_go_on.set()
    assert (await waiting)[:2] == (0, "Done.\n")


async def held_until(event):
    await event.wait()
    return {}


async def test_a_command_does_not_wait_for_ever_on_a_frozen_worker(site):
    worker = await site.launch()
    await worker.drained()
    async with Database.at(worker.settings.database_url) as database:
        # Inside a write, so that the worker is not frozen while it has the database's lock.
        await database.write(lambda _: worker.process.send_signal(signal.SIGSTOP) or frozen(worker.process.pid))
    try:
        status, _, err = await site.command("sync", **LATER)
    finally:
        worker.process.send_signal(signal.SIGCONT)
    assert (status, "not responding" in err) == (1, True)


def frozen(pid):
    while psutil.Process(pid).status() != psutil.STATUS_STOPPED:
        time.sleep(0.01)


async def test_an_audit_that_the_database_keeps_failing_keeps_the_worker_unready(site, monkeypatch):
    def failing(*_):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(store_health, "RETRIED_WITHIN", 0)
    with monkeypatch.context() as fault:
        fault.setattr("worker.store.deliveries.expected_ids", failing)
        worker = await site.start()
        await eventually(lambda: site.events("store.recovered"))
        await eventually(lambda: worker.part("directory-audit"), "failing")
        for _ in range(20):
            assert (await worker.http.get("/readyz")).status_code == 503
    await eventually(lambda: worker.part("directory-audit"), "ok")
