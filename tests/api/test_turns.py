import asyncio

from worker.api import server as turns_module
from worker.api.server import REQUESTS_PER_TURN, Turns
from worker.store import database as database_module
from worker.store.database import Database


async def started_in_a_hundred_turns(turns):
    requests = [asyncio.create_task(turns.take()) for _ in range(5 * REQUESTS_PER_TURN)]
    for _ in range(100):
        await asyncio.sleep(0)
    return sum(not request.cancel() for request in requests)


async def test_requests_pause_between_turns_only_while_the_publisher_is_at_work(monkeypatch):
    monkeypatch.setattr(turns_module, "PAUSE", 1000)
    turns = Turns()
    assert await started_in_a_hundred_turns(turns) == 5 * REQUESTS_PER_TURN
    with turns.publisher:
        assert await started_in_a_hundred_turns(turns) == REQUESTS_PER_TURN


async def test_every_request_starts_in_order_however_long_the_publisher_works():
    turns, started = Turns(), []

    async def request(number):
        await turns.take()
        started.append(number)

    with turns.publisher:
        await asyncio.gather(*map(request, range(50)))
    assert started == list(range(50))


async def test_the_open_routes_queries_pause_only_while_they_queue_and_the_publisher_is_at_work(tmp_path, monkeypatch):
    monkeypatch.setattr(database_module, "_READ_PAUSE", 1000)
    url, ran = f"sqlite:///{tmp_path}/worker.db", []
    async with Database(url) as publisher, Database(url, readers=1) as readers:
        readers.give_way_to(publisher.activity)

        def crowd(name):
            return asyncio.gather(*(readers.read(lambda _: ran.append(name)) for _ in range(3)))

        await crowd("first crowd")
        await publisher.write(lambda _: ran.append("publisher"))
        await readers.read(lambda _: ran.append("lone reader"))
        second = crowd("second crowd")
        for _ in range(20):
            await publisher.write(lambda _: None)
        assert second.cancel()
        await asyncio.wait([second])
    assert ran == [*["first crowd"] * 3, "publisher", "lone reader", "second crowd"]
