"""Lists cost one query for each change, and never show what is gone."""

import asyncio
import gc
import threading
import tracemalloc
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.events import take_down
from tests.support.puzzles import LONG_AGO, ahead, record
from tests.support.waiting import eventually
from worker.api import cache
from worker.api.cache import ListQuery, LiveCache
from worker.puzzles.lifecycle import State
from worker.store.catalogue import Selection, list_puzzles
from worker.store.database import Database

pytestmark = pytest.mark.scripted


@pytest.fixture
def queries(monkeypatch):
    made = []
    monkeypatch.setattr(
        cache, "list_puzzles", lambda session, asked: made.append(asked) or list_puzzles(session, asked)
    )
    return made


async def titles(worker, **params):
    return [puzzle["title"] for puzzle in (await worker.get("listPuzzles", None, **params)).json()["puzzles"]]


async def publish(site, rkey, title, at):
    await site.shows(uri := await site.author.put(rkey, record(title, at)), title)
    return uri


def latest(limit, **bounds):
    return ListQuery(Selection(State.PUBLISHED, limit, **bounds), UTC)


async def test_a_list_costs_one_query_for_each_change_to_it_however_it_is_spelt(site, database_url, queries):
    worker, today = await site.start({"database.url": database_url}), f"{ahead():%Y-%m-%d}"

    async def crowd():
        asking = [titles(worker, date=("today", today)[n % 2], nonce=n) for n in range(20)]
        (shown,) = set(map(tuple, await asyncio.gather(*asking)))
        return list(shown), len(queries)

    assert await crowd() == ([], 1)
    await publish(site, "p", "New", ahead())
    assert await crowd() == (["New"], 2)
    await publish(site, "old", "Old", LONG_AGO)
    await worker.reaches(await site.author.put("later", record(at=ahead(days=1))), "scheduled")
    assert await crowd() == (["New"], 2)


@pytest.mark.parametrize("change", ["takedown", "deletion", "postponement"])
async def test_a_puzzle_that_goes_leaves_every_cached_list_on_every_worker(site, postgres, change):
    leader = await site.start({"database.url": await postgres.new_database()})
    api = await site.start({"role": "api"}, wait_for="store")
    await publish(site, "stays", "Stays", LONG_AGO)
    uri = await publish(site, "goes", "Goes", at := ahead())
    spellings = [
        {},
        {"date": f"{at:%Y-%m-%d}"},
        {"limit": 1},
        {"author": site.author.did},
        {"kind": "list", "order": "asc"},
    ]

    async def showing(worker):
        return [params for params in spellings if "Goes" in await titles(worker, **params)]

    for worker in (leader, api):
        await eventually(lambda worker=worker: showing(worker), spellings)
        assert "cursor" in (await worker.get("listPuzzles", limit=1, order="asc")).json()
    cursor = (await api.get("listEvents", cursor="now")).json()["cursor"]
    if change == "takedown":
        await take_down(api, uri)
        assert await showing(api) == []
    else:
        await (
            site.author.delete("goes") if change == "deletion" else site.author.put("goes", record(at=ahead(days=2)))
        )
    assert [event["live"] for event in (await leader.get("listEvents", cursor=cursor, wait=30)).json()["events"]] == [
        False
    ]
    for worker in (leader, api):
        assert await showing(worker) == []
        assert "cursor" not in (await worker.get("listPuzzles", limit=1, order="asc")).json()


async def test_an_edit_that_moves_a_puzzle_changes_the_lists_of_both_days(site):
    worker, days = await site.start(), (LONG_AGO, LONG_AGO - timedelta(days=3))
    await publish(site, "p", "First", days[0])
    assert [await titles(worker, date=f"{day:%Y-%m-%d}") for day in days] == [["First"], []]
    await publish(site, "p", "Moved", days[1])
    assert [await titles(worker, date=f"{day:%Y-%m-%d}") for day in days] == [[], ["Moved"]]


async def test_today_is_the_sites_and_changes_at_its_midnight_and_with_its_zone(site, clock):
    clock.move_to(datetime.combine(ahead(days=2), datetime.min.time(), ZoneInfo("Asia/Tokyo")).timestamp() - 600)
    worker = await site.start({"timezone": "Asia/Tokyo"})
    await publish(site, "p", "Evening", ahead())
    assert await titles(worker, date="today") == ["Evening"]
    clock.shift(1200)
    assert await titles(worker, date="today") == []
    await site.reload({"timezone": "UTC"})
    assert await titles(worker, date="today") == ["Evening"]


async def test_a_cdn_may_keep_a_list_but_must_ask_whether_it_has_changed(site):
    worker = await site.start()
    first = await worker.get("listPuzzles", None)
    asking = {"If-None-Match": first.headers["etag"]}
    again = await worker.http.get(first.url, headers=asking)
    assert (again.status_code, again.content, again.headers["etag"]) == (304, b"", first.headers["etag"])
    missing = await worker.get("getPuzzle", None, uri=site.uri("p"))
    assert {reply.headers["cache-control"] for reply in (first, again, missing)} == {"public, no-cache"}
    await site.publish()
    assert "Capitals" in (await worker.http.get(first.url, headers=asking)).text


async def test_a_list_that_two_ask_for_goes_before_a_flood_of_others(site, monkeypatch):
    worker, may_go_on, order = await site.start(), threading.Event(), []
    monkeypatch.setattr(
        cache, "list_puzzles", lambda _, asked: (may_go_on.wait(60) and order.append(asked.limit)) or []
    )
    async with (
        Database.at(worker.settings.database_url) as database,
        Database(worker.settings.database_url, readers=1) as one,
    ):
        lists = LiveCache(database, one, 3600)
        await lists.page("absent")
        asking = asyncio.gather(*(lists.listing(latest(limit)) for limit in (*range(100, 200), 2, 2)))
        for _ in range(10):
            await asyncio.sleep(0)
        may_go_on.set()
        await asking
    assert (order.index(2) <= 1, len(order)) == (True, 101)


@pytest.mark.parametrize("limit", [2, 101])
async def test_a_flood_of_lists_is_bounded_in_memory_and_keeps_the_one_in_use(site, queries, limit):
    worker = await site.start()
    await site.author.create_many({f"p{number}": record() for number in range(20)})
    await eventually(lambda: len(site.files()), 20)
    await worker.stop()
    async with Database.at(worker.settings.database_url) as database:
        lists = LiveCache(database, database, 3600, list_bytes=200_000)
        await lists.listing(latest(limit, before=(ahead(), "")))
        await lists.listing(todays := latest(11))
        tracemalloc.start()
        try:
            for number in range(400):
                await lists.listing(latest(limit, before=(ahead(days=number), "")))
                await lists.listing(todays)
                assert todays.selection not in queries[2:]
                del queries[2:]
            gc.collect()
            assert tracemalloc.get_traced_memory()[0] < 250_000
        finally:
            tracemalloc.stop()
