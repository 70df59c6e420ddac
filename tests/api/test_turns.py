import asyncio

from worker.api import server as turns_module
from worker.api.server import REQUESTS_PER_TURN, Turns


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
