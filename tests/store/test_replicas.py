"""A real primary with a streaming replica, and servers that turn read-only."""

import asyncio
import signal
from functools import partial

import pytest

from tests.support.postgres import execute
from tests.support.puzzles import record
from tests.support.tcp_proxy import TcpProxy
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted
LOCKS = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"


@pytest.fixture
def primary(postgres):
    with postgres.another() as server:
        yield server


@pytest.fixture
def replica(primary):
    with primary.another(replica=True) as server:
        yield server


def url_of(*servers):
    return f"postgresql://postgres:hunter2@{','.join(f'127.0.0.1:{server.port}' for server in servers)}/postgres"


async def set_read_only(server, value):
    url = url_of(server) + "?options=-c%20default_transaction_read_only%3Doff"
    await execute(url, f"ALTER SYSTEM SET default_transaction_read_only = {value}")
    await execute(url, "SELECT pg_reload_conf()")


async def replicated(primary, replica):
    ((written,),) = await execute(url_of(primary), "SELECT pg_current_wal_lsn()")
    await eventually(lambda: execute(url_of(replica), f"SELECT pg_last_wal_replay_lsn() >= '{written}'"), [(True,)])


async def readiness(worker):
    return (await worker.http.get("/readyz")).status_code


@pytest.mark.parametrize("options", ["", "?target_session_attrs=any"])
async def test_a_worker_never_leads_on_a_replica_and_goes_on_when_the_primary_is_back(primary, replica, site, options):
    worker = await site.start({"database.url": url_of(primary, replica) + options}, lock_interval=0.1)
    await site.publish("before")
    await asyncio.to_thread(primary.stop, signal.SIGINT)
    await eventually(lambda: worker.part("leader"), "standby")
    uri = await site.author.put("during", record("During"))
    await eventually(lambda: worker.part("store-writes"), "failing")
    assert (await readiness(worker), await execute(url_of(replica), LOCKS)) == (503, [])

    await asyncio.to_thread(primary.start)
    await site.shows(uri, "During")
    await eventually(lambda: readiness(worker), 200)
    assert len(site.events("leader.elected")) == 2


@pytest.mark.parametrize("named", ["both", "one name that moves"])
@pytest.mark.parametrize("old_primary", ["stops", "turns read-only"])
async def test_every_worker_follows_a_promotion(primary, replica, site, old_primary, named):
    async def listed(worker):
        return [puzzle["uri"] for puzzle in (await worker.get("listPuzzles", None)).json().get("puzzles", ())]

    async with TcpProxy(primary.port) as name:
        first = await site.start({"database.url": url_of(primary, replica) if named == "both" else url_of(name)})
        api, before = await site.start({"role": "api"}, wait_for="store"), await site.publish("before")
        for worker in (first, api):
            await eventually(partial(listed, worker), [before])
            assert await worker.guess(before, "Thimphu") == "correct"
        await replicated(primary, replica)
        await (asyncio.to_thread(primary.stop) if old_primary == "stops" else set_read_only(primary, "on"))
        await asyncio.to_thread(replica.run, "pg_ctl", "promote")
        name.target_port = replica.port

        await site.author.delete("before")
        after = await site.publish("after")
        await site.shows(before, None)
        for worker in (first, api):
            await eventually(partial(worker.guess, after, "Thimphu"), "correct")
            assert await worker.guess(before, "Thimphu") == "PuzzleNotFound"
            assert await listed(worker) == [after]
        assert site.story(after) == ["published"]
        await site.close()


async def test_status_on_a_replica_does_not_blame_it_for_being_read_only(primary, replica, site):
    await (await site.start({"database.url": url_of(primary)})).stop()
    await replicated(primary, replica)
    on_replica = {"PUZZLING_DATABASE__URL": url_of(replica) + "?target_session_attrs=any", "CLOCK_SHIFT": "20"}
    assert (await site.command("status", **on_replica))[1].startswith("No worker is running")


async def test_a_read_only_server_takes_guesses_and_is_never_ready_until_a_write_succeeds(primary, site):
    worker = await site.start({"database.url": url_of(primary)}, lock_interval=0.1)
    live = await site.publish("live")
    await set_read_only(primary, "on")
    await eventually(lambda: worker.part("leader"), "standby")
    await eventually(lambda: worker.part("store-writes"), "failing")
    uri = await site.author.put("during", record("During"))
    for _ in range(100):
        assert (await readiness(worker), await worker.guess(live, "Thimphu")) == (503, "correct")
    assert await execute(url_of(primary), LOCKS) == []
    (line,) = site.events("store.failing")
    assert "read-only" in line["error"]
    status, out, _ = await site.command("status", CLOCK_SHIFT="20")
    assert (status, out.startswith("No worker can publish"), "read-only" in out) == (0, True, True)
    assert "The database is read-only" in (await site.command("status", live, CLOCK_SHIFT="20"))[1]
    status, out, _ = await site.command("doctor", CLOCK_SHIFT="20")
    assert (status, "read-only" in out, out.splitlines()[-1].split()[:2]) == (1, True, ["warning", "API"])

    await set_read_only(primary, "off")
    await site.shows(uri, "During")
    await eventually(lambda: readiness(worker), 200)
    assert (len(site.events("leader.elected")), len(site.events("store.recovered"))) == (2, 1)
