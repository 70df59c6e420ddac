import asyncio
from contextlib import suppress

import pytest

from worker.runtime.tasks import TaskDied, Wakeup, supervise


async def test_a_job_that_ends_stops_the_others_and_is_named():
    with pytest.raises(TaskDied, match="the brief task died"):
        await supervise({"endless": asyncio.Event().wait, "brief": lambda: asyncio.sleep(0)})


async def test_a_supervisor_that_is_cancelled_twice_leaves_no_task_behind():
    cancelled, ended = asyncio.Event(), asyncio.Event()

    async def stubborn():
        try:
            with suppress(asyncio.CancelledError):
                await asyncio.Event().wait()
            cancelled.set()
            await asyncio.Event().wait()
        finally:
            ended.set()

    supervisor = asyncio.create_task(supervise({"stubborn": stubborn, "brief": lambda: asyncio.sleep(0)}))
    await cancelled.wait()
    supervisor.cancel()
    await asyncio.wait([supervisor])
    assert (supervisor.cancelled(), ended.is_set()) == (True, True)


async def test_a_wakeup_before_the_wait_is_kept_for_one_wait():
    wakeup = Wakeup()
    wakeup.set()
    await asyncio.wait_for(wakeup.wait(), 30)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(wakeup.wait(), 0.01)
