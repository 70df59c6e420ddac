"""Several workers on one database."""

import asyncio

import pytest

from tests.support.front import answering
from tests.support.postgres import execute
from tests.support.puzzles import clue, record, sealed_record
from tests.support.tcp_proxy import TcpProxy
from tests.support.waiting import eventually
from worker.runtime.errors import Deposed, StoreError
from worker.store.database import Database
from worker.store.leadership import try_to_lead
from worker.store.schema import migrate
from worker.store.values import POLICY

END_THE_LEADERS_SESSION = (
    "SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE locktype = 'advisory' "
    "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)


@pytest.fixture
async def url(postgres):
    return await postgres.new_database()


async def standing_by(site, url):
    standby = await site.start({"database.url": url}, wait_for=None)
    await eventually(lambda: standby.part("leader"), "standby")
    return standby


async def test_a_second_worker_on_one_sqlite_file_refuses_to_start_and_says_why(site):
    first = await site.start()
    second = await site.launch(wait_for=None)
    assert await second.process.wait() == 1
    (line,) = second.logs()
    assert "another worker is running" in line["error"]
    assert await first.guess(await site.publish(), "Thimphu") == "correct"


async def test_a_standby_is_ready_answers_guesses_and_follows_every_change(site, url):
    await site.start({"database.url": url})
    standby, uri = await standing_by(site, url), site.uri("p")
    assert (await standby.http.get("/readyz")).status_code == 200
    assert await standby.guess(uri, "Thimphu") == "PuzzleNotFound"
    await site.publish()
    await eventually(lambda: standby.guess(uri, "Thimphu"), "correct")
    await site.author.put("p", record(clues=[clue("b", "Of Bhutan", "Paro")]))
    await eventually(lambda: standby.guess(uri, "Thimphu"), "incorrect")
    await site.author.delete("p")
    await eventually(lambda: standby.guess(uri, "Paro"), "PuzzleNotFound")
    assert len(site.front.cursors) == 1


async def test_when_the_leader_is_killed_the_standby_leads_and_nothing_is_lost(site, url):
    leader = await site.launch({"database.url": url})
    standby, before = await standing_by(site, url), await site.publish("before")
    await leader.stop(kill=True)
    await site.author.delete("before")
    await site.publish("after")
    await site.shows(before, None)
    assert await standby.part("leader") == "ok"


async def test_a_leader_that_is_cut_off_is_replaced_and_serves_no_stale_answer(site, postgres, url):
    async with TcpProxy(postgres.port) as proxy:
        leader = await site.start({"database.url": postgres.url(url.rpartition("/")[2], proxy.port)})
        standby, uri = await standing_by(site, url), await site.publish()
        assert await leader.guess(uri, "Thimphu") == "correct"
        proxy.stall()
        await site.author.put("p", record("Edited", clues=[clue("b", "Of Bhutan", "Paro")]))
        await site.shows(uri, "Edited")
        assert await standby.part("leader") == "ok"
        late_guess = asyncio.create_task(leader.guess(uri, "Thimphu"))
        await eventually(lambda: site.events("leader.deposed"))
        proxy.resume()
        assert await late_guess in ("incorrect", "StoreUnavailable")
        await eventually(lambda: leader.guess(uri, "Paro"), "correct")
        await eventually(lambda: leader.part("leader"), "standby")
        await leader.stop()


async def test_a_deposed_leader_cannot_write(url):
    async with Database.at(url) as old, Database.at(url) as new:
        await migrate(old)
        assert [await try_to_lead(old), await try_to_lead(new)] == [True, False]
        await old.write(POLICY.save, "old")
        await execute(url, END_THE_LEADERS_SESSION)
        assert await try_to_lead(new)
        await new.write(POLICY.save, "new")
        for _ in range(3):
            with pytest.raises((Deposed, StoreError)):
                await old.write(POLICY.save, "late")
        assert await old.read(POLICY.load) == "new"


async def test_the_audit_undoes_a_deposed_leaders_late_write(site, url):
    await site.start({"database.url": url}, audit_interval=1)
    uri = await site.publish()
    ((rkey, late),) = (await site.publications()).items()
    await execute(url, END_THE_LEADERS_SESSION)
    await eventually(lambda: len(site.events("leader.elected")), 2)
    await site.author.put("p", record("Edited"))
    await site.shows(uri, "Edited")
    await site.account.put(rkey, late, late["$type"])
    site.file(uri).write_text(late["ipuz"])
    await site.shows(uri, "Edited")
    await eventually(lambda: site.events("audit.repaired"))


async def test_a_standby_gets_the_answers_of_an_adopted_puzzle_once_they_are_fetched(site, url):
    first = await site.start()
    await site.shows(uri := await site.author.put("p", sealed_record(site.keys, site.author.did)), "Capitals")
    await first.stop()
    site.front.rules["sync.getRecord"] = answering(503)
    await site.start({"database.url": url})
    standby = await standing_by(site, url)
    await eventually(lambda: standby.guess(uri, "Thimphu"), "AnswersUnavailable")
    site.front.rules.clear()
    await eventually(lambda: standby.guess(uri, "Thimphu"), "correct")
