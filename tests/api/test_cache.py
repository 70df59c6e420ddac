import asyncio

from tests.support.puzzles import clue, record
from worker.api import cache as cache_module
from worker.api.cache import LiveCache
from worker.api.lru import ENTRY_BYTES
from worker.puzzles.names import puzzle_id
from worker.store.database import Database


def counting_loads(monkeypatch, after_reading=lambda: asyncio.sleep(0)):
    loads, read = [], Database.read

    async def counting(database, query, *arguments):
        result = await read(database, query, *arguments)
        if query is cache_module.live_key:
            loads.append(*arguments)
            await after_reading()
        return result

    monkeypatch.setattr(Database, "read", counting)
    return loads


async def test_a_rush_shares_one_query_and_past_its_bound_the_cache_evicts(site, monkeypatch):
    worker = await site.start()
    first, second = [puzzle_id(await site.publish(rkey)) for rkey in "ab"]
    loads = counting_loads(monkeypatch)
    async with Database.at(worker.settings.database_url) as database:
        room_for_one = ENTRY_BYTES + (await LiveCache(database).playable(first)).weight
        cache = LiveCache(database, answer_bytes=room_for_one)
        loads.clear()
        await asyncio.gather(*(cache.playable(first) for _ in range(50)))
        for wanted in (first, second, first):
            assert (await cache.playable(wanted)).matcher.guess("Thimphu")["result"] == "correct"
        assert loads == [first, second, first]
        assert await LiveCache(database, answer_bytes=10).playable(first)


async def test_what_was_read_just_before_an_edit_is_not_kept(site, monkeypatch):
    worker, uri = await site.start(), await site.publish()
    has_read, edited = asyncio.Event(), asyncio.Event()
    counting_loads(monkeypatch, lambda: has_read.set() or edited.wait())
    slow_guess = asyncio.create_task(worker.guess(uri, "Thimphu"))
    await has_read.wait()
    await site.author.put("p", record("Edited", clues=[clue("b", "Of Bhutan", "Paro")]))
    await site.shows(uri, "Edited")
    edited.set()
    await slow_guess
    assert await worker.guess(uri, "Thimphu") == "incorrect"


async def test_serving_a_puzzle_reads_no_answers_and_builds_no_matcher(site, monkeypatch):
    worker, uri = await site.start(), await site.publish()
    loads = counting_loads(monkeypatch)
    assert (await worker.get("getPuzzle", None, uri=uri)).status_code == 200
    assert loads == []
    await worker.guess(uri, "Thimphu")
    assert loads == [puzzle_id(uri)]
