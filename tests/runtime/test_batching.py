import asyncio

import pytest

from worker.runtime.batching import Batcher
from worker.runtime.errors import StoreBug, StoreError


def doubling(batches, error=None):
    async def work(items):
        batches.append(items)
        if error and 3 in items:
            raise error
        return [2 * item for item in items]

    return work


async def test_items_that_come_together_share_a_batch_of_bounded_size():
    batches = []
    batcher = Batcher(doubling(batches), most=3)
    assert await asyncio.gather(*map(batcher.submit, range(5))) == [0, 2, 4, 6, 8]
    assert batches == [[0, 1, 2], [3, 4]]


async def test_a_bug_is_charged_to_the_item_that_causes_it():
    bug = StoreBug("constraint")
    assert await Batcher(doubling([], bug)).submit_all(range(5)) == [0, 2, 4, bug, 8]


async def test_an_outage_fails_the_whole_batch_at_once():
    batches = []
    with pytest.raises(StoreError):
        await Batcher(doubling(batches, StoreError("down"))).submit_all(range(5))
    assert len(batches) == 1
