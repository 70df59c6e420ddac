"""Who may ask a host how much, and who goes first."""

import asyncio
from contextlib import suppress

import pytest

from tests.support.puzzles import ahead
from worker.network.rationing import Budget, Pool, Purpose, Rationer, Urgency
from worker.runtime.errors import OverQuota, RateLimited, Throttled

HOST, LIMIT = "pds.test", 1000


def budget(remaining=LIMIT, seconds=300):
    return Budget(LIMIT, remaining, ahead(seconds=seconds), ahead())


@pytest.fixture
def rationer():
    rationer = Rationer(lambda author: author != "listed", requests_per_hour=150)
    rationer.heard(HOST, Pool.READS, budget(), refused=False)
    return rationer


async def ask(rationer, urgency, author, host=HOST):
    async with rationer.slot(host, Pool.READS, Purpose(urgency, author)):
        pass


async def spend(rationer, urgency, author, host=HOST):
    """Asks until it is refused, and counts the requests that were allowed."""
    allowed = 0
    with suppress(Throttled):
        while allowed <= LIMIT:
            await ask(rationer, urgency, author, host)
            allowed += 1
    return allowed


async def test_each_kind_of_request_leaves_budget_for_the_more_urgent_ones(rationer):
    assert [await spend(rationer, urgency, "listed") for urgency in reversed(Urgency)] == [500, 300, 200]


async def test_an_author_who_is_not_listed_takes_a_tenth_of_a_window_and_keeps_some_for_confirming(rationer):
    assert [await spend(rationer, urgency, "stranger") for urgency in reversed(Urgency)] == [60, 20, 20]
    assert await spend(rationer, Urgency.CONFIRM, "another") == LIMIT / 10


async def test_strangers_together_leave_a_fifth_of_the_budget_even_to_confirm(rationer):
    taken = [await spend(rationer, Urgency.CONFIRM, f"stranger{number}") for number in range(20)]
    assert (sum(taken), await spend(rationer, Urgency.CONFIRM, "listed")) == (800, 200)


async def test_an_authors_share_comes_back_in_the_next_window(rationer, clock):
    await spend(rationer, Urgency.CONFIRM, "stranger")
    clock.shift(301)
    rationer.heard(HOST, Pool.READS, budget(), refused=False)
    assert await spend(rationer, Urgency.CONFIRM, "stranger") == LIMIT / 10


async def test_the_hourly_quota_covers_every_host_but_not_confirmations(rationer):
    assert await spend(rationer, Urgency.CHANGE, "stranger", "unlimited.test") == 150
    with pytest.raises(OverQuota, match=r"authors\.max_fetches_per_hour"):
        await ask(rationer, Urgency.RECONCILE, "stranger")
    assert await spend(rationer, Urgency.CONFIRM, "stranger") == LIMIT / 10


async def test_a_later_reply_does_not_lift_a_429_before_its_time(rationer, clock):
    rationer.heard(HOST, Pool.READS, budget(0, seconds=60), refused=True)
    rationer.heard(HOST, Pool.READS, budget(900, seconds=600), refused=False)
    with pytest.raises(RateLimited):
        await ask(rationer, Urgency.CONFIRM, "listed")
    clock.shift(61)
    assert await spend(rationer, Urgency.CONFIRM, "listed") == 900


@pytest.mark.parametrize("pool", [Pool.DOWNLOADS, Pool.WRITES])
async def test_downloads_and_writes_count_as_reads_too(rationer, pool):
    for _ in range(100):
        async with rationer.slot(HOST, pool, Purpose(Urgency.RECONCILE, "listed")):
            pass
    assert await spend(rationer, Urgency.CONFIRM, "listed") == LIMIT - 100


async def test_a_refused_download_holds_up_no_confirmation(rationer):
    rationer.heard(HOST, Pool.DOWNLOADS, budget(0), refused=True)
    assert await spend(rationer, Urgency.CONFIRM, "listed") == LIMIT


async def test_a_free_slot_goes_to_a_confirmation_then_a_change_then_reconciling(rationer):
    order, may_end = [], asyncio.Event()

    async def request(urgency):
        async with rationer.slot(HOST, Pool.READS, Purpose(urgency, "listed")):
            order.append(urgency)
            await may_end.wait()

    requests = [asyncio.create_task(request(urgency)) for urgency in reversed(Urgency) for _ in range(20)]
    while len(order) < 16:
        await asyncio.sleep(0)
    assert order == [Urgency.RECONCILE] * 8 + [Urgency.CHANGE] * 4 + [Urgency.CONFIRM] * 4
    may_end.set()
    await asyncio.gather(*requests)
    assert order[16:] == sorted(order[16:])
