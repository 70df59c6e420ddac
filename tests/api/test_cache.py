import asyncio
import gc
import tracemalloc

from tests.support.puzzles import clue, record
from tests.support.waiting import eventually
from worker.api.cache import ENTRY_BYTES, LiveCache
from worker.puzzles.names import puzzle_id
from worker.store.catalogue import stored_keys
from worker.store.database import Database

LEASE = 3600


def counting_loads(monkeypatch, after_reading=lambda: asyncio.sleep(0)):
    loads, read = [], Database.read

    async def counting(database, query, *arguments, **options):
        result = await read(database, query, *arguments, **options)
        if query is stored_keys:
            loads.extend(arguments[1])
            await after_reading()
        return result

    monkeypatch.setattr(Database, "read", counting)
    return loads


async def test_a_rush_shares_one_query_and_past_its_bound_the_cache_evicts(site, monkeypatch):
    worker = await site.start()
    first, second = [puzzle_id(await site.publish(rkey)) for rkey in "ab"]
    loads = counting_loads(monkeypatch)
    async with Database.at(worker.settings.database_url) as database:
        room_for_one = ENTRY_BYTES + (await LiveCache(database, database, LEASE).playable(first)).weight
        cache = LiveCache(database, database, LEASE, answer_bytes=room_for_one)
        loads.clear()
        await asyncio.gather(*(cache.playable(first) for _ in range(50)))
        for wanted in (first, second, first):
            assert (await cache.playable(wanted)).matcher.guess("Thimphu")["result"] == "correct"
        assert loads == [first, second, first]

        tiny = LiveCache(database, database, LEASE, answer_bytes=10)
        loads.clear()
        for wanted in (first, first, second, first):
            assert await tiny.playable(wanted)
        await site.publish("a", "Edited")
        tiny.expire()
        assert await tiny.playable(first)
        assert loads == [first, second, first, first]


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


async def test_the_cache_holds_no_more_memory_than_its_bound(site):
    worker = await site.start()
    clues = [clue(f"c{n}", "?", f"w{n}", **{"us.puzzling:alternates": [f"{a}{n}" for a in "xyz"]}) for n in range(200)]
    ids = list(map(puzzle_id, await site.author.create_many({f"p{n}": record(clues=clues) for n in range(12)})))
    await eventually(lambda: len(site.files()), len(ids))
    await worker.stop()

    async def held_after_playing_all(cache):
        tracemalloc.start()
        try:
            for wanted in ids:
                assert await cache.page(wanted) is await cache.page(wanted)
                assert await cache.playable(wanted) is await cache.playable(wanted)
                assert (await cache.playable(wanted)).matcher.guess("z199")["result"] == "correct"
            gc.collect()
            return tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()

    async with Database.at(worker.settings.database_url) as database:
        roomy = await held_after_playing_all(LiveCache(database, database, LEASE))
        bounded = await held_after_playing_all(
            LiveCache(database, database, LEASE, page_bytes=50_000, answer_bytes=1_950_000)
        )
    assert bounded < 2_000_000 < roomy
